#include "base/array.h"
#include "dat/decoder_local.h"

enum {
    ANIMATION_HAS_ROOT_STEPS = 1,
    CLIP_BYTES = 16,
    KEYED_BYTES = 8, /* a key, and at least a word under it */
};

static void decode_fade(struct decoder *decoder, struct dat_hook *hook)
{
    if (hook->type != HOOK_SCALE)
        hook->fade.start = decode_loose_float(decoder);
    hook->fade.end = decode_loose_float(decoder);
    hook->fade.seconds = decode_loose_float(decoder);
}

static void decode_attack(struct decoder *decoder, struct dat_hook *hook)
{
    hook->attack.left_x = decode_loose_float(decoder);
    hook->attack.left_y = decode_loose_float(decoder);
    hook->attack.right_x = decode_loose_float(decoder);
    hook->attack.right_y = decode_loose_float(decoder);
    hook->attack.radius = decode_loose_float(decoder);
    hook->attack.height = decode_loose_float(decoder);
}

static void decode_particle(struct decoder *decoder, struct dat_hook *hook)
{
    hook->id = decode_u32(decoder);
    hook->part = decode_u32(decoder);
    hook->offset = decode_frame(decoder);
    hook->instance = decode_u32(decoder);
}

static bool opens_with_part(enum hook_type type)
{
    return type == HOOK_ATTACK || type == HOOK_PART_TRANSPARENCY || type == HOOK_PART_LUMINOSITY ||
           type == HOOK_PART_DIFFUSE || type == HOOK_PART_DEFAULT_SCRIPT ||
           type == HOOK_PART_TEXTURE_VELOCITY;
}

static void decode_payload(struct decoder *decoder, struct dat_hook *hook)
{
    switch (hook->type) {
    case HOOK_NOTHING:
    case HOOK_DONE:
    case HOOK_DEFAULT_SCRIPT:
    case HOOK_PART_DEFAULT_SCRIPT:
        break;
    case HOOK_SOUND:
    case HOOK_SOUND_TABLE:
        hook->id = decode_u32(decoder);
        break;
    case HOOK_TWEAKED_SOUND:
        hook->id = decode_u32(decoder);
        hook->sound.priority = decode_loose_float(decoder);
        hook->sound.probability = decode_loose_float(decoder);
        hook->sound.volume = decode_loose_float(decoder);
        break;
    case HOOK_ATTACK:
        decode_attack(decoder, hook);
        break;
    case HOOK_REPLACE_PART:
        hook->part = decode_u16(decoder) & 0xFF;
        hook->id = decode_pid(decoder, 0x01000000);
        break;
    case HOOK_ETHEREAL:
    case HOOK_NO_DRAW:
    case HOOK_SET_LIGHTS:
        hook->on = decode_u32(decoder) != 0;
        break;
    case HOOK_TRANSPARENCY:
    case HOOK_PART_TRANSPARENCY:
    case HOOK_LUMINOSITY:
    case HOOK_PART_LUMINOSITY:
    case HOOK_DIFFUSE:
    case HOOK_PART_DIFFUSE:
    case HOOK_SCALE:
        decode_fade(decoder, hook);
        break;
    case HOOK_CREATE_PARTICLE:
        decode_particle(decoder, hook);
        break;
    case HOOK_CREATE_BLOCKING_PARTICLE:
        decoder->met_doubtful_hook = true;
        if (decoder->hook_sizes.blocking_is_bare)
            hook->offset = FRAME_IDENTITY;
        else
            decode_particle(decoder, hook);
        break;
    case HOOK_DESTROY_PARTICLE:
    case HOOK_STOP_PARTICLE:
        hook->instance = decode_u32(decoder);
        break;
    case HOOK_CALL_SCRIPT:
        hook->id = decode_u32(decoder);
        hook->pause = decode_loose_float(decoder);
        break;
    case HOOK_SET_SPIN:
        hook->velocity = decode_vec(decoder);
        break;
    case HOOK_TEXTURE_VELOCITY:
    case HOOK_PART_TEXTURE_VELOCITY:
        hook->velocity.x = decode_loose_float(decoder);
        hook->velocity.y = decode_loose_float(decoder);
        break;
    }
}

static void skip_unknown_hook(struct decoder *decoder, uint32_t type)
{
    decoder->met_doubtful_hook = true;
    if (!decoder->unknown_hook)
        decoder->unknown_hook = type;
    if (!decoder->hook_sizes.skips_unknown || type != decoder->unknown_hook)
        decoder_refuse(decoder, "a hook is of an unknown type, and of no length that fits");
    decoder_mend(decoder, "a hook is of an unknown type");
    decoder_skip(decoder, 1, U32_BYTES + decoder->hook_sizes.unknown_bytes);
}

