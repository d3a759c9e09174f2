/* Setups, motions, effects and cells. Their layouts are drawn above dat/'s decoders. */
#include "worldgen/encode_local.h"

#define WRITE_FLOATS(out, ...)                                                                     \
    writer_f32s(out, (float[]){__VA_ARGS__}, COUNT_OF(((float[]){__VA_ARGS__})))

static void write_hook(struct writer *out, const struct dat_hook *hook)
{
    writer_u32(out, hook->type);
    writer_i32(out, hook->direction);
    switch (hook->type) {
    case HOOK_ATTACK:
        writer_u32(out, hook->part);
        WRITE_FLOATS(out, hook->attack.left_x, hook->attack.left_y, hook->attack.right_x,
                     hook->attack.right_y, hook->attack.radius, hook->attack.height);
        break;
    case HOOK_TRANSPARENCY:
    case HOOK_LUMINOSITY:
    case HOOK_DIFFUSE:
        WRITE_FLOATS(out, hook->fade.start, hook->fade.end, hook->fade.seconds);
        break;
    case HOOK_SCALE:
        WRITE_FLOATS(out, hook->fade.end, hook->fade.seconds);
        break;
    case HOOK_REPLACE_PART:
        writer_u16(out, (uint16_t)hook->part);
        writer_u16(out, (uint16_t)(0x8000 | (hook->id >> 16 & 0xFF))); /* an id's long form */
        writer_u16(out, (uint16_t)hook->id);
        break;
    default:
        writer_u32(out, hook->id);
        writer_u32(out, hook->part);
        record_put_frame(out, &hook->offset);
        writer_u32(out, hook->instance);
    }
}

static void write_pose(struct writer *out, const struct dat_pose *pose, uint32_t part_count)
{
    for (uint32_t i = 0; i < part_count; i++)
        record_put_frame(out, &pose->parts[i]);
    writer_u32(out, pose->hook_count);
    for (uint32_t i = 0; i < pose->hook_count; i++)
        write_hook(out, &pose->hooks[i]);
}

uint32_t setup_encode(struct builder *builder, uint32_t id, const struct dat_setup *setup)
{
    struct writer *out = record_begin_at(builder, DAT_PORTAL, id);
    writer_u32(out, setup->flags | (setup->parents ? DAT_SETUP_HAS_PARENTS : 0));
    writer_u32(out, setup->part_count);
    writer_u32s(out, setup->parts, setup->part_count);
    writer_u32s(out, setup->parents, setup->parents ? setup->part_count : 0);
    writer_u32(out, setup->holding_count);
    for (uint32_t i = 0; i < setup->holding_count; i++) {
        writer_u32(out, setup->holding[i].key);
        writer_u32(out, setup->holding[i].part);
        record_put_frame(out, &setup->holding[i].frame);
    }
    writer_u32(out, 0); /* connections */
    writer_u32(out, setup->placement_count);
    for (uint32_t i = 0; i < setup->placement_count; i++) {
        writer_u32(out, setup->placements[i].key);
        write_pose(out, &setup->placements[i].pose, setup->part_count);
    }
    writer_u32(out, setup->cylinder_count);
    for (uint32_t i = 0; i < setup->cylinder_count; i++) {
        record_put_vector(out, setup->cylinders[i].base);
        WRITE_FLOATS(out, setup->cylinders[i].radius, setup->cylinders[i].height);
    }
    writer_u32(out, setup->sphere_count);
    for (uint32_t i = 0; i < setup->sphere_count; i++)
        record_put_sphere(out, setup->spheres[i]);
    WRITE_FLOATS(out, setup->height, setup->radius, setup->step_up, setup->step_down);
    record_put_sphere(out, setup->sorting_sphere);
    record_put_sphere(out, setup->selection_sphere);
    writer_u32(out, 0); /* lights */
    writer_u32(out, setup->default_animation);
    writer_u32(out, setup->default_script);
    writer_u32(out, setup->default_motion_table);
    writer_u32(out, setup->default_sound_table);
    writer_u32(out, setup->default_script_table);
    return record_end(builder);
}

