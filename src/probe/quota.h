/* Quotas, from the tool of each file system. */
#ifndef HPCHELP_PROBE_QUOTA_H
#define HPCHELP_PROBE_QUOTA_H

#include "probe/probe.h"

/* The quotas of a volume that is in the snapshot. The status is that of the user's own quota: OK
 * with no quota means that the tool says there is none, UNAVAILABLE that nothing could tell. */
probe_start_fn quota_start;
/* Open OnDemand's JSON file. */
probe_start_fn quota_start_ondemand;

/* Adds the quotas in a tool's output to `found`. False if it has another form. */
typedef bool quota_parse_fn(const struct snapshot *snapshot, const char *output,
                            struct quotas *found);
quota_parse_fn quota_parse_linux, quota_parse_lustre, quota_parse_gpfs, quota_parse_beegfs,
    quota_parse_ceph, quota_parse_zfs, quota_parse_ondemand;

/* For the tools' files: */

/* The work on one volume. */
struct quota_query {
    struct prober *prober;
    struct fetch *fetch;
    struct volume *volume;
    size_t running;
    enum status status; /* the fetch's, once nothing runs */
};

/* One command, or one call in a child. */
struct quota_call {
    struct quota_query *query;
    const char *const *argv;
    int (*call)(const void *query);
    const char *folder; /* where the program is if it is not on PATH; may be NULL */
    enum owner owner;   /* whose quota is asked for */
    const char *name;
    bool is_main; /* it decides the status */

    /* Set either `parse` or, for output that holds no quota, `then`. */
    quota_parse_fn *parse;
    void (*then)(struct quota_query *query, const char *output);
    /* Corrects or refuses a parsed quota, one of `all`; may be NULL. */
    bool (*adjust)(const struct quota_call *call, const struct quotas *all, struct quota *quota);
};

typedef void quota_ask_fn(struct quota_query *query);
quota_ask_fn quota_ask_linux, quota_ask_lustre, quota_ask_gpfs, quota_ask_beegfs, quota_ask_ceph,
    quota_ask_zfs;
typedef void quota_ask_group_fn(struct quota_query *query, const char *group);
quota_ask_group_fn quota_ask_lustre_group, quota_ask_gpfs_group, quota_ask_beegfs_group,
    quota_ask_zfs_group;

void quota_run(const struct quota_call *call);

/* The table that `quota` and `lfs quota` share. `read_grace` gives the seconds left, or UNKNOWN.
 * With `only_first`, whatever follows the first row is ignored. */
bool quota_parse_table(const struct snapshot *snapshot, const char *output,
                       int64_t (*read_grace)(const char *text, int64_t now), bool only_first,
                       struct quotas *found);
/* A limit in which 0 means none. */
int64_t quota_limit(int64_t amount);
/* The parts of a line between `separator`s, empty ones too. */
struct strings quota_fields(struct arena *arena, const char *line, char separator);

#endif
