#include "ask/home.h"

#include "ask/config.h"
#include "base/run.h"
#include "model/storage.h"

#include <stdio.h>
#include <stdlib.h>

enum { PATIENCE_MS = 300 };

static int print_language(const void *unused)
{
    (void)unused;
    struct arena arena = {0};
    const char *lang = config_language(&arena);
    fputs(lang ? lang : "", stdout);
    arena_release(&arena);
    return 0;
}

static void leave_home_out_of_path(struct arena *arena)
{
    const char *home = getenv("HOME");
    const struct strings folders = str_split(arena, getenv("PATH"), ":");
    if (str_empty(home) || str_eq(home, "/") || !folders.count)
        return;
    struct strings kept = {0};
    VEC_EACH (folder, &folders)
        if (!storage_is_under(*folder, home))
            strings_add(arena, &kept, *folder);
    setenv("PATH", strings_join(arena, &kept, ":"), 1);
}

static void done(struct task *task)
{
    const char **lang = task->context;
    if (task->outcome == RUN_TIMED_OUT)
        leave_home_out_of_path(task->out.arena);
    else if (task->out.length)
        *lang = buf_text(&task->out);
}

const char *home_language(struct arena *arena)
{
    const char *lang = NULL;
    struct runner runner = {
        .arena = arena, .search_path = "", .deadline = run_clock_ms() + PATIENCE_MS};
    runner_start(&runner, &(struct task){.call = print_language, .done = done, .context = &lang});
    runner_wait(&runner);
    return lang;
}
