/* Whether jobs and this shell have a GPU. The scheduler knows only what is allocated; that a GPU is
 * visible is known only inside the job. */
#ifndef HPCHELP_DIAGNOSE_GPU_H
#define HPCHELP_DIAGNOSE_GPU_H

#include "diagnose/checks.h"

/* How many GPUs of each type are free. Call it once `partitions_need` is true. */
void gpu_count_free(struct diagnosis *d);

/* For the gpu_*.c files: */

enum gpu_vendor { VENDOR_UNKNOWN, VENDOR_NVIDIA, VENDOR_AMD, VENDOR_INTEL };

/* From the pack, else the type's name, else the node's features. Either name may be NULL. */
enum gpu_vendor gpu_vendor_of(const struct diagnosis *d, const char *node, const char *type);
/* Whether a type's name is that of a MIG slice, such as a100_3g.20gb. */
bool gpu_type_is_slice(const char *type);
/* NULL if the scheduler has not told of it. */
const struct node *gpu_node(const struct diagnosis *d, const char *name);
/* Whether the scheduler, else the pack, says that the node has GPUs. */
bool gpu_node_has_some(const struct diagnosis *d, const char *name);
/* Whether the user asks why a GPU does not work, so that what could explain it is a warning. */
bool gpu_is_in_doubt(const struct diagnosis *d);

/* A request for one GPU that the scheduler would accept from the user. */
struct gpu_choice {
    const char *partition; /* NULL if none is known */
    const char *gres;      /* "gpu:l40s:1" */
    const char *account;   /* these two are NULL where the default will do */
    const char *qos;
    int64_t time_limit;
    enum gpu_vendor vendor;
};

/* The best one, as near as may be to where `job` is. `job` may be NULL; `vendor` is a preference.
 */
struct gpu_choice gpu_choose(struct diagnosis *d, const struct job *job, enum gpu_vendor vendor);
/* The GRES with which a waiting job could run where it is, or NULL. */
const char *gpu_choose_for_waiting(struct diagnosis *d, const struct job *job);
/* The options of sbatch or srun that ask for it. */
const char *gpu_options(struct arena *arena, const struct gpu_choice *choice);
/* Offers an interactive job with that GPU. */
void gpu_fix_shell(struct diagnosis *d, struct finding *finding, const struct gpu_choice *choice);

/* One finding for each cause among the selected jobs, apart from `judged`, which may be NULL. */
void gpu_judge_jobs(struct diagnosis *d, const struct job *judged);
/* Whether the scheduler is known to have picked a GPU node that the job did not seek out. */
bool gpu_landed_by_chance(const struct diagnosis *d, const struct job *job);

/* These add one finding on a job that has started. */
void gpu_say_not_implied(struct diagnosis *d, struct finding *finding);
struct finding *gpu_add_not_requested(struct diagnosis *d, const struct job *job, const char *node);
struct finding *gpu_add_no_gpu_node(struct diagnosis *d, const struct job *job, const char *node);
/* A warning if the user asks about CUDA, or `cuda_setting` is not NULL. */
struct finding *gpu_add_amd(struct diagnosis *d, const struct job *job, const char *cuda_setting);
struct finding *gpu_add_slice(struct diagnosis *d, const struct job *job, const char *profile);

/* Where this process runs, and what it finds there. */
struct gpu_place {
    struct diagnosis *d;
    const char *const *variables; /* by enum gpu_variable */
    const char *node;
    const struct job *job; /* NULL outside a job; only its id, if the scheduler did not tell more */
    enum gpu_vendor vendor;
    const char *tool;
    struct gpu_listing listing;
    int64_t granted; /* how many GPUs Slurm's variables give this process */
};

/* Judges a process inside a job, on its node. */
void gpu_judge_inside(const struct gpu_place *place);
/* Adds a finding if the tool reports a broken driver or card, else gives NULL. */
struct finding *gpu_judge_driver(const struct gpu_place *place);
/* Adds a finding if a *_VISIBLE_DEVICES variable is not as the scheduler set it, else gives NULL.
 */
struct finding *gpu_judge_variables(const struct gpu_place *place);

#endif
