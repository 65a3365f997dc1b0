/* Which scheduler this is, from the names of the programs on PATH alone. */
#include "probe/probe.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

/* The first that is found decides. */
static const struct {
    const char *program;
    bool is_wrapped; /* Slurm ships a wrapper of that name */
    enum scheduler nearest;
    const char *unsupported;
} signs[] = {
    {"momctl", false, SCHEDULER_PBS, "Torque"},
    {"trqauthd", false, SCHEDULER_PBS, "Torque"},
    {"qmgr", false, SCHEDULER_PBS, NULL},
    {"pbsnodes", true, SCHEDULER_PBS, NULL},
    {"qconf", false, SCHEDULER_SLURM, "Grid Engine"},
    {"qhost", false, SCHEDULER_SLURM, "Grid Engine"},
    {"bqueues", false, SCHEDULER_SLURM, "LSF"},
    {"bsub", true, SCHEDULER_SLURM, "LSF"},
    {"bjobs", true, SCHEDULER_SLURM, "LSF"},
};

void probe_scheduler(struct snapshot *snapshot, const struct settings *settings)
{
    struct arena *arena = snapshot->arena;
    const struct strings folders = str_split(arena, probe_search_path(arena, settings), ":");
    struct strings earlier = {0};
    while (earlier.count < folders.count &&
           !file_find_program(arena, "squeue", folders.items[earlier.count]))
        strings_add(arena, &earlier, folders.items[earlier.count]);
    const bool has_slurm = earlier.count < folders.count;
    const char *path = strings_join(arena, &earlier, ":");
    snapshot->scheduler = SCHEDULER_SLURM;
    /* Each of the others has one of these, which spares most clusters the search. */
    if (!file_find_program(arena, "qstat", path) && !file_find_program(arena, "bsub", path) &&
        !file_find_program(arena, "bjobs", path))
        return;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (!(has_slurm && signs[i].is_wrapped) &&
            file_find_program(arena, signs[i].program, path)) {
            snapshot->scheduler = signs[i].nearest;
            snapshot->unsupported = signs[i].unsupported;
            return;
        }
    }
    if (!has_slurm && !str_empty(getenv("SGE_ROOT")))
        snapshot->unsupported = "Grid Engine";
}
