/* The shapes of all props. Each faces +y. Large ones reach below the ground, to stand on a slope.
 */
#include "worldgen/props_local.h"

#define CYLINDER(radius_, height_) .radius = (radius_), .height = (height_)
#define SPHERE(radius_)            CYLINDER(radius_, 2 * (radius_)), .round = true
#define SOLID                      .solid = true
#define BURNS(z)                   .effect = EFFECT_FIRE, .effect_z = (z)
#define MOVES(how, x, y, z, ...)                                                                   \
    .movement = (how), .pivot_x = (x), .pivot_y = (y), .pivot_z = (z), .moving = PIECES(__VA_ARGS__)

// clang-format off
#define PORTAL(swirl)                                                                              \
    {"Portal",                                                                                     \
     PIECES(POST(PAVING, 8, 0, 0, -20, 380, 28, NARROW(12)),                                       \
            GEM(GLOW, 4, -175, 0, 20, 26, 170), GEM(GLOW, 4, 175, 0, 20, 26, 170)),                \
     CYLINDER(100, 250), MOVES(WHIRLS, 0, 0, 165, CARD(swirl, 0, 0, -155, 310, 310),               \
                               CARD(swirl, 0, 0, -100, 200, 200, .yaw = 90)),                      \
     .effect = EFFECT_SHIMMER, .effect_z = 165}

#define FROND(yaw_) PYRAMID(LEAVES, 35, 0, 560, 130, 16, 310, .pitch = 108, .yaw = (yaw_))
#define SAIL(roll_) BOX(CLOTH, 0, 0, 0, 50, 8, 560, .narrow_x = -220, .roll = (roll_))
#define STOREY(z, size)                                                                            \
    BOX(PLASTER, 0, 0, z, size, size, 400), BOX(ROOF, 0, 0, (z) + 300, (size) + 300, (size) + 300, 110, NARROW(45))

