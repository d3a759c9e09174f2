/* The server's reasons for refusing a request, in words. */
#pragma once

#include "base/common.h"

/* Of a WeenieError's code. Never NULL. */
const char *refusal_text(uint32_t code);
