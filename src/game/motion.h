/* Motion commands, and the states and orders that are made of them. */
#pragma once

#include "game/position.h"

/* A command's top byte gives its classes. */
#define MOTION_CLASS_STANCE   0x80000000U
#define MOTION_CLASS_SUBSTATE 0x40000000U
#define MOTION_CLASS_MODIFIER 0x20000000U
#define MOTION_CLASS_ACTION   0x10000000U

#define STANCE_HAND_COMBAT         0x8000003CU
#define STANCE_NON_COMBAT          0x8000003DU
#define STANCE_SWORD_COMBAT        0x8000003EU
#define STANCE_BOW                 0x8000003FU
#define STANCE_SWORD_AND_SHIELD    0x80000040U
#define STANCE_CROSSBOW            0x80000041U
#define STANCE_SLING               0x80000043U
#define STANCE_TWO_HANDED_SWORD    0x80000044U
#define STANCE_TWO_HANDED_STAFF    0x80000045U
#define STANCE_TWO_WEAPONS         0x80000046U
#define STANCE_THROWING            0x80000047U
#define STANCE_MAGIC               0x80000049U
#define STANCE_EMPTY_BOW           0x800000E8U
#define STANCE_EMPTY_CROSSBOW      0x800000E9U
#define STANCE_ATLATL              0x8000013BU
#define STANCE_THROWING_AND_SHIELD 0x8000013CU

#define MOTION_READY          0x41000003U
#define MOTION_WALK_FORWARD   0x45000005U
#define MOTION_WALK_BACKWARDS 0x45000006U
#define MOTION_RUN_FORWARD    0x44000007U
#define MOTION_ON             0x4000000BU /* a door: open */
#define MOTION_OFF            0x4000000CU
#define MOTION_TURN_RIGHT     0x6500000DU
#define MOTION_TURN_LEFT      0x6500000EU
#define MOTION_SIDESTEP_RIGHT 0x6500000FU
#define MOTION_SIDESTEP_LEFT  0x65000010U
#define MOTION_DEAD           0x40000011U
#define MOTION_FALLING        0x40000015U
#define MOTION_PICK_UP        0x40000018U
#define MOTION_CAST_AT_OTHER  0x4000002BU
#define MOTION_CAST_AT_SELF   0x4000002CU
#define MOTION_ATTACK_HIGH    0x10000062U
#define MOTION_ATTACK_MEDIUM  0x10000063U
#define MOTION_ATTACK_LOW     0x10000064U
#define MOTION_WIND_UP        0x1000006FU /* before a cast */
#define MOTION_WAVE           0x13000087U
#define MOTION_LOG_OUT        0x1000011EU
#define MOTION_RECALL         0x10000153U /* to the lifestone */

/* The whole command, from the low 16 bits that the server sends. */
uint32_t motion_command_widen(uint16_t low);

enum {
    MOTION_MAX_ACTIONS = 6
};

struct motion_axis {
    uint32_t command; /* 0: not given */
    float speed;
};

struct motion_action {
    uint32_t command;
    uint16_t stamp; /* 15 bits */
    bool autonomous;
    float speed;
};

/*
 * A raw state is what a player's keys say, and what a client sends: running is WalkForward with
 * `run` held. An interpreted state is its normal form, which the server sends: it has no `run`,
 * and backwards and left are negative speeds.
 */
struct motion_state {
    uint32_t stance; /* 0: not given */
    bool run;
    struct motion_axis forward, sidestep, turn;
    size_t action_count;
    struct motion_action actions[MOTION_MAX_ACTIONS];
};

enum move_flag {
    MOVE_CAN_WALK = 0x1,
    MOVE_CAN_RUN = 0x2,
    MOVE_CAN_SIDESTEP = 0x4,
    MOVE_CAN_WALK_BACKWARDS = 0x8,
    MOVE_CAN_CHARGE = 0x10,
    MOVE_FAIL_WALK = 0x20,
    MOVE_USE_FINAL_HEADING = 0x40,
    MOVE_STICKY = 0x80,
    MOVE_AWAY = 0x100,
    MOVE_TOWARDS = 0x200,
    MOVE_USE_SPHERES = 0x400,
    MOVE_SET_HOLD_KEY = 0x800,
    MOVE_MODIFY_RAW_STATE = 0x2000,
    MOVE_MODIFY_INTERPRETED_STATE = 0x4000,
    MOVE_CANCEL_MOVE_TO = 0x8000,
    MOVE_STOP_COMPLETELY = 0x10000,
};

/* A turn uses only the flags, the speed and the heading. */
struct move_parameters {
    uint32_t flags;
    float stop_distance, minimum_distance, fail_distance;
    float speed;
    float run_threshold; /* metres left, beyond which it runs */
    float heading;
};

enum movement_type {
    MOVEMENT_STATE = 0,
    MOVEMENT_STOP = 5, /* like 1 to 4, it comes with a stance and nothing more */
    MOVEMENT_TO_OBJECT = 6,
    MOVEMENT_TO_POSITION = 7,
    MOVEMENT_TURN_TO_OBJECT = 8,
    MOVEMENT_TURN_TO_HEADING = 9,
};

/* What the server tells an object to do. */
struct movement {
    enum movement_type type;
    uint32_t stance; /* 0: not given */
    bool standing_long_jump;
    struct motion_state state;   /* MOVEMENT_STATE, interpreted */
    uint32_t target;             /* the object to go to, turn to or stick to; 0 for none */
    struct position destination; /* its rotation means nothing */
    struct move_parameters parameters;
    float run_rate;
    float target_heading; /* MOVEMENT_TURN_TO_OBJECT, for when the target is unknown */
};
