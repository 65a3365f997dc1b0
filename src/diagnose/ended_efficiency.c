/* What a job used of its request, and the request to make next. */
#include "diagnose/ended.h"

#include "base/buf.h"
#include "diagnose/usage.h"

#define LONG_ENOUGH (5 * MINUTE) /* for samples, usually 30 s apart, to mean something */
#define TIME_STEP (15 * MINUTE)
#define WASTED_MEMORY (4 * GIB)
#define WASTED_MEMORY_IF_BRIEF (16 * GIB)
#define USUAL_MEMORY_PER_CPU (4 * GIB) /* where the partition's default is not known */

enum {
    LOW_MEMORY_PERCENT = 25,
    LOW_CPU_PERCENT = 35, /* one thread on a core that counts as two CPUs is 50% */
    WASTED_CPUS = 2,
};

struct review {
    struct diagnosis *d;
    const struct job *job;
    struct usage used;
    int64_t tasks; /* of its array, that were measured */
    bool is_whole; /* and those are all */
    bool is_clean; /* it did all its work, so that its figures are a guide */
};

static int64_t percent_of(int64_t part, int64_t whole)
{
    return units_multiply(part, 100) / whole;
}

static struct value share(struct arena *arena, int64_t percent)
{
    /* TRANSLATORS: fills {share} in "Memory: … ({share})" and "CPUs: {share} of …". */
    const struct phrase *tiny = SAY("under 1%");
    return percent < 1 ? PHRASE("share", phrase_keep(arena, tiny))
                       : PERCENT("share", percent < 100 ? percent : 100);
}

/* Half as much again, rounded up to a step. */
static int64_t with_margin(int64_t amount, int64_t step)
{
    return units_multiply(amount / step + (amount % step + amount / 2) / step + 1, step);
}

static struct review review_of(struct diagnosis *d, const struct end *end,
                               const struct job_list *jobs)
{
    const struct job *job = end->job;
    struct review review = {d, job,  usage_of(d->arena, job),
                            1, true, end->kind == FINDING_JOB_COMPLETED};
    VEC_EACH (item, jobs) {
        const struct job *other = *item;
        if (other == job || !job_task_index(job) || !str_eq(other->family, job->family))
            continue;
        const struct usage used = usage_of(d->arena, other);
        usage_raise(&review.used, &used);
        review.tasks += other->outcome.is_measured;
        review.is_whole &= other->outcome.is_measured;
        review.is_clean &= ended_verdict(&(struct end){.job = other}) == FINDING_JOB_COMPLETED;
    }
    VEC_EACH (other, &d->snapshot->jobs)
        review.is_whole &= !str_eq(other->family, job->family) || other->state == JOB_ENDED;
    review.is_whole &= !str_eq(d->inquiry.job, job->id);
    return review;
}

static bool is_brief(const struct review *review)
{
    return review->used.elapsed < LONG_ENOUGH;
}

/* A quick test that takes the defaults has done nothing wrong. */
static bool exceeds_default_memory(const struct review *review)
{
    struct diagnosis *d = review->d;
    const struct job *job = review->job;
    int64_t per_cpu = USUAL_MEMORY_PER_CPU;
    if (snapshot_has(d->snapshot, SOURCE_JOBS) && diagnosis_need(d, SOURCE_PARTITIONS, NULL)) {
        const struct partition *partition = snapshot_partition(d->snapshot, job->partition);
        per_cpu = partition ? partition->default_memory_per_cpu : UNKNOWN;
    }
    return per_cpu > 0 && job->resources.memory > units_multiply(per_cpu, job->resources.cpus);
}