static const struct prop props[PROP_COUNT] = {
    [ANVIL] = {"Anvil", PIECES(POST(BARK, 5, 0, 0, 0, 60, 45), BOX(IRON, 0, 0, 45, 24, 18, 30, .narrow_x = -190)),
               CYLINDER(35, 75)},
    [BANNER] = {"Banner", PIECES(POST(WOOD, 3, 0, 0, 0, 12, 380), CARD(CLOTH, 0, 8, 190, 80, 170)),
                CYLINDER(12, 380)},
    [BARREL] = {"Barrel", PIECES(CASK(WOOD, 6, 0, 0, 0, 85, 105)), CYLINDER(42, 105)},
    [BASKET] = {"Basket", PIECES(POST(STRAW, 5, 0, 0, 0, 44, 32, NARROW(-45)), CONE(FRUIT, 5, 0, 0, 32, 54, 16)),
                CYLINDER(30, 40)},
    [BENCH] = {"Bench", PIECES(BOX(WOOD, 0, 0, 36, 180, 45, 8), GABLE(WOOD, 0, 0, 0, 140, 40, 38)),
               CYLINDER(60, 44)},
    [BRAZIER] = {"Brazier", PIECES(CONE(IRON, 3, 0, 0, 0, 60, 100), POST(IRON, 5, 0, 0, 85, 24, 30, NARROW(-220)),
                                   CONE(EMBER, 5, 0, 0, 115, 64, 16)), CYLINDER(38, 125), BURNS(135)},
    [CAMPFIRE] = {"Campfire", PIECES(POST(ROCK, 6, 0, 0, 0, 150, 18, NARROW(20)), CONE(EMBER, 5, 0, 0, 18, 90, 30)),
                  CYLINDER(70, 40), BURNS(50)},
    [CART] = {"Cart", PIECES(BOX(WOOD, 0, 0, 45, 130, 210, 65, SOLID), GABLE(STRAW, 0, 0, 110, 120, 200, 45),
                             POST(BARK, 7, 66, -20, 50, 100, 10, .roll = 90),
                             POST(BARK, 7, -66, -20, 50, 100, 10, .roll = -90),
                             POST(WOOD, 3, 0, 100, 60, 12, 140, .pitch = -112)), CYLINDER(125, 150)},
    [CAULDRON] = {"Cauldron", PIECES(CASK(IRON, 6, 0, 0, 0, 80, 60), CONE(WATER, 6, 0, 0, 60, 52, 3)),
                  SPHERE(40)},
    [CHEST] = {"Chest", PIECES(BOX(WOOD, 0, 0, 0, 100, 60, 42, SOLID), BOX(IRON, 0, 0, 42, 104, 64, 18, .narrow_y = 45)),
               CYLINDER(60, 60)},
    [CRATE] = {"Crate", PIECES(BOX(WOOD, 0, 0, 0, 100, 100, 105, SOLID)), CYLINDER(71, 105)},
    [FENCE] = {"Fence", PIECES(BOX(WOOD, 0, 0, 60, 260, 8, 50, SOLID), POST(BARK, 3, -125, 0, 0, 20, 130),
                               POST(BARK, 3, 125, 0, 0, 20, 130)), CYLINDER(130, 130)},
    [FLOWERPOT] = {"Flowerpot", PIECES(POST(CLAY, 5, 0, 0, 0, 36, 40, NARROW(-40)), CARD(TUFT, 0, 0, 36, 80, 70),
                                       CARD(TUFT, 0, 0, 36, 80, 70, .yaw = 90)), CYLINDER(25, 40)},
    [FORGE] = {"Forge", PIECES(BOX(STONE, 0, 0, 0, 160, 130, 105, SOLID), PYRAMID(EMBER, 0, 15, 105, 110, 70, 16),
                               BOX(STONE, 0, -45, 105, 110, 40, 170, .narrow_x = 50)), CYLINDER(103, 275),
               MOVES(PUMPS, 105, 0, 60, BOX(HIDE, 0, 0, 0, 50, 70, 25, NARROW(30))),
               .effect = EFFECT_SPARKS, .effect_z = 125},
    [HAYSTACK] = {"Haystack", PIECES(BALL(STRAW, 6, 0, 0, -45, 220, 225)), SPHERE(95)},
    [LAMP] = {"Lamp Post", PIECES(POST(IRON, 3, 0, 0, 0, 16, 270), BOX(WINDOW, 0, 0, 270, 24, 24, 38, NARROW(-40)),
                                  PYRAMID(IRON, 0, 0, 308, 46, 46, 22)), CYLINDER(12, 330)},
    [LOG] = {"Log", PIECES(POST(BARK, 5, -85, 0, 18, 44, 170, .roll = 90)), CYLINDER(45, 40)},
    [OBELISK] = {"Obelisk", PIECES(BOX(STONE, 0, 0, 0, 120, 120, 420, NARROW(50), SOLID),
                                   GEM(GLOW, 4, 0, 0, 430, 50, 100)), CYLINDER(85, 530)},
    [PUMPKIN] = {"Pumpkin", PIECES(CASK(FRUIT, 5, 0, 0, 0, 55, 36), CONE(LEAVES, 3, 0, 0, 36, 14, 14)), SPHERE(25)},
    [SACK] = {"Sack", PIECES(BALL(STRAW, 5, 0, 0, 0, 60, 75)), SPHERE(30)},
    [SCARECROW] = {"Scarecrow", PIECES(POST(BARK, 3, 0, 0, 0, 12, 170), BOX(CLOTH, 0, 0, 85, 36, 14, 70, .narrow_x = -260),
                                       GEM(FRUIT, 4, 0, 0, 152, 30, 42), CONE(STRAW, 5, 0, 0, 180, 66, 26)),
                   CYLINDER(20, 200)},
    [SIGNPOST] = {"Signpost", PIECES(POST(BARK, 3, 0, 0, 0, 16, 220), BOX(WOOD, 20, 6, 170, 100, 5, 28)),
                  CYLINDER(12, 220)},
    [STALL] = {"Market Stall", PIECES(BOX(WOOD, 0, 0, 0, 260, 110, 105, SOLID), GABLE(CLOTH, 0, 0, 230, 310, 210, 65),
                                      POST(BARK, 3, -122, 0, 105, 12, 130), POST(BARK, 3, 122, 0, 105, 12, 130),
                                      PYRAMID(FRUIT, -50, 10, 105, 80, 60, 26), PYRAMID(LEAVES, 55, 10, 105, 80, 60, 26)),
               CYLINDER(142, 295)},
    [STATUE] = {"Statue", PIECES(BOX(STONE, 0, 0, 0, 100, 100, 110, SOLID), POST(ROCK, 5, 0, 0, 110, 70, 130, NARROW(45)),
                                 GEM(ROCK, 5, 0, 0, 232, 42, 55), BOX(ROCK, 0, 0, 195, 40, 16, 30, .narrow_x = -170)),
                CYLINDER(71, 285)},
    [TABLE] = {"Table", PIECES(POST(WOOD, 6, 0, 0, 78, 140, 8), CONE(BARK, 3, 0, 0, 0, 70, 90)), CYLINDER(70, 105)},
    [TENT] = {"Tent", PIECES(GABLE(CLOTH, 0, 0, -10, 300, 280, 220, SOLID, .yaw = 90)), CYLINDER(205, 210)},
    [TROUGH] = {"Trough", PIECES(BOX(WOOD, 0, 0, 0, 170, 60, 42, SOLID), CARD(WATER, 0, 24, 44, 156, 48, .pitch = 90)),
                CYLINDER(90, 44)},
    [URN] = {"Urn", PIECES(CASK(CLAY, 5, 0, 0, 0, 62, 80), POST(CLAY, 5, 0, 0, 80, 24, 25, NARROW(-60))), CYLINDER(31, 105)},
    [WELL] = {"Well", PIECES(POST(STONE, 8, 0, 0, 0, 200, 105, SOLID), CONE(WATER, 8, 0, 0, 105, 150, 3),
                             POST(BARK, 3, -85, 0, 105, 18, 130), POST(BARK, 3, 85, 0, 105, 18, 130),
                             GABLE(ROOF, 0, 0, 230, 240, 190, 70)), CYLINDER(100, 300)},
    [WOODPILE] = {"Woodpile", PIECES(GABLE(BARK, 0, 0, 0, 150, 120, 105, SOLID)), CYLINDER(96, 105)},
    [ALTAR] = {"Altar", PIECES(BOX(STONE, 0, 0, 0, 160, 100, 110, NARROW(-15), SOLID)), CYLINDER(108, 110),
               MOVES(TURNS, 0, 0, 130, GEM(GLOW, 5, 0, 0, 0, 60, 110))},
    [PILLAR] = {"Pillar", PIECES(POST(STONE, 6, 0, 0, 0, 130, 600), POST(ROCK, 6, 0, 0, 520, 130, 80, NARROW(-80))),
                CYLINDER(65, 600)},

    [OAK] = {"Oak", PIECES(POST(BARK, 5, 0, 0, -50, 80, 370, NARROW(35)), BALL(LEAVES, 6, 0, 0, 260, 560, 480)),
             PIECES(CONE(BARK, 3, 0, 0, -50, 100, 500), GEM(LEAVES, 5, 0, 0, 230, 600, 520)), CYLINDER(40, 700)},
    [PINE] = {"Pine", PIECES(POST(BARK, 3, 0, 0, -50, 60, 220), CONE(LEAVES, 6, 0, 0, 150, 440, 420),
                             CONE(LEAVES, 6, 0, 0, 400, 310, 460)),
              PIECES(CONE(LEAVES, 5, 0, 0, 0, 440, 860)), CYLINDER(35, 800)},
    [PALM] = {"Palm", PIECES(POST(BARK, 5, 0, 0, -50, 55, 620, NARROW(40), .roll = 3),
                             FROND(0), FROND(72), FROND(144), FROND(216), FROND(288)),
              PIECES(CONE(BARK, 3, 0, 0, -50, 70, 650), CONE(LEAVES, 5, 30, 0, 480, 540, 110)), CYLINDER(30, 560)},
    [CACTUS] = {"Cactus", PIECES(POST(LEAVES, 5, 0, 0, -50, 70, 430, NARROW(25)), GEM(LEAVES, 4, 15, 0, 130, 40, 190, .roll = 32),
                                 GEM(LEAVES, 4, -15, 0, 180, 36, 160, .roll = -35)),
                PIECES(POST(LEAVES, 3, 0, 0, -50, 80, 430)), CYLINDER(35, 380)},
    [SNAG] = {"Snag", PIECES(CONE(BARK, 5, 0, 0, -50, 85, 680), CONE(BARK, 3, 0, 0, 210, 36, 280, .roll = 48),
                             CONE(BARK, 3, 0, 0, 310, 30, 230, .roll = -42, .yaw = 50)),
              PIECES(CONE(BARK, 3, 0, 0, -50, 100, 680)), CYLINDER(38, 600)},
    [TOADSTOOL] = {"Toadstool", PIECES(POST(STRAW, 5, 0, 0, -50, 90, 380, NARROW(35)), POST(LEAVES, 7, 0, 0, 310, 440, 130, NARROW(60))),
                   PIECES(CONE(STRAW, 3, 0, 0, -50, 110, 450), CONE(LEAVES, 5, 0, 0, 310, 460, 170)), CYLINDER(45, 440)},
    [BOULDER] = {"Boulder", PIECES(POST(ROCK, 5, 0, 0, -60, 290, 190, NARROW(45), .roll = 8, SOLID)), CYLINDER(150, 140)},
    [GRASS] = {"Grass", PIECES(CARD(TUFT, 0, 0, -5, 110, 80), CARD(TUFT, 0, 0, -5, 110, 80, .yaw = 90))},

    [WINDMILL] = {"Windmill", PIECES(POST(STONE, 8, 0, 0, -200, 700, 1200, NARROW(35), SOLID), CONE(ROOF, 8, 0, 0, 1000, 560, 330),
                                     POST(BARK, 3, 0, 200, 920, 50, 140, .pitch = -90)), CYLINDER(350, 1330),
                  MOVES(WHIRLS, 0, 340, 920, SAIL(45), SAIL(135), SAIL(225), SAIL(315))},
    [WATCHTOWER] = {"Watchtower", PIECES(BOX(STONE, 0, 0, -200, 560, 560, 1200, NARROW(22), SOLID),
                                         BOX(PLASTER, 0, 0, 1000, 600, 600, 300), PYRAMID(ROOF, 0, 0, 1300, 760, 760, 380),
                                         CARD(WINDOW, 0, 303, 1090, 200, 130)), CYLINDER(400, 1680)},
    [ZIGGURAT] = {"Ziggurat", PIECES(BOX(STONE, 0, 0, -200, 1700, 1700, 1200, NARROW(78), SOLID)), CYLINDER(1200, 1400),
                  MOVES(TURNS, 0, 0, 1040, GEM(GLOW, 4, 0, 0, 0, 200, 380))},
    [LIGHTHOUSE] = {"Lighthouse", PIECES(POST(PLASTER, 8, 0, 0, -200, 560, 1500, NARROW(45), SOLID), POST(CLOTH, 8, 0, 0, 1300, 440, 60),
                                         CONE(ROOF, 8, 0, 0, 1540, 420, 220)), CYLINDER(280, 1760),
                    MOVES(TURNS, 0, 0, 1360, BOX(WINDOW, 0, 0, 0, 200, 200, 180))},
    [ICE_SPIRE] = {"Ice Spire", PIECES(POST(ROCK, 6, 0, 0, -200, 900, 380, NARROW(30), SOLID), GEM(GLOW, 5, 0, 0, -100, 420, 1700),
                                       GEM(GLOW, 5, 120, 0, 0, 240, 900, .roll = 24), GEM(GLOW, 5, -120, 40, 0, 220, 750, .roll = -28)),
                   CYLINDER(450, 1600)},
    [FURNACE] = {"Great Furnace", PIECES(POST(ROCK, 7, 0, 0, -200, 1300, 1100, NARROW(74), SOLID), CONE(EMBER, 7, 0, 0, 900, 320, 160),
                                         BOX(EMBER, 0, 470, 0, 220, 200, 260, NARROW(40))), CYLINDER(650, 1060), BURNS(1060)},
    [GREAT_TOADSTOOL] = {"Great Toadstool", PIECES(POST(STRAW, 7, 0, 0, -200, 420, 1150, NARROW(40), SOLID),
                                                   POST(LEAVES, 8, 0, 0, 900, 1500, 380, NARROW(62)), CARD(WINDOW, 0, 172, 300, 90, 110)),
                         CYLINDER(210, 1280)},
    [PAGODA] = {"Pagoda", PIECES(BOX(STONE, 0, 0, -200, 760, 760, 400, SOLID), STOREY(200, 600), STOREY(600, 460), STOREY(1000, 320),
                                 CONE(GLOW, 5, 0, 0, 1400, 120, 320)), CYLINDER(540, 1720)},

    [RING_PORTAL] = PORTAL(RING_SWIRL),
    [TOUR_PORTAL] = PORTAL(TOUR_SWIRL),
    [TOWN_PORTAL] = PORTAL(TOWN_SWIRL),
    [LIFESTONE] = {"Life Stone", PIECES(POST(STONE, 6, 0, 0, 0, 150, 50, NARROW(35))), CYLINDER(70, 260),
                   MOVES(TURNS, 0, 0, 60, GEM(WATER, 6, 0, 0, 0, 100, 200))},
    [WISP] = {"Wisp", PIECES(CONE(GLOW, 3, 0, 0, 100, 10, 40, .pitch = 180)),
              MOVES(TURNS, 0, 0, 110, GEM(GLOW, 4, 0, 0, 0, 22, 40), GEM(GLOW, 3, 35, 0, 20, 12, 16))},
    [APPLE] = {"Apple", PIECES(GEM(FRUIT, 6, 0, 0, 0, 24, 22), CONE(LEAVES, 3, 0, 0, 19, 8, 8)), SPHERE(11)},
    [STEP] = {"Step", PIECES(BOX(STONE, 0, 0, -25, 300, 50, 25, SOLID)), CYLINDER(153, 0)},
    [DOOR] = {"Door", PIECES(BOX(IRON, 0, 0, 290, 200, 24, 10)), CYLINDER(100, 300),
              MOVES(SWINGS, -100, 0, 0, BOX(WOOD, 100, 0, 0, 200, 20, 290, SOLID), GEM(IRON, 4, 170, 0, 105, 34, 16))},

    [STAFF] = {"Staff", PIECES(POST(BARK, 3, 0, 0, -70, 6, 160), GEM(GLOW, 4, 0, 0, 88, 12, 24))},
    [SPEAR] = {"Spear", PIECES(POST(BARK, 3, 0, 0, -70, 6, 190), GEM(IRON, 3, 0, 0, 115, 14, 36))},
    [HAMMER] = {"Hammer", PIECES(POST(BARK, 3, 0, 0, -10, 6, 55), BOX(IRON, 0, 0, 42, 11, 24, 12))},
    [AXE] = {"Axe", PIECES(POST(BARK, 3, 0, 0, -15, 6, 80), BOX(IRON, 0, 0, 54, 5, 8, 24, .narrow_x = 90, .narrow_y = -200, .pitch = -90))},
    [PITCHFORK] = {"Pitchfork", PIECES(POST(BARK, 3, 0, 0, -70, 6, 165), BOX(IRON, 0, 0, 92, 8, 3, 30, .narrow_x = -200))},
};
// clang-format on

const struct prop *prop_of(enum prop_name name)
{
    return &props[name];
}
