/* A job, whichever scheduler runs it. Texts are NULL and amounts UNKNOWN where it did not say. */
#ifndef HPCHELP_MODEL_JOB_H
#define HPCHELP_MODEL_JOB_H

#include "model/cluster.h"

enum job_state { JOB_UNKNOWN, JOB_WAITING, JOB_RUNNING, JOB_SUSPENDED, JOB_FINISHING, JOB_ENDED };

enum ending {
    ENDING_UNKNOWN,
    ENDING_COMPLETED,
    ENDING_FAILED,
    ENDING_CANCELLED,
    ENDING_TIME_LIMIT,
    ENDING_OUT_OF_MEMORY,
    ENDING_NODE_FAILURE,
    ENDING_PREEMPTED,
    ENDING_DEADLINE,
    ENDING_LOG_UNOPENED,
    ENDING_REFUSED,
};

enum wait_cause {
    WAIT_UNKNOWN,
    WAIT_NOT_EXAMINED,
    WAIT_RESOURCES,
    WAIT_PRIORITY,
    WAIT_LICENSES,
    WAIT_PREPARING, /* a prolog, a clean-up, a burst buffer and the like */
    WAIT_BEGIN_TIME,
    WAIT_ARRAY_THROTTLE,
    WAIT_DEPENDENCY,
    WAIT_DEPENDENCY_NEVER,
    WAIT_HELD_USER,
    WAIT_HELD_ADMIN,
    WAIT_HELD_REQUEUED,
    WAIT_HELD_FAILURE,
    WAIT_PARTITION_TIME,
    WAIT_PARTITION_NODES,
    WAIT_PARTITION_MEMORY,
    WAIT_PARTITION_CONFIG,
    WAIT_PARTITION_DOWN,
    WAIT_BAD_CONSTRAINTS,
    WAIT_NODES_UNAVAILABLE,
    WAIT_MAINTENANCE,
    WAIT_RESERVATION,
    WAIT_RESERVATION_GONE,
    WAIT_LIMIT,  /* see job.limit */
    WAIT_POLICY, /* some accounting limit that the reason does not name */
    WAIT_ACCOUNT_REFUSED,
    WAIT_QOS_REFUSED,
    WAIT_DEADLINE,
    WAIT_SYSTEM_FAILURE,
    WAIT_STAGE_IN_FAILED,
};

/* What a job asks for while it waits, and has once it runs: totals over all its nodes. */
struct resources {
    int64_t cpus;
    int64_t memory;
    int64_t nodes;
    int64_t gpus; /* 0 if none */
    const char *gpu_type;
    const char *listed; /* all of them, as the scheduler lists them: "cpu=2,mem=8G,gres/gpu=1" */
};

struct exit_status {
    int64_t code;
    int64_t signal; /* 0 if none */
    bool is_out_of_memory;
};

/* A part of a job that is accounted on its own: the script, or one srun. */
struct step {
    const char *id;
    bool is_launched; /* by srun or mpirun; not the script, nor the job's container */
    enum ending ending;
    struct exit_status exit;
    int64_t start;
    int64_t end;
    int64_t tasks;
    int64_t nodes;
    int64_t memory;       /* what it was given, over all its nodes */
    int64_t largest_task; /* the peak memory of one task */
    int64_t all_tasks;    /* the sum of those peaks */
};

/* What is known of a job once it has ended. */
struct outcome {
    enum ending ending;
    struct exit_status exit;
    struct exit_status worst_step;
    bool code_may_lack_128;  /* sacct subtracts it before 25.11 */
    const char *canceller;   /* a user id */
    const char *submit_line; /* its words, with the quotes lost */
    bool is_measured;        /* the two below were fetched */
    int64_t cpu_ms;
    VEC(struct step) steps;
    int64_t pbs_code; /* a negative Exit_status, else 0 */
};

/* Where PBS is to deliver one of a job's output files. */
struct destination {
    const char *host;
    const char *path;
};

