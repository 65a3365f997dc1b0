/* From a ticket to the draft of its reply. */
#ifndef HPCHELP_ASK_REPLY_H
#define HPCHELP_ASK_REPLY_H

#include "ask/session.h"
#include "read/mail.h"

/* Fills the report in the sender's language, and its `briefing` in the one that the session spoke
 * before. The report has a `text` only if it is REPORT_ANSWERED. */
int reply_draft(struct session *session, const struct mail *mail);

#endif
