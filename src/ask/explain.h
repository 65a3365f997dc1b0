/* From a log to findings and their answers in the session's report. */
#ifndef HPCHELP_ASK_EXPLAIN_H
#define HPCHELP_ASK_EXPLAIN_H

#include "ask/session.h"

/* `log` must last as long as the session. */
int explain_log(struct session *session, const struct given_log *log);
/* For text that may be a log or a question: 1 if it was explained as a log, 0 if it is a question
 * and the report is untouched, or -1. Of what was not piped in, only a paste about PBS's copying,
 * or one too long for a question, counts as a log. */
int explain_if_log(struct session *session, const struct given_log *text, bool is_piped);

#endif
