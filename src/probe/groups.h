/* A user's Unix groups, asked of `id` because a directory service can hang. */
#ifndef HPCHELP_PROBE_GROUPS_H
#define HPCHELP_PROBE_GROUPS_H

#include "probe/probe.h"

probe_start_fn groups_start;

#endif
