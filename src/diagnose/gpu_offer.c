/* The GPUs that the user can get: which to ask for, and how many are free. */
#include "base/buf.h"
#include "base/map.h"
#include "diagnose/fit.h"
#include "diagnose/gpu.h"
#include "diagnose/limits.h"
#include "model/offer.h"

#define SHELL_TIME (30 * MINUTE)

/* Each outweighs all those after it. */
enum merit {
    MERIT_VENDOR = 1 << 6,
    MERIT_SAME_PARTITION = 1 << 5,
    MERIT_RUNS_CUDA = 1 << 4,
    MERIT_USUAL_ACCOUNT = 1 << 3,
    MERIT_WHOLE = 1 << 2,
    MERIT_FREE = 1 << 1,
    MERIT_DEFAULT_PARTITION = 1 << 0,
};

static int64_t free_on(const struct node *node, const struct gpu_set *set)
{
    return node->takes_jobs && node->idle_cpus > 0 && set->count > set->used
               ? set->count - set->used
               : 0;
}

static const char *gres_of(struct arena *arena, const char *type)
{
    return type ? arena_printf(arena, "gpu:%s:1", type) : "gpu:1";
}

/* `job` with one GPU on each node. */
static struct job with_gpu(struct arena *arena, struct job job, const char *type)
{
    const long long count = job.resources.nodes;
    struct buf listed = {.arena = arena};
    buf_puts(&listed, job.resources.listed ? job.resources.listed : "");
    buf_printf(&listed, ",gres/gpu=%lld", count);
    if (type)
        buf_printf(&listed, ",gres/gpu:%s=%lld", type, count);
    job.resources.listed = buf_text(&listed);
    job.resources.gpus = count;
    job.resources.gpu_type = type;
    job.has_gpus_per_node = true;
    return job;
}

/* The user's defaults are not known, so an account is named unless any of theirs would do, and a
 * QOS wherever the partition takes only some. */
static void choose_membership(const struct snapshot *snapshot, const struct partition *partition,
                              struct gpu_choice *choice)
{
    const char *open = NULL;
    bool is_any_refused = false;
    VEC_EACH (member, &snapshot->associations) {
        if (!member->user)
            continue;
        if (!offer_is_open(snapshot, partition, member->account, NULL))
            is_any_refused = true;
        else if (!open)
            open = member->account;
    }
    choice->account = is_any_refused ? open : NULL;
    VEC_EACH (grant, &snapshot->grants)
        VEC_EACH (qos, &grant->qoses)
            if (!choice->qos && str_eq(grant->account, open) &&
                strings_has(&partition->qoses.allowed, *qos))
                choice->qos = *qos;
}

static bool would_run(struct diagnosis *d, const struct partition *partition,
                      const struct gpu_choice *choice, const char *type)
{
    struct job shell = job_named("0");
    shell.resources = (struct resources){.cpus = 1, .nodes = 1, .listed = "cpu=1,node=1"};
    shell.tasks = shell.min_cpus_per_node = shell.max_nodes = 1;
    shell.time_limit = choice->time_limit;
    shell.account = choice->account;
    shell.qos = choice->qos;
    shell = with_gpu(d->arena, shell, type);
    const enum misfit_kind misfit = fit_check(d->arena, d->snapshot, &shell, partition).kind;
    return misfit <= MISFIT_UNCERTAIN && !limits_forbid(d->arena, d->snapshot, &shell, partition);
}

/* What one type of GPU in one partition is worth by itself. */
static int merit_of(const struct diagnosis *d, const struct partition *partition, const char *type,
                    enum gpu_vendor *vendor)
{
    const char *example = NULL;
    bool is_free = false;
    VEC_EACH (node, &d->snapshot->nodes) {
        VEC_EACH (set, &node->gpus) {
            if (!str_eq(set->type, type) || !strings_has(&node->partitions, partition->name))
                continue;
            example = node->name;
            is_free |= free_on(node, set) > 0;
        }
    }
    *vendor = gpu_vendor_of(d, example, type);
    return (*vendor <= VENDOR_NVIDIA ? MERIT_RUNS_CUDA : 0) +
           (gpu_type_is_slice(type) ? 0 : MERIT_WHOLE) + (is_free ? MERIT_FREE : 0) +
           (partition->is_default ? MERIT_DEFAULT_PARTITION : 0);
}

struct gpu_choice gpu_choose(struct diagnosis *d, const struct job *job, enum gpu_vendor vendor)
{
    struct gpu_choice best = {0};
    int most = -1;
    if (d->snapshot->scheduler != SCHEDULER_SLURM)
        return best;
    partitions_need(d, job && job->user ? job->user : d->snapshot->user);
    const struct offers offers = offer_list(d->arena, d->snapshot);
    VEC_EACH (offer, &offers) {
        const struct partition *partition = offer->partition;
        const bool is_short = offer->max_time != UNKNOWN && offer->max_time < SHELL_TIME;
        struct gpu_choice choice = {.partition = partition->name,
                                    .time_limit = is_short ? offer->max_time : SHELL_TIME};
        choose_membership(d->snapshot, partition, &choice);
        VEC_EACH (set, &offer->gpus) {
            int merit = merit_of(d, partition, set->type, &choice.vendor);
            merit += (vendor && choice.vendor == vendor ? MERIT_VENDOR : 0) +
                     (job && str_eq(job->partition, partition->name) ? MERIT_SAME_PARTITION : 0) +
                     (choice.account ? 0 : MERIT_USUAL_ACCOUNT);
            if (merit > most && partition->is_up && set->count != 0 &&
                would_run(d, partition, &choice, set->type)) {
                most = merit;
                best = choice;
                best.gres = gres_of(d->arena, set->type);
            }
        }
    }
    return best;
}

