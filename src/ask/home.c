#include "ask/home.h"

#include "ask/config.h"
#include "base/run.h"
#include "model/storage.h"

#include <stdlib.h>

enum { PATIENCE_MS = 300 };

static int read_settings(const void *unused)
{
    (void)unused;
    struct arena arena = {0};
    config_language(&arena);
    arena_release(&arena);
    return 0;
}

static void done(struct task *task)
{
    bool *replies = task->context;
    *replies = task->outcome != RUN_TIMED_OUT;
}

bool home_replies(struct arena *arena)
{
    bool replies = true;
    struct runner runner = {
        .arena = arena, .search_path = "", .deadline = run_clock_ms() + PATIENCE_MS};
    runner_start(&runner, &(struct task){.call = read_settings, .done = done, .context = &replies});
    runner_wait(&runner);
    const char *home = getenv("HOME");
    if (replies || str_empty(home) || str_eq(home, "/"))
        return replies;
    const struct strings folders = str_split(arena, getenv("PATH"), ":");
    struct strings kept = {0};
    VEC_EACH (folder, &folders)
        if (!storage_is_under(*folder, home))
            strings_add(arena, &kept, *folder);
    if (folders.count)
        setenv("PATH", strings_join(arena, &kept, ":"), 1);
    return false;
}
