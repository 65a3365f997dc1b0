#include "ask/notices.h"

#include "base/file.h"
#include "base/mounts.h"
#include "read/notices.h"
#include "text/encoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

enum { SIZE_LIMIT = 256 * 1024, PATIENCE_MS = 300 };

struct notice_file notices_find(struct arena *arena, const struct settings *settings)
{
    if (settings->notices)
        return (struct notice_file){settings->notices, mounts_may_hang(arena, settings->notices)};
    const char *const paths[] = {"/etc/hpchelp.notices",
                                 file_installed(arena, "etc/hpchelp.notices")};
    struct stat status;
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (lstat(paths[i], &status) == 0)
            return (struct notice_file){paths[i], S_ISLNK(status.st_mode) &&
                                                      mounts_may_hang(arena, paths[i])};
    return (struct notice_file){0};
}

static const char *read_text(struct arena *arena, const char *path, struct error *error)
{
    struct buf content = {.arena = arena, .limit = SIZE_LIMIT};
    if (!file_exists(path))
        return "";
    if (file_read(path, &content, error) < 0)
        return NULL;
    const char *text = encoding_decode(arena, buf_text(&content), content.length, NULL);
    if (!text)
        error_set(error, ERROR_FILE, "%s: not a text file", path);
    return text;
}

static int print_text(const void *path)
{
    struct arena arena = {0};
    struct error error = {0};
    const char *text = read_text(&arena, path, &error);
    fputs(text ? text : error.detail, stdout);
    arena_release(&arena);
    return !text;
}

static const char *read_in_child(struct arena *arena, const char *path, struct error *error)
{
    struct task task = run_call(arena, print_text, path, PATIENCE_MS);
    if (task.outcome != RUN_EXITED)
        error_set(error, ERROR_FILE, "%s: no reply in time", path);
    else if (task.exit_status != 0)
        error_set(error, ERROR_FILE, "%s", buf_text(&task.out));
    else
        return buf_text(&task.out);
    return NULL;
}

const char *notices_read(struct arena *arena, struct notice_file file, struct strings *problems)
{
    struct error error = {0};
    if (!file.path)
        return "";
    const char *text = (file.may_hang ? read_in_child : read_text)(arena, file.path, &error);
    if (!text)
        strings_add(arena, problems, arena_strdup(arena, error.detail));
    return text;
}

const char *notices_cluster(const struct session *session)
{
    const char *const names[] = {session->snapshot.site.cluster, session->options.cluster,
                                 session->settings.cluster, getenv("SLURM_CLUSTER_NAME")};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!str_empty(names[i]))
            return names[i];
    return session->snapshot.cluster;
}

static bool is_for(const struct notice *notice, const char *cluster)
{
    VEC_EACH (name, &notice->clusters)
        if (!cluster || strcasecmp(*name, cluster) == 0 || str_eq(*name, "all"))
            return true;
    return !notice->clusters.count;
}

/* Its lines, run together as the language wants. */
static const char *text_for(const struct session *session, const struct notice *notice)
{
    const char *const wishes[] = {session->report.catalog.lang, session->snapshot.site.language,
                                  "en"};
    const char *best = notice->texts.items[0].text;
    for (size_t i = COUNT_OF(wishes); i-- > 0;)
        VEC_EACH (text, &notice->texts)
            best = str_eq(text->lang, wishes[i]) ? text->text : best;
    struct line whole = line_new(session->arena);
    const struct strings parts = str_split(session->arena, best, "\n");
    VEC_EACH (part, &parts) {
        const struct line next = line_of(session->arena, STYLE_PLAIN, *part);
        line_continue(&whole, &next);
    }
    return line_text(&whole);
}

struct shown_notices notices_active(const struct session *session, const struct notices *notices,
                                    const char *cluster)
{
    struct arena *arena = session->arena;
    struct shown_notices active = {0};
    const int64_t now = session->snapshot.now;
    for (enum severity severity = SEVERITY_ERROR; severity <= SEVERITY_INFO; severity++) {
        VEC_EACH (notice, notices) {
            if (notice->severity != severity || now < notice->start || now >= notice->end ||
                !is_for(notice, cluster))
                continue;
            const char *text = text_for(session, notice);
            if (!cluster && notice->clusters.count && !strings_has(&notice->clusters, "all"))
                text = arena_printf(arena, "[%s] %s", strings_join(arena, &notice->clusters, ", "),
                                    text);
            *VEC_ADD(arena, &active) = (struct shown_notice){notice, text};
        }
    }
    return active;
}

static bool explains(const struct notice *notice, const struct report *report)
{
    const struct strings *names = &notice->explains;
    const struct inquiry *inquiry = &report->diagnosis.inquiry;
    if (strings_has(names, "all") || (report->layout == LAYOUT_DOCTOR && !report->is_detailed) ||
        check_set(probe_names, names) & inquiry->probes)
        return true;
    VEC_EACH (answer, &report->answers)
        if ((answer == report->answers.items || report->status == REPORT_UNSURE) &&
            strings_has(names, answer->id))
            return true;
    VEC_EACH (finding, &report->diagnosis.findings) {
        const struct finding_type *type = finding_type((*finding)->kind);
        if (strings_has(names, type->code) || strings_has(names, (*finding)->answer) ||
            strings_has(names, subject_names[type->subject]))
            return true;
    }
    return false;
}

void notices_lead(struct session *session)
{
    struct arena *arena = session->arena;
    struct report *report = &session->report;
    if (!session->notices) {
        const struct notice_file file = notices_find(arena, &session->settings);
        const char *text = notices_read(arena, file, &session->warnings);
        session->notices = arena_alloc(arena, sizeof *session->notices);
        if (!str_empty(text))
            notices_parse(arena, file.path, text, session->notices, &session->warnings);
    }
    const struct shown_notices active =
        notices_active(session, session->notices, notices_cluster(session));
    report->notices = (struct shown_notices){0};
    VEC_EACH (shown, &active)
        if (explains(shown->notice, report))
            *VEC_ADD(arena, &report->notices) = *shown;
}
