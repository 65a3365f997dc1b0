/* Going through the possible causes of a symptom, as an answer's walk.yaml lists them. */
#ifndef HPCHELP_CHAT_WALK_H
#define HPCHELP_CHAT_WALK_H

#include "chat/turn.h"

bool walk_exists(const struct turn *turn, const char *answer);
/* Starts the walk of the answer in the report, if `question` tells one of its symptoms and no live
 * check has found the cause. */
void walk_start_if_fitting(struct turn *turn, const char *question);
void walk_start(struct turn *turn, const char *answer);
/* Goes on after CUE_YES, CUE_NO or CUE_UNSURE. Any other cue repeats the check. */
void walk_reply(struct turn *turn, enum cue reply);

#endif
