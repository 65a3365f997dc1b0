/* From a question or an id to a tailored answer in the session's report. */
#ifndef HPCHELP_ASK_ASK_H
#define HPCHELP_ASK_ASK_H

#include "ask/mention.h"
#include "ask/session.h"

enum { QUESTION_LIMIT = 16384 }; /* bytes */

/* `question` may be in any encoding. */
int ask_question(struct session *session, const char *question, size_t length);
/* Lists up to `limit` answers that fit, and checks nothing. */
int ask_search(struct session *session, const char *words, size_t limit);
/* `id` is any name that address.h knows. */
int ask_show(struct session *session, const char *id);
/* The job ids in a text that is in the report's language. */
struct mentions ask_mentions(struct session *session, const char *question);

#endif
