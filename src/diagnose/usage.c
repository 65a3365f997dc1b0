#include "diagnose/usage.h"

#include <stdlib.h>

#define IMPLAUSIBLE_MEMORY (1024 * TIB) /* a counter that wrapped */

/* A step takes its memory at its start and gives it back at its end. */
struct change {
    int64_t time;
    int64_t memory;
    int64_t node_memory;
};

static int in_order(const void *first, const void *second)
{
    const struct change *a = first;
    const struct change *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return (a->memory > b->memory) - (a->memory < b->memory);
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* MaxRSS is the peak of one task, so it is far too little for a step with many. */
static struct change taken_by(const struct step *step)
{
    const int64_t tasks = larger(step->tasks, 1);
    const int64_t nodes = larger(step->nodes, 1);
    const int64_t all =
        step->all_tasks > 0 ? step->all_tasks : units_multiply(step->largest_task, tasks);
    const int64_t fullest = units_multiply(step->largest_task, (tasks + nodes - 1) / nodes);
    return (struct change){step->start, all,
                           nodes > 1 && fullest > 0 && fullest < all ? fullest : all};
}

static void add_memory(struct arena *arena, const struct job *job, struct usage *usage)
{
    VEC(struct change) changes = {0};
    VEC_EACH (step, &job->outcome.steps) {
        const struct change taken = taken_by(step);
        if (taken.memory <= 0 || taken.memory > IMPLAUSIBLE_MEMORY)
            continue;
        /* The script and the container outlast the steps in them, even within one second. */
        const int64_t end =
            step->is_launched && step->end > 0 ? larger(step->end, step->start + 1) : UNLIMITED;
        *VEC_ADD(arena, &changes) = taken;
        *VEC_ADD(arena, &changes) = (struct change){end, -taken.memory, -taken.node_memory};
    }
    if (changes.count)
        qsort(changes.items, changes.count, sizeof *changes.items, in_order);
    struct change held = {0};
    VEC_EACH (change, &changes) {
        held.memory += change->memory;
        held.node_memory += change->node_memory;
        usage->memory = larger(usage->memory, held.memory);
        usage->node_memory = larger(usage->node_memory, held.node_memory);
    }
}

struct usage usage_of(struct arena *arena, const struct job *job)
{
    struct usage usage = {UNKNOWN, UNKNOWN, UNKNOWN, job->elapsed, job->resources.nodes > 1};
    add_memory(arena, job, &usage);
    const int64_t given_ms =
        units_multiply(units_multiply(job->elapsed, job->resources.cpus), 1000);
    if (job->outcome.cpu_ms > 0 && given_ms > 0)
        usage.cpu_percent = units_multiply(job->outcome.cpu_ms, 100) / given_ms;
    VEC_EACH (step, &job->outcome.steps) {
        usage.is_partial &= !step->is_launched;
        /* The CPU time of a step that is killed is lost, in whole or in part. */
        if (step->is_launched &&
            (step->ending == ENDING_CANCELLED || step->ending == ENDING_TIME_LIMIT))
            usage.cpu_percent = UNKNOWN;
    }
    if (job->outcome.ending != ENDING_COMPLETED && job->outcome.ending != ENDING_FAILED)
        usage.cpu_percent = UNKNOWN;
    return usage;
}

void usage_raise(struct usage *most, const struct usage *other)
{
    most->memory = larger(most->memory, other->memory);
    most->node_memory = larger(most->node_memory, other->node_memory);
    most->cpu_percent = larger(most->cpu_percent, other->cpu_percent);
    most->elapsed = larger(most->elapsed, other->elapsed);
    most->is_partial |= other->is_partial;
}
