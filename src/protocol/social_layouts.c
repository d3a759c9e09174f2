/* The layouts of dealings with others: vendors, fellowships, trades and questions. */
#include "protocol/codec_local.h"

enum {
    LEAST_WARE_BYTES = 28,
    LEAST_FELLOW_BYTES = 48,
};

#define STOCK_BITS 0x00FFFFFFU

/* The stock is a signed number of 24 bits, under a byte of ones. */
static void ware(struct codec *codec, struct listed_ware *ware)
{
    codec_begin(codec, "ware");
    uint32_t stock = codec_word(codec, (uint32_t)ware->stock | ~STOCK_BITS) & STOCK_BITS;
    if (codec_reads(codec))
        ware->stock = stock == STOCK_BITS ? -1 : (int32_t)stock;
    codec_note(codec, "stock", FIELD_INTEGER, ware->stock);
    codec_id(codec, "guid", &ware->guid);
    struct weenie_description copy = ware->weenie; /* the list of a message to write is const */
    codec_weenie(codec, codec_reads(codec) ? &ware->weenie : &copy);
    codec_end(codec);
}

LAYOUT(vendor)
{
    struct vendor_list *vendor = &message->vendor;
    const char *currency_name = NULL;
    codec_id(codec, "guid", &vendor->guid);
    codec_id(codec, "item_types", &vendor->terms.item_types);
    codec_i32(codec, "least_value", &vendor->terms.least_value);
    codec_i32(codec, "most_value", &vendor->terms.most_value);
    codec_boolean(codec, "buys_magic", &vendor->terms.buys_magic);
    codec_f32(codec, "buying_rate", &vendor->terms.buying_rate);
    codec_f32(codec, "selling_rate", &vendor->terms.selling_rate);
    codec_u32(codec, "currency", &vendor->terms.currency);
    codec_skip(codec, 4); /* how much of it the player has */
    codec_text(codec, NULL, &currency_name);
    vendor->count = codec_list_count(codec, vendor->count, LEAST_WARE_BYTES);
    CODEC_EACH(codec, "wares", vendor->wares, vendor->count, ware);
}

static void fellow(struct codec *codec, struct fellow_update *fellow)
{
    static const char *const names[][VITAL_COUNT] = {
        {"maximum_health", "maximum_stamina", "maximum_mana"},
        {"health", "stamina", "mana"},
    };
    codec_begin(codec, "fellow");
    codec_id(codec, "guid", &fellow->guid);
    codec_skip(codec, 8); /* experience and luminance that are yet to be shared */
    codec_u32(codec, "level", &fellow->level);
    for (size_t i = 0; i < VITAL_COUNT; i++)
        codec_u32(codec, names[0][i], &fellow->maximum_vitals[i]);
    for (size_t i = 0; i < VITAL_COUNT; i++)
        codec_u32(codec, names[1][i], &fellow->vitals[i]);
    codec_skip(codec, 4); /* whether it shares loot */
    codec_text(codec, "name", &fellow->name);
    codec_end(codec);
}

LAYOUT(fellow)
{
    fellow(codec, &message->fellow);
    codec_skip(codec, 4); /* what has changed */
}

LAYOUT(fellowship)
{
    struct fellowship_update *fellowship = &message->fellowship;
    fellowship->count = codec_table_count(codec, fellowship->count, LEAST_FELLOW_BYTES);
    CODEC_EACH(codec, "fellows", fellowship->fellows, fellowship->count, fellow);
    codec_text(codec, "name", &fellowship->name);
    codec_id(codec, "leader", &fellowship->leader);
    codec_boolean(codec, "shares_experience", &fellowship->shares_experience);
    codec_boolean(codec, "shares_evenly", &fellowship->shares_evenly);
    codec_boolean(codec, "open", &fellowship->open);
    codec_boolean(codec, "locked", &fellowship->locked);
    codec_rest(codec, "history_bytes", &fellowship->history);
}

LAYOUT(trade_opening)
{
    codec_id(codec, "initiator", &message->trade_opening.initiator);
    codec_id(codec, "partner", &message->trade_opening.partner);
    codec_skip(codec, 8); /* a stamp, always 0 */
}

LAYOUT(trade_addition)
{
    codec_id(codec, "item", &message->trade_addition.item);
    codec_u32(codec, "side", &message->trade_addition.side);
    codec_skip(codec, 4); /* its place in the window */
}

LAYOUT(confirmation)
{
    codec_u32(codec, "type", &message->confirmation.type);
    codec_u32(codec, "context", &message->confirmation.context);
    codec_text(codec, "text", &message->confirmation.text);
}
