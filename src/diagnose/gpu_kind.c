/* What kind of GPU a node has. Slurm does not say, so it is read from the site's names. */
#include "diagnose/gpu.h"

#include <ctype.h>
#include <string.h>

/* How a word of a type or feature starts; # is a digit. */
static const struct {
    const char *start;
    enum gpu_vendor vendor;
} models[] = {
    {"nvidia", VENDOR_NVIDIA}, {"tesla", VENDOR_NVIDIA}, {"geforce", VENDOR_NVIDIA},
    {"quadro", VENDOR_NVIDIA}, {"titan", VENDOR_NVIDIA}, {"rtx", VENDOR_NVIDIA},
    {"gtx", VENDOR_NVIDIA},    {"cuda", VENDOR_NVIDIA},  {"a#0", VENDOR_NVIDIA},
    {"b#00", VENDOR_NVIDIA},   {"gb#00", VENDOR_NVIDIA}, {"gh#00", VENDOR_NVIDIA},
    {"h#00", VENDOR_NVIDIA},   {"k#0", VENDOR_NVIDIA},   {"l4", VENDOR_NVIDIA},
    {"p100", VENDOR_NVIDIA},   {"t4", VENDOR_NVIDIA},    {"v100", VENDOR_NVIDIA},
    {"mi##", VENDOR_AMD},      {"instinct", VENDOR_AMD}, {"radeon", VENDOR_AMD},
    {"rocm", VENDOR_AMD},      {"gfx#", VENDOR_AMD},     {"amdgpu", VENDOR_AMD},
};

static bool starts_like(const char *text, const char *pattern)
{
    for (; *pattern; pattern++, text++)
        if (*pattern == '#' ? !isdigit((unsigned char)*text)
                            : tolower((unsigned char)*text) != *pattern)
            return false;
    return true;
}

static bool has_word_like(const char *name, const char *pattern)
{
    for (const char *at = name; at && *at; at++)
        if ((at == name || !isalnum((unsigned char)at[-1])) && starts_like(at, pattern))
            return true;
    return false;
}

static enum gpu_vendor vendor_by_model(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(models); i++)
        if (has_word_like(name, models[i].start))
            return models[i].vendor;
    return VENDOR_UNKNOWN;
}

static enum gpu_vendor vendor_by_pack(const struct site *site, const char *node, const char *type)
{
    const char *vendor = NULL;
    VEC_EACH (nodes, &site->nodes)
        if (nodes->gpu_vendor && ((node && host_list_has(nodes->names, node)) ||
                                  (!vendor && type && str_eq(nodes->gpu_type, type))))
            vendor = nodes->gpu_vendor;
    if (!vendor)
        return VENDOR_UNKNOWN;
    return str_eq(vendor, "amd")     ? VENDOR_AMD
           : str_eq(vendor, "intel") ? VENDOR_INTEL
                                     : VENDOR_NVIDIA;
}

static bool has_feature(const struct node *node, const char *name)
{
    VEC_EACH (feature, &node->features)
        if (strcasecmp(*feature, name) == 0)
            return true;
    return false;
}

/* The feature "amd" mostly means the CPU. It means the GPU where it is the counterpart of "nvidia".
 */
static bool amd_names_gpus(const struct snapshot *snapshot)
{
    bool has_counterpart = false;
    VEC_EACH (node, &snapshot->nodes) {
        const bool is_nvidia = has_feature(node, "nvidia");
        if (has_feature(node, "amd") && (is_nvidia || !node->gpus.count))
            return false;
        has_counterpart |= is_nvidia;
    }
    return has_counterpart;
}

const struct node *gpu_node(const struct diagnosis *d, const char *name)
{
    VEC_EACH (node, &d->snapshot->nodes)
        if (str_eq(node->name, name))
            return node;
    return NULL;
}

enum gpu_vendor gpu_vendor_of(const struct diagnosis *d, const char *node, const char *type)
{
    const struct node *live = gpu_node(d, node);
    if (!type && live && live->gpus.count)
        type = live->gpus.items[0].type;
    enum gpu_vendor vendor = vendor_by_pack(&d->snapshot->site, node, type);
    if (!vendor)
        vendor = has_word_like(type, "amd") ? VENDOR_AMD : vendor_by_model(type);
    if (vendor || !live || !live->gpus.count)
        return vendor;
    VEC_EACH (feature, &live->features)
        if (vendor_by_model(*feature))
            return vendor_by_model(*feature);
    return has_feature(live, "amd") && amd_names_gpus(d->snapshot) ? VENDOR_AMD : VENDOR_UNKNOWN;
}

bool gpu_type_is_slice(const char *type)
{
    return has_word_like(type, "#g.#") || has_word_like(type, "mig");
}

bool gpu_node_has_some(const struct diagnosis *d, const char *name)
{
    const struct node *live = gpu_node(d, name);
    if (live)
        return live->gpus.count > 0;
    VEC_EACH (nodes, &d->snapshot->site.nodes)
        if (host_list_has(nodes->names, name) && (nodes->gpus > 0 || nodes->gpu_vendor))
            return true;
    return false;
}
