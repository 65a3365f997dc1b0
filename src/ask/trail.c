#include "ask/trail.h"

#include "base/file.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_KEPT = 10, SIZE_LIMIT = 4096 };

struct reading {
    int64_t time;
    const char *id;
};

struct trail {
    struct reading *items;
    size_t count;
};

/* Lines of "TIME ID". Another format will have another name. After `su` the folder is not ours. */
static const char *trail_path(const struct session *session)
{
    const char *folder = getenv("XDG_RUNTIME_DIR");
    struct stat status;
    const bool is_private = !session->options.replay && !session->snapshot.is_for_other && folder &&
                            *folder == '/' && stat(folder, &status) == 0 &&
                            status.st_uid == getuid() && !(status.st_mode & (S_IRWXG | S_IRWXO));
    return is_private ? arena_printf(session->arena, "%s/hpchelp-read.1", folder) : NULL;
}

static struct trail load(const struct session *session, const char *path)
{
    struct trail trail = {0};
    struct buf content = {.arena = session->arena, .limit = SIZE_LIMIT};
    if (path)
        file_read(path, &content, &(struct error){0});
    const struct strings lines = str_split(session->arena, buf_text(&content), "\n");
    VEC_EACH (line, &lines) {
        const char *rest = *line;
        int64_t time = 0;
        if (str_scan_number(&rest, &time) && *rest == ' ' && time >= session->snapshot.now - DAY)
            *VEC_ADD(session->arena, &trail) = (struct reading){time, rest + 1};
    }
    return trail;
}

void trail_add(const struct session *session)
{
    const struct report *report = &session->report;
    const bool shows_answer = report->error.kind == ERROR_NONE && report->layout == LAYOUT_ANSWER &&
                              report->status == REPORT_ANSWERED && report->answers.count &&
                              !report_shows_page(report);
    const char *path = shows_answer ? trail_path(session) : NULL;
    if (!path)
        return;
    const char *id = report->answers.items[0].id;
    const struct trail trail = load(session, path);
    struct buf text = {.arena = session->arena};
    for (size_t i = trail.count < MAX_KEPT ? 0 : trail.count - MAX_KEPT + 1; i < trail.count; i++)
        if (!str_eq(trail.items[i].id, id))
            buf_printf(&text, "%lld %s\n", (long long)trail.items[i].time, trail.items[i].id);
    buf_printf(&text, "%lld %s\n", (long long)session->snapshot.now, id);
    file_replace(session->arena, path, buf_text(&text), &(struct error){0});
}

struct strings trail_read(const struct session *session)
{
    const struct trail trail = load(session, trail_path(session));
    struct strings ids = {0};
    VEC_EACH (step, &trail)
        strings_add(session->arena, &ids, step->id);
    return ids;
}
