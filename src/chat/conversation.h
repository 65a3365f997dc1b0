/* The chat, apart from any terminal. Each turn has a session and an arena of its own, so live facts
 * never outlast it; only the context does. Functions that return int give 0, or -1 with the
 * report's error set. */
#ifndef HPCHELP_CHAT_CONVERSATION_H
#define HPCHELP_CHAT_CONVERSATION_H

#include "chat/turn.h"

/* Zero-initialise before use. It points into itself, so it must not be copied. */
struct conversation {
    struct arena lasting;
    struct vocabulary vocabulary;
    struct arena memory; /* of the context; replaced at each turn */
    struct context context;
};

/* `session` is open. Nothing that the turn does counts until conversation_keep. */
struct turn conversation_begin(struct conversation *conversation, struct session *session);
void conversation_keep(struct conversation *conversation, const struct turn *turn);
void conversation_release(struct conversation *conversation);

/* Fills the report with what deserves attention now, and example questions. */
int conversation_open(struct turn *turn);
/* Replies to a message, which is UTF-8 and may have many lines. */
int conversation_hear(struct turn *turn, const char *text);
/* Whether `text` is such as "show more" or "help me", though it starts like a command. */
bool conversation_claims(const struct conversation *conversation, struct arena *arena,
                         const char *text);
/* Call after a command has filled the report. One that the user typed starts a subject; one that a
 * turn asked for goes on with it. */
void conversation_observe(struct turn *turn, bool is_typed);

#endif
