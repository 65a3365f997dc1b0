/* Output that is still on a PBS job's first node. Jobs on one node share one finding. */
#include "diagnose/pbs.h"

#include "base/buf.h"
#include "diagnose/job_group.h"

#include <string.h>

/* A copy that fails takes 32 s at least, and one that works a second or two. */
enum { SLOW_COPY_SECONDS = 20, MAX_FETCHED_JOBS = 10 };

struct stranded {
    enum finding_kind kind;
    struct job_list jobs;
};

static bool is_kept(const struct job *job, char stream)
{
    const char *kept = job->copy_back.kept;
    return kept && strchr(kept, stream) && !strchr(kept, 'd');
}

/* Whether the job has a file of its own for stream 'o' or 'e'. */
static bool has_stream(const struct job *job, char stream)
{
    return !str_eq(job->copy_back.joined, stream == 'o' ? "eo" : "oe");
}

static bool is_spooled(const struct job *job, char stream)
{
    return copy_back_takes(&job->copy_back, stream);
}

static enum finding_kind kind_of(const struct diagnosis *d, const struct job *job)
{
    const bool never_ran = job->outcome.pbs_code < 0 && job->outcome.pbs_code >= -3;
    if (never_ran)
        return FINDING_KIND_COUNT;
    if (job->state == JOB_ENDED && job->copy_back.status == STAGE_OUT_FAILED)
        return FINDING_OUTPUT_UNDELIVERED;
    if (!job->copy_back.node)
        return FINDING_KIND_COUNT;
    if (job->state == JOB_FINISHING && job->end > 0 &&
        d->snapshot->now - job->end > SLOW_COPY_SECONDS)
        return FINDING_OUTPUT_DELAYED;
    if (job->state == JOB_ENDED && (is_kept(job, 'o') || is_kept(job, 'e')) &&
        (d->inquiry.job || d->inquiry.answer))
        return FINDING_OUTPUT_KEPT;
    return FINDING_KIND_COUNT;
}

/* The first file that fails is moved to undelivered, and the one after it is not even tried. */
static const char *path_of(const struct diagnosis *d, const struct job *job, const char *id,
                           char stream)
{
    const bool is_moved = job->state == JOB_ENDED && (stream == 'o' || !is_spooled(job, 'o'));
    const char *home = d->snapshot->pbs.home;
    return arena_printf(d->arena, "%s/%s/%s.%s", home ? home : "/var/spool/pbs",
                        is_moved ? "undelivered" : "spool", id, stream == 'o' ? "OU" : "ER");
}

/* As a pattern for the node's shell or sftp, to which a subjob's brackets are special. */
static const char *id_pattern(struct arena *arena, const struct job *job, bool is_whole_array)
{
    const char *index = job_task_index(job);
    if (!index)
        return job->id;
    return arena_printf(arena, "%s\\[%s\\%s", str_until(arena, job->id, "["),
                        is_whole_array ? "*" : str_until(arena, index, "]"), strchr(index, ']'));
}

