/* Questions that lean on what was said before: "and on gpu?", "how do I cancel it?". */
#ifndef HPCHELP_CHAT_FOLLOW_UP_H
#define HPCHELP_CHAT_FOLLOW_UP_H

#include "chat/turn.h"

/* 1 if it was a follow-up and is answered, 0 if it is a question of its own, or -1. */
int follow_up(struct turn *turn, const struct utterance *utterance);

#endif
