/* What is known of a PBS installation, beyond its jobs, queues and nodes. */
#ifndef HPCHELP_MODEL_PBS_H
#define HPCHELP_MODEL_PBS_H

#include "base/units.h"

#include <stdbool.h>

enum pbs_fault {
    SERVER_FINE,
    SERVER_UNRESOLVED,
    SERVER_REFUSED,
    SERVER_UNREACHABLE,
    SERVER_UNCONFIGURED,
    SERVER_OTHER_FAULT,
};

struct pbs_server {
    enum pbs_fault fault;
    const char *name;      /* as the complaint gives it; may be NULL */
    const char *complaint; /* the command's own words */
    const char *default_queue;
    int64_t max_time;     /* for queues with no limit of their own, if above 0 */
    const char *home;     /* PBS_HOME on this host; may be NULL */
    bool has_unread_jobs; /* the user has more than were asked about */
    bool has_unread_history;
};

/* Whether `text` has the form of a PBS job's id: 48, 48.server, 7[] or 7[3].server. */
bool pbs_id_is_valid(const char *text);
/* The amount in a value of `resource`: seconds, bytes or a count. UNKNOWN if it is none. */
int64_t pbs_amount(const char *resource, const char *value);

#endif
