#include "base/run.h"

#include "base/children.h"
#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    ERR_LIMIT = 64 * 1024,
    REAP_PATIENCE_MS = 100, /* a child stuck in a dead mount cannot die: it is abandoned */
    EXIT_CHECK_MS = 20,     /* how soon an exit is seen when a descendant holds the pipes open */
    MAX_POLLED = 128,
    EXIT_CANNOT_EXECUTE = 126,
};

static const char *const kept_variables[] = {
    "HOME=", "USER=", "LOGNAME=", "SLURM_CONF=", "SLURM_CONF_SERVER=", "PBS_", "KRB5CCNAME=",
};

static volatile sig_atomic_t caught_signal;
static volatile sig_atomic_t is_cancelled;

void run_cancel(bool is_set)
{
    is_cancelled = is_set;
}

bool run_is_cancelled(void)
{
    return is_cancelled;
}

int64_t run_clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static struct strings clean_environment(const struct runner *runner, const struct task *task)
{
    struct arena *arena = runner->arena;
    struct strings variables = {0};
    for (const char *const *added = task->variables; added && *added; added++)
        strings_add(arena, &variables, *added);
    strings_add(arena, &variables, "LC_ALL=C");
    strings_add(arena, &variables, arena_printf(arena, "PATH=%s", runner->search_path));
    for (char **variable = environ; variable && *variable; variable++)
        for (size_t i = 0; i < COUNT_OF(kept_variables); i++)
            if (str_after(*variable, kept_variables[i]))
                strings_add(arena, &variables, *variable);
    strings_add(arena, &variables, NULL);
    return variables;
}

/* In memory, so that it needs no room on a disk and no child can stall its writer. */
static int open_input(const char *input)
{
    if (!input)
        return open("/dev/null", O_RDONLY);
    const int fd = memfd_create("input", 0);
    return fd >= 0 && file_write_all(fd, input, strlen(input)) == 0 && lseek(fd, 0, SEEK_SET) == 0
               ? fd
               : -1;
}

static _Noreturn void become_child(const struct runner *runner, const struct task *task,
                                   const char *program, int out, int err)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    const int input = open_input(task->input);
    if (dup2(out, STDOUT_FILENO) < 0 || dup2(err, STDERR_FILENO) < 0 ||
        dup2(input, STDIN_FILENO) < 0)
        _exit(EXIT_CANNOT_EXECUTE);
    if (task->call) {
        const int status = task->call(task->argument);
        fflush(stdout);
        _exit(status);
    }
    const struct strings variables = clean_environment(runner, task);
    execve(program, (char *const *)task->argv, (char *const *)variables.items);
    dprintf(STDERR_FILENO, "%s: %s\n", program, strerror(errno));
    _exit(EXIT_CANNOT_EXECUTE);
}

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* No signal may come between the fork and the note of its group. */
static pid_t fork_group(void)
{
    sigset_t fatal;
    sigset_t before;
    sigemptyset(&fatal);
    for (size_t i = 0; i < CHILDREN_SIGNALS; i++)
        sigaddset(&fatal, children_fatal_signals[i]);
    sigprocmask(SIG_BLOCK, &fatal, &before);
    const pid_t pid = fork();
    const int cause = errno;
    if (pid >= 0)
        setpgid(pid, pid); /* in both, for either may run first */
    if (pid > 0)
        children_add(pid);
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return pid;
}

static enum run_outcome spawn(const struct runner *runner, struct task *task)
{
    if (is_cancelled || run_clock_ms() >= runner->deadline)
        return RUN_TIMED_OUT;
    const char *program = "";
    if (!task->call)
        program = file_find_program(runner->arena, task->argv[0], runner->search_path);
    if (!program)
        return RUN_NOT_FOUND;

