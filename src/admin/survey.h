/* What the scheduler says of the whole cluster, for `init` and `lint`. */
#ifndef HPCHELP_ADMIN_SURVEY_H
#define HPCHELP_ADMIN_SURVEY_H

#include "ask/session.h"

enum survey_result { SURVEY_MADE, SURVEY_ABSENT, SURVEY_FAILED };

/* Fills the partitions, nodes and limits of the session's snapshot. Unless it is made, `why` says
 * in English what stood in the way. */
enum survey_result survey_cluster(struct session *session, const char **why);
/* "90 min", "24 h" or "3 days", and "512 GB" or "1500 MB": exact, and as site.yaml reads them. */
const char *survey_duration(struct arena *arena, int64_t seconds);
const char *survey_size(struct arena *arena, int64_t bytes);

#endif
