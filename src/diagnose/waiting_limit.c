/* A job that a QOS or an account holds back. */
#include "diagnose/limits.h"
#include "diagnose/waiting.h"
#include "model/offer.h"

const struct phrase *waiting_limit_amount(struct arena *arena, const struct limit_kind *kind,
                                          int64_t n)
{
    const char *resource = kind->resource;
    const char *gpu_type = str_after(resource, "gres/gpu:");
    if (str_eq(resource, "wall"))
        return phrase_keep(arena, SAY("{time}", DURATION("time", units_multiply(n, MINUTE))));
    if (kind->measure != MEASURE_AMOUNT)
        return phrase_keep(arena,
                           SAY("{time} of {resource}", TEXT("resource", resource),
                               PHRASE("time", n >= 600 && n != UNLIMITED
                                                  ? SAY("{count} h", NUMBER("count", n / 60))
                                                  : SAY("{count} min", NUMBER("count", n)))));
    if (str_eq(resource, "jobs") || str_eq(resource, "submitted"))
        return phrase_keep(arena, SAY_COUNT("{count} job", "{count} jobs", n));
    if (str_eq(resource, "cpu"))
        return phrase_keep(arena, SAY_COUNT("{count} CPU", "{count} CPUs", n));
    if (str_eq(resource, "node"))
        return phrase_keep(arena, SAY_COUNT("{count} node", "{count} nodes", n));
    if (str_eq(resource, "gres/gpu"))
        return phrase_keep(arena, SAY_COUNT("{count} GPU", "{count} GPUs", n));
    if (str_eq(resource, "mem"))
        return phrase_keep(arena, SAY("{size} of memory", SIZE("size", units_multiply(n, MIB))));
    return phrase_keep(arena, SAY("{number} × {resource}", NUMBER("number", n),
                                  TEXT("resource", gpu_type ? gpu_type : resource)));
}

const struct phrase *waiting_limit_rule(struct arena *arena, const struct limit *limit)
{
    const struct value holder =
        PHRASE("holder", limit->kind.holder == HOLDER_QOS
                             ? SAY("QOS {name}", TEXT("name", limit->name))
                             : SAY("account {name}", TEXT("name", limit->name)));
    const struct value max = PHRASE("limit", waiting_limit_amount(arena, &limit->kind, limit->max));
    /* TRANSLATORS: {holder} is "QOS normal" or "account physics"; {limit} is "4 GPUs". */
    static const char *const rules[] = {
        [SCOPE_JOB] = N_("{holder} allows {limit} per job"),
        [SCOPE_NODE] = N_("{holder} allows {limit} per node"),
        [SCOPE_MINIMUM] = N_("{holder} requires at least {limit} per job"),
        [SCOPE_USER] = N_("{holder} allows {limit} per user"),
        [SCOPE_ACCOUNT] = N_("{holder} allows {limit} per account"),
        [SCOPE_GROUP] = N_("{holder} allows {limit} shared by all its users"),
    };
    const bool is_own = limit->is_personal && limit->kind.scope == SCOPE_GROUP;
    return phrase_keep(arena, SAY(rules[is_own ? SCOPE_USER : limit->kind.scope], holder, max));
}

static void say_unmeasured(struct wait *wait)
{
    const struct value reason = TEXT("reason", wait->job->reason);
    if (wait->kind == FINDING_LIMIT_REACHED)
        waiting_say(wait,
                    SAY("Job {job} is held back by a limit of its QOS or account, `{reason}`, "
                        "whose value hpchelp could not read. It will start when other jobs "
                        "end, unless it alone exceeds the limit.",
                        wait->name, reason));
    else if (wait->kind == FINDING_BUDGET_EXHAUSTED)
        waiting_say(wait, SAY("Job {job} cannot start: too little is left of a budget, `{reason}`.",
                              wait->name, reason));
    else
        waiting_say(wait, SAY("Job {job} will never start: its request breaks a limit of its QOS "
                              "or account, `{reason}`.",
                              wait->name, reason));
}

