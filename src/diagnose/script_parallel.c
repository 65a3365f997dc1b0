/* Whether the commands use the nodes, tasks, CPUs and memory that the directives ask for. */
#include "diagnose/script.h"
#include "read/r_workers.h"
#include "read/sbatch.h"

#include <string.h>

static const char launchers[] =
    "srun mpirun* mpiexec* mpprun orterun prun ibrun aprun jsrun charmrun "
    "pbsdsh pbs_tmrsh pdsh clush rsh ssh horovodrun deepspeed ray";
/* These may start a launcher of their own. */
static const char self_launching[] =
    "*.sh *.bash *.pl $* bash sh make orca g09 g16 fluent cfx5solve ansys* abaqus starccm* comsol "
    "molpro qchem julia nextflow snakemake parallel launcher* paramrun Allrun* runParallel dask* "
    "spark* "
    "*mpi* *MPI*";
static const char thread_options[] =
    "--threads --num[-_]threads --nthreads --n[-_]threads -num_threads -threads --runThreadN -@ "
    "--cpus --cpu threads -nt -ntomp";

static bool has_launcher(const struct review *r)
{
    VEC_EACH (command, &r->script->commands)
        if (review_runs(command, launchers))
            return true;
    bool is_quoted = review_uses(r, "*srun* *mpirun* *mpiexec*");
    VEC_EACH (line, &r->script->lines)
        is_quoted |= line->is_data && script_matches("*srun* *mpirun* *mpiexec*", line->text);
    return is_quoted;
}

/* How likely it is that the command is the one that the job is for. */
static int weight_of(const struct script_command *command)
{
    VEC_EACH (word, &command->words)
        if (script_matches("torchrun accelerate *[Mm][Pp][Ii] *mpi[._]* -*nodes*", word->plain))
            return 2;
    return !script_matches("python* Rscript perl", script_program(command));
}

/* The main program of a script in which nothing could start a process elsewhere; else NULL. */
static const struct script_word *find_lone_program(const struct review *r)
{
    const struct script_command *best = NULL;
    if (has_launcher(r))
        return NULL;
    VEC_EACH (command, &r->script->commands) {
        if (!review_is_work(command))
            continue;
        const bool has_ranks = script_matches("./*[Mm][Pp][Ii]* *[a-z][._]mpi *[a-z][._]MPI",
                                              command->words.items[command->program].plain);
        if (script_matches(self_launching, script_program(command)) && !has_ranks)
            return NULL;
        VEC_EACH (word, &command->words)
            if (script_matches("*NODELIST* *NODEFILE* *hostfile* *machinefile*", word->text))
                return NULL;
        best = !best || weight_of(command) >= weight_of(best) ? command : best;
    }
    if (!best || (review_uses(r, "*NODELIST* *NODEFILE*") &&
                  !script_matches("torchrun accelerate python*", script_program(best))))
        return NULL;
    return &best->words.items[best->program];
}

static void check_nodes(struct review *r)
{
    const struct script_word *program = r->job->nodes > 1 ? find_lone_program(r) : NULL;
    if (!program)
        return;
    struct finding *finding =
        review_add(r, FINDING_MULTI_NODE, program->span,
                   SAY("The job asks for {number} nodes, but this command runs only on the first.",
                       NUMBER("number", r->job->nodes)));
    const char *launcher = r->is_slurm ? "srun" : "mpiexec";
    diagnosis_say(
        r->d, finding,
        SAY("Start it with `{program}` if it can use several nodes. Otherwise ask for one.",
            TEXT("program", launcher)));
    review_suggest(r, finding,
                   (struct span){program->span.line, program->span.start, program->span.start},
                   arena_printf(r->arena, "%s ", launcher));
}

struct threads {
    struct span span; /* no line if the script shows no sign of threads */
    const char *value;
    bool is_certain; /* the option can mean nothing else */
};

static struct threads find_threads(const struct review *r)
{
    struct threads found = {0};
    VEC_EACH (command, &r->script->commands) {
        VEC_EACH (word, &command->words)
            if (script_matches("OMP_NUM_THREADS=* MKL_NUM_THREADS=* JULIA_NUM_THREADS=*",
                               word->plain) &&
                !str_ends(word->plain, "=1"))
                found = (struct threads){word->span, strchr(word->plain, '=') + 1, true};
        struct span span;
        const char *certain = review_option(command, thread_options, &span);
        const char *value =
            certain ? certain
                    : review_option(command,
                                    "-t -p -T -j --cores --jobs --n[-_]jobs --workers --processes",
                                    &span);
        const bool is_all =
            script_matches("*SLURM_NTASKS* *SLURM_NPROCS* *SLURM_CPUS_PER_TASK*", value) ||
            sbatch_count(value) == r->job->tasks;
        if (value && review_is_work(command) && !str_eq(value, "1") && (certain || is_all))
            found = (struct threads){span, value, certain != NULL};
    }
    return found;
}

