/* The sources of the `environment` and `http` checks. */
#ifndef HPCHELP_PROBE_ENVIRONMENT_H
#define HPCHELP_PROBE_ENVIRONMENT_H

#include "probe/probe.h"

probe_start_fn variables_start, modules_start, ssh_files_start, startup_files_start,
    slurm_start_enforcement, http_start;
probe_parse_fn slurm_parse_enforcement;

#endif
