/* What was read of the files that a job wrote its output to. */
#ifndef HPCHELP_MODEL_JOB_LOG_H
#define HPCHELP_MODEL_JOB_LOG_H

#include "base/str.h"

/* `tail_length` is 0 if `head` is the whole. Otherwise bytes are missing between the two, and the
 * tail starts at an even offset. */
struct log_bytes {
    const char *head;
    size_t head_length;
    const char *tail;
    size_t tail_length;
    int64_t tail_number; /* of the line that the tail starts in; 0 if it is not known */
};

/* One that the user handed over. */
struct given_log {
    const char *name; /* "-" if it is no file */
    struct log_bytes bytes;
};

struct log_line {
    int64_t number; /* 0 if a part of the file before it was not read */
    const char *text;
};

struct log_lines {
    struct log_line *items;
    size_t count;
};

enum log_access {
    LOG_READ,
    LOG_MISSING,
    LOG_NO_FOLDER,
    LOG_REFUSED, /* not permitted, or not a regular file */
};

struct log_file {
    const char *path;
    enum log_access access;
    int64_t modified;
    bool is_partial; /* only its two ends were read */
    struct log_lines lines;
};

struct job_log {
    const char *job;            /* its number */
    VEC(struct log_file) files; /* the output, then the errors if they go elsewhere */
    bool is_guessed;            /* the scheduler no longer knows the paths */
    bool has_script;            /* the script is still there, with these #SBATCH words: */
    struct strings directives;
};

#endif
