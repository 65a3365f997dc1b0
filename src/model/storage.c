#include "model/storage.h"

/* Each costs a few processes. */
enum { MAX_SPOTS = 10 };

const char *const quota_tool_names[] = {
    [TOOL_LINUX] = "quota",   [TOOL_LUSTRE] = "lustre", [TOOL_GPFS] = "gpfs",
    [TOOL_BEEGFS] = "beegfs", [TOOL_CEPH] = "cephfs",   [TOOL_ZFS] = "zfs",
    [TOOL_NONE] = "none",     [TOOL_COUNT] = NULL,
};

struct spots storage_spots(struct arena *arena, const struct site *site)
{
    const struct site_filesystem *home = site_filesystem(site, "home");
    struct spots spots = {0};
    struct strings seen = {0};
    strings_add(arena, &seen, "~");
    *VEC_ADD(arena, &spots) =
        (struct spot){"~", home ? home->quota_tool : NULL, home ? home->quota : UNKNOWN, true};
    VEC_EACH (it, &site->filesystems) {
        if (!it->path || str_eq(it->role, "local") || strings_has(&seen, it->path) ||
            spots.count == MAX_SPOTS)
            continue;
        strings_add(arena, &seen, it->path);
        *VEC_ADD(arena, &spots) = (struct spot){it->path, it->quota_tool, it->quota, it == home};
    }
    return spots;
}

struct volume *storage_volume(const struct storage *storage, const char *pattern)
{
    VEC_EACH (volume, &storage->volumes)
        if (str_eq((*volume)->pattern, pattern))
            return *volume;
    return NULL;
}

bool storage_is_under(const char *path, const char *folder)
{
    const char *rest = folder ? str_after(path, folder) : NULL;
    return rest && (!*rest || *rest == '/' || str_ends(folder, "/"));
}

struct gauge gauge_of(int64_t used)
{
    return (struct gauge){.used = used, .soft = UNLIMITED, .hard = UNLIMITED, .grace = UNKNOWN};
}

int64_t gauge_limit(const struct gauge *gauge)
{
    return gauge->soft < gauge->hard ? gauge->soft : gauge->hard;
}

int64_t gauge_percent(const struct gauge *gauge)
{
    const int64_t limit = gauge_limit(gauge);
    if (gauge->used < 0 || limit <= 0 || limit == UNLIMITED)
        return UNKNOWN;
    const double percent = (double)gauge->used * 100 / (double)limit;
    return percent < INT32_MAX ? (int64_t)percent : INT32_MAX;
}
