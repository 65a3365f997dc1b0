#include "report/ticket.h"

#include "report/page.h"
#include "report/wording.h"
#include "text/message.h"
#include "text/unicode.h"

#include <string.h>
#include <time.h>

enum { MAX_JOBS = 3, LOG_LINES = 12, MAX_LINE_WIDTH = 300, MAX_SUBJECT_WIDTH = 70, INDENT = 4 };
enum { MAX_GREETING_WIDTH = 24, LAST_SIGNAL = 64 };

struct sheet {
    struct page page;
    struct arena *arena;
    const struct report *report;
};

static void say(struct sheet *sheet, const struct phrase *phrase)
{
    page_verbatim(&sheet->page, 0, STYLE_PLAIN, message_text(&sheet->report->catalog, phrase));
}

/* Nothing, if the value is not known. */
static void row(struct sheet *sheet, const char *source, const char *value)
{
    if (!str_empty(value))
        say(sheet, SAY(source, TEXT("value", value)));
}

static void quote(struct sheet *sheet, const char *text)
{
    page_verbatim(&sheet->page, INDENT, STYLE_PLAIN, text);
}

/* With its zone, since staff will look for it in a log. */
static const char *moment(struct arena *arena, int64_t seconds)
{
    const time_t time = (time_t)seconds;
    struct tm local;
    char text[64] = "";
    if (seconds > 0 && localtime_r(&time, &local))
        strftime(text, sizeof text, "%Y-%m-%d %H:%M:%S %z", &local);
    return arena_strdup(arena, text);
}

static const char *with_remark(struct arena *arena, const char *text, const char *remark)
{
    return text && remark ? arena_printf(arena, "%s (%s)", text, remark) : text ? text : remark;
}

static const char *cluster_of(const struct snapshot *snapshot)
{
    return snapshot->site.cluster ? snapshot->site.cluster : snapshot->cluster;
}

static void write_origin(struct sheet *sheet)
{
    const struct snapshot *snapshot = sheet->report->snapshot;
    page_gap(&sheet->page);
    row(sheet, N_("User: {value}"), snapshot->user);
    row(sheet, N_("Cluster: {value}"),
        with_remark(sheet->arena, cluster_of(snapshot), snapshot->site.name));
    row(sheet, N_("Host: {value}"), snapshot->host);
    row(sheet, N_("Date: {value}"), moment(sheet->arena, snapshot->now));
}

/* Only accounting knows the command line. */
static const char *command_of(const struct snapshot *snapshot, const struct job *job)
{
    VEC_EACH (past, &snapshot->accounted)
        if (str_eq(past->number, job->number) && past->outcome.submit_line)
            return past->outcome.submit_line;
    return job->outcome.submit_line;
}

static void write_state(struct sheet *sheet, const struct job *job)
{
    const struct exit_status *exit = &job->outcome.exit;
    const int64_t code = job->outcome.pbs_code ? job->outcome.pbs_code : exit->code;
    const bool has_ended = job->state == JOB_ENDED;
    row(sheet, N_("State: {value}"),
        with_remark(sheet->arena, job->state_name, job->state == JOB_WAITING ? job->reason : NULL));
    /* Slurm's 0:125 for running out of memory names no signal, and no success either. */
    const bool is_mark = exit->signal > LAST_SIGNAL;
    if (has_ended && is_mark)
        row(sheet, N_("Exit code: {value}"),
            arena_printf(sheet->arena, "%lld:%lld", (long long)code, (long long)exit->signal));
    else if (has_ended && (exit->code != UNKNOWN || job->outcome.pbs_code))
        row(sheet, N_("Exit code: {value}"), arena_printf(sheet->arena, "%lld", (long long)code));
    if (has_ended && exit->signal > 0 && !is_mark)
        row(sheet, N_("Signal: {value}"),
            arena_printf(sheet->arena, "%lld", (long long)exit->signal));
    row(sheet, N_("Node: {value}"), job->nodes);
    row(sheet, N_("Submitted: {value}"), moment(sheet->arena, job->submitted));
    row(sheet, N_("Started: {value}"), job->nodes ? moment(sheet->arena, job->start) : NULL);
    row(sheet, N_("Ended: {value}"), has_ended ? moment(sheet->arena, job->end) : NULL);
}

