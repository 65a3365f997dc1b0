#include "base/file.h"
#include "base/run.h"
#include "support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void keep(struct task *task)
{
    *(struct task *)task->context = *task;
}

static struct task finish(struct task task, int64_t patience_ms)
{
    struct runner runner = {arena, "/usr/bin:/bin", run_clock_ms() + patience_ms, NULL};
    struct task result = {0};
    task.done = keep;
    task.context = &result;
    runner_start(&runner, &task);
    while (runner_wait(&runner))
        continue;
    return result;
}

static struct task shell(const char *script, int64_t patience_ms)
{
    return finish((struct task){.argv = (const char *const[]){"sh", "-c", script, NULL},
                                .output_limit = 1000000},
                  patience_ms);
}

/* A zombie counts as gone: reaping an orphan is not our work. */
static bool ends_soon(const char *pid)
{
    for (int i = 0; i < 500; i++, usleep(10000)) {
        struct buf stat = {.arena = arena};
        struct error error = {0};
        if (file_read(arena_printf(arena, "/proc/%s/stat", pid), &stat, &error) < 0 ||
            strstr(buf_text(&stat), ") Z "))
            return true;
    }
    return false;
}

TEST(output_and_status_are_kept_apart)
{
    struct task task = shell("cat; echo out; echo err >&2; exit 3", 20000);
    assert_int_equal(task.outcome, RUN_EXITED);
    assert_int_equal(task.exit_status, 3);
    assert_string_equal(buf_text(&task.out), "out\n");
    assert_string_equal(buf_text(&task.err), "err\n");
}

TEST(the_environment_is_cleaned)
{
    setenv("SQUEUE_STATES", "R", 1);
    setenv("SLURM_CONF", "/some/slurm.conf", 1);
    struct task task = shell("env", 20000);
    assert_lacks(buf_text(&task.out), "SQUEUE_STATES");
    assert_holds(buf_text(&task.out), "SLURM_CONF=/some/slurm.conf\n");
    assert_holds(buf_text(&task.out), "LC_ALL=C\n");
}

TEST(the_deadline_kills_descendants_too)
{
    struct task task = shell("trap '' TERM; sleep 100 & echo $!; wait", 1000);
    assert_int_equal(task.outcome, RUN_TIMED_OUT);
    assert_true(task.out.length > 1);
    assert_true(ends_soon(str_trim(arena, buf_text(&task.out))));
}

TEST(a_descendant_that_holds_the_pipe_is_not_waited_for)
{
    struct task task = shell("sleep 100 & echo $!", 20000);
    assert_int_equal(task.outcome, RUN_EXITED);
    assert_true(ends_soon(str_trim(arena, buf_text(&task.out))));
}

/* Is ended while it has a task, but is not waiting for it. */
static int be_ended_while_busy(const void *unused)
{
    (void)unused;
    struct runner runner = {
        .arena = arena, .search_path = "/usr/bin:/bin", .deadline = run_clock_ms() + 20000};
    const char *const argv[] = {"sh", "-c",
                                "sleep 100 & echo $! >/proc/$PPID/fd/1; kill $PPID; wait", NULL};
    runner_start(&runner, &(struct task){.argv = argv});
    return pause();
}

TEST(a_signal_between_waits_kills_descendants_too)
{
    struct task task = finish((struct task){.call = be_ended_while_busy}, 20000);
    assert_int_equal(task.outcome, RUN_BROKEN);
    assert_true(task.out.length > 1);
    assert_true(ends_soon(str_trim(arena, buf_text(&task.out))));
}

TEST(other_ends_are_told_apart)
{
    assert_int_equal(shell("yes", 20000).outcome, RUN_FLOODED);
    assert_int_equal(shell("kill -9 $$", 20000).outcome, RUN_BROKEN);
    assert_int_equal(shell("true", 0).outcome, RUN_TIMED_OUT);
    const char *const missing[] = {"no-such-program", NULL};
    assert_int_equal(finish((struct task){.argv = missing}, 20000).outcome, RUN_NOT_FOUND);
}

static int greet(const void *name)
{
    printf("hello %s", (const char *)name);
    return 7;
}

TEST(a_function_runs_in_a_child)
{
    struct task task = finish((struct task){.call = greet, .argument = "alice"}, 20000);
    assert_string_equal(buf_text(&task.out), "hello alice");
    assert_int_equal(task.exit_status, 7);
}

RUN(T(output_and_status_are_kept_apart), T(the_environment_is_cleaned),
    T(the_deadline_kills_descendants_too), T(a_descendant_that_holds_the_pipe_is_not_waited_for),
    T(a_signal_between_waits_kills_descendants_too), T(other_ends_are_told_apart),
    T(a_function_runs_in_a_child))
