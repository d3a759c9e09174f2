/* The two forms of motion: the raw state that a client sends, and the movement that
 * a server does. */
#include "protocol/codec_local.h"

enum {
    ACTION_BYTES = 8,
    ACTION_AUTONOMOUS = 0x8000,
    AXIS_COUNT = 3,
};

/* An interpreted state opens with these flags, under a count of actions. */
enum {
    INTERPRETED_STANCE = 0x1,
    INTERPRETED_COMMAND = 0x2, /* this and the next move up 2 bits for each axis */
    INTERPRETED_SPEED = 0x4,
    INTERPRETED_FLAG_BITS = 7,
};

/* And a raw one with these. */
enum {
    RAW_HOLD_KEY = 0x1,
    RAW_STANCE = 0x2,
    RAW_COMMAND = 0x4, /* this and the next two move up 3 bits for each axis */
    RAW_AXIS_HOLD_KEY = 0x8,
    RAW_SPEED = 0x10,
    RAW_FLAG_BITS = 11,
    HOLD_NONE = 1,
    HOLD_RUN = 2,
};

enum {
    BODY_STICKY = 0x1,
    BODY_STANDING_LONG_JUMP = 0x2,
};

static const char *const command_names[AXIS_COUNT] = {"forward", "sidestep", "turn"};
static const char *const speed_names[AXIS_COUNT] = {"forward_speed", "sidestep_speed",
                                                    "turn_speed"};

/* A speed of 1 goes unsaid, and so does an axis that is all zero. */
static bool has_speed(const struct motion_axis *axis)
{
    return axis->speed != 1 && (axis->command || axis->speed != 0);
}

static void speed(struct codec *codec, const char *name, bool given, float *value)
{
    if (given)
        codec_f32(codec, name, value);
    else
        *value = 1;
}

/* Only the low half of a command travels. */
static void short_command(struct codec *codec, const char *name, uint32_t *command)
{
    uint16_t low = (uint16_t)*command;
    codec_u16(codec, NULL, &low);
    if (codec_reads(codec))
        *command = motion_command_widen(low);
    codec_note(codec, name, FIELD_ID, *command);
}

static void action(struct codec *codec, struct motion_action *item)
{
    uint16_t stamp =
        (uint16_t)(item->stamp % ACTION_AUTONOMOUS | (item->autonomous ? ACTION_AUTONOMOUS : 0));
    codec_begin(codec, "action");
    short_command(codec, "command", &item->command);
    codec_u16(codec, NULL, &stamp);
    item->stamp = stamp % ACTION_AUTONOMOUS;
    codec_note(codec, "stamp", FIELD_INTEGER, item->stamp);
    codec_bit(codec, "autonomous", stamp, ACTION_AUTONOMOUS, &item->autonomous);
    codec_f32(codec, "speed", &item->speed);
    codec_end(codec);
}

/* Those that there is no room for are passed over. */
static void actions(struct codec *codec, struct motion_state *state, size_t count)
{
    if (count == 0)
        return;
    state->action_count = MIN(count, MOTION_MAX_ACTIONS);
    codec_note(codec, "actions", FIELD_LIST, 0);
    for (size_t i = 0; i < state->action_count; i++)
        action(codec, &state->actions[i]);
    codec_end(codec);
    codec_skip(codec, (count - state->action_count) * ACTION_BYTES);
}

void codec_raw_motion(struct codec *codec, struct motion_state *state)
{
    struct motion_axis *axes[AXIS_COUNT] = {&state->forward, &state->sidestep, &state->turn};
    uint32_t flags = (uint32_t)state->action_count << RAW_FLAG_BITS;
    flags |= (state->run ? RAW_HOLD_KEY : 0) | (state->stance ? RAW_STANCE : 0);
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        flags |= (axes[i]->command ? RAW_COMMAND | RAW_AXIS_HOLD_KEY : 0U) << 3 * i;
        flags |= (has_speed(axes[i]) ? RAW_SPEED : 0U) << 3 * i;
    }
    flags = codec_word(codec, flags);

    codec_begin(codec, "state");
    if (flags & RAW_HOLD_KEY)
        state->run = codec_word(codec, HOLD_RUN) == HOLD_RUN;
    codec_note(codec, "run", FIELD_BOOLEAN, state->run);
    if (flags & RAW_STANCE)
        codec_id(codec, "stance", &state->stance);
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        if (flags >> 3 * i & RAW_COMMAND)
            codec_id(codec, command_names[i], &axes[i]->command);
        if (flags >> 3 * i & RAW_AXIS_HOLD_KEY)
            codec_word(codec, state->run ? HOLD_RUN : HOLD_NONE);
        speed(codec, speed_names[i], flags >> 3 * i & RAW_SPEED, &axes[i]->speed);
    }
    actions(codec, state, flags >> RAW_FLAG_BITS);
    codec_end(codec);
}

