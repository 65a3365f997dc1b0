/* The JSON file behind Open OnDemand's quota warnings, version 1. Its blocks are KiB. */
#include "probe/quota.h"

#include "base/file.h"
#include "model/json.h"

#include <stdio.h>
#include <string.h>

enum { FORMAT_VERSION = 1, FILE_LIMIT = 64 * 1024 * 1024, OUTPUT_LIMIT = 256 * 1024 };

struct errand {
    struct snapshot *snapshot;
    struct fetch *fetch;
};

/* Sites' scripts write numbers as integers, reals or texts. */
static int64_t amount_in(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    const double number = json_number_value(value);
    if (!json_is_number(value))
        return units_parse_count(json_string_value(value));
    return number >= 0 && number < (double)INT64_MAX ? (int64_t)number : UNKNOWN;
}

static bool read_gauge(const json_t *item, const char *used, const char *limit, int64_t unit,
                       struct gauge *gauge)
{
    *gauge = gauge_of(units_multiply(amount_in(item, used), unit));
    gauge->hard = quota_limit(units_multiply(amount_in(item, limit), unit));
    return gauge->used >= 0 && gauge->used != UNLIMITED && gauge->hard > 0;
}

static bool read_quota(struct arena *arena, const json_t *root, const json_t *item,
                       struct quota *quota)
{
    const char *type = json_get_text(arena, item, "type");
    quota->where = json_get_text(arena, item, "path");
    quota->owner = !type || str_eq(type, "user") ? OWNER_USER : OWNER_FOLDER;
    quota->name = quota->owner == OWNER_USER ? json_get_text(arena, item, "user") : quota->where;
    quota->measured = amount_in(json_object_get(item, "timestamp") ? item : root, "timestamp");
    const bool has_space =
        read_gauge(item, "total_block_usage", "block_limit", KIB, &quota->gauges[METRIC_SPACE]);
    if (!read_gauge(item, "total_file_usage", "file_limit", 1, &quota->gauges[METRIC_FILES]))
        quota->gauges[METRIC_FILES] = gauge_of(UNKNOWN);
    return quota->where && has_space;
}

/* The file with only the user's entries, to be released; NULL if it has another form. */
static json_t *load(const char *text, const char *user)
{
    json_t *root = json_loads(text, 0, NULL);
    const json_t *all = json_object_get(root, "quotas");
    if (!json_is_array(all) || amount_in(root, "version") > FORMAT_VERSION) {
        json_decref(root);
        return NULL;
    }
    json_t *own = json_array();
    for (size_t i = 0; user && i < json_array_size(all); i++)
        if (str_eq(json_string_value(json_object_get(json_array_get(all, i), "user")), user))
            json_array_append(own, json_array_get(all, i));
    json_object_set_new(root, "quotas", own);
    return root;
}

bool quota_parse_ondemand(const struct snapshot *snapshot, const char *output, struct quotas *found)
{
    json_t *root = load(output, snapshot->user);
    const json_t *own = json_object_get(root, "quotas");
    bool is_whole = root != NULL;
    for (size_t i = 0; is_whole && i < json_array_size(own); i++)
        is_whole = read_quota(snapshot->arena, root, json_array_get(own, i),
                              VEC_ADD(snapshot->arena, found));
    json_decref(root);
    return is_whole;
}

/* The file lists every user, so it is also sifted in the child, under the deadline. */
static int print_own(const void *argument)
{
    const struct errand *errand = argument;
    struct arena *arena = errand->snapshot->arena;
    const char *user = errand->snapshot->user;
    const char *path = site_expand_path(arena, errand->fetch->key, "~", user ? user : "?");
    struct buf content = {.arena = arena, .limit = FILE_LIMIT};
    struct error error = {0};
    if (file_read(path, &content, &error) < 0) {
        fputs(error.detail, stderr);
        return 1;
    }
    json_t *root = load(buf_text(&content), user);
    if (root)
        fputs(json_finish(arena, root), stdout);
    return 0;
}

static void done(struct task *task)
{
    const struct errand *errand = task->context;
    struct snapshot *snapshot = errand->snapshot;
    struct quotas found = {0};
    probe_settle(errand->fetch, task);
    if (errand->fetch->status != STATUS_OK)
        return;
    if (!quota_parse_ondemand(snapshot, buf_text(&task->out), &found)) {
        errand->fetch->status = STATUS_FAILED;
        errand->fetch->detail = errand->fetch->key;
        return;
    }
    VEC_EACH (quota, &found)
        *VEC_ADD(snapshot->arena, &snapshot->storage.quotas) = *quota;
}

void quota_start_ondemand(struct prober *prober, struct fetch *fetch)
{
    struct errand *errand = arena_alloc(prober->snapshot->arena, sizeof *errand);
    *errand = (struct errand){prober->snapshot, fetch};
    runner_start(&prober->runner, &(struct task){.call = print_own,
                                                 .argument = errand,
                                                 .output_limit = OUTPUT_LIMIT,
                                                 .done = done,
                                                 .context = errand});
}
