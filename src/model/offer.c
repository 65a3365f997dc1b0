#include "model/offer.h"

bool offer_admits_groups(const struct snapshot *snapshot, const struct partition *partition)
{
    VEC_EACH (group, &snapshot->groups)
        if (access_allows(&partition->groups, *group))
            return true;
    return !partition->groups.allowed.count;
}

static bool covers(const struct association *member, const struct partition *partition,
                   const char *account)
{
    return member->user && (!account || str_eq(member->account, account)) &&
           (!member->partition || str_eq(member->partition, partition->name)) &&
           access_allows(&partition->accounts, member->account);
}

static bool account_allows(const struct snapshot *snapshot, const struct partition *partition,
                           const char *account)
{
    bool has_memberships = false;
    VEC_EACH (member, &snapshot->associations) {
        if (covers(member, partition, account))
            return true;
        has_memberships |= member->user != NULL;
    }
    return !has_memberships && access_allows(&partition->accounts, account);
}

static bool qos_allows(const struct snapshot *snapshot, const struct partition *partition,
                       const char *account, const char *qos)
{
    if (qos || !partition->qoses.allowed.count)
        return access_allows(&partition->qoses, qos);
    VEC_EACH (grant, &snapshot->grants)
        VEC_EACH (granted, &grant->qoses)
            if (covers(grant, partition, account) && access_allows(&partition->qoses, *granted))
                return true;
    return false;
}

bool offer_is_open(const struct snapshot *snapshot, const struct partition *partition,
                   const char *account, const char *qos)
{
    return !partition->is_restricted && offer_admits_groups(snapshot, partition) &&
           account_allows(snapshot, partition, account) &&
           qos_allows(snapshot, partition, account, qos);
}

static int64_t least_known(int64_t a, int64_t b)
{
    return a == UNKNOWN || (b != UNKNOWN && b < a) ? b : a;
}

static void add_gpus(struct arena *arena, struct gpu_sets *largest, const struct gpu_set *set)
{
    VEC_EACH (known, largest) {
        if (str_eq(known->type, set->type)) {
            known->count = set->count > known->count ? set->count : known->count;
            return;
        }
    }
    *VEC_ADD(arena, largest) = *set;
}

static void add_nodes(struct arena *arena, const struct snapshot *snapshot, struct offer *offer)
{
    offer->nodes = offer->cpus = offer->memory = offer->free_cpus = offer->free_gpus = 0;
    VEC_EACH (node, &snapshot->nodes) {
        if (!strings_has(&node->partitions, offer->partition->name))
            continue;
        const bool is_free = node->takes_jobs && offer->partition->is_up && node->idle_cpus > 0;
        offer->nodes++;
        offer->cpus = node->cpus > offer->cpus ? node->cpus : offer->cpus;
        offer->memory = node->memory > offer->memory ? node->memory : offer->memory;
        offer->free_cpus += is_free ? node->idle_cpus : 0;
        VEC_EACH (set, &node->gpus) {
            add_gpus(arena, &offer->gpus, set);
            offer->free_gpus += is_free && set->count > set->used ? set->count - set->used : 0;
        }
    }
}

struct offer offer_of(struct arena *arena, const struct snapshot *snapshot,
                      const struct partition *partition)
{
    struct offer offer = {partition,
                          partition->max_time,
                          partition->default_time,
                          UNKNOWN,
                          UNKNOWN,
                          UNKNOWN,
                          partition->gpus,
                          UNKNOWN,
                          UNKNOWN};
    VEC_EACH (limit, &snapshot->limits)
        if (limit->kind.holder == HOLDER_QOS && limit->kind.scope == SCOPE_JOB &&
            str_eq(limit->name, partition->qos) && str_eq(limit->kind.resource, "wall"))
            offer.max_time = least_known(offer.max_time, units_multiply(limit->max, MINUTE));
    if (offer.default_time != UNKNOWN)
        offer.default_time = least_known(offer.default_time, offer.max_time);
    if (snapshot_has(snapshot, SOURCE_PARTITIONS) && snapshot_has(snapshot, SOURCE_NODES))
        add_nodes(arena, snapshot, &offer);
    if (partition->max_cpus_per_node != UNLIMITED)
        offer.cpus = least_known(offer.cpus, partition->max_cpus_per_node);
    if (partition->max_memory_per_node != UNLIMITED)
        offer.memory = least_known(offer.memory, partition->max_memory_per_node);
    return offer;
}

struct offers offer_list(struct arena *arena, const struct snapshot *snapshot)
{
    const bool is_live = snapshot_has(snapshot, SOURCE_PARTITIONS);
    struct offers offers = {0};
    VEC_EACH (partition, is_live ? &snapshot->partitions : &snapshot->site.partitions)
        if (!is_live || (!partition->is_hidden && offer_is_open(snapshot, partition, NULL, NULL)))
            *VEC_ADD(arena, &offers) = offer_of(arena, snapshot, partition);
    return offers;
}

const struct offer *offer_default(const struct offers *offers)
{
    VEC_EACH (offer, offers)
        if (offer->partition->is_default)
            return offer;
    return NULL;
}

const struct offer *offer_with_gpus(const struct offers *offers)
{
    const struct offer *best = NULL;
    VEC_EACH (offer, offers)
        if (offer->gpus.count && offer->partition->is_up && (!best || offer->partition->is_default))
            best = offer;
    return best;
}
