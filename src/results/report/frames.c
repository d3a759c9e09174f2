/* What clients saw: at a failure, in a fight, and at each place. */
#include "results/analysis/quantity.h"
#include "results/report/run_charts_local.h"

enum {
    MOST_PICTURED_PLACES = 32,
    LARGEST_PICTURE_BYTES = 100000,
};

enum subject {
    SUBJECT_FAILURE,
    SUBJECT_FIGHT,
    SUBJECT_PLACE,
};

static enum subject subject_of(const struct visit *visit)
{
    if (text_starts(visit->place, MOMENT_FAILURE))
        return SUBJECT_FAILURE;
    return strcmp(visit->place, MOMENT_FIGHT) == 0 ? SUBJECT_FIGHT : SUBJECT_PLACE;
}

static bool is_small_png(struct bytes png)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    return png.size > sizeof signature && png.size <= LARGEST_PICTURE_BYTES &&
           memcmp(png.data, signature, sizeof signature) == 0;
}

static const char *caption_of(struct document *document, const struct visit *visit)
{
    if (subject_of(visit) == SUBJECT_PLACE)
        return document_text(document, "client %d, lap %d", client_ordinal(visit->client),
                             visit->lap);
    return document_text(document, "client %d at %s", client_ordinal(visit->client),
                         duration_text(visit->elapsed).text);
}

/* Of the frames from `*next` on that have one place. Without a picture, it has no caption. */
static struct block take_block(struct document *document, const struct record *record, size_t *next)
{
    const struct stored_frame *frames = record->frames.items;
    const char *place = frames[*next].visit.place;
    struct block block = {.kind = BLOCK_PICTURES, .name = document_text(document, "%s", place)};
    for (size_t count = 0; *next < record->frames.count; ++*next) {
        const struct stored_frame *frame = &frames[*next];
        if (strcmp(frame->visit.place, place) != 0)
            break;
        if (count < COUNT_OF(block.pictures) && is_small_png(frame->png))
            block.pictures[count++] =
                (struct picture){caption_of(document, &frame->visit), frame->png};
    }
    return block;
}

void run_charts_add_frames(struct document *document, const struct record *record)
{
    size_t places = 0;
    for (enum subject subject = 0; subject <= SUBJECT_PLACE; subject++) {
        for (size_t i = 0; i < record->frames.count;) {
            if (subject_of(&record->frames.items[i].visit) != subject) {
                i++;
                continue;
            }
            struct block block = take_block(document, record, &i);
            if (block.pictures[0].caption && places++ == 0)
                document_heading(document, "Frames");
            if (block.pictures[0].caption && places <= MOST_PICTURED_PLACES)
                document_add(document, block);
        }
    }
    if (places > MOST_PICTURED_PLACES)
        document_paragraph(document, document_text(document, "The frames view has %zu more places.",
                                                   places - MOST_PICTURED_PLACES));
}
