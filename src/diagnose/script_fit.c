/* Whether the job that a script describes could ever start. */

#include "diagnose/fit.h"
#include "diagnose/limits.h"
#include "diagnose/script.h"
#include "diagnose/waiting.h"
#include "model/offer.h"
#include "text/unicode.h"

static const struct {
    enum finding_kind kind;
    const char *directives; /* to blame: the first that the script has */
} blames[MISFIT_OUT_OF_SERVICE + 1] = {
    [MISFIT_TIME] = {FINDING_TIME_OVER_LIMIT, "time"},
    [MISFIT_TOO_MANY_NODES] = {FINDING_NODES_OVER_LIMIT, "nodes select nodelist ntasks"},
    [MISFIT_TOO_FEW_NODES] = {FINDING_NODES_OVER_LIMIT, "nodes select partition"},
    [MISFIT_NODE_MEMORY] =
        {FINDING_MEMORY_OVER_LIMIT,
         "mem mem-per-cpu mem-per-gpu select.mem cpus-per-task ntasks-per-node ntasks"},
    [MISFIT_CPUS] = {FINDING_CPUS_OVER_LIMIT,
                     "cpus-per-task cpus-per-gpu ntasks-per-node ntasks mincpus select ncpus"},
    [MISFIT_GPUS] = {FINDING_GPUS_OVER_LIMIT, "gres gpus gpus-per-node gpus-per-task select"},
    [MISFIT_HARDWARE] = {FINDING_NO_SUCH_NODE, "constraint nodelist nodes partition gres"},
};

/* The most CPUs, or GPUs of that type, on one of the partition's nodes. */
static int64_t most_on_a_node(const struct snapshot *snapshot, const struct partition *partition,
                              bool counts_gpus, const char *type)
{
    int64_t most = UNKNOWN;
    VEC_EACH (node, &snapshot->nodes) {
        const int64_t count = counts_gpus ? gpu_sets_count(&node->gpus, type) : node->cpus;
        if (partition && strings_has(&node->partitions, partition->name) && count > most)
            most = count;
    }
    return most;
}

/* Tasks that one node cannot hold take more nodes. */
static void spread(const struct snapshot *snapshot, struct job_request *request,
                   const struct partition *partition)
{
    const int64_t room = most_on_a_node(snapshot, partition, false, NULL) / request->cpus_per_task;
    if (request->max_nodes != UNKNOWN || room <= 0 || (request->tasks - 1) / room < request->nodes)
        return;
    const int64_t nodes = (request->tasks - 1) / room + 1;
    if (request->has_gpus_per_node)
        request->gpus = units_multiply(request->gpus / request->nodes, nodes);
    if (request->memory_per_node > 0)
        request->memory = units_multiply(request->memory_per_node, nodes);
    request->nodes = nodes;
}

struct job_request script_complete(const struct snapshot *snapshot, const struct job_script *script,
                                   const struct job_request *request,
                                   const struct partition *partition)
{
    struct job_request whole = *request;
    if (!script_is_here(snapshot, script))
        return whole;
    if (!partition) {
        partition = script_partition(snapshot, request->partition);
        spread(snapshot, &whole, partition);
    }
    int64_t per_cpu = partition ? partition->default_memory_per_cpu : UNKNOWN;
    if (per_cpu == UNKNOWN && !snapshot_has(snapshot, SOURCE_PARTITIONS))
        per_cpu = snapshot->site.memory_per_cpu;
    if (whole.memory == UNKNOWN && per_cpu > 0 && per_cpu != UNLIMITED) {
        whole.memory_per_cpu = per_cpu;
        whole.memory = units_multiply(per_cpu, whole.cpus);
    }
    if (partition && !whole.partition)
        whole.partition = partition->name;
    if (partition && whole.time == UNKNOWN)
        whole.time = partition->default_time;
    return whole;
}

static const char *sole_account(const struct snapshot *snapshot)
{
    const char *account = NULL;
    VEC_EACH (member, &snapshot->associations) {
        if (member->user && account && !str_eq(account, member->account))
            return NULL;
        account = member->user ? member->account : account;
    }
    return account;
}

