/* The names by which content, settings and users refer to live checks. All are permanent. */
#ifndef HPCHELP_MODEL_CHECK_H
#define HPCHELP_MODEL_CHECK_H

#include "base/str.h"

enum probe {
    PROBE_JOBS,
    PROBE_ACCOUNTING,
    PROBE_PARTITIONS,
    PROBE_QUOTA,
    PROBE_GPU,
    PROBE_ENVIRONMENT,
    PROBE_HTTP,
    PROBE_SSH,
    PROBE_COPY_BACK,
    PROBE_COUNT,
};

/* For a fact that belongs to no live check. */
#define PROBE_NONE PROBE_COUNT

/* What a finding is about. */
enum subject {
    SUBJECT_WAITING,
    SUBJECT_RUNNING,
    SUBJECT_FAILED,
    SUBJECT_COMPLETED,
    SUBJECT_EFFICIENCY,
    SUBJECT_PARTITIONS,
    SUBJECT_SCHEDULER, /* why it cannot be asked */
    SUBJECT_QUOTA,
    SUBJECT_GPU,
    SUBJECT_ENVIRONMENT,
    SUBJECT_KEYS,    /* what stops ssh from using a key */
    SUBJECT_STARTUP, /* start-up files that print */
    SUBJECT_HTTP,
    SUBJECT_SSH, /* a login that was tried */
    SUBJECT_SCRIPT,
    SUBJECT_COUNT,
};

enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_INFO };

/* Each is indexed by its enum, and NULL-terminated. */
extern const char *const probe_names[];
extern const char *const subject_names[];
extern const char *const severity_names[];

/* A set of probes or subjects is the sum of their BITs. */
#define BIT(member) (1U << (member))
#define ALL_BITS (~0U)

/* The set of those `names` that `table` lists. */
unsigned check_set(const char *const *table, const struct strings *names);

#endif
