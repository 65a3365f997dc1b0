/* Finding the site's notices, and choosing those for this reader. */
#ifndef HPCHELP_ASK_NOTICES_H
#define HPCHELP_ASK_NOTICES_H

#include "ask/session.h"

/* The file that the settings name, else hpchelp.notices in /etc or in the installation's etc. */
struct notice_file {
    const char *path; /* NULL if there is none */
    bool may_hang;
};

struct notice_file notices_find(struct arena *arena, const struct settings *settings);
/* Its content as clean text; NULL, with a line in `problems`, if it cannot be read. One that may
 * hang is read in a child. A file that is not there is empty. */
const char *notices_read(struct arena *arena, struct notice_file file, struct strings *problems);
/* The name of the reader's cluster, or NULL. */
const char *notices_cluster(const struct session *session);
/* The notices that hold now, on `cluster`, worded for the session's reader. If `cluster` is NULL,
 * each says which clusters it is for. */
struct shown_notices notices_active(const struct session *session, const struct notices *notices,
                                    const char *cluster);
/* Puts in the report the active notices that explain its answer, checks or findings. */
void notices_lead(struct session *session);

#endif
