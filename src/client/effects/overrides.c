#include "client/effects/overrides_local.h"

#include "dat/animation.h"

static void set_fade(struct override *override, enum override_kind kind,
                     const struct dat_hook *hook)
{
    override->kind = kind;
    override->from = unit_clamp(kind == OVERRIDE_DIMMING ? 1 - hook->fade.start : hook->fade.start);
    override->to = unit_clamp(kind == OVERRIDE_DIMMING ? 1 - hook->fade.end : hook->fade.end);
    override->end += fmaxf(hook->fade.seconds, 0);
}

bool override_from_hook(struct override *override, const struct dat_hook *hook, double now)
{
    *override = (struct override){.part = hook->part, .start = now, .end = now};
    switch (hook->type) {
    case HOOK_TRANSPARENCY:
    case HOOK_PART_TRANSPARENCY:
        set_fade(override, OVERRIDE_TRANSLUCENCY, hook);
        return true;
    case HOOK_LUMINOSITY:
    case HOOK_PART_LUMINOSITY:
        set_fade(override, OVERRIDE_LUMINOSITY, hook);
        return true;
    case HOOK_DIFFUSE:
    case HOOK_PART_DIFFUSE:
        set_fade(override, OVERRIDE_DIMMING, hook);
        return true;
    case HOOK_NO_DRAW:
        override->kind = OVERRIDE_NO_DRAW;
        override->to = hook->on;
        return true;
    case HOOK_REPLACE_PART:
        override->kind = OVERRIDE_MESH;
        override->gfxobj = hook->id;
        override->to = 1;
        return true;
    default:
        return false;
    }
}

bool override_replaces(const struct override *newer, const struct override *older)
{
    return newer->kind == older->kind &&
           (newer->part == DAT_WHOLE_OBJECT || newer->part == older->part);
}

double override_end(const struct overrides *overrides, size_t index)
{
    const struct override *override = &overrides->items[index];

    /* A part that has come back to normal is still an exception to an older change of the whole. */
    for (size_t i = 0; i < index; i++)
        if (override_replaces(&overrides->items[i], override))
            return INFINITY;
    return override->to == 0 ? override->end : INFINITY;
}

static float value_at(const struct override *override, double now)
{
    if (now >= override->end)
        return override->to;
    double progress = (now - override->start) / (override->end - override->start);
    return override->from + (override->to - override->from) * unit_clamp((float)progress);
}

struct part_override overrides_of_part(const struct overrides *overrides, uint32_t part, double now)
{
    float values[OVERRIDE_MESH + 1] = {0};
    uint32_t gfxobj = 0;
    for (size_t i = 0; i < overrides->count; i++) {
        const struct override *override = &overrides->items[i];
        if (override->part != part && override->part != DAT_WHOLE_OBJECT)
            continue;
        values[override->kind] = value_at(override, now);
        gfxobj = override->kind == OVERRIDE_MESH ? override->gfxobj : gfxobj;
    }
    return (struct part_override){MAX(values[OVERRIDE_TRANSLUCENCY], values[OVERRIDE_NO_DRAW]),
                                  values[OVERRIDE_LUMINOSITY], values[OVERRIDE_DIMMING], gfxobj};
}
