/* Whether the *_VISIBLE_DEVICES variables still select the job's GPUs.
 *
 * Where Slurm confines a job to its devices they are numbered from 0; elsewhere they keep the
 * node's numbers. A runtime reads the list as far as the first entry that names no device. */
#include "diagnose/gpu.h"

enum { MAX_GPUS = 256 };

static struct strings entries_of(const struct gpu_place *place, enum gpu_variable variable)
{
    return str_split(place->d->arena, place->variables[variable], ",");
}

static struct strings from_zero(const struct gpu_place *place)
{
    struct strings ids = {0};
    for (int i = 0; i < place->granted && i < MAX_GPUS; i++)
        strings_add(place->d->arena, &ids, arena_printf(place->d->arena, "%d", i));
    return ids;
}

static struct strings node_numbers(const struct gpu_place *place)
{
    return entries_of(place, place->variables[GPU_STEP_IDS] ? GPU_STEP_IDS : GPU_JOB_IDS);
}

/* How many cards CUDA would number here; 0 if unknown. AMD's tools list those of other jobs too. */
static int64_t numbered_cards(const struct gpu_place *place)
{
    const bool is_telling = place->vendor == VENDOR_NVIDIA && !place->listing.slices.count;
    return is_telling ? (int64_t)place->listing.cards.count : 0;
}

/* What the scheduler set; empty if that cannot be told. */
static struct strings scheduler_value(const struct gpu_place *place)
{
    const struct strings copy = entries_of(place, GPU_ORDINAL);
    if (copy.count && (int64_t)copy.count == place->granted)
        return copy;
    const struct strings local = from_zero(place);
    const struct strings global = node_numbers(place);
    if (place->listing.slices.count)
        return (struct strings){0};
    if (numbered_cards(place))
        return numbered_cards(place) > place->granted ? global : local;
    struct arena *arena = place->d->arena;
    const bool agree = str_eq(strings_join(arena, &local, ","), strings_join(arena, &global, ","));
    return agree ? local : (struct strings){0};
}

static bool lists_uuid(const struct gpu_devices *devices, const char *start)
{
    VEC_EACH (device, devices)
        if (str_after(device->uuid, start))
            return true;
    return false;
}

/* Whether the entry may well mean one of the job's GPUs. */
static bool is_own(const struct gpu_place *place, enum gpu_variable variable, const char *entry)
{
    const struct gpu_listing *listing = &place->listing;
    int64_t index = 0;
    if (!str_to_number(entry, &index))
        return place->vendor != VENDOR_NVIDIA || !listing->cards.count ||
               str_after(entry, "MIG-GPU-") || lists_uuid(&listing->cards, entry) ||
               lists_uuid(&listing->slices, entry);
    if (!place->granted)
        return !numbered_cards(place) || index < numbered_cards(place);
    const struct strings known = scheduler_value(place);
    const struct strings global = node_numbers(place);
    /* HIP counts among those that ROCR_VISIBLE_DEVICES leaves. */
    const bool is_relative = place->vendor == VENDOR_AMD && variable != GPU_ROCR_VISIBLE;
    int64_t number = 0;
    if (known.count && str_to_number(known.items[0], &number) && !is_relative)
        return strings_has(&known, entry);
    return index < place->granted || !global.count || strings_has(&global, entry);
}

static bool names_a_device(const char *entry)
{
    int64_t index = 0;
    return str_to_number(entry, &index) || str_after(entry, "GPU-") || str_after(entry, "MIG-");
}

static struct finding *add(const struct gpu_place *place, enum finding_kind kind,
                           enum gpu_variable variable, const struct phrase *sentence)
{
    struct diagnosis *d = place->d;
    const char *name = gpu_variable_names[variable];
    const char *value = place->variables[variable];
    struct finding *finding = diagnosis_add(d, kind, place->job, sentence);
    finding->evidence = value ? arena_printf(d->arena, "%s=%s", name, value) : NULL;
    diagnosis_say(d, finding,
                  SAY("Leave this variable to the scheduler: remove what changes it from your "
                      "script or start-up files."));
    const struct strings known = scheduler_value(place);
    if (place->vendor == VENDOR_AMD && variable != GPU_ROCR_VISIBLE &&
        place->variables[GPU_ROCR_VISIBLE])
        diagnosis_fix(d, finding, SAY("To put it right in this shell:"),
                      arena_printf(d->arena, "unset %s", name));
    else if (known.count)
        diagnosis_fix(d, finding, SAY("To put it right in this shell:"),
                      arena_printf(d->arena, "export %s=%s", name,
                                   str_shell_word(d->arena, strings_join(d->arena, &known, ","))));
    return finding;
}

static struct finding *judge(const struct gpu_place *place, enum gpu_variable variable)
{
    struct diagnosis *d = place->d;
    const struct value job = diagnosis_job(d, place->job);
    const char *value = place->variables[variable];
    if (!value)
        return NULL;
    const struct value setting =
        TEXT("setting", arena_printf(d->arena, "%s=%s", gpu_variable_names[variable],
                                     *value ? str_shell_word(d->arena, value) : "\"\""));
    const struct strings entries = entries_of(place, variable);
    if (!entries.count || !names_a_device(entries.items[0]))
        return add(
            place, FINDING_GPU_HIDDEN, variable,
            SAY("`{setting}` hides every GPU from the programs in job {job}.", setting, job));
    VEC_EACH (entry, &entries)
        if (!names_a_device(*entry) || !is_own(place, variable, *entry))
            return add(place, FINDING_GPU_OVERRIDDEN, variable,
                       SAY("`{setting}` names a GPU that job {job} was not given, or that has "
                           "another number inside the job.",
                           setting, job));
    /* Several tasks may rightly have one GPU each. */
    const bool is_alone = !place->variables[GPU_TASKS] || str_eq(place->variables[GPU_TASKS], "1");
    if (is_alone && (int64_t)entries.count < place->granted)
        return add(place, FINDING_GPU_OVERRIDDEN, variable,
                   SAY("`{setting}` leaves programs only {seen} of the {total} GPUs that job {job} "
                       "has here.",
                       setting, NUMBER("seen", (int64_t)entries.count),
                       NUMBER("total", place->granted), job));
    return NULL;
}

struct finding *gpu_judge_variables(const struct gpu_place *place)
{
    static const enum gpu_variable heeded_by_amd[] = {GPU_ROCR_VISIBLE, GPU_HIP_VISIBLE};
    for (size_t i = 0; place->vendor == VENDOR_AMD && i < COUNT_OF(heeded_by_amd); i++) {
        struct finding *finding = judge(place, heeded_by_amd[i]);
        if (finding)
            return finding;
    }
    if (!place->variables[GPU_CUDA_VISIBLE] && place->granted &&
        numbered_cards(place) > place->granted)
        return add(place, FINDING_GPU_OVERRIDDEN, GPU_CUDA_VISIBLE,
                   SAY("`CUDA_VISIBLE_DEVICES` is not set, so the programs in job {job} may take "
                       "the GPUs of other jobs.",
                       diagnosis_job(place->d, place->job)));
    return place->vendor == VENDOR_INTEL ? NULL : judge(place, GPU_CUDA_VISIBLE);
}
