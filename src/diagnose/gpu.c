/* Finds out where this process runs, and has it and the user's jobs judged. */
#include "diagnose/gpu.h"

#include "base/units.h"

/* Slurm numbers its batch, extern and interactive steps from here on. */
#define FIRST_SPECIAL_STEP INT64_C(0xfffffff0)

static int64_t granted_by(struct arena *arena, const char *const *variables)
{
    int64_t number = 0;
    /* With GPUs bound to tasks, this is the task's share of the step's count. */
    if (variables[GPU_STEP_IDS])
        return (int64_t)str_split(arena, variables[GPU_STEP_IDS], ",").count;
    if (variables[GPU_COUNT_ON_NODE] && str_to_number(variables[GPU_COUNT_ON_NODE], &number))
        return number;
    if (variables[GPU_STEP] && str_to_number(variables[GPU_STEP], &number) &&
        number < FIRST_SPECIAL_STEP)
        return 0;
    return (int64_t)str_split(arena, variables[GPU_JOB_IDS], ",").count;
}

/* The job that the variables name, or NULL. */
static const struct job *own_job(struct diagnosis *d, const char *const *variables)
{
    const char *id = variables[variables[GPU_SLURM_JOB] ? GPU_SLURM_JOB : GPU_PBS_JOB];
    if (str_empty(id))
        return NULL;
    VEC_EACH (job, &d->snapshot->jobs)
        if (str_eq(job->number, id))
            return job;
    struct job *unknown = arena_alloc(d->arena, sizeof *unknown);
    *unknown = job_named(id);
    unknown->nodes = variables[GPU_NODE_LIST];
    return unknown;
}

/* salloc sets the job's variables in a shell that stays on the login node. */
static bool is_on_its_node(const struct gpu_place *place)
{
    const char *nodes = place->job->nodes;
    return place->granted || !nodes || host_list_has(nodes, place->node) ||
           host_list_has(nodes, place->d->snapshot->host);
}

static enum gpu_vendor expected_vendor(const struct gpu_place *place)
{
    const char *const *variables = place->variables;
    const enum gpu_vendor vendor =
        gpu_vendor_of(place->d, place->node, place->job ? place->job->resources.gpu_type : NULL);
    /* Slurm sets this one alone only where it was told that the GPUs are AMD's. */
    const bool says_amd =
        variables[GPU_ROCR_VISIBLE] && !variables[GPU_CUDA_VISIBLE] && !variables[GPU_ORDINAL];
    return vendor == VENDOR_UNKNOWN && says_amd ? VENDOR_AMD : vendor;
}

/* Tries the tools in turn until one lists a GPU. Failing that, only the expected vendor's counts:
 * the other is often installed on every node, and complains of a driver that is rightly absent. */
static void consult_tools(struct gpu_place *place)
{
    static const enum gpu_tool orders[][GPU_TOOL_COUNT] = {
        {GPU_NVIDIA_SMI, GPU_ROCM_SMI, GPU_AMD_SMI}, {GPU_ROCM_SMI, GPU_AMD_SMI, GPU_NVIDIA_SMI}};
    const enum gpu_vendor expected = place->vendor = expected_vendor(place);
    const enum gpu_tool *order = orders[expected == VENDOR_AMD];
    place->tool = gpu_tool_names[order[0]];
    for (size_t i = 0; i < GPU_TOOL_COUNT; i++) {
        const char *name = gpu_tool_names[order[i]];
        const struct gpu_listing *listing = &place->d->snapshot->gpu_listings[order[i]];
        const enum gpu_vendor maker = order[i] == GPU_NVIDIA_SMI ? VENDOR_NVIDIA : VENDOR_AMD;
        const bool lists = listing->reply == GPU_REPLY_DEVICES;
        diagnosis_need(place->d, SOURCE_GPU_TOOL, name);
        if (diagnosis_awaits(place->d, SOURCE_GPU_TOOL, name))
            return;
        if (lists || (listing->reply && !place->listing.reply &&
                      maker == (expected ? expected : VENDOR_NVIDIA))) {
            place->tool = name;
            place->listing = *listing;
        }
        if (lists) {
            place->vendor = maker;
            return;
        }
    }
}

