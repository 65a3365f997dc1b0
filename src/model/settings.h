/* What an administrator can change at once, with no new index. */
#ifndef HPCHELP_MODEL_SETTINGS_H
#define HPCHELP_MODEL_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

enum { SETTINGS_FORMAT = 1, DEFAULT_DEADLINE_MS = 2000, DEFAULT_SSH_DEADLINE_MS = 30000 };

struct settings {
    const char *index; /* these three may be NULL */
    const char *cluster;
    const char *scheduler_path; /* searched before PATH */
    const char *gaps_socket;    /* NULL for the system's log */
    bool logs_gaps;
    int64_t deadline_ms;
    int64_t ssh_deadline_ms; /* replaces it for a command that opens ssh connections */
    unsigned probes_off;     /* BITs of enum probe */
};

#endif
