/* The sentences for each way in which a job can end. */
#include "diagnose/ended.h"

#include "diagnose/job_group.h"

#include <libgen.h>
#include <signal.h>

enum { NOT_EXECUTABLE = 126, SIGNAL_BASE = 128 };

static const struct signal {
    int64_t number;
    const char *name;
    const char *meaning;
    const char *answer;
} signals[] = {
    {SIGHUP, "SIGHUP", N_("Its terminal was closed, or the connection to it was lost."), NULL},
    {SIGINT, "SIGINT", N_("Something asked it to stop, such as Ctrl-C or `scancel`."), NULL},
    {SIGILL, "SIGILL", N_("The program was probably built for a newer CPU than the node has."),
     "illegal-instruction"},
    {SIGABRT, "SIGABRT", N_("The program found an error in itself and gave up."), NULL},
    {SIGBUS, "SIGBUS", N_("Often a file in use was changed, or memory or `/dev/shm` ran out."),
     NULL},
    {SIGFPE, "SIGFPE", N_("The program made an arithmetic error, such as a division by zero."),
     NULL},
    {SIGKILL, "SIGKILL", N_("That is often for lack of memory, but nothing here proves it."), NULL},
    {SIGUSR1, "SIGUSR1", N_("`--signal` sends such a warning, and the script must catch it."),
     NULL},
    {SIGSEGV, "SIGSEGV", NULL, NULL},
    {SIGUSR2, "SIGUSR2", N_("`--signal` sends such a warning, and the script must catch it."),
     NULL},
    {SIGPIPE, "SIGPIPE", N_("It wrote to a pipe whose reader had ended."), NULL},
    {SIGTERM, "SIGTERM", N_("Something asked it to stop, such as Ctrl-C or `scancel`."), NULL},
    {SIGXCPU, "SIGXCPU", N_("It passed a limit set with `ulimit`."), "process-limits"},
    {SIGXFSZ, "SIGXFSZ", N_("It passed a limit set with `ulimit`."), "process-limits"},
};

static const struct signal *signal_numbered(int64_t number)
{
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signals[i].number == number)
            return &signals[i];
    return NULL;
}

void ended_say(struct story *story, const struct phrase *sentence)
{
    if (story->finding) {
        diagnosis_say(story->d, story->finding, sentence);
        return;
    }
    story->finding =
        diagnosis_add(story->d, story->end->kind, job_group_face(story->d, story->job), sentence);
    story->finding->evidence = story->job->state_name;
    story->finding->ended = story->job->end > 0 ? story->job->end : 1;
}

static void say_when(struct story *story)
{
    const struct job *job = story->job;
    if (!job->nodes && !(diagnosis_is_pbs(story->d) && (job->start > 0 || job_task_index(job))))
        ended_say(story, SAY("It never started."));
    else if (job->end > 0 && job->elapsed >= 0)
        ended_say(story, SAY("It ran for {time}, until {end}.", DURATION("time", job->elapsed),
                             TIME("end", job->end)));
}

static void say_step(struct story *story)
{
    const struct step *starved = ended_step(story->job, ENDING_OUT_OF_MEMORY);
    const struct step *failed = ended_step(story->job, ENDING_FAILED);
    if (starved)
        ended_say(story, SAY("Its step {step} ran out of memory.", TEXT("step", starved->id)));
    else if (failed)
        ended_say(story, SAY("Its step {step} failed.", TEXT("step", failed->id)));
}

static void explain_memory(struct story *story)
{
    const struct job *job = story->job;
    ended_say(story, job->resources.memory > 0
                         ? SAY("Job {job} ran out of memory: it needed more than its {memory}.",
                               story->name, SIZE("memory", job->resources.memory))
                         : SAY("Job {job} ran out of memory.", story->name));
    say_when(story);
    say_step(story);
    if (job->outcome.ending == ENDING_COMPLETED && !diagnosis_is_pbs(story->d))
        ended_say(story, SAY("It shows as `COMPLETED` only because the script's last command "
                             "succeeded, so check its results."));
    ended_advise_memory(story);
}

static void explain_time(struct story *story)
{
    const struct job *job = story->job;
    ended_say(story, job->time_limit > 0
                         ? SAY("Job {job} was stopped at its time limit of {limit}.", story->name,
                               DURATION("limit", job->time_limit))
                         : SAY("Job {job} was stopped at its time limit.", story->name));
    say_when(story);
    if (ended_step(job, ENDING_OUT_OF_MEMORY))
        say_step(story);
    ended_advise_time(story);
}

