/* The fleet's map, and the clients that pages have picked: from the workers, and on as JSON. */

#include <jansson.h>

#include "fleet/live/live_local.h"
#include "fleet/machine.h"

/* However many pages watch a client, its worker is asked no more often. */
#define PORTRAIT_PERIOD_SECONDS 0.08

static const char *const state_names[] = {
    [CLIENT_OFFLINE] = "offline",
    [CLIENT_LOGGING_IN] = "logging in",
    [CLIENT_IN_PORTAL_SPACE] = "in portal space",
    [CLIENT_IN_WORLD] = "in the world",
    [CLIENT_LOGGING_OFF] = "logging off",
};

static void ask_workers(struct live *live, enum dispatch_kind kind, int client)
{
    if (!live->ended)
        live->hooks.tell_workers(live->hooks.context,
                                 &(struct dispatch){kind, .body.client = client});
}

static const char *mood_of(const struct sighting *seen)
{
    if (seen->failing)
        return "failing";
    if (seen->in_portal_space)
        return "travelling";
    return seen->in_combat ? "fighting" : "playing";
}

/* Numbers and our own words alone, and thousands of them: so it is printed, and not built. */
void live_write_fleet(struct live *live, FILE *out)
{
    const char *comma = "";
    fprintf(out, "{\"ended\":%s,\"size\":%d,\"clients\":[", live->ended ? "true" : "false",
            live->plan->scenario->clients);
    for (int worker = 0; worker < live->plan->workers; worker++) {
        const struct writer *sightings = &live->sightings[worker];
        struct sighting seen;
        for (size_t at = 0; at + sizeof seen <= sightings->size; at += sizeof seen, comma = ",") {
            memcpy(&seen, sightings->data + at, sizeof seen);
            fprintf(out, "%s[%d,%u,%ld,%ld,\"%s\"]", comma, client_ordinal(seen.client),
                    cell_landblock(seen.cell), lroundf(10 * seen.x), lroundf(10 * seen.y),
                    mood_of(&seen));
        }
    }
    fputs("]}", out);
    ask_workers(live, DISPATCH_SIGHT_ALL, 0);
}

static size_t index_of_pick(const struct live *live, int client)
{
    size_t i = 0;
    while (i < LIVE_MOST_PICKS &&
           (live->picks[i].asked_at == 0 || live->picks[i].portrait.client != client))
        i++;
    return i;
}

const struct live_pick *live_find_pick(const struct live *live, int client)
{
    size_t index = index_of_pick(live, client);
    return index < LIVE_MOST_PICKS ? &live->picks[index] : NULL;
}

/* In place of the one that has gone longest without being asked for, if need be. */
static struct live_pick *pick_client(struct live *live, int client)
{
    size_t index = index_of_pick(live, client);
    if (index < LIVE_MOST_PICKS)
        return &live->picks[index];
    struct live_pick *oldest = live->picks;
    for (struct live_pick *pick = live->picks; pick < live->picks + LIVE_MOST_PICKS; pick++)
        oldest = pick->asked_at < oldest->asked_at ? pick : oldest;
    writer_release(&oldest->jpeg);
    *oldest = (struct live_pick){.portrait.client = client, .jpeg = writer_growing(NULL)};
    return oldest;
}

static json_t *printable(const char *text)
{
    char copy[256];
    text_copy(copy, sizeof copy, text);
    text_make_printable(copy);
    return json_string(copy);
}

static json_t *vitals_of(const struct portrait *portrait)
{
    json_t *vitals = json_array();
    for (size_t i = 0; i < VITAL_COUNT && portrait->maximum_vitals[i] > 0; i++)
        json_array_append_new(vitals, json_pack("[II]", (json_int_t)portrait->vitals[i],
                                                (json_int_t)portrait->maximum_vitals[i]));
    return vitals;
}

static const char *state_of(const struct live *live, const struct live_pick *pick)
{
    if (share_index(live->plan->share, pick->portrait.client) < 0)
        return "in another shard";
    if (!pick->portrayed)
        return "";
    return pick->portrait.dead ? "dead" : state_names[pick->portrait.state];
}

void live_write_portrait(struct live *live, int client, FILE *out)
{
    const struct plan *plan = live->plan;
    struct live_pick *pick = pick_client(live, client);
    if (machine_now() >= pick->asked_at + PORTRAIT_PERIOD_SECONDS) {
        pick->asked_at = machine_now();
        ask_workers(live, DISPATCH_PORTRAY, client);
    }
    const struct portrait *portrait = &pick->portrait;
    struct position_text place = position_text(&portrait->position);
    json_t *json = json_pack(
        "{so so ss so sb ss so sI sb sI}", "character", printable(plan->accounts[client].character),
        "bot", printable(plan->programs[client]->name), "state", state_of(live, pick), "step",
        printable(portrait->step), "failing", portrait->failing, "place",
        portrait->position.cell ? place.text : "", "vitals", vitals_of(portrait), "objects",
        (json_int_t)portrait->objects, "draws",
        plan->scenario->render.enabled && !plan->virtual_time, "frame", (json_int_t)pick->frame);
    json_dumpf(heap_require(json), out, JSON_COMPACT | JSON_ENSURE_ASCII);
    json_decref(json);
}

void live_note_answer(struct live *live, int worker, const struct dispatch *dispatch)
{
    if (!live)
        return;
    if (dispatch->kind == DISPATCH_SIGHTINGS) {
        live->sightings[worker].size = 0;
        writer_bytes(&live->sightings[worker], dispatch->tail, dispatch->tail_size);
        return;
    }
    bool is_picture = dispatch->kind == DISPATCH_CLOSE_UP;
    size_t index =
        index_of_pick(live, is_picture ? dispatch->body.client : dispatch->body.portrait.client);
    if (index == LIVE_MOST_PICKS)
        return;
    struct live_pick *pick = &live->picks[index];
    if (is_picture) {
        pick->jpeg.size = 0;
        writer_bytes(&pick->jpeg, dispatch->tail, dispatch->tail_size);
        pick->frame = ++live->frames;
    } else {
        pick->portrait = dispatch->body.portrait;
        pick->portrayed = true;
    }
}
