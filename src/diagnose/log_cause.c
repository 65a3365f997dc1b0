/* One sentence on what a line of a log means. The answer below it says the rest. */
#include "diagnose/log.h"

#include <string.h>

static const char *const by_role[] = {
    [ROLE_CANCELLED] = N_("The job was cancelled. The log does not say by whom or why."),
    [ROLE_NODE_FAILURE] = N_("A node failed under the job."),
    [ROLE_PREEMPTED] = N_("The job was preempted to make room for another."),
    [ROLE_TIME_LIMIT] = N_("The job was stopped at its time limit."),
    [ROLE_MEMORY_KILL] = N_("The job was killed for using more memory than it asked for."),
};

/* Each must be true of all the patterns of its answer. */
static const char *const by_answer[][2] = {
    {"amd-gpu", N_("The program could not use an AMD GPU.")},
    {"build-container", N_("The container image could not be built or pulled.")},
    {"command-not-found", N_("A command or a Python module was not found.")},
    {"conda-environments", N_("Conda could not create or activate the environment.")},
    {"container-paths", N_("A path is missing or read-only inside the container.")},
    {"containers", N_("The container did not start.")},
    {"cuda-version", N_("The program's CUDA does not match the driver or the GPU.")},
    {"directives-ignored", N_("The scheduler did not understand an option or a directive.")},
    {"disk-quota", N_("A quota is used up, or the disk is full.")},
    {"filesystem-trouble", N_("The file system failed or refused a lock.")},
    {"gpu-not-visible", N_("The program found no GPU.")},
    {"gpu-out-of-memory", N_("The GPU ran out of memory.")},
    {"illegal-instruction", N_("The program was built for another kind of CPU.")},
    {"java-memory", N_("Java did not get the memory that it needs.")},
    {"job-limits", N_("The job goes over a limit on your user, account or queue.")},
    {"job-preempted", N_("The cluster interrupted the job.")},
    {"licensed-software", N_("The program got no licence.")},
    {"login-refused", N_("The ssh connection or the login failed.")},
    {"modules", N_("A module could not be loaded.")},
    {"mpi-jobs", N_("MPI could not start or connect its processes.")},
    {"multi-gpu", N_("The processes on several GPUs could not work together.")},
    {"no-internet", N_("The program could not reach a server on the internet.")},
    {"offline-models", N_("A model or a data set could not be downloaded.")},
    {"out-of-memory", N_("The program ran out of memory.")},
    {"partitions", N_("The partition or queue cannot be used.")},
    {"pbs-cannot-connect", N_("The PBS server could not be reached.")},
    {"pbs-post-job-error", N_("PBS could not copy the job's output back.")},
    {"process-limits",
     N_("The program hit a limit on files, processes or memory that `ulimit` shows.")},
    {"project-account", N_("The scheduler refused the account or the QOS.")},
    {"python-venv", N_("A Python package is missing, broken or could not be installed.")},
    {"r-packages", N_("An R package is missing or could not be installed.")},
    {"r-parallel", N_("R's parallel workers failed.")},
    {"request-unsatisfiable", N_("No node can give what the job asks for.")},
    {"scheduler-unreachable", N_("The scheduler could not be reached.")},
    {"script-format", N_("The script has Windows line endings, a bad first line or no content.")},
    {"segfault", N_("The program crashed on a bad memory access.")},
    {"share-files", N_("The permissions of a file or a folder do not allow this.")},
    {"shared-library-missing", N_("A shared library is missing or has the wrong version.")},
    {"ssh-host-key-changed", N_("The server's host key is unknown or has changed.")},
    {"time-limit",
     N_("The job needs or asks for more time than it may have, or its time is miswritten.")},
    {"x11-gui", N_("The program needs a display and has none.")},
};

const char *log_cause(const struct log_clue *clue)
{
    if (by_role[clue->role])
        return by_role[clue->role];
    if (!clue->answer)
        return N_("This line shows a failure whose cause hpchelp does not know. It may be in the "
                  "program, its input or the script.");
    /* These are about a queue's access list, which the answer on accounts explains. */
    if (strstr(clue->line.text, "qsub: Unauthorized Request") ||
        strstr(clue->line.text, "Access to queue is denied"))
        return N_("The partition or queue cannot be used.");
    for (size_t i = 0; i < COUNT_OF(by_answer); i++)
        if (str_eq(by_answer[i][0], clue->answer))
            return by_answer[i][1];
    return N_("This line shows a known problem.");
}