static bool wastes_memory(const struct review *review)
{
    const int64_t given = review->job->resources.memory;
    const int64_t used = review->used.memory;
    const int64_t at_worst = units_multiply(review->used.node_memory, review->job->resources.nodes);
    if (at_worst <= 0 || given <= 0 || percent_of(used, given) >= LOW_MEMORY_PERCENT ||
        at_worst > given / 2)
        return false;
    if (is_brief(review))
        return given - used >= WASTED_MEMORY_IF_BRIEF && exceeds_default_memory(review);
    return given - used >= WASTED_MEMORY;
}

/* With a GPU, the CPUs are there to feed it. */
static bool wastes_cpus(const struct review *review)
{
    const struct resources *given = &review->job->resources;
    return !is_brief(review) && !given->gpus && given->cpus > WASTED_CPUS &&
           review->used.cpu_percent >= 0 && review->used.cpu_percent < LOW_CPU_PERCENT;
}

static void say_figures(const struct review *review, struct finding *finding)
{
    struct diagnosis *d = review->d;
    const struct usage *used = &review->used;
    const struct resources *given = &review->job->resources;
    const int64_t limit = review->job->time_limit;
    if (used->memory <= 0)
        diagnosis_say(d, finding, SAY("Memory: not measured."));
    else if (given->memory <= 0)
        diagnosis_say(d, finding, SAY("Memory: {used}.", SIZE("used", used->memory)));
    else
        diagnosis_say(d, finding,
                      SAY("Memory: {used} of {given} ({share}).", SIZE("used", used->memory),
                          SIZE("given", given->memory),
                          share(d->arena, percent_of(used->memory, given->memory))));
    diagnosis_say(d, finding,
                  used->cpu_percent < 0
                      ? SAY("CPU: not measured.")
                      : SAY_COUNT("CPU: {share} of {count} CPU.", "CPU: {share} of {count} CPUs.",
                                  given->cpus, share(d->arena, used->cpu_percent)));
    if (used->elapsed >= 0 && limit > 0 && limit != UNLIMITED)
        diagnosis_say(d, finding,
                      SAY("Time: {used} of {limit}.", DURATION("used", used->elapsed),
                          DURATION("limit", limit)));
}

static void say_doubts(const struct review *review, struct finding *finding)
{
    struct diagnosis *d = review->d;
    if (review->tasks > 1)
        diagnosis_say(d, finding,
                      SAY_COUNT("These are the highest figures of {count} task of the array.",
                                "These are the highest figures of {count} tasks of the array.",
                                review->tasks));
    if (job_task_index(review->job) && !review->is_whole)
        diagnosis_say(d, finding, SAY("Other tasks of the array may need more."));
    if (review->used.is_partial)
        diagnosis_say(d, finding,
                      SAY("Slurm saw work only on the first of its nodes: the others were idle, or "
                          "their work was not started with `srun`."));
    else if (is_brief(review) && review->used.memory > 0)
        diagnosis_say(d, finding,
                      SAY("In so short a run, the memory's peak may have been missed."));
}

/* The tasks of the step that had most; 1 if the script did the work itself. */
static int64_t most_tasks(const struct job *job)
{
    int64_t most = 1;
    VEC_EACH (step, &job->outcome.steps)
        if (step->is_launched && step->tasks > most)
            most = step->tasks;
    return most;
}

/* Fewer tasks would change the computation, so only the CPUs of each task are cut. */
static const char *next_cpus(const struct review *review)
{
    const struct job *job = review->job;
    const int64_t tasks = most_tasks(job);
    const int64_t each = job->resources.cpus / tasks;
    const int64_t next = units_multiply(each, review->used.cpu_percent) / 80 + 1;
    if (next >= each || (tasks == 1 && job->resources.nodes > 1))
        return NULL;
    return arena_printf(review->d->arena, "--ntasks=%lld --cpus-per-task=%lld", (long long)tasks,
                        (long long)next);
}