static struct job job_of(struct review *r, const struct partition *partition)
{
    const struct job_request request =
        script_complete(r->d->snapshot, r->script, r->job, partition);
    const int64_t memory =
        request.memory == UNLIMITED || request.memory == UNKNOWN ? 0 : request.memory;
    struct job job = job_named("");
    job.partition = request.partition;
    job.account = request.account ? request.account : sole_account(r->d->snapshot);
    job.qos = request.qos;
    job.resources = (struct resources){
        request.cpus,
        memory,
        request.nodes,
        request.gpus,
        request.gpu_type,
        arena_printf(r->arena, "cpu=%lld,mem=%lld,node=%lld,gres/gpu=%lld", (long long)request.cpus,
                     (long long)(memory / MIB), (long long)request.nodes, (long long)request.gpus)};
    job.has_gpus_per_node = request.has_gpus_per_node;
    job.tasks = request.max_nodes == UNKNOWN && request.tasks == 1 ? UNKNOWN : request.tasks;
    job.max_nodes = request.max_nodes;
    job.min_cpus_per_node = request.cpus_per_node;
    if (request.max_nodes > 0 && request.cpus / request.max_nodes > job.min_cpus_per_node)
        job.min_cpus_per_node = request.cpus / request.max_nodes;
    job.memory_per_cpu = request.memory_per_cpu > 0 ? request.memory_per_cpu : 0;
    job.memory_per_node = request.memory_per_node > 0 ? request.memory_per_node
                          : job.memory_per_cpu || request.max_nodes <= 0
                              ? 0
                              : memory / request.max_nodes;
    /* Unlimited time and --time-min are cut down to what the partition allows. */
    job.time_limit =
        r->job->time == UNLIMITED || script_find(r->script, "time-min") ? UNKNOWN : r->job->time;
    job.features = request.features;
    job.required_nodes = request.node_list;
    job.reservation = script_find(r->script, "reservation") ? "" : NULL;
    return job;
}

static struct misfit misfit_in(struct review *r, const struct job *job,
                               const struct partition *partition)
{
    const struct snapshot *snapshot = r->d->snapshot;
    const struct misfit misfit = fit_check(r->arena, snapshot, job, partition);
    const bool is_live = snapshot_has(snapshot, SOURCE_PARTITIONS);
    if (misfit.kind != (is_live ? MISFIT_HARDWARE : MISFIT_UNCERTAIN))
        return misfit;
    int64_t gpus = most_on_a_node(snapshot, partition, true, job->resources.gpu_type);
    if (!is_live && partition->gpus.count)
        gpus = partition->gpus.items[0].count;
    else if (!is_live && strings_has(&snapshot->site.partitions_without_gpus, partition->name))
        gpus = 0;
    const int64_t asked = job->has_gpus_per_node || job->max_nodes > 0 || !gpus
                              ? job->resources.gpus / job->resources.nodes
                              : 0;
    return gpus != UNKNOWN && asked > gpus ? (struct misfit){MISFIT_GPUS, asked, gpus} : misfit;
}

static void say_default_memory(struct review *r, struct finding *finding, const struct job *job)
{
    if (r->job->memory == UNKNOWN && r->is_slurm)
        diagnosis_say(r->d, finding,
                      SAY("With no `--mem`, each CPU brings {size} of memory.",
                          SIZE("size", job->memory_per_cpu)));
}

static void suggest_change(struct review *r, struct finding *finding, const struct job *job,
                           const struct misfit *misfit)
{
    const struct partition *other = fit_elsewhere(r->arena, r->d->snapshot, job);
    const struct directive *time = review_value(r, "time");
    const struct directive *memory = review_value(r, "mem");
    if (!snapshot_has(r->d->snapshot, SOURCE_PARTITIONS) && misfit->kind == MISFIT_GPUS)
        VEC_EACH (partition, &r->d->snapshot->site.partitions)
            if (partition->gpus.count && misfit_in(r, job, partition).kind == MISFIT_UNCERTAIN)
                other = partition;
    if (other && r->is_slurm)
        diagnosis_say(
            r->d, finding,
            SAY("It would fit with `{line}`.",
                TEXT("line", arena_printf(r->arena, "#SBATCH --partition=%s", other->name))));
    else if (misfit->kind == MISFIT_TIME && time && r->is_slurm)
        review_suggest(r, finding, time->value_span, units_clock(r->arena, misfit->allowed));
    else if (misfit->kind == MISFIT_NODE_MEMORY && memory && r->is_slurm)
        review_suggest(r, finding, memory->value_span,
                       units_size_option(r->arena, misfit->allowed));
}

