/* Where the user keeps files, and the limits that hold there. Amounts are bytes or counts. */
#ifndef HPCHELP_MODEL_STORAGE_H
#define HPCHELP_MODEL_STORAGE_H

#include "model/site.h"

enum quota_tool {
    TOOL_LINUX,
    TOOL_LUSTRE,
    TOOL_GPFS,
    TOOL_BEEGFS,
    TOOL_CEPH,
    TOOL_ZFS,
    TOOL_NONE,
    TOOL_COUNT,
};

/* As site packs name them; indexed by the enum, and NULL-terminated. */
extern const char *const quota_tool_names[];

enum metric { METRIC_SPACE, METRIC_FILES, METRIC_KINDS };

/* The use of space or files against its limits. */
struct gauge {
    int64_t used; /* may be UNKNOWN */
    int64_t soft; /* these two may be UNLIMITED */
    int64_t hard;
    int64_t grace;    /* seconds left above the soft limit: 0 when over, or UNKNOWN */
    int64_t in_doubt; /* not yet counted in `used`, but held against the hard limit */
    bool is_partial;  /* the true use may be higher */
};

/* A folder to check. */
struct spot {
    const char *pattern; /* may hold ~, $HOME and $USER; the key of the fetches about it */
    const char *tool;    /* the one that the site names, or NULL */
    int64_t stated_quota;
    bool is_home;
};

struct spots {
    struct spot *items;
    size_t count;
};

/* A spot and its file system. Only the first two are set if it could not be reached. */
struct volume {
    const char *pattern;
    const char *path;
    const char *real_path; /* without symbolic links */
    const char *mount;
    const char *device;
    const char *fileset; /* on GPFS, where known */
    enum quota_tool tool;
    int64_t group; /* that owns the folder */
    bool is_read_only;
    struct gauge capacity[METRIC_KINDS]; /* `hard` is what is used plus what is free */
    bool has_unread_quota;               /* of a group, project or fileset */
};

enum owner { OWNER_USER, OWNER_GROUP, OWNER_PROJECT, OWNER_FILESET, OWNER_FOLDER };

struct quota {
    const char *pattern; /* of the volume that was asked about; NULL if it comes from a file */
    enum owner owner;
    const char *name;    /* of the owner */
    const char *where;   /* the source's own name for where it holds; NULL for the volume */
    const char *fileset; /* these two narrow it, and may be NULL */
    const char *pool;
    bool is_elsewhere; /* not on that volume, as far as is known */
    int64_t measured;  /* when, if it comes from a file; may be UNKNOWN */
    struct gauge gauges[METRIC_KINDS];
};

struct quotas {
    struct quota *items;
    size_t count;
};

enum cache_kind {
    CACHE_CONDA,
    CACHE_PIP,
    CACHE_HUGGING_FACE,
    CACHE_HUGGING_FACE_HUB,
    CACHE_APPTAINER,
    CACHE_SINGULARITY,
    CACHE_KINDS,
};

struct cache {
    const char *pattern; /* of the volume that holds it */
    enum cache_kind kind;
    const char *path;
    int64_t amounts[METRIC_KINDS];
    bool is_partial; /* the count was cut short */
};

struct storage {
    VEC(struct volume *) volumes;
    struct quotas quotas;
    VEC(struct cache) caches;
};

/* Home, then the pack's file systems that are not local to a node. */
struct spots storage_spots(struct arena *arena, const struct site *site);
/* NULL until its fetch has ended. */
struct volume *storage_volume(const struct storage *storage, const char *pattern);
/* Whether `path` is `folder` or lies under it. False if either is NULL. */
bool storage_is_under(const char *path, const char *folder);

/* With no limit and no grace time. */
struct gauge gauge_of(int64_t used);
/* The limit that is met first, or UNLIMITED. */
int64_t gauge_limit(const struct gauge *gauge);
/* Of that limit, rounded down; UNKNOWN without a limit or a use. */
int64_t gauge_percent(const struct gauge *gauge);

#endif
