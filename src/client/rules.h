/* What every client needs from the DAT files' rule tables. Read it once, and share it. */
#pragma once

#include "client/login_data.h"
#include "client/player/player.h"

struct client_rules {
    struct login_data login;
    struct player_rules player;
};

/* False if the tables are missing, damaged, or offer no character. */
bool client_rules_read(struct client_rules *rules, const struct dat_files *files,
                       struct error *error);
