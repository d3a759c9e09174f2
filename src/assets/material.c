#include "assets/material.h"

#include "assets/cache_local.h"
#include "dat/pixels.h"

static bool prepare_palette(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_palette *palette = preparation_keep(preparation, DAT_PALETTE, id);
    if (palette)
        *(struct dat_palette *)asset = *palette;
    return palette != NULL;
}

const struct dat_palette *palette_acquire(struct assets *assets, uint32_t id)
{
    return asset_acquire(assets, ASSET_PALETTE, id, sizeof(struct dat_palette), prepare_palette);
}

/* Colours are averaged over the pixels that fall into one. Indices cannot be, so one is taken. */
static uint32_t resample(const struct dat_pixels *pixels, uint32_t x, uint32_t y)
{
    uint32_t left = x * pixels->width / PICTURE_SIDE, top = y * pixels->height / PICTURE_SIDE;
    const uint32_t *corner = pixels->values + (size_t)top * pixels->width + left;
    if (pixels->indexed)
        return *corner;
    uint32_t width = MAX((x + 1) * pixels->width / PICTURE_SIDE - left, 1);
    uint32_t height = MAX((y + 1) * pixels->height / PICTURE_SIDE - top, 1);
    uint32_t sums[4] = {0};
    for (size_t row = 0; row < height; row++)
        for (size_t column = 0; column < width; column++)
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += corner[row * pixels->width + column] >> 8 * channel & 0xFF;
    uint32_t colour = 0;
    for (int channel = 0; channel < 4; channel++)
        colour |= sums[channel] / (width * height) << 8 * channel;
    return colour;
}

static bool paint_picture(struct preparation *preparation, uint32_t id, struct picture *picture)
{
    const struct dat_texture *texture = preparation_read(preparation, DAT_TEXTURE, id);
    if (!texture)
        return false;
    struct dat_pixels pixels;
    struct dat_fault fault;
    if (!dat_unpack_pixels(texture, &preparation->scratch, &pixels, &fault)) {
        preparation_report(preparation, DAT_TEXTURE, id, true, fault);
        return false;
    }
    if (pixels.indexed) {
        picture->palette =
            preparation_hold(preparation, palette_acquire(preparation->assets, texture->palette));
        if (!picture->palette)
            return preparation_refuse(preparation, DAT_TEXTURE, id, "it has no Palette");
    }
    for (uint32_t i = 0; i < PICTURE_PIXELS; i++)
        picture->values[i] = resample(&pixels, i % PICTURE_SIDE, i / PICTURE_SIDE);
    return true;
}

/* The smallest Texture is tried first: it is enough, and needs no highres file. */
static bool prepare_picture(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_surface_texture *sizes =
        preparation_read(preparation, DAT_SURFACE_TEXTURE, id);
    if (!sizes)
        return false;
    if (sizes->texture_count == 0)
        return preparation_refuse(preparation, DAT_SURFACE_TEXTURE, id, "it lists no Texture");
    struct picture *picture = asset;
    picture->id = id;
    return paint_picture(preparation, sizes->textures[sizes->texture_count - 1], picture) ||
           (sizes->texture_count > 1 && paint_picture(preparation, sizes->textures[0], picture));
}

const struct picture *picture_acquire(struct assets *assets, uint32_t surface_texture)
{
    return asset_acquire(assets, ASSET_PICTURE, surface_texture, sizeof(struct picture),
                         prepare_picture);
}

static enum picture_alpha choose_alpha(uint32_t type)
{
    if (type & DAT_SURFACE_CLIP_MAP)
        return ALPHA_CLIPS;
    if (type & DAT_SURFACE_INVERSE_ALPHA)
        return ALPHA_INVERTED;
    return type & DAT_SURFACE_ALPHA ? ALPHA_KEPT : ALPHA_IGNORED;
}

static bool prepare_material(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_surface *surface = preparation_read(preparation, DAT_SURFACE, id);
    if (!surface)
        return false;
    struct material *material = asset;
    *material = MATERIAL_GREY;
    if (!(surface->type & (DAT_SURFACE_IMAGE | DAT_SURFACE_CLIP_MAP)))
        material->colour = surface->colour;
    material->picture = preparation_hold(
        preparation, picture_acquire(preparation->assets, surface->surface_texture));
    material->palette = surface->palette;
    material->opacity = 1 - CLAMP(surface->translucency, 0, 1);
    material->luminosity = CLAMP(surface->luminosity, 0, 1);
    material->alpha = choose_alpha(surface->type);
    if (surface->type & DAT_SURFACE_ADDITIVE)
        material->blending = BLEND_ADD;
    else if (material->opacity < 1 || material->alpha >= ALPHA_KEPT)
        material->blending = BLEND_OVER;
    return true;
}

const struct material *material_acquire(struct assets *assets, uint32_t surface)
{
    return asset_acquire(assets, ASSET_MATERIAL, surface, sizeof(struct material),
                         prepare_material);
}
