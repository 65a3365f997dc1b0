/* What a process inside a job sees of its GPUs. */
#include "diagnose/gpu.h"

static const struct {
    const char *sentence;
    enum finding_kind kind;
    bool may_be_local; /* a container or the user's library path can cause it too */
} faults[] = {
    [GPU_REPLY_NO_DRIVER] = {N_("`{tool}` cannot reach the GPU driver on {node}."),
                             FINDING_GPU_DRIVER_MISSING, false},
    [GPU_REPLY_NO_LIBRARY] = {N_("`{tool}` cannot find the GPU driver's library on {node}."),
                              FINDING_GPU_DRIVER_MISSING, true},
    [GPU_REPLY_MISMATCH] = {N_("`{tool}` finds that the GPU driver on {node} and its library are "
                               "of different versions."),
                            FINDING_GPU_DRIVER_MISMATCH, true},
    [GPU_REPLY_LOST] = {N_("`{tool}` reports that a GPU on {node} does not respond."),
                        FINDING_GPU_NOT_FOUND, false},
};

static void refer(const struct gpu_place *place, struct finding *finding, bool may_be_local)
{
    finding->evidence = place->listing.words;
    diagnosis_say(place->d, finding,
                  may_be_local ? SAY("If this also happens outside containers and with no module "
                                     "loaded, only staff can mend it.")
                               : SAY("Only staff can mend this."));
    diagnosis_refer_to_staff(place->d, finding);
}

struct finding *gpu_judge_driver(const struct gpu_place *place)
{
    const enum gpu_reply reply = place->listing.reply;
    if (!faults[reply].sentence)
        return NULL;
    struct finding *finding = diagnosis_add(
        place->d, faults[reply].kind, place->job,
        SAY(faults[reply].sentence, TEXT("tool", place->tool), TEXT("node", place->node)));
    refer(place, finding, faults[reply].may_be_local);
    return finding;
}

static const char *models_of(struct arena *arena, const struct gpu_devices *devices)
{
    struct strings models = {0};
    VEC_EACH (device, devices)
        if (device->name)
            strings_add_new(arena, &models, device->name);
    return models.count ? strings_join(arena, &models, ", ") : NULL;
}

/* The profiles of the job's slices, or NULL if it has whole cards. */
static const char *slices_of(const struct gpu_place *place)
{
    struct arena *arena = place->d->arena;
    const struct strings entries = str_split(arena, place->variables[GPU_CUDA_VISIBLE], ",");
    struct gpu_devices selected = {0};
    VEC_EACH (slice, &place->listing.slices)
        if (strings_has(&entries, slice->uuid))
            *VEC_ADD(arena, &selected) = *slice;
    if (selected.count)
        return models_of(arena, &selected);
    if (gpu_type_is_slice(place->job->resources.gpu_type))
        return place->job->resources.gpu_type;
    if (place->listing.slices.count && place->listing.cards.count == 1)
        return models_of(arena, &place->listing.slices);
    return entries.count && str_after(entries.items[0], "MIG-") ? entries.items[0] : NULL;
}

static void add_visible(const struct gpu_place *place)
{
    struct diagnosis *d = place->d;
    const enum gpu_variable variable =
        place->vendor == VENDOR_AMD ? GPU_ROCR_VISIBLE : GPU_CUDA_VISIBLE;
    const size_t selected = str_split(d->arena, place->variables[variable], ",").count;
    const int64_t listed = (int64_t)(place->listing.slices.count ? place->listing.slices.count
                                                                 : place->listing.cards.count);
    const int64_t wanted = selected ? (int64_t)selected : place->granted;
    const int64_t count = wanted && wanted < listed ? wanted : listed;
    struct finding *finding =
        diagnosis_add(d, FINDING_GPU_VISIBLE, place->job,
                      SAY_COUNT("This shell, in job {job} on {node}, sees {count} GPU.",
                                "This shell, in job {job} on {node}, sees {count} GPUs.", count,
                                diagnosis_job(d, place->job), TEXT("node", place->node)));
    finding->evidence = place->listing.words;
    const char *models = models_of(d->arena, &place->listing.cards);
    if (models)
        diagnosis_say(
            d, finding,
            SAY("`{tool}` lists: {models}.", TEXT("tool", place->tool), TEXT("models", models)));
    if (gpu_is_in_doubt(d))
        diagnosis_say(d, finding,
                      SAY("If a program here finds none, look at how it was built or at its "
                          "container."));
}

static void add_unconfirmed(const struct gpu_place *place)
{
    struct diagnosis *d = place->d;
    struct finding *finding = diagnosis_add(
        d, FINDING_GPU_UNCONFIRMED, place->job,
        SAY("Job {job} has a GPU on {node}, but it is not confirmed that programs can see it.",
            diagnosis_job(d, place->job), TEXT("node", place->node)));
    const struct fetch *fetch = snapshot_fetch(d->snapshot, SOURCE_GPU_TOOL, place->tool);
    if (fetch && fetch->status == STATUS_UNAVAILABLE)
        diagnosis_say(d, finding, SAY("`{tool}` was not found here.", TEXT("tool", place->tool)));
}

static void add_not_found(const struct gpu_place *place)
{
    struct diagnosis *d = place->d;
    struct finding *finding = diagnosis_add(
        d, FINDING_GPU_NOT_FOUND, place->job,
        SAY("`{tool}` finds fewer GPUs on {node} than job {job} was given.",
            TEXT("tool", place->tool), TEXT("node", place->node), diagnosis_job(d, place->job)));
    refer(place, finding, true);
}

