/* Why jobs wait. Jobs with one cause share one finding. */
#ifndef HPCHELP_DIAGNOSE_WAITING_H
#define HPCHELP_DIAGNOSE_WAITING_H

#include "diagnose/checks.h"

void waiting_diagnose(struct diagnosis *d, const struct job_list *jobs);

/* For the waiting_*.c files: */

struct wait {
    struct diagnosis *d;
    enum finding_kind kind;
    const struct job *job; /* the first of the group, which the sentences are about */
    struct value name;     /* its {job} */
    struct job_list group;
    struct job_list alike;             /* those that the same command would mend */
    const struct partition *partition; /* NULL if it names several, or is not known */
    struct finding *finding;
};

/* What the scheduler's reason amounts to, once the facts are weighed. */
enum finding_kind waiting_verdict(struct diagnosis *d, const struct job *job);

/* Adds the finding, or a sentence to it. */
void waiting_say(struct wait *wait, const struct phrase *sentence);
/* Adds the scheduler's estimate of the start, if it has one. */
void waiting_say_estimate(struct wait *wait);
/* Offers `before`, the ids of the alike jobs, then `after`. */
void waiting_fix(struct wait *wait, const struct phrase *lead, const char *before,
                 const char *after);
/* Offers `scontrol update` with "Key=value". */
void waiting_fix_update(struct wait *wait, const struct phrase *lead, const char *key,
                        const char *value);
void waiting_fix_cancel(struct wait *wait);
/* Offers another partition, if one certainly suits. */
void waiting_fix_move(struct wait *wait);
/* Whether `changed`, the job with a smaller request, could run where it is. */
bool waiting_would_fit(const struct wait *wait, const struct job *changed);
/* These offer a smaller request, if the job could then run where it is. */
void waiting_fix_time(struct wait *wait, int64_t seconds);
void waiting_fix_nodes(struct wait *wait, int64_t nodes);
void waiting_fix_memory(struct wait *wait, int64_t bytes_per_node);

typedef void waiting_explain_fn(struct wait *wait);
waiting_explain_fn waiting_explain_misfit, waiting_explain_partition_down,
    waiting_explain_nodes_down, waiting_explain_maintenance, waiting_explain_reservation,
    waiting_explain_limit, waiting_explain_refusal, waiting_explain_dependency;
/* The job that this one waits for, if that one cannot start by itself; else NULL. */
const struct job *waiting_stuck_parent(struct diagnosis *d, const struct job *job);

#endif
