/* Going on from the subject when a message says no more than that. */
#ifndef HPCHELP_CHAT_ONWARD_H
#define HPCHELP_CHAT_ONWARD_H

#include "chat/turn.h"

/* The subject's text if it is unread, else the next related answer. */
int onward_more(struct turn *turn);
/* The subject again, for another job. */
int onward_job(struct turn *turn, const char *job);
/* After a rejection: the next candidates, and then a ticket. */
void onward_rejection(struct turn *turn);

#endif
