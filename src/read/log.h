/* A log, from bytes to clean lines, and the lines that tell what went wrong. */
#ifndef HPCHELP_READ_LOG_H
#define HPCHELP_READ_LOG_H

#include "model/job_log.h"

/* `tail_length` is 0 if `head` is the whole. Otherwise bytes are missing between the two, and the
 * tail starts at an even offset. */
struct log_bytes {
    const char *head;
    size_t head_length;
    const char *tail;
    size_t tail_length;
};

/* The lines that are not blank, as UTF-8, without colour codes and progress bars. */
struct log_lines log_read(struct arena *arena, const struct log_bytes *bytes);

enum log_sign {
    SIGN_NONE,
    SIGN_HINT,    /* an error, perhaps: healthy programs print such lines too */
    SIGN_ERROR,   /* an error for certain */
    SIGN_OPENING, /* so too, but a later hint says more: "Traceback" */
    SIGN_CLOSING, /* so too, but an earlier line says more: "Execution halted" */
    /* The scheduler's own lines: */
    SIGN_MEMORY_KILL,
    SIGN_TIME_LIMIT,
    SIGN_PREEMPTION,
    SIGN_NODE_FAILURE,
    SIGN_CANCELLATION,
};

struct log_clue {
    const struct log_line *line; /* NULL if there is none */
    enum log_sign sign;
    const char *answer; /* the one that explains the line; may be NULL */
};

struct log_clues {
    struct log_clue *items;
    size_t count;
};

/* The lines that mean something, in order. An opening or closing comes as SIGN_ERROR, on the line
 * that says most. */
struct log_clues log_find_clues(struct arena *arena, const struct log_lines *lines);
/* What one line means, by the table in log_errors.c. */
struct log_clue log_classify(const struct log_line *line);

#endif