const char *gpu_choose_for_waiting(struct diagnosis *d, const struct job *job)
{
    const char *gres = NULL;
    int most = -1;
    const struct strings names = str_split(d->arena, job->partition, ",");
    VEC_EACH (name, &names) {
        const struct partition *partition = snapshot_partition(d->snapshot, *name);
        if (!partition)
            continue;
        const struct offer offer = offer_of(d->arena, d->snapshot, partition);
        VEC_EACH (set, &offer.gpus) {
            enum gpu_vendor vendor = VENDOR_UNKNOWN;
            const int merit = merit_of(d, partition, set->type, &vendor);
            const struct job changed = with_gpu(d->arena, *job, set->type);
            if (merit > most && fit_is_certain(d->arena, d->snapshot, &changed, partition)) {
                most = merit;
                gres = gres_of(d->arena, set->type);
            }
        }
    }
    return gres;
}

const char *gpu_options(struct arena *arena, const struct gpu_choice *choice)
{
    struct buf options = {.arena = arena};
    buf_printf(&options, "--partition=%s --gres=%s", str_shell_word(arena, choice->partition),
               str_shell_word(arena, choice->gres));
    if (choice->account)
        buf_printf(&options, " --account=%s", str_shell_word(arena, choice->account));
    if (choice->qos)
        buf_printf(&options, " --qos=%s", str_shell_word(arena, choice->qos));
    return buf_text(&options);
}

void gpu_fix_shell(struct diagnosis *d, struct finding *finding, const struct gpu_choice *choice)
{
    if (!choice->partition)
        return;
    if (choice->account)
        diagnosis_say(d, finding,
                      SAY("A job in {partition} would be charged to account {account}.",
                          TEXT("partition", choice->partition), TEXT("account", choice->account)));
    const char *command =
        arena_printf(d->arena, "srun %s --time=%s --pty bash", gpu_options(d->arena, choice),
                     units_clock(d->arena, choice->time_limit));
    /* Under a job's variables, even an ended one's, srun tries to add a step to that job. */
    diagnosis_fix(d, finding,
                  d->snapshot->gpu_shell.values[GPU_SLURM_JOB]
                      ? SAY("For a shell with a GPU in a new job, run this in a new terminal on "
                            "the login node:")
                      : SAY("For a shell with a GPU in a new job:"),
                  command);
}

struct stock {
    int64_t total;
    int64_t free;
    struct strings partitions;
};

/* By type. A node in several partitions counts once. */
static struct map take_stock(struct diagnosis *d)
{
    struct map stocks = {.arena = d->arena};
    const struct offers offers = offer_list(d->arena, d->snapshot);
    VEC_EACH (node, &d->snapshot->nodes) {
        VEC_EACH (set, &node->gpus) {
            struct stock *stock = NULL;
            VEC_EACH (offer, &offers) {
                const char *name = offer->partition->name;
                if (!offer->partition->is_up || !strings_has(&node->partitions, name))
                    continue;
                struct map_entry *entry = map_put(&stocks, set->type ? set->type : "GPU");
                if (!entry->value)
                    entry->value = arena_alloc(d->arena, sizeof *stock);
                stock = entry->value;
                strings_add_new(d->arena, &stock->partitions, name);
            }
            if (stock) {
                stock->total += set->count;
                stock->free += free_on(node, set);
            }
        }
    }
    return stocks;
}

void gpu_count_free(struct diagnosis *d)
{
    if (!str_eq(d->inquiry.answer, finding_type(FINDING_GPU_FREE)->answer) ||
        !snapshot_has(d->snapshot, SOURCE_NODES))
        return;
    const struct map stocks = take_stock(d);
    struct stock all = {0};
    VEC_EACH (entry, &stocks.entries) {
        all.total += ((const struct stock *)entry->value)->total;
        all.free += ((const struct stock *)entry->value)->free;
    }
    struct finding *finding = diagnosis_add(
        d, FINDING_GPU_FREE, NULL,
        diagnosis_is_pbs(d)
            ? SAY("GPUs free now in the queues that take your jobs: {free} of {total}.",
                  NUMBER("free", all.free), NUMBER("total", all.total))
        : all.total ? SAY("GPUs free now in the partitions that take your jobs: {free} of {total}.",
                          NUMBER("free", all.free), NUMBER("total", all.total))
                    : SAY("No partition with GPUs is known to take your jobs now."));
    VEC_EACH (entry, &stocks.entries) {
        const struct stock *stock = entry->value;
        /* TRANSLATORS: free GPUs of one model, as in "a100: 3 of 16, in gpu, long." */
        diagnosis_say(d, finding,
                      SAY("{type}: {free} of {total}, in {partitions}.", TEXT("type", entry->key),
                          NUMBER("free", stock->free), NUMBER("total", stock->total),
                          TEXT("partitions", strings_join(d->arena, &stock->partitions, ", "))));
    }
}
