/* The request to make after a failure, and the command that makes it. */
#include "diagnose/ended.h"

#include "base/buf.h"
#include "diagnose/pbs.h"
#include "model/offer.h"
#include "read/submission.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TASK_LIST_BYTES = 200 };

static struct submission submission_of(const struct story *story)
{
    return submission_read(story->d->arena, story->job->outcome.submit_line);
}

/* The option's value on the command line, else in the script. */
static const char *given(const struct story *story, const char *name, char letter)
{
    const struct submission submission = submission_of(story);
    const char *value = submission_value(&submission.options, name, letter);
    const struct job_log *log = story->end->log;
    return value || !log ? value : submission_value(&log->directives, name, letter);
}

static int ascending(const void *a, const void *b)
{
    const int64_t first = *(const int64_t *)a;
    const int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* The tasks of this array that are in the group, as "1,4-6%2"; NULL if that is too long. */
static const char *task_list(const struct story *story)
{
    VEC(int64_t) tasks = {0};
    int64_t task = 0;
    VEC_EACH (job, &story->group)
        if (str_eq((*job)->family, story->job->family) &&
            str_to_number(job_task_index(*job), &task))
            *VEC_ADD(story->d->arena, &tasks) = task;
    if (!tasks.count)
        return NULL;
    qsort(tasks.items, tasks.count, sizeof *tasks.items, ascending);
    struct buf list = {.arena = story->d->arena};
    for (size_t first = 0, last = 0; first < tasks.count; first = ++last) {
        while (last + 1 < tasks.count && tasks.items[last + 1] == tasks.items[last] + 1)
            last++;
        buf_printf(&list, "%s%lld", first ? "," : "", (long long)tasks.items[first]);
        if (last > first)
            buf_printf(&list, "-%lld", (long long)tasks.items[last]);
    }
    const char *array = given(story, "array", 'a');
    buf_puts(&list, array ? array + strcspn(array, "%") : "");
    return list.length <= MAX_TASK_LIST_BYTES ? buf_text(&list) : NULL;
}

static bool can_resubmit(const struct story *story, const struct submission *submission)
{
    const struct job *job = story->job;
    return submission->script && !submission->has_arguments && story->end->log &&
           story->end->log->has_script && str_after(job->work_dir, "/") && !job->is_foreign &&
           !story->d->snapshot->is_for_other && !job_is_session(job) && !strchr(job->id, '+') &&
           !given(story, "dependency", 'd') && !given(story, "begin", 'b') &&
           !given(story, "deadline", 0) && !given(story, "chdir", 'D');
}

/* Offers the job's own command line with --`name`=`value`; `name` may be NULL. */
static void offer_resubmission(struct story *story, const char *name, char letter,
                               const char *value)
{
    struct arena *arena = story->d->arena;
    const struct submission submission = submission_of(story);
    const char *tasks = task_list(story);
    if (!can_resubmit(story, &submission) || (strchr(story->job->id, '_') && !tasks))
        return;
    struct strings words = submission_without(arena, &submission.options, "array", 'a');
    if (name) {
        words = submission_without(arena, &words, name, letter);
        strings_add(arena, &words, arena_printf(arena, "--%s=%s", name, value));
    }
    if (tasks)
        strings_add(arena, &words, arena_printf(arena, "--array=%s", tasks));
    strings_add(arena, &words, submission.script);
    struct buf command = {.arena = arena};
    buf_printf(&command, "cd %s && sbatch", str_shell_word(arena, story->job->work_dir));
    VEC_EACH (word, &words)
        buf_join(&command, " ", str_shell_word(arena, *word));
    diagnosis_fix(story->d, story->finding,
                  tasks ? SAY("To run those tasks again from the beginning:")
                        : SAY("To run it again from the beginning:"),
                  buf_text(&command));
}

/* What the job's partition allows; UNKNOWN where that cannot be told. */
static struct offer offer_for(struct story *story)
{
    struct diagnosis *d = story->d;
    const bool is_shown = d->inquiry.job || diagnosis_wants(d, story->end->kind);
    if (is_shown && snapshot_has(d->snapshot, SOURCE_JOBS) &&
        partitions_need(d, story->job->user)) {
        const struct partition *partition = snapshot_partition(d->snapshot, story->job->partition);
        if (partition)
            return offer_of(d->arena, d->snapshot, partition);
    }
    return (struct offer){.max_time = UNKNOWN, .memory = UNKNOWN};
}

static int64_t doubled(int64_t amount, int64_t most)
{
    const int64_t twice = units_multiply(amount, 2);
    return most > 0 && most < twice ? most : twice;
}

static void say_next(struct story *story, const char *name, char letter, const char *value)
{
    ended_say(story, SAY("How much it needs is not known; try `{option}` next.",
                         TEXT("option", arena_printf(story->d->arena, "--%s=%s", name, value))));
    offer_resubmission(story, name, letter, value);
}

void ended_advise_time(struct story *story)
{
    if (diagnosis_is_pbs(story->d)) {
        pbs_advise_more(story, "walltime");
        return;
    }
    const struct job *job = story->job;
    if (job->time_limit <= 0 || job->time_limit == UNLIMITED)
        return;
    const int64_t next = doubled(job->time_limit, offer_for(story).max_time);
    if (next > job->time_limit)
        say_next(story, "time", 't', units_clock(story->d->arena, next));
    else
        ended_say(story, SAY("Partition {partition} allows no more. Choose one with a longer "
                             "limit, or save checkpoints and go on in a second job.",
                             TEXT("partition", job->partition)));
}

/* srun can give a step less than the job has. */
static bool blame_step(struct story *story, int64_t per_node)
{
    const struct step *step = ended_step(story->job, ENDING_OUT_OF_MEMORY);
    if (!step || step->memory <= 0 || step->nodes <= 0 || step->memory / step->nodes > per_node / 2)
        return false;
    ended_say(story, SAY("That step was given only {memory}: raise the memory on its `srun` line.",
                         SIZE("memory", step->memory)));
    return true;
}

void ended_advise_memory(struct story *story)
{
    if (diagnosis_is_pbs(story->d)) {
        pbs_advise_more(story, "mem");
        return;
    }
    struct arena *arena = story->d->arena;
    const struct resources *had = &story->job->resources;
    if (had->memory <= 0 || had->nodes <= 0 || had->cpus <= 0)
        return;
    const int64_t per_node = had->memory / had->nodes;
    if (blame_step(story, per_node))
        return;
    const int64_t next = doubled(per_node, offer_for(story).memory);
    const int64_t total = units_multiply(next, had->nodes);
    /* sbatch refuses a request that has two of these options. */
    if (next <= per_node)
        ended_say(story, SAY("Partition {partition} gives no more on one node. Choose one with "
                             "larger nodes, or make the program use less.",
                             TEXT("partition", story->job->partition)));
    else if (given(story, "mem-per-cpu", 0))
        say_next(story, "mem-per-cpu", 0, units_size_option(arena, total / had->cpus / MIB * MIB));
    else if (given(story, "mem-per-gpu", 0) && had->gpus > 0)
        say_next(story, "mem-per-gpu", 0, units_size_option(arena, total / had->gpus / MIB * MIB));
    else
        say_next(story, "mem", 0, units_size_option(arena, next));
}

void ended_advise_retry(struct story *story)
{
    offer_resubmission(story, NULL, 0, NULL);
}