static void explain_unopened(struct story *story)
{
    struct arena *arena = story->d->arena;
    const struct job_log *log = story->end->log;
    const struct log_file *unopened = NULL;
    for (size_t i = 0; log && i < log->files.count && !unopened; i++)
        if (log->files.items[i].access != LOG_READ)
            unopened = &log->files.items[i];
    ended_say(story, SAY("Job {job} failed before its script started: Slurm could not open its "
                         "output, error or input file.",
                         story->name));
    if (unopened && unopened->access == LOG_NO_FOLDER) {
        const char *folder = dirname(arena_strdup(arena, unopened->path));
        ended_say(story,
                  SAY("The folder for `{path}` does not exist.", TEXT("path", unopened->path)));
        if (!story->job->is_foreign && str_after(str_after(folder, story->job->work_dir), "/"))
            diagnosis_fix(story->d, story->finding, SAY("To create it before you submit again:"),
                          arena_printf(arena, "mkdir -p %s", str_shell_word(arena, folder)));
        return;
    }
    if (unopened && !log->is_guessed)
        ended_say(story, SAY("No log was found at `{path}`.", TEXT("path", unopened->path)));
    ended_say(story, SAY("Check that the folder exists on the node, that you may write there, and "
                         "that your quota is not full."));
}

static void explain_not_found(struct story *story)
{
    ended_say(story,
              SAY("Job {job} failed with exit code 127: a command was not found.", story->name));
    say_when(story);
    ended_say(story, SAY("Check its spelling, and load its module or environment in the script."));
}

static void explain_segfault(struct story *story)
{
    ended_say(story, SAY("Job {job} crashed with a segmentation fault (signal 11, `SIGSEGV`).",
                         story->name));
    say_when(story);
    say_step(story);
    ended_say(story, SAY("The program used memory that is not its own, usually through a bug or a "
                         "library that does not match."));
}

static const char *meaning_of(const struct story *story, const struct signal *signal)
{
    const int64_t number = signal->number;
    if (diagnosis_is_pbs(story->d) &&
        (number == SIGINT || number == SIGTERM || number == SIGUSR1 || number == SIGUSR2))
        return N_("Something asked it to stop, such as `qdel` or `qsig`.");
    return signal->meaning;
}

static void explain_signal(struct story *story)
{
    const int64_t number = ended_signal(story->job);
    const struct signal *signal = signal_numbered(number);
    ended_say(story, signal ? SAY("Job {job} was ended by signal {number}, `{name}`.", story->name,
                                  NUMBER("number", number), TEXT("name", signal->name))
                            : SAY("Job {job} was ended by signal {number}.", story->name,
                                  NUMBER("number", number)));
    if (signal && signal->meaning)
        ended_say(story, SAY(meaning_of(story, signal)));
    if (signal && signal->answer)
        story->finding->answer = signal->answer;
    if (story->job->outcome.exit.code > 0)
        ended_say(story, SAY("The exit code, {code}, is 128 plus that signal.",
                             NUMBER("code", story->job->outcome.exit.code)));
    say_when(story);
    say_step(story);
}

static void explain_failure(struct story *story)
{
    const struct outcome *outcome = &story->job->outcome;
    const int64_t code = outcome->exit.code;
    ended_say(story, code > 0
                         ? SAY("Job {job} failed with exit code {code}.", story->name,
                               NUMBER("code", code))
                         : SAY("Job {job} failed, and no exit code was recorded.", story->name));
    say_when(story);
    say_step(story);
    if (code == NOT_EXECUTABLE)
        ended_say(story,
                  SAY("That code means that a command was found but could not be executed."));
    /* Programs use the codes up to 3 themselves all the time. */
    if (outcome->code_may_lack_128 && code >= SIGILL && signal_numbered(code))
        ended_say(story,
                  SAY("Before Slurm 25.11, accounting takes 128 off high exit codes, so this "
                      "may have been {code}, which stands for `{name}`.",
                      NUMBER("code", code + SIGNAL_BASE),
                      TEXT("name", signal_numbered(code)->name)));
}

static void explain_node_failure(struct story *story)
{
    ended_say(story, story->job->nodes ? SAY("Job {job} was lost to a node failure on {nodes}.",
                                             story->name, TEXT("nodes", story->job->nodes))
                                       : SAY("Job {job} was lost to a node failure.", story->name));
    say_when(story);
    ended_say(story, SAY("That is rarely the job's fault: submit it again, and tell support if it "
                         "happens twice."));
    ended_advise_retry(story);
}

static void explain_preemption(struct story *story)
{
    ended_say(story, SAY("Job {job} was preempted: a job with higher priority took its place.",
                         story->name));
    say_when(story);
    ended_say(story, SAY("Submit it again, or choose a partition or QOS that is not preempted."));
    ended_advise_retry(story);
}

static void explain_deadline(struct story *story)
{
    ended_say(story, SAY("Job {job} was removed because it could not end before its `--deadline`.",
                         story->name));
    say_when(story);
}

static void explain_refusal(struct story *story)
{
    ended_say(story, SAY("Job {job} never ran: the scheduler refused its request.", story->name));
    ended_say(story, SAY("The command that submitted it usually prints why."));
    if (story->job->reason)
        story->finding->evidence = story->job->reason;
}

