#include "cli/cli.h"

#include "ask/collect.h"
#include "base/file.h"
#include "probe/submitter.h"
#include "read/script.h"
#include "report/script.h"
#include "text/message.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { SCRIPT_LIMIT = 4 * MIB }; /* Slurm's own, unless a site raises it */
enum { PIECE_LIMIT = 200000 };   /* each costs about a kilobyte */

static size_t count_pieces(const struct buf *content)
{
    size_t count = 0;
    for (size_t i = 1; i < content->length; i++) {
        const char byte = content->bytes[i];
        if (byte && strchr("\n\r;&|()`", byte))
            count += byte != '\n' || content->bytes[i - 1] != '\r';
        else
            count += isblank((unsigned char)byte) && !isspace((unsigned char)content->bytes[i - 1]);
    }
    return count;
}

static int read_input(struct buf *content, struct error *error)
{
    if (file_drain(STDIN_FILENO, content) < 0)
        return error_set(error, ERROR_FILE, "-: %s", strerror(errno));
    return content->overflow ? error_set(error, ERROR_FILE, "-: larger than %d bytes", SCRIPT_LIMIT)
                             : 0;
}

static int add_script(struct session *session, const char *name)
{
    struct snapshot *snapshot = &session->snapshot;
    struct error *error = &session->report.error;
    struct buf content = {.arena = session->arena, .limit = SCRIPT_LIMIT};
    struct job_script script = {.name = name, .is_piped = str_eq(name, "-")};
    if ((script.is_piped ? read_input(&content, error) : file_read(name, &content, error)) < 0)
        return -1;
    if (count_pieces(&content) > PIECE_LIMIT)
        return error_set(error, ERROR_FILE, "%s: more than %d words and lines", name, PIECE_LIMIT);
    const bool is_pbs = snapshot->submitter.knows_scheduler ? snapshot->scheduler == SCHEDULER_PBS
                                                            : str_ends(name, ".pbs");
    if (!script_read(session->arena, buf_text(&content), content.length,
                     is_pbs ? DIALECT_PBS : DIALECT_SLURM, &snapshot->submitter.variables, &script))
        return error_set(error, ERROR_FILE, "%s: binary data, not a job script", name);
    *VEC_ADD(session->arena, &snapshot->scripts) = script;
    return 0;
}

static void learn_surroundings(struct session *session)
{
    struct snapshot *snapshot = &session->snapshot;
    const char *path = probe_search_path(session->arena, &session->settings);
    if (!session->replay)
        submitter_look_around(snapshot);
    snapshot->submitter.knows_scheduler =
        session->replay || session->options.scheduler || snapshot->site.scheduler ||
        snapshot->scheduler == SCHEDULER_PBS ||
        (!session->options.no_probe && file_find_program(session->arena, "squeue", path));
    VEC_EACH (rule, &snapshot->site.script_rules) {
        const char *const wishes[] = {"en", snapshot->site.language, session->report.catalog.lang};
        for (size_t wish = 0; wish < COUNT_OF(wishes); wish++)
            for (size_t i = 0; i < rule->languages.count; i++)
                if (str_eq(rule->languages.items[i], wishes[wish]))
                    rule->message = rule->messages.items[i];
    }
}

static void note_gaps(struct session *session)
{
    const struct site *site = &session->snapshot.site;
    if (session->options.no_probe)
        session_note(session, site->name ? SAY("Because of `--no-probe`, only the limits that your "
                                               "centre has written down were checked.")
                                         : SAY("Because of `--no-probe`, the cluster's partitions "
                                               "and limits were not checked."));
    struct strings paths = {0};
    VEC_EACH (fetch, &session->snapshot.fetches)
        if (probe_is_local((*fetch)->source) && (*fetch)->status != STATUS_OK)
            strings_add_new(session->arena, &paths, (*fetch)->key);
    VEC_EACH (need, &session->report.diagnosis.needs)
        if (probe_is_local(need->source))
            strings_add_new(session->arena, &paths, need->key);
    if (paths.count)
        session_note(session, SAY("These paths could not be checked: {names}.",
                                  TEXT("names", strings_join(session->arena, &paths, ", "))));
}

/* Nothing but the patch may reach standard output. */
static void make_patch(struct session *session)
{
    struct report *report = &session->report;
    int64_t withheld = 0;
    report->layout = LAYOUT_PATCH;
    report->text = script_patch(report, &withheld);
    if (withheld)
        strings_add(
            session->arena, &session->warnings,
            message_text(
                &report->catalog,
                SAY_COUNT(
                    "The patch leaves out {count} line that holds a secret or a control character.",
                    "The patch leaves out {count} lines that hold a secret or a control character.",
                    withheld)));
}

int cli_check(struct session *session, const struct strings *operands)
{
    struct report *report = &session->report;
    struct strings names = {0};
    if (!operands->count)
        return error_set(&report->error, ERROR_USAGE, "hpchelp check [--diff] SCRIPT...");
    learn_surroundings(session);
    VEC_EACH (name, operands) {
        if (!strings_has(&names, *name) && add_script(session, *name) < 0)
            return -1;
        strings_add(session->arena, &names, *name);
    }
    report->layout = LAYOUT_SCRIPTS;
    collect(session, &(struct inquiry){.subjects = BIT(SUBJECT_SCRIPT)});
    note_gaps(session);
    if (session->options.wants_patch)
        make_patch(session);
    VEC_EACH (finding, &report->diagnosis.findings)
        if ((*finding)->severity == SEVERITY_ERROR)
            return EXIT_FOUND;
    return EXIT_FINE;
}
