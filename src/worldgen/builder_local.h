/* A world in the making: its three files, its weenies and its instances. */
#pragma once

#include "base/id_map.h"
#include "worldgen/container_local.h"
#include "worldgen/world.h"

/* The top byte of an id in the portal file. */
enum record_kind {
    RECORD_GFXOBJ = 0x01,
    RECORD_SETUP = 0x02,
    RECORD_ANIMATION = 0x03,
    RECORD_PALETTE = 0x04,
    RECORD_SURFACE_TEXTURE = 0x05,
    RECORD_TEXTURE = 0x06,
    RECORD_SURFACE = 0x08,
    RECORD_MOTION_TABLE = 0x09,
    RECORD_ENVIRONMENT = 0x0D,
    RECORD_RULES = 0x0E,
    RECORD_PALETTE_SET = 0x0F,
    RECORD_CLOTHING = 0x10,
    RECORD_DEGRADE_INFO = 0x11,
    RECORD_SCENE = 0x12,
    RECORD_SOUND_TABLE = 0x20,
    RECORD_COMBAT_TABLE = 0x30,
    RECORD_EMITTER = 0x32,
    RECORD_SCRIPT = 0x33,
    RECORD_SCRIPT_TABLE = 0x34,
    RECORD_KIND_LIMIT,
};

/* What ACE looks for under a fixed number. */
#define PROBE_SETUP_ID 0x02000124U /* its line-of-sight probe */
#define SPELL_TABLE_ID 0x0E00000EU
enum {
    PLAYER_CLASS = 1,
    CORPSE_CLASS = 21,
    VITAE_SPELL = 666,
};

struct builder {
    struct world *world;
    enum world_variant variant;
    struct container files[DAT_REQUIRED_FILES];
    uint32_t records_made[RECORD_KIND_LIMIT];
    uint32_t assigned[RECORD_KIND_LIMIT];
    const struct id_map *taken; /* ids that only record_assign gives out; may be NULL */

    /* One record is written at a time, so whatever it refers to is made first. */
    struct writer record;
    uint32_t record_id;
    enum dat_file record_file;

    ARRAY(const struct weenie *) weenies;
    ARRAY(struct world_instance) instances;
    uint32_t icon, combat_table, script_table; /* shared by all who need one */
};

/* Starts a new world and its three files, which open with `mark`. */
void builder_init(struct builder *builder, const char *mark);

/* Closes the files into the world's images. A server refuses a client of another `iteration`. */
void builder_finish(struct builder *builder, uint32_t iteration);

/* An unused id of the portal file, or the one that was assigned. */
uint32_t record_reserve(struct builder *builder, enum record_kind kind);

/* The next record of this id's kind gets it. */
void record_assign(struct builder *builder, uint32_t id);

/* Each starts a record with its id, and returns where the rest goes. */
struct writer *record_begin_at(struct builder *builder, enum dat_file file, uint32_t id);
struct writer *record_begin(struct builder *builder, enum record_kind kind);

/* Files the record and returns its id. */
uint32_t record_end(struct builder *builder);

/* The field types of records. */
void record_put_count(struct writer *out, size_t count); /* in one or two bytes */
void record_put_short_text(struct writer *out, const char *text);
void record_put_scrambled_text(struct writer *out, const char *text); /* of spells */
void record_put_vector(struct writer *out, vec3 vector);
void record_put_frame(struct writer *out, const struct frame *frame);
void record_put_sphere(struct writer *out, struct sphere sphere);

/* Copies the weenie into the world, with its name, a class id and what its kind implies. */
struct weenie *weenie_add(struct builder *builder, const struct weenie *weenie);

/* A new generator weenie. */
const struct weenie *generator_add(struct builder *builder, struct weenie_generator generator);

void instance_add(struct builder *builder, const struct weenie *weenie, struct position position);
