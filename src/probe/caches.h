/* The sizes of the download caches that lie in a volume, within a budget of time and entries. */
#ifndef HPCHELP_PROBE_CACHES_H
#define HPCHELP_PROBE_CACHES_H

#include "probe/probe.h"

probe_start_fn caches_start;

#endif
