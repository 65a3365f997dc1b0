/* Joins what the controller and the accounting database know. Either may be missing or behind. */
#ifndef HPCHELP_DIAGNOSE_HISTORY_H
#define HPCHELP_DIAGNOSE_HISTORY_H

#include "diagnose/checks.h"

struct history {
    struct job_list ended;  /* the latest first */
    struct job_list others; /* one that is still finishing may be in both */
    bool is_settled;        /* no more jobs are worth waiting for */
    bool is_complete;       /* accounting has replied, or there is none */
};

/* `current` is what jobs_select gave. Accounting is asked only if it could add something. */
struct history history_select(struct diagnosis *d, const struct job_list *current);
/* Asks for a job that another depends on, for snapshot_job to find; for three jobs at most. */
void history_need_parent(struct diagnosis *d, const char *id);

#endif
