/* The UDP datagrams of a pcap or pcapng file. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "protocol/transcript.h"

/*
 * Adds each to the transcript, with times from the file's first frame. "-" is standard input. False
 * if the file cannot be opened, has a link type that is not known here, is damaged, or overfills
 * the transcript; what came before that has then been added.
 */
bool capture_read(const char *path, struct transcript *transcript, struct error *error);

/* The same for a file that is open, which it closes. */
bool capture_read_stream(FILE *file, const char *path, struct transcript *transcript,
                         struct error *error);
