/* A conclusion drawn from a snapshot. It gets its language only in the report. */
#ifndef HPCHELP_MODEL_FINDING_H
#define HPCHELP_MODEL_FINDING_H

#include "base/phrase.h"
#include "model/check.h"
#include "model/storage.h"

/* Within one severity, findings are shown in this order. */
enum finding_kind {
    FINDING_PARTITION_TIME_LIMIT,
    FINDING_PARTITION_NODE_LIMIT,
    FINDING_PARTITION_MEMORY_LIMIT,
    FINDING_PARTITION_CONFIG,
    FINDING_BAD_CONSTRAINTS,
    FINDING_DEPENDENCY_NEVER,
    FINDING_LIMIT_EXCEEDED,
    FINDING_BUDGET_EXHAUSTED,
    FINDING_ACCOUNT_REFUSED,
    FINDING_QOS_REFUSED,
    FINDING_RESERVATION_GONE,
    FINDING_DEADLINE,
    FINDING_HELD_ADMIN,
    FINDING_SYSTEM_FAILURE,
    FINDING_HELD_USER,
    FINDING_REQUEUED_HELD,
    FINDING_LAUNCH_FAILED_HELD,
    FINDING_PARTITION_DOWN,
    FINDING_NODES_DOWN,
    FINDING_DEPENDENCY_BLOCKED,
    FINDING_WAITING_UNKNOWN,
    FINDING_MAINTENANCE,
    FINDING_LIMIT_REACHED,
    FINDING_WAITING_RESOURCES,
    FINDING_WAITING_PRIORITY,
    FINDING_WAITING_LICENSES,
    FINDING_DEPENDENCY,
    FINDING_BEGIN_TIME,
    FINDING_RESERVATION,
    FINDING_ARRAY_TASK_LIMIT,
    FINDING_WAITING_BRIEFLY,

    FINDING_JOB_STUCK_COMPLETING,
    FINDING_JOB_SUSPENDED,
    FINDING_JOB_REQUEUED,
    FINDING_JOB_RUNNING,
    FINDING_JOB_COMPLETING,
    FINDING_JOB_OUT_OF_MEMORY,
    FINDING_JOB_TIME_LIMIT,
    FINDING_JOB_LOG_UNOPENED,
    FINDING_JOB_COMMAND_NOT_FOUND,
    FINDING_JOB_SEGFAULT,
    FINDING_JOB_SIGNAL,
    FINDING_JOB_FAILED,
    FINDING_JOB_NODE_FAILURE,
    FINDING_JOB_PREEMPTED,
    FINDING_JOB_DEADLINE,
    FINDING_JOB_REFUSED,
    FINDING_JOB_HIDDEN_ERROR,
    FINDING_JOB_CANCELLED_BY_OTHER,
    FINDING_JOB_CANCELLED,
    FINDING_JOB_SESSION_ENDED,
    FINDING_JOB_COMPLETED,
    FINDING_JOB_STATE_UNKNOWN,
    FINDING_JOB_OVERSIZED,
    FINDING_JOB_EFFICIENCY,

    FINDING_LOG_ERROR,
    FINDING_LOG_UNKNOWN,
    FINDING_LOG_WARNING,

    FINDING_GPU_DRIVER_MISSING,
    FINDING_GPU_DRIVER_MISMATCH,
    FINDING_GPU_NOT_FOUND,
    FINDING_GPU_HIDDEN,
    FINDING_GPU_OVERRIDDEN,
    FINDING_GPU_NOT_IN_STEP,
    FINDING_GPU_NOT_REQUESTED,
    FINDING_GPU_CUDA_ON_AMD,
    FINDING_GPU_SALLOC_SHELL,
    FINDING_GPU_FREE,
    FINDING_GPU_VISIBLE,
    FINDING_GPU_UNCONFIRMED,
    FINDING_GPU_ALLOCATED,
    FINDING_GPU_AMD,
    FINDING_GPU_MIG,
    FINDING_GPU_NONE_IN_JOB,

    FINDING_DEFAULT_PARTITION_NO_GPU,

