/* What the stand-in's files offer one another, file by file. */
#pragma once

#include "standin/state_local.h"

/* A message, built in place. */
#define MESSAGE_OF(...) (&(const struct message){.type = __VA_ARGS__})

/* session.c: connections. Sending to a NULL session does nothing. */
void session_receive(struct standin *server, uint64_t peer, enum server_port port,
                     const uint8_t *datagram, size_t size);
void session_send(struct session *session, const struct message *message);
void session_encode(struct standin *server, const struct message *message);
void session_send_encoded(struct session *session, enum message_type type);
void session_end(struct session *session, const struct message *farewell); /* or NULL */
void session_flush_all(struct standin *server);
void session_destroy(struct session *session);

/* account.c: accounts, and the rules for characters. */
uint64_t name_key(const char *name); /* the same in any letter case */
struct account *account_create(struct standin *server, const char *name, const char *password);
void account_destroy(struct account *account);
uint32_t character_create(struct standin *server, struct account *account,
                          const struct character_request *request); /* 0: ACE would not answer */
uint32_t character_skill(const struct standin *server, const struct character *character,
                         uint32_t skill);
uint32_t character_most_vital(const struct standin *server, const struct character *character,
                              enum vital vital);

/* character_select.c */
void character_select_welcome(struct session *session);
void character_select_handle(struct session *session, const struct message *message);
void character_select_log_off(struct session *session);

/* avatar.c: a player's stay in the world. */
void avatar_enter(struct session *session, struct character *character);
void avatar_handle(struct standin *server, struct avatar *avatar, const struct message *message);
void avatar_leave(struct standin *server, struct avatar *avatar);
void avatar_destroy(struct standin *server, struct avatar *avatar);
struct avatar *avatar_find(const struct standin *server, const char *name); /* NULL: not online */

/* notices.c: what only the player is told. */
void notify(const struct avatar *avatar, const struct message *message);
void notify_text(const struct avatar *avatar, enum chat_type type, const char *format, ...)
    PRINTF_LIKE(3);
void notify_error(const struct avatar *avatar, enum weenie_error error);
void notify_property(struct avatar *avatar, enum message_type type, uint32_t guid, uint32_t key,
                     int64_t value);
void notify_vital(struct avatar *avatar, enum vital vital, int64_t level); /* clamps and sets it */
void notify_entry(const struct standin *server, const struct avatar *avatar);
void notify_channels(const struct avatar *avatar, enum weenie_error joined_or_left);

/* block.c: landblocks. */
struct block *block_find(const struct standin *server, uint16_t id);
size_t blocks_around(const struct standin *server, uint16_t id, struct block *around[9]);
bool blocks_load_around(struct standin *server,
                        const struct position *position); /* false: no such cell */
void blocks_wake_around(struct standin *server, uint16_t id);
void block_destroy(struct standin *server, struct block *block);
/* Finds the cell, and outdoors the ground. False if it is in no cell of a loaded landblock. */
bool block_settle(const struct standin *server, struct position *position);

/* weenie_traits.c: what the DAT files say of a weenie. */
const struct weenie_traits *weenie_traits_of(struct standin *server, const struct weenie *weenie);
void weenie_traits_release(struct weenie_traits *traits);
double weenie_traits_motion_seconds(const struct weenie_traits *traits, uint32_t stance,
                                    uint32_t command);
struct appearance weenie_traits_dress(struct standin *server, const struct dat_sex *sex,
                                      const struct character_request *request);

/* entity.c: things in the world. A GUID of 0 asks for a new one. */
struct entity *entity_create(struct standin *server, const struct weenie *weenie, uint32_t guid);
void entity_place(struct standin *server, struct entity *entity, const struct position *position);
void entity_destroy(struct standin *server, struct entity *entity); /* with DeleteObject */
void entity_discard(struct standin *server, struct entity *entity); /* without */
struct entity *entity_find(const struct standin *server, uint32_t guid);
uint32_t entity_health(const struct entity *creature);
uint32_t entity_most_health(const struct entity *creature);
float entity_gap(const struct entity *a, const struct entity *b); /* between their cylinders */
void entity_after(struct standin *server, struct entity *entity, struct alarm *alarm,
                  double seconds, alarm_handler *handler);
void entity_expire_after(struct standin *server, struct entity *entity, double seconds);

/* broadcast.c: what is said of an entity, to itself and to all who know it. */
void broadcast(struct standin *server, const struct entity *entity, float range,
               const struct message *message);
