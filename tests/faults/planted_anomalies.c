/*
 * Linked in with --wrap, it sits between any server and each client's link, and withholds or alters
 * single messages. PLANT lists faults, which are dealt to the clients by their numbers; "none"
 * leaves one as a witness. Each plants PLANTINGS of its own (1 by default), at most one between two
 * teleports, and appends "KIND CLIENT GUID" to the file PLANTED for the anomaly that is then due.
 */
#include <stdio.h>
#include <stdlib.h>

#include "checker/observation.h"
#include "client/login_local.h"

#define NEAR_METRES 50.0f

/* After a teleport. What is withheld later is no ghost, since the client leaves and lets it go. */
#define GHOST_SECONDS 30.0

enum {
    MOST_CLIENTS = 256,
    CANDIDATES = 6, /* it takes one of the first so many, by its number and turn */
};

static struct tap {
    message_receiver *deliver;
    char fault[16];
    int planted, logins;

    uint32_t player;
    struct spot spot;
    double teleported_at;
    bool arrived, teleported, armed;
    int candidates;
    uint32_t victim; /* whose next message of the same news must go too */
    uint32_t mortal[64];
    size_t mortal_count;
} taps[MOST_CLIENTS];

static bool is_fault(const struct tap *tap, const char *name)
{
    return tap->armed && strcmp(tap->fault, name) == 0;
}

static bool plant(struct tap *tap, const char *kind, uint32_t guid)
{
    FILE *file = heap_require(fopen(getenv("PLANTED"), "a"));
    fprintf(file, "%s %d %08X\n", kind, (int)(tap - taps), guid);
    fclose(file);
    tap->planted++;
    tap->armed = false;
    return true;
}

static void arm(struct tap *tap)
{
    const char *plantings = getenv("PLANTINGS");
    tap->armed = tap->planted < (plantings ? strtol(plantings, NULL, 10) : 1);
    tap->arrived = false;
    tap->candidates = 0;
    tap->mortal_count = 0;
}

static bool is_chosen(struct tap *tap)
{
    return tap->candidates++ == ((int)(tap - taps) + tap->planted) % CANDIDATES;
}

static bool is_near(const struct tap *tap, const struct object_description *object)
{
    return object->guid != tap->player && object->physics.position.cell &&
           !object->physics.parent.guid && !object->weenie.wielder &&
           viewpoint_sees(&(struct viewpoint){tap->spot, .sees_outdoors = true},
                          object->physics.position.cell) &&
           spot_distance(tap->spot, spot_of(&object->physics.position)) < NEAR_METRES;
}

/* True if it is to be withheld. */
static bool harm_create(struct tap *tap, struct object_description *object)
{
    bool is_brought = !tap->arrived && !tap->teleported && object->weenie.container == tap->player;
    bool is_monster = object->weenie.item_type & ITEM_CREATURE && !guid_is_player(object->guid) &&
                      object->weenie.flags & DESCRIPTION_ATTACKABLE;
    if (object->guid == tap->player)
        tap->spot = spot_of(&object->physics.position);
    if (object->guid == tap->victim)
        return true;
    if (is_near(tap, object) && !guid_is_player(object->guid))
        tap->mortal[tap->mortal_count++ % COUNT_OF(tap->mortal)] = object->guid;
    if ((is_fault(tap, "create") || (is_fault(tap, "monster") && is_monster)) &&
        is_near(tap, object) && is_chosen(tap))
        return plant(tap, "invisible", object->guid);
    if (is_fault(tap, "item") && is_brought && tap->logins > 1)
        return plant(tap, "item-lost", object->guid);
    if (is_fault(tap, "stack") && is_brought && tap->logins > 1) {
        object->weenie.fields |= WEENIE_HAS_STACK_SIZE;
        object->weenie.stack_size = (uint16_t)(MAX(object->weenie.stack_size, 1) + 1);
        plant(tap, "item-duplicated", object->guid);
    }
    return false;
}

