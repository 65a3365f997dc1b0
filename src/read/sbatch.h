/* The options of sbatch and qsub, and how each program reads them from a script. */
#ifndef HPCHELP_READ_SBATCH_H
#define HPCHELP_READ_SBATCH_H

#include "model/script.h"

enum option_type {
    OPTION_FLAG,
    OPTION_OPTIONAL, /* takes a value only after = */
    OPTION_FREE,     /* a name or a path of the user's choice, so that anything is accepted */
    OPTION_TEXT,
    OPTION_TIME,
    OPTION_MEMORY,
    OPTION_NUMBER,
    OPTION_POSITIVE,
    OPTION_NODES,
    OPTION_ARRAY,
    OPTION_GRES,
    OPTION_GPUS,
    OPTION_MAIL,
    OPTION_DEPENDENCY,
    OPTION_SIGNAL,
};

struct sbatch_option {
    const char *name;
    enum option_type type;
    char letter;
    bool is_recent;       /* Slurm 22.05 lacks it */
    const char *example;  /* a valid value; may be NULL */
    const char *variable; /* the one that overrides it; may be NULL */
    const char *choices;  /* patterns for a value in lower case; NULL if the type says all */
};

/* The option that sbatch takes `name` for: itself, or the only one that starts so. NULL if there
 * is none. */
const struct sbatch_option *sbatch_option(const char *name);
const struct sbatch_option *sbatch_option_by_letter(char letter);
/* The names that start with `prefix`. */
struct strings sbatch_option_names(struct arena *arena, const char *prefix);
/* Adds a directive for each SBATCH_NAME=value that sbatch heeds. */
void sbatch_read_variables(struct arena *arena, struct job_script *script,
                           const struct strings *variables);

bool sbatch_accepts(struct arena *arena, const struct sbatch_option *option, const char *value);
/* These give UNKNOWN for a value that the program refuses, and for NULL. */
int64_t sbatch_count(const char *value);
int64_t sbatch_time(const char *value);
int64_t sbatch_memory(const char *value);
int64_t qsub_time(const char *value);
int64_t qsub_size(const char *value);
/* The least number of nodes. `most` is set too. */
int64_t sbatch_nodes(const char *value, int64_t *most);

/* One item of --gres: "gpu:a100:2". */
struct gres {
    const char *name;
    const char *type; /* may be NULL */
    int64_t count;    /* UNKNOWN if the item is malformed */
};
struct gres sbatch_gres(struct arena *arena, const char *item);

/* For the readers: */

struct option_words {
    struct script_word *items;
    size_t count;
};

/* Each adds the directives of one line. */
void sbatch_read_line(struct arena *arena, struct job_script *script,
                      const struct option_words *words);
void qsub_read_line(struct arena *arena, struct job_script *script,
                    const struct option_words *words);
/* A new directive that starts with `word`, whose first `length` bytes name it. */
struct directive *directive_add(struct arena *arena, struct job_script *script,
                                enum dialect dialect, const struct script_word *word,
                                size_t length);
/* Gives it the value that starts at byte `from` of `word`. */
void directive_take_value(struct directive *directive, const struct script_word *word, size_t from);
void directive_refuse(struct directive *directive, enum directive_fault fault);
/* Adds the words from `first` up to the next option as one stray. Gives the last that it took. */
size_t directive_add_stray(struct arena *arena, struct job_script *script, enum dialect dialect,
                           const struct option_words *words, size_t first);

#endif
