/* The two ends of a file, read in a child because its file system may be dead. */
#ifndef HPCHELP_PROBE_FILE_ENDS_H
#define HPCHELP_PROBE_FILE_ENDS_H

#include "base/run.h"
#include "model/job_log.h"

/* `file` is NULL if the child did not finish. */
typedef void file_ends_done_fn(void *context, const struct log_file *file);

/* Reads regular files only. `owner` is the user id on whose word the path is read, or NULL: if that
 * is someone else, the file must be theirs, so that a link cannot make staff read another. */
void file_ends_start(struct runner *runner, const char *path, const char *owner,
                     file_ends_done_fn *done, void *context);

#endif
