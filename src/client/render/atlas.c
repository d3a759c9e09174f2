#include <string.h>

#include "base/random.h"
#include "client/render/atlas_local.h"

enum {
    FIRST_LAYER_COUNT = 48,
    MOST_STAGED_LAYERS = 16,
    SMALLEST_LEVEL_SIDE = 4,
    PALETTE_COLOURS = 2048,
    CLIPPED_INDICES = 8,
    COLOURS_PER_STEP = 8, /* of a palette change */
};

#define ALPHA_BITS 0xFF000000U

uint64_t key_with(uint64_t key, uint64_t value)
{
    return random_stream(key, value).state;
}

uint64_t key_with_dyes(uint64_t key, const struct appearance *dyes)
{
    key = key_with(key, dyes->base_palette);
    for (size_t i = 0; i < dyes->palette_count; i++) {
        const struct palette_change *change = &dyes->palettes[i];
        key = key_with(key, (uint64_t)change->palette << 16 | change->offset << 8 | change->length);
    }
    return key;
}

static void copy_colours(uint32_t colours[PALETTE_COLOURS], const struct dat_palette *palette,
                         uint32_t first, uint32_t count)
{
    uint32_t end = palette ? MIN(MIN(first + count, palette->colour_count), PALETTE_COLOURS) : 0;
    for (uint32_t i = first; i < end; i++)
        colours[i] = palette->colours[i];
}

static void dye(struct assets *assets, uint32_t colours[PALETTE_COLOURS], uint32_t palette_id,
                uint32_t first, uint32_t count)
{
    const struct dat_palette *palette = palette_acquire(assets, palette_id);
    copy_colours(colours, palette, first, count);
    asset_release(palette);
}

static void look_up_indices(struct assets *assets, const struct material *material,
                            const struct appearance *dyes, uint32_t pixels[PICTURE_PIXELS])
{
    uint32_t colours[PALETTE_COLOURS] = {0};
    copy_colours(colours, material->picture->palette, 0, PALETTE_COLOURS);
    dye(assets, colours, material->palette, 0, PALETTE_COLOURS);
    if (dyes)
        dye(assets, colours, dyes->base_palette, 0, PALETTE_COLOURS);
    for (size_t i = 0; dyes && i < dyes->palette_count; i++) {
        const struct palette_change *change = &dyes->palettes[i];
        dye(assets, colours, change->palette, change->offset * COLOURS_PER_STEP,
            change->length ? change->length * COLOURS_PER_STEP : PALETTE_COLOURS);
    }
    for (size_t i = 0; i < PICTURE_PIXELS; i++) {
        uint32_t index = pixels[i];
        pixels[i] = colours[index % PALETTE_COLOURS];
        if (material->alpha == ALPHA_CLIPS)
            pixels[i] = index < CLIPPED_INDICES ? 0 : pixels[i] | ALPHA_BITS;
    }
}

static void paint(struct assets *assets, const struct material *material,
                  const struct appearance *dyes, uint32_t pixels[PICTURE_PIXELS])
{
    memcpy(pixels, material->picture->values, sizeof material->picture->values);
    if (material->picture->palette)
        look_up_indices(assets, material, dyes, pixels);
    uint32_t set = material->alpha == ALPHA_IGNORED ? ALPHA_BITS : 0;
    uint32_t flipped = material->alpha == ALPHA_INVERTED ? ALPHA_BITS : 0;
    for (size_t i = 0; i < PICTURE_PIXELS; i++)
        pixels[i] = (pixels[i] | set) ^ flipped;
}

/* Colours count by their alpha, so that holes do not darken their edges. */
static uint32_t average(const uint32_t four[4])
{
    uint32_t alpha = 0, red = 0, green = 0, blue = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t weight = four[i] >> 24;
        alpha += weight;
        red += (four[i] >> 16 & 0xFF) * weight;
        green += (four[i] >> 8 & 0xFF) * weight;
        blue += (four[i] & 0xFF) * weight;
    }
    return alpha ? alpha / 4 << 24 | red / alpha << 16 | green / alpha << 8 | blue / alpha : 0;
}

