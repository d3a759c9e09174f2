/* A message as a tree of named values, for printing. */
#pragma once

#include "protocol/message.h"

enum field_kind {
    FIELD_INTEGER,
    FIELD_ID, /* an integer that people read in hex */
    FIELD_BOOLEAN,
    FIELD_REAL,
    FIELD_TEXT,
    FIELD_GROUP, /* named fields follow, up to its FIELD_END */
    FIELD_LIST,  /* items follow, up to its FIELD_END; their names mean nothing */
    FIELD_END,
};

struct field {
    enum field_kind kind;
    const char *name;
    union {
        int64_t integer;
        double real;
        const char *text; /* UTF-8, with whatever control codes the sender put in it */
    };
};

typedef void field_visitor(void *context, const struct field *field);

/* Visits the fields that the message has on the wire, in that order. */
void message_list_fields(const struct message *message, field_visitor *visit, void *context);
