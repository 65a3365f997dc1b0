/* How the user's storage, shell and GPUs are stored. */
#include "record/shape.h"

static const struct choices quota_tool_choices =
    CHOICES(NAMED(TOOL_LINUX), NAMED(TOOL_LUSTRE), NAMED(TOOL_GPFS), NAMED(TOOL_BEEGFS),
            NAMED(TOOL_CEPH), NAMED(TOOL_ZFS), NAMED(TOOL_NONE));
static const struct choices metric_choices = CHOICES(NAMED(METRIC_SPACE), NAMED(METRIC_FILES));
static const struct choices owner_choices =
    CHOICES(NAMED(OWNER_USER), NAMED(OWNER_GROUP), NAMED(OWNER_PROJECT), NAMED(OWNER_FILESET),
            NAMED(OWNER_FOLDER));
static const struct choices cache_kind_choices =
    CHOICES(NAMED(CACHE_CONDA), NAMED(CACHE_PIP), NAMED(CACHE_HUGGING_FACE),
            NAMED(CACHE_HUGGING_FACE_HUB), NAMED(CACHE_APPTAINER), NAMED(CACHE_SINGULARITY));
static const struct choices gpu_variable_choices = CHOICES(
    NAMED(GPU_CUDA_VISIBLE), NAMED(GPU_ROCR_VISIBLE), NAMED(GPU_HIP_VISIBLE), NAMED(GPU_ORDINAL),
    NAMED(GPU_SLURM_JOB), NAMED(GPU_PBS_JOB), NAMED(GPU_NODE), NAMED(GPU_NODE_LIST),
    NAMED(GPU_STEP), NAMED(GPU_TASKS), NAMED(GPU_JOB_IDS), NAMED(GPU_STEP_IDS),
    NAMED(GPU_COUNT_ON_NODE), NAMED(GPU_SHARDS_ON_NODE), NAMED(GPU_CUDA_HOME));
static const struct choices gpu_reply_choices =
    CHOICES(NAMED(GPU_REPLY_NONE), NAMED(GPU_REPLY_DEVICES), NAMED(GPU_REPLY_NO_DEVICES),
            NAMED(GPU_REPLY_NO_DRIVER), NAMED(GPU_REPLY_NO_LIBRARY), NAMED(GPU_REPLY_MISMATCH),
            NAMED(GPU_REPLY_LOST));
static const struct choices home_role_choices =
    CHOICES(NAMED(ROLE_HOME), NAMED(ROLE_FOLDER), NAMED(ROLE_AUTHORISED), NAMED(ROLE_CONFIG),
            NAMED(ROLE_PRIVATE_KEY));
static const struct choices home_owner_choices =
    CHOICES(NAMED(OWNED_BY_USER), NAMED(OWNED_BY_ROOT), NAMED(OWNED_BY_OTHER));
static const struct choices startup_act_choices =
    CHOICES(NAMED(ACT_PRINT), NAMED(ACT_ACTIVATE), NAMED(ACT_HOOK), NAMED(ACT_ASSIGN));
static const struct choices http_outcome_choices = CHOICES(
    NAMED(HTTP_ANSWERED), NAMED(HTTP_UNRESOLVED), NAMED(HTTP_REFUSED), NAMED(HTTP_TIMED_OUT),
    NAMED(HTTP_BAD_CERTIFICATE), NAMED(HTTP_PROXY_FAILED), NAMED(HTTP_FAILED));
const struct choices gpu_tool_choices =
    CHOICES(NAMED(GPU_NVIDIA_SMI), NAMED(GPU_ROCM_SMI), NAMED(GPU_AMD_SMI));

#define OF struct gauge
static const struct member gauge_shape[] = {A_NUMBER(used, size),
                                            A_NUMBER(soft, size),
                                            A_NUMBER(hard, size),
                                            A_NUMBER(grace, bound),
                                            A_NUMBER(in_doubt, size),
                                            A_FLAG(is_partial),
                                            {0}};
#undef OF

#define OF struct volume
static const struct member volume_shape[] = {
    NEEDED(pattern, NULL),      NEEDED(path, NULL),
    A_TEXT(real_path, NULL),    A_TEXT(mount, NULL),
    A_TEXT(device, NULL),       A_TEXT(fileset, NULL),
    A_CHOICE(tool, quota_tool), A_NUMBER(group, count),
    A_FLAG(is_read_only),       AN_ARRAY(capacity, metric, STRUCT_ITEM(*OF_(capacity), gauge)),
    A_FLAG(has_unread_quota),   {0}};
