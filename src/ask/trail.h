/* The answers that this user has read lately, for a ticket. Only their ids are kept, in
 * XDG_RUNTIME_DIR: it is in memory, private, outside any quota, and emptied at logout. Where there
 * is no such folder, nothing is kept. */
#ifndef HPCHELP_ASK_TRAIL_H
#define HPCHELP_ASK_TRAIL_H

#include "ask/session.h"

/* Adds the answer that the report shows, if it shows one to the user for themselves. */
void trail_add(const struct session *session);
/* Those of the last day, oldest first. */
struct strings trail_read(const struct session *session);

#endif
