/* `quota` of quota-tools: ext4, XFS, NFS, and whatever has no tool of its own. */
#include "probe/quota.h"

#include <string.h>

/* With -p it is a moment, or 0. A wrapper that drops -p gives "6days", "12:30" or "none". */
static int64_t read_grace(const char *text, int64_t now)
{
    int64_t number = 0;
    if (str_eq(text, "none"))
        return 0;
    if (str_to_number(text, &number)) {
        const int64_t left = number > now ? number - now : 0;
        return number ? left : UNKNOWN;
    }
    /* Hours and minutes are to minutes and seconds as 60 is to 1. */
    return strchr(text, ':') ? units_multiply(units_parse_clock(text), MINUTE)
                             : units_parse_duration(text);
}

bool quota_parse_linux(const struct snapshot *snapshot, const char *output, struct quotas *found)
{
    return quota_parse_table(snapshot, output, read_grace, false, found);
}

/* A row is named by its device and mount point, or by one of them. */
static const char *mount_in(const char *where)
{
    const char *second = strstr(where, " /");
    return second ? second + 1 : where;
}

static bool is_on(const struct volume *volume, const char *where)
{
    const char *rest = *volume->device == '/' || strchr(volume->device, ':')
                           ? str_after(where, volume->device)
                           : NULL;
    return str_eq(mount_in(where), volume->mount) || (rest && (!*rest || *rest == ' '));
}

/* Rows of other file systems are kept only if none is the volume's, and under their own name. */
static bool locate(const struct quota_call *call, const struct quotas *all, struct quota *quota)
{
    const struct volume *volume = call->query->volume;
    if (is_on(volume, quota->where)) {
        quota->where = NULL;
        return true;
    }
    bool is_only_one = !call->query->prober->snapshot->is_for_other;
    bool has_own = false;
    VEC_EACH (other, all) {
        is_only_one &= str_eq(other->where, quota->where);
        has_own |= is_on(volume, other->where);
    }
    quota->where = mount_in(quota->where);
    quota->is_elsewhere = !is_only_one && !storage_is_under(volume->path, quota->where);
    return !has_own;
}

void quota_ask_linux(struct quota_query *query)
{
    const struct snapshot *snapshot = query->prober->snapshot;
    /* After -f every operand is a file system, so it cannot go with a user's name. */
    const char *const own[] = {
        "quota", "-w", "-p", "-v", "--show-mntpoint", "-u", "-g", "-f", query->volume->mount, NULL};
    const char *const other[] = {"quota",           "-w", "-p",           "-v",
                                 "--show-mntpoint", "-u", snapshot->user, NULL};
    quota_run(&(struct quota_call){.query = query,
                                   .argv = snapshot->is_for_other ? other : own,
                                   .name = snapshot->user,
                                   .is_main = true,
                                   .parse = quota_parse_linux,
                                   .adjust = locate});
}
