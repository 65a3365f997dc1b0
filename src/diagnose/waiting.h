/* Why jobs wait. Jobs with one cause share one finding. */
#ifndef HPCHELP_DIAGNOSE_WAITING_H
#define HPCHELP_DIAGNOSE_WAITING_H

#include "base/map.h"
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
    const struct partition *partition; /* NULL if not known */
    const struct job *blocker;         /* for FINDING_DEPENDENCY_BLOCKED */
    struct finding *finding;
};

struct verdict {
    enum finding_kind kind;
    const char *request;       /* equal for jobs that ask for the same and wait for the same */
    const struct job *blocker; /* the stuck job at the head of its chain of dependencies */
    const struct partition *partition; /* the one that decides, if it names several */
};

/* Remembers verdicts, so that thousands of like jobs cost as much as one. Set only `d`. */
struct judge {
    struct diagnosis *d;
    struct map by_request;
    struct map stuck;         /* from a job's id to its blocker */
    struct map stuck_by_name; /* from a name to the first stuck job that has it */
    bool knows_stuck;
};

/* What the scheduler's reason amounts to, once the facts are weighed. */
struct verdict waiting_verdict(struct judge *judge, const struct job *job);

/* What it amounts to without them. */
enum finding_kind waiting_face_value(enum wait_cause cause);

/* Says whose job it is, and which others wait for the same reason. */
void waiting_conclude(struct wait *wait);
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

/* The jobs that one still waits for. */
struct parents {
    struct strings ids; /* NULL stands for `singleton` */
    bool any_will_do;
};

struct parents waiting_parents(struct arena *arena, const struct job *job);

/* Wording that the review of a script shares: "4 GPUs", "QOS normal allows 4 GPUs per user". */
struct misfit;
const struct phrase *waiting_misfit_amount(struct arena *arena, const struct misfit *misfit,
                                           int64_t n);
const struct phrase *waiting_limit_amount(struct arena *arena, const struct limit_kind *kind,
                                          int64_t n);
const struct phrase *waiting_limit_rule(struct arena *arena, const struct limit *limit);

#endif