#undef OF

#define OF struct quota
static const struct member quota_shape[] = {
    A_TEXT(pattern, NULL),
    A_CHOICE(owner, owner),
    A_TEXT(name, NULL),
    A_TEXT(where, NULL),
    A_TEXT(fileset, NULL),
    A_TEXT(pool, NULL),
    A_FLAG(is_elsewhere),
    A_NUMBER(measured, time),
    AN_ARRAY(gauges, metric, STRUCT_ITEM(*OF_(gauges), gauge)),
    {0}};
#undef OF

#define OF struct cache
static const struct member cache_shape[] = {
    NEEDED(pattern, NULL),
    A_CHOICE(kind, cache_kind),
    NEEDED(path, NULL),
    AN_ARRAY(amounts, metric, .size = sizeof(int64_t), .kind = MEMBER_NUMBER, .range = &shape_size),
    A_FLAG(is_partial),
    {0}};
#undef OF

#define OF struct storage
const struct member storage_shape[] = {
    POINTERS(volumes, volume), A_LIST(quotas, quota), A_LIST(caches, cache), {0}};
#undef OF

#define OF struct gpu_shell
const struct member gpu_shell_shape[] = {
    AN_ARRAY(values, gpu_variable, .size = sizeof(char *), .kind = MEMBER_TEXT),
    A_TEXT(cuda_module, NULL),
    {0}};
#undef OF

#define OF struct gpu_device
static const struct member gpu_device_shape[] = {A_TEXT(name, NULL), A_TEXT(uuid, NULL), {0}};
#undef OF

#define OF struct gpu_listing
const struct member gpu_listing_shape[] = {A_CHOICE(reply, gpu_reply),
                                           A_TEXT(words, NULL),
                                           A_LIST(cards, gpu_device),
                                           A_LIST(slices, gpu_device),
                                           {0}};
#undef OF

#define OF struct home_file
static const struct member home_file_shape[] = {A_CHOICE(role, home_role),
                                                NEEDED(path, NULL),
                                                A_MODE(mode),
                                                A_CHOICE(owner, home_owner),
                                                A_FLAG(has_private_group),
                                                A_FLAG(leads_to_keys),
                                                A_NUMBER(foreign_line, tally),
                                                {0}};
#undef OF

#define OF struct home
static const struct member home_shape[] = {A_TEXT(path, NULL),
                                           A_TEXT(account_path, NULL),
                                           A_FLAG(is_missing),
                                           A_FLAG(is_roots),
                                           A_FLAG(is_partly_hidden),
                                           A_FLAG(allows_private_group),
                                           A_LIST(files, home_file),
                                           A_NUMBER(authorised_count, count),
                                           A_FLAG(authorises_own_key),
                                           A_TEXT(public_key, NULL),
                                           {0}};
#undef OF

#define OF struct startup_line
static const struct member startup_line_shape[] = {
    A_CHOICE(act, startup_act), NEEDED(file, NULL), A_NUMBER(line, tally), A_NUMBER(column, count),
    A_FLAG(is_certain),         A_TEXT(name, NULL), A_TEXT(quote, NULL),   {0}};
#undef OF

#define OF struct startup
static const struct member startup_shape[] = {A_TEXT(shell, NULL),
                                              A_FLAG(is_partly_unread),
                                              A_LIST(lines, startup_line),
                                              A_FLAG(conda_stays_inactive),
                                              A_TEXT(conda_file, NULL),
                                              A_NUMBER(conda_line, tally),
                                              {0}};
#undef OF

#define OF struct option_variable
static const struct member option_variable_shape[] = {
    NEEDED(name, shape_is_word), NEEDED(value, NULL), NEEDED(command, NULL),
    NEEDED(option, NULL),        A_FLAG(shapes_job),  {0}};
#undef OF

#define OF struct environment
const struct member environment_shape[] = {A_STRUCT(home, home),
                                           A_STRUCT(startup, startup),
                                           A_LIST(variables, option_variable),
                                           A_TEXT(module_system, NULL),
                                           A_FLAG(has_module_folder),
                                           A_FLAG(requires_association),
                                           A_FLAG(hides_associations),
                                           {0}};
#undef OF

#define OF struct http_reply
const struct member http_reply_shape[] = {NEEDED(url, NULL),       A_CHOICE(outcome, http_outcome),
                                          A_NUMBER(status, tally), A_FLAG(is_proxied),
                                          A_TEXT(detail, NULL),    {0}};
#undef OF
