/* Directives that are accepted, but do not mean what their author thinks. */
#include "diagnose/script.h"
#include "read/sbatch.h"
#include "text/unicode.h"

#include <string.h>

enum { LEAST_MIB_PER_CPU = 100, LEAST_MIB = 1000, MAX_LOOK_BACK = 100 };

static void check_memory(struct review *r, const struct directive *directive)
{
    const int64_t number = sbatch_count(directive->value);
    if (number <= 0 || number >= (r->is_slurm ? LEAST_MIB : 16 * MIB))
        return;
    const int64_t cpus = str_eq(directive->name, "mem") ? r->job->cpus_per_node : 1;
    struct finding *finding = review_add(
        r, FINDING_MEM_WITHOUT_UNIT, directive->value_span,
        r->is_slurm
            ? SAY("Without a unit, this is {number} megabytes of memory.", NUMBER("number", number))
            : SAY("Without a unit, this is {number} bytes of memory.", NUMBER("number", number)));
    if (r->is_slurm && number >= LEAST_MIB_PER_CPU * cpus && !r->job->gpus &&
        !script_matches("120 128 180 192", directive->value)) {
        finding->severity = SEVERITY_INFO;
        return;
    }
    const char *unit = r->is_slurm ? "G" : number < LEAST_MIB / 2 ? "gb" : "mb";
    review_mend(r, finding, directive->value_span,
                arena_printf(r->arena, "%s%s", directive->value, unit));
}

static void check_time(struct review *r, const struct directive *directive)
{
    const char *value = directive->value;
    const struct script_line *line = &r->script->lines.items[directive->span.line - 1];
    const char *remark = unicode_fold(r->arena, line->text + line->options_end);
    const bool says_short = script_matches("*min* *minút* *sec* *mm:ss* *分*", remark);
    const bool says_long = script_matches(
        "*hour* *hrs* *day* *hora* *día* *dia* *heure* *jour* *hod* *時間* *日* *[0-9]h* *week*",
        remark);
    const bool is_bare = sbatch_count(value) > 0;
    const char *colon = strchr(value, ':');
    if (strchr(value, '-') || (colon ? strchr(colon + 1, ':') != NULL : !is_bare) ||
        (says_short && !says_long))
        return;
    /* Round numbers of minutes are common in short jobs; nobody asks for 48 of them. */
    const bool is_usual = is_bare ? (r->is_slurm ? !script_matches("24 36 48 72 96 168", value)
                                                 : sbatch_count(value) >= 300)
                                  : script_matches("5:00 05:00 [1-9][05]:00", value);
    const bool is_doubtful =
        !is_usual || (says_long && !says_short && (colon || r->job->time < HOUR));
    if (is_bare && !is_doubtful)
        return;
    const struct value time = DURATION("time", r->is_slurm ? sbatch_time(value) : qsub_time(value));
    struct finding *finding = review_add(
        r, FINDING_TIME_FORMAT_MISREAD, directive->value_span,
        colon ? SAY("Two fields are minutes and seconds, so the job is stopped after {time}.", time)
              : SAY("A bare number is not hours: the job is stopped after {time}.", time));
    if (is_doubtful)
        review_mend(r, finding, directive->value_span,
                    arena_printf(r->arena, colon ? "%s:00" : "%s:00:00", value));
    else
        finding->severity = SEVERITY_INFO;
}

static void check_shared_log(struct review *r, const struct directive *log)
{
    const char *name = strrchr(log->value, '/') ? strrchr(log->value, '/') + 1 : log->value;
    const char *dot = strrchr(name, '.');
    if (!r->job->array || sbatch_count(r->job->array) != UNKNOWN ||
        str_after(log->value, "/dev/") ||
        script_matches("*%[ajJ]* *%[0-9][ajJ]* *%[0-9][0-9][ajJ]* *^array_index^*", log->value) ||
        (r->is_slurm ? script_find(r->script, "open-mode") &&
                           script_matches("[aA]*", script_find(r->script, "open-mode")->value)
                     : !dot || !str_eq(script_find(r->script, "array")->written, "-J")))
        return;
    struct finding *finding = review_add(
        r, FINDING_ARRAY_SHARED_LOG, log->value_span,
        SAY("All tasks of the array write to this one file, and overwrite one another."));
    const char *index = !r->is_slurm ? "_^array_index^" : strstr(name, "%A") ? "_%a" : "_%A_%a";
    const int stem = (int)(dot && dot > name ? (size_t)(dot - log->value) : strlen(log->value));
    if (!strpbrk(log->value, " #\"'\\"))
        review_mend(r, finding, log->value_span,
                    arena_printf(r->arena, "%.*s%s%s", stem, log->value, index, log->value + stem));
}

