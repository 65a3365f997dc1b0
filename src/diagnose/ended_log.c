/* Which line of a job's log is the evidence. */
#include "diagnose/ended.h"

#include "text/unicode.h"

#include <string.h>

#define CLOCK_SLACK (5 * MINUTE) /* between the scheduler and a file server */
#define LAST_WORDS MINUTE        /* a job may write while it is being killed */

enum { MAX_EVIDENCE_WIDTH = 300, NEARBY_LINES = 5, CONSEQUENCE_LINES = 50 };

static bool has_successor(const struct jobs *jobs, const struct job *job)
{
    VEC_EACH (other, jobs) {
        const bool writes_there =
            job->output_log && other->output_log
                ? str_eq(other->output_log, job->output_log)
                : job->outcome.submit_line &&
                      str_eq(other->outcome.submit_line, job->outcome.submit_line);
        if (writes_there && other->nodes && other->start > job->start &&
            str_eq(other->name, job->name) && str_eq(other->work_dir, job->work_dir))
            return true;
    }
    return false;
}

/* A log whose name has no job id is written again by every run. */
static bool is_of_this_run(const struct snapshot *snapshot, const struct job *job,
                           const struct log_file *file)
{
    if (file->modified < job->start - CLOCK_SLACK)
        return false;
    if (strstr(file->path, job->number) || strstr(file->path, job->family))
        return true;
    return file->modified <= job->end + LAST_WORDS && !has_successor(&snapshot->jobs, job) &&
           !has_successor(&snapshot->accounted, job);
}

void ended_read_log(struct diagnosis *d, struct end *end)
{
    VEC_EACH (log, &d->snapshot->logs)
        if (str_eq(log->job, end->job->number))
            end->log = log;
    if (!end->log)
        return;
    VEC_EACH (file, &end->log->files) {
        if (file->access != LOG_READ || !file->lines.count)
            continue;
        if (!is_of_this_run(d->snapshot, end->job, file)) {
            end->reused = file;
            continue;
        }
        end->file = file;
        const struct log_clues clues =
            log_find_clues(d->arena, &d->snapshot->patterns, &file->lines);
        VEC_EACH (clue, &clues)
            *VEC_ADD(d->arena, &end->quotes) = (struct quote){file, *clue};
    }
}

const struct quote *ended_quote_of_sign(const struct end *end, enum log_sign sign)
{
    for (size_t i = end->quotes.count; i-- > 0;)
        if (end->quotes.items[i].clue.sign == sign)
            return &end->quotes.items[i];
    return NULL;
}

const struct quote *ended_quote_of_answer(const struct end *end, const char *answer)
{
    for (size_t i = end->quotes.count; i-- > 0;)
        if (str_eq(end->quotes.items[i].clue.answer, answer))
            return &end->quotes.items[i];
    return NULL;
}

/* The script went on after it, so later errors may only follow from it. */
static const struct quote *first_error(const struct end *end)
{
    VEC_EACH (quote, &end->quotes)
        if (quote->clue.sign == SIGN_ERROR)
            return quote;
    return NULL;
}

/* The last certain error that is no mere consequence, unless the job went on well past it and
 * complained again. */
static const struct quote *last_error(const struct end *end)
{
    const struct quote *error = NULL;
    VEC_EACH (quote, &end->quotes) {
        const bool follows = error && quote->file == error->file &&
                             quote->clue.role < error->clue.role &&
                             quote->clue.position <= error->clue.position + CONSEQUENCE_LINES;
        if (quote->clue.sign == SIGN_ERROR && !follows)
            error = quote;
    }
    const struct quote *hint = ended_quote_of_sign(end, SIGN_HINT);
    if (!error || !hint)
        return error ? error : hint;
    return hint->file == error->file && hint->clue.position > error->clue.position + NEARBY_LINES
               ? hint
               : error;
}

