/* Jobs that have started and not yet ended. Jobs in one state share one finding. */
#ifndef HPCHELP_DIAGNOSE_RUNNING_H
#define HPCHELP_DIAGNOSE_RUNNING_H

#include "diagnose/checks.h"

/* Of waiting jobs it only tells which were put back in the queue. */
void running_diagnose(struct diagnosis *d, const struct job_list *jobs);

#endif