static void add_salloc_shell(const struct gpu_place *place)
{
    struct diagnosis *d = place->d;
    const struct job *job = place->job;
    struct finding *finding = diagnosis_add(
        d, FINDING_GPU_SALLOC_SHELL, job,
        SAY("This shell belongs to job {job}, but runs on {host}, not on {nodes}.",
            diagnosis_job(d, job), TEXT("host", d->snapshot->host), TEXT("nodes", job->nodes)));
    diagnosis_say(d, finding,
                  SAY("Only what you start with `srun` runs there and can see the job's GPUs."));
    diagnosis_fix(d, finding, SAY("For a shell there:"),
                  arena_printf(d->arena, "srun --jobid=%s --overlap --pty bash",
                               str_shell_word(d->arena, job->number)));
    if (gpu_is_in_doubt(d))
        finding->severity = SEVERITY_WARNING;
}

static void judge_outside(const struct gpu_place *place)
{
    struct diagnosis *d = place->d;
    const struct value host = TEXT("host", d->snapshot->host);
    const bool has_gpus =
        gpu_node_has_some(d, place->node) || place->listing.reply == GPU_REPLY_DEVICES;
    const bool is_login = snapshot_has(d->snapshot, SOURCE_NODES) && !gpu_node(d, place->node);
    struct finding *finding =
        has_gpus || !is_login
            ? diagnosis_add(d, FINDING_GPU_OUTSIDE_JOB, NULL,
                            SAY("This shell on {host} was not started by a job, and only jobs are "
                                "given GPUs.",
                                host))
            : diagnosis_add(
                  d, FINDING_GPU_LOGIN_NODE, NULL,
                  SAY("You are on the login node {host}, where it is normal to see no GPU.", host));
    finding->evidence = place->listing.words;
    if (place->listing.reply == GPU_REPLY_DEVICES)
        diagnosis_say(d, finding,
                      SAY_COUNT("`{tool}` lists {count} GPU here.",
                                "`{tool}` lists {count} GPUs here.",
                                (int64_t)place->listing.cards.count, TEXT("tool", place->tool)));
    const bool wants_amd = str_eq(d->inquiry.answer, finding_type(FINDING_GPU_AMD)->answer);
    const struct gpu_choice choice = gpu_choose(d, NULL, wants_amd ? VENDOR_AMD : VENDOR_UNKNOWN);
    gpu_fix_shell(d, finding, &choice);
    /* A missing driver is as it should be on a machine without GPUs. */
    if (has_gpus || place->listing.reply == GPU_REPLY_MISMATCH) {
        struct finding *fault = gpu_judge_driver(place);
        if (fault && is_login)
            fault->severity = SEVERITY_WARNING;
    }
}

/* Gives the job that it has judged, or NULL. */
static const struct job *judge_shell(struct diagnosis *d)
{
    const char *const *variables = d->snapshot->gpu_shell.values;
    struct gpu_place place = {.d = d, .variables = variables, .job = own_job(d, variables)};
    place.node = variables[GPU_NODE] ? variables[GPU_NODE] : d->snapshot->host;
    if (!variables[GPU_NODE] && !gpu_node(d, place.node))
        place.node = str_until(d->arena, place.node, ".");
    place.granted = granted_by(d->arena, variables);
    if (d->snapshot->is_for_other ||
        (d->inquiry.job && !(place.job && job_has_id(place.job, d->inquiry.job))))
        return NULL;
    if (place.job && !is_on_its_node(&place)) {
        /* The variables outlive the job, in tmux for one. */
        const bool may_have_gpus = !snapshot_has(d->snapshot, SOURCE_JOBS) ||
                                   (place.job->state == JOB_RUNNING && !place.job->claims_no_gpu);
        if (may_have_gpus) {
            add_salloc_shell(&place);
            return place.job;
        }
        place.job = NULL;
    }
    consult_tools(&place);
    if (place.job)
        gpu_judge_inside(&place);
    else if (snapshot_has(d->snapshot, SOURCE_GPU_SHELL) || place.listing.reply)
        judge_outside(&place);
    return place.job;
}