/* The folder that must be there for a log, as far as its name is known now; or NULL. */
static const char *folder_of(struct review *r, const char *path)
{
    const char *known = str_until(r->arena, path, "%^");
    const char *slash = strrchr(known, '/');
    if (!slash || slash == known || *path == '~' || strchr(known, ':'))
        return NULL;
    return arena_copy(r->arena, known, (size_t)(slash - known));
}

static void check_log_folder(struct review *r, const struct directive *log, struct strings *seen)
{
    const char *folder = folder_of(r, log->value);
    if (!folder || strings_has(seen, folder))
        return;
    strings_add(r->arena, seen, folder);
    const struct script_path *found = review_path(r, SOURCE_PATH, folder);
    if (!found || !found->is_missing)
        return;
    const struct directive *start = *folder == '/' ? NULL : review_value(r, "chdir");
    const char *path = start ? arena_printf(r->arena, "%s/%s", start->value, folder) : folder;
    struct finding *finding =
        review_add(r, FINDING_OUTPUT_DIR_MISSING, log->value_span,
                   SAY("The directory `{path}` does not exist.", TEXT("path", path)));
    if (r->is_slurm && review_knows_release(r) &&
        r->d->snapshot->submitter.release >= RELEASE_23_02) {
        finding->severity = SEVERITY_INFO;
        diagnosis_say(r->d, finding, SAY("This cluster's Slurm creates it if it can."));
        return;
    }
    diagnosis_say(r->d, finding,
                  r->is_slurm ? SAY("Slurm before 23.02 then fails the job and leaves no log. A "
                                    "`mkdir` inside the script comes too late.")
                              : SAY("PBS then cannot deliver the job's log."));
    diagnosis_fix(r->d, finding, SAY("Before you submit:"),
                  arena_printf(r->arena, "mkdir -p %s%s", *path == '-' ? "./" : "",
                               str_shell_word(r->arena, path)));
    /* Away from the cluster, its file systems are missing as a whole. */
    const char *parent = *path == '/' && !snapshot_has(r->d->snapshot, SOURCE_PARTITIONS)
                             ? folder_of(r, path)
                             : NULL;
    const struct script_path *above = parent ? review_path(r, SOURCE_PATH, parent) : NULL;
    if (parent && !(above && above->is_folder))
        finding->severity = SEVERITY_INFO;
}

static void check_log_name(struct review *r, const struct directive *log)
{
    if (r->is_slurm && str_ends(log->value, "/"))
        review_add(r, FINDING_OUTPUT_IS_DIRECTORY, log->value_span,
                   SAY("This must name a file. With a directory, the job fails as it starts and "
                       "leaves no log."));
}

static void check_variables(struct review *r)
{
    static const char *const indexes[] = {"SLURM_ARRAY_TASK_ID", "PBS_ARRAY_INDEX", "PBS_ARRAYID"};
    for (size_t i = 0; i < COUNT_OF(indexes); i++) {
        const struct span span = review_variable(r, indexes[i]);
        if (span.line && (i == 0) == r->is_slurm && !r->job->array &&
            !review_is_given_outside(r, "--array* -a* -J* -t*")) {
            struct finding *finding =
                review_add(r, FINDING_ARRAY_VARIABLE, span,
                           SAY("`{name}` is empty, because the job is not an array.",
                               TEXT("name", indexes[i])));
            diagnosis_say(r->d, finding,
                          SAY("Add a directive such as `{line}`.",
                              TEXT("line", r->is_slurm ? "#SBATCH --array=1-10"
                                           : i == 1    ? "#PBS -J 1-10"
                                                       : "#PBS -t 1-10")));
        }
    }
    const struct span cpus = review_variable(r, "SLURM_CPUS_PER_TASK");
    if (cpus.line && r->is_slurm && r->job->tasks == 1 &&
        !review_place(r, "cpus-per-task cpus-per-gpu tres-per-task").line &&
        !review_is_given_outside(r, "--cpus* -c*"))
        review_add(
            r, FINDING_EMPTY_VARIABLE, cpus,
            SAY("`SLURM_CPUS_PER_TASK` is empty, because the job has no `--cpus-per-task`."));
}

