#include "client/render/renderer.h"

#include "client/effects/effects.h"
#include "client/render/close_up_local.h"
#include "client/render/gather_local.h"
#include "client/render/pipeline_local.h"

enum {
    SMALL_FRAME_WIDTH = 320 /* up to here, tiles of half the size look the same */
};

/* It outlives logoff with its context, so it is on no client's heap. */
struct renderer {
    struct ledger *ledger;
    struct gl_context *context;
    struct pipeline pipeline;
    struct close_up close_up; /* all zero unless one is being drawn */
    struct light daylight;
    struct scene scene;
    size_t last_item_count;
    bool has_frame;
};

/* Mesa compiles a state when it first draws in it, and that belongs before the ramp. */
static void warm_up(struct renderer *renderer, struct assets *assets, uint32_t tile_side)
{
    const struct mesh_vertex corners[] = {
        {.position = {-1, 2, -1}}, {.position = {1, 2, -1}}, {.position = {0, 2, 1}}};
    const struct mesh triangle = {.vertex_count = 3,
                                  .index_count = 3,
                                  .batch_count = 1,
                                  .vertices = corners,
                                  .indices = (const uint16_t[]){0, 1, 2},
                                  .batches = &(struct mesh_batch){MATERIAL_GREY, 0, 3}};
    struct ledger uncounted = {0};
    struct mesh_cache meshes;
    mesh_cache_init(&meshes, assets, &uncounted, tile_side, false);
    struct resident_mesh *resident = mesh_cache_hold(&meshes, &triangle);

    struct draw_list list = {0};
    struct placed_mesh placed = {.mesh = resident, .frame = FRAME_IDENTITY, .scale = {1, 1, 1}};
    for (int blended = 0; resident && blended < 2; blended++) {
        placed.translucency = blended ? 0.5f : 0;
        draw_list_add(&list, &placed);
    }
    struct camera camera = {.player.frame = FRAME_IDENTITY};
    struct view view = view_from_camera(&camera, 1, 1);
    pipeline_draw(&renderer->pipeline, &meshes, &list, &view, &renderer->daylight);
    draw_list_release(&list);
    mesh_cache_let_go(&meshes, resident);
    mesh_cache_release(&meshes);
}

struct renderer *renderer_create(struct assets *assets, struct ledger *ledger,
                                 const struct render_options *options, struct error *error)
{
    if (MIN(options->width, options->height) == 0 ||
        MAX(options->width, options->height) > RENDER_MAX_SIDE_PIXELS) {
        error_set(error, EXIT_BAD_INPUT, "render.size is %ux%u; each side must be from 1 to %d",
                  options->width, options->height, RENDER_MAX_SIDE_PIXELS);
        return NULL;
    }
    uint32_t tile_side = options->width <= SMALL_FRAME_WIDTH ? PICTURE_SIDE / 2 : PICTURE_SIDE;
    const struct dat_region *region = assets_region(assets);
    struct pipeline_options wanted = {options->width, options->height, tile_side,
                                      fog_colour(region)};
    struct pipeline pipeline;
    struct gl_context *context = gl_context_create(error);
    if (!context || !pipeline_init(&pipeline, &wanted, error)) {
        gl_context_destroy(context);
        return NULL;
    }
    struct renderer *renderer = HEAP_NEW(NULL, struct renderer);
    *renderer = (struct renderer){.ledger = ledger,
                                  .context = context,
                                  .pipeline = pipeline,
                                  .daylight = light_of_day(region)};
    scene_init(&renderer->scene, assets, ledger, tile_side, options->append_only_meshes);
    warm_up(renderer, assets, tile_side);
    ledger_add(ledger, COUNTER_RENDER_CONTEXTS, 1);
    return renderer;
}

void renderer_destroy(struct renderer *renderer)
{
    if (!renderer)
        return;
    renderer_clear(renderer);
    gl_context_destroy(renderer->context);
    ledger_add(renderer->ledger, COUNTER_RENDER_CONTEXTS, -1);
    heap_free(renderer);
}

void renderer_clear(struct renderer *renderer)
{
    gl_context_use(renderer->context);
    scene_release(&renderer->scene);
    ledger_set(renderer->ledger, COUNTER_RENDER_FRAME_TRIANGLES, 0);
    ledger_set(renderer->ledger, COUNTER_RENDER_FRAME_DRAWS, 0);
    ledger_set(renderer->ledger, COUNTER_RENDER_FRAME_US, 0);
    ledger_set(renderer->ledger, COUNTER_RENDER_FRAME_WAIT_MS, 0);
}

