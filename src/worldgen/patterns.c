/* The patterns of all textures. Each tiles, uses integers alone, and has y running downward. */
#include <stdlib.h>

#include "base/random.h"
#include "worldgen/pictures_local.h"

enum {
    OPAQUE = 255,
    MIDDLE = PICTURE_SIDE / 2,
};

/* In [-8, 8), and unrelated from one point to the next. */
static int speckle(int x, int y)
{
    struct random random = {(uint64_t)x << 32 | (uint32_t)y};
    return (int)random_below(&random, 16) - 8;
}

/* The same range, in blotches about `size` texels across. */
static int cloud(int x, int y, int size)
{
    int cells = PICTURE_SIDE / size, u = x % size, v = y % size;
    int left = x / size, right = (left + 1) % cells;
    int top = y / size + size * PICTURE_SIDE, bottom = (y / size + 1) % cells + size * PICTURE_SIDE;
    return ((speckle(left, top) * (size - u) + speckle(right, top) * u) * (size - v) +
            (speckle(left, bottom) * (size - u) + speckle(right, bottom) * u) * v) /
           (size * size);
}

static struct texel ink(int number, int lighter)
{
    return (struct texel){number, FULL_SHADE + lighter, OPAQUE};
}

/* 0 at the centre, and 256 at the middle of an edge. */
static int radius_squared(int x, int y)
{
    int u = 2 * x + 1 - PICTURE_SIDE, v = 2 * y + 1 - PICTURE_SIDE;
    return (u * u + v * v) / 4;
}

struct texel pattern_mottled(int x, int y)
{
    return ink(0, cloud(x, y, 8) * 2 / 3 + speckle(x, y) / 4);
}

struct texel pattern_meadow(int x, int y)
{
    return ink(cloud(x, y, 4) + speckle(y, x) / 2 > 5, cloud(x, y, 8) / 2 + speckle(x, y) / 3);
}

struct texel pattern_masonry(int x, int y)
{
    int course = y / 8, along = (x + course * 8) % PICTURE_SIDE;
    if (y % 8 == 7 || along % 16 == 15)
        return ink(0, -17);
    return ink(0, speckle(along / 16, course) * 2 / 3 + speckle(x, y) / 4 + 4 * (y % 8 == 0));
}

struct texel pattern_cobbles(int x, int y)
{
    int row = y / 8, along = (x + row * 4) % PICTURE_SIDE;
    int u = 2 * (along % 8) - 7, v = 2 * (y % 8) - 7;
    return ink(0, speckle(along / 8, row) / 2 + speckle(x, y) / 5 + 3 - (u * u + v * v) / 8);
}

struct texel pattern_planks(int x, int y)
{
    return ink(0, x % 8 == 7 ? -18 : speckle(x / 8, 0) / 2 + speckle(x, y / 8) / 3);
}

struct texel pattern_grain(int x, int y)
{
    return ink(0, speckle(x, (y + 5 * x) % PICTURE_SIDE / 8));
}

struct texel pattern_shingles(int x, int y)
{
    int row = y / 8, along = (x + row * 4) % PICTURE_SIDE;
    if (y % 8 == 0 || along % 8 == 0)
        return ink(0, -14);
    return ink(0, y % 8 - 4 + speckle(along / 8, row) / 2);
}

struct texel pattern_timbered(int x, int y)
{
    bool beam = x < 2 || y < 2 || y > 29 || y == 22 || (y > 22 && abs(x % 16 - 8) == y - 22);
    return beam ? ink(1, speckle(x, y) / 3 - 10) : pattern_mottled(x, y);
}

struct texel pattern_stripes(int x, int y)
{
    return ink(x / 8 % 2, speckle(x, y) / 4);
}

struct texel pattern_foliage(int x, int y)
{
    return ink(speckle(y / 2, x / 2) > 5, cloud(x, y, 4) + speckle(x / 2, y / 2) / 2);
}

struct texel pattern_ripples(int x, int y)
{
    int swell = (y + 16 + cloud(x, y, 8)) % 8;
    return ink(swell == 0 && cloud(x, y, 4) > 0, abs(swell - 4) - 2);
}

struct texel pattern_window(int x, int y)
{
    bool bar = (x + 2) % 16 < 4 || (y + 2) % 16 < 4;
    return bar ? ink(1, -14) : ink(0, 4 - y / 4);
}

/* Blades of grass that fan out from the bottom, some with a flower at the tip. */
struct texel pattern_tuft(int x, int y)
{
    for (int blade = -3; blade <= 3; blade++) {
        int tip = 10 + speckle(blade + 3, 0), stem = MIDDLE + blade * (44 - y) / 10;
        if (blade % 2 && abs(x - stem) + abs(y - tip) < 3)
            return ink(1, 4);
        if (y >= tip && (x == stem || x == stem - 1))
            return ink(0, 8 - y / 2);
    }
    return (struct texel){0};
}

struct texel pattern_spot(int x, int y)
{
    int strength = MAX(0, 255 - radius_squared(x, y));
    return (struct texel){strength > 225, FULL_SHADE, strength * strength / 255};
}

/* Two arms that wind outward. The angle is measured along a diamond, 64 to the turn. */
struct texel pattern_swirl(int x, int y)
{
    int u = 2 * x + 1 - PICTURE_SIDE, v = 2 * y + 1 - PICTURE_SIDE, radius = radius_squared(x, y);
    int slope = 16 * v / (abs(u) + abs(v)), angle = u > 0 ? 64 + slope : 32 - slope;
    int arm = abs((angle + radius / 5) % 32 - 16);
    return (struct texel){arm > 12 || radius < 14, 30 + arm * 2 - (arm > 12) * 8,
                          CLAMP((256 - radius) * 4, 0, 235)};
}

struct texel pattern_spotted(int x, int y)
{
    return ink(cloud(x, y, 4) > 2, speckle(x, y) / 3);
}

struct texel pattern_face(int x, int y)
{
    int across = abs(2 * x + 1 - PICTURE_SIDE) / 2;
    if (y < 7 || (y == 11 && across > 3 && across < 11))
        return ink(INK_HAIR, speckle(x, 0) / 2);
    if (y > 12 && y < 17 && across > 4 && across < 9)
        return ink(INK_EYES, 0);
    if (y == 25 && across < 5)
        return ink(INK_SKIN, -20);
    return ink(INK_SKIN, y > 17 && y < 22 && across < 2 ? -6 : 0);
}

struct texel pattern_smile(int x, int y)
{
    return y == 24 && abs(2 * x + 1 - PICTURE_SIDE) / 2 == 5 ? ink(INK_SKIN, -20)
                                                             : pattern_face(x, y);
}
