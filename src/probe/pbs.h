/* The commands of OpenPBS and PBS Professional, and their output. Their JSON is not always valid,
 * so the plain form is read. */
#ifndef HPCHELP_PROBE_PBS_H
#define HPCHELP_PROBE_PBS_H

#include "probe/probe.h"

probe_start_fn pbs_start_jobs, pbs_start_job, pbs_start_queues, pbs_start_server, pbs_start_nodes,
    pbs_start_log, pbs_start_home;

/* For the pbs_*.c files: */

struct pbs_attribute {
    const char *name;
    const char *value;
};

/* One job, queue, server or node. */
struct pbs_record {
    const char *name;
    VEC(struct pbs_attribute) attributes;
};

struct pbs_records {
    struct pbs_record *items;
    size_t count;
};

/* Reads wrapped or unwrapped output. Each record starts with `heading`, such as "Job Id: ". */
struct pbs_records pbs_read_records(struct arena *arena, const char *output, const char *heading);
/* The first value of that attribute, or NULL. */
const char *pbs_value(const struct pbs_record *record, const char *name);
/* The same as seconds, bytes or a count; UNKNOWN if it is absent. */
int64_t pbs_number(const struct pbs_record *record, const char *name);

struct job pbs_read_job(struct arena *arena, const struct pbs_record *record);
/* Sets `cause` and `limit` of a job that waits, from its state, holds and comment. */
void pbs_read_reason(struct arena *arena, const struct pbs_record *record, struct job *job);

struct pbs_call {
    struct prober *prober;
    struct fetch *fetch;
    struct strings argv;
    /* Gets the command's result, with the fetch's status set from it. It may change the status, or
     * run another command. Not called after a timeout, or if no server was reached. */
    void (*done)(const struct pbs_call *call, struct task *task);
};

/* Runs a command with times in UTC, once `qstat --version` has shown that this may be PBS. */
void pbs_run(const struct pbs_call *call);
/* Whether the command printed `text` as a complaint. */
bool pbs_complained(struct task *task, const char *text);
/* Gives each node its queues, and each queue the server's defaults, from what has come so far. */
void pbs_link_queues(struct snapshot *snapshot);

#endif
