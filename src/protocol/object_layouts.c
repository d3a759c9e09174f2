/* The layouts of object_messages.h. In both of an object's flag words, wire order is
 * not bit order. */
#include "protocol/codec_local.h"

#define MODEL_BASE   0x01000000U
#define PALETTE_BASE 0x04000000U
#define TEXTURE_BASE 0x05000000U
#define ICON_BASE    0x06000000U

enum {
    APPEARANCE_MARKER = 0x11
};

enum position_flag {
    POSITION_HAS_VELOCITY = 0x1,
    POSITION_HAS_PLACEMENT = 0x2,
    POSITION_GROUNDED = 0x4,
    POSITION_ZERO_W = 0x8, /* then x, y and z */
};

/* The field follows if its bit is set in the local `fields`. */
#define OPTIONAL(bit, encoding, ...)                                                               \
    do {                                                                                           \
        if (fields & (bit))                                                                        \
            codec_##encoding(codec, __VA_ARGS__);                                                  \
    } while (0)

static void palette_change(struct codec *codec, struct palette_change *change)
{
    codec_begin(codec, "change");
    codec_packed(codec, "palette", PALETTE_BASE, &change->palette);
    codec_u8(codec, "offset", &change->offset);
    codec_u8(codec, "length", &change->length);
    codec_end(codec);
}

static void texture_change(struct codec *codec, struct texture_change *change)
{
    codec_begin(codec, "change");
    codec_u8(codec, "part", &change->part);
    codec_packed(codec, "old", TEXTURE_BASE, &change->from);
    codec_packed(codec, "new", TEXTURE_BASE, &change->to);
    codec_end(codec);
}

static void part_change(struct codec *codec, struct part_change *change)
{
    codec_begin(codec, "change");
    codec_u8(codec, "part", &change->part);
    codec_packed(codec, "model", MODEL_BASE, &change->model);
    codec_end(codec);
}

static void appearance(struct codec *codec, struct appearance *look)
{
    codec_begin(codec, "appearance");
    codec_u8(codec, NULL, &(uint8_t){APPEARANCE_MARKER});
    codec_u8(codec, NULL, &look->palette_count);
    codec_u8(codec, NULL, &look->texture_count);
    codec_u8(codec, NULL, &look->part_count);
    if (look->palette_count) {
        codec_packed(codec, "base_palette", PALETTE_BASE, &look->base_palette);
        CODEC_EACH(codec, "palettes", look->palettes, look->palette_count, palette_change);
    }
    if (look->texture_count)
        CODEC_EACH(codec, "textures", look->textures, look->texture_count, texture_change);
    if (look->part_count)
        CODEC_EACH(codec, "parts", look->parts, look->part_count, part_change);
    codec_align(codec);
    codec_end(codec);
}

/* Its size comes first, and may be 0. */
static void sized_movement(struct codec *codec, struct physics_description *physics)
{
    size_t size_offset = codec->writer ? codec->writer->size : 0;
    physics->moving = codec_word(codec, physics->moving) != 0;
    if (!physics->moving)
        return;
    codec_movement(codec, &physics->movement);
    if (codec->writer)
        writer_patch_u32(codec->writer, size_offset,
                         (uint32_t)(codec->writer->size - size_offset - 4));
    codec_boolean(codec, "autonomous", &physics->autonomous);
}

static void codec_attachment(struct codec *codec, const char *name, struct attachment *attachment)
{
    codec_begin(codec, name);
    codec_id(codec, "guid", &attachment->guid);
    codec_u32(codec, "point", &attachment->point);
    codec_end(codec);
}

static void child(struct codec *codec, struct attachment *attachment)
{
    codec_attachment(codec, "child", attachment);
}