static bool is_mortal(const struct tap *tap, uint32_t guid)
{
    for (size_t i = 0; i < MIN(tap->mortal_count, COUNT_OF(tap->mortal)); i++)
        if (tap->mortal[i] == guid)
            return true;
    return false;
}

static bool harm(struct tap *tap, struct message *message, double now)
{
    switch (message->type) {
    case MESSAGE_PLAYER_CREATE:
        tap->player = message->guid;
        tap->logins++;
        tap->teleported = false;
        arm(tap);
        return false;
    case MESSAGE_PLAYER_TELEPORT:
        tap->teleported = true;
        tap->teleported_at = now;
        arm(tap);
        return false;
    case MESSAGE_UPDATE_POSITION:
        if (message->position.guid == tap->player)
            tap->spot = spot_of(&message->position.position);
        return false;
    case MESSAGE_CREATE_OBJECT:
        return harm_create(tap, &message->object);
    case MESSAGE_DELETE_OBJECT:
    case MESSAGE_PICKUP:
        return is_fault(tap, "delete") && tap->arrived && tap->teleported &&
               now < tap->teleported_at + GHOST_SECONDS && is_mortal(tap, message->removal.guid) &&
               plant(tap, "ghost", message->removal.guid);
    case MESSAGE_SET_STATE:
        if (message->state.guid != tap->player || message->state.state & STATE_HIDDEN)
            return false;
        tap->arrived = true;
        return is_fault(tap, "arrival") && tap->teleported && plant(tap, "stuck-in-portal", 0);
    case MESSAGE_ITEM_CONTAINED: /* a gift or a trade comes as this and a create */
        if (!is_fault(tap, "handover") || message->item.container != tap->player)
            return false;
        tap->victim = message->item.guid;
        return plant(tap, "item-lost", tap->victim);
    default:
        return false;
    }
}

static struct tap *tap_of(const struct login *login)
{
    const char *number = strrchr(login->credentials.account, '-');
    bool is_bot = number && number[1] >= '0' && number[1] <= '9';
    return is_bot ? &taps[strtoul(number + 1, NULL, 10) % MOST_CLIENTS] : NULL;
}

static void deliver(void *login, const uint8_t *bytes, size_t size)
{
    struct tap *tap = tap_of(login);
    struct message message;
    struct message_storage storage;
    message_storage_init(&storage, NULL);
    bool decoded = bytes && message_decode(&message, FROM_SERVER, bytes, size, &storage);
    int planted = tap->planted;
    bool withheld = decoded && harm(tap, &message, ((struct login *)login)->now);
    struct writer altered = writer_growing(NULL);
    if (!withheld && tap->planted > planted)
        message_encode(&message, &altered);
    if (!withheld)
        tap->deliver(login, altered.size ? altered.data : bytes,
                     altered.size ? altered.size : size);
    writer_release(&altered);
    message_storage_release(&storage);
}

static void deal_fault(struct tap *tap)
{
    const char *list = getenv("PLANT");
    if (!list)
        return;
    const char *word = list;
    for (ptrdiff_t i = 0; i < tap - taps; i++)
        word = strchr(word, ' ') ? strchr(word, ' ') + 1 : list;
    snprintf(tap->fault, sizeof tap->fault, "%.*s", (int)strcspn(word, " "), word);
}

struct link *real_link_create(const struct link_options *options,
                              double now) __asm__("__real_link_create");
struct link *tapped_link_create(const struct link_options *options,
                                double now) __asm__("__wrap_link_create");

struct link *tapped_link_create(const struct link_options *options, double now)
{
    struct link_options tapped = *options;
    struct tap *tap = options->end == FROM_CLIENT ? tap_of(options->context) : NULL;
    if (tap) {
        deal_fault(tap);
        tap->deliver = options->deliver;
        tapped.deliver = deliver;
    }
    return real_link_create(&tapped, now);
}
