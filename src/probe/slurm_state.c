/* Job states and exit statuses, as squeue and sacct print them. */
#include "probe/slurm.h"

/* Slurm's own error numbers, whose low seven bits show as a signal. */
enum { SIGNAL_IO_ERROR = 53, SIGNAL_OUT_OF_MEMORY = 125 };
enum { MAX_WAIT_STATUS = 0xFFFF, SIGNAL_BITS = 0x7F };

static const struct state {
    const char *name;
    enum job_state state;
    enum ending ending;
} states[] = {
    {"PENDING", JOB_WAITING, ENDING_UNKNOWN},
    {"REQUEUED", JOB_WAITING, ENDING_UNKNOWN},
    {"REQUEUE_HOLD", JOB_WAITING, ENDING_UNKNOWN},
    {"REQUEUE_FED", JOB_WAITING, ENDING_UNKNOWN},
    {"SPECIAL_EXIT", JOB_WAITING, ENDING_UNKNOWN},
    {"RESV_DEL_HOLD", JOB_WAITING, ENDING_UNKNOWN},
    {"EXPEDITING", JOB_WAITING, ENDING_UNKNOWN},
    {"RUNNING", JOB_RUNNING, ENDING_UNKNOWN},
    {"CONFIGURING", JOB_RUNNING, ENDING_UNKNOWN},
    {"RESIZING", JOB_RUNNING, ENDING_UNKNOWN},
    {"SIGNALING", JOB_RUNNING, ENDING_UNKNOWN},
    {"POWER_UP_NODE", JOB_RUNNING, ENDING_UNKNOWN},
    {"SUSPENDED", JOB_SUSPENDED, ENDING_UNKNOWN},
    {"STOPPED", JOB_SUSPENDED, ENDING_UNKNOWN},
    {"COMPLETING", JOB_FINISHING, ENDING_UNKNOWN},
    {"STAGE_OUT", JOB_FINISHING, ENDING_UNKNOWN},
    {"COMPLETED", JOB_ENDED, ENDING_COMPLETED},
    {"CANCELLED", JOB_ENDED, ENDING_CANCELLED},
    {"FAILED", JOB_ENDED, ENDING_FAILED},
    {"TIMEOUT", JOB_ENDED, ENDING_TIME_LIMIT},
    {"NODE_FAIL", JOB_ENDED, ENDING_NODE_FAILURE},
    {"BOOT_FAIL", JOB_ENDED, ENDING_NODE_FAILURE},
    {"PREEMPTED", JOB_ENDED, ENDING_PREEMPTED},
    {"DEADLINE", JOB_ENDED, ENDING_DEADLINE},
    {"OUT_OF_MEMORY", JOB_ENDED, ENDING_OUT_OF_MEMORY},
    {"REVOKED", JOB_ENDED, ENDING_UNKNOWN},
};

static struct state state_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (str_eq(states[i].name, name))
            return states[i];
    return (struct state){name, JOB_UNKNOWN, ENDING_UNKNOWN};
}

enum ending slurm_ending(const char *state)
{
    return state_named(state).ending;
}

void slurm_read_state(const char *name, struct job *job)
{
    const struct state state = state_named(name);
    job->state_name = name;
    job->state = state.state;
    job->outcome.ending = state.ending;
    if (state.ending == ENDING_FAILED && job->outcome.exit.signal == SIGNAL_IO_ERROR)
        job->outcome.ending = ENDING_LOG_UNOPENED;
    /* A refused submission keeps an id and the raw status 1, which would read as SIGHUP. */
    if (job->outcome.ending == ENDING_FAILED && !job->nodes)
        job->outcome.ending = ENDING_REFUSED;
}

struct exit_status slurm_read_exit(const char *text)
{
    struct exit_status status = {.code = UNKNOWN};
    int64_t first = 0;
    if (!text || !str_scan_number(&text, &first) || first > MAX_WAIT_STATUS)
        return status;
    if (!*text) {
        status.signal = first & SIGNAL_BITS;
        status.code = status.signal ? 0 : first >> 8;
    } else if (str_to_number(str_after(text, ":"), &status.signal)) {
        status.code = first;
    }
    status.is_out_of_memory = status.signal == SIGNAL_OUT_OF_MEMORY;
    return status;
}