static void check_misspelt_variables(struct review *r)
{
    static const char *const pairs[][2] = {
        {"SLURM_ARRAY_TASKID", "SLURM_ARRAY_TASK_ID"},
        {"SLURM_ARRAY_ID", "SLURM_ARRAY_TASK_ID"},
        {"SLURM_ARRAY_INDEX", "SLURM_ARRAY_TASK_ID"},
        {"SLURM_TASK_ID", "SLURM_ARRAY_TASK_ID"},
        {"SLURM_CPU_PER_TASK", "SLURM_CPUS_PER_TASK"},
        {"SLURM_CPUS_PER_TASKS", "SLURM_CPUS_PER_TASK"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const struct span span = review_variable(r, pairs[i][0]);
        if (span.end - span.start == strlen(pairs[i][0]))
            review_mend(
                r,
                review_add(r, FINDING_EMPTY_VARIABLE, span,
                           SAY("Slurm sets no variable `{name}`.", TEXT("name", pairs[i][0]))),
                span, pairs[i][1]);
    }
}

static void check_other_variables(struct review *r)
{
    static const char *const pairs[][2] = {
        {"PBS_O_WORKDIR", "SLURM_SUBMIT_DIR"},
        {"PBS_JOBID", "SLURM_JOB_ID"},
        {"PBS_ARRAY_INDEX", "SLURM_ARRAY_TASK_ID"},
        {"PBS_ARRAYID", "SLURM_ARRAY_TASK_ID"},
        {"PBS_NODEFILE", NULL},
        {"PBS_NP", "SLURM_NTASKS"},
        {"NCPUS", "SLURM_CPUS_PER_TASK"},
    };
    bool has_both = false;
    VEC_EACH (directive, &r->script->directives)
        has_both |= directive->dialect != r->script->dialect;
    for (size_t i = 0; i < COUNT_OF(pairs) && r->has_directives && !has_both; i++) {
        const char *foreign = pairs[i][r->is_slurm ? 0 : 1];
        const char *own = pairs[i][r->is_slurm ? 1 : 0];
        const bool is_repeat = i && str_eq(foreign, pairs[i - 1][1]);
        if (!foreign || is_repeat || str_eq(foreign, "NCPUS") || (own && strstr(r->code, own)))
            continue;
        const struct span span = review_variable(r, foreign);
        if (!span.line)
            continue;
        struct finding *finding = review_add(
            r, FINDING_EMPTY_VARIABLE, span,
            SAY("`{name}` belongs to another scheduler, and is normally empty in this job.",
                TEXT("name", foreign)));
        finding->answer = "pbs-to-slurm";
        if (own && span.end - span.start == strlen(foreign))
            review_mend(r, finding, span, own);
    }
}

static void check_overrides(struct review *r)
{
    VEC_EACH (later, &r->script->directives) {
        if (!script_heeds(r->script, later) || !later->value || later->is_ignored ||
            (!r->is_slurm && *later->name == '-') || str_after(later->name, "select."))
            continue;
        const struct directive *earlier = NULL;
        for (const struct directive *at = later;
             !earlier && at-- > r->script->directives.items && later - at < MAX_LOOK_BACK;)
            if (script_heeds(r->script, at) && !at->is_ignored &&
                (str_eq(at->name, later->name) ||
                 (later->variable && script_matches("mem mem-per-?pu", at->name) &&
                  str_after(later->name, "mem"))))
                earlier = at;
        if (earlier && str_eq(earlier->value, later->value))
            continue;
        if (later->variable) {
            const struct value setting =
                TEXT("setting", arena_printf(r->arena, "%s=%s", later->variable,
                                             str_eq(later->name, "export") ? "…" : later->value));
            struct finding *finding = review_add(
                r, FINDING_DIRECTIVE_OVERRIDDEN, earlier ? earlier->span : (struct span){0},
                earlier ? SAY("`{setting}` in your environment wins over this line.", setting)
                        : SAY("`{setting}` in your environment applies to this job.", setting));
            finding->severity = earlier ? SEVERITY_WARNING : SEVERITY_INFO;
            if (earlier)
                diagnosis_fix(r->d, finding, SAY("Before you submit:"),
                              arena_printf(r->arena, "unset %s", later->variable));
        } else if (earlier && !str_eq(later->name, "export")) {
            review_add(r, FINDING_DIRECTIVE_REPEATED, earlier->span,
                       SAY("This has no effect: line {line} sets the same option again.",
                           NUMBER("line", later->span.line)));
        }
    }
}

void review_meaning(struct review *r)
{
    struct strings folders = {0};
    VEC_EACH (directive, &r->script->directives) {
        if (directive->variable || !script_heeds(r->script, directive) ||
            !script_matches("mem mem-per-?pu pmem vmem select.mem time output error",
                            directive->name) ||
            review_value(r, directive->name) != directive)
            continue;
        if (str_eq(directive->name, "time")) {
            check_time(r, directive);
        } else if (strstr(directive->name, "mem")) {
            /* The unit may be the stray word after it. */
            if (directive + 1 == r->script->directives.items + r->script->directives.count ||
                directive[1].fault != FAULT_STRAY || directive[1].span.line != directive->span.line)
                check_memory(r, directive);
        } else {
            check_log_name(r, directive);
            check_shared_log(r, directive);
            check_log_folder(r, directive, &folders);
        }
    }
    check_variables(r);
    check_misspelt_variables(r);
    check_other_variables(r);
    check_overrides(r);
}
