/* Live facts decide between the answers that a vague question may mean. */
#ifndef HPCHELP_ASK_SETTLE_H
#define HPCHELP_ASK_SETTLE_H

#include "ask/session.h"
#include "kb/search.h"

enum { SETTLE_CANDIDATES = 16 }; /* worth asking the search for */

/* For matches that are unsure, makes the quick checks that their answers name, and moves up those
 * that a finding bears out; it may then be sure. `job` is the one in the question, or NULL.
 * True if something that went wrong bears out the first answer. */
bool settle_matches(struct session *session, struct matches *matches, const char *job);

#endif