static void judge_kind(const struct gpu_place *place)
{
    struct diagnosis *d = place->d;
    const char *slices = slices_of(place);
    if (slices)
        gpu_add_slice(d, place->job, slices);
    if (place->vendor != VENDOR_AMD)
        return;
    /* CUDA_VISIBLE_DEVICES is no sign: by default Slurm sets it for every vendor. */
    const char *home = place->variables[GPU_CUDA_HOME];
    const char *sign = d->snapshot->gpu_shell.cuda_module;
    if (!sign && !str_empty(home))
        sign = arena_printf(d->arena, "CUDA_HOME=%s", home);
    gpu_add_amd(d, place->job, sign);
}

/* Both the scheduler's count and the selection must exceed the list, to blame the node. */
static bool lacks_cards(const struct gpu_place *place)
{
    const struct gpu_listing *listing = &place->listing;
    if (listing->reply != GPU_REPLY_DEVICES || place->vendor != VENDOR_NVIDIA)
        return listing->reply == GPU_REPLY_NO_DEVICES;
    const size_t listed = listing->cards.count + listing->slices.count;
    return (int64_t)listed < place->granted &&
           listed < str_split(place->d->arena, place->variables[GPU_CUDA_VISIBLE], ",").count;
}

static void judge_with_gpu(const struct gpu_place *place)
{
    const struct gpu_listing *listing = &place->listing;
    const bool is_short = lacks_cards(place);
    const bool is_broken = gpu_judge_driver(place) != NULL;
    if (is_short)
        add_not_found(place);
    if (!gpu_judge_variables(place) && !is_broken && !is_short)
        (listing->reply == GPU_REPLY_DEVICES ? add_visible : add_unconfirmed)(place);
    judge_kind(place);
}

/* `srun --gres=none`, `srun --exclusive` with no GPU named, or a node that got none of them. */
static void add_not_in_step(const struct gpu_place *place)
{
    struct diagnosis *d = place->d;
    struct finding *finding =
        diagnosis_add(d, FINDING_GPU_NOT_IN_STEP, place->job,
                      SAY("Job {job} has a GPU, but this shell on {node} was started without one.",
                          diagnosis_job(d, place->job), TEXT("node", place->node)));
    finding->evidence = place->job->resources.listed;
    diagnosis_fix(d, finding, SAY("For a shell with the job's GPU, run this on the login node:"),
                  arena_printf(d->arena,
                               "srun --jobid=%s --overlap --nodes=1 --ntasks=1 --gpus=1 --pty bash",
                               str_shell_word(d->arena, place->job->number)));
}

static void judge_without_gpu(const struct gpu_place *place)
{
    struct diagnosis *d = place->d;
    const enum gpu_reply reply = place->listing.reply;
    /* A driver that answers has a card behind it, even one that it may not show. */
    const bool is_gpu_node = gpu_node_has_some(d, place->node) ||
                             (!gpu_node(d, place->node) &&
                              (reply == GPU_REPLY_DEVICES || reply == GPU_REPLY_NO_DEVICES));
    struct finding *finding = is_gpu_node ? gpu_add_not_requested(d, place->job, place->node)
                                          : gpu_add_no_gpu_node(d, place->job, place->node);
    if (is_gpu_node && !gpu_is_in_doubt(d) && gpu_landed_by_chance(d, place->job))
        finding->severity = SEVERITY_INFO;
    if (reply == GPU_REPLY_DEVICES)
        diagnosis_say(d, finding,
                      SAY("The GPUs that `{tool}` lists are not reserved for you.",
                          TEXT("tool", place->tool)));
    if (!str_empty(place->variables[GPU_CUDA_VISIBLE]))
        diagnosis_say(d, finding, SAY("Setting `CUDA_VISIBLE_DEVICES` does not give a job a GPU."));
    if (is_gpu_node || reply == GPU_REPLY_MISMATCH)
        gpu_judge_driver(place);
}

static bool has_gpu(const struct gpu_place *place)
{
    const char *const *variables = place->variables;
    const bool is_listed = place->listing.reply == GPU_REPLY_DEVICES;
    if (place->granted || variables[GPU_SHARDS_ON_NODE])
        return true;
    /* Nothing says what was asked for where the scheduler does not hand out the GPUs, or is PBS. */
    const struct node *node = gpu_node(place->d, place->node);
    if (is_listed && (!variables[GPU_SLURM_JOB] || (node && !node->gpus.count)))
        return true;
    if (place->job->claims_no_gpu)
        return false;
    /* A login by ssh has the job's devices, but not its variables. */
    if (place->job->resources.gpus > 0 && !variables[GPU_STEP])
        return true;
    const char *selection =
        variables[GPU_CUDA_VISIBLE] ? variables[GPU_CUDA_VISIBLE] : variables[GPU_ROCR_VISIBLE];
    return selection && !str_eq(selection, "NoDevFiles") &&
           (*selection ? place->listing.reply != GPU_REPLY_NO_DEVICES : is_listed);
}

void gpu_judge_inside(const struct gpu_place *place)
{
    if (has_gpu(place))
        judge_with_gpu(place);
    else if (place->job->resources.gpus > 0)
        add_not_in_step(place);
    else
        judge_without_gpu(place);
}
