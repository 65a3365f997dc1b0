/* What the site pack says of the cluster that the reader is on. Texts are NULL and amounts
 * UNKNOWN where it says nothing. */
#ifndef HPCHELP_MODEL_SITE_H
#define HPCHELP_MODEL_SITE_H

#include "model/cluster.h"
#include "model/script.h"

struct site_filesystem {
    const char *role; /* home, project, scratch, archive or local */
    const char *path; /* may hold ~, $HOME and $USER */
    int64_t quota;
    int64_t purge_after;
    int64_t is_backed_up;   /* 1, 0 or UNKNOWN */
    const char *quota_tool; /* instead of the one for its type */
};

struct site_nodes {
    const char *names; /* a host list */
    int64_t cpus;
    int64_t memory;
    int64_t gpus;
    const char *gpu_vendor; /* nvidia, amd or intel */
    const char *gpu_type;
};

/* The site's own treatment of a finding. */
struct site_override {
    const char *code;
    bool is_silenced;
    const char *severity;
    bool replaces_fix;
    struct strings fix; /* {job} stands for the job's id */
};

struct site {
    const char *name;
    const char *cluster;
    struct strings clusters; /* the names of all that the pack describes */
    const char *language;
    bool language_beats_locale;
    const char *scheduler;
    const char *base_url;
    const char *support_email;
    const char *support_url;
    const char *portal;
    struct strings checked_portals; /* these two are the only addresses ever contacted */
    struct strings checked_mirrors;
    const char *login_host;
    int64_t login_port;
    const char *internet;
    const char *docker;
    const char *container;
    int64_t max_time;
    int64_t max_memory;
    int64_t max_cpus;
    int64_t memory_per_cpu;
    struct partitions partitions;
    bool lists_all_partitions;
    struct strings partitions_without_gpus; /* for certain */
    VEC(struct script_rule) script_rules;
    VEC(struct site_filesystem) filesystems;
    struct strings quota_files; /* in Open OnDemand's format */
    VEC(struct site_nodes) nodes;
    VEC(struct site_override) overrides;
};

/* Reads the stored form, which may be NULL. Of several clusters it takes the one called
 * `cluster`, else the one whose patterns match `host`, else none: only the shared facts.
 * False if the stored form is damaged. */
bool site_load(struct arena *arena, const char *stored, const char *cluster, const char *host,
               struct site *site);
/* The first file system with that role, or NULL. */
const struct site_filesystem *site_filesystem(const struct site *site, const char *role);
/* `path` with ~, $HOME and $USER filled in. */
const char *site_expand_path(struct arena *arena, const char *path, const char *home,
                             const char *user);
/* How to reach support, or NULL. */
const char *site_support(const struct site *site);

#endif
