/* How the whole is stored. */
#include "record/shape.h"

static const struct choices scheduler_choices =
    CHOICES(NAMED(SCHEDULER_SLURM), NAMED(SCHEDULER_PBS));
static const struct choices source_choices = CHOICES(
    NAMED(SOURCE_JOBS), NAMED(SOURCE_JOB), NAMED(SOURCE_HISTORY), NAMED(SOURCE_PAST_JOB),
    NAMED(SOURCE_STEPS), NAMED(SOURCE_LOG), NAMED(SOURCE_USER_NAME), NAMED(SOURCE_PARTITIONS),
    NAMED(SOURCE_NODES), NAMED(SOURCE_RESERVATIONS), NAMED(SOURCE_LIMITS), NAMED(SOURCE_GRANTS),
    NAMED(SOURCE_GROUPS), NAMED(SOURCE_PBS_HOME), NAMED(SOURCE_GPU_SHELL), NAMED(SOURCE_GPU_TOOL),
    NAMED(SOURCE_VOLUME), NAMED(SOURCE_QUOTA), NAMED(SOURCE_CACHES), NAMED(SOURCE_QUOTA_FILE),
    NAMED(SOURCE_VARIABLES), NAMED(SOURCE_MODULES), NAMED(SOURCE_SSH_FILES),
    NAMED(SOURCE_STARTUP_FILES), NAMED(SOURCE_ENFORCEMENT), NAMED(SOURCE_HTTP),
    NAMED(SOURCE_SSH_VIEW), NAMED(SOURCE_SSH_TRIAL), NAMED(SOURCE_COPY_VIEW),
    NAMED(SOURCE_COPY_TRIAL), NAMED(SOURCE_PATH), NAMED(SOURCE_SOURCE_CODE), NAMED(SOURCE_RELEASE));
static const struct choices probe_choices =
    CHOICES(NAMED(PROBE_JOBS), NAMED(PROBE_ACCOUNTING), NAMED(PROBE_PARTITIONS), NAMED(PROBE_QUOTA),
            NAMED(PROBE_GPU), NAMED(PROBE_ENVIRONMENT), NAMED(PROBE_HTTP), NAMED(PROBE_SSH),
            NAMED(PROBE_COPY_BACK), NAMED(PROBE_NONE));
static const struct choices status_choices =
    CHOICES(NAMED(STATUS_OFF), NAMED(STATUS_UNAVAILABLE), NAMED(STATUS_OK),
            NAMED(STATUS_UNRECORDED), NAMED(STATUS_FAILED), NAMED(STATUS_TIMEOUT));

#define OF struct fetch
static const struct member fetch_shape[] = {A_CHOICE(source, source), A_TEXT(key, NULL),
                                            A_CHOICE(probe, probe),   A_CHOICE(status, status),
                                            A_TEXT(detail, NULL),     {0}};
#undef OF

#define OF struct user_name
static const struct member user_name_shape[] = {NEEDED(id, NULL), NEEDED(name, NULL), {0}};
#undef OF

#define OF struct snapshot
static const struct member snapshot_shape[] = {
    A_NUMBER(now, time),
    NEEDED(host, NULL),
    A_TEXT(cluster, NULL),
    A_TEXT(user, NULL),
    A_FLAG(is_for_other),
    A_CHOICE(scheduler, scheduler),
    A_TEXT(unsupported, NULL),
    A_STRUCT(pbs, pbs_server),
    A_STRUCT(site, site),
    POINTERS(fetches, fetch),
    A_LIST(jobs, job),
    A_LIST(accounted, job),
    A_LIST(logs, job_log),
    A_LIST(user_names, user_name),
    A_LIST(partitions, partition),
    A_LIST(nodes, node),
    A_LIST(reservations, reservation),
    A_LIST(limits, limit),
    A_LIST(associations, association),
    A_LIST(grants, association),
    TEXTS(groups, NULL),
    A_STRUCT(gpu_shell, gpu_shell),
    AN_ARRAY(gpu_listings, gpu_tool, STRUCT_ITEM(*OF_(gpu_listings), gpu_listing)),
    A_STRUCT(storage, storage),
    A_STRUCT(environment, environment),
    A_LIST(http_replies, http_reply),
    {0}};
#undef OF

#define OF struct attempts
static const struct member attempts_shape[] = {
    TEXTS(questions, NULL), TEXTS(answers, shape_is_word), {0}};
#undef OF

#define OF struct occasion
static const struct member occasion_shape[] = {NEEDED(command, shape_is_word),
                                               A_TEXT(release, shape_is_word),
                                               A_TEXT(lang, shape_is_word),
                                               A_TEXT(job, shape_is_job_id),
                                               A_TEXT(message, NULL),
                                               A_STRUCT(attempts, attempts),
                                               {0}};
#undef OF

#define OF struct record
const struct member record_shape[] = {
    A_STRUCT(occasion, occasion), A_STRUCT(snapshot, snapshot), {0}};
#undef OF