void broadcast_to_others(struct standin *server, const struct entity *entity, float range,
                         const struct message *message);
struct movement movement_of(uint32_t stance, uint32_t command);
struct movement movement_towards(const struct entity *mover, const struct position *goal,
                                 uint32_t target, float stop_distance, float run_rate);
struct message position_message(struct entity *entity);
void broadcast_position(struct standin *server, struct entity *entity);
void broadcast_state(struct standin *server, struct entity *entity, uint32_t state);
void broadcast_movement(struct standin *server, struct entity *entity, struct movement movement,
                        bool autonomous);
/* Returns how long the motion takes. */
double broadcast_motion(struct standin *server, struct entity *entity, uint32_t stance,
                        uint32_t command);
double broadcast_action(struct standin *server, struct entity *entity, uint32_t command);
void broadcast_effect(struct standin *server, const struct entity *entity, enum message_type type,
                      uint32_t id, float strength);

/* describe.c: CreateObject and the answer to Identify. */
void describe_entity(struct session *session, const struct entity *entity);
void describe_possession(const struct avatar *owner, const struct possession *item);
void describe_closely(struct standin *server, const struct avatar *avatar, uint32_t guid);

/* sight.c: who knows what. */
void viewer_look_around(struct standin *server, struct avatar *viewer);
void viewer_sweep(struct standin *server, struct avatar *viewer);
void viewer_forget_all(struct avatar *viewer);
void viewers_consider(struct standin *server, struct entity *entity);
void viewers_forget(struct entity *entity);

/* travel.c: how players move. */
void travel_report(struct standin *server, struct avatar *avatar, const struct message *message);
void travel_resume(struct standin *server, struct avatar *avatar);
void travel_jump(struct standin *server, struct avatar *avatar, const struct jump_report *jump);
bool travel_teleport(struct standin *server, struct avatar *avatar, struct position destination);
void travel_arrive(struct standin *server, struct avatar *avatar);
void travel_through(struct standin *server, struct avatar *avatar, const struct entity *portal);
void travel_recall(struct standin *server, struct avatar *avatar);

/* approach.c: walking up to something, and using it. */
void approach_begin(struct standin *server, struct avatar *avatar, enum approach approach,
                    uint32_t guid);
void approach_abandon(struct standin *server, struct avatar *avatar);

/* pack.c: picking up and dropping. */
uint32_t pack_burden(const struct character *character);
struct possession *pack_find(const struct character *character, uint32_t guid); /* or NULL */
void pack_take(struct standin *server, struct avatar *avatar, const struct entity *item);
void pack_drop(struct standin *server, struct avatar *avatar, uint32_t guid);
void pack_refuse(const struct avatar *avatar, uint32_t guid, enum weenie_error error);

/* combat.c: blows and deaths. */
void combat_set_mode(struct standin *server, struct avatar *avatar, bool fighting);
void combat_attack(struct standin *server, struct avatar *avatar, struct attack_request attack);
void combat_swing(struct standin *server, struct avatar *avatar);
void combat_report_health(const struct standin *server, const struct avatar *avatar, uint32_t guid);
double combat_show_swing(struct standin *server, struct entity *attacker, uint32_t target,
                         uint32_t height, float speed);
void combat_strike_player(struct standin *server, struct entity *monster, struct avatar *victim);

/* monster.c and generator.c. */
void monsters_notice(struct standin *server, const struct avatar *avatar);
void monster_wake(struct standin *server, struct entity *entity, uint32_t prey);
void monster_spawned(struct standin *server, struct entity *entity);
void generator_spawn(struct standin *server, const struct weenie *weenie, uint32_t guid,
                     const struct position *position);
void generator_lose(struct standin *server, const struct entity *spawn);

/* chat.c, commands.c and statistics.c. */
void chat_handle(struct standin *server, struct avatar *avatar, const struct message *message);
void commands_run(struct standin *server, struct avatar *avatar, const char *line);
double monitor_clock(const struct standin *server); /* CPU seconds; 0 while the monitor is off */
void monitor_record(struct timings timings[WINDOW_COUNT], double seconds);
void monitor_roll(struct standin *server, bool reset); /* wipes each window that is full, or all */
void statistics_print_status(const struct standin *server, struct writer *out);
void statistics_print_performance(const struct standin *server, struct writer *out);
void statistics_print_heap(const struct standin *server, struct writer *out);
void statistics_print_landblocks(const struct standin *server, struct writer *out);
