#include "admin/admin.h"

#include "admin/gap_groups.h"
#include "admin/print.h"
#include "ask/pages.h"
#include "base/run.h"
#include "text/unicode.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LINE_BYTES = 16384,
    MAX_WORDINGS = 50000,
    MAX_GROUPS = 200,
    SHOWN_WORDINGS = 4,
    JOURNAL_PATIENCE_MS = 120 * 1000,
};

static const char *const usual_logs[] = {"/var/log/messages", "/var/log/syslog"};
static const char *const kind_labels[GAP_KIND_COUNT] = {
    [GAP_NONE] = "unanswered", [GAP_UNSURE] = "unsure", [GAP_REJECTED] = "rejected"};

struct tally {
    struct map wordings;
    size_t questions;
    size_t newer;
    size_t damaged;
    size_t dropped;
    bool has_source;
};

static void read_line(struct tally *tally, const char *line)
{
    struct arena scratch = {0};
    struct gap gap;
    const enum gap_reading reading = gap_line_read(&scratch, line, &gap);
    tally->newer += reading == GAP_LINE_NEWER;
    tally->damaged += reading == GAP_LINE_DAMAGED;
    if (reading == GAP_LINE_READ && tally->wordings.entries.count >= MAX_WORDINGS) {
        tally->dropped++;
    } else if (reading == GAP_LINE_READ) {
        gap_groups_count(&tally->wordings, &gap);
        tally->questions++;
    }
    arena_release(&scratch);
}

static int read_log(struct tally *tally, const char *path, struct error *error)
{
    FILE *file = str_eq(path, "-") ? stdin : fopen(path, "re");
    if (!file)
        return error_set(error, ERROR_FILE, "%s: %s", path, strerror(errno));
    char line[LINE_BYTES];
    const char *problem = NULL;
    for (bool is_first = true; !problem && fgets(line, sizeof line, file); is_first = false) {
        if (is_first && (str_after(line, "\x1F\x8B") ||
                         str_after(line, "\xFD"
                                         "7zXZ") ||
                         str_after(line, "LPKSHHRH")))
            problem = "not text; pipe it through zcat, xzcat or journalctl --file";
        else
            read_line(tally, line);
    }
    problem = ferror(file) ? strerror(errno) : problem;
    if (file != stdin)
        fclose(file);
    tally->has_source = true;
    return problem ? error_set(error, ERROR_FILE, "%s: %s", path, problem) : 0;
}

static void read_journal(struct task *task)
{
    struct tally *tally = task->context;
    const struct strings lines = str_lines(task->out.arena, buf_text(&task->out));
    VEC_EACH (line, &lines)
        read_line(tally, *line);
    tally->has_source = task->outcome == RUN_EXITED && task->exit_status == 0;
    /* It says so if it shows only the caller's own lines. */
    const struct strings remarks = str_split(task->out.arena, buf_text(&task->err), "\n");
    if (remarks.count)
        admin_print(stderr, "hpchelp-admin: journalctl: %s\n",
                    unicode_printable(task->out.arena, remarks.items[0]));
    if (task->outcome == RUN_TIMED_OUT || task->outcome == RUN_FLOODED)
        fputs("hpchelp-admin: the journal was read only in part\n", stderr);
}

/* What is piped in; else the journal; else, since it copies the journal, the syslog file. */
static int read_usual(struct session *session, struct tally *tally, struct error *error)
{
    struct stat input;
    if (fstat(STDIN_FILENO, &input) == 0 && (S_ISFIFO(input.st_mode) || S_ISREG(input.st_mode)))
        return read_log(tally, "-", error);
    static const char *const argv[] = {"journalctl", "--identifier=hpchelp", "--output=cat",
                                       "--all",      "--no-pager",           NULL};
    struct runner runner = {.arena = session->arena,
                            .search_path = probe_search_path(session->arena, &session->settings),
                            .deadline = run_clock_ms() + JOURNAL_PATIENCE_MS};
    runner_start(&runner, &(struct task){.argv = argv, .done = read_journal, .context = tally});
    while (runner_wait(&runner))
        continue;
    for (size_t i = 0; i < COUNT_OF(usual_logs) && !tally->questions; i++)
        if (access(usual_logs[i], R_OK) == 0 && read_log(tally, usual_logs[i], error) < 0)
            return -1;
    if (!tally->has_source)
        fputs("hpchelp-admin: no journal or syslog file can be read here; name the log\n", stderr);
    return 0;
}

