/* What is worth a line at login. It reads no log and walks no folder. */
#ifndef HPCHELP_DIAGNOSE_HINTS_H
#define HPCHELP_DIAGNOSE_HINTS_H

#include "diagnose/diagnosis.h"
#include "model/hint.h"

/* Jobs that failed after `since` are wanted. */
struct inquiry hints_inquiry(int64_t since);
/* For diagnose: the findings that only the banner makes. */
void hints_check(struct diagnosis *d);
/* `old`, with each topic on which the diagnosis is sure replaced by what it found. So a hint
 * outlives a check that is still running or has failed. */
struct hints hints_update(struct arena *arena, const struct hints *old, const struct diagnosis *d);

#endif