enum stage_out {
    STAGE_OUT_UNTOLD, /* nothing to copy, or not tried yet */
    STAGE_OUT_COPIED,
    STAGE_OUT_FAILED,
};

/* How a PBS job's output gets from its first node to the user. */
struct copy_back {
    const char *node;        /* the first execution host */
    const char *submit_host; /* where qsub ran */
    struct destination output;
    struct destination error;
    enum stage_out status;
    const char *joined; /* Join_Path: oe, eo or n */
    const char *kept;   /* Keep_Files: n, or some of o, e and d */
};

struct job {
    const char *id;     /* as shown: 7, 7_3, 7_[3-10%2], 7+1; in PBS 7.server, 7[3].server */
    const char *family; /* the id of the whole array or heterogeneous job; else `id` */
    const char *number; /* the id of this record alone */
    const char *name;
    const char *user;
    bool is_foreign; /* found by its id, and not among the user's own */
    bool is_batch;
    enum job_state state;
    const char *state_name;
    const char *reason;
    enum wait_cause cause;
    struct limit_kind limit;
    const char *partition; /* several, with commas, while it waits */
    const char *account;
    const char *qos;
    struct resources resources;
    bool has_gpus_per_node; /* that is how they were asked for, and not as a total */
    bool claims_no_gpu;     /* for certain: in no form, not a share of one, nor by whole nodes */
    bool takes_whole_nodes;
    int64_t tasks;
    int64_t tasks_per_node; /* 0 or UNKNOWN if it is left to the scheduler */
    int64_t min_cpus_per_node;
    int64_t max_nodes;       /* over how many it may spread */
    int64_t memory_per_node; /* one of these two is 0 */
    int64_t memory_per_cpu;
    int64_t time_limit;
    int64_t elapsed;
    int64_t submitted;
    int64_t eligible;
    int64_t start; /* an estimate while it waits */
    int64_t end;
    const char *dependency;
    const char *reservation;
    const char *features;
    const char *required_nodes; /* host lists */
    const char *nodes;          /* NULL if it never started */

    bool is_from_accounting; /* and not from the controller */
    const char *user_id;
    int64_t restarts;
    const char *work_dir;
    const char *script;     /* its path; before 23.02 the arguments follow */
    const char *output_log; /* patterns such as %x-%j.out */
    const char *error_log;
    struct outcome outcome;

    struct copy_back copy_back;
    const char *select;    /* the chunks of a PBS job */
    int64_t waiting_tasks; /* of a PBS array that has not begun, else 0 */
};

struct jobs {
    struct job *items;
    size_t count;
};

/* A job of which nothing is known but its id. */
struct job job_named(const char *id);
/* Whether `text` has the form of one job's id: 7, 7_3 or 7+1. */
bool job_id_is_valid(const char *text);
/* Whether `id` means this record: itself, its family, or one of its waiting array tasks. */
bool job_has_id(const struct job *job, const char *id);
/* How many array tasks the record stands for; 1 for any other job. */
int64_t job_task_count(const struct job *job);
/* The amount of a resource in `resources.listed`, memory in MiB; 0 if it is not there. */
int64_t job_amount(struct arena *arena, const struct job *job, const char *resource);
/* From the "3" of array task 7_3 or 7[3].server on, or NULL. */
const char *job_task_index(const struct job *job);
/* The id to show: the waiting tasks of a Slurm array go by the array's. */
const char *job_shown_id(const struct job *job);
/* Whether it is a part of a heterogeneous job other than the first, which runs the script. */
bool job_is_later_part(const struct job *job);
/* Whether it is an Open OnDemand or JupyterHub session, which someone may be working in. */
bool job_is_session(const struct job *job);
/* Whether PBS has a file to copy for stream 'o' or 'e': it is neither joined nor kept. */
bool copy_back_takes(const struct copy_back *copy, char stream);

#endif