static void interpreted_motion(struct codec *codec, struct motion_state *state)
{
    struct motion_axis *axes[AXIS_COUNT] = {&state->forward, &state->sidestep, &state->turn};
    uint32_t flags = (uint32_t)state->action_count << INTERPRETED_FLAG_BITS;
    flags |= state->stance ? INTERPRETED_STANCE : 0;
    for (size_t i = 0; i < AXIS_COUNT; i++) {
        flags |= (axes[i]->command ? INTERPRETED_COMMAND : 0U) << 2 * i;
        flags |= (has_speed(axes[i]) ? INTERPRETED_SPEED : 0U) << 2 * i;
    }
    flags = codec_word(codec, flags);

    codec_begin(codec, "state");
    if (flags & INTERPRETED_STANCE)
        short_command(codec, "stance", &state->stance);
    for (size_t i = 0; i < AXIS_COUNT; i++)
        if (flags >> 2 * i & INTERPRETED_COMMAND)
            short_command(codec, command_names[i], &axes[i]->command);
    for (size_t i = 0; i < AXIS_COUNT; i++)
        speed(codec, speed_names[i], flags >> 2 * i & INTERPRETED_SPEED, &axes[i]->speed);
    actions(codec, state, flags >> INTERPRETED_FLAG_BITS);
    codec_end(codec);
    codec_align(codec);
}

static void move_to(struct codec *codec, struct movement *movement)
{
    struct move_parameters *parameters = &movement->parameters;
    codec_origin(codec, &movement->destination);
    movement->destination.frame.rotation = QUAT_IDENTITY;
    codec_id(codec, "flags", &parameters->flags);
    codec_f32(codec, "stop_distance", &parameters->stop_distance);
    codec_f32(codec, "minimum_distance", &parameters->minimum_distance);
    codec_f32(codec, "fail_distance", &parameters->fail_distance);
    codec_f32(codec, "speed", &parameters->speed);
    codec_f32(codec, "run_threshold", &parameters->run_threshold);
    codec_f32(codec, "heading", &parameters->heading);
    codec_f32(codec, "run_rate", &movement->run_rate);
}

static void turn_to(struct codec *codec, struct move_parameters *parameters)
{
    codec_id(codec, "flags", &parameters->flags);
    codec_f32(codec, "speed", &parameters->speed);
    codec_f32(codec, "heading", &parameters->heading);
}

void codec_movement(struct codec *codec, struct movement *movement)
{
    uint8_t type = (uint8_t)movement->type;
    uint8_t flags = (uint8_t)((type == MOVEMENT_STATE && movement->target ? BODY_STICKY : 0) |
                              (movement->standing_long_jump ? BODY_STANDING_LONG_JUMP : 0));
    codec_begin(codec, "movement");
    codec_u8(codec, "type", &type);
    codec_u8(codec, NULL, &flags);
    movement->type = type;
    movement->standing_long_jump = (flags & BODY_STANDING_LONG_JUMP) != 0;
    short_command(codec, "stance", &movement->stance);
    switch (type) {
    case MOVEMENT_STATE:
        interpreted_motion(codec, &movement->state);
        if (flags & BODY_STICKY)
            codec_id(codec, "target", &movement->target);
        break;
    case MOVEMENT_TO_OBJECT:
        codec_id(codec, "target", &movement->target);
        move_to(codec, movement);
        break;
    case MOVEMENT_TO_POSITION:
        move_to(codec, movement);
        break;
    case MOVEMENT_TURN_TO_OBJECT:
        codec_id(codec, "target", &movement->target);
        codec_f32(codec, "target_heading", &movement->target_heading);
        turn_to(codec, &movement->parameters);
        break;
    case MOVEMENT_TURN_TO_HEADING:
        turn_to(codec, &movement->parameters);
        break;
    default:
        if (type > MOVEMENT_STOP)
            codec_refuse(codec, "its type of movement is unknown");
    }
    codec_end(codec);
}
