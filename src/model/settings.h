/* What an administrator can change at once, with no new index. */
#ifndef HPCHELP_MODEL_SETTINGS_H
#define HPCHELP_MODEL_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

enum { SETTINGS_FORMAT = 1, DEFAULT_DEADLINE_MS = 2000, DEFAULT_SSH_DEADLINE_MS = 30000 };

enum { DEFAULT_BANNER_DEADLINE_MS = 150, DEFAULT_BANNER_REFRESH_DEADLINE_MS = 10000 };

struct banner_settings {
    bool is_on;  /* at login; with neither of these two it runs only when asked for */
    bool is_off; /* for good: a later file cannot undo it */
    bool spares_scheduler;
    bool has_tips;
    const char *groups; /* the only ones that get it at login; NULL for everyone */
    int64_t deadline_ms;
    int64_t refresh_deadline_ms;
};

struct settings {
    const char *index; /* these three may be NULL */
    const char *cluster;
    const char *scheduler_path; /* searched before PATH */
    const char *gaps_socket;    /* NULL for the system's log */
    const char *mail;           /* sendmail's path, a relay's address, "off", or NULL */
    const char *mail_domain;    /* of senders; may be NULL */
    bool logs_gaps;
    bool forbids_history; /* of the chat */
    const char *notices;  /* their file; NULL for the usual places */
    struct banner_settings banner;
    int64_t history_days; /* how far back accounting is asked; no key sets it, and 0 means 1 */
    int64_t deadline_ms;
    int64_t ssh_deadline_ms; /* replaces it for a command that opens ssh connections */
    unsigned probes_off;     /* BITs of enum probe */
};

#endif
