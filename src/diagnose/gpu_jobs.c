/* What the scheduler tells of the jobs' GPUs. Jobs with one cause share one finding. */
#include "base/buf.h"
#include "base/map.h"
#include "diagnose/fit.h"
#include "diagnose/gpu.h"
#include "diagnose/pbs.h"
#include "diagnose/waiting.h"

#include <string.h>

enum { MAX_LISTED_IDS = 5 };

enum situation {
    UNREMARKABLE,
    WAITS_WITHOUT,  /* can start only on nodes with GPUs, and asks for none */
    RUNS_WITHOUT,   /* was sent to such nodes */
    LANDED_WITHOUT, /* is on one by chance, in a partition that has other nodes too */
    ON_CPU_NODE,
    ALLOCATED,
    ON_AMD,
    ON_SLICE,
    SITUATION_COUNT,
};

struct standing {
    enum situation situation;
    const char *node; /* the first that it has */
};

struct group {
    struct job_list jobs;
    struct job_list alike; /* those with the first one's request */
    const char *request;
    const char *node;
};

/* Whether the job's partitions or named nodes leave only GPU nodes, on a cluster that has others.
 */
static bool chose_gpu_nodes(const struct diagnosis *d, const struct job *job)
{
    const struct strings partitions = str_split(d->arena, job->partition, ",");
    bool has_gpu_nodes = false;
    bool has_plain_nodes = false;
    bool has_choice = false;
    VEC_EACH (node, &d->snapshot->nodes) {
        if (node->gpus.count && !diagnosis_is_pbs(d) &&
            host_list_has(job->required_nodes, node->name))
            return true;
        has_choice |= !node->gpus.count;
        VEC_EACH (name, &partitions)
            if (strings_has(&node->partitions, *name))
                *(node->gpus.count ? &has_gpu_nodes : &has_plain_nodes) = true;
    }
    return has_gpu_nodes && !has_plain_nodes && has_choice;
}

bool gpu_landed_by_chance(const struct diagnosis *d, const struct job *job)
{
    return job->partition && d->snapshot->nodes.count && !chose_gpu_nodes(d, job);
}

static enum situation judge_waiting(struct diagnosis *d, const struct job *job)
{
    if (!job->claims_no_gpu || !chose_gpu_nodes(d, job))
        return UNREMARKABLE;
    if (diagnosis_is_pbs(d))
        return job->cause == WAIT_PARTITION_CONFIG ? UNREMARKABLE : WAITS_WITHOUT;
    /* A job that cannot start there at all has a finding of its own, which comes first. */
    diagnosis_need(d, SOURCE_PARTITIONS, NULL);
    const struct partition *partition = snapshot_partition(d->snapshot, job->partition);
    const enum misfit_kind misfit =
        partition ? fit_check(d->arena, d->snapshot, job, partition).kind : MISFIT_UNCERTAIN;
    return misfit <= MISFIT_UNCERTAIN || misfit == MISFIT_OUT_OF_SERVICE ? WAITS_WITHOUT
                                                                         : UNREMARKABLE;
}

static struct standing judge(struct diagnosis *d, const struct job *job)
{
    if (job->state == JOB_WAITING)
        return (struct standing){judge_waiting(d, job), NULL};
    const char *first = NULL;
    bool all_have_gpus = true;
    VEC_EACH (node, &d->snapshot->nodes) {
        if (host_list_has(job->nodes, node->name)) {
            first = first ? first : node->name;
            all_have_gpus &= node->gpus.count > 0;
        }
    }
    const char *type = job->resources.gpu_type;
    if (job->resources.gpus > 0 && gpu_vendor_of(d, first, type) == VENDOR_AMD)
        return (struct standing){ON_AMD, first};
    if (job->resources.gpus > 0)
        return (struct standing){gpu_type_is_slice(type) ? ON_SLICE : ALLOCATED, first};
    if (!first || !job->claims_no_gpu)
        return (struct standing){UNREMARKABLE, NULL};
    if (!all_have_gpus)
        return (struct standing){ON_CPU_NODE, first};
    return (struct standing){chose_gpu_nodes(d, job) ? RUNS_WITHOUT : LANDED_WITHOUT, first};
}

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

