/* Lustre's `lfs quota`, from 2.15 to 2.17. */
#include "probe/quota.h"

static int64_t read_grace(const char *text, int64_t now)
{
    (void)now;
    if (str_eq(text, "none") || str_eq(text, "expired"))
        return 0;
    return str_eq(text, "-") ? UNKNOWN : units_parse_duration(text);
}

bool quota_parse_lustre(const struct snapshot *snapshot, const char *output, struct quotas *found)
{
    const bool is_understood = quota_parse_table(snapshot, output, read_grace, true, found);
    VEC_EACH (quota, found)
        quota->where = NULL; /* it only repeats the path that it was given */
    return is_understood;
}

static void ask(struct quota_query *query, enum owner owner, const char *option, const char *name)
{
    const char *const argv[] = {"lfs", "quota", option, name, query->volume->real_path, NULL};
    quota_run(&(struct quota_call){.query = query,
                                   .argv = argv,
                                   .owner = owner,
                                   .name = name,
                                   .is_main = owner == OWNER_USER,
                                   .parse = quota_parse_lustre});
}

/* The output is " 1001 P /scratch/proj"; project 0 is none. */
static void ask_project(struct quota_query *query, const char *output)
{
    const struct strings words = str_split(query->prober->snapshot->arena, output, " \n");
    int64_t id = 0;
    if (words.count >= 3 && str_to_number(words.items[0], &id) && id > 0)
        ask(query, OWNER_PROJECT, "-p", words.items[0]);
}

void quota_ask_lustre_group(struct quota_query *query, const char *group)
{
    ask(query, OWNER_GROUP, "-g", group);
}

void quota_ask_lustre(struct quota_query *query)
{
    const char *const argv[] = {"lfs", "project", "-d", query->volume->real_path, NULL};
    ask(query, OWNER_USER, "-u", query->prober->snapshot->user);
    quota_run(&(struct quota_call){.query = query, .argv = argv, .then = ask_project});
}
