/* Runs the operator's script as a bot, and keeps for it what arrives between its turns. */

#include <stdio.h>

#include "bot/script/sandbox.h"
#include "fleet/operator/operator_local.h"

static const struct lua_module modules[] = {
#include "fleet/operator/lua/modules.inc"
    {NULL},
};

static const struct built_in_script built_in = {"operator", modules, operator_bindings};

static void on_crashed(void *context, const char *message)
{
    const struct operator_hooks *hooks = &((struct operator_script *)context)->hooks;
    struct error error;
    error_set(&error, EXIT_RUN_FAILED, "a fault in the operator, which is portalstorm's own: %s",
              message);
    hooks->fail(hooks->context, &error);
}

struct operator_script *operator_create(const struct plan *plan, struct client *client,
                                        const struct operator_hooks *hooks)
{
    struct operator_script *script = HEAP_NEW(NULL, struct operator_script);
    *script = (struct operator_script){plan, client, *hooks, .unsent = counter_sample_at(0)};
    script->remote_bots =
        heap_allocate(NULL, (size_t)plan->scenario->clients, sizeof *script->remote_bots);
    script->bot = bot_create(&(struct bot_options){
        .built_in = &built_in, .client = client, .context = script, .crashed = on_crashed});
    return script;
}

void operator_destroy(struct operator_script *script)
{
    if (!script)
        return;
    bot_destroy(script->bot);
    heap_free(script->reply);
    heap_free(script->remote_bots);
    ARRAY_RELEASE(&script->requests);
    ARRAY_RELEASE(&script->unacknowledged);
    heap_free(script);
}

double operator_update(struct operator_script *script, double now, struct run_phase phase)
{
    script->now = now;
    script->phase = phase;
    script->is_leaving = false;
    if (client_is_embodied(script->client))
        remote_bots_acknowledge(script);
    return bot_update(script->bot, now);
}

void operator_leave(struct operator_script *script, double now)
{
    script->now = now;
    script->is_leaving = true;
    bot_reset(script->bot, now);
}

bool operator_is_ready(const struct operator_script *script)
{
    return script->is_ready;
}

void operator_hear(struct operator_script *script, const char *text)
{
    bool is_reply = reply_is_refusal(text);
    for (size_t i = 0; i < COUNT_OF(script->marks); i++)
        is_reply |= *script->marks[i] && strstr(text, script->marks[i]);
    if (is_reply && !script->reply)
        script->reply = heap_copy_text(NULL, text);
}

void operator_request_move(struct operator_script *script, const struct move_request *request)
{
    ARRAY_PUSH(NULL, &script->requests, *request);
}

void operator_type(struct operator_script *script, const char *command, const char *arguments)
{
    char line[REQUEST_TEXT_BYTES];
    snprintf(line, sizeof line, REPLY_SUDO "%s%s%s", command, *arguments ? " " : "", arguments);
    client_type(script->client, line);
}

void operator_teleport(struct operator_script *script, const struct position *position)
{
    char place[sizeof(struct position_text) + 64];
    quat q = position->frame.rotation;
    snprintf(place, sizeof place, "%s %.6f %.6f %.6f %.6f", position_text(position).text, q.w, q.x,
             q.y, q.z);
    operator_type(script, "teleloc", place);
}

void operator_fetch(struct operator_script *script, const char *character)
{
    operator_type(script, "teletome", character);
}

void operator_take_figures(struct operator_script *script, struct counter_sample *sample)
{
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        if (!isnan(script->unsent.value[i]))
            sample->value[i] = script->unsent.value[i];
        script->unsent.value[i] = NAN;
    }
}
