/* Diagnosing and fetching in turn, until nothing more is needed or the deadline has passed. */
#ifndef HPCHELP_ASK_COLLECT_H
#define HPCHELP_ASK_COLLECT_H

#include "ask/session.h"

/* Fills the session's snapshot and its report's diagnosis. With --no-probe it fetches nothing.
 * A second call fetches only what the first did not, under the same deadline. It ends by
 * adding the notices that explain the result. */
void collect(struct session *session, const struct inquiry *inquiry);
/* The same, showing `watch` each diagnosis on the way. That lasts only for the call. */
typedef void collect_watch_fn(const struct diagnosis *draft, void *context);
void collect_watched(struct session *session, const struct inquiry *inquiry,
                     collect_watch_fn *watch, void *context);
/* The same for several side by side, without notices. The report gets the last diagnosis. */
void collect_all(struct session *session, const struct inquiry *inquiries, size_t count);

#endif