static void physics_description(struct codec *codec, struct physics_description *physics)
{
    codec_begin(codec, "physics");
    uint32_t fields = physics->fields = codec_word(codec, physics->fields);
    codec_id(codec, "state", &physics->state);
    if (fields & PHYSICS_HAS_MOVEMENT)
        sized_movement(codec, physics);
    else
        OPTIONAL(PHYSICS_HAS_PLACEMENT, u32, "placement", &physics->placement);
    OPTIONAL(PHYSICS_HAS_POSITION, position, "position", &physics->position);
    OPTIONAL(PHYSICS_HAS_MOTION_TABLE, id, "motion_table", &physics->motion_table);
    OPTIONAL(PHYSICS_HAS_SOUND_TABLE, id, "sound_table", &physics->sound_table);
    OPTIONAL(PHYSICS_HAS_EFFECT_TABLE, id, "effect_table", &physics->effect_table);
    OPTIONAL(PHYSICS_HAS_SETUP, id, "setup", &physics->setup);
    OPTIONAL(PHYSICS_HAS_PARENT, attachment, "parent", &physics->parent);
    if (fields & PHYSICS_HAS_CHILDREN) {
        physics->child_count = codec_list_count(codec, physics->child_count, 8);
        CODEC_EACH(codec, "children", physics->children, physics->child_count, child);
    }
    if (fields & PHYSICS_HAS_SCALE)
        codec_f32(codec, "scale", &physics->scale);
    else
        physics->scale = 1;
    OPTIONAL(PHYSICS_HAS_FRICTION, f32, "friction", &physics->friction);
    OPTIONAL(PHYSICS_HAS_ELASTICITY, f32, "elasticity", &physics->elasticity);
    OPTIONAL(PHYSICS_HAS_TRANSLUCENCY, f32, "translucency", &physics->translucency);
    OPTIONAL(PHYSICS_HAS_VELOCITY, vector, "velocity", &physics->velocity);
    OPTIONAL(PHYSICS_HAS_ACCELERATION, vector, "acceleration", &physics->acceleration);
    OPTIONAL(PHYSICS_HAS_SPIN, vector, "spin", &physics->spin);
    OPTIONAL(PHYSICS_HAS_SCRIPT, id, "script", &physics->script);
    OPTIONAL(PHYSICS_HAS_SCRIPT_INTENSITY, f32, "script_intensity", &physics->script_intensity);
    codec_note(codec, "stamps", FIELD_LIST, 0);
    for (size_t i = 0; i < STAMP_COUNT; i++)
        codec_u16(codec, "stamp", &physics->stamps[i]);
    codec_end(codec);
    codec_align(codec);
    codec_end(codec);
}

static void house_guest(struct codec *codec, struct house_guest *guest)
{
    codec_begin(codec, "guest");
    codec_id(codec, "guid", &guest->guid);
    codec_u32(codec, "permission", &guest->permission);
    codec_end(codec);
}

static void codec_restrictions(struct codec *codec, struct weenie_description *weenie)
{
    codec_id(codec, "house_version", &weenie->house_version);
    codec_u32(codec, "house_open", &weenie->house_open);
    codec_id(codec, "house_monarch", &weenie->house_monarch);
    weenie->guest_count = codec_table_count(codec, weenie->guest_count, 8);
    CODEC_EACH(codec, "guests", weenie->guests, weenie->guest_count, house_guest);
}