static void offer_fetch(struct diagnosis *d, struct finding *finding, const struct job_list *jobs)
{
    struct arena *arena = d->arena;
    const char *node = jobs->items[0]->copy_back.node;
    struct strings ids = {0};
    struct strings paths = {0};
    VEC_EACH (job, jobs) {
        const char *id = id_pattern(arena, *job, jobs->count > MAX_FETCHED_JOBS);
        strings_add_new(arena, &ids, id);
        if (ids.count > MAX_FETCHED_JOBS) {
            diagnosis_say(d, finding,
                          SAY("The commands below are for only some of them. For another, give its "
                              "id to `hpchelp job`."));
            break;
        }
        for (const char *stream = "oe"; *stream; stream++)
            if (is_spooled(*job, *stream))
                strings_add_new(arena, &paths, path_of(d, *job, id, *stream));
    }
    if (!paths.count)
        return;
    struct buf sources = {.arena = arena};
    VEC_EACH (path, &paths)
        buf_join(&sources, " ", str_shell_word(arena, arena_printf(arena, "%s:%s", node, *path)));
    diagnosis_fix(d, finding, SAY("To copy the files into the current folder:"),
                  arena_printf(arena, "scp -p %s .", buf_text(&sources)));
    if (finding->kind != FINDING_OUTPUT_UNDELIVERED)
        return;
    const char *script =
        arena_printf(arena, "cp -p %s \"$PBS_O_WORKDIR\"", strings_join(arena, &paths, " "));
    diagnosis_fix(d, finding,
                  SAY("If you may not log in to the node, but it shares the current folder, a "
                      "small job can copy them:"),
                  arena_printf(arena,
                               "echo %s | qsub -j oe -k oe -l select=1:ncpus=1:host=%s -l "
                               "walltime=00:05:00",
                               str_shell_word(arena, script), node));
}

static void say_places(struct diagnosis *d, struct finding *finding, const struct job *job)
{
    const struct value node = TEXT("node", job->copy_back.node);
    const struct value output = TEXT("output", path_of(d, job, job->id, 'o'));
    const struct value errors = TEXT("errors", path_of(d, job, job->id, 'e'));
    if (is_spooled(job, 'o') && is_spooled(job, 'e'))
        diagnosis_say(d, finding,
                      SAY("On node {node}, its output is in `{output}` and its errors are in "
                          "`{errors}`.",
                          node, output, errors));
    else if (is_spooled(job, 'o') || is_spooled(job, 'e'))
        diagnosis_say(d, finding,
                      SAY("The file is on node {node}, in `{path}`.", node,
                          TEXT("path", is_spooled(job, 'o') ? output.text : errors.text)));
    if (job->state == JOB_ENDED && is_spooled(job, 'o') && is_spooled(job, 'e'))
        diagnosis_say(d, finding,
                      SAY("If the output did arrive, look for the errors in `undelivered` too."));
}

static struct finding *explain_undelivered(struct diagnosis *d, const struct job *job)
{
    const struct copy_back *files = &job->copy_back;
    const struct destination *to = is_spooled(job, 'o') ? &files->output : &files->error;
    struct finding *finding = diagnosis_add(
        d, FINDING_OUTPUT_UNDELIVERED, job,
        SAY("Job {job} has ended, but PBS could not copy its output back.", diagnosis_job(d, job)));
    finding->evidence = "Stageout_status = 0";
    finding->ended = job->end > 0 ? job->end : 1;
    if (job->outcome.ending == ENDING_COMPLETED)
        diagnosis_say(d, finding,
                      SAY("Its script succeeded, so there is no need to run it again."));
    if (to->host && to->path)
        diagnosis_say(d, finding,
                      SAY("It was meant for `{path}` on {host}.", TEXT("path", to->path),
                          TEXT("host", to->host)));
    return finding;
}

static struct finding *explain_delayed(struct diagnosis *d, const struct job *job)
{
    struct finding *finding =
        diagnosis_add(d, FINDING_OUTPUT_DELAYED, job,
                      SAY("Job {job} stopped {time} ago and is still in state `E`, in which PBS "
                          "copies its output back.",
                          diagnosis_job(d, job), DURATION("time", d->snapshot->now - job->end)));
    finding->evidence = job->state_name;
    diagnosis_say(d, finding,
                  SAY("Unless the files are large, the copy is failing. When PBS gives up, it "
                      "moves the output to `undelivered` on the node."));
    return finding;
}

