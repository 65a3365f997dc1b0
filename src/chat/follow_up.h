/* Questions that lean on what was said before: "and on gpu?", "how do I cancel it?". */
#ifndef HPCHELP_CHAT_FOLLOW_UP_H
#define HPCHELP_CHAT_FOLLOW_UP_H

#include "chat/turn.h"

/* 1 if it was a follow-up and is answered, 0 if it is a question of its own, or -1. */
int follow_up(struct turn *turn, const struct utterance *utterance);
/* The subject's text if it is unread, else the next related answer. */
int follow_up_more(struct turn *turn);
/* The subject again, for another job. */
int follow_up_job(struct turn *turn, const char *job);
/* After a rejection: the next candidates, and then a ticket. */
void follow_up_rejection(struct turn *turn);

#endif
