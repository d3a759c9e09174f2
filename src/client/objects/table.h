/*
 * The objects that one client knows of, and the rules for when it must forget them.
 *
 * The table never drops an object by itself. A delete, a create or the liveness pass marks some as
 * leaving, and the caller then sends each through its one teardown:
 *
 *     while ((object = object_table_next_leaving(table)))
 *         teardown(object);    // which ends with object_table_remove
 *
 * An object's address holds until it is removed.
 */
#pragma once

#include "game/object.h"
#include "game/position.h"
#include "metrics/ledger.h"

struct object_table;

#define OBJECT_LINGER_SECONDS 25.0

enum {
    OBJECT_TABLE_LIMIT = 16384, /* creates beyond it are refused */
    OBJECT_DEEPEST_HOLDING = 8, /* a longer chain of holders, as in a cycle, leads nowhere */
    OBJECT_NAME_SIZE = 64,
};

/* The caller may change any field but `id`, `user`, `name` and the three GUIDs, which have
 * functions. Those that every pass over the table reads come first. */
struct object {
    struct object_id id;
    void *user;               /* the caller's own bytes, which start as zero */
    struct position position; /* the last known; cell 0 if it is not in the world */
    uint32_t parent, container, wielder;
    uint32_t state; /* enum physics_state */

    const char *name; /* the table's copy, of less than OBJECT_NAME_SIZE bytes */
    uint32_t class_id;
    uint32_t item_type;   /* enum item_type */
    uint32_t description; /* enum description_flag */
    uint32_t setup;
    float use_radius;
    uint32_t attach_point;
    uint32_t locations, wielded_location; /* on a body: where it can go, and where it is */
    uint32_t coverage;                    /* of a garment: the layers and parts that it takes up */
    int32_t value;                        /* of the whole stack */
    float unit_burden;
    uint16_t stack_size, most_stack_size; /* 1 for what does not stack */
    uint16_t ammunition_type;             /* that it is, or that it shoots */
    uint8_t item_slots, pack_slots;       /* of a container */
    uint16_t uses;                        /* left in a kit, a key or the like */
    uint16_t stamps[STAMP_COUNT];
    bool is_leftover; /* gone from the server, which had forgotten us; see liveness.c */
};

struct object_child {
    uint32_t guid, attach_point;
};

/* Each object gets so many bytes for its `user`, a multiple of a pointer's size. */
struct object_table *object_table_create(struct ledger *ledger, size_t user_bytes);

/* NULL is allowed. To tear down what is left, call object_table_dismiss_all first. */
void object_table_destroy(struct object_table *table);

/* The player, and whatever it holds, never expires. */
void object_table_set_player(struct object_table *table, uint32_t guid);

/* Call it at every PlayerTeleport: ACE's creates then come a second later than its other news. */
void object_table_note_teleport(struct object_table *table, double now);
bool object_table_awaits_late_creates(const struct object_table *table, double now);

enum object_refusal {
    REFUSED_NOTHING,
    REFUSED_CREATE,  /* the table was full */
    REFUSED_HOLDERS, /* a liveness pass met a chain that leads nowhere, and will let it expire */
};

/* The latest since the last call. All have been counted. */
enum object_refusal object_table_take_refusal(struct object_table *table);

/* ---- Looking ---- */

/* Both give NULL if there is none; the second also for an old generation. */
struct object *object_table_find(const struct object_table *table, uint32_t guid);
struct object *object_table_get(const struct object_table *table, struct object_id id);

/* Each object in turn from a cursor of 0, then NULL. None may be added or removed meanwhile. */
struct object *object_table_next(const struct object_table *table, size_t *cursor);

/* Each object that `holder` holds directly, from a `previous` of NULL, then NULL. An object's
 * holder is its parent, else its wielder, else its container. The holder need not be known. */
struct object *object_table_next_held(const struct object_table *table, uint32_t holder,
                                      const struct object *previous);

/* Whether it is the player, or the player holds it, directly or in a pack. */
bool object_table_is_players(const struct object_table *table, const struct object *object);

/* ---- Coming and going ---- */

/*
 * The first half of a create. False if the create is to be ignored: its delete came first, or the
 * table is full. A known object of that GUID is now leaving, with those of its attached children
 * that the create does not list. Tear them down, then call object_table_add.
 */
bool object_table_admit(struct object_table *table, const struct object *created,
                        const struct object_child *children, size_t child_count, double now);

/* Copies the object and its name, under a new generation. Known `children` become attached to it.
 */
struct object *object_table_add(struct object_table *table, const struct object *created,
                                const struct object_child *children, size_t child_count);

/* DeleteObject. What it had attached or wielded leaves with it; its contents linger. */
void object_table_delete(struct object_table *table, uint32_t guid, uint16_t instance, double now);

/* InventoryRemoveObject: a delete that names no instance, and is never held. */
void object_table_discard(struct object_table *table, uint32_t guid, double now);

/* The end of a connection: everything is leaving, the player included. */
void object_table_dismiss_all(struct object_table *table);

/* The next object to tear down, or NULL. Expired ones come in deadline order. */
struct object *object_table_next_leaving(struct object_table *table);

/* The one way out. An old generation changes nothing. */
void object_table_remove(struct object_table *table, struct object_id id);

/* ---- Updates. Each gives the object if the update is to be applied, and has then stored its
 * stamps. NULL means unknown or stale, and has been counted. ---- */

/* For a message without stamps, such as PlayEffect. */
struct object *object_table_accept(struct object_table *table, uint32_t guid, double now);

/* SetState, VectorUpdate or ObjDescEvent, by STAMP_STATE, STAMP_VECTOR or STAMP_APPEARANCE. */
struct object *object_table_accept_change(struct object_table *table, uint32_t guid,
                                          uint16_t instance, enum stamp channel, uint16_t stamp,
                                          double now);

struct object *object_table_accept_movement(struct object_table *table, uint32_t guid,
                                            uint16_t instance, uint16_t movement,
                                            uint16_t server_control, double now);

struct position_stamps {
    uint16_t instance, position, teleport, force_position;
};

struct accepted_position {
    struct object *object;
    bool teleported, forced; /* that stamp advanced */
};

/* Stores the position, and takes the object from whatever held it. */
struct accepted_position object_table_accept_position(struct object_table *table, uint32_t guid,
                                                      struct position_stamps stamps,
                                                      const struct position *position, double now);

/* ParentEvent: attaches the child, which it gives. The parent may come later. */
struct object *object_table_accept_parent(struct object_table *table, uint32_t parent,
                                          uint16_t parent_instance, struct object_child child,
                                          uint16_t child_position, double now);

/* PickupEvent: it is out of the world and has no parent. Unless it gets a holder, it expires. */
struct object *object_table_accept_pickup(struct object_table *table, uint32_t guid,
                                          uint16_t instance, uint16_t position, double now);

/* ---- Inventories. An unknown item is ignored, and a GUID of 0 is none. ---- */

/* Also for each item of a container that is opened. It is then neither wielded nor attached. In a
 * container that is not the player's, nor `open`, it lingers and expires. */
void object_table_set_container(struct object_table *table, uint32_t item, uint32_t container,
                                bool open, double now);

/* It is then in no container. */
void object_table_set_wielder(struct object_table *table, uint32_t item, uint32_t wielder);

/* Unless it is the player's, its contents linger and expire. */
void object_table_close_container(struct object_table *table, uint32_t container, double now);