    int out[2] = {-1, -1};
    int err[2] = {-1, -1};
    fflush(stdout);           /* or a called child would write it again */
    signal(SIGCHLD, SIG_DFL); /* if it was inherited as ignored, exit statuses are lost */
    task->pid = pipe2(out, O_CLOEXEC) == 0 && pipe2(err, O_CLOEXEC) == 0 ? fork_group() : -1;
    if (task->pid == 0)
        become_child(runner, task, program, out[1], err[1]);
    if (task->pid < 0)
        buf_puts(&task->err, strerror(errno));
    close_fd(&out[1]);
    close_fd(&err[1]);
    task->pipes[0] = out[0];
    task->pipes[1] = err[0];
    for (size_t i = 0; i < COUNT_OF(task->pipes) && task->pid > 0; i++)
        fcntl(task->pipes[i], F_SETFL, O_NONBLOCK);
    return task->pid > 0 ? RUN_RUNNING : RUN_BROKEN;
}

void runner_start(struct runner *runner, const struct task *task)
{
    struct task *copy = arena_alloc(runner->arena, sizeof *copy);
    *copy = *task;
    copy->out = (struct buf){.arena = runner->arena, .limit = RUN_DEFAULT_OUTPUT_LIMIT};
    if (task->output_limit)
        copy->out.limit = task->output_limit;
    copy->err = (struct buf){.arena = runner->arena, .limit = ERR_LIMIT};
    copy->pipes[0] = copy->pipes[1] = -1;
    copy->outcome = spawn(runner, copy);
    copy->next = runner->tasks;
    runner->tasks = copy;
}

static void read_pipes(struct task *task)
{
    struct buf *const into[] = {&task->out, &task->err};
    for (size_t i = 0; i < COUNT_OF(into); i++)
        if (task->pipes[i] >= 0 && (file_drain(task->pipes[i], into[i]) == 0 || errno != EAGAIN))
            close_fd(&task->pipes[i]);
}

/* Leaves the child a zombie, which keeps its process group's id from being used again. */
static void check(struct task *task, bool overdue)
{
    siginfo_t end = {0};
    waitid(P_PID, (id_t)task->pid, &end, WEXITED | WNOHANG | WNOWAIT);
    read_pipes(task);
    if (task->out.overflow || task->err.overflow) {
        task->outcome = RUN_FLOODED;
    } else if (end.si_pid) {
        task->outcome = end.si_code == CLD_EXITED ? RUN_EXITED : RUN_BROKEN;
        task->exit_status = end.si_status;
    } else if (overdue) {
        task->outcome = RUN_TIMED_OUT;
    }
    if (task->outcome != RUN_RUNNING)
        children_kill(task->pid);
}

static void nap(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
}

static void sleep_until_output(const struct runner *runner)
{
    struct pollfd polled[MAX_POLLED];
    nfds_t count = 0;
    for (const struct task *task = runner->tasks; task; task = task->next) {
        if (task->pipes[0] < 0 && task->pipes[1] < 0) {
            nap(); /* it is about to exit */
            return;
        }
        for (size_t i = 0; i < COUNT_OF(task->pipes) && count < MAX_POLLED; i++)
            polled[count++] = (struct pollfd){.fd = task->pipes[i], .events = POLLIN};
    }
    const int64_t left = runner->deadline - run_clock_ms();
    if (left > 0)
        poll(polled, count, left < EXIT_CHECK_MS ? (int)left : EXIT_CHECK_MS);
}

/* Moves the tasks that have ended to a list of their own. */
static struct task *take_ended(struct runner *runner)
{
    const bool overdue = caught_signal || is_cancelled || run_clock_ms() >= runner->deadline;
    struct task *ended = NULL;
    for (struct task **link = &runner->tasks; *link;) {
        struct task *task = *link;
        if (task->outcome == RUN_RUNNING)
            check(task, overdue);
        if (task->outcome == RUN_RUNNING) {
            link = &task->next;
        } else {
            *link = task->next;
            task->next = ended;
            ended = task;
        }
    }
    return ended;
}