/* u32 type | i32 direction | for some types, u32 part | the type's payload */
struct dat_hook decode_hook(struct decoder *decoder)
{
    struct dat_hook hook = {.part = DAT_WHOLE_OBJECT, .offset = {{0, 0, 0}, {0, 0, 0, 0}}};
    uint32_t type = decode_u32(decoder);
    if (type > HOOK_CREATE_BLOCKING_PARTICLE) {
        skip_unknown_hook(decoder, type);
        return hook;
    }
    hook.type = (enum hook_type)type;
    hook.direction = decode_i32(decoder);
    if (opens_with_part(hook.type))
        hook.part = decode_u32(decoder);
    decode_payload(decoder, &hook);
    return hook;
}

/* frame x parts | list<hook> */
struct dat_pose decode_pose(struct decoder *decoder, uint32_t part_count)
{
    struct dat_pose pose;
    DECODE_ITEMS(decoder, pose.parts, part_count, FRAME_BYTES, decode_frame);
    DECODE_LIST(decoder, pose.hooks, pose.hook_count, HOOK_BYTES, decode_hook);
    return pose;
}

/* u32 flags | u32 parts | u32 frames | if 1: frame x frames | pose x frames */
void decode_animation_record(struct decoder *decoder, struct dat_animation *animation)
{
    uint32_t flags = decode_u32(decoder);
    animation->part_count = decoder_bound_short(decoder, decode_u32(decoder));
    animation->frame_count = decoder_bound(decoder, decode_u32(decoder),
                                           (size_t)animation->part_count * FRAME_BYTES + U32_BYTES);
    if (flags & ANIMATION_HAS_ROOT_STEPS)
        DECODE_ITEMS(decoder, animation->root_steps, animation->frame_count, FRAME_BYTES,
                     decode_frame);
    struct dat_pose *frames = ARENA_NEW(decoder->arena, struct dat_pose, animation->frame_count);
    for (uint32_t i = 0; i < animation->frame_count; i++) {
        frames[i] = decode_pose(decoder, animation->part_count);
        animation->hook_count += frames[i].hook_count;
    }
    animation->frames = frames;
}

static struct dat_clip decode_clip(struct decoder *decoder)
{
    struct dat_clip clip;
    clip.animation = decode_u32(decoder);
    clip.first_frame = decode_i32(decoder);
    clip.last_frame = decode_i32(decoder);
    clip.rate = decode_float(decoder);
    return clip;
}

/* u32 key | u8 clips | u8 bits | u8 flags | padding | clips
 * | if 1: vec velocity | if 2: vec spin */
static struct dat_motion decode_motion(struct decoder *decoder)
{
    struct dat_motion motion = {.key = decode_u32(decoder)};
    motion.clip_count = decode_u8(decoder);
    motion.bits = decode_u8(decoder);
    uint8_t flags = decode_u8(decoder);
    decoder_align(decoder);
    DECODE_ITEMS(decoder, motion.clips, motion.clip_count, CLIP_BYTES, decode_clip);
    motion.has_velocity = flags & DAT_MOTION_HAS_VELOCITY;
    motion.has_spin = flags & DAT_MOTION_HAS_SPIN;
    if (motion.has_velocity)
        motion.velocity = decode_vec(decoder);
    if (motion.has_spin)
        motion.spin = decode_vec(decoder);
    return motion;
}

static struct dat_style_default decode_style_default(struct decoder *decoder)
{
    uint32_t style = decode_u32(decoder);
    return (struct dat_style_default){style, decode_u32(decoder)};
}

/* list<(u32 key of the state being left, list<motion, keyed by its command>)> */
static void decode_links(struct decoder *decoder, struct dat_motion_table *table)
{
    ARRAY(struct dat_motion) links = {0};
    for (uint32_t i = decoder_bound(decoder, decode_u32(decoder), KEYED_BYTES); i > 0; i--) {
        uint32_t key = decode_u32(decoder);
        for (uint32_t j = decoder_bound(decoder, decode_u32(decoder), KEYED_BYTES); j > 0; j--) {
            struct dat_motion link = decode_motion(decoder);
            link.command = link.key;
            link.key = key;
            ARRAY_PUSH(NULL, &links, link);
        }
    }
    table->link_count = (uint32_t)links.count;
    table->links = arena_copy(decoder->arena, links.items, links.count, sizeof *links.items);
    ARRAY_RELEASE(&links);
}

/* u32 default style | list<(u32 style, u32 motion)> | list<motion> cycles | modifiers | links */
void decode_motion_table_record(struct decoder *decoder, struct dat_motion_table *table)
{
    table->default_style = decode_u32(decoder);
    DECODE_LIST(decoder, table->styles, table->style_count, KEYED_BYTES, decode_style_default);
    DECODE_LIST(decoder, table->cycles, table->cycle_count, KEYED_BYTES, decode_motion);
    DECODE_LIST(decoder, table->modifiers, table->modifier_count, KEYED_BYTES, decode_motion);
    decode_links(decoder, table);
}
