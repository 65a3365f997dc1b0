/* A job that waits for another. */
#include "base/buf.h"
#include "diagnose/history.h"
#include "diagnose/waiting.h"

#include <string.h>

enum { MAX_NAMED_PARENTS = 3 };

/* One item of "afterok:1012(failed),afterany:7_*(unfulfilled)". */
struct link {
    const char *text;   /* without its state */
    const char *parent; /* NULL for singleton */
    bool has_failed;
};

struct links {
    struct link *items;
    size_t count;
};

static struct links links_of(struct arena *arena, const struct job *job)
{
    struct links links = {0};
    const struct strings items = str_split(arena, job->dependency, ",?");
    VEC_EACH (item, &items) {
        struct link *link = VEC_ADD(arena, &links);
        link->text = str_until(arena, *item, "(");
        link->has_failed = strstr(*item, "(failed)") != NULL;
        const char *all = strstr(link->text, "_*");
        if (all)
            link->text = arena_printf(arena, "%.*s%s", (int)(all - link->text), link->text,
                                      all + strlen("_*"));
        const char *colon = strchr(link->text, ':');
        link->parent = colon ? str_until(arena, colon + 1, "+:") : NULL;
        if (all && str_after(link->text, "aftercorr:") && job_task_index(job))
            link->parent = arena_printf(arena, "%s_%s", link->parent, job_task_index(job));
    }
    return links;
}

struct parents waiting_parents(struct arena *arena, const struct job *job)
{
    struct parents parents = {.any_will_do = job->dependency && strchr(job->dependency, '?')};
    const struct links links = links_of(arena, job);
    VEC_EACH (link, &links)
        if (!link->has_failed)
            strings_add(arena, &parents.ids, link->parent);
    return parents;
}

/* Of an array, only a task that bears on the link: one that broke it, or one still to end. */
static bool speaks_for(const struct job *job, const struct link *link)
{
    if (!job_has_id(job, link->parent))
        return false;
    if (!job_task_index(job) || str_eq(job->id, link->parent))
        return !link->has_failed || job->state != JOB_WAITING;
    if (!link->has_failed)
        return job->state != JOB_ENDED;
    return job->state == JOB_ENDED &&
           (job->outcome.ending == ENDING_COMPLETED) == !!str_after(link->text, "afternotok:");
}

static const struct job *parent_of(const struct snapshot *snapshot, const struct link *link)
{
    VEC_EACH (job, &snapshot->jobs)
        if (speaks_for(job, link))
            return job;
    VEC_EACH (job, &snapshot->accounted)
        if (job->state == JOB_ENDED && speaks_for(job, link))
            return job;
    return NULL;
}

static void say_parent(struct wait *wait, const struct link *link)
{
    const struct job *parent = link->parent ? parent_of(wait->d->snapshot, link) : NULL;
    if (!parent && link->has_failed && link->parent && job_id_is_valid(link->parent))
        history_need_parent(wait->d, link->parent);
    if (parent)
        waiting_say(wait, SAY("Job {job} is in state `{state}`.", diagnosis_job(wait->d, parent),
                              TEXT("state", parent->state_name)));
}

static void explain_never(struct wait *wait, const struct links *links)
{
    struct buf rest = {.arena = wait->d->arena};
    const struct link *failed = NULL;
    VEC_EACH (link, links) {
        if (link->has_failed)
            failed = failed ? failed : link;
        else
            buf_join(&rest, ",", link->text);
    }
    if (failed && failed->parent) {
        waiting_say(wait, SAY("Job {job} will never start: job {parent} did not end the way that "
                              "its dependency `{dependency}` requires.",
                              wait->name, TEXT("parent", failed->parent),
                              TEXT("dependency", failed->text)));
        say_parent(wait, failed);
    } else {
        waiting_say(wait, SAY("Job {job} will never start: its dependency can no longer be met.",
                              wait->name));
        buf_truncate(&rest, 0);
    }
    waiting_fix_update(wait,
                       SAY("To drop that dependency and run it without the other job's results:"),
                       "Dependency", buf_text(&rest));
    waiting_fix_cancel(wait);
}

void waiting_explain_dependency(struct wait *wait)
{
    struct diagnosis *d = wait->d;
    const struct links links = links_of(d->arena, wait->job);
    if (wait->kind == FINDING_DEPENDENCY_NEVER) {
        explain_never(wait, &links);
    } else if (wait->kind == FINDING_DEPENDENCY_BLOCKED) {
        const char *id = strchr(wait->blocker->id, '[') ? wait->blocker->family : wait->blocker->id;
        waiting_say(wait, SAY("Job {job} waits for job {parent}, which cannot start by itself. "
                              "`hpchelp job {parent}` says why.",
                              wait->name, TEXT("parent", id)));
    } else {
        struct buf named = {.arena = d->arena};
        const char *joint = waiting_parents(d->arena, wait->job).any_will_do ? "?" : ",";
        for (size_t i = 0; i < links.count && i <= MAX_NAMED_PARENTS; i++)
            buf_join(&named, joint, i < MAX_NAMED_PARENTS ? links.items[i].text : "…");
        waiting_say(wait, SAY("Job {job} waits for another job, and will start by itself once "
                              "`{dependency}` is met.",
                              wait->name, TEXT("dependency", buf_text(&named))));
        for (size_t i = 0; i < links.count && i < MAX_NAMED_PARENTS; i++)
            say_parent(wait, &links.items[i]);
    }
}