uint32_t degrade_info_encode(struct builder *builder, uint32_t id,
                             const struct dat_degrade_info *info)
{
    struct writer *out = record_begin_at(builder, DAT_PORTAL, id);
    writer_u32(out, info->level_count);
    for (uint32_t i = 0; i < info->level_count; i++) {
        const struct dat_degrade *level = &info->levels[i];
        writer_u32(out, level->gfxobj);
        writer_u32(out, level->mode);
        WRITE_FLOATS(out, level->min_distance, level->ideal_distance, level->max_distance);
    }
    return record_end(builder);
}

uint32_t animation_encode(struct builder *builder, const struct dat_animation *animation)
{
    struct writer *out = record_begin(builder, RECORD_ANIMATION);
    writer_u32(out, animation->root_steps != NULL);
    writer_u32(out, animation->part_count);
    writer_u32(out, animation->frame_count);
    for (uint32_t i = 0; animation->root_steps && i < animation->frame_count; i++)
        record_put_frame(out, &animation->root_steps[i]);
    for (uint32_t i = 0; i < animation->frame_count; i++)
        write_pose(out, &animation->frames[i], animation->part_count);
    return record_end(builder);
}

static void write_motion(struct writer *out, uint32_t key, const struct dat_motion *motion)
{
    writer_u32(out, key);
    writer_u8(out, motion->clip_count);
    writer_u8(out, motion->bits);
    writer_u8(out, (motion->has_velocity ? DAT_MOTION_HAS_VELOCITY : 0) |
                       (motion->has_spin ? DAT_MOTION_HAS_SPIN : 0));
    writer_u8(out, 0);
    for (size_t i = 0; i < motion->clip_count; i++) {
        writer_u32(out, motion->clips[i].animation);
        writer_i32(out, motion->clips[i].first_frame);
        writer_i32(out, motion->clips[i].last_frame);
        writer_f32(out, motion->clips[i].rate);
    }
    if (motion->has_velocity)
        record_put_vector(out, motion->velocity);
    if (motion->has_spin)
        record_put_vector(out, motion->spin);
}

static void write_motions(struct writer *out, const struct dat_motion *motions, uint32_t count)
{
    writer_u32(out, count);
    for (uint32_t i = 0; i < count; i++)
        write_motion(out, motions[i].key, &motions[i]);
}

static void write_links(struct writer *out, const struct dat_motion *links, uint32_t count)
{
    size_t count_offset = out->size;
    uint32_t states = 0;
    writer_u32(out, 0);
    for (uint32_t first = 0, end = 0; first < count; first = end, states++) {
        while (end < count && links[end].key == links[first].key)
            end++;
        writer_u32(out, links[first].key);
        writer_u32(out, end - first);
        for (uint32_t i = first; i < end; i++)
            write_motion(out, links[i].command, &links[i]);
    }
    writer_patch_u32(out, count_offset, states);
}

uint32_t motion_table_encode(struct builder *builder, const struct dat_motion_table *table)
{
    struct writer *out = record_begin(builder, RECORD_MOTION_TABLE);
    writer_u32(out, table->default_style);
    writer_u32(out, table->style_count);
    for (uint32_t i = 0; i < table->style_count; i++) {
        writer_u32(out, table->styles[i].style);
        writer_u32(out, table->styles[i].motion);
    }
    write_motions(out, table->cycles, table->cycle_count);
    write_motions(out, table->modifiers, table->modifier_count);
    write_links(out, table->links, table->link_count);
    return record_end(builder);
}

