/* One check for each probe. Each asks for its facts and adds its findings. */
#ifndef HPCHELP_DIAGNOSE_CHECKS_H
#define HPCHELP_DIAGNOSE_CHECKS_H

#include "diagnose/diagnosis.h"

struct job_list {
    const struct job **items;
    size_t count;
};

void check_jobs(struct diagnosis *d);
void check_accounting(struct diagnosis *d);

void check_partitions(struct diagnosis *d);

void check_gpu(struct diagnosis *d);
/* What the scheduler alone tells of the jobs' GPUs, where `check_gpu` is not among the checks. */
void check_gpu_for_jobs(struct diagnosis *d);

void check_quota(struct diagnosis *d);

void check_environment(struct diagnosis *d);
void check_http(struct diagnosis *d);

/* These two open connections, and only if the snapshot says that they may. */
void check_ssh(struct diagnosis *d);
void check_copy_back_trial(struct diagnosis *d);
/* Reviews the scripts of the snapshot, if it has any. */
void check_scripts(struct diagnosis *d);

/* Says why the scheduler could not be asked, whichever check tried. */
void check_scheduler(struct diagnosis *d);

/* For the checks: */

/* The records of the job that was asked about, else the user's own, that the scheduler still has.
 * False while they are not there. */
bool jobs_select(struct diagnosis *d, struct job_list *jobs);
/* Counts those that run and those that wait, as the summary of `jobs`. */
void jobs_summarise(struct diagnosis *d, const struct job_list *jobs);
/* Asks for partitions, nodes, and what decides which of them `user` may use. True when all that
 * has come or failed, and the partitions are there. */
bool partitions_need(struct diagnosis *d, const char *user);

#endif
