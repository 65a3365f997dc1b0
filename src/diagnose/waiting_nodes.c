/* A job whose nodes are out of service, due for maintenance, or reserved. */
#include "diagnose/fit.h"
#include "diagnose/waiting.h"
#include "text/unicode.h"

enum { MAX_NAMED_NODES = 2, MAX_REASON_WIDTH = 60 };

/* Time for the user to read this and for the scheduler to act. */
static const int64_t maintenance_margin = 5 * MINUTE;

static bool could_use(const struct wait *wait, const struct node *node)
{
    if (wait->job->required_nodes)
        return host_list_has(wait->job->required_nodes, node->name);
    return wait->partition && fit_node_suits(wait->d->arena, wait->job, wait->partition, node);
}

static void say_node(struct wait *wait, const struct node *node)
{
    const char *reason =
        node->reason ? unicode_shorten(wait->d->arena, node->reason, MAX_REASON_WIDTH) : NULL;
    waiting_say(wait, reason
                          ? SAY("Node {node} is `{state}`: “{reason}”.", TEXT("node", node->name),
                                TEXT("state", node->state), TEXT("reason", reason))
                          : SAY("Node {node} is `{state}`.", TEXT("node", node->name),
                                TEXT("state", node->state)));
}

void waiting_explain_nodes_down(struct wait *wait)
{
    VEC(const struct node *) broken = {0};
    int64_t working = 0;
    VEC_EACH (node, &wait->d->snapshot->nodes) {
        if (!could_use(wait, node))
            continue;
        if (node->in_service)
            working++;
        else
            *VEC_ADD(wait->d->arena, &broken) = node;
    }
    const bool has_enough =
        wait->partition &&
        fit_check(wait->d->arena, wait->d->snapshot, wait->job, wait->partition).kind ==
            MISFIT_NONE;
    if (!broken.count || has_enough) {
        waiting_say(wait, SAY("Job {job} waits for nodes that are out of service, reserved or "
                              "busy; hpchelp could not tell which.",
                              wait->name));
        if (broken.count) {
            say_node(wait, broken.items[0]);
            waiting_say(wait, SAY("If it was submitted with `--exclude`, that may leave it no "
                                  "working node."));
        }
        return;
    }
    waiting_say(wait, SAY("Job {job} cannot start until staff bring back nodes that it needs.",
                          wait->name));
    for (size_t i = 0; i < broken.count && i < MAX_NAMED_NODES; i++)
        say_node(wait, broken.items[i]);
    if (broken.count > MAX_NAMED_NODES)
        waiting_say(wait, SAY_COUNT("{count} more node is out of service.",
                                    "{count} more nodes are out of service.",
                                    (int64_t)broken.count - MAX_NAMED_NODES));

    struct job anywhere = *wait->job;
    anywhere.required_nodes = NULL;
    if (wait->job->required_nodes && waiting_would_fit(wait, &anywhere))
        waiting_fix_update(wait, SAY("If any node of the partition will do:"), "ReqNodeList", "");
    waiting_fix_move(wait);
    if (!wait->job->required_nodes)
        waiting_fix_nodes(wait, working);
}

/* The first maintenance that has not ended and touches a node that the job could use. */
static const struct reservation *next_maintenance(const struct wait *wait)
{
    const struct snapshot *snapshot = wait->d->snapshot;
    const struct reservation *next = NULL;
    VEC_EACH (reservation, &snapshot->reservations) {
        if (!reservation->is_maintenance || reservation->end <= snapshot->now ||
            (next && next->start <= reservation->start))
            continue;
        bool touches = !wait->partition || !snapshot->nodes.count;
        for (size_t i = 0; i < snapshot->nodes.count && !touches; i++)
            touches = host_list_has(reservation->nodes, snapshot->nodes.items[i].name) &&
                      could_use(wait, &snapshot->nodes.items[i]);
        next = touches ? reservation : next;
    }
    return next;
}

void waiting_explain_maintenance(struct wait *wait)
{
    struct diagnosis *d = wait->d;
    diagnosis_need(d, SOURCE_RESERVATIONS, NULL);
    partitions_need(d, wait->job->user);
    const struct reservation *window = next_maintenance(wait);
    if (!window) {
        waiting_say(wait, SAY("Job {job} waits for maintenance to end, and will start by itself "
                              "afterwards.",
                              wait->name));
    } else if (window->start <= d->snapshot->now) {
        waiting_say(wait, SAY("Job {job} waits for maintenance that lasts until {end}, and will "
                              "start by itself afterwards.",
                              wait->name, TIME("end", window->end)));
    } else {
        waiting_say(wait, SAY("Job {job} asks for {asked}, so it would not end before the "
                              "maintenance from {start} to {end}. It will start by itself "
                              "afterwards.",
                              wait->name, DURATION("asked", wait->job->time_limit),
                              TIME("start", window->start), TIME("end", window->end)));
        const int64_t room = window->start - d->snapshot->now - maintenance_margin;
        waiting_fix_time(wait, room - room % maintenance_margin);
    }
}

void waiting_explain_reservation(struct wait *wait)
{
    struct diagnosis *d = wait->d;
    if (wait->kind == FINDING_RESERVATION_GONE) {
        waiting_say(wait, SAY("Job {job} will never start: its reservation was deleted or is no "
                              "longer valid.",
                              wait->name));
        waiting_fix_cancel(wait);
        return;
    }
    const struct value name = TEXT("reservation", wait->job->reservation);
    int64_t start = UNKNOWN;
    diagnosis_need(d, SOURCE_RESERVATIONS, NULL);
    VEC_EACH (reservation, &d->snapshot->reservations)
        if (str_eq(reservation->name, wait->job->reservation))
            start = reservation->start;
    waiting_say(wait, start > d->snapshot->now
                          ? SAY("Job {job} waits for reservation {reservation}, which begins on "
                                "{time}.",
                                wait->name, name, TIME("time", start))
                          : SAY("Job {job} waits for room in reservation {reservation}.",
                                wait->name, name));
    if (start > d->snapshot->now && partitions_need(d, wait->job->user) &&
        waiting_would_fit(wait, wait->job))
        waiting_fix_update(wait, SAY("To give up the reservation and queue like any other job:"),
                           "ReservationName", "");
}
