/* The one place that starts processes: side by side, without a shell, under one deadline. */
#ifndef HPCHELP_BASE_RUN_H
#define HPCHELP_BASE_RUN_H

#include "base/buf.h"

#include <stdint.h>
#include <sys/types.h>

enum { RUN_DEFAULT_OUTPUT_LIMIT = 32 * 1024 * 1024 };

enum run_outcome {
    RUN_RUNNING,
    RUN_EXITED,    /* see exit_status */
    RUN_NOT_FOUND, /* no such program */
    RUN_TIMED_OUT,
    RUN_FLOODED, /* wrote more than the output limit */
    RUN_BROKEN,  /* could not be started, or was killed by a signal */
};

struct task {
    /* Set either `argv` or `call`. */
    const char *const *argv;
    /* Runs in a child that can be abandoned, for calls that hang on a dead mount. It writes to
     * standard output and returns the exit status. */
    int (*call)(const void *argument);
    const void *argument;
    const char *const *variables; /* "NAME=value" to add, NULL-terminated; may be NULL */
    const char *input;            /* its standard input; NULL for none */
    size_t output_limit;          /* 0 for the default */
    /* Called once, from runner_wait, whatever the outcome. It may start more tasks. */
    void (*done)(struct task *task);
    void *context;

    enum run_outcome outcome;
    int exit_status;
    struct buf out;
    struct buf err;

    /* Private. */
    pid_t pid;
    int pipes[2];
    struct task *next;
};

/* Fill the first three, and `alarm` if wanted; the rest starts as zero. */
struct runner {
    struct arena *arena;
    const char *search_path; /* where programs are looked for, and the children's PATH */
    int64_t deadline;        /* on the clock of run_clock_ms */
    struct task *tasks;
    int64_t alarm; /* if not 0, runner_wait also returns once at this time */
    bool alarm_has_rung;
};

int64_t run_clock_ms(void);
/* Starts a copy of `task`. `argv`, `variables` and `argument` need last only for this call.
 * The child gets its own process group, and only the variables that identify the user
 * and the scheduler. */
void runner_start(struct runner *runner, const struct task *task);
/* Waits until at least one task has ended and calls its `done`. At the deadline every task that
 * remains is killed with its descendants. False if no task was left to wait for. */
bool runner_wait(struct runner *runner);
/* Runs one `call` as a task, waits at most `patience_ms`, and gives the task as it ended. */
struct task run_call(struct arena *arena, int (*call)(const void *argument), const void *argument,
                     int64_t patience_ms) __attribute__((nonnull(2)));
/* Runs `call` in a child that outlives this process, for at most `seconds`. It has a session of
 * its own, and of our descriptors only `kept`, which may be -1, so it holds no terminal and no
 * connection. Gives a descriptor, which never blocks, for its standard output; or -1. */
int run_detached(int (*call)(const void *argument), const void *argument, int kept,
                 unsigned seconds);

/* While it is set, tasks end as at their deadline and none starts. Safe in a signal handler. */
void run_cancel(bool is_set);
bool run_is_cancelled(void);

#endif
