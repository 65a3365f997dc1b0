/* The "filename pattern" of sbatch. */
#include "probe/slurm.h"

#include <string.h>

enum { MAX_PADDING = 10 };

/* Of "cpu[01-04],gpu1", cpu01. */
static const char *first_host(struct arena *arena, const char *list)
{
    const char *range = list + strcspn(list, ",[");
    return arena_printf(arena, "%s%s", str_until(arena, list, ",["),
                        *range == '[' ? str_until(arena, range + 1, ",-]") : "");
}

static const char *replacement(struct arena *arena, const struct job *job, char letter)
{
    const char *index = job_task_index(job);
    switch (letter) {
    case '%':
        return "%";
    case 'A':
        return index ? job->family : job->number;
    case 'a':
        return index ? index : "4294967294"; /* Slurm's "no value" */
    case 'b':
        return index ? index + strlen(index) - 1 : NULL;
    case 'j':
    case 'J':
        return job->number;
    case 'N':
        return job->nodes ? first_host(arena, job->nodes) : NULL;
    case 'n':
    case 't':
        return "0";
    case 'r':
        return arena_printf(arena, "%lld", (long long)job->restarts);
    case 's':
        return "batch";
    case 'u':
        return job->user;
    case 'x':
        return job->name;
    default:
        return NULL;
    }
}

const char *slurm_log_path(struct arena *arena, const struct job *job, const char *pattern)
{
    struct buf path = {.arena = arena};
    if (*pattern != '/' && !str_after(job->work_dir, "/"))
        return NULL;
    if (*pattern != '/')
        buf_printf(&path, "%s/", job->work_dir);
    const bool is_literal = strchr(pattern, '\\') != NULL;
    for (const char *at = pattern; *at; at++) {
        if (*at != '%' || is_literal) {
            buf_add(&path, at, *at != '\\');
            continue;
        }
        int64_t width = 0;
        at++;
        str_scan_number(&at, &width);
        const char *value = replacement(arena, job, *at);
        if (!value)
            return NULL;
        width = (width < MAX_PADDING ? width : MAX_PADDING) - (int64_t)strlen(value);
        if (width > 0 && strchr("AabjJnrt", *at))
            buf_repeat(&path, "0", (size_t)width);
        buf_puts(&path, value);
    }
    return buf_text(&path);
}
