/* How many parallel workers R code starts. */
#ifndef HPCHELP_READ_R_WORKERS_H
#define HPCHELP_READ_R_WORKERS_H

#include "base/units.h"

struct r_workers {
    int64_t count; /* 0 if it does not say; UNLIMITED for one on each of the machine's cores */
    int64_t line;
};

/* The largest number that the code gives outright, or through one variable. */
struct r_workers r_workers_read(struct arena *arena, const char *code);

#endif
