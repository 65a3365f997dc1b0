/* A log that the user handed over. */
#ifndef HPCHELP_DIAGNOSE_LOG_H
#define HPCHELP_DIAGNOSE_LOG_H

#include "diagnose/diagnosis.h"
#include "read/log_clues.h"

/* Judges the snapshot's `given_log`, if it has one. */
void check_given_log(struct diagnosis *d);

/* For the log*.c files: */

/* A finding that quotes the line and says what it means. */
struct finding *log_cite(struct diagnosis *d, enum finding_kind kind, const struct log_clue *clue);
/* Adds the finding for a failed copy, of which `first` is the first sign. */
void log_explain_copy_back(struct diagnosis *d, const struct log_clue *first);
/* Whether `lead` is the failure of the user's own try of PBS's command, `scp -Brvp`. */
bool log_shows_trial_copy(struct diagnosis *d, const struct log_clue *lead);
/* What the line means, as a source text. */
const char *log_cause(const struct log_clue *clue);

#endif
