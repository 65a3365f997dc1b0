/* A session that takes every live fact from a snapshot, and probes nothing. */
#ifndef HPCHELP_ASK_REPLAY_H
#define HPCHELP_ASK_REPLAY_H

#include "ask/session.h"
#include "record/record.h"

struct replay {
    struct occasion occasion;
    /* They enter the session's snapshot as they are needed, so that a command reports on the
     * checks that it would have made, and on no others. */
    VEC(struct fetch *) fetches;
};

/* Reads the file of --replay, in a session whose index is open. */
int replay_open(struct session *session);
/* Puts the record's facts in place of the session's. The site's addresses and fixes stay. */
void replay_adopt(struct session *session, const struct record *record);
/* Meets the needs that the snapshot can. The others may pass once those are met, so they are marked
 * as not recorded only if `is_last`. */
void replay_supply(struct session *session, const struct diagnosis *draft, bool is_last);

#endif
