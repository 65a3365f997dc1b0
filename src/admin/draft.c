#include "admin/draft.h"

#include "admin/survey.h"
#include "base/map.h"
#include "model/json.h"
#include "model/offer.h"
#include "pack/site_file.h"

#include <string.h>

static const char unknowns[] =
    "\n# What only you know. Uncomment what applies.\n"
    "# support:\n"
    "#   email: help@example.org\n"
    "#   url: https://tickets.example.org\n"
    "# login:\n"
    "#   host: login.example.org   # as users reach it from outside\n"
    "#   port: 22\n"
    "# portal: https://ondemand.example.org\n"
    "# base_url: https://help.example.org   # where you publish `hpchelp-admin export`\n"
    "# internet: login             # none, login (login nodes only) or all\n"
    "# containers:\n"
    "#   runtime: apptainer        # or singularity\n"
    "#   docker: no                # no, on-request or yes\n";

/* A JSON string is a YAML scalar too. */
static const char *scalar(struct arena *arena, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/$._-";
    if (*text && *text != '-' && !text[strspn(text, plain)])
        return text;
    json_t *list = json_array();
    json_array_append_new(list, json_string(text));
    const char *quoted = json_finish(arena, list);
    return arena_copy(arena, quoted + 1, strlen(quoted) - 2);
}

static bool is_word(struct arena *arena, const char *text)
{
    return text && str_shell_word(arena, text) == text;
}

static bool is_finite(int64_t amount)
{
    return amount > 0 && amount != UNLIMITED;
}

static void put_docs(struct buf *out, const struct draft *draft)
{
    buf_puts(out,
             "\n# Your documentation: a folder (relative to this file), a file or an address.\n");
    buf_puts(out, draft->docs.count ? "docs:\n"
                                    : "# docs:\n#   - path: /srv/user-docs\n#     lang: en\n"
                                      "#     url: https://docs.example.org/\n");
    VEC_EACH (source, &draft->docs) {
        buf_printf(out, "  - path: %s\n", scalar(out->arena, source->location));
        if (source->lang)
            buf_printf(out, "    lang: %s\n", scalar(out->arena, source->lang));
        if (source->url)
            buf_printf(out, "    url: %s\n", scalar(out->arena, source->url));
    }
}

/* The keys hold one type, so of several it is the first, and a comment names the rest. */
static void put_gpus(struct buf *out, const struct gpu_sets *sets)
{
    if (!sets->count)
        return;
    buf_printf(out, "    gpus: %lld\n", (long long)sets->items->count);
    VEC_EACH (set, sets) {
        if (!is_word(out->arena, set->type))
            continue;
        if (set == sets->items)
            buf_printf(out, "    gpu_type: %s\n", scalar(out->arena, set->type));
        else
            buf_printf(out, "    # also %lld of type %s\n", (long long)set->count, set->type);
    }
}

static void put_partition(struct buf *out, const struct offer *offer)
{
    struct arena *arena = out->arena;
    buf_printf(out, "  - name: %s\n", scalar(arena, offer->partition->name));
    if (offer->partition->is_default)
        buf_puts(out, "    default: true\n");
    if (is_finite(offer->max_time))
        buf_printf(out, "    max_time: %s\n", survey_duration(arena, offer->max_time));
    if (is_finite(offer->default_time))
        buf_printf(out, "    default_time: %s\n", survey_duration(arena, offer->default_time));
    if (is_finite(offer->cpus))
        buf_printf(out, "    max_cpus: %lld\n", (long long)offer->cpus);
    if (is_finite(offer->memory))
        buf_printf(out, "    max_memory: %s\n", survey_size(arena, offer->memory));
    put_gpus(out, &offer->gpus);
}

static void put_partitions(struct buf *out, const struct snapshot *snapshot)
{
    buf_puts(out,
             "\n# For the web copy, and for when the scheduler does not reply. CPUs, memory and\n"
             "# GPUs are per node. Hidden partitions are left out.\npartitions:\n");
    VEC_EACH (partition, &snapshot->partitions) {
        const struct offer offer = offer_of(out->arena, snapshot, partition);
        if (!partition->is_hidden && is_word(out->arena, partition->name))
            put_partition(out, &offer);
    }
}

