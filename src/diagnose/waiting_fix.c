/* The commands that change a waiting job. */
#include "base/buf.h"
#include "diagnose/fit.h"
#include "diagnose/waiting.h"
#include "model/offer.h"

#include <string.h>

enum { MAX_IDS_IN_COMMAND = 8, MIN_IDS_IN_RANGE = 3 };

/* An id that means the waiting tasks and no others: scontrol refuses to change running ones. */
static const char *target_of(const struct diagnosis *d, const struct job *job)
{
    if (!strchr(job->id, '['))
        return job->id;
    if (d->inquiry.job && strchr(d->inquiry.job, '_'))
        return d->inquiry.job;
    return arena_printf(d->arena, "%s]", str_until(d->arena, job->id, "%]"));
}

/* Evenly spaced ids as a range for bash: {1001..1500}, {1001..1499..2}. Gives how many it took. */
static size_t add_run(const struct wait *wait, size_t first, struct buf *words)
{
    int64_t start = 0;
    int64_t next = 0;
    int64_t step = 0;
    size_t length = 1;
    if (str_to_number(wait->alike.items[first]->id, &start))
        for (; first + length < wait->alike.count &&
               str_to_number(wait->alike.items[first + length]->id, &next);
             length++) {
            step = length == 1 ? next - start : step;
            if (step < 1 || next - start != units_multiply(step, (int64_t)length))
                break;
        }
    struct arena *arena = wait->d->arena;
    const char *id = target_of(wait->d, wait->alike.items[first]);
    if (length < MIN_IDS_IN_RANGE) {
        buf_join(words, " ", str_shell_word(arena, id));
        return 1;
    }
    const char *stride = step > 1 ? arena_printf(arena, "..%lld", (long long)step) : "";
    buf_join(
        words, " ",
        arena_printf(arena, "{%s..%s%s}", id, wait->alike.items[first + length - 1]->id, stride));
    return length;
}

void waiting_fix(struct wait *wait, const struct phrase *lead, const char *before,
                 const char *after)
{
    struct arena *arena = wait->d->arena;
    struct buf command = {.arena = arena};
    struct buf ids = {.arena = arena};
    if (wait->alike.count <= MAX_IDS_IN_COMMAND) {
        VEC_EACH (job, &wait->alike)
            buf_join(&ids, ",", target_of(wait->d, *job));
        buf_printf(&command, "%s%s%s", before, str_shell_word(arena, buf_text(&ids)), after);
    } else {
        for (size_t i = 0; i < wait->alike.count;)
            i += add_run(wait, i, &ids);
        /* Through bash, because the user's shell may have no {1..9}. */
        const char *loop =
            arena_printf(arena, "for j in %s; do %s\"$j\"%s; done", buf_text(&ids), before, after);
        buf_printf(&command, "bash -c %s", str_shell_word(arena, loop));
    }
    diagnosis_fix(wait->d, wait->finding, lead, buf_text(&command));
}

void waiting_fix_update(struct wait *wait, const struct phrase *lead, const char *key,
                        const char *value)
{
    struct arena *arena = wait->d->arena;
    waiting_fix(wait, lead, "scontrol update JobId=",
                arena_printf(arena, " %s=%s", key, *value ? str_shell_word(arena, value) : ""));
}

/* The parts of a heterogeneous job can only be cancelled together. */
static struct job_list whole_jobs(const struct wait *wait)
{
    struct arena *arena = wait->d->arena;
    struct job_list wholes = {0};
    VEC_EACH (item, &wait->alike) {
        const struct job *job = *item;
        if (strchr(job->id, '+')) {
            if (wholes.count && str_eq(wholes.items[wholes.count - 1]->id, job->family))
                continue;
            struct job *whole = arena_alloc(arena, sizeof *whole);
            *whole = job_named(job->family);
            job = whole;
        }
        *VEC_ADD(arena, &wholes) = job;
    }
    return wholes;
}

void waiting_fix_cancel(struct wait *wait)
{
    struct wait whole = *wait;
    whole.alike = whole_jobs(wait);
    waiting_fix(&whole,
                job_is_session(wait->job)
                    ? SAY("To end this session, so that you can start another with other values:")
                    : SAY("To cancel it, so that you can submit it again:"),
                "scancel ", "");
}

void waiting_fix_move(struct wait *wait)
{
    struct diagnosis *d = wait->d;
    if (!partitions_need(d, wait->job->user))
        return;
    const struct partition *other = fit_elsewhere(d->arena, d->snapshot, wait->job);
    if (!other)
        return;
    const int64_t limit = offer_of(d->arena, d->snapshot, other).max_time;
    waiting_fix_update(wait,
                       SAY("It fits in partition {partition} ({limit}). To move it there:",
                           TEXT("partition", other->name), DURATION("limit", limit)),
                       "Partition", other->name);
}

bool waiting_would_fit(const struct wait *wait, const struct job *changed)
{
    return wait->partition &&
           fit_is_certain(wait->d->arena, wait->d->snapshot, changed, wait->partition);
}

void waiting_fix_time(struct wait *wait, int64_t seconds)
{
    struct job changed = *wait->job;
    changed.time_limit = seconds;
    if (seconds >= MINUTE && seconds < wait->job->time_limit && waiting_would_fit(wait, &changed))
        waiting_fix_update(wait,
                           SAY("If it can finish in {limit}, after which it is killed:",
                               DURATION("limit", seconds)),
                           "TimeLimit", units_clock(wait->d->arena, seconds));
}

void waiting_fix_nodes(struct wait *wait, int64_t nodes)
{
    struct job changed = *wait->job;
    if (nodes < 1 || nodes >= changed.resources.nodes)
        return;
    /* Slurm would keep the count of tasks, find no room for them, and hold the job. */
    if (changed.tasks_per_node > 0)
        return;
    if (changed.has_gpus_per_node)
        changed.resources.gpus = changed.resources.gpus / changed.resources.nodes * nodes;
    changed.resources.nodes = changed.max_nodes = nodes;
    /* A bare number would change only the least count, and leave the job waiting. */
    const char *range =
        arena_printf(wait->d->arena, "%lld-%lld", (long long)nodes, (long long)nodes);
    if (waiting_would_fit(wait, &changed))
        waiting_fix_update(
            wait,
            SAY_COUNT("If it can run on {count} node:", "If it can run on {count} nodes:", nodes),
            "NumNodes", range);
}

void waiting_fix_memory(struct wait *wait, int64_t bytes_per_node)
{
    struct job changed = *wait->job;
    changed.memory_per_cpu = 0;
    changed.memory_per_node = bytes_per_node;
    changed.resources.memory = units_multiply(bytes_per_node, changed.resources.nodes);
    if (bytes_per_node >= MIB && waiting_would_fit(wait, &changed))
        waiting_fix_update(wait,
                           SAY("If {size} per node is enough, beyond which it is killed:",
                               SIZE("size", bytes_per_node)),
                           "MinMemoryNode",
                           arena_printf(wait->d->arena, "%lld", (long long)(bytes_per_node / MIB)));
}