static void halve(uint32_t *pixels, size_t side)
{
    uint32_t *out = pixels;
    for (size_t y = 0; y < side; y += 2) {
        for (size_t x = 0; x < side; x += 2) {
            const uint32_t *in = pixels + y * side + x;
            *out++ = average((uint32_t[]){in[0], in[1], in[side], in[side + 1]});
        }
    }
}

static GLsizei level_count(const struct atlas *atlas)
{
    GLsizei count = 0;
    for (uint32_t side = atlas->side; side >= SMALLEST_LEVEL_SIDE; side /= 2)
        count++;
    return count;
}

static int64_t layer_bytes(const struct atlas *atlas)
{
    int64_t bytes = 0;
    for (int64_t side = atlas->side; side >= SMALLEST_LEVEL_SIDE; side /= 2)
        bytes += 4 * side * side;
    return bytes;
}

void atlas_flush(struct atlas *atlas)
{
    if (!atlas->staged)
        return;
    const uint32_t *pixels = atlas->staged;
    GLint level = 0;
    for (size_t side = atlas->side; side >= SMALLEST_LEVEL_SIDE; side /= 2) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level++, 0, 0, (GLint)atlas->staged_layers.offset,
                        (GLsizei)side, (GLsizei)side, (GLsizei)atlas->staged_layers.size, GL_RGBA,
                        GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
        pixels += MOST_STAGED_LAYERS * side * side;
    }
    heap_free(atlas->staged);
    atlas->staged = NULL;
}

/* Before each write to a texture, llvmpipe asks every context of the process whether it is using
 * it. So a run of layers is written together. Uses the pixels up in making the smaller levels. */
static void upload(struct atlas *atlas, uint32_t layer, uint32_t pixels[PICTURE_PIXELS])
{
    struct range *run = &atlas->staged_layers;
    if (layer != run->offset + run->size || run->size == MOST_STAGED_LAYERS)
        atlas_flush(atlas);
    if (!atlas->staged) {
        atlas->staged =
            heap_allocate(&atlas->ledger->heap, MOST_STAGED_LAYERS, (size_t)layer_bytes(atlas));
        *run = (struct range){layer, 0};
    }
    uint32_t *level = atlas->staged;
    for (size_t side = PICTURE_SIDE; side >= SMALLEST_LEVEL_SIDE; side /= 2) {
        if (side <= atlas->side) {
            memcpy(level + run->size * side * side, pixels, side * side * sizeof *pixels);
            level += MOST_STAGED_LAYERS * side * side;
        }
        halve(pixels, side);
    }
    run->size++;
}

/* glCopyImageSubData would ask every context about every layer, so this goes through memory. */
static void copy_level(const struct atlas *atlas, GLuint to, GLint level)
{
    GLsizei side = (GLsizei)atlas->side >> level;
    uint32_t *pixels =
        heap_allocate(&atlas->ledger->heap, atlas->layers.capacity, sizeof *pixels * side * side);
    glBindTexture(GL_TEXTURE_2D_ARRAY, atlas->name);
    glGetTexImage(GL_TEXTURE_2D_ARRAY, level, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
    glBindTexture(GL_TEXTURE_2D_ARRAY, to);
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, 0, side, side,
                    (GLsizei)atlas->layers.capacity, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
    heap_free(pixels);
}

/* Leaves the new texture bound, as it then stays. */
static void grow(struct atlas *atlas, uint32_t layer_count)
{
    GLuint larger;
    GLsizei side = (GLsizei)atlas->side, levels = level_count(atlas);
    glGenTextures(1, &larger);
    glBindTexture(GL_TEXTURE_2D_ARRAY, larger);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, levels, GL_RGBA8, side, side, (GLsizei)layer_count);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (GLint level = 0; atlas->name && level < levels; level++)
        copy_level(atlas, larger, level);
    glDeleteTextures(1, &atlas->name);
    atlas->name = larger;
    ledger_add(atlas->ledger, COUNTER_TEXTURES_BYTES_CAPACITY,
               (layer_count - atlas->layers.capacity) * layer_bytes(atlas));
    range_allocator_extend(&atlas->layers, layer_count);
}

