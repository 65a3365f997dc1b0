/* Telling the centre, through the system log, which questions had no good answer. */
#ifndef HPCHELP_ASK_GAPS_H
#define HPCHELP_ASK_GAPS_H

#include "ask/session.h"
#include "read/gap_line.h"

/* Logs `question`, in UTF-8, without secrets and the user's name, if the site has switched that on
 * and the user has not opted out. It never fails and never waits for the log. If the line was sent
 * it adds a note to the report that tells the user so, and gives true. `answer` may be NULL.
 * ask_question calls it for GAP_NONE and GAP_UNSURE. What staff ask for others is not logged. */
bool gaps_record(struct session *session, enum gap_kind kind, const char *question,
                 const char *answer);

#endif
