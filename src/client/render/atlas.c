#include <string.h>

#include "base/random.h"
#include "client/render/atlas_local.h"

enum {
    FIRST_TILE_COUNT = 72, /* doubled twice, it holds a town and all the dyes of a crowd */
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

static size_t tile_texels(size_t side)
{
    return side < SMALLEST_LEVEL_SIDE ? 0 : side * side + tile_texels(side / 2);
}

/* Uses the pixels up in making the smaller levels. False if there is no room. */
static bool upload(struct atlas *atlas, uint32_t pixels[PICTURE_PIXELS], struct range *place)
{
    uint32_t levels[2 * PICTURE_PIXELS];
    uint32_t *level = levels;
    for (size_t side = PICTURE_SIDE; side >= SMALLEST_LEVEL_SIDE; side /= 2) {
        if (side <= atlas->side) {
            memcpy(level, pixels, side * side * sizeof *pixels);
            level += side * side;
        }
        halve(pixels, side);
    }
    return shared_buffer_store(&atlas->buffer, levels, 1, place);
}

static void upload_white(struct atlas *atlas)
{
    uint32_t pixels[PICTURE_PIXELS];
    memset(pixels, 0xFF, sizeof pixels);
    upload(atlas, pixels, &(struct range){0});
}

struct tile *atlas_hold(struct atlas *atlas, const struct material *material,
                        const struct appearance *dyes)
{
    if (!atlas->buffer.name)
        upload_white(atlas);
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

    if ((dyes && atlas->recoloured_count >= ATLAS_BUDGET_RECOLOURED_TILES) ||
        atlas->buffer.ranges.used >= ATLAS_BUDGET_TILES)
        return NULL;
    uint32_t pixels[PICTURE_PIXELS];
    paint(atlas->assets, material, dyes, pixels);
    struct range place;
    if (!upload(atlas, pixels, &place))
        return NULL;

    tile = HEAP_NEW(&atlas->ledger->heap, struct tile);
    *tile =
        (struct tile){.key = key, .holds = 1, .number = place.offset, .recoloured = dyes != NULL};
    id_map_put(&atlas->tiles, key, tile);
    atlas->recoloured_count += tile->recoloured;
    ledger_add(atlas->ledger, COUNTER_TEXTURES_RECOLOURED, tile->recoloured);
    ledger_add(atlas->ledger, COUNTER_TEXTURES_LIVE, 1);
    return tile;
}

void atlas_let_go(struct atlas *atlas, struct tile *tile)
{
    if (!tile || --tile->holds > 0)
        return;
    range_return(&atlas->buffer.ranges, (struct range){tile->number, 1});
    id_map_remove(&atlas->tiles, tile->key);
    atlas->recoloured_count -= tile->recoloured;
    ledger_add(atlas->ledger, COUNTER_TEXTURES_RECOLOURED, -tile->recoloured);
    ledger_add(atlas->ledger, COUNTER_TEXTURES_LIVE, -1);
    heap_free(tile);
}

void atlas_init(struct atlas *atlas, struct assets *assets, struct ledger *ledger, uint32_t side)
{
    *atlas = (struct atlas){assets, ledger, side, .tiles = {.heap = &ledger->heap}};
    shared_buffer_init(&atlas->buffer, ledger, COUNTER_TEXTURES_BYTES_CAPACITY,
                       tile_texels(side) * sizeof(uint32_t), FIRST_TILE_COUNT);
}

void atlas_release(struct atlas *atlas)
{
    shared_buffer_release(&atlas->buffer);
    id_map_release(&atlas->tiles);
}