static void explain_hidden_error(struct story *story)
{
    if (diagnosis_is_pbs(story->d)) {
        ended_say(story,
                  SAY("Job {job} has exit status 0, but its log has an error.", story->name));
        say_when(story);
        ended_say(story, SAY("PBS looks only at the script's last command, so check the results. "
                             "With `set -e`, a script stops at its first failure."));
        return;
    }
    ended_say(
        story,
        ended_quote_of_sign(story->end, SIGN_ERROR)
            ? SAY("Job {job} shows as `COMPLETED`, but its log has an error.", story->name)
            : SAY("Job {job} shows as `COMPLETED`, but one of its steps failed.", story->name));
    say_when(story);
    say_step(story);
    ended_say(story, SAY("Slurm looks only at the script's last command, so check the results. "
                         "With `set -e`, a script stops at its first failure."));
}

static const char *name_of_user(struct diagnosis *d, const char *id)
{
    if (diagnosis_is_pbs(d))
        return id;
    diagnosis_need(d, SOURCE_USER_NAME, id);
    VEC_EACH (user, &d->snapshot->user_names)
        if (str_eq(user->id, id))
            return user->name;
    return arena_printf(d->arena, "uid %s", id);
}

static void explain_cancelled_by_other(struct story *story)
{
    const char *canceller = story->job->outcome.canceller;
    if (story->job->cause == WAIT_DEPENDENCY_NEVER) {
        ended_say(story, SAY("Job {job} was cancelled because its dependency could no longer be "
                             "met.",
                             story->name));
        story->finding->answer = "job-dependencies";
        return;
    }
    if (str_eq(canceller, "0"))
        ended_say(story, SAY("Job {job} was cancelled by root: an administrator, or a tool of the "
                             "centre's.",
                             story->name));
    else
        ended_say(story, SAY("Job {job} was cancelled by {user}, who is not its owner.",
                             story->name, TEXT("user", name_of_user(story->d, canceller))));
    say_when(story);
    ended_say(story, SAY("Find out why before you submit it again."));
    diagnosis_refer_to_staff(story->d, story->finding);
}

static void explain_cancelled(struct story *story)
{
    const struct job *job = story->job;
    if (!job->outcome.canceller)
        ended_say(story,
                  SAY("Job {job} was cancelled; no record of who did it was found.", story->name));
    else if (job->is_foreign || story->d->snapshot->is_for_other)
        ended_say(story, SAY("Job {job} was cancelled by its owner.", story->name));
    else
        ended_say(story, SAY("Job {job} was cancelled by you ({user}), or by a program running as "
                             "you.",
                             story->name, TEXT("user", story->d->snapshot->user)));
    say_when(story);
}

static void explain_plain(struct story *story)
{
    const enum finding_kind kind = story->end->kind;
    if (kind == FINDING_JOB_COMPLETED)
        ended_say(story, SAY("Job {job} completed.", story->name));
    else if (kind == FINDING_JOB_SESSION_ENDED && story->job->outcome.ending == ENDING_TIME_LIMIT)
        ended_say(story,
                  SAY("Job {job} was an interactive session, and ended when its time was up.",
                      story->name));
    else if (kind == FINDING_JOB_SESSION_ENDED)
        ended_say(story, SAY("Job {job} was an interactive session, and was closed.", story->name));
    else
        ended_say(story, SAY("Job {job} is in state `{state}`.", story->name,
                             TEXT("state", story->job->state_name)));
    say_when(story);
}

void ended_explain(struct story *story)
{
    static void (*const explainers[FINDING_KIND_COUNT])(struct story *) = {
        [FINDING_JOB_OUT_OF_MEMORY] = explain_memory,
        [FINDING_JOB_TIME_LIMIT] = explain_time,
        [FINDING_JOB_LOG_UNOPENED] = explain_unopened,
        [FINDING_JOB_COMMAND_NOT_FOUND] = explain_not_found,
        [FINDING_JOB_SEGFAULT] = explain_segfault,
        [FINDING_JOB_SIGNAL] = explain_signal,
        [FINDING_JOB_FAILED] = explain_failure,
        [FINDING_JOB_NODE_FAILURE] = explain_node_failure,
        [FINDING_JOB_PREEMPTED] = explain_preemption,
        [FINDING_JOB_DEADLINE] = explain_deadline,
        [FINDING_JOB_REFUSED] = explain_refusal,
        [FINDING_JOB_HIDDEN_ERROR] = explain_hidden_error,
        [FINDING_JOB_CANCELLED_BY_OTHER] = explain_cancelled_by_other,
        [FINDING_JOB_CANCELLED] = explain_cancelled,
    };
    (explainers[story->end->kind] ? explainers[story->end->kind] : explain_plain)(story);
}
