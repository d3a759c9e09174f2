/* The bodies of the messages about dealings with others: vendors, fellowships, trades, questions,
 * allegiances and the world's chat channels. */
#pragma once

#include "protocol/object_messages.h"
#include "protocol/player_messages.h"

struct vendor_terms {
    uint32_t item_types; /* that it buys; enum item_type */
    int32_t least_value, most_value;
    bool buys_magic;
    float buying_rate, selling_rate; /* what it pays and asks, as a multiple of an item's value */
    uint32_t currency;               /* the class that it takes in place of coins, or 0 */
};

struct listed_ware {
    uint32_t guid;
    int32_t stock; /* -1: without end */
    struct weenie_description weenie;
};

struct vendor_list {
    uint32_t guid;
    struct vendor_terms terms;
    uint32_t count;
    const struct listed_ware *wares;
};

/* Each item has a GUID and an amount. */
struct sale {
    uint32_t vendor;
    uint32_t count;
    const struct item *items;
};

struct new_fellowship {
    const char *name;
    bool shares_experience;
};

struct fellow_update {
    uint32_t guid, level;
    uint32_t maximum_vitals[VITAL_COUNT], vitals[VITAL_COUNT];
    const char *name;
};

struct fellowship_update {
    uint32_t count;
    const struct fellow_update *fellows;
    const char *name;
    uint32_t leader;
    bool shares_experience, shares_evenly, open, locked;
    struct blob history; /* who has left, and what has locked it */
};

/* The player who did not begin the trade is told the other's GUID in both. */
struct trade_opening {
    uint32_t initiator, partner;
};

enum trade_side {
    TRADE_SIDE_OWN = 1,
    TRADE_SIDE_PARTNERS = 2,
};

struct trade_addition {
    uint32_t item;
    uint32_t side; /* enum trade_side */
};

/* A yes-or-no question. Its answer must quote the type and the context. */
struct confirmation {
    uint32_t type, context;
    const char *text; /* of the question */
    bool yes;         /* of the answer */
};

struct allegiance_member {
    uint32_t guid;
    uint32_t patron; /* 0 for the monarch, who comes first */
    const char *name;
};

/* The monarch, and the player's patron and vassals. Officers and figures are passed over. */
struct allegiance {
    const char *name, *message_of_the_day, *author;
    uint32_t count; /* 0 outside an allegiance */
    const struct allegiance_member *members;
};

enum global_chat_kind {
    GLOBAL_CHAT_LINE = 1,    /* to those who listen, the speaker among them */
    GLOBAL_CHAT_REQUEST = 3, /* from the speaker */
    GLOBAL_CHAT_RECEIPT = 5, /* to the speaker, whether or not the line was passed on */
};

struct global_chat {
    uint32_t kind; /* enum global_chat_kind */
    uint32_t channel;
    uint32_t sender_guid;
    const char *sender, *text;
};