void renderer_add_landblock(struct renderer *renderer, uint16_t landblock)
{
    gl_context_use(renderer->context);
    scene_add_block(&renderer->scene, landblock);
}

void renderer_remove_landblock(struct renderer *renderer, uint16_t landblock)
{
    scene_remove_block(&renderer->scene, landblock);
}

void renderer_add_object(struct renderer *renderer, struct object_id id, uint32_t model,
                         const struct appearance *appearance)
{
    gl_context_use(renderer->context);
    scene_add_object(&renderer->scene, id, model, appearance);
}

void renderer_remove_object(struct renderer *renderer, struct object_id id)
{
    scene_remove_object(&renderer->scene, id);
}

void renderer_set_translucency(struct renderer *renderer, struct object_id id, float translucency)
{
    struct scene_object *object = scene_find_object(&renderer->scene, id);
    if (object)
        object->translucency = unit_clamp(translucency);
}

void renderer_expect_moves(const struct renderer *renderer)
{
    id_map_prefetch(&renderer->scene.objects, sizeof(struct scene_object));
}

void renderer_move_object(struct renderer *renderer, const struct body_snapshot *body)
{
    struct scene_object *object = scene_find_object(&renderer->scene, body->id);
    if (object)
        object->body = *body;
}

static void follow_emitters(struct renderer *renderer, const struct effects *effects)
{
    size_t count = 0;
    const uint32_t *gfxobjs = effects ? effects_gfxobjs(effects, &count) : NULL;
    if (scene_has_particle_looks(&renderer->scene, gfxobjs, count))
        return;
    gl_context_use(renderer->context);
    scene_set_particle_looks(&renderer->scene, gfxobjs, count);
}

void renderer_maintain(struct renderer *renderer, const struct effects *effects, double now)
{
    mesh_cache_sweep(&renderer->scene.meshes, now);
    follow_emitters(renderer, effects);
}

void renderer_draw(struct renderer *renderer, const struct camera *camera,
                   const struct effects *effects, double now)
{
    struct scene *scene = &renderer->scene;
    const struct pipeline *pipeline = &renderer->pipeline;
    follow_emitters(renderer, effects);
    bool is_close_up = renderer->close_up.objects.frame != 0;
    struct view view = is_close_up ? view_from_camera(camera, CLOSE_UP_WIDTH, CLOSE_UP_HEIGHT)
                                   : view_from_camera(camera, pipeline->width, pipeline->height);
    struct light light =
        scene_sees_outdoors(scene, view.cell) ? renderer->daylight : light_underground();
    view.far = light.fog_far;

    struct draw_list list = {0};
    draw_list_reserve(&list, renderer->last_item_count + renderer->last_item_count / 4);
    scene_gather(scene, &view, effects, now, &list);
    renderer->last_item_count = list.items.count;
    draw_list_sort(&list);
    gl_context_use(renderer->context);
    struct frame_cost cost = pipeline_draw(pipeline, &scene->meshes, &list, &view, &light);
    draw_list_release(&list);
    if (is_close_up)
        return;

    renderer->has_frame = true;
    ledger_add(renderer->ledger, COUNTER_RENDER_FRAMES, 1);
    ledger_set(renderer->ledger, COUNTER_RENDER_FRAME_TRIANGLES, cost.triangles);
    ledger_set(renderer->ledger, COUNTER_RENDER_FRAME_DRAWS, cost.draws);
}

void renderer_begin_close_up(struct renderer *renderer)
{
    gl_context_use(renderer->context);
    close_up_begin(&renderer->close_up);
}

void renderer_end_close_up(struct renderer *renderer, struct writer *jpeg)
{
    if (jpeg)
        close_up_write_jpeg(jpeg);
    close_up_end(&renderer->close_up);
}

bool renderer_write_png(const struct renderer *renderer, struct writer *png, struct error *error)
{
    if (!renderer->has_frame)
        return error_run(error, "no frame has been drawn yet");
    gl_context_use(renderer->context);
    return pipeline_write_png(&renderer->pipeline, png, error);
}
