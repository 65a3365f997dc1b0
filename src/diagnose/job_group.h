/* Several jobs in one finding. */
#ifndef HPCHELP_DIAGNOSE_JOB_GROUP_H
#define HPCHELP_DIAGNOSE_JOB_GROUP_H

#include "diagnose/checks.h"

/* How many jobs the records stand for. The parts of a heterogeneous job count once. */
int64_t job_group_count(const struct job_list *jobs);
/* The value for {ids}: the first few. */
struct value job_group_ids(struct arena *arena, const struct job_list *jobs);
/* `job` as it is named in a finding: the first part of a heterogeneous job stands for the whole,
 * unless that part was asked about. */
const struct job *job_group_face(const struct diagnosis *d, const struct job *job);

#endif