/* Jobs with the same key get the same verdict, and the same fix if they wait. */
static const char *request_key(struct arena *arena, const struct job *job)
{
    return arena_printf(arena, "%d %d %lld %lld\n%s\n%s\n%s\n%s\n%s\n%s\n%s\n%s", job->state,
                        job->claims_no_gpu, (long long)job->time_limit,
                        (long long)job->resources.gpus, or_nothing(job->partition),
                        or_nothing(job->account), or_nothing(job->qos), or_nothing(job->features),
                        or_nothing(job->resources.listed), or_nothing(job->resources.gpu_type),
                        or_nothing(job->required_nodes), or_nothing(job->nodes));
}

static struct finding *add_waiting(struct diagnosis *d, const struct group *group)
{
    const struct job *job = group->jobs.items[0];
    struct finding *finding = diagnosis_add(
        d, FINDING_GPU_NOT_REQUESTED, job,
        SAY("Job {job} waits for a node with GPUs in {partition}, but does not ask for a GPU.",
            diagnosis_job(d, job), TEXT("partition", job->partition)));
    finding->evidence = job->resources.listed;
    gpu_say_not_implied(d, finding);
    if (!partitions_need(d, job->user))
        return finding;
    struct wait wait = {.d = d, .job = job, .alike = group->alike, .finding = finding};
    if (diagnosis_is_pbs(d)) {
        pbs_fix_chunk(&wait, SAY("If it needs a GPU, add one before it starts:"), "ngpus", "1");
        return finding;
    }
    const char *gres = gpu_choose_for_waiting(d, job);
    if (gres)
        waiting_fix_update(&wait, SAY("If it needs a GPU, add one before it starts:"), "Gres",
                           gres);
    const struct partition *other = fit_elsewhere(d->arena, d->snapshot, job);
    if (other)
        waiting_fix_update(&wait,
                           SAY("If it needs none, move it to partition {partition}:",
                               TEXT("partition", other->name)),
                           "Partition", other->name);
    if (group->alike.count < group->jobs.count && finding->fixes.count)
        diagnosis_say(d, finding,
                      SAY("The commands below are only for those with the same request. For "
                          "another, give its id to `hpchelp job`."));
    return finding;
}

static const struct phrase *allocation_of(struct diagnosis *d, const struct job *job)
{
    const char *type = job->resources.gpu_type;
    const char *nodes = or_nothing(job->nodes);
    return phrase_keep(
        d->arena,
        SAY_COUNT("Job {job} has been allocated {count} GPU on {nodes}.",
                  "Job {job} has been allocated {count} GPUs on {nodes}.", job->resources.gpus,
                  diagnosis_job(d, job),
                  TEXT("nodes", type ? arena_printf(d->arena, "%s (%s)", nodes, type) : nodes)));
}

/* Only a tool inside the job can tell more than the scheduler does. */
static void offer_look(struct diagnosis *d, struct finding *finding, const struct job *job,
                       enum gpu_vendor vendor)
{
    finding->evidence = job->resources.listed;
    if (finding->severity != SEVERITY_INFO)
        return;
    diagnosis_say(d, finding, SAY("Whether its program sees a GPU cannot be told from here."));
    if (vendor != VENDOR_INTEL && !diagnosis_is_pbs(d))
        diagnosis_fix(d, finding, SAY("To look from inside the job:"),
                      arena_printf(d->arena, "srun --jobid=%s --overlap %s",
                                   str_shell_word(d->arena, job->number),
                                   vendor == VENDOR_AMD ? "rocm-smi" : "nvidia-smi"));
}

static struct finding *add(struct diagnosis *d, enum situation situation, const struct group *group)
{
    const struct job *job = group->jobs.items[0];
    if (situation == WAITS_WITHOUT)
        return add_waiting(d, group);
    if (situation == ON_CPU_NODE)
        return gpu_add_no_gpu_node(d, job, job->nodes);
    if (situation == RUNS_WITHOUT || situation == LANDED_WITHOUT)
        return gpu_add_not_requested(d, job, job->nodes);
    struct finding *finding = NULL;
    if (situation == ALLOCATED) {
        finding = diagnosis_add(d, FINDING_GPU_ALLOCATED, job, allocation_of(d, job));
    } else if (situation == ON_SLICE) {
        finding = gpu_add_slice(d, job, job->resources.gpu_type);
    } else {
        finding = gpu_add_amd(d, job, NULL);
        if (finding->kind == FINDING_GPU_AMD)
            diagnosis_say(d, finding, allocation_of(d, job));
    }
    offer_look(d, finding, job, gpu_vendor_of(d, group->node, job->resources.gpu_type));
    return finding;
}

