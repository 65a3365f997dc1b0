/* What the user can delete to make room. */
#include "diagnose/quota.h"

#include "base/buf.h"

#include <string.h>

enum { MAX_NAMED = 4 };

#define HUB_LEAD N_("To delete everything downloaded from Hugging Face into this cache:")
#define IMAGES_LEAD N_("To delete cached container downloads (your `.sif` files stay):")

/* In a command, @ stands for the cache and ^ for the folder above it. Each command names the
 * folder that was measured, because the tool may be set up for another. */
static const struct {
    const char *name;
    const char *lead;
    const char *command;
} kinds[CACHE_KINDS] = {
    [CACHE_CONDA] = {"conda", N_("To delete conda's downloaded packages (environments stay):"),
                     "CONDA_PKGS_DIRS=@ conda clean --all"},
    [CACHE_PIP] = {"pip", N_("To delete pip's downloads (installed packages stay):"),
                   "pip cache purge --cache-dir @"},
    [CACHE_HUGGING_FACE] = {"Hugging Face", HUB_LEAD, "rm -rf @/hub @/datasets @/xet"},
    [CACHE_HUGGING_FACE_HUB] = {"Hugging Face", HUB_LEAD, "rm -rf @"},
    [CACHE_APPTAINER] = {"Apptainer", IMAGES_LEAD, "APPTAINER_CACHEDIR=^ apptainer cache clean"},
    [CACHE_SINGULARITY] = {"Singularity", IMAGES_LEAD,
                           "SINGULARITY_CACHEDIR=^ singularity cache clean"},
};

static const char *command_for(struct arena *arena, const struct cache *cache)
{
    const char *slash = strrchr(cache->path, '/');
    const char *above = arena_copy(arena, cache->path, slash ? (size_t)(slash - cache->path) : 0);
    struct buf command = {.arena = arena};
    for (const char *at = kinds[cache->kind].command; *at; at++) {
        if (*at == '@' || *at == '^')
            buf_puts(&command, str_shell_word(arena, *at == '@' ? cache->path : above));
        else
            buf_putc(&command, *at);
    }
    return buf_text(&command);
}

static void name_cache(struct diagnosis *d, struct shortage shortage, const struct cache *cache)
{
    const struct value name = TEXT("name", kinds[cache->kind].name);
    const int64_t amount = cache->amounts[shortage.metric];
    /* TRANSLATORS: {name} is a program, such as conda or pip. */
    const char *size = cache->is_partial ? N_("The {name} cache takes at least {size}.")
                                         : N_("The {name} cache takes {size}.");
    if (shortage.metric == METRIC_SPACE)
        diagnosis_say(d, shortage.finding, SAY(size, name, SIZE("size", amount)));
    else if (cache->is_partial)
        diagnosis_say(d, shortage.finding,
                      SAY_COUNT("The {name} cache holds at least {count} file.",
                                "The {name} cache holds at least {count} files.", amount, name));
    else
        diagnosis_say(d, shortage.finding,
                      SAY_COUNT("The {name} cache holds {count} file.",
                                "The {name} cache holds {count} files.", amount, name));
    diagnosis_fix(d, shortage.finding, SAY(kinds[cache->kind].lead), command_for(d->arena, cache));
}

static void name_largest(struct diagnosis *d, struct shortage shortage, const struct volume *volume)
{
    VEC(const struct cache *) sorted = {0};
    VEC_EACH (cache, &d->snapshot->storage.caches) {
        const int64_t amount = cache->amounts[shortage.metric];
        if (!str_eq(cache->pattern, volume->pattern) || !amount)
            continue;
        const struct cache **slot = VEC_ADD(d->arena, &sorted);
        for (; slot > sorted.items && slot[-1]->amounts[shortage.metric] < amount; slot--)
            *slot = slot[-1];
        *slot = cache;
    }
    for (size_t i = 0; i < sorted.count && i < MAX_NAMED; i++)
        name_cache(d, shortage, sorted.items[i]);
    if (sorted.count && str_eq(d->snapshot->site.internet, "none"))
        diagnosis_say(d, shortage.finding,
                      SAY("This cluster has no internet access, so keep what you cannot copy in "
                          "again."));
}

void quota_advise(struct diagnosis *d, struct shortage shortage, const struct volume *volume,
                  bool is_home)
{
    if (!d->snapshot->is_for_other && !d->inquiry.hints_since &&
        diagnosis_wants(d, shortage.finding->kind)) {
        diagnosis_need(d, SOURCE_CACHES, volume->pattern);
        name_largest(d, shortage, volume);
    }
    if (!is_home) /* elsewhere it could walk a whole parallel file system */
        return;
    const char *folder = str_shell_word(d->arena, volume->real_path);
    diagnosis_fix(d, shortage.finding, SAY("To list the largest folders (this deletes nothing):"),
                  shortage.metric == METRIC_SPACE
                      ? arena_printf(d->arena, "du -ahx -d1 %s | sort -h | tail", folder)
                      : arena_printf(d->arena, "du --inodes -x -d1 %s | sort -n | tail", folder));
}
