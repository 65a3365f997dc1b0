/* Findings on what a letter shows and names: its logs and its jobs. */
#ifndef HPCHELP_ASK_EVIDENCE_H
#define HPCHELP_ASK_EVIDENCE_H

#include "ask/session.h"
#include "read/letter.h"

/* Appends to `findings`, and adds notes for staff to the report. The jobs are all one person's:
 * the one that --user names, else the owner of the first job that the letter names. */
void evidence_of_jobs(struct session *session, const struct letter *letter,
                      struct findings *findings);
void evidence_of_logs(struct session *session, const struct letter *letter,
                      struct findings *findings);
/* Takes secrets, and the operator's name and home, out of the findings. */
void evidence_make_sendable(struct session *session, struct findings *findings);

#endif
