/* Whether a script that needs a GPU asks for one, and can reach it. */
#include "diagnose/gpu.h"
#include "diagnose/script.h"
#include "model/offer.h"
#include "read/sbatch.h"

#include <string.h>

static const char gpu_programs[] = "nvidia-smi rocm-smi amd-smi pmemd.cuda* *_gpu *_cuda";
static const char gpu_words[] = "--nv --rocm cuda:[0-9] cuda:all CUDA_VISIBLE_DEVICES=[0-9]* "
                                "*device=cuda* *accelerator=gpu --cuda "
                                "--use[-_]gpu --use[-_]cuda *.cuda()* -gpu_id";

static struct span find_gpu_use(const struct review *r)
{
    VEC_EACH (command, &r->script->commands) {
        const struct script_word *program = review_runs(command, gpu_programs);
        struct span span;
        if (command->is_guarded || (!program && !review_is_work(command)))
            continue;
        /* Further into a launcher's line, such an ending may be that of any name. */
        if (program && (program <= &command->words.items[command->program + 1] ||
                        !script_matches("*_gpu *_cuda", program->plain)))
            return program->span;
        if (script_matches(
                "cuda* gpu",
                review_option(command, "--device --accelerator -nb -pme --backend", &span)) ||
            sbatch_count(
                review_option(command, "--gpus --num[-_]gpus --n[-_]gpus --ngpus", &span)) > 0)
            return span;
        VEC_EACH (word, &command->words)
            if (script_matches(gpu_words, word->plain) &&
                (word + 1 == command->words.items + command->words.count ||
                 !script_matches("[Ff]alse 0 no off", word[1].plain)))
                return word->span;
    }
    return (struct span){0};
}

/* By its nodes, else by the pack, else by its name. */
static bool is_gpu_partition(struct review *r, const char *name)
{
    const struct snapshot *snapshot = r->d->snapshot;
    const struct partition *partition = script_partition(r->d->snapshot, name);
    if (snapshot_has(snapshot, SOURCE_NODES) && r->is_here) {
        VEC_EACH (node, &snapshot->nodes)
            if (strings_has(&node->partitions, name) && !node->gpus.count)
                return false;
        return partition && !partition->is_default &&
               offer_of(r->arena, snapshot, partition).gpus.count;
    }
    if (partition && partition->gpus.count)
        return !partition->is_default;
    return script_matches("*[Gg][Pp][Uu]*", name) && !script_matches("*no*gpu* *cpu* *,*", name);
}

static void check_requested(struct review *r)
{
    const struct directive *partition = review_value(r, "partition");
    VEC_EACH (directive, &r->script->directives) {
        const bool is_about_gpus = script_matches("*gpu* *shard* *mps*", directive->written) ||
                                   (directive != partition &&
                                    !script_matches("job-name output error account mail-user qos "
                                                    "constraint chdir comment nodelist exclude",
                                                    directive->name) &&
                                    script_matches("*gpu* *shard* *mps*", directive->value));
        if (is_about_gpus)
            return;
    }
    if (r->job->gpus || r->job->is_exclusive ||
        review_is_given_outside(r, "--gres* --gpus* -G* *gpus=*"))
        return;
    const struct span use = find_gpu_use(r);
    struct finding *finding = NULL;
    if (partition && is_gpu_partition(r, partition->value))
        finding = review_add(
            r, FINDING_SCRIPT_NO_GPU, partition->span,
            r->is_slurm ? SAY("Partition {partition} alone gives the job no GPU.",
                              TEXT("partition", partition->value))
                        : SAY("Choosing the queue or the node does not give a job a GPU: add "
                              "`ngpus=1` to its `select`."));
    else if (use.line)
        finding = review_add(r, FINDING_SCRIPT_NO_GPU, use,
                             SAY("This needs a GPU, but the job asks for none."));
    else
        return;
    if (r->is_slurm)
        diagnosis_say(
            r->d, finding,
            SAY("Add a directive such as `{line}`.", TEXT("line", "#SBATCH --gres=gpu:1")));
    else if (finding->line == use.line)
        diagnosis_say(r->d, finding, SAY("Add `:ngpus=1` to `select`."));
    if (r->is_slurm && partition && finding->line == partition->span.line)
        review_suggest(r, finding,
                       (struct span){finding->line, partition->span.end, partition->span.end},
                       " --gres=gpu:1");
}

/* The vendor of every GPU that the job could get. */
static enum gpu_vendor find_vendor(struct review *r)
{
    const struct job_request *job = r->job;
    enum gpu_vendor vendor =
        job->gpu_type ? gpu_vendor_of(r->d, NULL, job->gpu_type) : VENDOR_UNKNOWN;
    if (!vendor && job->node_list && !strpbrk(job->node_list, ",["))
        vendor = gpu_vendor_of(r->d, job->node_list, NULL);
    if (vendor)
        return vendor;
    VEC_EACH (node, &r->d->snapshot->nodes) {
        const bool is_candidate =
            node->gpus.count &&
            (!job->partition || strings_has(&node->partitions, job->partition)) &&
            (!job->features || strings_has(&node->features, job->features));
        const enum gpu_vendor own = is_candidate ? gpu_vendor_of(r->d, node->name, NULL) : vendor;
        if (is_candidate && (!own || (vendor && own != vendor)))
            return VENDOR_UNKNOWN;
        vendor = own;
    }
    const struct partition *partition = script_partition(r->d->snapshot, job->partition);
    if (!vendor && partition && partition->gpus.count)
        vendor = gpu_vendor_of(r->d, NULL, partition->gpus.items[0].type);
    return vendor || !job->features || strchr(job->features, '|') || str_eq(job->features, "amd")
               ? vendor
               : gpu_vendor_of(r->d, NULL, job->features);
}

