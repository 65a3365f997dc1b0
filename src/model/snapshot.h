/* Everything that diagnosis reads, with the status of each part. */
#ifndef HPCHELP_MODEL_SNAPSHOT_H
#define HPCHELP_MODEL_SNAPSHOT_H

#include "model/check.h"
#include "model/gpu.h"

#include "model/environment.h"
#include "model/job.h"
#include "model/job_log.h"
#include "model/pattern.h"
#include "model/pbs.h"
#include "model/site.h"
#include "model/ssh.h"
#include "model/storage.h"

enum scheduler { SCHEDULER_SLURM, SCHEDULER_PBS };

/* Something that can be fetched. The comment gives its key, if it takes one, and what it fills. */
enum source {
    SOURCE_JOBS, /* jobs: the user's own, and those that ended minutes ago */
    SOURCE_JOB,  /* an id: adds to jobs */

    SOURCE_HISTORY,   /* accounted: the user's jobs that ended in the last day, without steps */
    SOURCE_PAST_JOB,  /* an id: adds to accounted, without steps */
    SOURCE_STEPS,     /* an id: adds to accounted, with steps */
    SOURCE_LOG,       /* a job's number: adds to logs */
    SOURCE_USER_NAME, /* a user id: adds to user_names */

    SOURCE_PARTITIONS,   /* partitions */
    SOURCE_NODES,        /* nodes */
    SOURCE_RESERVATIONS, /* reservations */
    SOURCE_LIMITS,       /* a user: limits, and associations without their QOS lists */
    SOURCE_GRANTS,       /* a user: grants; ask after SOURCE_LIMITS, which names the cluster */
    SOURCE_GROUPS,       /* a user: groups */

    SOURCE_PBS_HOME, /* pbs.home */

    SOURCE_GPU_SHELL, /* gpu_shell */
    SOURCE_GPU_TOOL,  /* one of gpu_tool_names: its entry of gpu_listings */

    SOURCE_VOLUME,     /* a spot's pattern: adds to storage.volumes, whatever its status */
    SOURCE_QUOTA,      /* the same, after SOURCE_VOLUME: adds to storage.quotas */
    SOURCE_CACHES,     /* the same: adds to storage.caches */
    SOURCE_QUOTA_FILE, /* a path: adds to storage.quotas */

    SOURCE_VARIABLES,     /* environment: variables and module_system, unless for another user */
    SOURCE_MODULES,       /* environment.has_module_folder */
    SOURCE_SSH_FILES,     /* environment.home */
    SOURCE_STARTUP_FILES, /* environment.startup */
    SOURCE_ENFORCEMENT,   /* environment: requires_association and hides_associations */
    SOURCE_HTTP,          /* an address: adds to http_replies; unavailable without one */

    SOURCE_SSH_VIEW, /* a route: adds to ssh.results, whatever its status; so too the next three */
    SOURCE_SSH_TRIAL,
    SOURCE_COPY_VIEW,
    SOURCE_COPY_TRIAL,
    SOURCE_PATH,        /* a path that a script names: adds to submitter.paths */
    SOURCE_SOURCE_CODE, /* the same, with the file's content */
    SOURCE_RELEASE,     /* submitter.release */

    SOURCE_COUNT,
};

/* In the order in which one outweighs another as the status of a whole probe. */
enum status {
    STATUS_UNASKED,
    STATUS_OFF, /* switched off by the site */
    STATUS_UNAVAILABLE,
    STATUS_OK,
    STATUS_UNRECORDED, /* the snapshot that is being replayed lacks it */
    STATUS_PENDING,
    STATUS_FAILED,
    STATUS_TIMEOUT,
};

struct fetch {
    enum source source;
    const char *key;
    enum probe probe; /* under whose name it is reported and switched off */
    enum status status;
    const char *detail; /* the tool's own words on a failure; may be NULL */
};

struct user_name {
    const char *id;
    const char *name;
};

struct snapshot {
    struct arena *arena;
    int64_t now;
    const char *host;
    const char *cluster; /* as the scheduler calls it, once SOURCE_LIMITS has told */
    const char *user;    /* whom it is about; NULL if unknown */
    bool is_for_other;   /* staff named that user, or write for nobody in particular */
    enum scheduler scheduler;
    const char *unsupported; /* the name of the scheduler here, if it is neither */
    struct pbs_server pbs;
    struct site site;
    VEC(struct fetch *) fetches;

    struct jobs jobs;

    bool is_late; /* a healthy tool would have replied by now */
    struct jobs accounted;
    VEC(struct job_log) logs;
    VEC(struct user_name) user_names;

    const struct given_log *given_log; /* NULL unless one is being explained */
    struct patterns patterns;          /* the index's, once there is a log to read */

    struct partitions partitions;
    VEC(struct node) nodes;
    VEC(struct reservation) reservations;
    VEC(struct limit) limits;
    VEC(struct association) associations;
    VEC(struct association) grants; /* the user's memberships, with the QOS that each allows */
    struct strings groups;

    struct gpu_shell gpu_shell;
    struct gpu_listing gpu_listings[GPU_TOOL_COUNT];

    struct storage storage;

    VEC(struct job_script) scripts;
    struct submitter submitter;

    struct environment environment;
    VEC(struct http_reply) http_replies;

    struct ssh_facts ssh;
};

/* NULL if it was never asked for. A NULL `key` matches any. */
struct fetch *snapshot_fetch(const struct snapshot *snapshot, enum source source, const char *key);
bool snapshot_has(const struct snapshot *snapshot, enum source source);
/* The fetch that decides the probe's status, or NULL if it made none. */
const struct fetch *snapshot_probe(const struct snapshot *snapshot, enum probe probe);
/* The controller's first record with that id, or NULL. */
const struct job *snapshot_current_job(const struct snapshot *snapshot, const char *id);
/* That, else the accounting record of an ended job, or NULL. */
const struct job *snapshot_job(const struct snapshot *snapshot, const char *id);
const struct partition *snapshot_partition(const struct snapshot *snapshot, const char *name);

#endif
