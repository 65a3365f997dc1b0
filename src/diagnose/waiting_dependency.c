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

static struct links links_of(struct arena *arena, const char *dependency)
{
    struct links links = {0};
    const struct strings items = str_split(arena, dependency, ",?");
    VEC_EACH (item, &items) {
        struct link *link = VEC_ADD(arena, &links);
        link->text = str_until(arena, *item, "(");
        link->has_failed = strstr(*item, "(failed)") != NULL;
        if (str_ends(link->text, "_*"))
            link->text = arena_copy(arena, link->text, strlen(link->text) - strlen("_*"));
        const char *colon = strchr(link->text, ':');
        link->parent = colon ? str_until(arena, colon + 1, "+:") : NULL;
    }
    return links;
}

struct strings waiting_parents(struct arena *arena, const struct job *job)
{
    struct strings parents = {0};
    if (!job->dependency || strchr(job->dependency, '?'))
        return parents;
    const struct links links = links_of(arena, job->dependency);
    VEC_EACH (link, &links)
        if (link->parent)
            strings_add(arena, &parents, link->parent);
    return parents;
}

static void say_parent(struct wait *wait, const struct link *link)
{
    const struct job *parent = link->parent ? snapshot_job(wait->d->snapshot, link->parent) : NULL;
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
    const struct links links = links_of(d->arena, wait->job->dependency);
    if (wait->kind == FINDING_DEPENDENCY_NEVER) {
        explain_never(wait, &links);
    } else if (wait->kind == FINDING_DEPENDENCY_BLOCKED) {
        waiting_say(wait, SAY("Job {job} waits for job {parent}, which cannot start by itself. "
                              "`hpchelp job {parent}` says why.",
                              wait->name, TEXT("parent", wait->blocker->family)));
    } else {
        struct buf named = {.arena = d->arena};
        for (size_t i = 0; i < links.count && i <= MAX_NAMED_PARENTS; i++)
            buf_join(&named, ",", i < MAX_NAMED_PARENTS ? links.items[i].text : "…");
        waiting_say(wait, SAY("Job {job} waits for another job, and will start by itself once "
                              "`{dependency}` is met.",
                              wait->name, TEXT("dependency", buf_text(&named))));
        for (size_t i = 0; i < links.count && i < MAX_NAMED_PARENTS; i++)
            say_parent(wait, &links.items[i]);
    }
}
