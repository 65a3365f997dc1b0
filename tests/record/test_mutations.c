/* Every value of the sample snapshots is spoilt in turn. The file must then be refused, or be
 * diagnosed with no crash, no terminal escape and no unquoted text in a fix. HPCHELP_SNAPSHOTS
 * names another folder of samples. */
#include "ask/collect.h"
#include "ask/replay.h"
#include "ask/ticket.h"
#include "base/file.h"
#include "base/map.h"
#include "model/json.h"
#include "record/shape.h"
#include "support/unit.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REFUSED = 40, UNSAFE = 41, PATIENCE_SECONDS = 60 };

static struct session session;
static struct map tried;
/* Shared with the child that spoils a sample, so that a crash or a hang is named. */
static struct progress {
    pid_t child;
    size_t accepted;
    size_t faults;
    char latest[512];
} * progress;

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

/* On a copy of the session and with memory of its own, so that no file affects the next. */
static int status_of(const json_t *root)
{
    const struct session opened = session;
    const struct arena kept = *arena;
    *arena = (struct arena){0};
    alarm(PATIENCE_SECONDS);
    const int status = replay(root);
    arena_release(arena);
    *arena = kept;
    session = opened;
    return status;
}

static void judge(const json_t *root, const char *path, const char *change)
{
    snprintf(progress->latest, sizeof progress->latest, "%s = %s", path, change);
    const int status = status_of(root);
    progress->accepted += status == 0;
    if (status == UNSAFE) {
        progress->faults++;
        print_error("%s is unsafe\n", progress->latest);
    }
}

/* What may stand in place of `value`, which is NULL if the key is missing. */
static json_t *changes_for(const struct member *member, const json_t *value)
{
    json_t *changes = value ? json_pack("[n]") : json_array();
    const char *text = json_string_value(value);
    if (member->kind == MEMBER_FLAG && !value)
        json_array_append_new(changes, json_true());
    for (size_t i = 0; member->kind == MEMBER_CHOICE && i < member->choices->count; i++)
        json_array_append_new(changes, json_string(member->choices->names[i]));
    if (member->kind == MEMBER_NUMBER) {
        json_array_append_new(changes,
                              json_integer(member->range->usual ? 0 : member->range->least));
        json_array_append_new(changes, json_integer(member->range->most));
        if (member->range->may_be_unlimited)
            json_array_append_new(changes, json_string("unlimited"));
    }
    if (member->kind == MEMBER_TEXT) {
        json_array_append_new(changes, json_string(""));
        json_array_append_new(changes,
                              json_string(arena_printf(arena, "%s;evil\033[2J", text ? text : "")));
    }
    return changes;
}

static void spoil_within(json_t *root, const struct member *member, json_t *value,
                         const char *path);

static void spoil(json_t *root, const struct member *member, json_t *object, const char *key,
                  const char *path)
{
    const char *place = arena_printf(arena, "%s.%s", path, key);
    json_t *original = json_incref(json_object_get(object, key));
    /* Of like items, the first stands for all; texts differ more, and go by source or cause too. */
    const char *sort = json_string_value(json_object_get(object, "source"));
    sort = sort ? sort : json_string_value(json_object_get(object, "cause"));
    struct map_entry *entry = map_put(&tried, sort && member->kind == MEMBER_TEXT && original
                                                  ? arena_printf(arena, "%s of %s", place, sort)
                                                  : place);
    json_t *changes = entry->value ? NULL : changes_for(member, original);
    entry->value = &tried;
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_object_set(object, key, json_array_get(changes, i));
        judge(root, entry->key, json_finish(arena, json_pack("[O]", json_array_get(changes, i))));
    }
    json_decref(changes);
    json_object_del(object, key);
    json_object_set_new(object, key, original);
    spoil_within(root, member, original, place);
}

static void spoil_within(json_t *root, const struct member *member, json_t *value, const char *path)
{
    const struct member *inner = member->inner;
    if (member->kind == MEMBER_POINTER)
        spoil_within(root, inner, value, path);
    for (size_t i = 0; i < json_array_size(value); i++)
        spoil_within(root, inner, json_array_get(value, i), path);
    for (size_t i = 0; value && member->kind == MEMBER_ARRAY && i < member->choices->count; i++)
        spoil(root, inner, value, member->choices->names[i], path);
    for (; value && member->kind == MEMBER_STRUCT && inner->key; inner++)
        spoil(root, inner, value, inner->key, path);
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

static int spoil_sample(json_t *root, const char *name)
{
    static const struct member whole = {.kind = MEMBER_STRUCT, .inner = record_shape};
    static const int signals[] = {SIGSEGV, SIGFPE, SIGBUS, SIGILL};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal(signals[i], SIG_DFL); /* cmocka would catch them */
    tried.arena = arena;
    snprintf(progress->latest, sizeof progress->latest, "%s as it is", name);
    if (status_of(root) != 0)
        return EXIT_FAILURE;
    spoil_within(root, &whole, root, name);
    return EXIT_SUCCESS;
}

TEST(no_spoilt_value_does_harm)
{
    const char *folder =
        getenv("HPCHELP_SNAPSHOTS") ? getenv("HPCHELP_SNAPSHOTS") : "tests/formats";
    struct strings names = {0};
    assert_int_equal(file_list(arena, folder, &names, &(struct error){0}), 0);
    struct progress *samples = mmap(NULL, names.count * sizeof *samples, PROT_READ | PROT_WRITE,
                                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(samples != MAP_FAILED);
    open_session();
    fflush(NULL);
    progress = samples;
    VEC_EACH (name, &names) {
        json_t *root = json_load_file(arena_printf(arena, "%s/%s", folder, *name), 0, NULL);
        if (json_object_get(root, "hpchelp_snapshot")) {
            const pid_t child = fork();
            if (child == 0)
                _exit(spoil_sample(root, *name));
            assert_true(child > 0);
            progress++->child = child;
        }
        json_decref(root);
    }
    size_t accepted = 0;
    size_t faults = 0;
    for (const struct progress *sample = samples; sample < progress; sample++) {
        int status = -1;
        assert_int_equal(waitpid(sample->child, &status, 0), sample->child);
        if (status != 0)
            print_error("wait status %d at %s\n", status, sample->latest);
        accepted += sample->accepted;
        faults += sample->faults + (status != 0);
    }
    session_close(&session);
    print_message("%zu spoilt files were accepted and diagnosed\n", accepted);
    assert_true(accepted > 100);
    assert_int_equal(faults, 0);
}

RUN(T(no_spoilt_value_does_harm))
