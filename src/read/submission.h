/* The options that a job was submitted with, from its command line or its #SBATCH lines. */
#ifndef HPCHELP_READ_SUBMISSION_H
#define HPCHELP_READ_SUBMISSION_H

#include "model/job_log.h"

struct submission {
    bool is_sbatch;
    struct strings options; /* the words before the script */
    const char *script;     /* NULL with --wrap, or if it came on standard input */
    bool has_arguments;     /* words follow the script */
};

/* From the line that accounting keeps, which may be NULL. Its quotes are lost, so a value with a
 * space looks like a script with arguments. */
struct submission submission_read(struct arena *arena, const char *line);
/* The options of the #SBATCH lines that sbatch obeys, each as --name or --name=value. */
struct strings submission_directives(struct arena *arena, const struct log_lines *lines);
/* The last value of --`name` or -`letter`, or NULL. `letter` may be 0. */
const char *submission_value(const struct strings *options, const char *name, char letter);
/* `options` without --`name` and -`letter`, which take a value. */
struct strings submission_without(struct arena *arena, const struct strings *options,
                                  const char *name, char letter);

#endif
