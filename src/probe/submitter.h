/* Where a script would be submitted from: the folder, the variables, and the files that it names.
 */
#ifndef HPCHELP_PROBE_SUBMITTER_H
#define HPCHELP_PROBE_SUBMITTER_H

#include "probe/probe.h"

/* Fills in the folder and the variables. It cannot hang. */
void submitter_look_around(struct snapshot *snapshot);

probe_start_fn submitter_start_path, submitter_start_release;

#endif
