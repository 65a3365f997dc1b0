/* What the index adds to the reading of a message: its language, and whether it names a subject.
 * The session must be ready for searching. */
#ifndef HPCHELP_CHAT_UNDERSTAND_H
#define HPCHELP_CHAT_UNDERSTAND_H

#include "chat/turn.h"

/* Reads the message in its own language, which from here on is the chat's unless that is fixed. */
struct utterance understand(struct turn *turn, const char *text);
/* The act of "that's not it either" or "thanks for everything", whose other words name no subject;
 * else CUE_COUNT. */
enum cue understand_loosely(struct turn *turn, const struct utterance *utterance);
/* Whether `text` holds an error message that an answer lists. */
bool understand_holds_error(struct session *session, const char *text);

#endif
