/* This process's GPU variables, and nvidia-smi, rocm-smi and amd-smi. */
#ifndef HPCHELP_PROBE_GPU_H
#define HPCHELP_PROBE_GPU_H

#include "probe/probe.h"

probe_start_fn gpu_start_shell, gpu_start_tool;

/* `output` is standard output and standard error together: the tools complain on either, and
 * rocm-smi exits 0 without a driver. */
struct gpu_listing gpu_parse(struct arena *arena, enum gpu_tool tool, const char *output);

#endif
