/* The facts that a text may name as {{fact}} or test in a condition. */
#ifndef HPCHELP_MODEL_FACT_H
#define HPCHELP_MODEL_FACT_H

#include "base/str.h"

struct fact_type {
    const char *name;
    const char *placeholder;    /* shown when it is unknown; NULL if it needs a guard */
    const char *const *choices; /* NULL-terminated, if it has a fixed set of values */
    bool is_table;
};

/* "not internet=none" */
struct condition {
    bool negated;
    const char *fact;
    const char *value; /* NULL: the fact is known */
};

extern const char *const fact_schedulers[];
extern const char *const fact_internet_policies[];
extern const char *const fact_docker_policies[];

/* NULL for an unknown name. */
const struct fact_type *fact_find(const char *name);
struct strings fact_names(struct arena *arena);
/* "slurm" and "pbs" are short for scheduler=slurm and scheduler=pbs. */
struct condition fact_condition(struct arena *arena, const char *text);
/* The first {{name}} in `text`, or NULL. Sets *name, and *rest to what follows it. */
const char *fact_next(struct arena *arena, const char *text, const char **name, const char **rest);

#endif