/* Diagnosis cites only a log that is of this run. */
static bool is_cited(const struct report *report, const struct log_file *file)
{
    VEC_EACH (finding, &report->diagnosis.findings)
        if (str_eq((*finding)->file, file->path))
            return true;
    return false;
}

static void write_log(struct sheet *sheet, const struct job_log *log)
{
    row(sheet, N_("Options in the script: {value}"),
        strings_join(sheet->arena, &log->directives, " "));
    VEC_EACH (file, &log->files) {
        const size_t count = is_cited(sheet->report, file) ? file->lines.count : 0;
        row(sheet, count ? N_("End of the log {value}:") : N_("Log: {value}"), file->path);
        for (size_t i = count > LOG_LINES ? count - LOG_LINES : 0; i < count; i++)
            quote(sheet, unicode_shorten(sheet->arena, file->lines.items[i].text, MAX_LINE_WIDTH));
    }
}

static void write_job(struct sheet *sheet, const char *id)
{
    const struct snapshot *snapshot = sheet->report->snapshot;
    const struct job *job = snapshot_job(snapshot, id);
    page_gap(&sheet->page);
    row(sheet, N_("Job: {value}"),
        job ? with_remark(sheet->arena, job_shown_id(job), job->name) : id);
    if (!job)
        return;
    write_state(sheet, job);
    row(sheet,
        snapshot->scheduler == SCHEDULER_PBS ? N_("Queue: {value}") : N_("Partition: {value}"),
        job->partition);
    row(sheet, N_("Account: {value}"), job->account);
    row(sheet, N_("Resources: {value}"), job->select ? job->select : job->resources.listed);
    if (job->time_limit > 0 && job->time_limit != UNLIMITED)
        row(sheet, N_("Time limit: {value}"), units_clock(sheet->arena, job->time_limit));
    row(sheet, N_("Directory: {value}"), job->work_dir);
    row(sheet, N_("Command: {value}"), command_of(snapshot, job));
    row(sheet, N_("Script: {value}"), job->script);
    VEC_EACH (log, &snapshot->logs)
        if (str_eq(log->job, job->number))
            write_log(sheet, log);
}

/* Those of the findings, which for an array are the tasks that tell most. */
static void write_jobs(struct sheet *sheet, const char *named)
{
    struct strings ids = {0};
    VEC_EACH (finding, &sheet->report->diagnosis.findings)
        if ((*finding)->job && ids.count < MAX_JOBS)
            strings_add_new(sheet->arena, &ids, (*finding)->job);
    if (named && !ids.count)
        strings_add(sheet->arena, &ids, named);
    VEC_EACH (id, &ids)
        write_job(sheet, *id);
}

static void write_finding(struct sheet *sheet, const struct finding *finding)
{
    const struct catalog *catalog = &sheet->report->catalog;
    const struct line message = wording_sentences(catalog, finding, 0, SIZE_MAX);
    page_verbatim(&sheet->page, 0, STYLE_PLAIN,
                  arena_printf(sheet->arena, "- [%s] %s", finding_type(finding->kind)->code,
                               line_text(&message)));
    if (finding->file && finding->line)
        quote(sheet,
              arena_printf(sheet->arena, "%s:%lld", finding->file, (long long)finding->line));
    if (finding->evidence)
        quote(sheet, finding->evidence);
    VEC_EACH (fix, &finding->fixes) {
        if (fix->lead)
            page_verbatim(&sheet->page, INDENT / 2, STYLE_PLAIN, message_text(catalog, fix->lead));
        quote(sheet, fix->command);
    }
}

