/* A log that the user handed over. */
#ifndef HPCHELP_DIAGNOSE_LOG_H
#define HPCHELP_DIAGNOSE_LOG_H

#include "diagnose/diagnosis.h"
#include "read/log_clues.h"

/* Judges the snapshot's `given_log`, if it has one. */
void check_given_log(struct diagnosis *d);

/* For log.c: what the line means, as a source text. */
const char *log_cause(const struct log_clue *clue);

#endif
