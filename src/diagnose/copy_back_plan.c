#include "diagnose/copy_back_plan.h"

#include "diagnose/ssh.h"

#include <string.h>

static const char *folder_of(struct arena *arena, const char *path)
{
    if (!path || *path != '/')
        return NULL;
    const char *slash = strrchr(path, '/');
    return slash == path ? "/" : arena_copy(arena, path, (size_t)(slash - path));
}

static void add_destination(struct arena *arena, struct copy_plan *plan, struct destination place)
{
    VEC_EACH (known, &plan->destinations)
        if (str_eq(known->host, place.host) &&
            str_eq(folder_of(arena, known->path), folder_of(arena, place.path)))
            return;
    if (host_is_valid(place.host))
        *VEC_ADD(arena, &plan->destinations) = place;
}

static struct copy_plan plan_of_job(struct arena *arena, const struct job *job)
{
    const struct copy_back *copy = &job->copy_back;
    struct copy_plan plan = {.job = job, .node = copy->node};
    if (copy_back_takes(copy, 'o'))
        add_destination(arena, &plan, copy->output);
    if (copy_back_takes(copy, 'e'))
        add_destination(arena, &plan, copy->error);
    return plan;
}

/* A failed copy comes first, then the latest job. */
static bool tells_more(const struct job *job, const struct job *other)
{
    const bool has_failed = job->copy_back.status == STAGE_OUT_FAILED;
    if (has_failed != (other->copy_back.status == STAGE_OUT_FAILED))
        return has_failed;
    return job->submitted >= other->submitted;
}

static void consider(struct diagnosis *d, const struct jobs *jobs, const char *node,
                     struct copy_plan *best)
{
    VEC_EACH (job, jobs) {
        const struct copy_plan plan = plan_of_job(d->arena, job);
        if (!job->is_foreign && host_is_valid(plan.node) && plan.destinations.count &&
            (!node || host_is_same(node, plan.node)) && (!best->job || tells_more(job, best->job)))
            *best = plan;
    }
}

static bool find_job(struct diagnosis *d, const char *node, struct copy_plan *plan)
{
    if (d->snapshot->scheduler != SCHEDULER_PBS)
        return true;
    diagnosis_need(d, SOURCE_JOBS, NULL);
    diagnosis_need(d, SOURCE_HISTORY, NULL);
    consider(d, &d->snapshot->jobs, node, plan);
    consider(d, &d->snapshot->accounted, node, plan);
    if (d->snapshot->ssh.named_host && d->snapshot->is_late)
        return true; /* a server that hangs must not use up the time for the test */
    return !diagnosis_awaits(d, SOURCE_JOBS, NULL) && !diagnosis_awaits(d, SOURCE_HISTORY, NULL);
}

bool copy_plan_make(struct diagnosis *d, const struct host_view *here, struct copy_plan *plan)
{
    const struct ssh_facts *facts = &d->snapshot->ssh;
    const char *self = d->snapshot->host;
    const char *named = facts->named_host;
    const char *path = facts->folder ? arena_printf(d->arena, "%s/", facts->folder) : NULL;
    if (facts->job_host) {
        plan->node = named && !host_is_same(named, facts->job_host) ? named : self;
        add_destination(d->arena, plan, (struct destination){facts->job_host, path});
        return true;
    }
    const bool is_on_node = here->runs_mom && !here->runs_server;
    if (!find_job(d, !named && is_on_node ? self : named, plan))
        return false;
    if (named)
        plan->node = named;
    if (plan->job || !named || ssh_is_here(d, named))
        return true;
    /* On a node, the host that is named is the other end. */
    plan->node = is_on_node ? self : named;
    add_destination(d->arena, plan,
                    is_on_node ? (struct destination){named, NULL}
                               : (struct destination){self, path});
    return true;
}

/* As in the MoM: a star stands only at the start, for at least one character. */
static bool matches(const char *pattern, const char *host)
{
    const size_t tail = strlen(pattern + (*pattern == '*'));
    if (*pattern != '*')
        return strcasecmp(pattern, host) == 0;
    return strlen(host) > tail && strcasecmp(pattern + 1, host + strlen(host) - tail) == 0;
}

struct route copy_plan_route(struct diagnosis *d, const char *node, const struct host_view *view,
                             struct destination destination)
{
    struct route route = {.from = ssh_is_here(d, node) ? NULL : node};
    VEC_EACH (rule, &view->usecp) {
        const char *rest = str_after(destination.path, rule->prefix);
        if (rest && matches(rule->host, destination.host)) {
            route.folder = folder_of(d->arena, arena_printf(d->arena, "%s%s", rule->local, rest));
            return route;
        }
    }
    if (!host_is_same(destination.host, view->name) && !host_is_same(destination.host, node) &&
        strcasecmp(destination.host, "localhost") != 0)
        route.to = destination.host;
    route.folder = folder_of(d->arena, destination.path);
    return route;
}
