/* How jobs ended. Jobs with one cause share one finding, and three at most are followed up with
 * their log and their steps. */
#ifndef HPCHELP_DIAGNOSE_ENDED_H
#define HPCHELP_DIAGNOSE_ENDED_H

#include "diagnose/checks.h"
#include "read/log_clues.h"

/* `jobs` has the latest first. Nothing is followed up until the list `is_settled`. */
void ended_diagnose(struct diagnosis *d, const struct job_list *jobs, bool is_settled);

/* For the ended_*.c files: */

struct quote {
    const struct log_file *file;
    struct log_clue clue;
};

struct end {
    const struct job *job;
    enum finding_kind kind;
    const char *status; /* the same for jobs that look alike without their logs */
    bool is_followed;
    const struct job_log *log;     /* NULL if it was not read */
    const struct log_file *file;   /* the last of its files that is of this run, and not empty */
    const struct log_file *reused; /* one that another run has written to */
    VEC(struct quote) quotes;
};

/* One finding in the making. */
struct story {
    struct diagnosis *d;
    const struct end *end; /* the one that the sentences are about */
    const struct job *job;
    struct value name; /* its {job} */
    struct job_list group;
    struct finding *finding;
};

/* Fills `log`, `file`, `reused` and `quotes` from the snapshot. */
void ended_read_log(struct diagnosis *d, struct end *end);
/* The last line with that sign, or with that answer; NULL if there is none. */
const struct quote *ended_quote_of_sign(const struct end *end, enum log_sign sign);
const struct quote *ended_quote_of_answer(const struct end *end, const char *answer);
/* Quotes the line that bears on the finding, or says where the log is or why there is none. */
void ended_cite_log(struct story *story);

/* What the job's state, exit status, steps and log amount to. */
enum finding_kind ended_verdict(const struct end *end);
/* The signal that ended the script or its last command; 0 if none did. */
int64_t ended_signal(const struct job *job);
/* The first step that ended so, or NULL. */
const struct step *ended_step(const struct job *job, enum ending ending);

/* Adds the finding, or a sentence to it. */
void ended_say(struct story *story, const struct phrase *sentence);
void ended_explain(struct story *story);
/* These say what to ask for next, with the command if it can be rebuilt for certain. */
void ended_advise_time(struct story *story);
void ended_advise_memory(struct story *story);
void ended_advise_retry(struct story *story);

/* What `end` used of its request; for an array, the most that any task in `jobs` used. */
void ended_efficiency(struct diagnosis *d, const struct end *end, const struct job_list *jobs);

#endif
