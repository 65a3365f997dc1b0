#include "admin/admin.h"

#include "admin/print.h"
#include "ask/config.h"
#include "ask/notices.h"
#include "base/file.h"
#include "kb/documents.h"
#include "read/notices.h"
#include "text/unicode.h"

#include <stdio.h>

/* All that `explains` may name. */
static struct strings valid_names(struct session *session)
{
    struct arena *arena = session->arena;
    struct strings names = finding_codes(arena);
    const struct strings others[] = {strings_of(arena, probe_names),
                                     strings_of(arena, subject_names),
                                     documents_ids(&session->kb.db)};
    strings_add(arena, &names, "all");
    for (size_t i = 0; i < COUNT_OF(others); i++)
        VEC_EACH (name, &others[i])
            strings_add(arena, &names, *name);
    return names;
}

static void check_names(struct arena *arena, const char *place, const struct strings *names,
                        const struct strings *valid, struct strings *problems)
{
    VEC_EACH (name, names)
        if (valid->count && !strings_has(valid, *name) && !str_eq(*name, "all"))
            strings_add(arena, problems,
                        arena_printf(arena, "%s: unknown name '%s'; the nearest is '%s'", place,
                                     *name, str_nearest(*name, valid)));
}

static enum admin_status review(struct session *session, struct notice_file file)
{
    struct arena *arena = session->arena;
    struct strings problems = {0};
    struct notices notices = {0};
    const char *text = notices_read(arena, file, &problems);
    if (text)
        notices_parse(arena, file.path, text, &notices, &problems);
    const struct strings valid = valid_names(session);
    const int64_t now = session->snapshot.now;
    VEC_EACH (notice, &notices) {
        const char *place = arena_printf(arena, "%s:%zu", file.path, notice->line);
        check_names(arena, place, &notice->explains, &valid, &problems);
        check_names(arena, place, &notice->clusters, &session->snapshot.site.clusters, &problems);
        const char *state = now < notice->start ? "not yet" : now < notice->end ? "active" : "over";
        admin_print(stdout, "%s: %s: %s\n", place, state,
                    unicode_printable(arena, notice->texts.items[0].text));
    }
    if (!notices.count && !problems.count)
        admin_print(stdout, "%s: no notices\n", file.path ? file.path : "/etc/hpchelp.notices");
    VEC_EACH (problem, &problems)
        admin_print(stderr, "%s\n", unicode_printable(arena, *problem));
    return !text ? ADMIN_BAD_INPUT : problems.count ? ADMIN_PROBLEMS : ADMIN_OK;
}

enum admin_status admin_notices(const struct admin_call *call)
{
    if (call->operands.count > 1)
        return admin_usage("notices takes at most one FILE");
    const char *named = call->operands.count ? call->operands.items[0] : NULL;
    struct error error = {0};
    if (named && !file_exists(named)) {
        error_set(&error, ERROR_FILE, "%s: no such file", named);
        return admin_fail(&error);
    }
    struct session session;
    session_start(&session, call->arena, &(struct options){.lang = "en", .no_probe = true});
    const enum admin_status status =
        session_open(&session) < 0
            ? admin_fail(&session.report.error)
            : review(&session, named ? (struct notice_file){named, false}
                                     : notices_find(call->arena, &session.settings));
    session_close(&session);
    return status;
}
