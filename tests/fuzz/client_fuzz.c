/*
 * A server's messages into a whole client, as far as its table, physics, animation and meshes.
 *
 *   input   u8 scene | turns
 */
#include "fuzz/turns.h"

#include "support/mock_server.h"
#include "support/specimens.h"

#define MONSTER 0x80000001U
#define WEAPON  0x80000002U
#define DOOR    0x70000003U

enum scene {
    SCENE_SELECT,
    SCENE_ENTERING,
    SCENE_TOWN,
    SCENE_DUNGEON,
    SCENE_DUNGEON_DRAWN,
    SCENE_COUNT,
};

/* After these come the requests, by enum request_kind. */
enum deed {
    DEED_NONE,
    DEED_RUN,
    DEED_STOP,
    DEED_LOG_OFF,
    DEED_REQUEST,
};

/* A world and a GL context take too long to make for each input. */
static struct mock_server *server_for(enum scene scene)
{
    static struct mock_server *servers[2];
    bool drawing = scene == SCENE_DUNGEON_DRAWN;
    if (!servers[drawing])
        servers[drawing] = mock_server_create(drawing);
    return servers[drawing];
}

static struct position place_of(const struct world *world, enum scene scene)
{
    for (size_t i = 0; scene >= SCENE_DUNGEON && i < world->place_count; i++)
        if (cell_is_interior(world->places[i].arrival.cell))
            return world->places[i].arrival;
    return world->start;
}

static void do_deed(struct client *client, uint8_t deed)
{
    if (deed == DEED_RUN || deed == DEED_STOP)
        client_press(client, (struct keys){.forward = deed == DEED_RUN});
    else if (deed == DEED_LOG_OFF)
        client_log_off(client);
    else if (deed >= DEED_REQUEST && deed < DEED_REQUEST + (int)REQUEST_KIND_COUNT)
        client_request(client, &(struct request){deed - DEED_REQUEST, MONSTER, .power = 1});
}

static void assert_sane(const struct client *client)
{
    if (client_state(client) != CLIENT_IN_WORLD)
        return;
    for (uint32_t skill = 0; skill < SKILL_ID_COUNT; skill++)
        assert_true(player_skill(client_model(client), skill) <= INT32_MAX);
    const struct object *object;
    for (size_t cursor = 0; (object = object_table_next(client_objects(client), &cursor));) {
        struct body_snapshot body;
        if (physics_snapshot(client_physics(client), object->id, &body))
            assert_true(isfinite(vec3_length(body.position.frame.origin) +
                                 body.position.frame.rotation.w + vec3_length(body.velocity)));
    }
}

FUZZ_TARGET(client)
{
    struct turns turns = {.input = reader_of(data, size), .sender = FROM_SERVER};
    enum scene scene = reader_u8(&turns.input) % SCENE_COUNT;
    struct mock_server *server = server_for(scene);
    mock_server_connect(server);
    if (scene >= SCENE_ENTERING)
        mock_server_admit(server);
    if (scene >= SCENE_TOWN)
        mock_server_embody(server, place_of(server->world, scene));
    for (struct turn turn; turn_next(&turns, &turn);) {
        speaker_send_bytes(&server->speaker, turn.message, turn.size);
        do_deed(server->client, turn.deed);
        mock_server_run(server, turn.seconds);
        assert_sane(server->client);
    }
    client_draw(server->client, server->now);
    mock_server_hang_up(server);
    return turns.malformed == 0;
}

static void add_seed(struct seeds *seeds, enum scene scene, const struct message *messages,
                     size_t count, uint8_t deed)
{
    struct writer input = writer_growing(NULL);
    writer_u8(&input, (uint8_t)scene);
    for (size_t i = 0; i < count; i++)
        turn_write(&input, PAUSE_MOMENT, i == 0 ? deed : DEED_NONE, &messages[i]);
    seeds_add(seeds, input.data, input.size);
    writer_release(&input);
}