static void add_misfit(struct review *r, const struct job *job, const struct misfit *misfit,
                       const char *partition)
{
    const struct value name = TEXT("partition", partition);
    const struct value queue = TEXT("queue", partition);
    const struct value asked =
        PHRASE("asked", waiting_misfit_amount(r->arena, misfit, misfit->asked));
    const struct value allowed =
        PHRASE("allowed", waiting_misfit_amount(r->arena, misfit, misfit->allowed));
    /* TRANSLATORS: {asked} and {allowed} are amounts, such as "2 h" or "16 CPUs". */
    const struct phrase *sentence =
        !partition
            ? SAY("The job asks for {asked}, and this cluster allows {allowed}.", asked, allowed)
        : !r->is_slurm && misfit->kind == MISFIT_HARDWARE
            ? SAY("Queue {queue} has no nodes with all that the job asks for.", queue)
        : !r->is_slurm && misfit->kind != MISFIT_TOO_FEW_NODES
            ? SAY("The job asks for {asked}, and queue {queue} allows {allowed}.", asked, allowed,
                  queue)
        : misfit->kind == MISFIT_HARDWARE
            ? SAY("Partition {partition} has no nodes with all that the job asks for.", name)
        : misfit->kind == MISFIT_TOO_FEW_NODES
            ? SAY("The job asks for {asked}, and partition {partition} requires at least "
                  "{allowed}.",
                  asked, allowed, name)
            : SAY("The job asks for {asked}, and partition {partition} allows {allowed}.", asked,
                  allowed, name);
    const bool is_default = partition && !r->job->partition;
    struct finding *finding =
        review_add(r, is_default ? FINDING_DEFAULT_PARTITION_UNFIT : blames[misfit->kind].kind,
                   review_place(r, blames[misfit->kind].directives), sentence);
    finding->answer = finding_type(blames[misfit->kind].kind)->answer;
    if (misfit->kind == MISFIT_NODE_MEMORY)
        say_default_memory(r, finding, job);
    if (is_default)
        diagnosis_say(
            r->d, finding,
            r->is_slurm
                ? SAY("The script names no partition, so it gets the default, {partition}.", name)
                : SAY("The script names no queue, so it gets the default, {queue}.", queue));
    if (is_default && review_is_given_outside(r, "--partition* -p* -q"))
        finding->severity = SEVERITY_INFO;
    suggest_change(r, finding, job, misfit);
}

/* The pack's limits for any one job. */
static void check_site_limits(struct review *r)
{
    const struct site *site = &r->d->snapshot->site;
    const struct job job = job_of(r, NULL);
    const struct misfit limits[] = {
        {MISFIT_TIME, job.time_limit, site->max_time},
        {MISFIT_CPUS, job.resources.cpus, site->max_cpus},
        {MISFIT_NODE_MEMORY, job.resources.memory / job.resources.nodes, site->max_memory},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].allowed != UNKNOWN && limits[i].asked > limits[i].allowed)
            add_misfit(r, &job, &limits[i], NULL);
}

static bool is_closed(struct review *r, const struct job *job, const struct partition *partition)
{
    const struct snapshot *snapshot = r->d->snapshot;
    const bool is_known =
        snapshot_has(snapshot, SOURCE_LIMITS) && !job->reservation &&
        (!partition->groups.allowed.count || snapshot_has(snapshot, SOURCE_GROUPS)) &&
        (!partition->qoses.allowed.count || snapshot_has(snapshot, SOURCE_GRANTS));
    return is_known &&
           !offer_is_open(snapshot, partition,
                          job->account ? unicode_fold(r->arena, job->account) : NULL, job->qos);
}

