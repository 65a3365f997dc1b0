/* The name that goes with a user id. */
#ifndef HPCHELP_PROBE_USER_NAME_H
#define HPCHELP_PROBE_USER_NAME_H

#include "probe/probe.h"

probe_start_fn user_name_start;

#endif