static void say_next_request(const struct review *review, struct finding *finding, bool cuts_cpus)
{
    struct diagnosis *d = review->d;
    const struct job *job = review->job;
    const struct usage *used = &review->used;
    struct buf options = {.arena = d->arena};
    const int64_t memory = with_margin(used->node_memory, GIB);
    if (used->node_memory > 0 && !used->is_partial &&
        units_multiply(memory, job->resources.nodes) < job->resources.memory)
        buf_printf(&options, "--mem=%s", units_size_option(d->arena, memory));
    const char *cpus = cuts_cpus ? next_cpus(review) : NULL;
    if (cpus)
        buf_join(&options, " ", cpus);
    const int64_t time = with_margin(used->elapsed, TIME_STEP);
    const bool was_tight = job->time_limit > 0 && percent_of(used->elapsed, job->time_limit) >= 90;
    if (used->elapsed >= 0 && time <= job->time_limit / 2)
        buf_join(&options, " ", arena_printf(d->arena, "--time=%s", units_clock(d->arena, time)));
    if (options.length)
        diagnosis_say(d, finding,
                      SAY("For the same work, ask next time for `{options}`; a smaller request "
                          "often starts sooner.",
                          TEXT("options", buf_text(&options))));
    if (cuts_cpus && !cpus)
        diagnosis_say(d, finding, SAY("Its tasks were mostly idle: try fewer of them."));
    if (was_tight)
        diagnosis_say(d, finding, SAY("It came close to its time limit: allow more next time."));
}

/* Says why there are no figures, where the report does not. */
static void say_unmeasured(struct diagnosis *d, const struct job *job)
{
    if (snapshot_has(d->snapshot, SOURCE_STEPS))
        diagnosis_add(d, FINDING_JOB_EFFICIENCY, job,
                      SAY("The memory and CPU use of job {job} is not measured yet: accounting is "
                          "behind. Ask again in a minute.",
                          diagnosis_job(d, job)));
    else
        diagnosis_add(d, FINDING_JOB_EFFICIENCY, job,
                      SAY("The memory and CPU use of job {job} is not measured: only accounting "
                          "has it.",
                          diagnosis_job(d, job)));
}

void ended_efficiency(struct diagnosis *d, const struct end *end, const struct job_list *jobs)
{
    const struct job *job = end->job;
    const bool is_topic = str_eq(d->inquiry.answer, finding_type(FINDING_JOB_EFFICIENCY)->answer);
    const bool is_asked = d->inquiry.job || is_topic;
    /* The last sample before a kill for memory is misleadingly low. */
    if (job_is_session(job) || end->kind == FINDING_JOB_OUT_OF_MEMORY ||
        (end->kind != FINDING_JOB_COMPLETED && job->elapsed < LONG_ENOUGH && !is_topic) ||
        (!is_asked && !diagnosis_wants(d, FINDING_JOB_OVERSIZED)))
        return;
    if (!job->outcome.is_measured) {
        if (is_asked)
            say_unmeasured(d, job);
        return;
    }
    const struct review review = review_of(d, end, jobs);
    const bool is_guide = review.is_clean && job->is_batch;
    const bool can_judge = is_guide && !review.used.is_partial;
    const bool cuts_cpus = can_judge && wastes_cpus(&review);
    const bool is_wasteful = cuts_cpus || (can_judge && wastes_memory(&review));
    if (!is_wasteful && !is_asked)
        return;
    struct job shown = *job;
    shown.id = review.tasks > 1 ? job->family : job->id;
    const struct value name = diagnosis_job(d, &shown);
    struct finding *finding =
        is_wasteful ? diagnosis_add(d, FINDING_JOB_OVERSIZED, &shown,
                                    SAY("Job {job} asked for much more than it used.", name))
                    : diagnosis_add(d, FINDING_JOB_EFFICIENCY, &shown,
                                    SAY("This is what job {job} used.", name));
    say_figures(&review, finding);
    say_doubts(&review, finding);
    if (is_guide && (is_wasteful || !is_brief(&review)))
        say_next_request(&review, finding, cuts_cpus);
}
