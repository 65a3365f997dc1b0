#include "probe/user_name.h"

#include <pwd.h>
#include <stdio.h>

struct lookup {
    struct snapshot *snapshot;
    struct fetch *fetch;
};

static int print_name(const void *id)
{
    int64_t number = 0;
    const struct passwd *account = str_to_number(id, &number) ? getpwuid((uid_t)number) : NULL;
    return account ? fputs(account->pw_name, stdout) < 0 : 1;
}

/* Without a name the id is shown, so no outcome is a failure. */
static void done(struct task *task)
{
    const struct lookup *lookup = task->context;
    lookup->fetch->status = STATUS_OK;
    if (task->outcome == RUN_EXITED && task->exit_status == 0)
        *VEC_ADD(lookup->snapshot->arena, &lookup->snapshot->user_names) =
            (struct user_name){lookup->fetch->key, buf_text(&task->out)};
}

void user_name_start(struct prober *prober, struct fetch *fetch)
{
    struct lookup *lookup = arena_alloc(prober->snapshot->arena, sizeof *lookup);
    *lookup = (struct lookup){prober->snapshot, fetch};
    runner_start(&prober->runner,
                 &(struct task){
                     .call = print_name, .argument = fetch->key, .done = done, .context = lookup});
}
