/* The log that the user hands over: a file or a pipe, bounded in memory, bytes and time. */
#ifndef HPCHELP_PROBE_LOG_INPUT_H
#define HPCHELP_PROBE_LOG_INPUT_H

#include "base/error.h"
#include "model/job_log.h"

struct log_input {
    const char *path;    /* NULL for standard input */
    int64_t patience_ms; /* for a pipe to end */
    /* Called once if a pipe is still open after a moment; may be NULL. */
    void (*on_wait)(void *context);
    void *context;
};

/* The whole if it is small, else its two ends. -1 if it is missing, binary or endless. */
int log_input_read(struct arena *arena, const struct log_input *input, struct log_bytes *bytes,
                   struct error *error);

#endif
