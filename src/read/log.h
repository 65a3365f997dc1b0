/* A log, from bytes to clean lines. */
#ifndef HPCHELP_READ_LOG_H
#define HPCHELP_READ_LOG_H

#include "model/job_log.h"

/* `line` lasts only for the call. */
typedef void log_line_fn(void *context, const struct log_line *line);

/* Each line that is not blank, as UTF-8, without colour codes and progress bars. */
void log_walk(const struct log_bytes *bytes, log_line_fn *visit, void *context);
/* All of those. */
struct log_lines log_read(struct arena *arena, const struct log_bytes *bytes);
/* `text` without colour codes and other terminal sequences; itself if it has none. */
const char *log_without_escapes(struct arena *arena, const char *text);
/* Judged by its start. The holes that a crash leaves in a log do not count. */
bool log_is_binary(const struct log_bytes *bytes);

#endif
