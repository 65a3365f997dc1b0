#include "report/facts.h"

#include "model/fact.h"
#include "text/message.h"

#include <string.h>

enum { DEFAULT_SSH_PORT = 22 };

static void set(struct facts *facts, const char *name, const char *value)
{
    if (value)
        map_put(&facts->values, name)->value = arena_strdup(facts->values.arena, value);
}

static void set_word(struct facts *facts, const char *name, const char *value)
{
    set(facts, name, value ? str_shell_word(facts->values.arena, value) : NULL);
}

static void set_amount(struct facts *facts, struct value value)
{
    if (value.number != UNKNOWN && value.number != UNLIMITED)
        set(facts, value.name, message_value(facts->catalog, value));
}

static void set_login(struct facts *facts, const struct site *site)
{
    struct arena *arena = facts->values.arena;
    set(facts, "login_host", site->login_host);
    set_amount(facts, NUMBER("login_port", site->login_port));
    if (site->login_port == UNKNOWN || site->login_port == DEFAULT_SSH_PORT)
        return;
    const char *port = map_get(&facts->values, "login_port");
    set(facts, "ssh", arena_printf(arena, "ssh -p %s", port));
    set(facts, "scp", arena_printf(arena, "scp -P %s", port));
    set(facts, "sftp", arena_printf(arena, "sftp -P %s", port));
    set(facts, "sshfs", arena_printf(arena, "sshfs -p %s", port));
    set(facts, "rsync", arena_printf(arena, "rsync -e 'ssh -p %s'", port));
}

static void set_partitions(struct facts *facts)
{
    const struct offer *usual = offer_default(&facts->offers);
    const struct offer *with_gpus = offer_with_gpus(&facts->offers);
    const char *type = with_gpus ? with_gpus->gpus.items[0].type : NULL;
    set(facts, "partitions", facts->offers.count ? "" : NULL);
    set_word(facts, "partition", usual ? usual->partition->name : NULL);
    set_word(facts, "gpu_partition", with_gpus ? with_gpus->partition->name : NULL);
    set_word(facts, "gpu_type", type);
    set_word(facts, "gres", type ? arena_printf(facts->values.arena, "gpu:%s", type) : NULL);
}

static void set_filesystems(struct facts *facts, const struct site *site)
{
    static const char *const roles[] = {"scratch", "project", "archive", "local"};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const struct site_filesystem *filesystem = site_filesystem(site, roles[i]);
        set(facts, roles[i], filesystem ? facts_path(facts, filesystem->path) : NULL);
    }
    const struct site_filesystem *home = site_filesystem(site, "home");
    set_amount(facts, SIZE("home_quota", home ? home->quota : UNKNOWN));
    set(facts, "filesystems", site->filesystems.count ? "" : NULL);
}

struct facts facts_of(const struct catalog *catalog, const struct snapshot *snapshot)
{
    const struct site *site = &snapshot->site;
    struct facts facts = {
        catalog, snapshot, offer_list(catalog->arena, snapshot), {.arena = catalog->arena}, false};
    set(&facts, "scheduler", fact_schedulers[snapshot->scheduler]);
    set_word(&facts, "user", snapshot->user);
    set(&facts, "site", site->name);
    set(&facts, "cluster", site->cluster);
    set(&facts, "support", site_support(site));
    set(&facts, "portal", site->portal);
    set(&facts, "internet", site->internet);
    set(&facts, "docker", site->docker);
    set(&facts, "container", site->container);
    set(&facts, "nodes", snapshot->nodes.count || site->nodes.count ? "" : NULL);
    set_amount(&facts, DURATION("max_time", site->max_time));
    set_amount(&facts, SIZE("max_memory", site->max_memory));
    set_amount(&facts, NUMBER("max_cpus", site->max_cpus));
    set_amount(&facts, SIZE("memory_per_cpu", site->memory_per_cpu));
    set_login(&facts, site);
    set_partitions(&facts);
    set_filesystems(&facts, site);
    return facts;
}

void facts_note_findings(struct facts *facts, const struct findings *findings)
{
    set(facts, "findings", findings->count ? "" : NULL);
}

void facts_focus_job(struct facts *facts, const char *id)
{
    set_word(facts, "<jobid>", str_until(facts->values.arena, id, "."));
}

bool facts_focus_partition(struct facts *facts, const char *name)
{
    VEC_EACH (offer, &facts->offers) {
        if (!str_eq(offer->partition->name, name))
            continue;
        facts->offers = (struct offers){offer, 1};
        set_partitions(facts);
        set_word(facts, "partition", name);
        set_word(facts, "<partition>", name);
        return true;
    }
    return false;
}

static const char *fill_placeholder(const struct facts *facts, const char *text, const char *name)
{
    const char *value = map_get(&facts->values, name);
    if (!value)
        return text;
    struct buf filled = {.arena = facts->values.arena};
    for (const char *found; (found = strstr(text, name)); text = found + strlen(name))
        buf_printf(&filled, "%.*s%s", (int)(found - text), text, value);
    buf_puts(&filled, text);
    return buf_text(&filled);
}

static const char *value_of(const struct facts *facts, const char *name)
{
    const char *value = map_get(&facts->values, name);
    const struct fact_type *type = fact_find(name);
    return value ? value : type ? type->placeholder : NULL;
}

bool facts_hold(const struct facts *facts, const char *condition)
{
    const struct condition test = fact_condition(facts->values.arena, condition);
    const bool holds = test.value ? str_eq(value_of(facts, test.fact), test.value)
                                  : map_get(&facts->values, test.fact) != NULL;
    return holds != test.negated;
}

const char *facts_fill(const struct facts *facts, const char *text)
{
    if (facts->is_foreign)
        return text;
    struct buf filled = {.arena = facts->values.arena};
    const char *name = NULL;
    const char *rest = NULL;
    text = fill_placeholder(facts, fill_placeholder(facts, text, "<jobid>"), "<partition>");
    for (const char *open; (open = fact_next(filled.arena, text, &name, &rest)); text = rest) {
        const char *value = value_of(facts, name);
        buf_add(&filled, text, (size_t)(open - text));
        buf_puts(&filled, value ? value : arena_printf(filled.arena, "<%s>", name));
    }
    buf_puts(&filled, text);
    return buf_text(&filled);
}

const char *facts_path(const struct facts *facts, const char *path)
{
    if (!path)
        return NULL;
    const char *user = facts->snapshot->user;
    return site_expand_path(facts->values.arena, path, "$HOME",
                            user ? str_shell_word(facts->values.arena, user) : "$USER");
}
