/* What this process is told about GPUs, and what the vendors' tools find. */
#ifndef HPCHELP_MODEL_GPU_H
#define HPCHELP_MODEL_GPU_H

#include "base/str.h"

enum gpu_variable {
    GPU_CUDA_VISIBLE,
    GPU_ROCR_VISIBLE,
    GPU_HIP_VISIBLE,
    GPU_ORDINAL, /* Slurm's copy of the first, which scripts seldom touch */

    GPU_SLURM_JOB,
    GPU_PBS_JOB,
    GPU_NODE,      /* set only in processes that Slurm started on a node */
    GPU_NODE_LIST, /* set by salloc too */
    GPU_STEP,
    GPU_TASKS,
    GPU_JOB_IDS, /* the node's own numbers; a step inherits the batch script's */
    GPU_STEP_IDS,
    GPU_COUNT_ON_NODE,
    GPU_SHARDS_ON_NODE,

    GPU_CUDA_HOME,
    GPU_VARIABLE_COUNT,
};

struct gpu_shell {
    const char *values[GPU_VARIABLE_COUNT]; /* NULL if unset, which is not the same as empty */
    const char *cuda_module;                /* a loaded one; may be NULL */
};

enum gpu_tool { GPU_NVIDIA_SMI, GPU_ROCM_SMI, GPU_AMD_SMI, GPU_TOOL_COUNT };

enum gpu_reply {
    GPU_REPLY_NONE, /* the tool was not run, or not understood */
    GPU_REPLY_DEVICES,
    GPU_REPLY_NO_DEVICES,
    GPU_REPLY_NO_DRIVER,
    GPU_REPLY_NO_LIBRARY,
    GPU_REPLY_MISMATCH,
    GPU_REPLY_LOST, /* a card has stopped answering */
};

struct gpu_device {
    const char *name; /* the model, or a slice's profile; this and `uuid` may be NULL */
    const char *uuid;
};

struct gpu_devices {
    struct gpu_device *items;
    size_t count;
};

struct gpu_listing {
    enum gpu_reply reply;
    const char *words; /* the line that says what is wrong, or lists the first card */
    struct gpu_devices cards;
    struct gpu_devices slices; /* MIG */
};

/* Each is indexed by its enum. */
extern const char *const gpu_variable_names[GPU_VARIABLE_COUNT];
extern const char *const gpu_tool_names[GPU_TOOL_COUNT];

#endif
