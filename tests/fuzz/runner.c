/* Stands in for base/run.c, through the linker's --wrap. */
#include "fuzz/fuzz.h"

#include "probe/probe.h"

#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming) */
void __wrap_runner_start(struct runner *runner, const struct task *task);
bool __wrap_runner_wait(struct runner *runner);
struct prober __wrap_prober_new(struct snapshot *snapshot, const struct settings *settings);
const char *__wrap_file_find_program(struct arena *arena, const char *name, const char *path);

static const char *replies;

void fuzz_set_replies(const char *text)
{
    replies = text;
}

static const char *next_heading(const char *at)
{
    while (*at && !str_after(at, "=== ") && !str_after(at, "=!= ")) {
        at += strcspn(at, "\n");
        at += *at == '\n';
    }
    return at;
}

static void reply(struct arena *arena, struct task *task)
{
    const struct strings argv = strings_of(arena, task->argv);
    const char *command = strings_join(arena, &argv, " ");
    for (const char *at = next_heading(replies); *at;) {
        const struct strings words = str_split(arena, str_until(arena, at + 4, "\n"), " ");
        const bool fails = at[1] == '!';
        const char *body = at + strcspn(at, "\n");
        body += *body == '\n';
        at = next_heading(body);
        bool fits = true;
        VEC_EACH (word, &words)
            fits = fits && strstr(command, *word);
        if (fits) {
            task->outcome = RUN_EXITED;
            task->exit_status = fails;
            buf_add(fails ? &task->err : &task->out, body, (size_t)(at - body));
            return;
        }
    }
}

void __wrap_runner_start(struct runner *runner, const struct task *task)
{
    struct task *copy = arena_alloc(runner->arena, sizeof *copy);
    *copy = *task;
    copy->out = copy->err = (struct buf){.arena = runner->arena};
    copy->outcome = task->call ? RUN_TIMED_OUT : RUN_NOT_FOUND;
    if (replies && !task->call)
        reply(runner->arena, copy);
    copy->next = runner->tasks;
    runner->tasks = copy;
}

bool __wrap_runner_wait(struct runner *runner)
{
    struct task *ended = runner->tasks;
    runner->tasks = NULL;
    for (struct task *task = ended; task; task = task->next)
        task->done(task);
    return ended != NULL;
}

struct prober __wrap_prober_new(struct snapshot *snapshot, const struct settings *settings)
{
    return (struct prober){.snapshot = snapshot,
                           .settings = settings,
                           .runner = {.arena = snapshot->arena, .search_path = ""},
                           .separator = "^"};
}

const char *__wrap_file_find_program(struct arena *arena, const char *name, const char *path)
{
    (void)path;
    return replies ? arena_printf(arena, "/usr/bin/%s", name) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming) */
