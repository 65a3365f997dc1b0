#include "probe/caches.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The budget is for all the caches of a volume together. */
enum { BUDGET_ENTRIES = 20000, BUDGET_MS = 300, MAX_DEPTH = 48, BLOCK_BYTES = 512 };

/* A cache is at $variable/folder. */
static const struct {
    enum cache_kind kind;
    const char *variable;
    const char *folder;
} known[] = {
    {CACHE_CONDA, "HOME", "/.conda/pkgs"},
    {CACHE_CONDA, "HOME", "/miniconda3/pkgs"},
    {CACHE_CONDA, "HOME", "/miniforge3/pkgs"},
    {CACHE_CONDA, "HOME", "/anaconda3/pkgs"},
    {CACHE_CONDA, "HOME", "/mambaforge/pkgs"},
    {CACHE_CONDA, "CONDA_PKGS_DIRS", ""},
    {CACHE_PIP, "HOME", "/.cache/pip"},
    {CACHE_PIP, "XDG_CACHE_HOME", "/pip"},
    {CACHE_PIP, "PIP_CACHE_DIR", ""},
    {CACHE_HUGGING_FACE, "HOME", "/.cache/huggingface"},
    {CACHE_HUGGING_FACE, "XDG_CACHE_HOME", "/huggingface"},
    /* HF_HOME may be a folder that holds other things too. */
    {CACHE_HUGGING_FACE_HUB, "HF_HOME", "/hub"},
    {CACHE_APPTAINER, "HOME", "/.apptainer/cache"},
    {CACHE_APPTAINER, "APPTAINER_CACHEDIR", "/cache"},
    {CACHE_SINGULARITY, "HOME", "/.singularity/cache"},
    {CACHE_SINGULARITY, "SINGULARITY_CACHEDIR", "/cache"},
};

struct errand {
    struct prober *prober;
    struct fetch *fetch;
    const struct volume *volume;
};

/* What the child writes for each cache. */
struct reply {
    enum cache_kind kind;
    char path[PATH_MAX];
    int64_t amounts[METRIC_KINDS];
    bool is_partial;
};

struct walk {
    dev_t device;
    int64_t entries_left;
    int64_t deadline;
    struct reply *reply;
};

/* Follows no link and enters no other file system. A file with further hard links, as conda makes
 * into environments, is not counted: deleting it would free nothing. */
static void measure(struct walk *walk, int parent, const char *name, int depth)
{
    const int flags = O_RDONLY | O_DIRECTORY | (depth ? O_NOFOLLOW : 0);
    const int fd = depth < MAX_DEPTH ? openat(parent, name, flags) : -1;
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder) {
        walk->reply->is_partial = true;
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct stat status;
        if (str_eq(entry->d_name, ".") || str_eq(entry->d_name, ".."))
            continue;
        if (walk->entries_left <= 0 || run_clock_ms() >= walk->deadline) {
            walk->reply->is_partial = true;
            break;
        }
        walk->entries_left--;
        if (fstatat(fd, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) < 0 ||
            status.st_dev != walk->device || (!S_ISDIR(status.st_mode) && status.st_nlink > 1))
            continue;
        walk->reply->amounts[METRIC_SPACE] += status.st_blocks * BLOCK_BYTES;
        walk->reply->amounts[METRIC_FILES]++;
        if (S_ISDIR(status.st_mode))
            measure(walk, fd, entry->d_name, depth + 1);
    }
    closedir(folder);
}

/* Whether it is a folder of the user's inside the volume, and no part of one in `seen`. */
static bool is_new_cache(const struct errand *errand, dev_t device, const char *path,
                         struct strings *seen)
{
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || !storage_is_under(real, errand->volume->real_path) ||
        str_eq(real, errand->volume->real_path) || stat(real, &status) < 0 ||
        !S_ISDIR(status.st_mode) || status.st_dev != device || status.st_uid != getuid())
        return false;
    VEC_EACH (other, seen)
        if (storage_is_under(real, *other))
            return false;
    struct arena *arena = errand->prober->snapshot->arena;
    strings_add(arena, seen, arena_strdup(arena, real));
    return true;
}

static size_t find_caches(const struct errand *errand, dev_t device, struct reply *replies)
{
    struct strings seen = {0};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const char *base = getenv(known[i].variable);
        struct reply *reply = &replies[count];
        if (!base || *base != '/')
            continue;
        reply->kind = known[i].kind;
        snprintf(reply->path, sizeof reply->path, "%s%s", base, known[i].folder);
        count += is_new_cache(errand, device, reply->path, &seen);
    }
    return count;
}

/* Each cache gets an even share of what is left, so that one huge cache hides no other. */
static int survey(const void *argument)
{
    const struct errand *errand = argument;
    struct stat top;
    if (stat(errand->volume->real_path, &top) < 0)
        return 0;
    struct reply *replies =
        arena_array(errand->prober->snapshot->arena, COUNT_OF(known), sizeof *replies);
    const size_t count = find_caches(errand, top.st_dev, replies);
    const int64_t spare = (errand->prober->runner.deadline - run_clock_ms()) / 2;
    const int64_t end = run_clock_ms() + (spare < BUDGET_MS ? spare : BUDGET_MS);
    int64_t entries = BUDGET_ENTRIES;
    for (size_t i = 0; i < count; i++) {
        const int64_t shares = (int64_t)(count - i);
        const int64_t now = run_clock_ms();
        struct walk walk = {top.st_dev, entries / shares, now + (end - now) / shares, &replies[i]};
        entries -= walk.entries_left;
        measure(&walk, AT_FDCWD, replies[i].path, 0);
        entries += walk.entries_left;
        fwrite(&replies[i], sizeof replies[i], 1, stdout);
        fflush(stdout);
    }
    return 0;
}

static void done(struct task *task)
{
    const struct errand *errand = task->context;
    struct snapshot *snapshot = errand->prober->snapshot;
    struct reply reply;
    probe_settle(errand->fetch, task);
    for (size_t at = 0; at + sizeof reply <= task->out.length; at += sizeof reply) {
        memcpy(&reply, task->out.bytes + at, sizeof reply);
        *VEC_ADD(snapshot->arena, &snapshot->storage.caches) =
            (struct cache){errand->fetch->key,
                           reply.kind,
                           arena_strdup(snapshot->arena, reply.path),
                           {reply.amounts[METRIC_SPACE], reply.amounts[METRIC_FILES]},
                           reply.is_partial};
    }
}

void caches_start(struct prober *prober, struct fetch *fetch)
{
    const struct snapshot *snapshot = prober->snapshot;
    struct errand *errand = arena_alloc(snapshot->arena, sizeof *errand);
    *errand = (struct errand){prober, fetch, storage_volume(&snapshot->storage, fetch->key)};
    if (snapshot->is_for_other || !errand->volume || !errand->volume->real_path)
        fetch->status = STATUS_UNAVAILABLE;
    else
        runner_start(
            &prober->runner,
            &(struct task){.call = survey, .argument = errand, .done = done, .context = errand});
}
