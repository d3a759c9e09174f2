#include "client/rules.h"

#include "dat/record.h"

bool client_rules_read(struct client_rules *rules, const struct dat_files *files,
                       struct error *error)
{
    *rules = (struct client_rules){0};
    if (!login_data_read(&rules->login, files, error))
        return false;
    struct arena arena = {0};
    const struct dat_skill_table *table =
        dat_load_skill_table(files, DAT_SKILL_TABLE_ID, &arena, error);
    for (uint32_t i = 0; table && i < table->skill_count; i++) {
        if (table->skills[i].id == SKILL_RUN)
            rules->run = table->skills[i].formula;
        if (table->skills[i].id == SKILL_JUMP)
            rules->jump = table->skills[i].formula;
    }
    arena_release(&arena);
    return table != NULL;
}
