/* Judging a snapshot, with no I/O. A diagnosis that lacks a fact says so in `needs`, and is made
 * again when the fact has come. */
#ifndef HPCHELP_DIAGNOSE_DIAGNOSIS_H
#define HPCHELP_DIAGNOSE_DIAGNOSIS_H

#include "model/finding.h"
#include "model/snapshot.h"

/* What is wanted. */
struct inquiry {
    unsigned probes;     /* the checks to make: BITs of enum probe */
    unsigned subjects;   /* keep all findings on these: BITs of enum subject */
    const char *answer;  /* also keep those that point to this answer; NULL outside an answer */
    const char *job;     /* only this job; NULL for all of the user's */
    int64_t hints_since; /* 0 but for the banner, which wants the jobs that failed after this */
};

struct need {
    enum source source;
    const char *key;
};

struct diagnosis {
    struct arena *arena;
    const struct snapshot *snapshot;
    struct inquiry inquiry;

    struct findings findings; /* most important first */
    VEC(struct need) needs;
    /* For each probe, one line on what it saw: "2 jobs running, 1 waiting." */
    const struct phrase *summaries[PROBE_COUNT];
    const struct phrase *log_remark; /* on a given log with no failure; may be NULL */
    unsigned partly_checked; /* BITs of the probes whose summary names something left unchecked */
    unsigned not_made;       /* BITs of those that had nothing to test, though no fetch failed */
    bool job_is_unknown;     /* every source that could know inquiry.job says that there is none */
};

struct diagnosis diagnose(struct arena *arena, const struct snapshot *snapshot,
                          const struct inquiry *inquiry);

/* For the checks: */

/* Whether the fact is there. Asks for it if nobody has yet. */
bool diagnosis_need(struct diagnosis *d, enum source source, const char *key);
/* Whether the fact is asked for or on its way, so that this diagnosis is not the last. */
bool diagnosis_awaits(const struct diagnosis *d, enum source source, const char *key);
/* Whether findings of this kind would be kept, so that they are worth a follow-up. */
bool diagnosis_wants(const struct diagnosis *d, enum finding_kind kind);
/* A new finding, with its first sentence. `job` may be NULL. */
struct finding *diagnosis_add(struct diagnosis *d, enum finding_kind kind, const struct job *job,
                              const struct phrase *sentence);
void diagnosis_say(struct diagnosis *d, struct finding *finding, const struct phrase *sentence);
/* Quote every foreign word in `command` with str_shell_word. One that cannot be printed as it is
 * would act on another name, and is left out. */
void diagnosis_fix(struct diagnosis *d, struct finding *finding, const struct phrase *lead,
                   const char *command);
/* Adds whom to ask, with the site's address if it has one. */
void diagnosis_refer_to_staff(struct diagnosis *d, struct finding *finding);
/* Whether words and commands must be PBS's. */
bool diagnosis_is_pbs(const struct diagnosis *d);
void diagnosis_summarise(struct diagnosis *d, enum probe probe, const struct phrase *summary);
/* The value for {job} in a sentence: its id and name. */
struct value diagnosis_job(const struct diagnosis *d, const struct job *job);

#endif
