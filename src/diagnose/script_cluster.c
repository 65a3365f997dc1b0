/* Whether what a script names exists here: by the live cluster, else by the site pack. */
#include "diagnose/script.h"
#include "read/sbatch.h"
#include "text/unicode.h"

#include <string.h>

enum { MAX_LIST_WIDTH = 160 };

/* Says what there is, and shows the line with the nearest of them. */
static void offer_names(struct review *r, struct finding *finding,
                        const struct directive *directive, const char *wrong,
                        const struct strings *names)
{
    if (!names->count)
        return;
    const char *list =
        unicode_shorten(r->arena, strings_join(r->arena, names, ", "), MAX_LIST_WIDTH);
    diagnosis_say(r->d, finding, SAY("Choose from: {hint}.", TEXT("hint", list)));
    const char *nearest = str_nearest(
        unicode_fold(r->arena, unicode_shorten(r->arena, wrong, MAX_LIST_WIDTH)), names);
    const char *at = strstr(directive->value, wrong);
    if (at && (names->count == 1 || strncasecmp(nearest, wrong, 2) == 0))
        review_suggest(r, finding, directive->value_span,
                       arena_printf(r->arena, "%.*s%s%s", (int)(at - directive->value),
                                    directive->value, nearest, at + strlen(wrong)));
}

static void check_partitions_exist(struct review *r, const struct directive *directive)
{
    const struct snapshot *snapshot = r->d->snapshot;
    const bool is_live = snapshot_has(snapshot, SOURCE_PARTITIONS);
    struct strings names = {0};
    VEC_EACH (partition, is_live ? &snapshot->partitions : &snapshot->site.partitions)
        if (!partition->is_hidden && partition->is_up &&
            (r->is_slurm || review_may_use_queue(r, partition)))
            strings_add(r->arena, &names, partition->name);
    /* The queues of another PBS server are not known here. */
    const char *server = r->is_slurm ? NULL : strchr(directive->value, '@');
    if (server && !str_eq(str_until(r->arena, server + 1, ".:"),
                          str_until(r->arena, snapshot->cluster ? snapshot->cluster : "", ".")))
        return;
    const struct strings wanted =
        str_split(r->arena, str_until(r->arena, directive->value, "@"), ",");
    VEC_EACH (name, &wanted)
        if ((is_live || snapshot->site.lists_all_partitions) &&
            !script_partition(r->d->snapshot, *name))
            offer_names(
                r,
                review_add(r, FINDING_UNKNOWN_PARTITION, directive->value_span,
                           r->is_slurm
                               ? SAY("This cluster has no partition `{name}`.", TEXT("name", *name))
                               : SAY("This cluster has no queue `{name}`.", TEXT("name", *name))),
                directive, *name, &names);
}

static void check_account(struct review *r, const struct directive *directive)
{
    struct strings names = {0};
    VEC_EACH (member, &r->d->snapshot->associations)
        if (member->user)
            strings_add_new(r->arena, &names, member->account);
    if (names.count && !strings_has(&names, unicode_fold(r->arena, directive->value)) &&
        !strings_has(&names, directive->value))
        offer_names(
            r,
            review_add(r, FINDING_UNKNOWN_ACCOUNT, directive->value_span,
                       SAY("You have no account `{name}`.", TEXT("name", directive->value))),
            directive, directive->value, &names);
}

static void check_qos(struct review *r, const struct directive *directive)
{
    const struct snapshot *snapshot = r->d->snapshot;
    if (!snapshot_has(snapshot, SOURCE_LIMITS) ||
        !diagnosis_need(r->d, SOURCE_GRANTS, snapshot->user))
        return;
    struct strings names = {0};
    VEC_EACH (grant, &snapshot->grants)
        VEC_EACH (qos, &grant->qoses)
            if (!r->job->account || !strcasecmp(grant->account, r->job->account))
                strings_add_new(r->arena, &names, *qos);
    const struct strings wanted = str_split(r->arena, directive->value, ",");
    VEC_EACH (name, &wanted)
        if (names.count && !strings_has(&names, unicode_fold(r->arena, *name)) &&
            !strings_has(&names, *name))
            offer_names(r,
                        review_add(r, FINDING_UNKNOWN_QOS, directive->value_span,
                                   SAY("You have no QOS `{name}`.", TEXT("name", *name))),
                        directive, *name, &names);
}

static void check_features(struct review *r, const struct directive *directive)
{
    struct strings names = {0};
    VEC_EACH (node, &r->d->snapshot->nodes)
        VEC_EACH (feature, &node->features)
            strings_add_new(r->arena, &names, *feature);
    const struct strings wanted = str_split(r->arena, directive->value, "&|,[]()");
    VEC_EACH (item, &wanted) {
        const char *name = str_until(r->arena, *item, "*");
        if (*name && !strings_has(&names, name))
            offer_names(r,
                        review_add(r, FINDING_UNKNOWN_FEATURE, directive->value_span,
                                   SAY("No node has the feature `{name}`.", TEXT("name", name))),
                        directive, name, &names);
    }
}

