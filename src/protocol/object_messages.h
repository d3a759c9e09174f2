/* The bodies of the messages that create and change objects. Stamps are those of game/object.h. */
#pragma once

#include "game/appearance.h"
#include "game/motion.h"
#include "game/object.h"

enum physics_field {
    PHYSICS_HAS_SETUP = 0x1,
    PHYSICS_HAS_MOTION_TABLE = 0x2,
    PHYSICS_HAS_VELOCITY = 0x4,
    PHYSICS_HAS_ACCELERATION = 0x8,
    PHYSICS_HAS_SPIN = 0x10,
    PHYSICS_HAS_PARENT = 0x20,
    PHYSICS_HAS_CHILDREN = 0x40,
    PHYSICS_HAS_SCALE = 0x80,
    PHYSICS_HAS_FRICTION = 0x100,
    PHYSICS_HAS_ELASTICITY = 0x200,
    PHYSICS_HAS_SOUND_TABLE = 0x800,
    PHYSICS_HAS_EFFECT_TABLE = 0x1000,
    PHYSICS_HAS_SCRIPT = 0x2000,
    PHYSICS_HAS_SCRIPT_INTENSITY = 0x4000,
    PHYSICS_HAS_POSITION = 0x8000,
    PHYSICS_HAS_MOVEMENT = 0x10000,
    PHYSICS_HAS_PLACEMENT = 0x20000,
    PHYSICS_HAS_TRANSLUCENCY = 0x40000,
};

struct attachment {
    uint32_t guid;
    uint32_t point;
};

/* An absent field is zero, but for the scale, which is then 1. */
struct physics_description {
    uint32_t fields; /* enum physics_field */
    uint32_t state;  /* enum physics_state */
    bool moving;     /* `movement` is given; PHYSICS_HAS_MOVEMENT allows an empty one */
    struct movement movement;
    bool autonomous;
    uint32_t placement;
    struct position position;
    uint32_t motion_table, sound_table, effect_table, setup;
    struct attachment parent;
    uint32_t child_count;
    const struct attachment *children;
    float scale, friction, elasticity, translucency;
    vec3 velocity, acceleration, spin;
    uint32_t script;
    float script_intensity;
    uint16_t stamps[STAMP_COUNT];
};

/* The optional fields that have a use here. The rest are named where they are laid out. */
enum weenie_field {
    WEENIE_HAS_ITEM_CAPACITY = 0x2,
    WEENIE_HAS_CONTAINER_CAPACITY = 0x4,
    WEENIE_HAS_VALUE = 0x8,
    WEENIE_HAS_USABILITY = 0x10,
    WEENIE_HAS_USE_RADIUS = 0x20,
    WEENIE_HAS_COMBAT_USE = 0x200,
    WEENIE_HAS_STRUCTURE = 0x400,
    WEENIE_HAS_STACK_SIZE = 0x1000,
    WEENIE_HAS_CONTAINER = 0x4000,
    WEENIE_HAS_WIELDER = 0x8000,
    WEENIE_HAS_VALID_LOCATIONS = 0x10000,
    WEENIE_HAS_WIELDED_LOCATION = 0x20000,
    WEENIE_HAS_PRIORITY = 0x40000,
    WEENIE_HAS_RADAR_COLOUR = 0x100000,
    WEENIE_HAS_BURDEN = 0x200000,
    WEENIE_HAS_RADAR_BEHAVIOUR = 0x800000,
};

struct house_guest {
    uint32_t guid, permission;
};

/* An absent field is zero. */
struct weenie_description {
    uint32_t fields, second_fields;
    const char *name, *plural;
    uint32_t class_id, icon;
    uint32_t item_type; /* enum item_type */
    uint32_t flags;     /* enum description_flag */
    uint8_t item_capacity, container_capacity, combat_use, radar_colour, radar_behaviour;
    uint16_t ammunition_type, structure, most_structure, stack_size, most_stack_size;
    uint16_t script, burden, spell, hook_type;
    int32_t value;
    uint32_t usability, target_type, interface_effects;
    float use_radius, workmanship;
    uint32_t container, wielder, valid_locations, wielded_location, priority;
    uint32_t house_owner, house_version, house_open, house_monarch, guest_count;
    const struct house_guest *guests;
    uint32_t hook_item_types, monarch, overlay, underlay, material, cooldown, pet_owner;
    double cooldown_seconds;
};

struct object_description {
    uint32_t guid;
    struct appearance appearance;
    struct physics_description physics;
    struct weenie_description weenie;
};

struct object_removal {
    uint32_t guid;
    uint16_t instance_stamp;
    uint16_t position_stamp; /* PickupEvent only */
};

struct position_update {
    uint32_t guid;
    struct position position;
    bool grounded, has_velocity, has_placement;
    vec3 velocity;
    uint32_t placement;
    uint16_t instance_stamp, position_stamp, teleport_stamp, force_position_stamp;
};

struct parent_update {
    uint32_t parent, child;
    uint32_t point, placement;
    uint16_t parent_instance_stamp, child_position_stamp;
};

struct state_update {
    uint32_t guid;
    uint32_t state;
    uint16_t instance_stamp, state_stamp;
};

struct motion_update {
    uint32_t guid;
    uint16_t instance_stamp, movement_stamp, server_control_stamp;
    bool autonomous;
    struct movement movement;
};

struct vector_update {
    uint32_t guid;
    vec3 velocity, spin;
    uint16_t instance_stamp, vector_stamp;
};

struct appearance_update {
    uint32_t guid;
    struct appearance appearance;
    uint16_t instance_stamp, appearance_stamp;
};

/* A key into the object's sound table or effect table. */
struct played_effect {
    uint32_t guid;
    uint32_t id;
    float strength;
};

struct stack_update {
    uint8_t counter;
    uint32_t guid, size, value;
};
