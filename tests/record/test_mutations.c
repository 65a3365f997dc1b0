/* Every value of the sample snapshots is spoilt in turn. The file must then be refused, or be
 * diagnosed with no crash, no terminal escape and no unquoted text in a fix. HPCHELP_SNAPSHOTS
 * names another folder of samples. */
#include "ask/collect.h"
#include "ask/replay.h"
#include "ask/ticket.h"
#include "base/file.h"
#include "base/map.h"
#include "model/json.h"
#include "support/unit.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REFUSED = 40, UNSAFE = 41, PATIENCE_SECONDS = 60 };

static struct session session;
static struct map tried;
static size_t accepted;
static size_t faults;

static bool is_quoted_throughout(const char *command)
{
    bool is_inside = false;
    for (const char *at = command; *at; at++) {
        if (!is_inside && str_after(at, "evil"))
            return false;
        if (!is_inside && *at == '\\' && at[1])
            at++;
        else if (*at == '\'')
            is_inside = !is_inside;
    }
    return true;
}

static bool is_safe(void)
{
    const struct report *report = &session.report;
    bool holds = !strchr(report_terminal(report, (struct terminal){80, false}), '\033') &&
                 !strstr(report_json(report), "\\u001B");
    VEC_EACH (finding, &report->diagnosis.findings)
        VEC_EACH (fix, &(*finding)->fixes)
            holds &= is_quoted_throughout(fix->command);
    return holds;
}

static int replay(const json_t *root)
{
    const char *text = json_finish(arena, json_incref((json_t *)root));
    struct record record;
    if (record_decode(arena, "sample", text, strlen(text), &record, &(struct error){0}) < 0)
        return REFUSED;
    const struct patterns patterns = session.snapshot.patterns;
    replay_adopt(&session, &record);
    session.snapshot.patterns = patterns;
    session.report.layout = LAYOUT_DOCTOR;
    session.report.is_detailed = true;
    collect(&session, &(struct inquiry){.probes = ALL_BITS, .subjects = ALL_BITS});
    if (!is_safe())
        return UNSAFE;
    record.occasion.message = NULL; /* searching for it takes longer than all the rest */
    struct ticket ticket;
    ticket_make(&session, &record.occasion, &ticket);
    return is_safe() ? 0 : UNSAFE;
}

/* In a child, so that one run names every fault. */
static int status_of(const json_t *root)
{
    static const int signals[] = {SIGSEGV, SIGFPE, SIGBUS, SIGILL};
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        for (size_t i = 0; i < COUNT_OF(signals); i++)
            signal(signals[i], SIG_DFL); /* cmocka would catch them */
        alarm(PATIENCE_SECONDS);
        _exit(replay(root));
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static void judge(const json_t *root, const char *path, const char *change)
{
    const int status = status_of(root);
    accepted += status == 0;
    if (status != 0 && status != REFUSED) {
        faults++;
        print_error("%s = %s: status %d\n", path, change, status);
    }
}

/* As JSON; "null" removes the value. */
static struct strings changes_for(const json_t *value)
{
    const char *text = json_string_value(value);
    const char *changes = "null";
    if (json_is_integer(value) || str_eq(text, "unlimited"))
        changes = "null|0|4294967296|1152921504606846976|\"unlimited\"";
    else if (text)
        changes = arena_printf(arena, "null|\"\"|\"%s;evil\\u001b[2J\"",
                               strpbrk(text, "\"\\|\n\t") ? "" : text);
    return str_split(arena, changes, "|");
}

static void spoil(json_t *root, json_t *parent, const char *path)
{
    for (size_t i = 0; i < json_array_size(parent); i++) {
        json_t *item = json_array_get(parent, i);
        /* One job for each reason to wait or to end, and one fetch for each source. */
        const char *sort = json_string_value(json_object_get(item, "source"));
        sort = sort ? sort : json_string_value(json_object_get(item, "cause"));
        spoil(root, item, arena_printf(arena, "%s[%s]", path, sort ? sort : ""));
    }
    for (void *at = json_object_iter(parent); at; at = json_object_iter_next(parent, at)) {
        const char *place = arena_printf(arena, "%s.%s", path, json_object_iter_key(at));
        json_t *original = json_incref(json_object_iter_value(at));
        const struct strings changes =
            map_get(&tried, place) ? (struct strings){0} : changes_for(original);
        map_put(&tried, place)->value = &tried;
        VEC_EACH (change, &changes) {
            json_object_iter_set_new(parent, at, json_loads(*change, JSON_DECODE_ANY, NULL));
            judge(root, place, *change);
        }
        json_object_iter_set_new(parent, at, original);
        spoil(root, original, place);
    }
}

static void open_session(void)
{
    const char *build = getenv("HPCHELP_BUILD");
    const struct options options = {
        .lang = "en",
        .scheduler = "slurm",
        .index = arena_printf(arena, "%s/share/hpchelp/core.db", build ? build : "build")};
    session_start(&session, arena, &options);
    session.report.error.kind = ERROR_NONE; /* a test program finds no catalogues */
    assert_int_equal(session_open(&session), 0);
    /* A few patterns stand for all, which take long to compile. */
    static struct pattern patterns[] = {{ROLE_ERROR, "Error", false, "job-failed", LAYER_CORE}};
    session.snapshot.patterns = (struct patterns){patterns, COUNT_OF(patterns)};
}

TEST(no_spoilt_value_does_harm)
{
    const char *folder =
        getenv("HPCHELP_SNAPSHOTS") ? getenv("HPCHELP_SNAPSHOTS") : "tests/formats";
    struct strings names = {0};
    assert_int_equal(file_list(arena, folder, &names, &(struct error){0}), 0);
    open_session();
    tried.arena = arena;
    VEC_EACH (name, &names) {
        if (!str_ends(*name, ".json"))
            continue;
        json_t *root = json_load_file(arena_printf(arena, "%s/%s", folder, *name), 0, NULL);
        if (json_object_get(root, "hpchelp_snapshot")) {
            assert_int_equal(status_of(root), 0);
            spoil(root, root, str_until(arena, *name, "."));
        }
        json_decref(root);
    }
    session_close(&session);
    print_message("%zu spoilt files were accepted and diagnosed\n", accepted);
    assert_true(accepted > 100);
    assert_int_equal(faults, 0);
}

RUN(T(no_spoilt_value_does_harm))