/* Some objects come, and then each piece of news of them in a seed of its own. */
static void add_news(struct seeds *seeds, enum scene scene)
{
    const struct world *world = server_for(scene)->world;
    struct position here = place_of(world, scene);
    struct position near = here;
    near.frame.origin.y += 1.5f;
    struct message messages[] = {
        specimen_create(specimen_weenie(world, WEENIE_MONSTER), MONSTER, near),
        specimen_create(specimen_weenie(world, WEENIE_WEAPON), WEAPON, near),
        {MESSAGE_PARENT, .parent = {MONSTER, WEAPON, 1, 1, 0, 1}},
        {.type = MESSAGE_UNKNOWN},
    };
    const struct move_parameters going = {0x1EE0F, 0.6f, 0, 100, 1, 15, 90};
    const struct motion_state running = specimen_of(MESSAGE_UPDATE_MOTION).motion.movement.state;
    const struct message news[] = {
        specimen_create(specimen_weenie(world, WEENIE_DOOR), DOOR, near),
        specimen_create(specimen_weenie(world, WEENIE_PORTAL), MONSTER, near),
        specimen_create(world->player, MOCK_PLAYER, near),
        {MESSAGE_UPDATE_POSITION, .position = {MONSTER, here, true, .position_stamp = 1}},
        {MESSAGE_UPDATE_POSITION,
         .position = {MOCK_PLAYER, near, .position_stamp = 1, .teleport_stamp = 1}},
        {MESSAGE_UPDATE_POSITION,
         .position = {MOCK_PLAYER, near, .position_stamp = 1, .force_position_stamp = 1}},
        {MESSAGE_UPDATE_MOTION,
         .motion = {MONSTER, 0, 1, 1, false, {.state = running, .target = MOCK_PLAYER}}},
        {MESSAGE_UPDATE_MOTION, .motion = {MOCK_PLAYER, 0, 1, 1, true, {.state = running}}},
        {MESSAGE_UPDATE_MOTION,
         .motion = {MOCK_PLAYER,
                    0,
                    1,
                    1,
                    false,
                    {MOVEMENT_TO_OBJECT, .target = MONSTER, near, going, 2}}},
        {MESSAGE_UPDATE_MOTION,
         .motion =
             {MONSTER, 0, 1, 1, false, {MOVEMENT_TO_POSITION, .destination = here, going, 2}}},
        {MESSAGE_UPDATE_MOTION,
         .motion = {MONSTER,
                    0,
                    1,
                    1,
                    false,
                    {MOVEMENT_TURN_TO_OBJECT, .target = MOCK_PLAYER, .parameters = going}}},
        {MESSAGE_UPDATE_MOTION,
         .motion = {MONSTER, 0, 1, 1, false, {MOVEMENT_TURN_TO_HEADING, .parameters = going}}},
        {MESSAGE_UPDATE_VECTOR, .vector = {MONSTER, {1, 2, 5}, {0, 0, 1}, 0, 1}},
        {MESSAGE_SET_STATE, .state = {MONSTER, STATE_HIDDEN | STATE_GRAVITY, 0, 1}},
        {MESSAGE_UPDATE_APPEARANCE,
         .appearance = {MONSTER, specimen_of(MESSAGE_CREATE_OBJECT).object.appearance, 0, 1}},
        {MESSAGE_PARENT, .parent = {WEAPON, MONSTER, 1, 1, 0, 1}},
        {MESSAGE_PICKUP, .removal = {WEAPON, 0, 2}},
        {MESSAGE_PLAY_EFFECT, .effect = {MONSTER, SPECIMEN_EFFECT, 1}},
        {MESSAGE_DELETE_OBJECT, .removal = {.guid = MONSTER}},
        {MESSAGE_ITEM_CONTAINED, .item = {.guid = WEAPON, .container = MONSTER}},
        {MESSAGE_CONTENTS, .contents = {MONSTER, 1, &(struct item){.guid = WEAPON}}},
    };
    for (size_t i = 0; i < COUNT_OF(news); i++) {
        messages[COUNT_OF(messages) - 1] = news[i];
        add_seed(seeds, scene, messages, COUNT_OF(messages), (uint8_t)i);
    }
}

FUZZ_SEEDS(client)
{
    const struct world *world = server_for(SCENE_TOWN)->world;
    const struct message login[] = {
        {.type = MESSAGE_CHARACTER_LIST},
        {.type = MESSAGE_SERVER_NAME},
        {.type = MESSAGE_DDD_END},
        specimen_of(MESSAGE_CHARACTER_CREATED),
        {.type = MESSAGE_SERVER_READY},
        specimen_of(MESSAGE_PLAYER_DESCRIPTION),
        {MESSAGE_PLAYER_CREATE, .guid = MOCK_PLAYER},
        specimen_create(world->player, MOCK_PLAYER, world->start),
        {MESSAGE_SET_STATE, .state = {MOCK_PLAYER, STATE_GRAVITY, 0, 1}},
    };
    add_seed(seeds, SCENE_SELECT, login, COUNT_OF(login), DEED_NONE);
    add_seed(seeds, SCENE_ENTERING, login + 5, COUNT_OF(login) - 5, DEED_NONE);
    add_news(seeds, SCENE_TOWN);
    add_news(seeds, SCENE_DUNGEON_DRAWN);
    for (enum message_type type = 1; type < MESSAGE_TYPE_COUNT; type++) {
        struct message message = specimen_of(type);
        if (message_sender(type) == FROM_SERVER)
            add_seed(seeds, SCENE_DUNGEON, &message, 1, DEED_NONE);
    }
}
