#include "probe/gpu.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

enum { OUTPUT_LIMIT = 256 * 1024, MAX_ARGUMENTS = 2 };

static const char *const arguments[GPU_TOOL_COUNT][MAX_ARGUMENTS] = {
    [GPU_NVIDIA_SMI] = {"-L"},
    [GPU_ROCM_SMI] = {"--showproductname", "--csv"},
    [GPU_AMD_SMI] = {"list"},
};

static const struct {
    const char *text;
    enum gpu_reply reply;
} complaints[] = {
    {"No devices were found", GPU_REPLY_NO_DEVICES},
    {"No devices found", GPU_REPLY_NO_DEVICES},
    {"No supported GPUs were found", GPU_REPLY_NO_DEVICES},
    {"couldn't communicate with the NVIDIA driver", GPU_REPLY_NO_DRIVER},
    {"Driver not initialized", GPU_REPLY_NO_DRIVER},
    {"Driver not loaded", GPU_REPLY_NO_DRIVER},
    {"couldn't find libnvidia-ml", GPU_REPLY_NO_LIBRARY},
    {"Driver/library version mismatch", GPU_REPLY_MISMATCH},
    {"Unable to determine the device handle", GPU_REPLY_LOST},
};

/* What follows `prefix` and a number, or NULL. */
static const char *after_index(const char *line, const char *prefix)
{
    const char *rest = str_after(line, prefix);
    int64_t index = 0;
    return rest && str_scan_number(&rest, &index) ? rest : NULL;
}

/* "GPU 0: NVIDIA L40S (UUID: GPU-…)", "MIG 1g.10gb Device 0: (UUID: MIG-…)" */
static void read_nvidia(struct arena *arena, const char *line, struct gpu_listing *listing)
{
    static const char mark[] = " (UUID: ";
    const char *at = strstr(line, mark);
    if (!at)
        return;
    const char *head = arena_copy(arena, line, (size_t)(at - line));
    const char *uuid = str_until(arena, at + strlen(mark), ")");
    const char *model = str_after(after_index(head, "GPU "), ": ");
    const char *profile = str_after(head, "MIG ");
    if (model)
        *VEC_ADD(arena, &listing->cards) = (struct gpu_device){model, uuid};
    else if (profile)
        *VEC_ADD(arena, &listing->slices) =
            (struct gpu_device){str_until(arena, profile, " "), uuid};
}

/* "card0,Instinct MI210,0x0c34,…" */
static void read_rocm(struct arena *arena, const char *line, struct gpu_listing *listing)
{
    const char *fields = str_after(after_index(line, "card"), ",");
    if (!fields)
        return;
    const char *model = str_until(arena, fields, ",");
    VEC_ADD(arena, &listing->cards)->name = *model && !str_eq(model, "N/A") ? model : NULL;
}

/* "GPU: 0" */
static void read_amd(struct arena *arena, const char *line, struct gpu_listing *listing)
{
    if (str_eq(after_index(line, "GPU: "), ""))
        VEC_ADD(arena, &listing->cards);
}

struct gpu_listing gpu_parse(struct arena *arena, enum gpu_tool tool, const char *output)
{
    static void (*const readers[GPU_TOOL_COUNT])(struct arena *, const char *,
                                                 struct gpu_listing *) = {
        [GPU_NVIDIA_SMI] = read_nvidia, [GPU_ROCM_SMI] = read_rocm, [GPU_AMD_SMI] = read_amd};
    struct gpu_listing listing = {0};
    const struct strings lines = str_split(arena, output, "\n");
    VEC_EACH (line, &lines) {
        readers[tool](arena, *line, &listing);
        if (listing.cards.count && listing.reply == GPU_REPLY_NONE) {
            listing.reply = GPU_REPLY_DEVICES;
            listing.words = *line;
        }
        for (size_t i = 0; i < COUNT_OF(complaints); i++) {
            if (listing.reply <= GPU_REPLY_DEVICES && strcasestr(*line, complaints[i].text)) {
                listing.reply = complaints[i].reply;
                listing.words = *line;
            }
        }
    }
    return listing;
}

struct query {
    struct snapshot *snapshot;
    struct fetch *fetch;
    enum gpu_tool tool;
};

static void done(struct task *task)
{
    const struct query *query = task->context;
    struct arena *arena = query->snapshot->arena;
    probe_settle(query->fetch, task);
    if (task->outcome != RUN_EXITED)
        return;
    const char *output = arena_printf(arena, "%s\n%s", buf_text(&task->out), buf_text(&task->err));
    const struct gpu_listing listing = gpu_parse(arena, query->tool, output);
    if (listing.reply == GPU_REPLY_NONE ||
        (listing.reply == GPU_REPLY_DEVICES && task->exit_status != 0)) {
        const struct strings lines = str_split(arena, output, "\n");
        query->fetch->status = STATUS_FAILED;
        query->fetch->detail = lines.count ? lines.items[lines.count - 1] : NULL;
        return;
    }
    query->fetch->status = STATUS_OK;
    query->snapshot->gpu_listings[query->tool] = listing;
}

void gpu_start_tool(struct prober *prober, struct fetch *fetch)
{
    struct arena *arena = prober->snapshot->arena;
    struct query *query = arena_alloc(arena, sizeof *query);
    *query = (struct query){prober->snapshot, fetch, GPU_NVIDIA_SMI};
    for (enum gpu_tool tool = 0; tool < GPU_TOOL_COUNT; tool++)
        if (str_eq(gpu_tool_names[tool], fetch->key))
            query->tool = tool;
    /* A container finds the driver's libraries only through this. */
    const char *libraries = getenv("LD_LIBRARY_PATH");
    const char *const variables[] = {
        libraries ? arena_printf(arena, "LD_LIBRARY_PATH=%s", libraries) : NULL, NULL};
    const char *const argv[] = {gpu_tool_names[query->tool], arguments[query->tool][0],
                                arguments[query->tool][1], NULL};
    runner_start(&prober->runner, &(struct task){.argv = argv,
                                                 .variables = variables,
                                                 .output_limit = OUTPUT_LIMIT,
                                                 .done = done,
                                                 .context = query});
}

void gpu_start_shell(struct prober *prober, struct fetch *fetch)
{
    struct arena *arena = prober->snapshot->arena;
    struct gpu_shell *shell = &prober->snapshot->gpu_shell;
    for (size_t i = 0; i < GPU_VARIABLE_COUNT; i++)
        shell->values[i] = arena_strdup(arena, getenv(gpu_variable_names[i]));
    const struct strings modules = str_split(arena, getenv("LOADEDMODULES"), ":");
    VEC_EACH (module, &modules)
        if (strcasecmp(str_until(arena, *module, "/"), "cuda") == 0)
            shell->cuda_module = *module;

    const char *path = prober->runner.search_path;
    const bool is_on_cluster = shell->values[GPU_SLURM_JOB] || shell->values[GPU_PBS_JOB] ||
                               file_find_program(arena, "squeue", path) ||
                               file_find_program(arena, "pbsnodes", path);
    fetch->status = is_on_cluster ? STATUS_OK : STATUS_UNAVAILABLE;
}