uint32_t emitter_encode(struct builder *builder, const struct dat_emitter *emitter)
{
    const struct dat_random_vector vectors[] = {emitter->offset, emitter->a, emitter->b,
                                                emitter->c};
    struct writer *out = record_begin(builder, RECORD_EMITTER);
    writer_u32(out, 0);
    writer_i32(out, emitter->emitter_kind);
    writer_i32(out, emitter->particle_kind);
    writer_u32(out, emitter->gfxobj);
    writer_u32(out, emitter->hardware_gfxobj);
    writer_f64(out, emitter->birth_rate);
    writer_i32(out, emitter->max_particles);
    writer_i32(out, emitter->initial_particles);
    writer_i32(out, emitter->total_particles);
    writer_f64(out, emitter->total_seconds);
    writer_f64(out, emitter->lifespan);
    writer_f64(out, emitter->lifespan_spread);
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        record_put_vector(out, vectors[i].direction);
        WRITE_FLOATS(out, vectors[i].min, vectors[i].max);
    }
    WRITE_FLOATS(out, emitter->start_scale, emitter->final_scale, emitter->scale_spread);
    WRITE_FLOATS(out, emitter->start_translucency, emitter->final_translucency,
                 emitter->translucency_spread);
    writer_u32(out, emitter->follows_parent);
    return record_end(builder);
}

uint32_t script_encode(struct builder *builder, const struct dat_script *script)
{
    struct writer *out = record_begin(builder, RECORD_SCRIPT);
    writer_u32(out, script->step_count);
    for (uint32_t i = 0; i < script->step_count; i++) {
        writer_f64(out, script->steps[i].start);
        write_hook(out, &script->steps[i].hook);
    }
    return record_end(builder);
}

static void write_statics(struct writer *out, const struct dat_static *statics, uint32_t count)
{
    writer_u32(out, count);
    for (uint32_t i = 0; i < count; i++) {
        writer_u32(out, statics[i].model);
        record_put_frame(out, &statics[i].frame);
    }
}

static void write_cells(struct writer *out, const uint16_t *cells, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        writer_u16(out, cells[i]);
}

uint32_t env_cell_encode(struct builder *builder, uint32_t id, const struct dat_env_cell *cell)
{
    struct writer *out = record_begin_at(builder, DAT_CELL, id);
    writer_u32(out, (cell->seen_from_outside ? DAT_CELL_SEEN_FROM_OUTSIDE : 0) |
                        (cell->static_count ? DAT_CELL_HAS_STATICS : 0));
    writer_u32(out, id);
    writer_u8(out, (uint8_t)cell->surface_count);
    writer_u8(out, (uint8_t)cell->portal_count);
    writer_u16(out, (uint16_t)cell->visible_count);
    for (uint32_t i = 0; i < cell->surface_count; i++)
        writer_u16(out, (uint16_t)cell->surfaces[i]);
    writer_u16(out, (uint16_t)cell->environment);
    writer_u16(out, (uint16_t)cell->cell_struct);
    record_put_frame(out, &cell->frame);
    for (uint32_t i = 0; i < cell->portal_count; i++) {
        writer_u16(out, cell->portals[i].flags);
        writer_u16(out, cell->portals[i].polygon_key);
        writer_u16(out, cell->portals[i].other_cell);
        writer_u16(out, cell->portals[i].other_portal);
    }
    write_cells(out, cell->visible, cell->visible_count);
    if (cell->static_count)
        write_statics(out, cell->statics, cell->static_count);
    return record_end(builder);
}

static void write_building(struct writer *out, const struct dat_building *building)
{
    writer_u32(out, building->model);
    record_put_frame(out, &building->frame);
    writer_u32(out, 0); /* leaves */
    writer_u32(out, building->portal_count);
    for (uint32_t i = 0; i < building->portal_count; i++) {
        const struct dat_building_portal *portal = &building->portals[i];
        writer_u16(out, portal->flags);
        writer_u16(out, portal->cell);
        writer_u16(out, portal->other_portal);
        writer_u16(out, portal->visible_count);
        write_cells(out, portal->visible, portal->visible_count);
        writer_align(out);
    }
}

uint32_t landblock_info_encode(struct builder *builder, uint16_t landblock,
                               const struct dat_landblock_info *info)
{
    struct writer *out = record_begin_at(builder, DAT_CELL, dat_landblock_info_id(landblock));
    writer_u32(out, info->cell_count);
    write_statics(out, info->statics, info->static_count);
    writer_u16(out, (uint16_t)info->building_count);
    writer_u16(out, 0);
    for (uint32_t i = 0; i < info->building_count; i++)
        write_building(out, &info->buildings[i]);
    return record_end(builder);
}