    FINDING_GPU_LOGIN_NODE,
    FINDING_GPU_OUTSIDE_JOB,

    FINDING_QUOTA_FULL,
    FINDING_QUOTA_GRACE_EXPIRED,
    FINDING_FILESYSTEM_FULL,
    FINDING_QUOTA_OVER_SOFT,
    FINDING_QUOTA_NEARLY_FULL,
    FINDING_FILESYSTEM_NEARLY_FULL,
    FINDING_FILESYSTEM_UNREACHABLE,
    FINDING_QUOTA_OK,
    FINDING_QUOTA_UNKNOWN,
    FINDING_QUOTA_NONE,

    FINDING_NO_ASSOCIATION,
    FINDING_VARIABLE_BAD_ACCOUNT,
    FINDING_SSH_CONFIG_PERMISSIONS,
    FINDING_HOME_MISSING,
    FINDING_HOME_PERMISSIONS,
    FINDING_SSH_PERMISSIONS,
    FINDING_SSH_KEY_PERMISSIONS,
    FINDING_SSH_KEY_FORMAT,
    FINDING_STARTUP_PRINTS,
    FINDING_STARTUP_CONDA,
    FINDING_VARIABLE_OVERRIDES,
    FINDING_MODULE_PATH,
    FINDING_VARIABLE_SET,
    FINDING_SSH_NONE_AUTHORISED,
    FINDING_SSH_KEY_MISSING,
    FINDING_SSH_KEY_NOT_AUTHORISED,

    FINDING_HTTP_UNRESOLVED,
    FINDING_HTTP_REFUSED,
    FINDING_HTTP_CERTIFICATE,
    FINDING_HTTP_PROXY,
    FINDING_HTTP_SERVER_ERROR,
    FINDING_HTTP_FAILED,
    FINDING_HTTP_TIMEOUT,
    FINDING_HTTP_ANSWERS,

    FINDING_SSH_KEY_COMMENTED,
    FINDING_SSH_PASSPHRASE,
    FINDING_SSH_DENIED,
    FINDING_SSH_HOST_KEY_UNKNOWN,
    FINDING_SSH_HOST_KEY_CHANGED,
    FINDING_SSH_REFUSED,
    FINDING_SSH_UNREACHABLE,
    FINDING_SSH_UNRESOLVED,
    FINDING_SSH_FAILED,
    FINDING_COPY_BACK_NO_SCP,
    FINDING_COPY_BACK_MISSING,
    FINDING_COPY_BACK_UNWRITABLE,
    FINDING_COPY_BACK_FULL,
    FINDING_COPY_BACK_UNTESTED,
    FINDING_COPY_BACK_OK,
    FINDING_SSH_OK,

    FINDING_KIND_COUNT,
};

struct finding_type {
    const char *code; /* permanent */
    enum subject subject;
    enum severity severity;
    const char *answer; /* the most specific one for this cause */
};

struct fix {
    const struct phrase *lead; /* what it does and what it costs; may be NULL */
    const char *command;       /* complete, with no placeholder */
};

/* Use against a limit, to be drawn. The sentences give the same numbers. */
struct bar {
    enum metric metric;
    struct gauge gauge;
};

/* `severity` and `answer` start as the type's, and may be changed for the case at hand. */
struct finding {
    enum finding_kind kind;
    enum severity severity;
    const char *answer;
    const char *job; /* these three may be NULL */
    const char *file;
    const char *evidence; /* a tool's or a log's own words */
    int64_t line;         /* 0 for none */
    int64_t ended;        /* when its job did, or 0: of two such findings the later comes first */
    unsigned shown_under; /* the BIT of the check that made it, if not its subject's; else 0 */
    VEC(const struct phrase *) sentences; /* the first says what is the matter */
    VEC(struct fix) fixes;                /* alternatives, best first */
    VEC(struct bar) bars;
};

struct findings {
    struct finding **items;
    size_t count;
};

const struct finding_type *finding_type(enum finding_kind kind);
struct strings finding_codes(struct arena *arena);

#endif
