/* The language that a letter is written in. */
#ifndef HPCHELP_ASK_SENDER_H
#define HPCHELP_ASK_SENDER_H

#include "ask/session.h"
#include "read/letter.h"

/* That of the sender's own words, else the subject's, else the site's, else the session's. */
const char *sender_language(struct session *session, const struct letter *letter);

#endif
