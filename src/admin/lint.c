#include "admin/admin.h"

#include "admin/audit.h"
#include "admin/print.h"
#include "admin/survey.h"
#include "base/file.h"
#include "pack/lint.h"
#include "pack/pack.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static enum survey_result survey(struct session *session, const char **why)
{
    const struct site *site = &session->snapshot.site;
    *why = "this host is in none of the pack's clusters (name one with --cluster)";
    return site->clusters.count && !site->cluster ? SURVEY_ABSENT : survey_cluster(session, why);
}

static enum admin_status audit_index(const struct admin_call *call, struct audit *audit,
                                     const char *index)
{
    struct session session;
    enum admin_status status = ADMIN_OK;
    if (admin_open_session(call, index, &session) < 0) {
        status = admin_fail(&session.report.error);
    } else {
        const char *why = NULL;
        const enum survey_result result = survey(&session, &why);
        if (result != SURVEY_MADE)
            admin_print(result == SURVEY_FAILED ? stderr : stdout,
                        "%s: not held against a cluster, because %s\n", audit->pack, why);
        status = result == SURVEY_FAILED ? ADMIN_UNCHECKED : ADMIN_OK;
        session_speak(&session, "en");
        session.snapshot.submitter.knows_scheduler =
            result == SURVEY_MADE || session.snapshot.site.scheduler;
        audit->session = &session;
        audit->is_live = result == SURVEY_MADE;
        audit_facts(audit);
        audit_texts(audit);
        audit_questions(audit);
        audit->session = NULL;
    }
    session_close(&session);
    return status;
}

/* Questions are asked of a real index, built in a folder of its own. */
static enum admin_status audit_site(const struct admin_call *call, struct reader *reader,
                                    struct library *library)
{
    struct arena *arena = call->arena;
    struct audit audit = {.reader = reader, .library = library, .pack = call->operands.items[0]};
    struct import import = {.arena = arena};
    struct error error = {0};
    if (docs_load(&import, audit.pack, &call->docs, library, &error) < 0)
        return admin_fail(&error);
    VEC_EACH (fault, &import.faults)
        strings_add_new(arena, &reader->problems, *fault);
    const char *place = str_empty(getenv("TMPDIR")) ? "/tmp" : getenv("TMPDIR");
    char *folder = arena_printf(arena, "%s/hpchelp-lint-XXXXXX", place);
    if (!mkdtemp(folder)) {
        error_set(&error, ERROR_FILE, "%s: %s", place, strerror(errno));
        return admin_fail(&error);
    }
    const char *index = arena_printf(arena, "%s/site.db", folder);
    const enum admin_status status =
        kb_write(arena, library, admin_core_index(arena, audit.pack), index, &error) < 0
            ? admin_fail(&error)
            : audit_index(call, &audit, index);
    unlink(index);
    rmdir(folder);
    return status;
}

enum admin_status admin_lint(const struct admin_call *call)
{
    if (call->operands.count != 1)
        return admin_usage("lint takes one PACK");
    const char *pack = call->operands.items[0];
    struct reader reader = {.arena = call->arena,
                            .documentation = docs_locations(call->arena, &call->docs)};
    struct library library = {0};
    struct error error = {0};
    if (admin_load_pack(&reader, pack, &library, &error) < 0)
        return admin_fail(&error);
    enum admin_status status = reader.problems.count ? ADMIN_BAD_INPUT : ADMIN_OK;
    const struct strings languages =
        catalog_languages(call->arena, file_installed(call->arena, "share/hpchelp/locale"));
    lint_library(&reader, &library, &languages);
    if (status == ADMIN_OK && !pack_is_core(call->arena, pack))
        status = audit_site(call, &reader, &library);
    admin_print_problems(&reader);
    if (reader.problems.count && status != ADMIN_BAD_INPUT)
        return ADMIN_PROBLEMS;
    if (status == ADMIN_OK)
        admin_print(stdout, "%s: no problems\n", pack);
    return status;
}
