#include "fleet/notices.h"

#include "base/random.h"

enum notice_verdict notices_add(struct notices *notices, const char *kind, const char *detail)
{
    struct notice notice = {random_named(0, kind).state, random_named(0, detail).state};
    size_t of_kind = 0;
    for (size_t i = 0; i < notices->told.count; i++) {
        const struct notice *told = &notices->told.items[i];
        if (told->kind == notice.kind &&
            (told->detail == notice.detail || ++of_kind == NOTICES_PER_KIND))
            return NOTICE_OLD;
    }
    ARRAY_PUSH(NULL, &notices->told, notice);
    return of_kind + 1 == NOTICES_PER_KIND ? NOTICE_LAST : NOTICE_NEW;
}

void notices_release(struct notices *notices)
{
    ARRAY_RELEASE(&notices->told);
}
