#include "probe/home.h"

#include "base/file.h"

#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FILE_SIZE = 512 * 1024 };

struct visit {
    struct snapshot *snapshot;
    struct fetch *fetch;
    void (*look)(const struct resident *resident);
    void (*take)(struct home_report *report, struct environment *environment);
};

static int in_child(const void *argument)
{
    const struct visit *visit = argument;
    const struct snapshot *snapshot = visit->snapshot;
    struct arena *arena = snapshot->arena;
    const bool is_self = !snapshot->is_for_other;
    const struct passwd *account = is_self ? getpwuid(getuid()) : getpwnam(snapshot->user);
    struct resident resident = {.arena = arena, .name = snapshot->user, .uid = getuid()};
    if (account) {
        resident.uid = account->pw_uid;
        resident.home = resident.account_home = arena_strdup(arena, account->pw_dir);
        resident.shell = arena_strdup(arena, account->pw_shell);
    }
    if (is_self && str_after(getenv("HOME"), "/"))
        resident.home = getenv("HOME");
    if (is_self && !str_empty(getenv("SHELL")))
        resident.shell = getenv("SHELL");
    if (!str_after(resident.home, "/")) {
        fputs(account ? "no home directory\n" : "no such user\n", stderr);
        return 1;
    }
    visit->look(&resident);
    return 0;
}

static void done(struct task *task)
{
    const struct visit *visit = task->context;
    const char *bytes = buf_text(&task->out);
    struct home_report report = {visit->snapshot->arena, bytes, bytes + task->out.length};
    probe_settle(visit->fetch, task);
    if (visit->fetch->status == STATUS_OK)
        visit->take(&report, &visit->snapshot->environment);
}

void home_visit(struct prober *prober, struct fetch *fetch,
                void (*look)(const struct resident *resident),
                void (*take)(struct home_report *report, struct environment *environment))
{
    struct visit *visit = arena_alloc(prober->snapshot->arena, sizeof *visit);
    *visit = (struct visit){prober->snapshot, fetch, look, take};
    runner_start(
        &prober->runner,
        &(struct task){.call = in_child, .argument = visit, .done = done, .context = visit});
}

void home_put(const char *text)
{
    printf("%s%c", text ? text : "", '\0');
}

void home_put_number(int64_t number)
{
    printf("%lld%c", (long long)number, '\0');
}

const char *home_read(struct arena *arena, const char *path)
{
    struct buf content = {.arena = arena, .limit = MAX_FILE_SIZE};
    struct error error = {0};
    return file_read(path, &content, &error) < 0 ? NULL : buf_text(&content);
}

bool home_has_more(const struct home_report *report)
{
    return report->at < report->end;
}

const char *home_get(struct home_report *report)
{
    if (!home_has_more(report))
        return NULL;
    const char *field = report->at;
    report->at += strlen(field) + 1;
    return *field ? field : NULL;
}

int64_t home_get_number(struct home_report *report)
{
    return units_parse_count(home_get(report));
}