static void weenie_options(struct codec *codec, struct weenie_description *weenie)
{
    uint32_t fields = weenie->fields;
    OPTIONAL(0x1, text, "plural", &weenie->plural);
    OPTIONAL(WEENIE_HAS_ITEM_CAPACITY, u8, "item_capacity", &weenie->item_capacity);
    OPTIONAL(WEENIE_HAS_CONTAINER_CAPACITY, u8, "container_capacity", &weenie->container_capacity);
    OPTIONAL(0x100, u16, "ammunition_type", &weenie->ammunition_type);
    OPTIONAL(WEENIE_HAS_VALUE, i32, "value", &weenie->value);
    OPTIONAL(WEENIE_HAS_USABILITY, id, "usability", &weenie->usability);
    OPTIONAL(WEENIE_HAS_USE_RADIUS, f32, "use_radius", &weenie->use_radius);
    OPTIONAL(0x80000, id, "target_type", &weenie->target_type);
    OPTIONAL(0x80, id, "interface_effects", &weenie->interface_effects);
    OPTIONAL(WEENIE_HAS_COMBAT_USE, u8, "combat_use", &weenie->combat_use);
    OPTIONAL(WEENIE_HAS_STRUCTURE, u16, "structure", &weenie->structure);
    OPTIONAL(0x800, u16, "most_structure", &weenie->most_structure);
    OPTIONAL(WEENIE_HAS_STACK_SIZE, u16, "stack_size", &weenie->stack_size);
    OPTIONAL(0x2000, u16, "most_stack_size", &weenie->most_stack_size);
    OPTIONAL(WEENIE_HAS_CONTAINER, id, "container", &weenie->container);
    OPTIONAL(WEENIE_HAS_WIELDER, id, "wielder", &weenie->wielder);
    OPTIONAL(WEENIE_HAS_VALID_LOCATIONS, id, "valid_locations", &weenie->valid_locations);
    OPTIONAL(WEENIE_HAS_WIELDED_LOCATION, id, "wielded_location", &weenie->wielded_location);
    OPTIONAL(WEENIE_HAS_PRIORITY, id, "priority", &weenie->priority);
    OPTIONAL(WEENIE_HAS_RADAR_COLOUR, u8, "radar_colour", &weenie->radar_colour);
    OPTIONAL(WEENIE_HAS_RADAR_BEHAVIOUR, u8, "radar_behaviour", &weenie->radar_behaviour);
    OPTIONAL(0x8000000, u16, "script", &weenie->script);
    OPTIONAL(0x1000000, any_f32, "workmanship", &weenie->workmanship);
    OPTIONAL(WEENIE_HAS_BURDEN, u16, "burden", &weenie->burden);
    OPTIONAL(0x400000, u16, "spell", &weenie->spell);
    OPTIONAL(0x2000000, id, "house_owner", &weenie->house_owner);
    OPTIONAL(0x4000000, restrictions, weenie);
    OPTIONAL(0x20000000, id, "hook_item_types", &weenie->hook_item_types);
    OPTIONAL(0x40, id, "monarch", &weenie->monarch);
    OPTIONAL(0x10000000, u16, "hook_type", &weenie->hook_type);
    OPTIONAL(0x40000000, packed, "overlay", ICON_BASE, &weenie->overlay);
    if (weenie->second_fields & 0x1)
        codec_packed(codec, "underlay", ICON_BASE, &weenie->underlay);
    OPTIONAL(0x80000000, u32, "material", &weenie->material);

    fields = weenie->second_fields;
    OPTIONAL(0x2, u32, "cooldown", &weenie->cooldown);
    OPTIONAL(0x4, any_f64, "cooldown_seconds", &weenie->cooldown_seconds);
    OPTIONAL(0x8, id, "pet_owner", &weenie->pet_owner);
}

void codec_weenie(struct codec *codec, struct weenie_description *weenie)
{
    codec_begin(codec, "weenie");
    weenie->fields = codec_word(codec, weenie->fields);
    codec_text(codec, "name", &weenie->name);
    codec_packed(codec, "class_id", 0, &weenie->class_id);
    codec_packed(codec, "icon", ICON_BASE, &weenie->icon);
    codec_id(codec, "item_type", &weenie->item_type);
    codec_id(codec, "flags", &weenie->flags);
    codec_align(codec);
    if (weenie->flags & DESCRIPTION_SECOND_FLAGS)
        weenie->second_fields = codec_word(codec, weenie->second_fields);
    weenie_options(codec, weenie);
    codec_align(codec);
    codec_end(codec);
}

LAYOUT(object)
{
    codec_id(codec, "guid", &message->object.guid);
    appearance(codec, &message->object.appearance);
    physics_description(codec, &message->object.physics);
    codec_weenie(codec, &message->object.weenie);
}

LAYOUT(removal)
{
    codec_id(codec, "guid", &message->removal.guid);
    codec_u16(codec, "instance_stamp", &message->removal.instance_stamp);
    codec_align(codec);
}

LAYOUT(removal_by_pickup)
{
    codec_id(codec, "guid", &message->removal.guid);
    codec_u16(codec, "instance_stamp", &message->removal.instance_stamp);
    codec_u16(codec, "position_stamp", &message->removal.position_stamp);
}