/* Joins neighbours such as cpu01 and cpu02 into cpu[01-02]. */
static const char *host_list(struct arena *arena, struct strings *names)
{
    strings_sort(names);
    struct buf list = {.arena = arena};
    for (size_t first = 0, next = 1; first < names->count; first = next++) {
        const char *name = names->items[first];
        int stem = (int)strlen(name);
        while (stem && strchr("0123456789", name[stem - 1]))
            stem--;
        const int width = (int)strlen(name + stem);
        int64_t last = 0;
        while (next < names->count && str_to_number(names->items[next - 1] + stem, &last) &&
               str_eq(names->items[next],
                      arena_printf(arena, "%.*s%0*lld", stem, name, width, (long long)last + 1)))
            next++;
        if (next > first + 1)
            name = arena_printf(arena, "%.*s[%s-%s]", stem, name, name + stem,
                                names->items[next - 1] + stem);
        buf_join(&list, ", ", scalar(arena, name));
    }
    return buf_text(&list);
}

static void put_nodes(struct buf *out, const struct snapshot *snapshot)
{
    struct arena *arena = out->arena;
    struct map kinds = {.arena = arena}; /* from a node's keys to the names of such nodes */
    VEC_EACH (node, &snapshot->nodes) {
        struct buf keys = {.arena = arena};
        if (is_finite(node->cpus))
            buf_printf(&keys, "    cpus: %lld\n", (long long)node->cpus);
        if (is_finite(node->memory))
            buf_printf(&keys, "    memory: %s\n", survey_size(arena, node->memory));
        put_gpus(&keys, &node->gpus);
        if (!is_word(arena, node->name))
            continue;
        struct map_entry *kind = map_put(&kinds, buf_text(&keys));
        if (!kind->value)
            kind->value = arena_alloc(arena, sizeof(struct strings));
        strings_add_new(arena, kind->value, node->name);
    }
    buf_puts(out,
             "\n# Add `gpu_vendor: nvidia`, `amd` or `intel` where a GPU's type does not tell.\n"
             "nodes:\n");
    VEC_EACH (kind, &kinds.entries)
        buf_printf(out, "  - names: [%s]\n%s", host_list(arena, kind->value), kind->key);
}

static void put_filesystems(struct buf *out, const struct draft *draft)
{
    buf_puts(
        out,
        "\n# Roles (home, project, scratch, archive, local) are guessed from the names: check\n"
        "# them. Each may add `quota: 100 GB`, `backup: true` and `purge_after: 30 days`.\n"
        "filesystems:\n");
    VEC_EACH (filesystem, &draft->filesystems) {
        const char *mark = filesystem->role ? "" : "# ";
        buf_printf(out, "%s  - role: %s\n%s    path: %s\n", mark,
                   filesystem->role ? filesystem->role : "project", mark,
                   scalar(out->arena, filesystem->path));
    }
}

const char *draft_site_file(const struct draft *draft)
{
    const struct snapshot *snapshot = draft->snapshot;
    struct buf out = {.arena = snapshot->arena};
    buf_printf(
        &out,
        "# What hpchelp tells users about this centre. Only `name` is required: where a fact is\n"
        "# missing, answers show the command that tells. docs/site-packs.md lists all keys.\n"
        "format: %d\nname: %s   # as users should read it\n"
        "language: %s   # of your texts, and for users who have chosen none\n",
        PACK_FORMAT, scalar(out.arena, draft->name), draft->language);
    if (draft->unasked)
        buf_printf(&out, "# scheduler: slurm   # or pbs; not filled in because %s\n",
                   draft->unasked);
    else
        buf_printf(&out, "scheduler: %s\n", snapshot->scheduler == SCHEDULER_PBS ? "pbs" : "slurm");
    put_docs(&out, draft);
    buf_puts(&out, unknowns);
    if (!draft->unasked) {
        put_partitions(&out, snapshot);
        put_nodes(&out, snapshot);
    }
    put_filesystems(&out, draft);
    return buf_text(&out);
}