static void check_hosts(struct review *r, const struct directive *directive)
{
    const struct strings wanted =
        str_split(r->arena, strpbrk(directive->value, "[/") ? NULL : directive->value, ", ");
    VEC_EACH (name, &wanted) {
        bool is_known = false;
        VEC_EACH (node, &r->d->snapshot->nodes)
            is_known |= str_eq(node->name, *name);
        if (!is_known)
            review_add(r, FINDING_UNKNOWN_NODE, directive->value_span,
                       SAY("No partition has a node `{name}`.", TEXT("name", *name)));
    }
}

static void check_reservation(struct review *r, const struct directive *directive)
{
    if (!diagnosis_need(r->d, SOURCE_RESERVATIONS, NULL) || strchr(directive->value, ','))
        return;
    VEC_EACH (reservation, &r->d->snapshot->reservations)
        if (str_eq(reservation->name, directive->value))
            return;
    review_add(r, FINDING_UNKNOWN_RESERVATION, directive->value_span,
               SAY("You can see no reservation `{name}`.", TEXT("name", directive->value)));
}

/* The types of GPU here. False if there may be more. */
static bool list_gpu_types(struct review *r, struct strings *types)
{
    const struct snapshot *snapshot = r->d->snapshot;
    bool is_whole = snapshot->site.lists_all_partitions;
    VEC_EACH (node, &snapshot->nodes)
        VEC_EACH (set, &node->gpus)
            if (set->type)
                strings_add_new(r->arena, types, set->type);
    if (snapshot_has(snapshot, SOURCE_NODES))
        return true;
    VEC_EACH (partition, &snapshot->site.partitions) {
        const char *type = partition->gpus.count ? partition->gpus.items[0].type : NULL;
        is_whole &= type || strings_has(&snapshot->site.partitions_without_gpus, partition->name);
        if (type)
            strings_add_new(r->arena, types, type);
    }
    return is_whole;
}

static bool has_gres(struct review *r, const char *name)
{
    VEC_EACH (node, &r->d->snapshot->nodes)
        if (strings_has(&node->gres, name))
            return true;
    return str_eq(name, "gpu") || !strcasecmp(name, "none") ||
           !(snapshot_has(r->d->snapshot, SOURCE_NODES) ||
             script_matches("gpus GPU Gpu gpu[0-9]", name));
}

static void check_gres(struct review *r, const struct directive *directive)
{
    struct strings types = {0};
    const bool is_whole = list_gpu_types(r, &types);
    const struct strings items = str_split(r->arena, directive->value, ",");
    VEC_EACH (item, &items) {
        const struct gres gres = sbatch_gres(
            r->arena,
            str_eq(directive->name, "gres") ? *item : arena_printf(r->arena, "gpu:%s", *item));
        if (!has_gres(r, gres.name)) {
            struct finding *finding =
                review_add(r, FINDING_UNKNOWN_GRES, directive->value_span,
                           SAY("No node has a resource `{name}`.", TEXT("name", gres.name)));
            diagnosis_say(r->d, finding,
                          SAY("A valid one looks like `{value}`.", TEXT("value", "gpu:1")));
        } else if (str_eq(gres.name, "gpu") && gres.type && is_whole &&
                   !strings_has(&types, gres.type)) {
            offer_names(
                r,
                review_add(r, FINDING_UNKNOWN_GRES, directive->value_span,
                           SAY("No node has a GPU of type `{name}`.", TEXT("name", gres.type))),
                directive, gres.type, &types);
        }
    }
}

static void check_request(struct review *r)
{
    static const struct {
        const char *name;
        bool needs_nodes;
        void (*check)(struct review *, const struct directive *);
    } checks[] = {
        {"partition", false, check_partitions_exist},
        {"account", false, check_account},
        {"qos", false, check_qos},
        {"constraint", true, check_features},
        {"nodelist", true, check_hosts},
        {"exclude", true, check_hosts},
        {"reservation", true, check_reservation},
        {"gres", false, check_gres},
        {"gpus", false, check_gres},
        {"gpus-per-node", false, check_gres},
        {"gpus-per-task", false, check_gres},
    };
    const struct snapshot *snapshot = r->d->snapshot;
    if (!r->is_here || script_find(r->script, "clusters") || script_find(r->script, "cluster"))
        return;
    partitions_need(r->d, snapshot->user);
    const size_t before = r->d->findings.count;
    bool is_sound = !r->script->is_heterogeneous;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        const struct directive *directive = review_value(r, checks[i].name);
        is_sound &= directive || !script_find(r->script, checks[i].name) ||
                    str_empty(script_find(r->script, checks[i].name)->value);
        if (directive && (r->is_slurm || !i) &&
            (!checks[i].needs_nodes || snapshot_has(snapshot, SOURCE_NODES)))
            checks[i].check(r, directive);
    }
    if (is_sound && r->d->findings.count == before)
        review_fit(r);
}

/* The cluster judges what the scheduler reads, so the directives that it ignores are left out. */
void review_cluster(struct review *r)
{
    struct job_script as_read = *r->script;
    as_read.directives.items = NULL;
    as_read.directives.count = 0;
    VEC_EACH (directive, &r->script->directives)
        if (!directive->is_ignored)
            *VEC_ADD(r->arena, &as_read.directives) = *directive;
    struct review literal = *r;
    literal.script = &as_read;
    literal.job = &as_read.request;
    const size_t before = r->d->findings.count;
    check_request(&literal);
    for (size_t i = before; i < r->d->findings.count; i++)
        r->d->findings.items[i]->mark.script = r->script;
}