/* The answer or page that the question gets today, unless its askers rejected that; else NULL. */
static const char *present_answer(struct session *session, const struct wording *wording)
{
    struct report *report = &session->report;
    const char *question = unicode_fold(session->arena, wording->text);
    const struct matches matches = search_question(&session->kb.db, question, 1);
    if (session_language(session, wording->lang))
        session_speak(session, session_language(session, wording->lang));
    report->pages = (struct excerpts){0};
    report->answers = (struct answers){0};
    const bool is_sure = matches.confidence == CONFIDENCE_SURE && matches.ids.count &&
                         session_add_answer(session, matches.ids.items[0]);
    report->status = is_sure ? REPORT_ANSWERED : REPORT_UNSURE;
    pages_add(session, question, &matches, 1);
    const char *name = NULL;
    if (report_shows_page(report) && !wording->counts.by_kind[GAP_REJECTED])
        name = report->pages.items[0].name;
    else if (is_sure)
        name = matches.ids.items[0];
    return strings_has(&wording->rejected, name) ? NULL : name;
}

static void print_group(struct session *session, const struct gap_group *group)
{
    struct arena *arena = session->arena;
    const struct wording *first = group->wordings.items[0];
    struct strings langs = {0};
    struct strings rejected = {0};
    VEC_EACH (wording, &group->wordings) {
        strings_add_new(arena, &langs, (*wording)->lang);
        VEC_EACH (id, &(*wording)->rejected)
            strings_add_new(arena, &rejected, *id);
    }
    struct buf details = {.arena = arena};
    for (size_t kind = 0; kind < GAP_KIND_COUNT; kind++)
        if (group->counts.by_kind[kind])
            buf_join(&details, ", ",
                     arena_printf(arena, "%zu %s", group->counts.by_kind[kind], kind_labels[kind]));
    if (rejected.count)
        buf_printf(&details, " (%s)", strings_join(arena, &rejected, ", "));
    admin_print(stdout, "\n%5zu  %s\n", group->counts.all, first->text);
    for (size_t i = 1; i < group->wordings.count && i < SHOWN_WORDINGS; i++)
        admin_print(stdout, "       %s\n", group->wordings.items[i]->text);
    if (group->wordings.count > SHOWN_WORDINGS)
        admin_print(stdout, "       and %zu more\n", group->wordings.count - SHOWN_WORDINGS);
    admin_print(stdout, "       [%s; %s]\n", buf_text(&details), strings_join(arena, &langs, ", "));
    const char *answer = present_answer(session, first);
    if (answer && !strings_has(&rejected, answer))
        admin_print(stdout, "       now answered by %s\n", unicode_printable(arena, answer));
}

static void print_tally(struct session *session, const struct tally *tally)
{
    const struct {
        size_t count;
        const char *why;
    } skipped[] = {
        {tally->newer, "a newer hpchelp wrote them"},
        {tally->damaged, "damaged"},
        {tally->dropped, "too many different questions; give a shorter period"},
    };
    for (size_t i = 0; i < COUNT_OF(skipped); i++)
        if (skipped[i].count)
            admin_print(stderr, "hpchelp-admin: lines skipped: %zu (%s)\n", skipped[i].count,
                        skipped[i].why);
    if (!tally->questions) {
        admin_print(stdout, "No questions were logged.%s\n",
                    session->settings.logs_gaps
                        ? ""
                        : " Logging is off here: set 'gaps = on' in /etc/hpchelp.conf.");
        return;
    }
    session_prepare_search(session);
    const struct gap_groups groups = gap_groups_make(&session->kb.db, &tally->wordings);
    admin_print(stdout, "Questions: %zu. Groups: %zu%s.\n", tally->questions, groups.count,
                groups.count > MAX_GROUPS
                    ? arena_printf(session->arena, ", of which the largest %d follow", MAX_GROUPS)
                    : "");
    for (size_t i = 0; i < groups.count && i < MAX_GROUPS; i++)
        print_group(session, &groups.items[i]);
}

static int run(struct session *session, const struct admin_call *call)
{
    const struct options options = {
        .lang = "en", .index = call->index, .scheduler = "slurm", .no_probe = true};
    struct error *error = &session->report.error;
    struct tally tally = {.wordings.arena = call->arena};
    if (session_start(session, call->arena, &options) < 0 || session_open(session) < 0)
        return -1;
    VEC_EACH (path, &call->operands)
        if (read_log(&tally, *path, error) < 0)
            return -1;
    if (!call->operands.count && read_usual(session, &tally, error) < 0)
        return -1;
    print_tally(session, &tally);
    return kb_check(&session->kb, error);
}

enum admin_status admin_gaps(const struct admin_call *call)
{
    struct session session;
    const enum admin_status status =
        run(&session, call) < 0 ? admin_fail(&session.report.error) : ADMIN_OK;
    session_close(&session);
    return status;
}