static void check_tasks(struct review *r, const struct threads *threads)
{
    const struct directive *tasks =
        review_value(r, script_find(r->script, "ntasks") ? "ntasks" : "ntasks-per-node");
    if (!r->is_slurm || !tasks || r->job->tasks < 2 || r->job->nodes > 1 ||
        review_place(r, "cpus-per-gpu").line || r->job->cpus_per_task > 1)
        return;
    const bool fills_job = script_matches("*SLURM_NTASKS* *SLURM_NPROCS*", threads->value) ||
                           sbatch_count(threads->value) >= r->job->tasks;
    const bool is_launched = has_launcher(r);
    const struct script_word *lone = r->job->max_nodes == 1 ? NULL : find_lone_program(r);
    if (threads->span.line ? is_launched && !(threads->is_certain && fills_job) : !lone)
        return;
    VEC_EACH (command, &r->script->commands)
        if (command->is_background || script_matches("parallel xargs", script_program(command)))
            return;
    const struct value number = NUMBER("number", r->job->tasks);
    struct finding *finding = review_add(
        r, FINDING_TASKS_FOR_THREADS, tasks->span,
        threads->span.line
            ? SAY("This asks for {number} separate processes with one CPU each, but line {line} "
                  "uses threads, which need `--cpus-per-task`.",
                  number, NUMBER("line", threads->span.line))
            : SAY("This asks for {number} separate processes, perhaps on several nodes, but the "
                  "script starts only one. One program's CPUs need `--cpus-per-task`.",
                  number));
    /* Tasks that are held to one node do give a lone program their CPUs. */
    if (r->job->max_nodes == 1 && !is_launched &&
        !script_matches("*SLURM_CPUS_PER_TASK*", threads->value))
        finding->severity = SEVERITY_INFO;
    review_suggest(r, finding, tasks->span,
                   arena_printf(r->arena, "--cpus-per-task=%lld", (long long)r->job->tasks));
}

static int64_t cpus_on_a_node(const struct review *r)
{
    /* GPUs may bring CPUs and nodes with them. */
    const bool follows_gpus =
        r->job->gpus && r->is_slurm && !review_place(r, "cpus-per-task cpus-per-gpu ntasks").line;
    return r->job->is_exclusive || follows_gpus ||
                   review_is_given_outside(r, "--cpus* -c* -n* --ntasks* -l")
               ? UNLIMITED
               : r->job->cpus / r->job->nodes;
}

static void check_threads(struct review *r, const struct threads *threads)
{
    const int64_t cpus = cpus_on_a_node(r);
    const int64_t count = threads->is_certain ? sbatch_count(threads->value) : UNKNOWN;
    /* A CPU may be a core with two threads; and some centres give out only whole nodes. */
    const bool is_stated = review_place(r, "cpus-per-task ntasks select.ncpus ncpus").line ||
                           !review_place(r, "nodes select").line;
    if (count > units_multiply(cpus, 2) && is_stated && !r->counts[FINDING_TASKS_FOR_THREADS])
        review_add(
            r, FINDING_TOO_MANY_WORKERS, threads->span,
            SAY_COUNT(
                "This starts {number} threads or processes, but the job has {count} CPU for them.",
                "This starts {number} threads or processes, but the job has {count} CPUs for them.",
                cpus, NUMBER("number", count)));
}

