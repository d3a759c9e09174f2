/*
 * Finds the places that a scenario gives by name, before the first bot logs in: the operator has
 * the server send it to each, and notes where it arrives. ACE's search for a dungeon stalls its
 * loop, so no name is looked up during a run.
 */

#include <strings.h>

#include "fleet/operator/operator_local.h"

#define LIST_MARK "All POIs: "

static const struct place *current_place(const struct operator_desk *desk)
{
    return desk->member.worker->plan->scenario->places.items[desk->places_found];
}

static void fail(struct operator_desk *desk, struct error *error)
{
    struct worker *worker = desk->member.worker;
    error_add_context(error, "%s", worker->plan->scenario->path);
    worker_fail(worker, error);
}

static void after_listing(struct operator_desk *desk, struct reply reply)
{
    const char *name = current_place(desk)->lookup_name;
    const char *mark = strstr(reply.text, LIST_MARK);
    char *list = heap_copy_text(NULL, mark ? mark + strlen(LIST_MARK) : "");
    struct suggestion suggestion = {.word = name};
    char others[700] = "";
    for (char *rest = list, *known; (known = strsep(&rest, ","));) {
        known += *known == ' ';
        if (!*known || strcasecmp(known, name) == 0) /* ACE lists what it was asked for, too */
            continue;
        suggestion_offer(&suggestion, known);
        text_append(others, sizeof others, "%s%s", *others ? ", " : "it has ", known);
    }
    struct error error;
    if (suggestion.best)
        error_set(&error, EXIT_BAD_INPUT,
                  "the server has no point of interest \"%s\"; did you mean \"%.100s\"?", name,
                  suggestion.best);
    else
        error_set(&error, EXIT_BAD_INPUT, "the server has no point of interest \"%s\"; %s", name,
                  *others ? others
                          : "its world has none, so paste a position in place of the name");
    heap_free(list);
    fail(desk, &error);
}

static bool judge_reply(const struct operator_desk *desk, struct reply reply,
                        const struct position *arrival, struct error *error)
{
    const struct place *place = current_place(desk);
    const char *name = place->lookup_name;
    if (reply.kind == REPLY_TEXT)
        return error_input(error,
                           "the server has no portal whose name holds \"%s\"; give the name on the "
                           "dungeon's entrance portal, or its landblock",
                           name);
    if (reply.kind == REPLY_REFUSAL && desk->member.worker->gate.opening.standin)
        return error_input(
            error,
            "the stand-in knows no place by name, such as \"%s\"; run it on ACE: "
            "portalstorm-lab --world-sql BASE --world-sql PATCHES ACE_DIR portalstorm run ...",
            name);
    if (reply.kind == REPLY_REFUSAL)
        return error_input(error, "the server has no @%s; paste a position in place of \"%s\"",
                           place_command(place->kind), name);
    if (reply.kind == REPLY_SILENCE)
        return error_run(error, "the server left \"@%s %s\" unanswered; see its log",
                         place_command(place->kind), name);
    if (reply.kind == REPLY_STUCK)
        return error_run(error, "the server never finishes loading \"%s\"; " STUCK_CURE, name);
    return place->kind != PLACE_DUNGEON || cell_is_interior(arrival->cell) ||
           error_input(error,
                       "the server takes the first portal whose name holds \"%s\", and that leads "
                       "outdoors, to %s; give more of the name, or the dungeon's landblock",
                       name, position_text(arrival).text);
}

static void after_going(struct operator_desk *desk, struct reply reply)
{
    struct worker *worker = desk->member.worker;
    const struct place *place = current_place(desk);
    const struct position *arrival = &client_arrival(desk->member.client)->position;
    struct error error;
    if (reply.kind == REPLY_TEXT && place->kind == PLACE_POINT_OF_INTEREST) {
        dialogue_ask(desk, &(struct question){"telepoi", {LIST_MARK}, after_listing, false},
                     "list");
    } else if (!judge_reply(desk, reply, arrival, &error)) {
        fail(desk, &error);
    } else {
        worker_broadcast(worker, &(struct dispatch){DISPATCH_PLACE,
                                                    .body.found = {desk->places_found, *arrival}});
        worker_event(worker, EVENT_NO_CLIENT, false, "place-found", "\"%s\" is at %s",
                     place->lookup_name, position_text(arrival).text);
        lookup_places(desk);
    }
}

static void after_returning(struct operator_desk *desk, struct reply unused)
{
    (void)unused;
    desk->state = DESK_AT_WORK;
}

void lookup_places(struct operator_desk *desk)
{
    const struct scenario *scenario = desk->member.worker->plan->scenario;
    while (desk->places_found < scenario->places.count && current_place(desk)->position.cell)
        desk->places_found++;
    if (desk->places_found == scenario->places.count) {
        operator_go_home(desk, after_returning);
        return;
    }
    const struct place *place = current_place(desk);
    const char *miss = place->kind == PLACE_DUNGEON ? "Couldn't find dungeon" : "\" not found.";
    dialogue_ask(
        desk, &(struct question){place_command(place->kind), {miss, LIST_MARK}, after_going, true},
        place->lookup_name);
}
