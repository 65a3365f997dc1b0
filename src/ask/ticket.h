/* From a user's description and the live facts to a ticket in the session's report. */
#ifndef HPCHELP_ASK_TICKET_H
#define HPCHELP_ASK_TICKET_H

#include "ask/session.h"
#include "report/ticket.h"

/* The release and language of `given` are NULL for a new ticket. It is made from the
 * snapshot as it is stored, so it holds no secret, and a replay shows the same. */
int ticket_make(struct session *session, const struct occasion *given, struct ticket *ticket);

#endif
