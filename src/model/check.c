#include "model/check.h"

const char *const probe_names[] = {
    [PROBE_JOBS] = "jobs",
    [PROBE_ACCOUNTING] = "accounting",
    [PROBE_PARTITIONS] = "partitions",
    [PROBE_QUOTA] = "quota",
    [PROBE_GPU] = "gpu",
    [PROBE_ENVIRONMENT] = "environment",
    [PROBE_HTTP] = "http",
    [PROBE_SSH] = "ssh",
    [PROBE_COPY_BACK] = "copy-back",
    [PROBE_COUNT] = NULL,
};

const char *const subject_names[] = {
    [SUBJECT_WAITING] = "waiting",
    [SUBJECT_RUNNING] = "running",
    [SUBJECT_FAILED] = "failed",
    [SUBJECT_COMPLETED] = "completed",
    [SUBJECT_EFFICIENCY] = "efficiency",
    [SUBJECT_PARTITIONS] = "partitions",
    [SUBJECT_SCHEDULER] = "scheduler",
    [SUBJECT_QUOTA] = "quota",
    [SUBJECT_GPU] = "gpu",
    [SUBJECT_ENVIRONMENT] = "environment",
    [SUBJECT_KEYS] = "keys",
    [SUBJECT_STARTUP] = "startup",
    [SUBJECT_HTTP] = "http",
    [SUBJECT_SSH] = "ssh",
    [SUBJECT_SCRIPT] = "script",
    [SUBJECT_COUNT] = NULL,
};

const char *const severity_names[] = {
    [SEVERITY_ERROR] = "error",
    [SEVERITY_WARNING] = "warning",
    [SEVERITY_INFO] = "info",
    NULL,
};

unsigned check_set(const char *const *table, const struct strings *names)
{
    unsigned set = 0;
    for (unsigned i = 0; table[i]; i++)
        if (strings_has(names, table[i]))
            set |= BIT(i);
    return set;
}
