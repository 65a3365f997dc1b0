/* What an ended job's state, exit status, steps and log amount to. */
#include "diagnose/ended.h"

#include <signal.h>

/* A shell exits with 128 plus the signal that killed its last command. */
enum { NOT_FOUND = 127, SIGNAL_BASE = 128, LAST_SIGNAL = 31 };

int64_t ended_signal(const struct job *job)
{
    const struct exit_status *exit = &job->outcome.exit;
    if (exit->code > SIGNAL_BASE && exit->code <= SIGNAL_BASE + LAST_SIGNAL)
        return exit->code - SIGNAL_BASE;
    return exit->signal;
}

const struct step *ended_step(const struct job *job, enum ending ending)
{
    VEC_EACH (step, &job->outcome.steps)
        if (step->is_launched && step->ending == ending)
            return step;
    return NULL;
}

/* Where memory is polled, only the log says so. */
static bool ran_out_of_memory(const struct end *end)
{
    const struct outcome *outcome = &end->job->outcome;
    VEC_EACH (step, &outcome->steps)
        if (step->ending == ENDING_OUT_OF_MEMORY)
            return true;
    return outcome->exit.is_out_of_memory || outcome->worst_step.is_out_of_memory ||
           ended_quote_of_sign(end, SIGN_MEMORY_KILL);
}

static enum finding_kind failure_verdict(const struct end *end)
{
    const struct outcome *outcome = &end->job->outcome;
    const int64_t signal = ended_signal(end->job);
    if (ran_out_of_memory(end))
        return FINDING_JOB_OUT_OF_MEMORY;
    if (ended_quote_of_sign(end, SIGN_PREEMPTION))
        return FINDING_JOB_PREEMPTED;
    if (signal == SIGSEGV ||
        (outcome->exit.code == SIGSEGV && ended_quote_of_answer(end, "segfault")))
        return FINDING_JOB_SEGFAULT;
    /* The loader also exits with 127, for a missing library. */
    if (outcome->exit.code == NOT_FOUND && !ended_quote_of_answer(end, "shared-library-missing"))
        return FINDING_JOB_COMMAND_NOT_FOUND;
    return signal ? FINDING_JOB_SIGNAL : FINDING_JOB_FAILED;
}

static enum finding_kind completion_verdict(const struct end *end)
{
    const struct job *job = end->job;
    if (ran_out_of_memory(end))
        return FINDING_JOB_OUT_OF_MEMORY;
    if (job_is_session(job))
        return FINDING_JOB_SESSION_ENDED;
    /* At a prompt, a command that fails has been seen. */
    const bool step_failed = job->outcome.worst_step.code > 0 || ended_step(job, ENDING_FAILED);
    if ((job->is_batch && step_failed) || ended_quote_of_sign(end, SIGN_ERROR))
        return FINDING_JOB_HIDDEN_ERROR;
    return FINDING_JOB_COMPLETED;
}

static enum finding_kind cancellation_verdict(const struct end *end)
{
    const struct job *job = end->job;
    const char *canceller = job->outcome.canceller;
    if (canceller && str_eq(canceller, job->user_id))
        return job_is_session(job) ? FINDING_JOB_SESSION_ENDED : FINDING_JOB_CANCELLED;
    if (ran_out_of_memory(end) && (!canceller || str_eq(canceller, "0")))
        return FINDING_JOB_OUT_OF_MEMORY;
    if (ended_quote_of_sign(end, SIGN_PREEMPTION))
        return FINDING_JOB_PREEMPTED;
    if (canceller || job->cause == WAIT_DEPENDENCY_NEVER)
        return FINDING_JOB_CANCELLED_BY_OTHER;
    return FINDING_JOB_CANCELLED;
}

enum finding_kind ended_verdict(const struct end *end)
{
    static const enum finding_kind plain[] = {
        [ENDING_UNKNOWN] = FINDING_JOB_STATE_UNKNOWN,
        [ENDING_OUT_OF_MEMORY] = FINDING_JOB_OUT_OF_MEMORY,
        [ENDING_NODE_FAILURE] = FINDING_JOB_NODE_FAILURE,
        [ENDING_PREEMPTED] = FINDING_JOB_PREEMPTED,
        [ENDING_DEADLINE] = FINDING_JOB_DEADLINE,
        [ENDING_LOG_UNOPENED] = FINDING_JOB_LOG_UNOPENED,
        [ENDING_REFUSED] = FINDING_JOB_REFUSED,
    };
    switch (end->job->outcome.ending) {
    case ENDING_COMPLETED:
        return completion_verdict(end);
    case ENDING_FAILED:
        return failure_verdict(end);
    case ENDING_CANCELLED:
        return cancellation_verdict(end);
    case ENDING_TIME_LIMIT:
        return job_is_session(end->job) ? FINDING_JOB_SESSION_ENDED : FINDING_JOB_TIME_LIMIT;
    default:
        return plain[end->job->outcome.ending];
    }
}
