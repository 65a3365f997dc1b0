/* How jobs and their logs are stored. */
#include "record/shape.h"

static const struct choices job_state_choices =
    CHOICES(NAMED(JOB_UNKNOWN), NAMED(JOB_WAITING), NAMED(JOB_RUNNING), NAMED(JOB_SUSPENDED),
            NAMED(JOB_FINISHING), NAMED(JOB_ENDED));
static const struct choices ending_choices =
    CHOICES(NAMED(ENDING_UNKNOWN), NAMED(ENDING_COMPLETED), NAMED(ENDING_FAILED),
            NAMED(ENDING_CANCELLED), NAMED(ENDING_TIME_LIMIT), NAMED(ENDING_OUT_OF_MEMORY),
            NAMED(ENDING_NODE_FAILURE), NAMED(ENDING_PREEMPTED), NAMED(ENDING_DEADLINE),
            NAMED(ENDING_LOG_UNOPENED), NAMED(ENDING_REFUSED));
static const struct choices wait_cause_choices = CHOICES(
    NAMED(WAIT_UNKNOWN), NAMED(WAIT_NOT_EXAMINED), NAMED(WAIT_RESOURCES), NAMED(WAIT_PRIORITY),
    NAMED(WAIT_LICENSES), NAMED(WAIT_PREPARING), NAMED(WAIT_BEGIN_TIME), NAMED(WAIT_ARRAY_THROTTLE),
    NAMED(WAIT_DEPENDENCY), NAMED(WAIT_DEPENDENCY_NEVER), NAMED(WAIT_HELD_USER),
    NAMED(WAIT_HELD_ADMIN), NAMED(WAIT_HELD_REQUEUED), NAMED(WAIT_HELD_FAILURE),
    NAMED(WAIT_PARTITION_TIME), NAMED(WAIT_PARTITION_NODES), NAMED(WAIT_PARTITION_MEMORY),
    NAMED(WAIT_PARTITION_CONFIG), NAMED(WAIT_PARTITION_DOWN), NAMED(WAIT_BAD_CONSTRAINTS),
    NAMED(WAIT_NODES_UNAVAILABLE), NAMED(WAIT_MAINTENANCE), NAMED(WAIT_RESERVATION),
    NAMED(WAIT_RESERVATION_GONE), NAMED(WAIT_LIMIT), NAMED(WAIT_POLICY),
    NAMED(WAIT_ACCOUNT_REFUSED), NAMED(WAIT_QOS_REFUSED), NAMED(WAIT_DEADLINE),
    NAMED(WAIT_SYSTEM_FAILURE), NAMED(WAIT_STAGE_IN_FAILED));
static const struct choices stage_out_choices =
    CHOICES(NAMED(STAGE_OUT_UNTOLD), NAMED(STAGE_OUT_COPIED), NAMED(STAGE_OUT_FAILED));
static const struct choices log_access_choices =
    CHOICES(NAMED(LOG_READ), NAMED(LOG_MISSING), NAMED(LOG_NO_FOLDER), NAMED(LOG_REFUSED));

#define OF struct resources
static const struct member resources_shape[] = {A_NUMBER(cpus, count),
                                                A_NUMBER(memory, size),
                                                A_NUMBER(nodes, count),
                                                A_NUMBER(gpus, count),
                                                A_TEXT(gpu_type, NULL),
                                                A_TEXT(listed, NULL),
                                                {0}};
#undef OF

#define OF struct exit_status
static const struct member exit_status_shape[] = {
    A_NUMBER(code, code), A_NUMBER(signal, code), A_FLAG(is_out_of_memory), {0}};
#undef OF

#define OF struct step
static const struct member step_shape[] = {
    NEEDED(id, shape_is_job_id),  A_FLAG(is_launched),       A_CHOICE(ending, ending),
    A_STRUCT(exit, exit_status),  A_NUMBER(start, time),     A_NUMBER(end, time),
    A_NUMBER(tasks, count),       A_NUMBER(nodes, count),    A_NUMBER(memory, size),
    A_NUMBER(largest_task, size), A_NUMBER(all_tasks, size), {0}};
#undef OF

