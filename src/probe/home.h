/* Looking into a user's home from a child process, since both the user database and the file
 * system can hang. The child reports in fields that each end with a NUL. */
#ifndef HPCHELP_PROBE_HOME_H
#define HPCHELP_PROBE_HOME_H

#include "probe/probe.h"

struct resident {
    struct arena *arena;
    const char *name;
    uid_t uid;
    const char *home;         /* $HOME for the caller, else the account's */
    const char *account_home; /* NULL if the user database has no entry */
    const char *shell;
};

struct home_report {
    struct arena *arena;
    const char *at;
    const char *end;
};

/* Runs `look` in a child, then gives what it reported to `take`. */
void home_visit(struct prober *prober, struct fetch *fetch,
                void (*look)(const struct resident *resident),
                void (*take)(struct home_report *report, struct environment *environment));

/* For `look`. An empty text comes back as NULL. */
void home_put(const char *text);
void home_put_number(int64_t number);
/* A regular file of moderate size, or NULL. */
const char *home_read(struct arena *arena, const char *path);

/* For `take`, in the same order. */
bool home_has_more(const struct home_report *report);
const char *home_get(struct home_report *report);
int64_t home_get_number(struct home_report *report);

#endif
