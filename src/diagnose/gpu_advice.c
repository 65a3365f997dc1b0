/* The findings that read the same from the login node and from inside the job. */
#include "diagnose/gpu.h"

static struct value options_of(const struct diagnosis *d, const struct gpu_choice *choice)
{
    return TEXT("options", gpu_options(d->arena, choice));
}

static void advise_new_job(struct diagnosis *d, struct finding *finding, const struct job *job)
{
    const struct gpu_choice choice = gpu_choose(d, job, VENDOR_UNKNOWN);
    if (job->state != JOB_ENDED)
        diagnosis_say(d, finding, SAY("A job that has started cannot be given a GPU."));
    if (choice.partition)
        diagnosis_say(
            d, finding,
            SAY("If it needs one, submit it again with `{options}`.", options_of(d, &choice)));
    gpu_fix_shell(d, finding, &choice);
}

void gpu_say_not_implied(struct diagnosis *d, struct finding *finding)
{
    diagnosis_say(d, finding,
                  diagnosis_is_pbs(d)
                      ? SAY("Choosing the queue or the node does not give a job a GPU: add "
                            "`ngpus=1` to its `select`.")
                      : SAY("Choosing the partition or the node does not give a job a GPU."));
}

struct finding *gpu_add_not_requested(struct diagnosis *d, const struct job *job, const char *node)
{
    struct finding *finding =
        diagnosis_add(d, FINDING_GPU_NOT_REQUESTED, job,
                      job->state == JOB_ENDED
                          ? SAY("Job {job} ran on {node}, which has GPUs, but did not ask for one.",
                                diagnosis_job(d, job), TEXT("node", node))
                          : SAY("Job {job} is on {node}, which has GPUs, but did not ask for one.",
                                diagnosis_job(d, job), TEXT("node", node)));
    finding->evidence = job->resources.listed;
    gpu_say_not_implied(d, finding);
    advise_new_job(d, finding, job);
    if (job->state == JOB_RUNNING && !job->is_foreign)
        diagnosis_fix(d, finding,
                      SAY("To end job {job} now, which loses its unsaved work and closes any "
                          "session in it:",
                          TEXT("job", job->id)),
                      arena_printf(d->arena, "%s %s", diagnosis_is_pbs(d) ? "qdel" : "scancel",
                                   str_shell_word(d->arena, job->id)));
    return finding;
}

struct finding *gpu_add_no_gpu_node(struct diagnosis *d, const struct job *job, const char *node)
{
    struct finding *finding = diagnosis_add(d, FINDING_GPU_NONE_IN_JOB, job,
                                            SAY("No GPU was found for job {job} on {node}.",
                                                diagnosis_job(d, job), TEXT("node", node)));
    finding->evidence = job->resources.listed;
    advise_new_job(d, finding, job);
    return finding;
}

struct finding *gpu_add_amd(struct diagnosis *d, const struct job *job, const char *cuda_setting)
{
    const bool suspects_cuda = cuda_setting || gpu_is_in_doubt(d);
    struct finding *finding =
        diagnosis_add(d, suspects_cuda ? FINDING_GPU_CUDA_ON_AMD : FINDING_GPU_AMD, job,
                      SAY("Job {job} is on AMD GPUs, where CUDA and `nvidia-smi` do not work.",
                          diagnosis_job(d, job)));
    finding->evidence = cuda_setting;
    if (cuda_setting)
        diagnosis_say(
            d, finding,
            SAY("This shell is set up for CUDA: `{setting}`.", TEXT("setting", cuda_setting)));
    diagnosis_say(d, finding, SAY("Programs must be built for ROCm to use these GPUs."));
    if (!suspects_cuda)
        return finding;
    const struct gpu_choice choice = gpu_choose(d, job, VENDOR_NVIDIA);
    if (choice.vendor == VENDOR_NVIDIA) {
        diagnosis_say(
            d, finding,
            SAY("For CUDA, ask for an NVIDIA GPU with `{options}`.", options_of(d, &choice)));
        gpu_fix_shell(d, finding, &choice);
    }
    return finding;
}

struct finding *gpu_add_slice(struct diagnosis *d, const struct job *job, const char *profile)
{
    struct finding *finding =
        diagnosis_add(d, FINDING_GPU_MIG, job,
                      SAY("Job {job} is on MIG slices ({type}), not on whole GPUs.",
                          diagnosis_job(d, job), TEXT("type", profile)));
    diagnosis_say(d, finding,
                  SAY("A slice has only part of the card's memory and speed, and slices do not add "
                      "up to a larger GPU."));
    return finding;
}

bool gpu_is_in_doubt(const struct diagnosis *d)
{
    static const char *const answers[] = {"gpu-not-visible", "cuda-version", NULL};
    return str_listed(answers, d->inquiry.answer);
}
