/* Judging a job script before it is submitted. A false alarm costs more than a miss: what may be
 * meant is at most `info`. */
#ifndef HPCHELP_DIAGNOSE_SCRIPT_H
#define HPCHELP_DIAGNOSE_SCRIPT_H

#include "diagnose/checks.h"

/* The request with the defaults of `partition` filled in, or for NULL those of the one that it
 * would get. */
struct job_request script_complete(const struct snapshot *snapshot, const struct job_script *script,
                                   const struct job_request *request,
                                   const struct partition *partition);

/* For the script_*.c files: */

/* Whether the script is for this cluster's scheduler, as far as is known. */
bool script_is_here(const struct snapshot *snapshot, const struct job_script *script);
/* The partition of that name, or the default one for NULL: live, else the pack's. May be NULL. */
const struct partition *script_partition(const struct snapshot *snapshot, const char *name);

enum { RELEASE_23_02 = 2302 };

struct review {
    struct diagnosis *d;
    struct arena *arena;
    const struct job_script *script;
    const struct job_request *job; /* what its author meant */
    bool is_slurm;                 /* the script is */
    bool is_here;
    bool has_directives; /* without any, the options are on the command line */
    const char *code;    /* the words of all its commands */
    const char *comments;
    struct strings silenced;
    size_t counts[FINDING_KIND_COUNT];
};

/* One for each subject. */
void review_form(struct review *r);
void review_options(struct review *r);
void review_meaning(struct review *r);
void review_shell(struct review *r);
void review_parallel(struct review *r);
void review_gpus(struct review *r);
void review_cluster(struct review *r);
void review_site_rules(struct review *r);
/* Call it last: the lines that it moves take their other corrections along. */
void review_late_directives(struct review *r);
/* Judges the request by the limits of the partitions. Call it once their names are known good. */
void review_fit(struct review *r);
/* For PBS: who may use the queue, its limits and its state. */
void review_queue(struct review *r, const struct partition *queue);
/* False only if the queue is known to refuse the user. */
bool review_may_use_queue(const struct review *r, const struct partition *queue);

/* A new finding, with its first sentence. One that a comment silences is not reported. */
struct finding *review_add(struct review *r, enum finding_kind kind, struct span span,
                           const struct phrase *sentence);
/* A finding on a typographic character that stands for `plain`. */
struct finding *review_add_oddity(struct review *r, struct span span, int32_t character,
                                  const char *plain);
/* Adds a mechanical correction, which `--diff` prints. */
void review_mend(struct review *r, struct finding *finding, struct span span, const char *text);
/* Shows the corrected line, and leaves the decision to the reader. */
void review_suggest(struct review *r, struct finding *finding, struct span span, const char *text);

/* The directive with that name if it has a sound value, else NULL. */
const struct directive *review_value(const struct review *r, const char *name);
/* The place of the first of the space-separated directives that the script has; else no line. */
struct span review_place(const struct review *r, const char *names);
struct span review_line(const struct review *r, int64_t line);
/* Where $NAME is used with no default, if the script never sets or tests it; else no line. */
struct span review_variable(const struct review *r, const char *name);
/* Whether a command holds one of the space-separated texts. */
bool review_mentions(const struct review *r, const char *texts);
/* Whether a word matches `patterns`, in a command that does more than print it. */
bool review_uses(const struct review *r, const char *patterns);
/* Whether a comment shows one of those options on an sbatch or qsub command line. */
bool review_is_given_outside(const struct review *r, const char *options);
/* Whether word `index` may be a program: the command's own, or one after srun, env and the like. */
bool review_may_run(const struct script_command *command, size_t index);
/* The word by which the command runs a program that matches `patterns`, or NULL. */
const struct script_word *review_runs(const struct script_command *command, const char *patterns);
/* Whether the command does the job's work, and no housekeeping. */
bool review_is_work(const struct script_command *command);
/* The value of an option that matches `patterns`, given after = or as the next word; or NULL.
 * `span` is set to the option and its value. */
const char *review_option(const struct script_command *command, const char *patterns,
                          struct span *span);
/* What is at a path that the job will use. A relative one is looked for where the job starts, then
 * beside the script. NULL while that is not known. */
const struct script_path *review_path(struct review *r, enum source source, const char *path);
/* Whether Slurm's release is known, which this asks for. */
bool review_knows_release(struct review *r);

#endif