LAYOUT(position)
{
    struct position_update *update = &message->position;
    quat *q = &update->position.frame.rotation;
    float *components[] = {&q->w, &q->x, &q->y, &q->z};
    uint32_t fields = (update->has_velocity ? POSITION_HAS_VELOCITY : 0U) |
                      (update->has_placement ? POSITION_HAS_PLACEMENT : 0U) |
                      (update->grounded ? POSITION_GROUNDED : 0U);
    for (size_t i = 0; i < COUNT_OF(components); i++)
        fields |= (*components[i] == 0 ? POSITION_ZERO_W : 0U) << i;

    codec_id(codec, "guid", &update->guid);
    fields = codec_word(codec, fields);
    update->has_velocity = (fields & POSITION_HAS_VELOCITY) != 0;
    update->has_placement = (fields & POSITION_HAS_PLACEMENT) != 0;
    codec_bit(codec, "grounded", fields, POSITION_GROUNDED, &update->grounded);
    if (codec->mode == CODEC_LIST) {
        codec_position(codec, "position", &update->position);
    } else {
        codec_origin(codec, &update->position);
        for (size_t i = 0; i < COUNT_OF(components); i++)
            if (!(fields >> i & POSITION_ZERO_W))
                codec_f32(codec, NULL, components[i]);
    }
    OPTIONAL(POSITION_HAS_VELOCITY, vector, "velocity", &update->velocity);
    OPTIONAL(POSITION_HAS_PLACEMENT, u32, "placement", &update->placement);
    codec_u16(codec, "instance_stamp", &update->instance_stamp);
    codec_u16(codec, "position_stamp", &update->position_stamp);
    codec_u16(codec, "teleport_stamp", &update->teleport_stamp);
    codec_u16(codec, "force_position_stamp", &update->force_position_stamp);
}

LAYOUT(parent)
{
    struct parent_update *update = &message->parent;
    codec_id(codec, "parent", &update->parent);
    codec_id(codec, "child", &update->child);
    codec_u32(codec, "point", &update->point);
    codec_u32(codec, "placement", &update->placement);
    codec_u16(codec, "parent_instance_stamp", &update->parent_instance_stamp);
    codec_u16(codec, "child_position_stamp", &update->child_position_stamp);
}

LAYOUT(state)
{
    codec_id(codec, "guid", &message->state.guid);
    codec_id(codec, "state", &message->state.state);
    codec_u16(codec, "instance_stamp", &message->state.instance_stamp);
    codec_u16(codec, "state_stamp", &message->state.state_stamp);
}

LAYOUT(motion)
{
    struct motion_update *update = &message->motion;
    uint8_t autonomous = update->autonomous;
    codec_id(codec, "guid", &update->guid);
    codec_u16(codec, "instance_stamp", &update->instance_stamp);
    codec_u16(codec, "movement_stamp", &update->movement_stamp);
    codec_u16(codec, "server_control_stamp", &update->server_control_stamp);
    codec_u8(codec, NULL, &autonomous);
    codec_bit(codec, "autonomous", autonomous, UINT8_MAX, &update->autonomous);
    codec_align(codec);
    codec_movement(codec, &update->movement);
}

LAYOUT(vector)
{
    codec_id(codec, "guid", &message->vector.guid);
    codec_vector(codec, "velocity", &message->vector.velocity);
    codec_vector(codec, "spin", &message->vector.spin);
    codec_u16(codec, "instance_stamp", &message->vector.instance_stamp);
    codec_u16(codec, "vector_stamp", &message->vector.vector_stamp);
}

LAYOUT(appearance)
{
    codec_id(codec, "guid", &message->appearance.guid);
    appearance(codec, &message->appearance.appearance);
    codec_u16(codec, "instance_stamp", &message->appearance.instance_stamp);
    codec_u16(codec, "appearance_stamp", &message->appearance.appearance_stamp);
}

LAYOUT(teleport_stamp)
{
    codec_u16(codec, "teleport_stamp", &message->teleport_stamp);
    codec_align(codec);
}

LAYOUT(effect)
{
    codec_id(codec, "guid", &message->effect.guid);
    codec_id(codec, "id", &message->effect.id);
    codec_f32(codec, "strength", &message->effect.strength);
}

LAYOUT(stack)
{
    codec_u8(codec, "counter", &message->stack.counter);
    codec_id(codec, "guid", &message->stack.guid);
    codec_u32(codec, "size", &message->stack.size);
    codec_u32(codec, "value", &message->stack.value);
}
