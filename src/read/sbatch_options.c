/* The options of sbatch from Slurm 22.05 to 26.05, as src/common/slurm_opt.c declares them. */
#include "read/sbatch.h"

#include <string.h>

static const struct sbatch_option options[] = {
    {"account", .type = OPTION_TEXT, .letter = 'A', .variable = "SBATCH_ACCOUNT"},
    {"acctg-freq", .type = OPTION_TEXT},
    {"array", .type = OPTION_ARRAY, .letter = 'a', .example = "1-10",
     .variable = "SBATCH_ARRAY_INX"},
    {"autocomplete", .type = OPTION_TEXT, .is_recent = true},
    {"batch", .type = OPTION_TEXT},
    {"bb", .type = OPTION_TEXT},
    {"bbf", .type = OPTION_TEXT},
    {"begin", .type = OPTION_TEXT, .letter = 'b', .example = "now+1hour",
     .choices = "now* today* tomorrow* midnight* noon* elevenses* fika* teatime* [0-9]*[-:/.]* "
                "[0-9][0-9][0-9][0-9]* [0-9]*[ap]m"},
    {"chdir", .type = OPTION_FREE, .letter = 'D'},
    {"cluster", .type = OPTION_TEXT},
    {"cluster-constraint", .type = OPTION_TEXT},
    {"clusters", .type = OPTION_TEXT, .letter = 'M', .variable = "SBATCH_CLUSTERS"},
    {"comment", .type = OPTION_FREE},
    {"consolidate-segments", .type = OPTION_FLAG, .is_recent = true},
    {"constraint", .type = OPTION_TEXT, .letter = 'C', .variable = "SBATCH_CONSTRAINT"},
    {"container", .type = OPTION_TEXT},
    {"container-id", .type = OPTION_TEXT, .is_recent = true},
    {"container-type", .type = OPTION_TEXT, .is_recent = true},
    {"context", .type = OPTION_TEXT},
    {"contiguous", .type = OPTION_FLAG},
    {"core-spec", .type = OPTION_NUMBER, .letter = 'S'},
    {"cores-per-socket", .type = OPTION_POSITIVE},
    {"cpu-freq", .type = OPTION_TEXT},
    {"cpus-per-gpu", .type = OPTION_POSITIVE, .example = "4", .variable = "SBATCH_CPUS_PER_GPU"},
    {"cpus-per-task", .type = OPTION_POSITIVE, .letter = 'c', .example = "4"},
    {"deadline", .type = OPTION_TEXT},
    {"delay-boot", .type = OPTION_TIME},
    {"dependency", .type = OPTION_DEPENDENCY, .letter = 'd', .example = "afterok:1234"},
    {"distribution", .type = OPTION_TEXT, .letter = 'm', .example = "block",
     .choices = "block* cyclic* arbitrary* plane* [*]* pack nopack"},
    {"error", .type = OPTION_FREE, .letter = 'e', .variable = "SBATCH_ERROR"},
    {"exclude", .type = OPTION_TEXT, .letter = 'x'},
    {"exclusive", .type = OPTION_OPTIONAL, .example = "user", .variable = "SBATCH_EXCLUSIVE",
     .choices = "exclusive oversubscribe user mcs topo"},
    {"export", .type = OPTION_FREE, .variable = "SBATCH_EXPORT"},
    {"export-file", .type = OPTION_TEXT},
    {"external", .type = OPTION_FLAG, .is_recent = true},
    {"extra", .type = OPTION_FREE, .is_recent = true},
    {"extra-node-info", .type = OPTION_TEXT, .letter = 'B'},
    {"get-user-env", .type = OPTION_OPTIONAL},
    {"gid", .type = OPTION_TEXT},
    {"gpu-bind", .type = OPTION_TEXT},
    {"gpu-freq", .type = OPTION_TEXT},
    {"gpus", .type = OPTION_GPUS, .letter = 'G', .example = "1", .variable = "SBATCH_GPUS"},
    {"gpus-per-node", .type = OPTION_GPUS, .example = "1", .variable = "SBATCH_GPUS_PER_NODE"},
    {"gpus-per-socket", .type = OPTION_GPUS, .example = "1"},
    {"gpus-per-task", .type = OPTION_GPUS, .example = "1", .variable = "SBATCH_GPUS_PER_TASK"},
    {"gres", .type = OPTION_GRES, .example = "gpu:1", .variable = "SBATCH_GRES"},
    {"gres-flags", .type = OPTION_TEXT, .example = "enforce-binding",
     .choices = "*-binding* *-task*"},
    {"help", .type = OPTION_FLAG, .letter = 'h'},
    {"hint", .type = OPTION_TEXT, .example = "nomultithread",
     .choices = "compute_bound* memory_bound* multithread* nomultithread*"},
    {"hold", .type = OPTION_FLAG, .letter = 'H'},
    {"ignore-pbs", .type = OPTION_FLAG},
    {"input", .type = OPTION_FREE, .letter = 'i'},
    {"job-name", .type = OPTION_FREE, .letter = 'J', .variable = "SBATCH_JOB_NAME"},
    {"kill-on-invalid-dep", .type = OPTION_TEXT, .example = "yes", .choices = "yes no"},
    {"licenses", .type = OPTION_TEXT, .letter = 'L'},
    {"mail-type", .type = OPTION_MAIL, .example = "END,FAIL"},
    {"mail-user", .type = OPTION_FREE},
    {"mcs-label", .type = OPTION_TEXT},
    {"mem", .type = OPTION_MEMORY, .example = "4G", .variable = "SBATCH_MEM_PER_NODE"},
    {"mem-bind", .type = OPTION_TEXT},
    {"mem-per-cpu", .type = OPTION_MEMORY, .example = "4G", .variable = "SBATCH_MEM_PER_CPU"},
    {"mem-per-gpu", .type = OPTION_MEMORY, .example = "4G", .variable = "SBATCH_MEM_PER_GPU"},
    {"mem-update", .type = OPTION_TEXT, .is_recent = true},
    {"mincpus", .type = OPTION_NUMBER, .example = "4"},
    {"network", .type = OPTION_TEXT},
    {"nice", .type = OPTION_OPTIONAL},
    {"no-kill", .type = OPTION_OPTIONAL, .letter = 'k'},
    {"no-requeue", .type = OPTION_FLAG},
    {"nodefile", .type = OPTION_TEXT, .letter = 'F'},
    {"nodelist", .type = OPTION_TEXT, .letter = 'w'},
    {"nodes", .type = OPTION_NODES, .letter = 'N', .example = "1"},
    {"ntasks", .type = OPTION_POSITIVE, .letter = 'n', .example = "4"},
    {"ntasks-per-core", .type = OPTION_POSITIVE, .example = "1"},
    {"ntasks-per-gpu", .type = OPTION_POSITIVE, .example = "1"},
    {"ntasks-per-node", .type = OPTION_POSITIVE, .example = "4"},
    {"ntasks-per-socket", .type = OPTION_POSITIVE, .example = "4"},
    {"ntasks-per-tres", .type = OPTION_POSITIVE, .example = "1"},
    {"oom-kill-step", .type = OPTION_OPTIONAL, .is_recent = true},
    {"open-mode", .type = OPTION_TEXT, .example = "append", .choices = "[at]*"},
    {"output", .type = OPTION_FREE, .letter = 'o', .variable = "SBATCH_OUTPUT"},
    {"overcommit", .type = OPTION_FLAG, .letter = 'O'},
    {"oversubscribe", .type = OPTION_FLAG, .letter = 's'},
    {"parsable", .type = OPTION_FLAG},
    {"partition", .type = OPTION_TEXT, .letter = 'p', .variable = "SBATCH_PARTITION"},
    {"power", .type = OPTION_TEXT},
    {"prefer", .type = OPTION_TEXT},
    {"priority", .type = OPTION_TEXT},
    {"profile", .type = OPTION_TEXT},
    {"propagate", .type = OPTION_OPTIONAL},
    {"qos", .type = OPTION_TEXT, .letter = 'q', .variable = "SBATCH_QOS"},
    {"quiet", .type = OPTION_FLAG, .letter = 'Q'},
    {"reboot", .type = OPTION_FLAG},
    {"requeue", .type = OPTION_OPTIONAL, .choices = "expedite*"},
    {"reservation", .type = OPTION_TEXT, .variable = "SBATCH_RESERVATION"},
    {"resources", .type = OPTION_TEXT, .is_recent = true},
    {"resv-ports", .type = OPTION_OPTIONAL, .is_recent = true},
    {"segment", .type = OPTION_TEXT, .is_recent = true},
    {"signal", .type = OPTION_SIGNAL, .example = "B:USR1@60"},
    {"sockets-per-node", .type = OPTION_POSITIVE},
    {"spread-job", .type = OPTION_FLAG},
    {"spread-segments", .type = OPTION_FLAG, .is_recent = true},
    {"stepmgr", .type = OPTION_FLAG, .is_recent = true},
    {"switches", .type = OPTION_TEXT},
    {"tasks-per-node", .type = OPTION_POSITIVE, .example = "4"},
    {"test-only", .type = OPTION_FLAG},
    {"thread-spec", .type = OPTION_POSITIVE},
    {"threads-per-core", .type = OPTION_POSITIVE, .example = "1"},
    {"time", .type = OPTION_TIME, .letter = 't', .example = "02:00:00",
     .variable = "SBATCH_TIMELIMIT"},
    {"time-min", .type = OPTION_TIME, .example = "02:00:00"},
    {"tmp", .type = OPTION_MEMORY, .example = "4G"},
    {"tres-bind", .type = OPTION_TEXT, .is_recent = true},
    {"tres-per-task", .type = OPTION_TEXT, .is_recent = true},
    {"uid", .type = OPTION_TEXT},
    {"usage", .type = OPTION_FLAG},
    {"use-min-nodes", .type = OPTION_FLAG},
    {"verbose", .type = OPTION_FLAG, .letter = 'v'},
    {"version", .type = OPTION_FLAG, .letter = 'V'},
    {"wait", .type = OPTION_FLAG, .letter = 'W'},
    {"wait-all-nodes", .type = OPTION_TEXT, .example = "1", .choices = "0 1"},
    {"wckey", .type = OPTION_FREE},
    {"wrap", .type = OPTION_FREE},
};

