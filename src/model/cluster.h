/* What a cluster offers and allows, whichever scheduler runs it. Amounts are seconds, bytes or
 * counts, and may be UNKNOWN or UNLIMITED. */
#ifndef HPCHELP_MODEL_CLUSTER_H
#define HPCHELP_MODEL_CLUSTER_H

#include "base/str.h"
#include "base/units.h"

struct gpu_set {
    const char *type; /* the scheduler's name for it; NULL if it has none */
    int64_t count;
    int64_t used;
};

struct gpu_sets {
    struct gpu_set *items;
    size_t count;
};

/* Everyone, if both lists are empty. */
struct access {
    struct strings allowed;
    struct strings denied;
};

struct partition {
    const char *name;
    bool is_default;
    bool is_hidden;
    bool is_up;         /* it starts jobs and takes new ones */
    bool starts_jobs;   /* also while it drains */
    bool is_restricted; /* for root, or only with a reservation */
    const char *state;  /* the scheduler's word */
    const char *qos;    /* whose limits apply to every job in it; may be NULL */
    int64_t max_time;
    int64_t default_time;
    int64_t min_nodes;
    int64_t max_nodes;
    int64_t max_cpus_per_node;
    int64_t max_memory_per_node;
    int64_t max_memory_per_cpu;
    int64_t default_memory_per_cpu;
    struct access groups;
    struct access accounts;
    struct access qoses;
    struct gpu_sets gpus; /* per node; from the site pack only, since live nodes tell their own */

    bool is_route;                /* a PBS queue that only passes jobs on */
    struct strings node_features; /* what a node must have to serve a PBS queue */
};

struct partitions {
    struct partition *items;
    size_t count;
};

struct node {
    const char *name;
    struct strings partitions;
    const char *state;  /* the scheduler's word */
    const char *reason; /* why it is out of service; may be NULL */
    bool in_service;    /* not down, drained or failing */
    bool takes_jobs;    /* in service, and not reserved or under maintenance */
    int64_t cpus;
    int64_t idle_cpus;
    int64_t memory;
    struct gpu_sets gpus;
    struct strings features;
    struct strings gres;        /* the names of its generic resources */
    const char *only_partition; /* the PBS queue that it is set aside for; may be NULL */
};

struct reservation {
    const char *name;
    bool is_maintenance;
    int64_t start;
    int64_t end;
    const char *nodes; /* a host list */
};

/* An account's place in the tree, or the user's membership of it. */
struct association {
    const char *account;
    const char *user;      /* NULL for the account itself */
    const char *partition; /* NULL for all */
    const char *parent;
    struct strings qoses;
};

/* In PBS these stand for a queue and the server. Limits there have PBS's names of resources, are
 * in seconds and bytes, and have the user as the `account` of a personal one. */
enum limit_holder { HOLDER_QOS, HOLDER_ACCOUNT };
enum limit_scope {
    SCOPE_JOB,
    SCOPE_NODE,
    SCOPE_MINIMUM, /* the least that a job may ask for */
    SCOPE_USER,    /* this and the rest count several jobs together */
    SCOPE_ACCOUNT,
    SCOPE_GROUP, /* everyone under the holder */
};
enum limit_measure {
    MEASURE_AMOUNT,
    MEASURE_BUDGET,      /* amount times minutes, used up for good */
    MEASURE_RUN_MINUTES, /* amount times the minutes that running jobs have left */
};

struct limit_kind {
    enum limit_holder holder;
    enum limit_scope scope;
    enum limit_measure measure;
    /* "jobs", "submitted", "wall" (minutes), "cpu", "mem" (MiB), "node", "gres/gpu", ... */
    const char *resource;
};

struct limit {
    struct limit_kind kind;
    const char *name;      /* of the QOS or account */
    const char *account;   /* for a QOS's SCOPE_ACCOUNT */
    const char *partition; /* NULL for all */
    bool is_personal;      /* set on the user's membership of the account */
    int64_t max;
    int64_t used;
};

/* A partition of which nothing is known but its name. */
struct partition partition_named(const char *name);
bool access_allows(const struct access *access, const char *name);
/* How many GPUs of `type`, or of any type if it is NULL. */
int64_t gpu_sets_count(const struct gpu_sets *sets, const char *type);
/* Whether a host list such as "cpu[01-04,07],gpu1" holds `name`. */
bool host_list_has(const char *list, const char *name);

#endif