#define OF struct outcome
static const struct member outcome_shape[] = {A_CHOICE(ending, ending),
                                              A_STRUCT(exit, exit_status),
                                              A_STRUCT(worst_step, exit_status),
                                              A_FLAG(code_may_lack_128),
                                              A_TEXT(canceller, NULL),
                                              A_TEXT(submit_line, NULL),
                                              A_FLAG(is_measured),
                                              A_NUMBER(cpu_ms, size),
                                              A_LIST(steps, step),
                                              A_NUMBER(pbs_code, code),
                                              {0}};
#undef OF

#define OF struct destination
static const struct member destination_shape[] = {
    A_TEXT(host, host_is_valid), A_TEXT(path, NULL), {0}};
#undef OF

#define OF struct copy_back
static const struct member copy_back_shape[] = {A_TEXT(node, host_is_valid),
                                                A_TEXT(submit_host, host_is_valid),
                                                A_STRUCT(output, destination),
                                                A_STRUCT(error, destination),
                                                A_CHOICE(status, stage_out),
                                                A_TEXT(joined, NULL),
                                                A_TEXT(kept, NULL),
                                                {0}};
#undef OF

#define OF struct job
const struct member job_shape[] = {NEEDED(id, shape_is_job_id),
                                   NEEDED(family, shape_is_job_id),
                                   NEEDED(number, shape_is_job_id),
                                   A_TEXT(name, NULL),
                                   A_TEXT(user, NULL),
                                   A_FLAG(is_foreign),
                                   A_FLAG(is_batch),
                                   A_CHOICE(state, job_state),
                                   A_TEXT(state_name, NULL),
                                   A_TEXT(reason, NULL),
                                   A_CHOICE(cause, wait_cause),
                                   A_STRUCT(limit, limit_kind),
                                   A_TEXT(partition, NULL),
                                   A_TEXT(account, NULL),
                                   A_TEXT(qos, NULL),
                                   A_STRUCT(resources, resources),
                                   A_FLAG(has_gpus_per_node),
                                   A_FLAG(claims_no_gpu),
                                   A_FLAG(takes_whole_nodes),
                                   A_NUMBER(tasks, count),
                                   A_NUMBER(tasks_per_node, count),
                                   A_NUMBER(min_cpus_per_node, count),
                                   A_NUMBER(max_nodes, bound),
                                   A_NUMBER(memory_per_node, size),
                                   A_NUMBER(memory_per_cpu, size),
                                   A_NUMBER(time_limit, bound),
                                   A_NUMBER(elapsed, time),
                                   A_NUMBER(submitted, time),
                                   A_NUMBER(eligible, time),
                                   A_NUMBER(start, time),
                                   A_NUMBER(end, time),
                                   A_TEXT(dependency, NULL),
                                   A_TEXT(reservation, NULL),
                                   A_TEXT(features, NULL),
                                   A_TEXT(required_nodes, NULL),
                                   A_TEXT(nodes, NULL),
                                   A_FLAG(is_from_accounting),
                                   A_TEXT(user_id, NULL),
                                   A_NUMBER(restarts, count),
                                   A_TEXT(work_dir, NULL),
                                   A_TEXT(script, NULL),
                                   A_TEXT(output_log, NULL),
                                   A_TEXT(error_log, NULL),
                                   A_STRUCT(outcome, outcome),
                                   A_STRUCT(copy_back, copy_back),
                                   A_TEXT(select, NULL),
                                   A_NUMBER(waiting_tasks, tally),
                                   {0}};
#undef OF

#define OF struct log_line
static const struct member log_line_shape[] = {A_NUMBER(number, tally), NEEDED(text, NULL), {0}};
#undef OF

const struct member log_lines_item[] = {{STRUCT_ITEM((struct log_line){0}, log_line)}};

#define OF struct log_file
static const struct member log_file_shape[] = {
    NEEDED(path, NULL),
    A_CHOICE(access, log_access),
    A_NUMBER(modified, time),
    A_FLAG(is_partial),
    {AT_(lines), .kind = MEMBER_LIST, .inner = log_lines_item},
    {0}};
#undef OF

#define OF struct job_log
const struct member job_log_shape[] = {NEEDED(job, shape_is_job_id), A_LIST(files, log_file),
                                       A_FLAG(is_guessed),           A_FLAG(has_script),
                                       TEXTS(directives, NULL),      {0}};
#undef OF
