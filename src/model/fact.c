#include "model/fact.h"

#include <string.h>

const char *const fact_schedulers[] = {"slurm", "pbs", NULL};
const char *const fact_internet_policies[] = {"none", "login", "all", NULL};
const char *const fact_docker_policies[] = {"no", "on-request", "yes", NULL};

static const struct fact_type types[] = {
    {.name = "scheduler", .choices = fact_schedulers},
    {.name = "user", .placeholder = "<user>"},
    {.name = "login_host", .placeholder = "<login-host>"},
    {.name = "login_port", .placeholder = "22"},
    {.name = "ssh", .placeholder = "ssh"},
    {.name = "scp", .placeholder = "scp"},
    {.name = "sftp", .placeholder = "sftp"},
    {.name = "sshfs", .placeholder = "sshfs"},
    {.name = "rsync", .placeholder = "rsync"},
    {.name = "partition", .placeholder = "<partition>"},
    {.name = "gpu_partition", .placeholder = "<gpu-partition>"},
    {.name = "gres", .placeholder = "gpu"},
    {.name = "gpu_type", .placeholder = "<gpu-type>"},
    {.name = "scratch", .placeholder = "<scratch-dir>"},
    {.name = "project", .placeholder = "<project-dir>"},
    {.name = "archive", .placeholder = "<archive-dir>"},
    {.name = "local", .placeholder = "<local-dir>"},
    {.name = "container", .placeholder = "apptainer"},
    {.name = "findings"},
    {.name = "site"},
    {.name = "cluster"},
    {.name = "support"},
    {.name = "portal"},
    {.name = "max_time"},
    {.name = "max_memory"},
    {.name = "max_cpus"},
    {.name = "memory_per_cpu"},
    {.name = "home_quota"},
    {.name = "internet", .choices = fact_internet_policies},
    {.name = "docker", .choices = fact_docker_policies},
    {.name = "partitions", .is_table = true},
    {.name = "filesystems", .is_table = true},
    {.name = "nodes", .is_table = true},
};

const struct fact_type *fact_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (str_eq(types[i].name, name))
            return &types[i];
    return NULL;
}

struct strings fact_names(struct arena *arena)
{
    struct strings names = {0};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        strings_add(arena, &names, types[i].name);
    return names;
}

struct condition fact_condition(struct arena *arena, const char *text)
{
    const char *positive = str_after(text, "not ");
    struct condition condition = {.negated = positive != NULL};
    text = positive ? positive : text;
    condition.fact = str_trim(arena, str_until(arena, text, "="));
    if (strchr(text, '='))
        condition.value = str_trim(arena, strchr(text, '=') + 1);
    else if (str_listed(fact_schedulers, condition.fact))
        condition = (struct condition){condition.negated, "scheduler", condition.fact};
    return condition;
}

const char *fact_next(struct arena *arena, const char *text, const char **name, const char **rest)
{
    for (const char *open = text; (open = strstr(open, "{{")); open++) {
        const char *start = open + 2 + strspn(open + 2, " ");
        const size_t length = strspn(start, "abcdefghijklmnopqrstuvwxyz_");
        const char *after = str_after(start + length + strspn(start + length, " "), "}}");
        if (length && after) {
            *name = arena_copy(arena, start, length);
            *rest = after;
            return open;
        }
    }
    return NULL;
}