static void write_findings(struct sheet *sheet)
{
    const struct report *report = sheet->report;
    const struct lines unchecked = wording_unchecked(&report->catalog, report->snapshot);
    page_gap(&sheet->page);
    if (!report->snapshot->fetches.count)
        say(sheet, SAY("Nothing was checked, because of `--no-probe`."));
    else if (report->diagnosis.findings.count)
        say(sheet, SAY("What hpchelp found:"));
    else
        say(sheet, SAY("hpchelp found nothing wrong in what it could check."));
    VEC_EACH (finding, &report->diagnosis.findings)
        write_finding(sheet, *finding);
    VEC_EACH (line, &unchecked)
        page_verbatim(&sheet->page, 0, STYLE_PLAIN,
                      arena_printf(sheet->arena, "? %s", line_text(line)));
}

static void write_attempts(struct sheet *sheet, const struct ticket *ticket)
{
    const struct strings *questions = &ticket->occasion.attempts.questions;
    page_gap(&sheet->page);
    if (questions->count)
        say(sheet, SAY("Questions already asked:"));
    VEC_EACH (question, questions)
        quote(sheet, unicode_shorten(sheet->arena, *question, MAX_LINE_WIDTH));
    if (ticket->read.count)
        say(sheet, SAY("Answers already read:"));
    VEC_EACH (answer, &ticket->read)
        quote(sheet, with_remark(sheet->arena, answer->id, answer->title));
}

/* The first line, unless that is a greeting such as "Hello," and more follows. */
static const char *opening_of(struct arena *arena, const char *message)
{
    const struct strings lines = str_lines(arena, message);
    VEC_EACH (line, &lines) {
        const char *text = str_trim(arena, *line);
        const bool leads_on = str_ends(text, ",") || str_ends(text, ":") || str_ends(text, "!");
        if (*text && (!leads_on || unicode_width(text) > MAX_GREETING_WIDTH))
            return text;
    }
    return str_until(arena, message, "\n");
}

static const char *subject_of(const struct report *report, const struct occasion *occasion)
{
    const struct catalog *catalog = &report->catalog;
    const struct findings *findings = &report->diagnosis.findings;
    const char *cluster = cluster_of(report->snapshot);
    const char *gist = message_text(catalog, SAY("Request for help"));
    if (occasion->message) {
        gist = opening_of(catalog->arena, occasion->message);
    } else if (findings->count) {
        const struct line headline = wording_sentences(catalog, findings->items[0], 0, 1);
        gist = line_text(&headline);
    }
    gist = unicode_shorten(catalog->arena, gist, MAX_SUBJECT_WIDTH);
    if (occasion->job && !strstr(gist, occasion->job))
        gist = message_text(catalog, SAY("Job {job}: {subject}", TEXT("job", occasion->job),
                                         TEXT("subject", gist)));
    return unicode_printable(
        catalog->arena, cluster ? arena_printf(catalog->arena, "[%s] %s", cluster, gist) : gist);
}

void ticket_write(const struct report *report, struct ticket *ticket)
{
    struct arena *arena = report->catalog.arena;
    const struct occasion *occasion = &ticket->occasion;
    struct sheet body = {page_new(arena, SIZE_MAX, false), arena, report};
    const struct strings lines = str_lines(arena, occasion->message ? occasion->message : "");
    for (size_t i = 0; occasion->message && i < lines.count; i++)
        page_verbatim(&body.page, 0, STYLE_PLAIN, lines.items[i]);
    write_origin(&body);
    write_jobs(&body, occasion->job);
    write_findings(&body);
    write_attempts(&body, ticket);
    page_gap(&body.page);
    page_verbatim(&body.page, 0, STYLE_PLAIN, arena_printf(arena, "hpchelp %s", occasion->release));
    /* The parts are clean already, unless the snapshot could not be stored or was edited. */
    ticket->body = record_clean_text(arena, buf_text(&body.page.out));
    ticket->subject = record_clean_text(arena, subject_of(report, occasion));

    struct sheet head = {page_new(arena, SIZE_MAX, false), arena, report};
    row(&head, N_("To: {value}"), report->snapshot->site.support_email);
    row(&head, N_("Helpdesk: {value}"), report->snapshot->site.support_url);
    row(&head, N_("Subject: {value}"), ticket->subject);
    ticket->text = arena_printf(arena, "%s\n%s", buf_text(&head.page.out), ticket->body);
}