static void mention_the_rest(struct diagnosis *d, struct finding *finding,
                             const struct job_list *jobs)
{
    if (jobs->count == 1)
        return;
    struct buf ids = {.arena = d->arena};
    int64_t others = 0;
    for (size_t i = 1; i < jobs->count; i++) {
        const struct job *job = jobs->items[i];
        others += job_task_count(job);
        if (i <= MAX_LISTED_IDS)
            buf_join(&ids, ", ", job_shown_id(job));
    }
    buf_puts(&ids, jobs->count > MAX_LISTED_IDS + 1 ? ", …" : "");
    diagnosis_say(d, finding,
                  SAY_COUNT("{count} more job is in the same situation: {ids}.",
                            "{count} more jobs are in the same situation: {ids}.", others,
                            TEXT("ids", buf_text(&ids))));
}

/* A CPU job that did not seek out a GPU node is healthy, unless the user misses a GPU. */
static bool is_worth_saying(const struct diagnosis *d, enum situation situation,
                            const struct group *groups)
{
    const bool has_gpu_job =
        groups[ALLOCATED].jobs.count || groups[ON_AMD].jobs.count || groups[ON_SLICE].jobs.count;
    const bool is_named = !d->inquiry.answer && d->inquiry.probes == BIT(PROBE_GPU);
    if (situation == LANDED_WITHOUT)
        return is_named || gpu_is_in_doubt(d);
    if (situation == ON_CPU_NODE)
        return gpu_is_in_doubt(d) && !has_gpu_job && !groups[RUNS_WITHOUT].jobs.count;
    return situation != UNREMARKABLE;
}

static bool is_of_interest(const struct diagnosis *d, const struct job *job)
{
    /* Listing PBS's nodes is slow, and it ties them to no queue by default. */
    if (diagnosis_is_pbs(d) && !job->resources.gpus && !(d->inquiry.probes & BIT(PROBE_GPU)))
        return false;
    if (job->state == JOB_ENDED) /* one that did its work is left in peace */
        return d->inquiry.job && job->nodes && str_eq(job->state_name, "FAILED") &&
               job->claims_no_gpu;
    return job->state == JOB_WAITING ? job->claims_no_gpu : job->state == JOB_RUNNING;
}

static void sort_jobs(struct diagnosis *d, const struct job_list *jobs, const struct job *judged,
                      struct group *groups)
{
    struct map standings = {.arena = d->arena};
    VEC_EACH (item, jobs) {
        const struct job *job = *item;
        if (job == judged || !is_of_interest(d, job))
            continue;
        if (!diagnosis_is_pbs(d) || d->inquiry.probes & BIT(PROBE_GPU))
            diagnosis_need(d, SOURCE_NODES, NULL);
        if (diagnosis_is_pbs(d) && job->claims_no_gpu)
            diagnosis_need(d, SOURCE_PARTITIONS, NULL);
        const char *request = request_key(d->arena, job);
        struct map_entry *entry = map_put(&standings, request);
        struct standing *standing = entry->value;
        if (!standing) {
            standing = entry->value = arena_alloc(d->arena, sizeof *standing);
            *standing = judge(d, job);
        }
        struct group *group = &groups[standing->situation];
        if (!group->jobs.count)
            *group = (struct group){.request = request, .node = standing->node};
        *VEC_ADD(d->arena, &group->jobs) = job;
        if (str_eq(request, group->request))
            *VEC_ADD(d->arena, &group->alike) = job;
    }
}

void gpu_judge_jobs(struct diagnosis *d, const struct job *judged)
{
    struct job_list jobs = {0};
    struct group groups[SITUATION_COUNT] = {0};
    if (!jobs_select(d, &jobs))
        return;
    sort_jobs(d, &jobs, judged, groups);
    for (enum situation situation = 0; situation < SITUATION_COUNT; situation++) {
        const struct group *group = &groups[situation];
        /* The shell is asked for only so that the site's switch for this check is heeded. */
        if (!group->jobs.count || !is_worth_saying(d, situation, groups) ||
            !diagnosis_need(d, SOURCE_GPU_SHELL, NULL))
            continue;
        struct finding *finding = add(d, situation, group);
        if (situation == LANDED_WITHOUT && !gpu_is_in_doubt(d))
            finding->severity = SEVERITY_INFO;
        if (group->jobs.items[0]->is_foreign)
            finding->fixes.count = 0;
        mention_the_rest(d, finding, &group->jobs);
    }
}