static const struct quote *quote_for(const struct end *end)
{
    static const enum log_sign signs[FINDING_KIND_COUNT] = {
        [FINDING_JOB_OUT_OF_MEMORY] = SIGN_MEMORY_KILL,
        [FINDING_JOB_TIME_LIMIT] = SIGN_TIME_LIMIT,
        [FINDING_JOB_PREEMPTED] = SIGN_PREEMPTION,
        [FINDING_JOB_NODE_FAILURE] = SIGN_NODE_FAILURE,
        [FINDING_JOB_CANCELLED] = SIGN_CANCELLATION,
        [FINDING_JOB_CANCELLED_BY_OTHER] = SIGN_CANCELLATION,
    };
    switch (end->kind) {
    case FINDING_JOB_HIDDEN_ERROR:
        return first_error(end);
    case FINDING_JOB_SEGFAULT:
    case FINDING_JOB_COMMAND_NOT_FOUND:
        return ended_quote_of_answer(end, finding_type(end->kind)->answer);
    case FINDING_JOB_FAILED:
    case FINDING_JOB_SIGNAL:
        return last_error(end);
    default:
        return ended_quote_of_sign(end, signs[end->kind]);
    }
}

static void cite(struct story *story, const struct log_file *file, const struct log_line *line)
{
    story->finding->file = file->path;
    story->finding->line = line->number;
    story->finding->evidence = unicode_shorten(story->d->arena, line->text, MAX_EVIDENCE_WIDTH);
}

static void say_where(struct story *story)
{
    const struct end *end = story->end;
    const struct log_file *first = end->log && end->log->files.count ? end->log->files.items : NULL;
    const struct log_file *file = end->file ? end->file : end->reused ? end->reused : first;
    if (!file)
        return;
    const struct value path = TEXT("path", file->path);
    if (file == end->file && file->is_partial)
        ended_say(story,
                  SAY("Its log is `{path}`, of which only the two ends were checked.", path));
    else if (file == end->file)
        ended_say(story, SAY("Its log is `{path}`.", path));
    else if (file == end->reused && diagnosis_is_pbs(story->d))
        ended_say(story, SAY("`{path}` seems to be from another run, so it is not quoted.", path));
    else if (file == end->reused)
        ended_say(story, SAY("`{path}` seems to be from another run, so it is not quoted. With "
                             "`%j` in its name, each job keeps its own log.",
                             path));
    else if (file->access == LOG_READ)
        ended_say(story, SAY("Its log, `{path}`, is empty.", path));
    else if (file->access == LOG_REFUSED)
        ended_say(story, SAY("Its log, `{path}`, could not be read.", path));
    else
        ended_say(story, SAY("No log was found at `{path}`.", path));
}

void ended_cite_log(struct story *story)
{
    const struct end *end = story->end;
    const struct quote *quote = quote_for(end);
    const bool is_trouble = story->finding->severity != SEVERITY_INFO;
    const bool has_open_cause = end->kind == FINDING_JOB_FAILED || end->kind == FINDING_JOB_SIGNAL;
    const bool is_asked = story->d->inquiry.job != NULL;
    if (quote && (is_trouble || is_asked)) {
        cite(story, quote->file, &quote->clue.line);
        if (quote->clue.answer && quote->clue.role >= ROLE_ERROR && is_trouble)
            story->finding->answer = quote->clue.answer;
    } else if (has_open_cause && end->file) {
        ended_say(story, SAY("hpchelp knows no error in its log, and quotes the last line."));
        cite(story, end->file, &end->file->lines.items[end->file->lines.count - 1]);
    } else if (has_open_cause && !end->is_followed && story->job->is_batch) {
        ended_say(story, SAY("`hpchelp job {id}` also reads its log.", TEXT("id", story->job->id)));
    } else if ((is_trouble || is_asked) && end->kind != FINDING_JOB_LOG_UNOPENED) {
        say_where(story);
    }
}