static void say_obstacle(struct wait *wait, const struct obstacle *obstacle)
{
    struct arena *arena = wait->d->arena;
    const struct limit *limit = obstacle->limit;
    const struct value rule = PHRASE("rule", waiting_limit_rule(arena, limit));
    const struct value asked =
        PHRASE("asked", waiting_limit_amount(arena, &limit->kind, obstacle->asked));
    const struct value used =
        PHRASE("used", waiting_limit_amount(arena, &limit->kind, limit->used));
    if (obstacle->kind == OBSTACLE_FOR_EVER) {
        /* TRANSLATORS: {rule} is "QOS normal allows 4 GPUs per user". */
        waiting_say(wait, SAY("Job {job} will never start: it asks for {asked}, and {rule}.",
                              wait->name, asked, rule));
        if (wait->job->takes_whole_nodes && !str_eq(limit->kind.resource, "wall"))
            waiting_say(wait, SAY("It takes whole nodes, as with `--exclusive`, so all their CPUs "
                                  "and GPUs count."));
    } else if (obstacle->kind == OBSTACLE_BUDGET) {
        waiting_say(wait, SAY("Job {job} cannot start, because too little of the budget is left: "
                              "{rule}. Used so far: {used}. It asks for {asked}.",
                              wait->name, rule, used, asked));
    } else {
        waiting_say(wait, SAY("Job {job} is waiting at a limit: {rule}. In use now: {used}.",
                              wait->name, rule, used));
        if (!str_eq(limit->kind.resource, "jobs"))
            waiting_say(wait, SAY("It asks for {asked}.", asked));
        waiting_say(wait, SAY("It will start by itself when other jobs end."));
    }
}

/* Offers the first other account or QOS of the user's under which the job could run. */
static void fix_charge(struct wait *wait, bool change_account)
{
    struct diagnosis *d = wait->d;
    if (!partitions_need(d, wait->job->user) || !snapshot_has(d->snapshot, SOURCE_LIMITS) ||
        !diagnosis_need(d, SOURCE_GRANTS, wait->job->user))
        return;
    VEC_EACH (grant, &d->snapshot->grants) {
        VEC_EACH (qos, &grant->qoses) {
            struct job changed = *wait->job;
            changed.account = grant->account;
            changed.qos = *qos;
            if (str_eq(changed.account, wait->job->account) == change_account ||
                str_eq(changed.qos, wait->job->qos) != change_account ||
                (grant->partition && !str_eq(grant->partition, changed.partition)) ||
                !waiting_would_fit(wait, &changed))
                continue;
            if (change_account)
                waiting_fix_update(wait,
                                   SAY("If this work may be charged to account {name} instead:",
                                       TEXT("name", grant->account)),
                                   "Account", grant->account);
            else
                waiting_fix_update(
                    wait,
                    SAY("To use QOS {name}, which may have another priority or price:",
                        TEXT("name", *qos)),
                    "QOS", *qos);
            return;
        }
    }
}

void waiting_explain_limit(struct wait *wait)
{
    struct diagnosis *d = wait->d;
    struct obstacle obstacle = {0};
    if (wait->job->cause == WAIT_LIMIT)
        obstacle = limits_obstacle(d->arena, d->snapshot, wait->job);
    if (obstacle.limit)
        say_obstacle(wait, &obstacle);
    else
        say_unmeasured(wait);
    if (wait->kind == FINDING_LIMIT_REACHED)
        return;

    /* A QOS's limits per user show only once it is used, so only a known limit is worked around. */
    if (obstacle.limit) {
        if (wait->partition && str_eq(obstacle.limit->name, wait->partition->qos))
            waiting_fix_move(wait);
        if (str_eq(obstacle.limit->kind.resource, "wall") && obstacle.kind == OBSTACLE_FOR_EVER)
            waiting_fix_time(wait, units_multiply(obstacle.limit->max, MINUTE));
        fix_charge(wait, obstacle.limit->kind.holder == HOLDER_ACCOUNT);
    }
    if (wait->kind == FINDING_BUDGET_EXHAUSTED)
        diagnosis_refer_to_staff(d, wait->finding);
    else if (!wait->finding->fixes.count)
        waiting_fix_cancel(wait);
}

void waiting_explain_refusal(struct wait *wait)
{
    const bool is_account = wait->kind == FINDING_ACCOUNT_REFUSED;
    const struct value partition = TEXT("partition", wait->job->partition);
    waiting_say(wait, is_account
                          ? SAY("Job {job} will never start: account {name} is not valid for "
                                "it in partition {partition}.",
                                wait->name, TEXT("name", wait->job->account), partition)
                          : SAY("Job {job} will never start: QOS {name} is not valid for it "
                                "in partition {partition}.",
                                wait->name, TEXT("name", wait->job->qos), partition));
    fix_charge(wait, is_account);
    if (wait->partition &&
        !offer_is_open(wait->d->snapshot, wait->partition, wait->job->account, wait->job->qos))
        waiting_fix_move(wait);
    if (!wait->finding->fixes.count)
        waiting_fix_cancel(wait);
}
