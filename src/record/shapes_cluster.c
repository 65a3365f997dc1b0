/* How a cluster and the facts of its site are stored. */
#include "record/shape.h"

static const struct choices limit_holder_choices =
    CHOICES(NAMED(HOLDER_QOS), NAMED(HOLDER_ACCOUNT));
static const struct choices limit_scope_choices =
    CHOICES(NAMED(SCOPE_JOB), NAMED(SCOPE_NODE), NAMED(SCOPE_MINIMUM), NAMED(SCOPE_USER),
            NAMED(SCOPE_ACCOUNT), NAMED(SCOPE_GROUP));
static const struct choices limit_measure_choices =
    CHOICES(NAMED(MEASURE_AMOUNT), NAMED(MEASURE_BUDGET), NAMED(MEASURE_RUN_MINUTES));
static const struct choices pbs_fault_choices =
    CHOICES(NAMED(SERVER_FINE), NAMED(SERVER_UNRESOLVED), NAMED(SERVER_REFUSED),
            NAMED(SERVER_UNREACHABLE), NAMED(SERVER_UNCONFIGURED), NAMED(SERVER_OTHER_FAULT));

#define OF struct gpu_set
static const struct member gpu_set_shape[] = {
    A_TEXT(type, NULL), A_NUMBER(count, count), A_NUMBER(used, count), {0}};
#undef OF

#define OF struct access
static const struct member access_shape[] = {TEXTS(allowed, NULL), TEXTS(denied, NULL), {0}};
#undef OF

#define OF struct partition
const struct member partition_shape[] = {NEEDED(name, NULL),
                                         A_FLAG(is_default),
                                         A_FLAG(is_hidden),
                                         A_FLAG(is_up),
                                         A_FLAG(starts_jobs),
                                         A_FLAG(is_restricted),
                                         A_TEXT(state, NULL),
                                         A_TEXT(qos, NULL),
                                         A_NUMBER(max_time, bound),
                                         A_NUMBER(default_time, bound),
                                         A_NUMBER(min_nodes, bound),
                                         A_NUMBER(max_nodes, bound),
                                         A_NUMBER(max_cpus_per_node, bound),
                                         A_NUMBER(max_memory_per_node, size),
                                         A_NUMBER(max_memory_per_cpu, size),
                                         A_NUMBER(default_memory_per_cpu, size),
                                         A_STRUCT(groups, access),
                                         A_STRUCT(accounts, access),
                                         A_STRUCT(qoses, access),
                                         A_LIST(gpus, gpu_set),
                                         A_FLAG(is_route),
                                         TEXTS(node_features, NULL),
                                         {0}};
#undef OF

#define OF struct node
const struct member node_shape[] = {NEEDED(name, NULL),           TEXTS(partitions, NULL),
                                    A_TEXT(state, NULL),          A_TEXT(reason, NULL),
                                    A_FLAG(in_service),           A_FLAG(takes_jobs),
                                    A_NUMBER(cpus, count),        A_NUMBER(idle_cpus, count),
                                    A_NUMBER(memory, size),       A_LIST(gpus, gpu_set),
                                    TEXTS(features, NULL),        TEXTS(gres, NULL),
                                    A_TEXT(only_partition, NULL), {0}};
#undef OF

#define OF struct reservation
const struct member reservation_shape[] = {NEEDED(name, NULL),    A_FLAG(is_maintenance),
                                           A_NUMBER(start, time), A_NUMBER(end, time),
                                           A_TEXT(nodes, NULL),   {0}};
#undef OF

#define OF struct association
const struct member association_shape[] = {NEEDED(account, NULL),   A_TEXT(user, NULL),
                                           A_TEXT(partition, NULL), A_TEXT(parent, NULL),
                                           TEXTS(qoses, NULL),      {0}};
#undef OF

#define OF struct limit_kind
const struct member limit_kind_shape[] = {A_CHOICE(holder, limit_holder),
                                          A_CHOICE(scope, limit_scope),
                                          A_CHOICE(measure, limit_measure),
                                          A_TEXT(resource, NULL),
                                          {0}};
#undef OF

#define OF struct limit
const struct member limit_shape[] = {
    A_STRUCT(kind, limit_kind), A_TEXT(name, NULL),  A_TEXT(account, NULL), A_TEXT(partition, NULL),
    A_FLAG(is_personal),        A_NUMBER(max, size), A_NUMBER(used, size),  {0}};
#undef OF

#define OF struct pbs_server
const struct member pbs_server_shape[] = {
    A_CHOICE(fault, pbs_fault),  A_TEXT(name, host_is_valid), A_TEXT(complaint, NULL),
    A_TEXT(default_queue, NULL), A_NUMBER(max_time, bound),   A_TEXT(home, NULL),
    A_FLAG(has_unread_jobs),     A_FLAG(has_unread_history),  {0}};
#undef OF

#define OF struct site_filesystem
static const struct member site_filesystem_shape[] = {NEEDED(role, shape_is_word),
                                                      A_TEXT(path, shape_is_site_path),
                                                      A_NUMBER(quota, size),
                                                      A_NUMBER(purge_after, bound),
                                                      A_NUMBER(is_backed_up, count),
                                                      A_TEXT(quota_tool, shape_is_word),
                                                      {0}};
#undef OF

#define OF struct site_nodes
static const struct member site_nodes_shape[] = {NEEDED(names, NULL),
                                                 A_NUMBER(cpus, count),
                                                 A_NUMBER(memory, size),
                                                 A_NUMBER(gpus, count),
                                                 A_TEXT(gpu_vendor, shape_is_word),
                                                 A_TEXT(gpu_type, NULL),
                                                 {0}};
#undef OF

/* Not `fix`: a command in a file that anyone can write must not pass for the centre's advice. */
#define OF struct site_override
static const struct member site_override_shape[] = {
    NEEDED(code, NULL), A_FLAG(is_silenced), A_TEXT(severity, NULL), A_FLAG(replaces_fix), {0}};
#undef OF

#define OF struct site
const struct member site_shape[] = {A_TEXT(name, NULL),
                                    A_TEXT(cluster, shape_is_word),
                                    A_TEXT(scheduler, shape_is_word),
                                    A_TEXT(support_email, shape_is_word),
                                    A_TEXT(support_url, shape_is_url),
                                    A_TEXT(portal, shape_is_url),
                                    TEXTS(checked_portals, NULL),
                                    TEXTS(checked_mirrors, NULL),
                                    A_TEXT(login_host, host_is_valid),
                                    A_NUMBER(login_port, count),
                                    A_TEXT(internet, shape_is_word),
                                    A_TEXT(docker, shape_is_word),
                                    A_TEXT(container, shape_is_word),
                                    A_NUMBER(max_time, bound),
                                    A_NUMBER(max_memory, size),
                                    A_NUMBER(max_cpus, bound),
                                    A_NUMBER(memory_per_cpu, size),
                                    A_LIST(partitions, partition),
                                    A_FLAG(lists_all_partitions),
                                    TEXTS(partitions_without_gpus, NULL),
                                    A_LIST(filesystems, site_filesystem),
                                    TEXTS(quota_files, NULL),
                                    A_LIST(nodes, site_nodes),
                                    A_LIST(overrides, site_override),
                                    {0}};
#undef OF
