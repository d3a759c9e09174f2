#include "assets/effects.h"

#include <stdlib.h>

#include "assets/cache_local.h"

enum {
    MAX_INSTANT_SCRIPTS = 64
};

struct ranked_step {
    double start;
    uint32_t index; /* steps of one moment keep their order */
};

static int compare_steps(const void *a, const void *b)
{
    const struct ranked_step *left = a, *right = b;
    if (left->start != right->start)
        return left->start < right->start ? -1 : 1;
    return COMPARE(left->index, right->index);
}

static bool takes_time(const struct dat_script *script)
{
    for (uint32_t i = 0; i < script->step_count; i++)
        if (script->steps[i].start > 0)
            return true;
    return false;
}

/* Scripts that are called at once, by scripts that take no time. */
struct calls {
    uint32_t count;
    uint32_t ids[MAX_INSTANT_SCRIPTS]; /* the first caller's comes first */
};

/* NULL, or the problem. */
static const char *add_calls(struct calls *calls, const struct dat_script *script)
{
    for (uint32_t i = 0; i < script->step_count; i++) {
        const struct dat_hook *hook = &script->steps[i].hook;
        if (hook->type != HOOK_CALL_SCRIPT || hook->id == 0 || hook->pause > 0)
            continue;
        uint32_t known = 0;
        while (known < calls->count && calls->ids[known] != hook->id)
            known++;
        if (known == 0)
            return "it calls itself in a circle that takes no time";
        if (known == MAX_INSTANT_SCRIPTS)
            return "it sets off over the limit of 64 scripts at once";
        calls->ids[known] = hook->id;
        calls->count = MAX(calls->count, known + 1);
    }
    return NULL;
}

/* A script that calls itself after a while is how an effect loops, and is no fault. */
static bool check_calls(struct preparation *preparation, uint32_t id,
                        const struct dat_script *first)
{
    struct calls calls = {1, {id}};
    for (uint32_t i = 0; i < calls.count; i++) {
        const struct dat_script *script =
            i == 0 ? first : preparation_read(preparation, DAT_SCRIPT, calls.ids[i]);
        const char *problem = script && !takes_time(script) ? add_calls(&calls, script) : NULL;
        if (problem)
            return preparation_refuse(preparation, DAT_SCRIPT, id, problem);
    }
    return true;
}

static bool prepare_script(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_script *record = preparation_read(preparation, DAT_SCRIPT, id);
    if (!record || !check_calls(preparation, id, record))
        return false;
    uint32_t count = record->step_count;
    struct ranked_step *ranks = ARENA_NEW(&preparation->scratch, struct ranked_step, count);
    for (uint32_t i = 0; i < count; i++)
        ranks[i] = (struct ranked_step){record->steps[i].start, i};
    qsort(ranks, count, sizeof *ranks, compare_steps);

    struct dat_script_step *steps = ARENA_NEW(preparation->arena, struct dat_script_step, count);
    for (uint32_t i = 0; i < count; i++)
        steps[i] = record->steps[ranks[i].index];
    *(struct dat_script *)asset = (struct dat_script){count, steps};
    return true;
}

const struct dat_script *script_acquire(struct assets *assets, uint32_t id)
{
    return asset_acquire(assets, ASSET_SCRIPT, id, sizeof(struct dat_script), prepare_script);
}

static bool prepare_script_table(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_script_table *table = preparation_keep(preparation, DAT_SCRIPT_TABLE, id);
    if (table)
        *(struct dat_script_table *)asset = *table;
    return table != NULL;
}

const struct dat_script_table *script_table_acquire(struct assets *assets, uint32_t id)
{
    return asset_acquire(assets, ASSET_SCRIPT_TABLE, id, sizeof(struct dat_script_table),
                         prepare_script_table);
}

static bool prepare_emitter(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_emitter *emitter = preparation_read(preparation, DAT_EMITTER, id);
    if (emitter)
        *(struct dat_emitter *)asset = *emitter;
    return emitter != NULL;
}

const struct dat_emitter *emitter_acquire(struct assets *assets, uint32_t id)
{
    return asset_acquire(assets, ASSET_EMITTER, id, sizeof(struct dat_emitter), prepare_emitter);
}

uint32_t script_table_choose(const struct dat_script_table *table, uint32_t effect, float intensity)
{
    for (uint32_t i = 0; i < table->effect_count; i++) {
        const struct dat_script_effect *entry = &table->effects[i];
        for (uint32_t j = 0; entry->effect == effect && j < entry->choice_count; j++)
            if (intensity <= entry->choices[j].intensity)
                return entry->choices[j].script;
    }
    return 0;
}
