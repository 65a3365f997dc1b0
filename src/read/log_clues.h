/* The lines of a log that mean something, by the knowledge base's patterns. */
#ifndef HPCHELP_READ_LOG_CLUES_H
#define HPCHELP_READ_LOG_CLUES_H

#include "model/pattern.h"
#include "read/log.h"

/* What `hpchelp job` needs to know of a role. */
enum log_sign {
    SIGN_NONE,
    SIGN_HINT,  /* an error, perhaps: healthy programs print such lines too */
    SIGN_ERROR, /* an error for certain */
    /* The scheduler's own lines: */
    SIGN_MEMORY_KILL,
    SIGN_TIME_LIMIT,
    SIGN_PREEMPTION,
    SIGN_NODE_FAILURE,
    SIGN_CANCELLATION,
};

struct log_clue {
    struct log_line line;
    size_t position; /* among the lines that were read */
    enum role role;
    enum log_sign sign;
    const struct pattern *pattern; /* the one that decided */
    const char *answer;            /* the one that explains the line; may be NULL */
};

struct log_clues {
    struct log_clue *items;
    size_t count;
};

/* In order. An opening or closing comes on the line that says most. Of a line that keeps coming,
 * only the first few and the last are given. */
struct log_clues log_find_clues(struct arena *arena, const struct patterns *patterns,
                                const struct log_lines *lines);
/* The same, without holding all the lines in memory. */
struct log_clues log_scan_clues(struct arena *arena, const struct patterns *patterns,
                                const struct log_bytes *bytes);

#endif