static void note_signal(int number)
{
    caught_signal = number;
}

static bool alarm_rings(struct runner *runner)
{
    if (!runner->alarm || runner->alarm_has_rung || run_clock_ms() < runner->alarm)
        return false;
    runner->alarm_has_rung = true;
    return true;
}

/* Children are outside the terminal's process group, so Ctrl-C must be passed on to them. */
static struct task *wait_for_ended(struct runner *runner)
{
    struct sigaction before[COUNT_OF(children_fatal_signals)];
    for (size_t i = 0; i < COUNT_OF(children_fatal_signals); i++) {
        sigaction(children_fatal_signals[i], NULL, &before[i]);
        if (before[i].sa_handler != SIG_IGN)
            sigaction(children_fatal_signals[i], &(struct sigaction){.sa_handler = note_signal},
                      NULL);
    }
    struct task *ended = NULL;
    while (!(ended = take_ended(runner)) && !alarm_rings(runner))
        sleep_until_output(runner);
    for (size_t i = 0; i < COUNT_OF(children_fatal_signals); i++)
        sigaction(children_fatal_signals[i], &before[i], NULL);
    if (caught_signal) {
        const int number = caught_signal;
        caught_signal = 0;
        for (const struct task *task = runner->tasks; task; task = task->next)
            children_kill(task->pid);
        raise(number);
    }
    return ended;
}

bool runner_wait(struct runner *runner)
{
    if (!runner->tasks)
        return false;
    struct task *ended = wait_for_ended(runner);
    const int64_t patience = run_clock_ms() + REAP_PATIENCE_MS;
    for (struct task *task = ended; task; task = task->next) {
        close_fd(&task->pipes[0]);
        close_fd(&task->pipes[1]);
        while (task->pid > 0 && waitpid(task->pid, NULL, WNOHANG) == 0 && run_clock_ms() < patience)
            nap();
    }
    for (struct task *task = ended; task; task = task->next)
        task->done(task);
    return true;
}

static void close_inherited(int kept)
{
    DIR *listing = opendir("/proc/self/fd");
    if (!listing)
        return;
    int64_t fd = 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (str_to_number(entry->d_name, &fd) && fd > STDERR_FILENO && fd != kept &&
            fd != dirfd(listing))
            close((int)fd);
    closedir(listing);
}

int run_detached(int (*call)(const void *argument), const void *argument, int kept,
                 unsigned seconds)
{
    int out[2];
    if (pipe2(out, O_CLOEXEC) < 0)
        return -1;
    fflush(stdout);
    const pid_t pid = fork();
    if (pid == 0) {
        setsid();
        signal(SIGPIPE, SIG_IGN);
        signal(SIGALRM, SIG_DFL);
        alarm(seconds);
        const int nothing = open("/dev/null", O_RDWR);
        if (dup2(out[1], STDOUT_FILENO) < 0 || dup2(nothing, STDIN_FILENO) < 0 ||
            dup2(nothing, STDERR_FILENO) < 0)
            _exit(EXIT_CANNOT_EXECUTE);
        close_inherited(kept);
        _exit(call(argument));
    }
    close(out[1]);
    if (pid < 0 || fcntl(out[0], F_SETFL, O_NONBLOCK) < 0)
        close_fd(&out[0]);
    return out[0];
}

static void keep_task(struct task *task)
{
    *(struct task *)task->context = *task;
}

struct task run_call(struct arena *arena, int (*call)(const void *argument), const void *argument,
                     int64_t patience_ms)
{
    struct task ended = {.outcome = RUN_BROKEN, .out.arena = arena};
    struct runner runner = {
        .arena = arena, .search_path = "", .deadline = run_clock_ms() + patience_ms};
    runner_start(
        &runner,
        &(struct task){.call = call, .argument = argument, .done = keep_task, .context = &ended});
    runner_wait(&runner);
    ended.context = NULL;
    return ended;
}