/* The widespread Pyxis plugin adds --container-image and a dozen like it. */
static const struct sbatch_option plugin_value = {"container-image", .type = OPTION_FREE};
static const struct sbatch_option plugin_flag = {"container-writable", .type = OPTION_FLAG};

const struct sbatch_option *sbatch_option(const char *name)
{
    /* An abbreviation that some release accepts is accepted. */
    const struct sbatch_option *last[2] = {NULL, NULL};
    size_t counts[2] = {0, 0};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char *rest = str_after(options[i].name, name);
        if (rest && !*rest)
            return &options[i];
        if (rest) {
            last[options[i].is_recent] = &options[i];
            counts[options[i].is_recent]++;
        }
    }
    if (script_matches("image mounts workdir name save env", str_after(name, "container-")))
        return &plugin_value;
    if (script_matches("*container-mount-home *container-remap-root *container-entrypoint "
                       "container-writable container-readonly",
                       name))
        return &plugin_flag;
    const size_t age = counts[0] ? 0 : 1;
    return counts[age] == 1 ? last[age] : NULL;
}

const struct sbatch_option *sbatch_option_by_letter(char letter)
{
    for (size_t i = 0; letter && i < COUNT_OF(options); i++)
        if (options[i].letter == letter)
            return &options[i];
    return NULL;
}

struct strings sbatch_option_names(struct arena *arena, const char *prefix)
{
    struct strings names = {0};
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (str_after(options[i].name, prefix) && !options[i].is_recent)
            strings_add(arena, &names, options[i].name);
    return names;
}

void sbatch_read_variables(struct arena *arena, struct job_script *script,
                           const struct strings *variables)
{
    for (const struct sbatch_option *option = options; option < options + COUNT_OF(options);
         option++) {
        VEC_EACH (variable, variables) {
            const char *value =
                option->variable ? str_after(str_after(*variable, option->variable), "=") : NULL;
            if (str_empty(value))
                continue;
            struct directive *directive = VEC_ADD(arena, &script->directives);
            *directive = (struct directive){DIALECT_SLURM, option->name, value, option->variable,
                                            .variable = option->variable};
            if (option->type != OPTION_OPTIONAL && !sbatch_accepts(arena, option, value))
                directive_refuse(directive, FAULT_BAD_VALUE);
        }
    }
}
