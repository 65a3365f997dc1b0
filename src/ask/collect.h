/* Diagnosing and fetching in turn, until nothing more is needed or the deadline has passed. */
#ifndef HPCHELP_ASK_COLLECT_H
#define HPCHELP_ASK_COLLECT_H

#include "ask/session.h"

/* Fills the session's snapshot and its report's diagnosis. With --no-probe it fetches nothing.
 * A second call fetches only what the first did not, under the same deadline. */
void collect(struct session *session, const struct inquiry *inquiry);

#endif
