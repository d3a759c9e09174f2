/* The layouts of login_messages.h. */
#include "protocol/codec_local.h"

static void listed_character(struct codec *codec, struct listed_character *character)
{
    codec_begin(codec, "character");
    codec_id(codec, "guid", &character->guid);
    codec_text(codec, "name", &character->name);
    codec_u32(codec, "deleting", &character->deleting);
    codec_end(codec);
}

LAYOUT(character_list)
{
    struct character_list *list = &message->character_list;
    codec_skip(codec, 4);
    list->count = codec_list_count(codec, list->count, 12);
    CODEC_EACH(codec, "characters", list->characters, list->count, listed_character);
    codec_skip(codec, 4);
    codec_u32(codec, "slots", &list->slots);
    codec_text(codec, "account", &list->account);
    codec_u32(codec, "global_chat", &list->global_chat);
    codec_word(codec, 1); /* the account has the expansion */
}

LAYOUT(server_name)
{
    codec_i32(codec, "players_online", &message->server_name.players_online);
    codec_i32(codec, "session_limit", &message->server_name.session_limit);
    codec_text(codec, "world", &message->server_name.world);
}

static void number(struct codec *codec, uint32_t *value)
{
    codec_u32(codec, "item", value);
}

LAYOUT(ddd_interrogation)
{
    struct ddd_interrogation *ddd = &message->ddd_interrogation;
    codec_u32(codec, "region", &ddd->region);
    codec_u32(codec, "name_language", &ddd->name_language);
    codec_u32(codec, "product", &ddd->product);
    ddd->language_count = codec_list_count(codec, ddd->language_count, 4);
    CODEC_EACH(codec, "languages", ddd->languages, ddd->language_count, number);
}

/* The iterations that a file holds are runs: -k and then the first of k, or one by itself. */
static void ddd_file(struct codec *codec, struct ddd_file *file)
{
    codec_begin(codec, "file");
    codec_id(codec, "type", &file->type);
    codec_u32(codec, "id", &file->id);
    codec_i32(codec, "iterations", &file->iterations);
    if (codec_reads(codec)) {
        for (int64_t left = file->iterations; left > 0 && !codec->reader.failed;) {
            int64_t word = reader_i32(&codec->reader);
            left -= word < 0 ? -word - 1 : 1;
        }
    } else if (file->iterations > 0) {
        codec_word(codec, (uint32_t)-file->iterations);
        codec_word(codec, 1);
    }
    codec_end(codec);
}

LAYOUT(ddd_response)
{
    struct ddd_response *ddd = &message->ddd_response;
    codec_u32(codec, "language", &ddd->language);
    ddd->file_count = codec_list_count(codec, ddd->file_count, 12);
    CODEC_EACH(codec, "files", ddd->files, ddd->file_count, ddd_file);
}

static void looks(struct codec *codec, struct character_request *request)
{
    static const char *const names[GARMENT_COUNT][3] = {
        {"headgear_style", "headgear_colour", "headgear_hue"},
        {"shirt_style", "shirt_colour", "shirt_hue"},
        {"trousers_style", "trousers_colour", "trousers_hue"},
        {"footwear_style", "footwear_colour", "footwear_hue"},
    };
    codec_begin(codec, "looks");
    codec_u32(codec, "eyes", &request->eyes);
    codec_u32(codec, "nose", &request->nose);
    codec_u32(codec, "mouth", &request->mouth);
    codec_u32(codec, "hair_colour", &request->hair_colour);
    codec_u32(codec, "eye_colour", &request->eye_colour);
    codec_u32(codec, "hair_style", &request->hair_style);
    for (size_t i = 0; i < GARMENT_COUNT; i++) {
        codec_u32(codec, names[i][0], &request->garments[i].style);
        codec_u32(codec, names[i][1], &request->garments[i].colour);
    }
    codec_f64(codec, "skin_hue", &request->skin_hue);
    codec_f64(codec, "hair_hue", &request->hair_hue);
    for (size_t i = 0; i < GARMENT_COUNT; i++)
        codec_f64(codec, names[i][2], &request->garments[i].hue);
    codec_end(codec);
}

LAYOUT(create_character)
{
    struct character_request *request = &message->create_character;
    codec_text(codec, "account", &request->account);
    codec_word(codec, 1);
    codec_u32(codec, "heritage", &request->heritage);
    codec_u32(codec, "gender", &request->gender);
    looks(codec, request);
    codec_u32(codec, "template", &request->template_index);
    codec_u32(codec, "strength", &request->attributes[ATTRIBUTE_STRENGTH]);
    codec_u32(codec, "endurance", &request->attributes[ATTRIBUTE_ENDURANCE]);
    codec_u32(codec, "coordination", &request->attributes[ATTRIBUTE_COORDINATION]);
    codec_u32(codec, "quickness", &request->attributes[ATTRIBUTE_QUICKNESS]);
    codec_u32(codec, "focus", &request->attributes[ATTRIBUTE_FOCUS]);
    codec_u32(codec, "self", &request->attributes[ATTRIBUTE_SELF]);
    codec_skip(codec, 8); /* slot and class */
    request->skill_count = codec_list_count(codec, request->skill_count, 4);
    CODEC_EACH(codec, "skill_states", request->skill_states, request->skill_count, number);
    codec_text(codec, "character", &request->name);
    codec_u32(codec, "start_area", &request->start_area);
    codec_skip(codec, 8); /* neither an admin nor a sentinel */
}

LAYOUT(character_created)
{
    struct character_created *created = &message->character_created;
    codec_u32(codec, "result", &created->result);
    if (created->result != CREATION_DONE)
        return;
    codec_id(codec, "guid", &created->guid);
    codec_text(codec, "character", &created->name);
    codec_skip(codec, 4);
}

LAYOUT(choice)
{
    codec_id(codec, "guid", &message->choice.guid);
    codec_text(codec, "account", &message->choice.account);
}

LAYOUT(choice_by_slot)
{
    codec_text(codec, "account", &message->choice.account);
    codec_u32(codec, "slot", &message->choice.slot);
}

LAYOUT(boot)
{
    if (codec_reads(codec) ? reader_remaining(&codec->reader) > 0 : message->boot.reason != NULL)
        codec_text(codec, "reason", &message->boot.reason);
}

LAYOUT(boot_banned)
{
    codec_u32(codec, "seconds_left", &message->boot.seconds_left);
    layout_boot(codec, message);
}