static void create_texture(struct atlas *atlas)
{
    grow(atlas, FIRST_LAYER_COUNT);
    ledger_add(atlas->ledger, COUNTER_RENDER_GL_OBJECTS, 1);
    struct range white;
    range_take(&atlas->layers, 1, &white);
    uint32_t pixels[PICTURE_PIXELS];
    memset(pixels, 0xFF, sizeof pixels);
    upload(atlas, ATLAS_WHITE_LAYER, pixels);
}

static bool take_layer(struct atlas *atlas, struct range *layer)
{
    if (atlas->layers.used == atlas->layers.capacity && atlas->layers.capacity < ATLAS_BUDGET_TILES)
        grow(atlas, MIN(2 * atlas->layers.capacity, ATLAS_BUDGET_TILES));
    return range_take(&atlas->layers, 1, layer);
}

struct tile *atlas_hold(struct atlas *atlas, const struct material *material,
                        const struct appearance *dyes)
{
    if (!atlas->name)
        create_texture(atlas);
    if (!material->picture)
        return NULL;
    uint64_t key =
        key_with(material->picture->id, (uint64_t)material->palette << 8 | material->alpha);
    if (dyes)
        key = key_with_dyes(key, dyes);
    struct tile *tile = id_map_find(&atlas->tiles, key);
    if (tile) {
        tile->holds++;
        return tile;
    }

    struct range layer;
    if ((dyes && atlas->recoloured_count >= ATLAS_BUDGET_RECOLOURED_TILES) ||
        !take_layer(atlas, &layer))
        return NULL;
    uint32_t pixels[PICTURE_PIXELS];
    paint(atlas->assets, material, dyes, pixels);
    upload(atlas, layer.offset, pixels);

    tile = HEAP_NEW(&atlas->ledger->heap, struct tile);
    *tile =
        (struct tile){.key = key, .holds = 1, .layer = layer.offset, .recoloured = dyes != NULL};
    id_map_put(&atlas->tiles, key, tile);
    atlas->recoloured_count += tile->recoloured;
    ledger_add(atlas->ledger, COUNTER_TEXTURES_LIVE, 1);
    return tile;
}

void atlas_let_go(struct atlas *atlas, struct tile *tile)
{
    if (!tile || --tile->holds > 0)
        return;
    range_return(&atlas->layers, (struct range){tile->layer, 1});
    id_map_remove(&atlas->tiles, tile->key);
    atlas->recoloured_count -= tile->recoloured;
    ledger_add(atlas->ledger, COUNTER_TEXTURES_LIVE, -1);
    heap_free(tile);
}

void atlas_init(struct atlas *atlas, struct assets *assets, struct ledger *ledger, uint32_t side)
{
    *atlas = (struct atlas){.assets = assets,
                            .ledger = ledger,
                            .side = side,
                            .layers = {.heap = &ledger->heap},
                            .tiles = {.heap = &ledger->heap}};
}

void atlas_release(struct atlas *atlas)
{
    ledger_add(atlas->ledger, COUNTER_TEXTURES_BYTES_CAPACITY,
               -layer_bytes(atlas) * atlas->layers.capacity);
    ledger_add(atlas->ledger, COUNTER_RENDER_GL_OBJECTS, atlas->name ? -1 : 0);
    glDeleteTextures(1, &atlas->name);
    atlas->name = 0;
    heap_free(atlas->staged);
    atlas->staged = NULL;
    range_allocator_release(&atlas->layers);
    id_map_release(&atlas->tiles);
}