/* With -k, the files are named as by default, whatever -o and -e say. */
static struct finding *explain_kept(struct diagnosis *d, const struct job *job)
{
    const char *index = job_task_index(job);
    const char *name = arena_printf(d->arena, "%s/%s.%c%s%s%s", job->work_dir ? job->work_dir : "~",
                                    job->name ? job->name : "*",
                                    is_kept(job, 'o') && has_stream(job, 'o') ? 'o' : 'e',
                                    str_until(d->arena, job->id, ".["), index ? "." : "",
                                    index ? str_until(d->arena, index, "]") : "");
    struct finding *finding = diagnosis_add(
        d, FINDING_OUTPUT_KEPT, job,
        SAY("Job {job} was submitted with `-k`, so its output stays on node {node}, "
            "in `{path}`, whatever `-o` and `-e` say.",
            diagnosis_job(d, job), TEXT("node", job->copy_back.node), TEXT("path", name)));
    finding->evidence = arena_printf(d->arena, "Keep_Files = %s", job->copy_back.kept);
    diagnosis_fix(d, finding, SAY("If that folder is not shared with this machine:"),
                  arena_printf(d->arena, "scp -p %s .",
                               str_shell_word(d->arena, arena_printf(d->arena, "%s:%s",
                                                                     job->copy_back.node, name))));
    /* The node's shell would read such a name again. */
    if (str_shell_word(d->arena, name) != name)
        finding->fixes.count = 0;
    return finding;
}

static void explain(struct diagnosis *d, const struct stranded *group)
{
    const struct job *job = group->jobs.items[0];
    struct finding *finding = group->kind == FINDING_OUTPUT_KEPT      ? explain_kept(d, job)
                              : group->kind == FINDING_OUTPUT_DELAYED ? explain_delayed(d, job)
                                                                      : explain_undelivered(d, job);
    /* Whoever misses a file, or sees state E, does not know yet that it is about the copy. */
    const char *asked = d->inquiry.answer;
    if (str_eq(asked, "job-output") ||
        (str_eq(asked, "job-stuck-completing") && group->kind == FINDING_OUTPUT_DELAYED))
        finding->answer = asked;
    const bool is_in_spool = group->kind != FINDING_OUTPUT_KEPT && job->copy_back.node;
    if (is_in_spool) {
        diagnosis_need(d, SOURCE_PBS_HOME, NULL);
        say_places(d, finding, job);
        diagnosis_say(d, finding,
                      SAY("`hpchelp doctor copy-back --node {node}` looks for the cause.",
                          TEXT("node", job->copy_back.node)));
    }
    if (group->jobs.count > 1)
        diagnosis_say(d, finding,
                      SAY_COUNT("In all, {count} job is in this state: {ids}.",
                                "In all, {count} jobs are in this state: {ids}.",
                                job_group_count(&group->jobs),
                                job_group_ids(d->arena, &group->jobs)));
    if (is_in_spool)
        offer_fetch(d, finding, &group->jobs);
    if (job->is_foreign)
        diagnosis_say(d, finding, SAY("It belongs to {user}.", TEXT("user", job->user)));
}

struct job_list pbs_diagnose_output(struct diagnosis *d, const struct job_list *jobs)
{
    struct job_list rest = {0};
    struct map groups = {.arena = d->arena};
    VEC_EACH (item, jobs) {
        const struct job *job = *item;
        const enum finding_kind kind = kind_of(d, job);
        if (kind == FINDING_KIND_COUNT || kind == FINDING_OUTPUT_KEPT ||
            job->outcome.ending > ENDING_COMPLETED)
            *VEC_ADD(d->arena, &rest) = job;
        if (kind == FINDING_KIND_COUNT)
            continue;
        const char *node = job->copy_back.node ? job->copy_back.node : "";
        struct map_entry *entry =
            map_put(&groups, arena_printf(d->arena, "%d %s", (int)kind, node));
        if (!entry->value)
            entry->value = arena_alloc(d->arena, sizeof(struct stranded));
        struct stranded *group = entry->value;
        group->kind = kind;
        *VEC_ADD(d->arena, &group->jobs) = job;
    }
    VEC_EACH (entry, &groups.entries)
        explain(d, entry->value);
    return rest;
}
