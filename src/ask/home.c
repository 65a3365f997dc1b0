#include "ask/home.h"

#include "ask/config.h"
#include "base/mounts.h"
#include "base/run.h"
#include "model/storage.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE_MS = 300, SAVING_PATIENCE_MS = 2000 };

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

const char *home_language(struct arena *arena, bool avoids_child)
{
    const char *path = config_user_path(arena, USER_CHOICES);
    if (avoids_child && !(path && mounts_may_hang(arena, path)))
        return config_language(arena);
    struct task task = run_call(arena, print_language, NULL, PATIENCE_MS);
    if (task.outcome == RUN_TIMED_OUT)
        leave_home_out_of_path(arena);
    return task.outcome == RUN_EXITED && task.out.length ? buf_text(&task.out) : NULL;
}

/* Prints what went wrong. */
static int save_choice(const void *argument)
{
    const char *const *choice = argument;
    struct arena arena = {0};
    struct error error = {0};
    const int status = config_save_user(&arena, USER_CHOICES, choice[0], choice[1], &error);
    fputs(error.detail, stdout);
    arena_release(&arena);
    return status < 0;
}

int home_save_choice(struct arena *arena, const char *key, const char *value, struct error *error)
{
    struct task task =
        run_call(arena, save_choice, (const char *const[]){key, value}, SAVING_PATIENCE_MS);
    if (task.outcome != RUN_EXITED) {
        const char *path = config_user_path(arena, USER_CHOICES);
        return error_set(error, ERROR_FILE, "%s: %s", path ? path : "~",
                         strerror(task.outcome == RUN_TIMED_OUT ? ETIMEDOUT : EIO));
    }
    return task.exit_status ? error_set(error, ERROR_FILE, "%s", buf_text(&task.out)) : 0;
}