/* Apptainer takes an option after the image for the program to run. */
static bool is_after_image(const struct script_command *command, const struct script_word *word)
{
    return word > command->words.items && script_matches("*.sif *.simg", word[-1].plain);
}

static bool passes_gpu(const struct review *r)
{
    VEC_EACH (command, &r->script->commands)
        VEC_EACH (word, &command->words)
            if (script_matches("*--nv *--nv[!a-z]* *--nvccli* *--rocm* *_NV=* *_ROCM=* *_NVCCLI=*",
                               word->plain) &&
                !is_after_image(command, word))
                return true;
    return false;
}

/* The word `exec` or `run` of a container whose options are all in sight; else NULL. */
static const struct script_word *find_container_verb(const struct script_command *command)
{
    const struct script_word *verb = review_runs(command, "apptainer singularity");
    const struct script_word *end = command->words.items + command->words.count;
    if (!verb)
        return NULL;
    for (verb++; verb < end && *verb->plain == '-';)
        verb++;
    if (end - verb < 2 || !script_matches("exec run shell", verb->plain))
        return NULL;
    for (const struct script_word *word = verb + 1; word < end && !is_after_image(command, word);
         word++)
        if (script_matches("$*[Oo][Pp][Tt]* $*[Aa][Rr][Gg]* $*[Ff][Ll][Aa][Gg]* $*PARAM* $*GPU* "
                           "instance://*",
                           word->plain) &&
            (*word->plain != '$' || !strchr(word->plain, '/')))
            return NULL;
    return verb;
}

/* Whether the GPU may be meant for a program outside the containers. */
static bool has_work_outside(const struct review *r)
{
    VEC_EACH (command, &r->script->commands)
        if (review_runs(command, "python* torchrun accelerate deepspeed") &&
            review_is_work(command) && !review_runs(command, "apptainer singularity"))
            return true;
    return false;
}

static void check_container(struct review *r, enum gpu_vendor vendor)
{
    if (!r->job->gpus || passes_gpu(r))
        return;
    const bool is_doubtful = has_work_outside(r);
    VEC_EACH (command, &r->script->commands) {
        const struct script_word *verb = find_container_verb(command);
        if (!verb)
            continue;
        const char *option = vendor == VENDOR_AMD ? "--rocm" : "--nv";
        struct finding *finding = review_add(
            r, FINDING_CONTAINER_WITHOUT_GPU, verb->span,
            SAY("Without `{option}`, programs in the container cannot use the job's GPU.",
                TEXT("option", option)));
        if (is_doubtful && !review_runs(command, "python* torchrun")) {
            finding->severity = SEVERITY_INFO;
            continue;
        }
        review_mend(r, finding, verb->span, arena_printf(r->arena, "%s %s", verb->text, option));
        VEC_EACH (word, &command->words)
            if (str_eq(word->text, option) && is_after_image(command, word))
                review_mend(r, finding, word->span, "");
    }
}

/* PyTorch for ROCm also calls its device "cuda", so that word is no sign. */
static void check_cuda_on_amd(struct review *r)
{
    if (review_mentions(r, "rocm-smi amd-smi"))
        return;
    VEC_EACH (command, &r->script->commands) {
        const bool is_module = script_matches("module ml", script_program(command));
        VEC_EACH (word, &command->words) {
            if (command->is_guarded ||
                !script_matches(is_module ? "cuda* CUDA* cudnn* cuDNN* nvhpc* *-CUDA-*"
                                          : "nvidia-smi nvcc --nv pmemd.cuda* */whl/cu[0-9]*",
                                word->plain))
                continue;
            struct finding *finding =
                review_add(r, FINDING_CUDA_ON_AMD, word->span,
                           SAY("`{text}` is for NVIDIA's GPUs, but this job gets one from AMD.",
                               TEXT("text", word->plain)));
            if (str_eq(word->plain, "--nv"))
                review_suggest(r, finding, word->span, "--rocm");
            return;
        }
    }
}

static void check_devices(struct review *r)
{
    VEC_EACH (command, &r->script->commands) {
        VEC_EACH (word, &command->words) {
            const struct strings numbers =
                str_split(r->arena, str_after(word->plain, "CUDA_VISIBLE_DEVICES="), ",");
            if (r->is_slurm && r->job->gpus && !r->job->is_exclusive && numbers.count &&
                sbatch_count(numbers.items[numbers.count - 1]) >= r->job->gpus)
                review_add(r, FINDING_GPU_NUMBER, word->span,
                           SAY("This names a GPU that the job may not have. Slurm sets "
                               "`CUDA_VISIBLE_DEVICES` itself."));
        }
    }
}

void review_gpus(struct review *r)
{
    if (r->script->is_heterogeneous)
        return;
    const enum gpu_vendor vendor = find_vendor(r);
    check_requested(r);
    check_container(r, vendor);
    check_devices(r);
    if (vendor == VENDOR_AMD)
        check_cuda_on_amd(r);
}
