#include "model/site.h"

#include "base/buf.h"
#include "model/json.h"

#include <fnmatch.h>
#include <strings.h>

static void add_partition(struct arena *arena, const json_t *keys, struct site *site)
{
    struct partition *partition = VEC_ADD(arena, &site->partitions);
    *partition = partition_named(json_get_text(arena, keys, "name"));
    partition->is_default = json_get_flag(keys, "default") == 1;
    partition->max_time = json_get_amount(keys, "max_time");
    partition->default_time = json_get_amount(keys, "default_time");
    partition->max_cpus_per_node = json_get_amount(keys, "max_cpus");
    partition->max_memory_per_node = json_get_amount(keys, "max_memory");
    const struct gpu_set gpus = {json_get_text(arena, keys, "gpu_type"),
                                 json_get_amount(keys, "gpus"), UNKNOWN};
    if (gpus.type || gpus.count > 0)
        *VEC_ADD(arena, &partition->gpus) = gpus;
    else if (gpus.count == 0)
        strings_add(arena, &site->partitions_without_gpus, partition->name);
}

static void add_script_rule(struct arena *arena, const json_t *keys, struct site *site)
{
    struct script_rule rule = {
        .code = json_get_text(arena, keys, "code"),
        .severity = json_get_text(arena, keys, "severity"),
        .answer = json_get_text(arena, keys, "answer"),
        .commands = json_get_texts(arena, keys, "commands"),
        .arguments = json_get_texts(arena, keys, "arguments"),
        .except = json_get_texts(arena, keys, "except"),
        .unless = json_get_texts(arena, keys, "unless"),
        .folders = json_get_texts(arena, keys, "folders"),
    };
    const json_t *messages = json_object_get(keys, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++) {
        const char *text = json_get_text(arena, json_array_get(messages, i), "text");
        if (!text)
            continue;
        strings_add(arena, &rule.languages,
                    json_get_text(arena, json_array_get(messages, i), "lang"));
        strings_add(arena, &rule.messages, text);
        rule.message = rule.messages.items[0];
    }
    if (rule.message)
        *VEC_ADD(arena, &site->script_rules) = rule;
}

static void add_filesystem(struct arena *arena, const json_t *keys, struct site *site)
{
    *VEC_ADD(arena, &site->filesystems) = (struct site_filesystem){
        .role = json_get_text(arena, keys, "role"),
        .path = json_get_text(arena, keys, "path"),
        .quota = json_get_amount(keys, "quota"),
        .purge_after = json_get_amount(keys, "purge_after"),
        .is_backed_up = json_get_flag(keys, "backup"),
        .quota_tool = json_get_text(arena, keys, "quota_tool"),
    };
}

static void add_nodes(struct arena *arena, const json_t *keys, struct site *site)
{
    const struct strings names = json_get_texts(arena, keys, "names");
    *VEC_ADD(arena, &site->nodes) = (struct site_nodes){
        .names = strings_join(arena, &names, ","),
        .cpus = json_get_amount(keys, "cpus"),
        .memory = json_get_amount(keys, "memory"),
        .gpus = json_get_amount(keys, "gpus"),
        .gpu_vendor = json_get_text(arena, keys, "gpu_vendor"),
        .gpu_type = json_get_text(arena, keys, "gpu_type"),
    };
}

static void add_override(struct arena *arena, const json_t *keys, struct site *site)
{
    *VEC_ADD(arena, &site->overrides) = (struct site_override){
        .code = json_get_text(arena, keys, "code"),
        .is_silenced = json_get_flag(keys, "silence") == 1,
        .severity = json_get_text(arena, keys, "severity"),
        .replaces_fix = json_object_get(keys, "fix") != NULL,
        .fix = json_get_texts(arena, keys, "fix"),
    };
}

/* False if an item lacks the key that it cannot do without. */
static bool add_lists(struct arena *arena, const json_t *keys, struct site *site)
{
    static const struct {
        const char *key;
        const char *required;
        void (*add)(struct arena *, const json_t *, struct site *);
    } lists[] = {
        {"partitions", "name", add_partition},
        {"filesystems", "role", add_filesystem},
        {"nodes", NULL, add_nodes},
        {"findings", "code", add_override},
        {"script_rules", "code", add_script_rule},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const json_t *array = json_object_get(keys, lists[i].key);
        for (size_t j = 0; j < json_array_size(array); j++) {
            const json_t *item = json_array_get(array, j);
            if (lists[i].required && !json_is_string(json_object_get(item, lists[i].required)))
                return false;
            lists[i].add(arena, item, site);
        }
    }
    return true;
}

