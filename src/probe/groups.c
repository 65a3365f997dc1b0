#include "probe/groups.h"

static void done(struct task *task)
{
    struct snapshot *snapshot = task->context;
    struct fetch *fetch = snapshot_fetch(snapshot, SOURCE_GROUPS, NULL);
    snapshot->groups = str_split(snapshot->arena, buf_text(&task->out), " \n");
    probe_settle(fetch, task);
    if (snapshot->groups.count && task->outcome == RUN_EXITED)
        fetch->status = STATUS_OK; /* one group without a name makes it exit 1 */
}

void groups_start(struct prober *prober, struct fetch *fetch)
{
    const char *const argv[] = {"id", "-Gn", "--", fetch->key, NULL};
    runner_start(&prober->runner,
                 &(struct task){.argv = argv, .done = done, .context = prober->snapshot});
}
