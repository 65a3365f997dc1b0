/* The lines of a log that mean something. The first row that fits decides. */
#include "read/log.h"

#include <fnmatch.h>
#include <string.h>

static const struct {
    const char *text;  /* somewhere in the line */
    const char *shape; /* a shell pattern that the whole line must also fit; may be NULL */
    enum log_sign sign;
    const char *answer;
} rows[] = {
    {"oom-kill event", "*Detected [1-9]*", SIGN_MEMORY_KILL, "out-of-memory"},
    {"oom_kill event", "*Detected [1-9]*", SIGN_MEMORY_KILL, "out-of-memory"},
    {"Exceeded job memory limit", NULL, SIGN_MEMORY_KILL, "out-of-memory"},
    {"exceeded memory limit (", NULL, SIGN_MEMORY_KILL, "out-of-memory"},
    {"exceeded virtual memory limit (", NULL, SIGN_MEMORY_KILL, "out-of-memory"},
    {": Out Of Memory", "*srun: error: *", SIGN_MEMORY_KILL, "out-of-memory"},
    {"DUE TO TIME LIMIT ***", NULL, SIGN_TIME_LIMIT, "time-limit"},
    {"DUE TO PREEMPTION ***", NULL, SIGN_PREEMPTION, "job-preempted"},
    {"DUE TO NODE FAILURE", NULL, SIGN_NODE_FAILURE, NULL},
    {" CANCELLED AT ", NULL, SIGN_CANCELLATION, NULL},

    {": command not found", NULL, SIGN_ERROR, "command-not-found"},
    {": not found", "*: [0-9]*: *: not found", SIGN_ERROR, "command-not-found"},
    {": Command not found.", NULL, SIGN_ERROR, "command-not-found"},
    {"error: execve", NULL, SIGN_ERROR, "command-not-found"},
    {": bad interpreter", NULL, SIGN_ERROR, "script-format"},
    {"Segmentation fault", NULL, SIGN_ERROR, "segfault"},
    {"segmentation fault occurred", NULL, SIGN_ERROR, "segfault"},
    {"caught segfault", NULL, SIGN_ERROR, "segfault"},
    {"double free or corruption", NULL, SIGN_ERROR, "segfault"},
    {"Illegal instruction", NULL, SIGN_ERROR, "illegal-instruction"},
    {"CUDA out of memory", "*Error*", SIGN_ERROR, "gpu-out-of-memory"},
    {"HIP out of memory", "*Error*", SIGN_ERROR, "gpu-out-of-memory"},
    {"CUDA error: out of memory", NULL, SIGN_ERROR, "gpu-out-of-memory"},
    {"No CUDA GPUs are available", NULL, SIGN_ERROR, "gpu-not-visible"},
    {"CUDA driver version is insufficient", NULL, SIGN_HINT, "cuda-version"},
    {"java.lang.OutOfMemoryError", NULL, SIGN_ERROR, "java-memory"},
    {"MemoryError", "@(MemoryError|*MemoryError: *)", SIGN_ERROR, "out-of-memory"},
    {"std::bad_alloc", NULL, SIGN_ERROR, "out-of-memory"},
    {"cannot allocate vector of size", NULL, SIGN_ERROR, "out-of-memory"},
    {"Disk quota exceeded", NULL, SIGN_ERROR, "disk-quota"},
    {"No space left on device", NULL, SIGN_ERROR, "disk-quota"},
    {"error while loading shared libraries", NULL, SIGN_ERROR, "shared-library-missing"},
    {"ModuleNotFoundError: ", "?(*: )ModuleNotFoundError: *", SIGN_ERROR, "python-venv"},
    {"there is no package called", "Error*", SIGN_ERROR, "r-packages"},
    {"Lmod has detected the following error", NULL, SIGN_ERROR, "modules"},
    {"Unable to locate a modulefile", NULL, SIGN_ERROR, "modules"},
    {"CondaError: ", NULL, SIGN_ERROR, "conda-environments"},
    {"CommandNotFoundError: Your shell", NULL, SIGN_ERROR, "conda-environments"},
    {"Too many open files", NULL, SIGN_ERROR, "process-limits"},

    {"Traceback (most recent call last)", NULL, SIGN_OPENING, NULL},
    {"terminate called after throwing", NULL, SIGN_OPENING, NULL},
    {"Execution halted", NULL, SIGN_CLOSING, NULL},
    {"MPI_ABORT was invoked", NULL, SIGN_CLOSING, NULL},
    {"srun: error: ", NULL, SIGN_CLOSING, NULL},
    {"(core dumped)", NULL, SIGN_CLOSING, NULL},
    {"Killed", "@(Killed|*: line +([0-9]): *Killed *)", SIGN_ERROR, NULL},
    {"Exception in thread \"main\"", NULL, SIGN_ERROR, NULL},
    {"forrtl: severe", NULL, SIGN_ERROR, NULL},
    {"slurm_script: ", "*slurm_script: ?(line )+([0-9]): !(*[Ww]arning*)", SIGN_ERROR, NULL},
    {": can't open file ", NULL, SIGN_ERROR, NULL},
    {": No such file or directory", "+([a-z]): *", SIGN_ERROR, NULL},
    {": Permission denied", "+([a-z]): *", SIGN_ERROR, NULL},
    {"Fatal error", "Fatal error[: ]*", SIGN_ERROR, NULL},
    {"FATAL", "FATAL[: ]*", SIGN_ERROR, NULL},

    {"Error:", NULL, SIGN_HINT, NULL},
    {"Error", "@(Error *|+([A-Za-z.])Error)", SIGN_HINT, NULL},
    {"Exception:", NULL, SIGN_HINT, NULL},
    {"ERROR", NULL, SIGN_HINT, NULL},
    {"error:", NULL, SIGN_HINT, NULL},
    {"fatal:", NULL, SIGN_HINT, NULL},
    {"what():", NULL, SIGN_HINT, NULL},
    {"No such file or directory", NULL, SIGN_HINT, NULL},
    {"Permission denied", NULL, SIGN_HINT, NULL},
};

struct log_clue log_classify(const struct log_line *line)
{
    /* `set -x` repeats the script's own words, such as: + grep 'Segmentation fault' */
    const bool is_trace = *line->text == '+' && line->text[strspn(line->text, "+")] == ' ';
    for (size_t i = 0; i < COUNT_OF(rows) && !is_trace; i++)
        if (strstr(line->text, rows[i].text) &&
            (!rows[i].shape || fnmatch(rows[i].shape, line->text, FNM_EXTMATCH) == 0))
            return (struct log_clue){line, rows[i].sign, rows[i].answer};
    return (struct log_clue){0};
}