static json_t *choose_cluster(struct arena *arena, const json_t *clusters, const char *wanted,
                              const char *host, struct site *site)
{
    json_t *by_name = NULL;
    json_t *by_host = json_array_size(clusters) == 1 ? json_array_get(clusters, 0) : NULL;
    for (size_t i = 0; i < json_array_size(clusters); i++) {
        json_t *cluster = json_array_get(clusters, i);
        const char *name = json_get_text(arena, cluster, "name");
        if (!name)
            continue;
        strings_add(arena, &site->clusters, name);
        if (wanted && strcasecmp(name, wanted) == 0)
            by_name = cluster;
        const struct strings patterns = json_get_texts(arena, cluster, "hosts");
        VEC_EACH (pattern, &patterns)
            if (!by_host && host && fnmatch(*pattern, host, FNM_CASEFOLD) == 0)
                by_host = cluster;
    }
    return by_name ? by_name : by_host;
}

/* A cluster's keys win over the shared ones; maps such as `limits` are merged key by key. */
static void overlay(json_t *shared, json_t *cluster)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (cluster, key, value)
        if (json_object_update(json_object_get(shared, key), value) < 0)
            json_object_set(shared, key, value);
}

bool site_load(struct arena *arena, const char *stored, const char *cluster, const char *host,
               struct site *site)
{
    json_t *keys = json_loads(stored ? stored : "{}", 0, NULL);
    *site = (struct site){.name = json_get_text(arena, keys, "name")};
    json_t *chosen = choose_cluster(arena, json_object_get(keys, "clusters"), cluster, host, site);
    site->cluster = json_get_text(arena, chosen, "name");
    json_object_del(chosen, "clusters");
    overlay(keys, chosen);

    site->language = json_get_text(arena, keys, "language");
    site->language_beats_locale = json_get_flag(keys, "language_beats_locale") == 1;
    site->scheduler = json_get_text(arena, keys, "scheduler");
    site->base_url = json_get_text(arena, keys, "base_url");
    site->portal = json_get_text(arena, keys, "portal");
    site->internet = json_get_text(arena, keys, "internet");
    const json_t *support = json_object_get(keys, "support");
    site->support_email = json_get_text(arena, support, "email");
    site->support_url = json_get_text(arena, support, "url");
    const json_t *checked = json_object_get(keys, "http_check");
    site->checked_portals = json_get_texts(arena, checked, "portals");
    site->checked_mirrors = json_get_texts(arena, checked, "mirrors");
    const json_t *login = json_object_get(keys, "login");
    site->login_host = json_get_text(arena, login, "host");
    site->login_port = json_get_amount(login, "port");
    const json_t *containers = json_object_get(keys, "containers");
    site->docker = json_get_text(arena, containers, "docker");
    site->container = json_get_text(arena, containers, "runtime");
    const json_t *limits = json_object_get(keys, "limits");
    site->max_time = json_get_amount(limits, "max_time");
    site->max_memory = json_get_amount(limits, "max_memory");
    site->max_cpus = json_get_amount(limits, "max_cpus");
    site->memory_per_cpu = json_get_amount(limits, "default_memory_per_cpu");
    site->quota_files = json_get_texts(arena, keys, "quota_files");
    site->lists_all_partitions = json_get_flag(keys, "lists_all_partitions") == 1;
    const bool whole = json_is_object(keys) && add_lists(arena, keys, site);
    json_decref(keys);
    return whole;
}

const struct site_filesystem *site_filesystem(const struct site *site, const char *role)
{
    VEC_EACH (filesystem, &site->filesystems)
        if (str_eq(filesystem->role, role))
            return filesystem;
    return NULL;
}

const char *site_expand_path(struct arena *arena, const char *path, const char *home,
                             const char *user)
{
    const char *const variables[][2] = {
        {"$HOME", home}, {"${HOME}", home}, {"$USER", user}, {"${USER}", user}};
    struct buf expanded = {.arena = arena};
    if (path[0] == '~' && (path[1] == '/' || !path[1]))
        path = arena_printf(arena, "$HOME%s", path + 1);
    while (*path) {
        size_t i = 0;
        while (i < COUNT_OF(variables) && !str_after(path, variables[i][0]))
            i++;
        if (i < COUNT_OF(variables)) {
            buf_puts(&expanded, variables[i][1]);
            path = str_after(path, variables[i][0]);
        } else {
            buf_putc(&expanded, *path++);
        }
    }
    return buf_text(&expanded);
}

const char *site_support(const struct site *site)
{
    return site->support_email ? site->support_email : site->support_url;
}
