/* What the probes promise and diagnosis relies on, where it joins one member to another. */
#ifndef HPCHELP_RECORD_COHERENCE_H
#define HPCHELP_RECORD_COHERENCE_H

#include "model/snapshot.h"

enum { COHERENCE_MAX_FETCHES = 256 };

/* The name of the first part that breaks a promise, or NULL. */
const char *coherence_fault(const struct snapshot *snapshot);

#endif
