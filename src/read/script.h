/* Reading a job script. Nothing in it is ever run. */
#ifndef HPCHELP_READ_SCRIPT_H
#define HPCHELP_READ_SCRIPT_H

#include "model/script.h"

/* Fills all of `script` but its name; false for binary data. The directives decide the dialect,
 * and `usual` does where there are none or both. `variables` are those of a submitter. */
bool script_read(struct arena *arena, const char *bytes, size_t length, enum dialect usual,
                 const struct strings *variables, struct job_script *script);

/* For the readers: */

/* Reads `commands`, and marks the lines that are data. */
void script_read_commands(struct arena *arena, struct job_script *script);
/* Finds the lines that were meant for a scheduler, and reads their directives. */
void script_read_header(struct arena *arena, struct job_script *script);
struct job_request script_request(struct arena *arena, const struct job_script *script,
                                  bool with_ignored);

#endif