static void check_policy(struct review *r, const struct job *job, const struct partition *partition)
{
    static const char *const blamed[][2] = {{"wall", "time"},
                                            {"cpu", "cpus-per-task ntasks ntasks-per-node"},
                                            {"mem", "mem mem-per-cpu"},
                                            {"node", "nodes"},
                                            {"gres/gpu", "gres gpus gpus-per-node"}};
    const struct value name = TEXT("partition", partition->name);
    const struct obstacle obstacle =
        limits_first_forbidding(r->arena, r->d->snapshot, job, partition);
    if (is_closed(r, job, partition)) {
        review_add(
            r, FINDING_PARTITION_CLOSED, review_place(r, "partition account qos"),
            SAY("Partition {partition} is not open to you with this account and QOS.", name));
    } else if (obstacle.limit) {
        const char *directives = "qos account";
        for (size_t i = 0; i < COUNT_OF(blamed); i++)
            if (str_eq(obstacle.limit->kind.resource, blamed[i][0]))
                directives = arena_printf(r->arena, "%s qos account", blamed[i][1]);
        /* TRANSLATORS: {rule} is "QOS normal allows 4 GPUs per user". */
        review_add(r, FINDING_POLICY_LIMIT, review_place(r, directives),
                   SAY("The job asks for {asked}, and {rule}.",
                       PHRASE("rule", waiting_limit_rule(r->arena, obstacle.limit)),
                       PHRASE("asked", waiting_limit_amount(r->arena, &obstacle.limit->kind,
                                                            obstacle.asked))))
            ->severity = obstacle.kind == OBSTACLE_FOR_EVER ? SEVERITY_ERROR : SEVERITY_WARNING;
    } else if (!partition->is_up) {
        review_add(r, FINDING_PARTITION_CLOSED, review_place(r, "partition"),
                   SAY("Partition {partition} is `{state}`, so the job cannot start until staff "
                       "reopen it.",
                       name, TEXT("state", partition->state)))
            ->severity = str_eq(partition->state, "DOWN") ? SEVERITY_WARNING : SEVERITY_ERROR;
    } else if (!r->job->partition) {
        struct finding *finding = review_add(
            r, FINDING_DEFAULT_PARTITION, (struct span){0},
            SAY("The script names no partition, so it gets the default, {partition}.", name));
        if (r->job->time == UNKNOWN && partition->default_time > 0 &&
            partition->default_time != UNLIMITED)
            diagnosis_say(r->d, finding,
                          SAY("With no `--time`, the job is stopped after {time}.",
                              DURATION("time", partition->default_time)));
    }
}

/* Unless they are scattered, PBS may put several chunks on one node. */
static void share_nodes(const struct review *r, struct job *job)
{
    const struct directive *place = script_find(r->script, "place");
    if (r->is_slurm || job->resources.nodes < 2 || !script_find(r->script, "select") ||
        !snapshot_has(r->d->snapshot, SOURCE_NODES) ||
        (place && script_matches("*scatter*", place->value)))
        return;
    job->resources.nodes = 1;
    job->has_gpus_per_node = false;
}

void review_fit(struct review *r)
{
    struct strings names = str_split(r->arena, r->job->partition, ",");
    const size_t before = r->d->findings.count;
    if (!names.count)
        strings_add(r->arena, &names, NULL);
    /* One partition that takes the job is enough. */
    for (size_t i = names.count; i-- > 0;) {
        const struct partition *partition = script_partition(r->d->snapshot, names.items[i]);
        r->d->findings.count = before;
        if (!partition)
            break;
        struct job job = job_of(r, partition);
        share_nodes(r, &job);
        const struct misfit misfit = misfit_in(r, &job, partition);
        if (blames[misfit.kind].directives)
            add_misfit(r, &job, &misfit, partition->name);
        else if (r->is_slurm)
            check_policy(r, &job, partition);
        else
            review_queue(r, partition);
        if (r->d->findings.count == before)
            break;
    }
    if (!snapshot_has(r->d->snapshot, SOURCE_PARTITIONS))
        check_site_limits(r);
}
