/* The server's reasons for refusing a request, in words. */
#pragma once

#include "protocol/message.h"

/* The WeenieError code that the message carries, or 0 if it has none or is only a notice. */
uint32_t refusal_code(const struct message *message);

/* Of a WeenieError's code. Never NULL. */
const char *refusal_text(uint32_t code);
