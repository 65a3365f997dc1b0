/* What the caller's own shell has set: options for Slurm's commands, and the module system. */
#include "probe/environment.h"

#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

enum { SBATCH = 1, SALLOC = 2, SRUN = 4, BOTH = SBATCH | SALLOC };

static const struct {
    const char *prefix;
    const char *command;
    unsigned bit;
} commands[] = {{"SBATCH", "sbatch", SBATCH}, {"SALLOC", "salloc", SALLOC}, {"SRUN", "srun", SRUN}};

/* From INPUT ENVIRONMENT VARIABLES in each manual. A name that Slurm ignores is not collected. */
static const struct {
    const char *suffix;
    const char *option;
    unsigned readers;
    bool shapes_job;
} options[] = {
    {"ACCOUNT", "--account", BOTH, true},
    {"ARRAY_INX", "--array", SBATCH, true},
    {"CLUSTERS", "--clusters", BOTH, true},
    {"CONSTRAINT", "--constraint", BOTH, true},
    {"CONTAINER", "--container", BOTH | SRUN, true},
    {"CORE_SPEC", "--core-spec", BOTH, true},
    {"CPUS_PER_GPU", "--cpus-per-gpu", BOTH, true},
    {"DISTRIBUTION", "--distribution", SBATCH, false},
    {"ERROR", "--error", SBATCH | SRUN, true},
    {"EXCLUSIVE", "--exclusive", BOTH, true},
    {"EXPORT", "--export", SBATCH, false},
    {"EXPORT_ENV", "--export", SRUN, false},
    {"GET_USER_ENV", "--get-user-env", SBATCH, false},
    {"GPUS", "--gpus", BOTH, true},
    {"GPUS_PER_NODE", "--gpus-per-node", BOTH, true},
    {"GPUS_PER_TASK", "--gpus-per-task", BOTH, true},
    {"GPU_BIND", "--gpu-bind", BOTH, false},
    {"GRES", "--gres", BOTH, true},
    {"GRES_FLAGS", "--gres-flags", BOTH, false},
    {"HINT", "--hint", BOTH, false},
    {"INPUT", "--input", SBATCH | SRUN, true},
    {"JOB_NAME", "--job-name", SBATCH, true},
    {"MEM_PER_CPU", "--mem-per-cpu", BOTH, true},
    {"MEM_PER_GPU", "--mem-per-gpu", BOTH, true},
    {"MEM_PER_NODE", "--mem", BOTH, true},
    {"NO_REQUEUE", "--no-requeue", SBATCH, false},
    {"OPEN_MODE", "--open-mode", SBATCH, false},
    {"OUTPUT", "--output", SBATCH | SRUN, true},
    {"OVERCOMMIT", "--overcommit", BOTH, true},
    {"PARTITION", "--partition", BOTH, true},
    {"QOS", "--qos", BOTH, true},
    {"REQUEUE", "--requeue", SBATCH, false},
    {"RESERVATION", "--reservation", BOTH, true},
    {"SIGNAL", "--signal", BOTH, false},
    {"THREADS_PER_CORE", "--threads-per-core", BOTH, false},
    {"TIMELIMIT", "--time", BOTH, true},
    {"TRES_PER_TASK", "--tres-per-task", BOTH, true},
    {"WAIT", "--wait", SBATCH, true},
    {"WCKEY", "--wckey", BOTH, false},
};

void variables_start(struct prober *prober, struct fetch *fetch)
{
    struct arena *arena = prober->snapshot->arena;
    struct environment *environment = &prober->snapshot->environment;
    fetch->status = STATUS_OK;
    if (prober->snapshot->is_for_other)
        return;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        for (size_t j = 0; j < COUNT_OF(options); j++) {
            const char *name = arena_printf(arena, "%s_%s", commands[i].prefix, options[j].suffix);
            const char *value = options[j].readers & commands[i].bit ? getenv(name) : NULL;
            /* That of --export may list other variables, secrets among them. */
            if (value && str_eq(options[j].option, "--export") && strcasecmp(value, "none") != 0 &&
                strcasecmp(value, "all") != 0)
                value = "…";
            if (value)
                *VEC_ADD(arena, &environment->variables) = (struct option_variable){
                    name, value, commands[i].command, options[j].option, options[j].shapes_job};
        }
    }
    if (!str_empty(getenv("LMOD_CMD")))
        environment->module_system = "Lmod";
    else if (!str_empty(getenv("MODULES_CMD")) || !str_empty(getenv("MODULESHOME")))
        environment->module_system = "Environment Modules";
}

/* Exits with 0 unless every folder is known to be absent. */
static int find_module_folder(const void *argument)
{
    const struct strings *folders = argument;
    VEC_EACH (folder, folders)
        if (**folder != '/' || access(*folder, F_OK) == 0 || errno != ENOENT)
            return 0;
    return 1;
}

static void note_module_folder(struct task *task)
{
    struct snapshot *snapshot = task->context;
    snapshot->environment.has_module_folder = task->exit_status == 0;
    if (task->exit_status == 1)
        task->exit_status = 0;
    probe_settle(snapshot_fetch(snapshot, SOURCE_MODULES, NULL), task);
}

void modules_start(struct prober *prober, struct fetch *fetch)
{
    (void)fetch;
    const struct strings folders = str_split(prober->snapshot->arena, getenv("MODULEPATH"), ":");
    runner_start(&prober->runner, &(struct task){.call = find_module_folder,
                                                 .argument = &folders,
                                                 .done = note_module_folder,
                                                 .context = prober->snapshot});
}