static void check_ranks(struct review *r, const struct script_command *command)
{
    const struct directive *select = r->is_slurm ? NULL : review_value(r, "select");
    if (!review_runs(command, "mpirun mpiexec*") || !review_is_work(command))
        return;
    struct span span;
    const int64_t ranks = sbatch_count(review_option(command, "-n -np --np", &span));
    const struct directive *cpus = review_value(r, "select.ncpus");
    if (select && cpus && sbatch_count(cpus->value) > 1 &&
        !review_place(r, "select.mpiprocs select.ompthreads").line) {
        const bool is_meant =
            review_mentions(r, "ppn --map-by -perhost oversubscribe") ||
            (ranks == UNKNOWN
                 ? review_uses(r, "OMP_NUM_THREADS OMP_NUM_THREADS=[!1]* OMP_NUM_THREADS=1?*")
                 : ranks <= r->job->nodes);
        if (is_meant || r->counts[FINDING_SELECT_WITHOUT_MPIPROCS])
            return;
        struct finding *finding = review_add(r, FINDING_SELECT_WITHOUT_MPIPROCS, select->span,
                                             SAY("Without `mpiprocs`, MPI is given one process for "
                                                 "each chunk, however many CPUs it has."));
        review_mend(r, finding, (struct span){cpus->span.line, cpus->span.end, cpus->span.end},
                    arena_printf(r->arena, ":mpiprocs=%s", cpus->value));
    } else if (ranks > r->job->cpus && cpus_on_a_node(r) != UNLIMITED &&
               review_place(r, "ntasks ntasks-per-node select.ncpus").line &&
               !review_mentions(r, "oversubscribe")) {
        review_add(
            r, FINDING_TOO_MANY_WORKERS, span,
            SAY_COUNT(
                "This starts {number} threads or processes, but the job has {count} CPU for them.",
                "This starts {number} threads or processes, but the job has {count} CPUs for them.",
                r->job->cpus, NUMBER("number", ranks)))
            ->answer = "mpi-jobs";
    }
}

static void judge_r(struct review *r, struct span span, const char *name, const char *code)
{
    const struct r_workers workers = r_workers_read(r->arena, code);
    const int64_t cpus = cpus_on_a_node(r);
    if (workers.count <= cpus || r->job->nodes > 1 ||
        (workers.count == UNLIMITED && (strstr(code, "SLURM_") || strstr(code, "NCPUS"))))
        return;
    const struct value place = TEXT(
        "place", name ? arena_printf(r->arena, "%s:%lld", name, (long long)workers.line)
                      : arena_printf(r->arena, "%s:%lld", r->script->name, (long long)span.line));
    /* TRANSLATORS: {place} is a file and a line, such as model.R:12. */
    struct finding *finding = review_add(
        r, FINDING_R_WORKERS, span,
        workers.count == UNLIMITED
            ? SAY_COUNT("`detectCores()` for {place} counts all CPUs of the node, but the job has "
                        "{count} CPU.",
                        "`detectCores()` for {place} counts all CPUs of the node, but the job has "
                        "{count} CPUs.",
                        cpus, place)
            : SAY_COUNT("{place} starts {number} R workers, but the job has {count} CPU.",
                        "{place} starts {number} R workers, but the job has {count} CPUs.", cpus,
                        place, NUMBER("number", workers.count)));
    diagnosis_say(r->d, finding, SAY("`parallelly::availableCores()` gives the job's own number."));
}

static void check_r(struct review *r, const struct script_command *command)
{
    const struct script_word *program = review_runs(command, "Rscript R");
    for (const struct script_word *word = program;
         word && word < command->words.items + command->words.count; word++) {
        const char *name =
            str_after(word->plain, "--file=") ? strchr(word->plain, '=') + 1 : word->plain;
        if (word > program && str_eq(word[-1].plain, "-e")) {
            judge_r(r, word->span, NULL, word->plain);
        } else if (script_matches("*.[Rr]", name) && !strpbrk(name, "$~`*")) {
            const struct script_path *file = review_path(r, SOURCE_SOURCE_CODE, name);
            if (file && file->content)
                judge_r(r, word->span, name, file->content);
            return;
        }
    }
}

static void check_java(struct review *r, const struct script_command *command)
{
    const int64_t memory = r->job->memory;
    VEC_EACH (word, &command->words) {
        const char *size = str_after(word->plain, "-Xmx");
        const int64_t heap = size ? units_parse_size(size, 1) : UNKNOWN;
        if (memory != UNKNOWN && heap > memory && !r->counts[FINDING_MEM_WITHOUT_UNIT])
            review_add(r, FINDING_JAVA_HEAP, word->span,
                       SAY("Java may grow to {size}, but the job is killed above {limit}.",
                           SIZE("size", heap), SIZE("limit", memory)));
    }
}

void review_parallel(struct review *r)
{
    if (r->script->is_heterogeneous || !r->script->is_shell)
        return;
    const struct directive *nodes = r->is_slurm ? review_value(r, "nodes") : NULL;
    if (nodes && sbatch_count(nodes->value) > r->job->nodes)
        review_add(r, FINDING_MORE_NODES_THAN_TASKS, nodes->span,
                   SAY("There are fewer tasks than nodes, so sbatch lowers the number of nodes to "
                       "{number}.",
                       NUMBER("number", r->job->nodes)));
    const struct threads threads = find_threads(r);
    check_nodes(r);
    check_tasks(r, &threads);
    check_threads(r, &threads);
    VEC_EACH (command, &r->script->commands) {
        check_ranks(r, command);
        check_r(r, command);
        check_java(r, command);
    }
}
