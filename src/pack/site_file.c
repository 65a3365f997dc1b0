#include "pack/site_file.h"

#include "model/check.h"
#include "model/fact.h"
#include "model/json.h"
#include "model/storage.h"
#include "pack/schema.h"

enum { MAX_PORT = 65535 };

static const char *const roles[] = {"home", "project", "scratch", "archive", "local", NULL};
static const char *const vendors[] = {"nvidia", "amd", "intel", NULL};
static const char *const url_styles[] = {"folders", "files", "sources", NULL};
static const char *const runtimes[] = {"apptainer", "singularity", NULL};

static const struct field support[] = {
    {.name = "email", .type = FIELD_WORD},
    {.name = "url", .type = FIELD_URL},
    {0},
};

static const struct field login[] = {
    {.name = "host", .type = FIELD_WORD},
    {.name = "port", .type = FIELD_COUNT, .max = MAX_PORT},
    {0},
};

static const struct field http_check[] = {
    {.name = "portals", .type = FIELD_URL, .is_list = true},
    {.name = "mirrors", .type = FIELD_URL, .is_list = true},
    {0},
};

static const struct field containers[] = {
    {.name = "runtime", .type = FIELD_CHOICE, .choices = runtimes},
    {.name = "docker", .type = FIELD_CHOICE, .choices = fact_docker_policies},
    {0},
};

static const struct field limits[] = {
    {.name = "max_time", .type = FIELD_DURATION},
    {.name = "max_memory", .type = FIELD_SIZE},
    {.name = "max_cpus", .type = FIELD_COUNT},
    {.name = "default_memory_per_cpu", .type = FIELD_SIZE},
    {0},
};

static const struct field partition[] = {
    {.name = "name", .type = FIELD_WORD, .is_required = true},
    {.name = "default", .type = FIELD_FLAG},
    {.name = "max_time", .type = FIELD_DURATION},
    {.name = "default_time", .type = FIELD_DURATION},
    {.name = "max_cpus", .type = FIELD_COUNT},
    {.name = "max_memory", .type = FIELD_SIZE},
    {.name = "gpus", .type = FIELD_COUNT},
    {.name = "gpu_type", .type = FIELD_WORD},
    {0},
};

static const struct field filesystem[] = {
    {.name = "role", .type = FIELD_CHOICE, .choices = roles, .is_required = true},
    {.name = "path", .type = FIELD_WORD},
    {.name = "quota", .type = FIELD_SIZE},
    {.name = "quota_tool", .type = FIELD_CHOICE, .choices = quota_tool_names},
    {.name = "backup", .type = FIELD_FLAG},
    {.name = "purge_after", .type = FIELD_DURATION},
    {0},
};

static const struct field nodes[] = {
    {.name = "names", .type = FIELD_WORD, .is_list = true},
    {.name = "cpus", .type = FIELD_COUNT},
    {.name = "memory", .type = FIELD_SIZE},
    {.name = "gpus", .type = FIELD_COUNT},
    {.name = "gpu_vendor", .type = FIELD_CHOICE, .choices = vendors},
    {.name = "gpu_type", .type = FIELD_WORD},
    {0},
};

static const struct field finding[] = {
    {.name = "code", .type = FIELD_FINDING, .is_required = true},
    {.name = "silence", .type = FIELD_FLAG},
    {.name = "severity", .type = FIELD_CHOICE, .choices = severity_names},
    {.name = "fix", .type = FIELD_TEXT, .is_list = true},
    {0},
};

static const struct field rule_message[] = {
    {.name = "lang", .type = FIELD_LANGUAGE, .is_required = true},
    {.name = "text", .type = FIELD_TEXT, .is_required = true},
    {0},
};

static const struct field script_rule[] = {
    {.name = "code", .type = FIELD_WORD, .is_required = true},
    {.name = "severity", .type = FIELD_CHOICE, .choices = severity_names},
    {.name = "answer", .type = FIELD_ID, .is_required = true},
    {.name = "commands", .type = FIELD_TEXT, .is_list = true},
    {.name = "arguments", .type = FIELD_TEXT, .is_list = true},
    {.name = "except", .type = FIELD_TEXT, .is_list = true},
    {.name = "unless", .type = FIELD_TEXT, .is_list = true},
    {.name = "folders", .type = FIELD_TEXT, .is_list = true},
    {.name = "messages",
     .type = FIELD_MAP,
     .fields = rule_message,
     .is_list = true,
     .is_required = true},
    {0},
};

/* What may differ from one of a site's clusters to the next. */
static const struct field facts[] = {
    {.name = "scheduler", .type = FIELD_CHOICE, .choices = fact_schedulers},
    {.name = "support", .type = FIELD_MAP, .fields = support},
    {.name = "login", .type = FIELD_MAP, .fields = login},
    {.name = "portal", .type = FIELD_URL},
    {.name = "http_check", .type = FIELD_MAP, .fields = http_check},
    {.name = "internet", .type = FIELD_CHOICE, .choices = fact_internet_policies},
    {.name = "containers", .type = FIELD_MAP, .fields = containers},
    {.name = "limits", .type = FIELD_MAP, .fields = limits},
    {.name = "partitions", .type = FIELD_MAP, .fields = partition, .is_list = true},
    {.name = "lists_all_partitions", .type = FIELD_FLAG},
    {.name = "script_rules", .type = FIELD_MAP, .fields = script_rule, .is_list = true},
    {.name = "filesystems", .type = FIELD_MAP, .fields = filesystem, .is_list = true},
    {.name = "quota_files", .type = FIELD_WORD, .is_list = true},
    {.name = "nodes", .type = FIELD_MAP, .fields = nodes, .is_list = true},
    {.name = "findings", .type = FIELD_MAP, .fields = finding, .is_list = true},
    {0},
};

static const struct field cluster[] = {
    {.name = "name", .type = FIELD_WORD, .is_required = true},
    {.name = "hosts", .type = FIELD_WORD, .is_list = true},
    {.fields = facts},
};

static const struct field docs[] = {
    {.name = "path", .type = FIELD_TEXT, .is_required = true},
    {.name = "lang", .type = FIELD_LANGUAGE},
    {.name = "url", .type = FIELD_URL},
    {.name = "url_style", .type = FIELD_CHOICE, .choices = url_styles},
    {0},
};

static const struct field site[] = {
    {.name = "format", .type = FIELD_COUNT},
    {.name = "name", .type = FIELD_TEXT, .is_required = true},
    {.name = "language", .type = FIELD_LANGUAGE},
    {.name = "language_beats_locale", .type = FIELD_FLAG},
    {.name = "base_url", .type = FIELD_URL},
    {.name = "docs", .type = FIELD_MAP, .fields = docs, .is_list = true},
    {.name = "clusters", .type = FIELD_MAP, .fields = cluster, .is_list = true},
    {.fields = facts},
};

const char *site_file_read(struct reader *reader, const char *path)
{
    const char *text = reader_text(reader, path, NULL);
    if (!text)
        return NULL;
    const size_t problems_before = reader->problems.count;
    json_t *keys = schema_read(reader, (struct place){path, 1}, text, site);
    const int64_t format = json_get_amount(keys, "format");
    if (format > PACK_FORMAT) {
        reader->problems.count = problems_before; /* its new keys are no mistakes */
        reader_problem(reader, (struct place){path, 0},
                       "format %lld needs a newer hpchelp; this one reads format %d",
                       (long long)format, PACK_FORMAT);
    }
    return json_finish(reader->arena, keys);
}