/* The line that `doctor` prints, chosen by the first of these findings that was made. */
static void summarise(struct diagnosis *d, const struct job *judged)
{
    static const struct {
        enum finding_kind kind;
        const char *summary;
    } summaries[] = {
        {FINDING_GPU_VISIBLE, N_("This shell sees its job's GPU.")},
        {FINDING_GPU_UNCONFIRMED,
         N_("This job has a GPU, but no tool confirmed that it is visible.")},
        {FINDING_GPU_NONE_IN_JOB, N_("No GPU was found for this job.")},
        {FINDING_GPU_SALLOC_SHELL,
         N_("This shell is not on its job's node: use `srun` for a GPU.")},
        {FINDING_GPU_LOGIN_NODE, N_("This is a login node, so GPUs are reached through a job.")},
        {FINDING_GPU_OUTSIDE_JOB, N_("This shell was not started by a job.")},
    };
    bool is_about_jobs = d->snapshot->is_for_other && snapshot_has(d->snapshot, SOURCE_JOBS);
    VEC_EACH (finding, &d->findings)
        is_about_jobs |= !judged && (*finding)->job && (*finding)->severity != SEVERITY_INFO &&
                         finding_type((*finding)->kind)->subject == SUBJECT_GPU;
    for (size_t i = 0; i < COUNT_OF(summaries) && !is_about_jobs; i++) {
        VEC_EACH (finding, &d->findings) {
            const bool is_here =
                !(*finding)->job || (judged && str_eq((*finding)->job, judged->id));
            if ((*finding)->kind == summaries[i].kind && is_here) {
                diagnosis_summarise(d, PROBE_GPU, SAY(summaries[i].summary));
                return;
            }
        }
    }
    if (judged)
        diagnosis_summarise(d, PROBE_GPU,
                            SAY("This shell is in job {job}.", diagnosis_job(d, judged)));
    else if (is_about_jobs)
        diagnosis_summarise(d, PROBE_GPU, SAY("The jobs' requests for GPUs were checked."));
}

/* Where a job's finding offers the same new job, the command is shown only there. */
static void drop_repeated_fixes(struct diagnosis *d)
{
    VEC_EACH (finding, &d->findings) {
        const enum finding_kind kind = (*finding)->kind;
        if (kind != FINDING_GPU_LOGIN_NODE && kind != FINDING_GPU_OUTSIDE_JOB)
            continue;
        VEC_EACH (other, &d->findings)
            if (other != finding && (*finding)->fixes.count && (*other)->fixes.count &&
                str_eq((*other)->fixes.items[0].command, (*finding)->fixes.items[0].command))
                (*finding)->fixes.count = 0;
    }
}

void check_gpu(struct diagnosis *d)
{
    diagnosis_need(d, SOURCE_GPU_SHELL, NULL);
    const struct fetch *shell = snapshot_fetch(d->snapshot, SOURCE_GPU_SHELL, NULL);
    if (!shell || shell->status == STATUS_OFF)
        return;
    const bool has_slurm = shell->status == STATUS_OK && d->snapshot->scheduler == SCHEDULER_SLURM;
    if (has_slurm)
        diagnosis_need(d, SOURCE_NODES, NULL);
    const struct job *judged = judge_shell(d);
    if (shell->status == STATUS_OK)
        gpu_judge_jobs(d, judged);
    drop_repeated_fixes(d);
    summarise(d, judged);
}

void check_gpu_for_jobs(struct diagnosis *d)
{
    const struct inquiry *inquiry = &d->inquiry;
    if (inquiry->probes & BIT(PROBE_JOBS) && !(inquiry->probes & BIT(PROBE_GPU)) &&
        (inquiry->job || inquiry->subjects & BIT(SUBJECT_GPU)))
        gpu_judge_jobs(d, NULL);
}
