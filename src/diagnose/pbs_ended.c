/* The endings that only PBS has: a negative Exit_status, and deletion for a dependency. */
#include "diagnose/pbs.h"

#include "model/offer.h"

enum { CPU_TIME_EXCEEDED = -28, VIRTUAL_MEMORY_EXCEEDED = -26 };

/* From JOB_EXEC_* in OpenPBS's job.h. A row is for the codes from `first` down to `last`. */
static const struct meaning {
    int64_t first;
    int64_t last;
    const char *text;
    const char *answer; /* NULL where it is for staff */
} meanings[] = {
    {-1, -3,
     N_("PBS could not start it on the node, so its script never ran. A home directory that is "
        "missing there is one cause."),
     NULL},
    {-4, -6, N_("PBS was restarted on its node while it ran."), NULL},
    {-7, -7, N_("It could not be restarted from its checkpoint."), NULL},
    {-10, -10, N_("The node does not accept its owner's user or group id."), NULL},
    {-11, -11, N_("It was stopped in order to be run again."), "job-preempted"},
    {-12, -12, N_("It was checkpointed and stopped."), "job-preempted"},
    {-13, -13, N_("Its owner's password or Kerberos ticket was not accepted."), NULL},
    {-14, -14, N_("Contact with one of its nodes was lost."), NULL},
    {-15, -15, N_("It was stopped in order to be run again."), "job-preempted"},
    {-16, -19, N_("A hook, one of the centre's own checks, stopped it."), NULL},
    {-20, -20, N_("Contact with one of its nodes was lost."), NULL},
    {-21, -21, N_("A directory of PBS on its node has unsafe permissions."), NULL},
    {-22, -22, N_("A hook, one of the centre's own checks, stopped it."), NULL},
    {-23, -23, N_("Its owner's password or Kerberos ticket was not accepted."), NULL},
    {-24, -25, N_("It used more CPUs than its `ncpus`: ask for more, or start fewer threads."),
     "request-cpus"},
    {-26, -26, N_("It used more virtual memory than its `vmem`: ask for more."), "out-of-memory"},
    {-28, -28, N_("It used more CPU time than its `cput`: ask for more."), "time-limit"},
    {-30, -30, N_("Contact with one of its nodes was lost."), NULL},
};

static void explain_code(struct story *story, int64_t code)
{
    const struct meaning *meaning = NULL;
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (code <= meanings[i].first && code >= meanings[i].last)
            meaning = &meanings[i];
    const char *status = arena_printf(story->d->arena, "Exit_status = %lld", (long long)code);
    ended_say(story, SAY("Job {job} was ended by PBS, not by its script: `{status}`.", story->name,
                         TEXT("status", status)));
    story->finding->evidence = status;
    if (meaning)
        ended_say(story, SAY(meaning->text));
    if (meaning && meaning->answer) {
        story->finding->answer = meaning->answer;
        return;
    }
    if (story->job->nodes)
        ended_say(story, SAY("It was sent to {nodes}.", TEXT("nodes", story->job->nodes)));
    diagnosis_refer_to_staff(story->d, story->finding);
}

bool pbs_explain_ending(struct story *story)
{
    const struct job *job = story->job;
    const int64_t code = job->outcome.pbs_code;
    if (job->cause == WAIT_DEPENDENCY_NEVER) {
        ended_say(story, SAY("Job {job} never ran: PBS deleted it because its dependency "
                             "`{dependency}` could no longer be met.",
                             story->name, TEXT("dependency", job->dependency)));
        story->finding->kind = FINDING_DEPENDENCY_NEVER;
        story->finding->severity = SEVERITY_ERROR;
        /* With PBS the job is gone, so it bears on questions about jobs that ended. */
        story->finding->answer =
            story->d->inquiry.answer && diagnosis_wants(story->d, FINDING_JOB_FAILED)
                ? story->d->inquiry.answer
                : finding_type(FINDING_DEPENDENCY_NEVER)->answer;
        story->finding->evidence = job->dependency;
        return true;
    }
    const enum ending ending = job->outcome.ending;
    const bool is_usual = (ending == ENDING_TIME_LIMIT && code != CPU_TIME_EXCEEDED) ||
                          (ending == ENDING_OUT_OF_MEMORY && code != VIRTUAL_MEMORY_EXCEEDED) ||
                          ending == ENDING_CANCELLED;
    if (code && !is_usual)
        explain_code(story, code);
    return code && !is_usual;
}

void pbs_advise_more(struct story *story, const char *resource)
{
    struct diagnosis *d = story->d;
    const struct job *job = story->job;
    const bool is_time = str_eq(resource, "walltime");
    const int64_t had = pbs_requested(d->arena, job, resource);
    if (had <= 0 || (!is_time && job->resources.nodes <= 0))
        return;
    if (d->inquiry.job || diagnosis_wants(d, story->end->kind))
        diagnosis_need(d, SOURCE_PARTITIONS, NULL);
    const struct partition *queue = snapshot_partition(d->snapshot, job->partition);
    const int64_t most = !queue    ? UNLIMITED
                         : is_time ? queue->max_time
                                   : queue->max_memory_per_node;
    const int64_t twice =
        units_multiply(is_time && job->elapsed > had + had / 2 ? job->elapsed : had, 2);
    const long long next = most > 0 && most < twice ? most : twice;
    if (next <= had) {
        ended_say(story, SAY("Queue {queue} allows no more: `qstat -Qf` shows the other queues' "
                             "limits.",
                             TEXT("queue", job->partition)));
        return;
    }
    const char *option =
        is_time ? arena_printf(d->arena, "-l walltime=%02lld:%02lld:%02lld", next / HOUR,
                               next % HOUR / MINUTE, next % MINUTE)
                : arena_printf(d->arena, "mem=%lldmb", next / job->resources.nodes / MIB);
    ended_say(story,
              SAY("How much it needs is not known; try `{option}` next.", TEXT("option", option)));
}
