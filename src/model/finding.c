#include "model/finding.h"

#define ERROR(code, subject, answer)                    \
    {                                                   \
        code, SUBJECT_##subject, SEVERITY_ERROR, answer \
    }
#define WARNING(code, subject, answer)                    \
    {                                                     \
        code, SUBJECT_##subject, SEVERITY_WARNING, answer \
    }
#define INFO(code, subject, answer)                    \
    {                                                  \
        code, SUBJECT_##subject, SEVERITY_INFO, answer \
    }

static const struct finding_type types[FINDING_KIND_COUNT] = {
    [FINDING_PARTITION_TIME_LIMIT] = ERROR("partition-time-limit", WAITING, "time-limit"),
    [FINDING_PARTITION_NODE_LIMIT] = ERROR("partition-node-limit", WAITING, "partitions"),
    [FINDING_PARTITION_MEMORY_LIMIT] = ERROR("partition-memory-limit", WAITING, "request-memory"),
    [FINDING_PARTITION_CONFIG] = ERROR("partition-config", WAITING, "request-unsatisfiable"),
    [FINDING_BAD_CONSTRAINTS] = ERROR("bad-constraints", WAITING, "request-unsatisfiable"),
    [FINDING_DEPENDENCY_NEVER] = ERROR("dependency-never", WAITING, "job-dependencies"),
    [FINDING_LIMIT_EXCEEDED] = ERROR("limit-exceeded", WAITING, "job-limits"),
    [FINDING_BUDGET_EXHAUSTED] = ERROR("budget-exhausted", WAITING, "usage-accounting"),
    [FINDING_ACCOUNT_REFUSED] = ERROR("account-refused", WAITING, "project-account"),
    [FINDING_QOS_REFUSED] = ERROR("qos-refused", WAITING, "project-account"),
    [FINDING_RESERVATION_GONE] = ERROR("reservation-gone", WAITING, "job-held"),
    [FINDING_DEADLINE] = ERROR("deadline", WAITING, "job-pending"),
    [FINDING_HELD_ADMIN] = ERROR("held-admin", WAITING, "job-held"),
    [FINDING_SYSTEM_FAILURE] = ERROR("system-failure", WAITING, "contact-support"),
    [FINDING_HELD_USER] = WARNING("held-user", WAITING, "job-held"),
    [FINDING_REQUEUED_HELD] = WARNING("requeued-held", WAITING, "job-held"),
    [FINDING_LAUNCH_FAILED_HELD] = WARNING("launch-failed-held", WAITING, "job-held"),
    [FINDING_PARTITION_DOWN] = WARNING("partition-down", WAITING, "partitions"),
    [FINDING_NODES_DOWN] = WARNING("nodes-down", WAITING, "node-states"),
    [FINDING_DEPENDENCY_BLOCKED] = WARNING("dependency-blocked", WAITING, "job-dependencies"),
    [FINDING_WAITING_UNKNOWN] = WARNING("waiting-unknown", WAITING, "job-pending"),
    [FINDING_MAINTENANCE] = INFO("maintenance", WAITING, "node-states"),
    [FINDING_LIMIT_REACHED] = INFO("limit-reached", WAITING, "job-limits"),
    [FINDING_WAITING_RESOURCES] = INFO("waiting-resources", WAITING, "job-pending"),
    [FINDING_WAITING_PRIORITY] = INFO("waiting-priority", WAITING, "job-priority"),
    [FINDING_WAITING_LICENSES] = INFO("waiting-licenses", WAITING, "licensed-software"),
    [FINDING_DEPENDENCY] = INFO("dependency", WAITING, "job-dependencies"),
    [FINDING_BEGIN_TIME] = INFO("begin-time", WAITING, "job-pending"),
    [FINDING_RESERVATION] = INFO("reservation", WAITING, "job-pending"),
    [FINDING_ARRAY_TASK_LIMIT] = INFO("array-task-limit", WAITING, "job-arrays"),
    [FINDING_WAITING_BRIEFLY] = INFO("waiting-briefly", WAITING, "job-pending"),

    [FINDING_JOB_STUCK_COMPLETING] =
        WARNING("job-stuck-completing", RUNNING, "job-stuck-completing"),
    [FINDING_JOB_SUSPENDED] = INFO("job-suspended", RUNNING, "job-preempted"),
    [FINDING_JOB_REQUEUED] = INFO("job-requeued", RUNNING, "job-preempted"),
    [FINDING_JOB_RUNNING] = INFO("job-running", RUNNING, "job-status"),
    [FINDING_JOB_COMPLETING] = INFO("job-completing", RUNNING, "job-stuck-completing"),
    [FINDING_JOB_OUT_OF_MEMORY] = ERROR("job-out-of-memory", FAILED, "out-of-memory"),
    [FINDING_JOB_TIME_LIMIT] = ERROR("job-time-limit", FAILED, "time-limit"),
    [FINDING_JOB_LOG_UNOPENED] = ERROR("job-log-unopened", FAILED, "job-output"),
    [FINDING_JOB_COMMAND_NOT_FOUND] = ERROR("job-command-not-found", FAILED, "command-not-found"),
    [FINDING_JOB_SEGFAULT] = ERROR("job-segfault", FAILED, "segfault"),
    [FINDING_JOB_SIGNAL] = ERROR("job-signal", FAILED, "job-failed"),
    [FINDING_JOB_FAILED] = ERROR("job-failed", FAILED, "job-failed"),
    [FINDING_JOB_NODE_FAILURE] = ERROR("job-node-failure", FAILED, "job-failed"),
    [FINDING_JOB_PREEMPTED] = ERROR("job-preempted", FAILED, "job-preempted"),
    [FINDING_JOB_DEADLINE] = ERROR("job-deadline", FAILED, "job-failed"),
    [FINDING_JOB_REFUSED] = ERROR("job-refused", FAILED, "request-unsatisfiable"),
    [FINDING_JOB_HIDDEN_ERROR] = WARNING("job-hidden-error", FAILED, "job-failed"),
    [FINDING_JOB_CANCELLED_BY_OTHER] = WARNING("job-cancelled-by-other", FAILED, "job-failed"),
    [FINDING_JOB_CANCELLED] = INFO("job-cancelled", FAILED, "cancel-job"),
    [FINDING_JOB_SESSION_ENDED] = INFO("job-session-ended", COMPLETED, "open-ondemand"),
    [FINDING_JOB_COMPLETED] = INFO("job-completed", COMPLETED, "job-history"),
    [FINDING_JOB_STATE_UNKNOWN] = INFO("job-state-unknown", COMPLETED, "job-status"),
    [FINDING_JOB_OVERSIZED] = WARNING("job-oversized", EFFICIENCY, "job-efficiency"),
    [FINDING_JOB_EFFICIENCY] = INFO("job-efficiency", EFFICIENCY, "job-efficiency"),

    [FINDING_LOG_ERROR] = ERROR("log-error", FAILED, "job-failed"),
    [FINDING_LOG_UNKNOWN] = ERROR("log-unknown-failure", FAILED, "job-failed"),
    [FINDING_LOG_WARNING] = WARNING("log-warning", FAILED, "job-failed"),

    [FINDING_GPU_DRIVER_MISSING] = ERROR("gpu-driver-missing", GPU, "gpu-not-visible"),
    [FINDING_GPU_DRIVER_MISMATCH] = ERROR("gpu-driver-mismatch", GPU, "cuda-version"),
    [FINDING_GPU_NOT_FOUND] = ERROR("gpu-not-found", GPU, "gpu-not-visible"),
    [FINDING_GPU_HIDDEN] = WARNING("gpu-hidden", GPU, "gpu-not-visible"),
    [FINDING_GPU_OVERRIDDEN] = WARNING("gpu-overridden", GPU, "gpu-not-visible"),
    [FINDING_GPU_NOT_IN_STEP] = WARNING("gpu-not-in-step", GPU, "gpu-not-visible"),
    [FINDING_GPU_NOT_REQUESTED] = WARNING("gpu-not-requested", GPU, "request-gpu"),
    [FINDING_GPU_CUDA_ON_AMD] = WARNING("gpu-cuda-on-amd", GPU, "amd-gpu"),
    [FINDING_GPU_SALLOC_SHELL] = INFO("gpu-salloc-shell", GPU, "gpu-not-visible"),
    [FINDING_GPU_FREE] = INFO("gpu-free", GPU, "gpu-availability"),
    [FINDING_GPU_VISIBLE] = INFO("gpu-visible", GPU, "gpu-usage"),
    [FINDING_GPU_UNCONFIRMED] = INFO("gpu-unconfirmed", GPU, "gpu-not-visible"),
    [FINDING_GPU_ALLOCATED] = INFO("gpu-allocated", GPU, "gpu-usage"),
    [FINDING_GPU_AMD] = INFO("gpu-amd", GPU, "amd-gpu"),
    [FINDING_GPU_MIG] = INFO("gpu-mig", GPU, "gpu-out-of-memory"),
    [FINDING_GPU_NONE_IN_JOB] = INFO("gpu-none-in-job", GPU, "request-gpu"),
    [FINDING_GPU_LOGIN_NODE] = INFO("gpu-login-node", GPU, "request-gpu"),
    [FINDING_GPU_OUTSIDE_JOB] = INFO("gpu-outside-job", GPU, "request-gpu"),

    [FINDING_DEFAULT_PARTITION_NO_GPU] = WARNING("default-partition-no-gpu", GPU, "request-gpu"),

    [FINDING_QUOTA_FULL] = ERROR("quota-full", QUOTA, "disk-quota"),
    [FINDING_QUOTA_GRACE_EXPIRED] = ERROR("quota-grace-expired", QUOTA, "disk-quota"),
    [FINDING_FILESYSTEM_FULL] = ERROR("filesystem-full", QUOTA, "disk-quota"),
    [FINDING_QUOTA_OVER_SOFT] = WARNING("quota-over-soft", QUOTA, "disk-quota"),
    [FINDING_QUOTA_NEARLY_FULL] = WARNING("quota-nearly-full", QUOTA, "disk-quota"),
    [FINDING_FILESYSTEM_NEARLY_FULL] = WARNING("filesystem-nearly-full", QUOTA, "disk-quota"),
    [FINDING_FILESYSTEM_UNREACHABLE] =
        WARNING("filesystem-unreachable", QUOTA, "filesystem-trouble"),
    [FINDING_QUOTA_OK] = INFO("quota-ok", QUOTA, "disk-quota"),
    [FINDING_QUOTA_UNKNOWN] = INFO("quota-unknown", QUOTA, "disk-quota"),
    [FINDING_QUOTA_NONE] = INFO("quota-none", QUOTA, "disk-quota"),

    [FINDING_NO_ASSOCIATION] = ERROR("no-association", ENVIRONMENT, "project-account"),
    [FINDING_VARIABLE_BAD_ACCOUNT] = ERROR("variable-bad-account", ENVIRONMENT, "project-account"),
    [FINDING_SSH_CONFIG_PERMISSIONS] = ERROR("ssh-config-permissions", KEYS, "ssh-keys"),
    [FINDING_HOME_MISSING] = WARNING("home-missing", KEYS, "filesystem-trouble"),
    [FINDING_HOME_PERMISSIONS] = WARNING("home-permissions", KEYS, "ssh-keys"),
    [FINDING_SSH_PERMISSIONS] = WARNING("ssh-permissions", KEYS, "ssh-keys"),
    [FINDING_SSH_KEY_PERMISSIONS] = WARNING("ssh-key-permissions", KEYS, "ssh-keys"),
    [FINDING_SSH_KEY_FORMAT] = WARNING("ssh-key-format", KEYS, "ssh-keys"),
    [FINDING_STARTUP_PRINTS] = WARNING("startup-prints", STARTUP, "transfer-files"),
    [FINDING_STARTUP_CONDA] = WARNING("startup-conda", ENVIRONMENT, "conda-environments"),
    [FINDING_VARIABLE_OVERRIDES] = WARNING("variable-overrides", ENVIRONMENT, "directives-ignored"),
    [FINDING_MODULE_PATH] = WARNING("module-path", ENVIRONMENT, "modules"),
    [FINDING_VARIABLE_SET] = INFO("variable-set", ENVIRONMENT, "directives-ignored"),
    [FINDING_SSH_NONE_AUTHORISED] = INFO("ssh-none-authorised", ENVIRONMENT, "ssh-keys"),
    [FINDING_SSH_KEY_MISSING] = INFO("ssh-key-missing", ENVIRONMENT, "ssh-compute-node"),
    [FINDING_SSH_KEY_NOT_AUTHORISED] =
        INFO("ssh-key-not-authorised", ENVIRONMENT, "ssh-compute-node"),

    [FINDING_HTTP_UNRESOLVED] = ERROR("http-unresolved", HTTP, "no-internet"),
    [FINDING_HTTP_REFUSED] = ERROR("http-refused", HTTP, "no-internet"),
    [FINDING_HTTP_CERTIFICATE] = ERROR("http-certificate", HTTP, "no-internet"),
    [FINDING_HTTP_PROXY] = ERROR("http-proxy", HTTP, "no-internet"),
    [FINDING_HTTP_SERVER_ERROR] = ERROR("http-server-error", HTTP, "no-internet"),
    [FINDING_HTTP_FAILED] = ERROR("http-failed", HTTP, "no-internet"),
    [FINDING_HTTP_TIMEOUT] = WARNING("http-timeout", HTTP, "no-internet"),
    [FINDING_HTTP_ANSWERS] = INFO("http-answers", HTTP, "no-internet"),

    [FINDING_SSH_KEY_COMMENTED] = ERROR("ssh-key-commented", SSH, "ssh-keys"),
    [FINDING_SSH_PASSPHRASE] = ERROR("ssh-passphrase", SSH, "ssh-keys"),
    [FINDING_SSH_DENIED] = ERROR("ssh-denied", SSH, "ssh-keys"),
    [FINDING_SSH_HOST_KEY_UNKNOWN] = ERROR("ssh-host-key-unknown", SSH, "ssh-host-key-changed"),
    [FINDING_SSH_HOST_KEY_CHANGED] = ERROR("ssh-host-key-changed", SSH, "ssh-host-key-changed"),
    [FINDING_SSH_REFUSED] = ERROR("ssh-refused", SSH, "ssh-compute-node"),
    [FINDING_SSH_UNREACHABLE] = ERROR("ssh-unreachable", SSH, "ssh-compute-node"),
    [FINDING_SSH_UNRESOLVED] = ERROR("ssh-unresolved", SSH, "ssh-compute-node"),
    [FINDING_SSH_FAILED] = ERROR("ssh-failed", SSH, "ssh-compute-node"),
    [FINDING_COPY_BACK_NO_SCP] = ERROR("copy-back-no-scp", SSH, "pbs-post-job-error"),
    [FINDING_COPY_BACK_MISSING] = ERROR("copy-back-destination-missing", SSH, "pbs-post-job-error"),
    [FINDING_COPY_BACK_UNWRITABLE] =
        ERROR("copy-back-destination-unwritable", SSH, "pbs-post-job-error"),
    [FINDING_COPY_BACK_FULL] = ERROR("copy-back-destination-full", SSH, "pbs-post-job-error"),
    [FINDING_COPY_BACK_UNTESTED] = WARNING("copy-back-untested", SSH, "pbs-post-job-error"),
    [FINDING_COPY_BACK_OK] = INFO("copy-back-ok", SSH, "pbs-post-job-error"),
    [FINDING_SSH_OK] = INFO("ssh-ok", SSH, "ssh-keys"),
};

const struct finding_type *finding_type(enum finding_kind kind)
{
    return &types[kind];
}

struct strings finding_codes(struct arena *arena)
{
    struct strings codes = {0};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        strings_add(arena, &codes, types[i].code);
    return codes;
}
