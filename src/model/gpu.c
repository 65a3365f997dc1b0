#include "model/gpu.h"

const char *const gpu_variable_names[GPU_VARIABLE_COUNT] = {
    [GPU_CUDA_VISIBLE] = "CUDA_VISIBLE_DEVICES",
    [GPU_ROCR_VISIBLE] = "ROCR_VISIBLE_DEVICES",
    [GPU_HIP_VISIBLE] = "HIP_VISIBLE_DEVICES",
    [GPU_ORDINAL] = "GPU_DEVICE_ORDINAL",
    [GPU_SLURM_JOB] = "SLURM_JOB_ID",
    [GPU_PBS_JOB] = "PBS_JOBID",
    [GPU_NODE] = "SLURMD_NODENAME",
    [GPU_NODE_LIST] = "SLURM_JOB_NODELIST",
    [GPU_STEP] = "SLURM_STEP_ID",
    [GPU_TASKS] = "SLURM_NTASKS",
    [GPU_JOB_IDS] = "SLURM_JOB_GPUS",
    [GPU_STEP_IDS] = "SLURM_STEP_GPUS",
    [GPU_COUNT_ON_NODE] = "SLURM_GPUS_ON_NODE",
    [GPU_SHARDS_ON_NODE] = "SLURM_SHARDS_ON_NODE",
    [GPU_CUDA_HOME] = "CUDA_HOME",
};

const char *const gpu_tool_names[GPU_TOOL_COUNT] = {
    [GPU_NVIDIA_SMI] = "nvidia-smi",
    [GPU_ROCM_SMI] = "rocm-smi",
    [GPU_AMD_SMI] = "amd-smi",
};
