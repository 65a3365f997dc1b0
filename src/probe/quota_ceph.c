/* CephFS keeps quotas in extended attributes of a folder, or of any folder above it. */
#include "probe/quota.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/xattr.h>

enum { VALUE_SIZE_LIMIT = 32 };

/* A line of the child's output holds these, then the folder. */
enum { MAX_BYTES, MAX_FILES, BYTES, FILES, ATTRIBUTES };
static const char *const attributes[ATTRIBUTES] = {"ceph.quota.max_bytes", "ceph.quota.max_files",
                                                   "ceph.dir.rbytes", "ceph.dir.rentries"};

/* False with errno set. An absent limit is 0, an absent use "?". */
static bool print_folder(const char *folder)
{
    for (size_t i = 0; i < ATTRIBUTES; i++) {
        char value[VALUE_SIZE_LIMIT] = "";
        if (getxattr(folder, attributes[i], value, sizeof value - 1) < 0 && errno != ENODATA)
            return false;
        const char *absent = i < BYTES ? "0" : "?";
        printf("%s\t", *value ? value : absent);
    }
    printf("%s\n", folder);
    return true;
}

static int walk_up(const void *argument)
{
    const struct quota_query *query = argument;
    char *folder = arena_strdup(query->prober->snapshot->arena, query->volume->real_path);
    while (storage_is_under(folder, query->volume->mount)) {
        if (!print_folder(folder)) {
            fprintf(stderr, "%s: %s\n", folder, strerror(errno));
            return 1;
        }
        char *slash = strrchr(folder, '/');
        if (!slash || !slash[1])
            break;
        slash[slash == folder] = '\0';
    }
    return 0;
}

bool quota_parse_ceph(const struct snapshot *snapshot, const char *output, struct quotas *found)
{
    const struct strings lines = str_split(snapshot->arena, output, "\n");
    VEC_EACH (line, &lines) {
        const struct strings cells = quota_fields(snapshot->arena, *line, '\t');
        if (cells.count != ATTRIBUTES + 1)
            return false;
        struct quota quota = {.owner = OWNER_FOLDER, .name = cells.items[ATTRIBUTES]};
        for (enum metric metric = 0; metric < METRIC_KINDS; metric++) {
            struct gauge *gauge = &quota.gauges[metric];
            *gauge = gauge_of(units_parse_count(cells.items[BYTES + metric]));
            gauge->hard = quota_limit(units_parse_count(cells.items[MAX_BYTES + metric]));
            if (gauge->hard == UNKNOWN)
                return false;
        }
        /* What a folder above holds matters only against a limit. */
        if (!found->count || quota.gauges[METRIC_SPACE].hard != UNLIMITED ||
            quota.gauges[METRIC_FILES].hard != UNLIMITED)
            *VEC_ADD(snapshot->arena, found) = quota;
    }
    return true;
}

void quota_ask_ceph(struct quota_query *query)
{
    quota_run(&(struct quota_call){.query = query,
                                   .call = walk_up,
                                   .owner = OWNER_FOLDER,
                                   .is_main = true,
                                   .parse = quota_parse_ceph});
}
