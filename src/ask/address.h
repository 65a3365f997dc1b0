/* The names of an answer: its id, a former id, a finding's code, or the address of any of them. */
#ifndef HPCHELP_ASK_ADDRESS_H
#define HPCHELP_ASK_ADDRESS_H

#include "ask/session.h"

/* The id that `text` stands for, which may be unknown. The session takes on the language of an
 * address, unless an option fixed it, and notes what a finding's code has to do with the answer. */
const char *address_resolve(struct session *session, const char *text);
/* Whether `text` is meant as a name, known or not, and not as a question. */
bool address_is_name(struct session *session, const char *text);

#endif
