/* What a script can use, as definitions for lua-language-server. */
#pragma once

#include <stdio.h>

void bot_types_print(FILE *out);
