/* Jobs under PBS. The kinds of finding are Slurm's where the cause is the same; the words and the
 * commands are PBS's. */
#ifndef HPCHELP_DIAGNOSE_PBS_H
#define HPCHELP_DIAGNOSE_PBS_H

#include "diagnose/ended.h"
#include "diagnose/waiting.h"

void pbs_check_jobs(struct diagnosis *d);
/* Explains an ending that only PBS has. False if it is one that `ended_explain` knows. */
bool pbs_explain_ending(struct story *story);
/* Says what to ask for next, after a job met its limit of `resource`: walltime or mem. */
void pbs_advise_more(struct story *story, const char *resource);
/* Offers `command` with the ids of the alike jobs. */
void pbs_fix(struct wait *wait, const struct phrase *lead, const char *command);
/* Offers the job's request with `value` for `resource`, or without it if `value` is NULL. */
void pbs_fix_chunk(struct wait *wait, const struct phrase *lead, const char *resource,
                   const char *value);

/* For the pbs_*.c files: */

void pbs_diagnose_waiting(struct diagnosis *d, const struct job_list *jobs);
/* Output that has not reached the user. Gives the jobs of which more is to be said. */
struct job_list pbs_diagnose_output(struct diagnosis *d, const struct job_list *jobs);

/* How much of `resource` the whole job asks for; UNKNOWN if it does not say. */
int64_t pbs_requested(struct arena *arena, const struct job *job, const char *resource);
/* The limit that the job's comment names; UNKNOWN if it is not known. */
int64_t pbs_named_limit(struct diagnosis *d, const struct job *job);
/* The node that the job names, or NULL. */
const struct node *pbs_named_node(struct diagnosis *d, const struct job *job);
void pbs_fix_delete(struct wait *wait);
waiting_explain_fn pbs_explain_never, pbs_explain_limit, pbs_explain_queue, pbs_explain_nodes;

#endif
