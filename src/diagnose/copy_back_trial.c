/* The `copy-back` check: could a PBS node deliver a job's output? */
#include "diagnose/checks.h"
#include "diagnose/copy_back_plan.h"
#include "diagnose/ssh.h"

static void admit(struct diagnosis *d, const struct phrase *summary)
{
    diagnosis_summarise(d, PROBE_COPY_BACK, summary);
    d->partly_checked |= BIT(PROBE_COPY_BACK);
}

static void say_workarounds(struct diagnosis *d, struct finding *finding)
{
    diagnosis_say(d, finding,
                  SAY("If the nodes share your home, `qsub -k oe` leaves the output there with no "
                      "copy. For any shared directory, `-j oe` and `-o localhost:` before the full "
                      "path need no ssh either, and staff can set `$usecp`."));
}

static void offer_job(const struct leg *hop, struct finding *finding)
{
    struct diagnosis *d = hop->d;
    const char *check = arena_printf(d->arena, "%s doctor copy-back",
                                     str_shell_word(d->arena, d->snapshot->ssh.program));
    diagnosis_fix(d, finding,
                  SAY("This submits a short job that makes the check on the node. Its report stays "
                      "in your home there, as `copy-back.o` and the job's number:"),
                  arena_printf(d->arena,
                               "echo %s | qsub -N copy-back -j oe -k oe -l "
                               "select=1:ncpus=1:host=%s -l walltime=00:02:00",
                               str_shell_word(d->arena, check), hop->to));
}

/* That we cannot get in says nothing of the way back. */
static void report_shut_out(struct diagnosis *d, const char *node, const struct host_view *here,
                            const struct ssh_error *error)
{
    const struct leg hop = {d, PROBE_COPY_BACK, d->snapshot->host, node, here, NULL};
    const bool is_ours = error->fault == SSH_UNRESOLVED || (error->fault >= SSH_HOST_KEY_UNKNOWN &&
                                                            error->fault <= SSH_KEY_PERMISSIONS);
    const size_t before = d->findings.count;
    struct finding *finding = leg_add(&hop, FINDING_COPY_BACK_UNTESTED,
                                      SAY("The way back from {node} was not tested, because ssh "
                                          "from here to that node did not work.",
                                          TEXT("node", node)));
    finding->evidence = error->evidence;
    if (is_ours)
        leg_explain(&hop, error);
    else
        diagnosis_say(d, finding,
                      SAY("Many centres forbid ssh to nodes, or allow it only while your job runs "
                          "there."));
    say_workarounds(d, finding);
    offer_job(&hop, finding);
    for (size_t i = before; i < d->findings.count; i++)
        d->findings.items[i]->severity = SEVERITY_WARNING;
    if (error->fault < SSH_DENIED || error->fault > SSH_PASSPHRASE)
        return;
    here = ssh_need_view(d, SOURCE_COPY_VIEW, (struct route){.to = hop.from});
    if (here)
        leg_suspect_home(&(struct leg){d, PROBE_COPY_BACK, hop.from, hop.from, here, here});
}

/* False if the node would not run scp at all. */
static bool check_copier(const struct leg *leg)
{
    const struct host_view *view = leg->source;
    const struct value node = TEXT("node", leg->from);
    const bool has_scp = view->scp ? view->scp_exists : view->rcp && str_ends(view->rcp, "scp");
    if (!view->has_pbs_conf || has_scp)
        return true;
    struct finding *finding =
        leg_add(leg, FINDING_COPY_BACK_NO_SCP,
                view->scp ? SAY("On {node}, `PBS_SCP` names {path}, which is not there.", node,
                                TEXT("path", view->scp))
                          : SAY("On {node}, `pbs.conf` does not set `PBS_SCP`, so PBS copies with "
                                "`rcp` and your ssh keys play no part.",
                                node));
    diagnosis_say(leg->d, finding, SAY("Few hosts still accept `rcp`, and it was not tested."));
    if (!view->scp) {
        finding->severity = SEVERITY_WARNING;
        leg->d->not_made |= BIT(PROBE_COPY_BACK);
    }
    say_workarounds(leg->d, finding);
    diagnosis_refer_to_staff(leg->d, finding);
    return false;
}

static void offer(const struct leg *leg, struct finding *finding, const struct phrase *lead,
                  const char *command, const char *folder)
{
    struct arena *arena = leg->d->arena;
    diagnosis_fix(
        leg->d, finding, lead,
        leg_command(leg, leg->to,
                    arena_printf(arena, "%s %s", command, str_shell_word(arena, folder))));
}

static void check_folder(const struct leg *leg, const struct trial *trial, const char *folder)
{
    const struct value host = TEXT("host", leg->to);
    const struct value path = TEXT("path", folder);
    struct finding *finding = NULL;
    if (trial->of_folder == SSH_DESTINATION_MISSING) {
        finding = leg_add(leg, FINDING_COPY_BACK_MISSING,
                          SAY("The directory {path} does not exist on {host}, and PBS does not "
                              "create it.",
                              path, host));
        offer(leg, finding, SAY("To create it:"), "mkdir -p", folder);
    } else if (trial->of_folder == SSH_DESTINATION_UNWRITABLE) {
        finding = leg_add(leg, FINDING_COPY_BACK_UNWRITABLE,
                          SAY("You cannot write to {path} on {host}.", path, host));
        if (trial->folder_is_locked)
            offer(leg, finding, SAY("To give the owner access:"), "chmod u+rwx", folder);
        else
            diagnosis_say(leg->d, finding,
                          SAY("Submit from another directory, or name one with `-o` and `-e`."));
    } else if (trial->free_blocks == 0 || trial->free_files == 0) {
        finding =
            leg_add(leg, FINDING_COPY_BACK_FULL,
                    SAY("There is no room for another file in {path} on {host}.", path, host));
        finding->answer = "disk-quota";
        diagnosis_say(leg->d, finding,
                      SAY("Submit from another directory, or name one with `-o` and `-e`."));
        offer(leg, finding, SAY("To see what takes the space:"), "du -xah --max-depth=1", folder);
    }
    if (finding)
        finding->file = folder;
}

static void report_success(const struct leg *leg, struct route route)
{
    struct diagnosis *d = leg->d;
    const struct value from = TEXT("from", leg->from);
    struct finding *finding = leg_add(
        leg, FINDING_COPY_BACK_OK,
        route.to ? SAY("{from} can log in to {to} without a prompt.", from, TEXT("to", leg->to))
                 : SAY("{from} delivers this output with `cp`, and needs no ssh.", from));
    finding->severity = SEVERITY_INFO;
    diagnosis_say(d, finding,
                  route.folder ? SAY("You can write to {path} there. Your quota was not checked: "
                                     "see `hpchelp doctor quota`.",
                                     TEXT("path", route.folder))
                               : SAY("No directory was checked, because no job names one."));
}

/* Where the test may differ from what the MoM does. */
static void say_doubts(const struct leg *leg, struct finding *finding)
{
    const struct host_view *view = leg->source;
    const struct value node = TEXT("node", leg->from);
    if (!view->has_pbs_conf)
        diagnosis_say(leg->d, finding,
                      SAY("The PBS settings on {node} could not be read, so it may copy in another "
                          "way.",
                          node));
    else if (!view->has_mom_config && finding->severity != SEVERITY_INFO)
        diagnosis_say(leg->d, finding,
                      SAY("This does not matter if `$usecp` covers the directory, which could not "
                          "be read on {node}.",
                          node));
    if (view->scp && (view->scp_arguments || !str_ends(view->scp, "scp")))
        diagnosis_say(leg->d, finding,
                      SAY("{node} copies with its own program or options, so its result may differ "
                          "from this test.",
                          node));
}

/* False if nothing more should be tried, since repeated failures can get an address blocked. */
static bool check_copy(struct diagnosis *d, const struct copy_plan *plan,
                       const struct host_view *here, struct destination destination)
{
    const char *node = plan->node;
    const struct visit_result *visit =
        ssh_need(d, SOURCE_COPY_VIEW,
                 (struct route){.from = ssh_is_here(d, node) ? NULL : node,
                                .to = plan->destinations.items[0].host});
    if (visit && visit->is_shut_out)
        report_shut_out(d, node, here, &visit->hop);
    if (!visit || visit->fetch->status != STATUS_OK)
        return false;
    const struct route route = copy_plan_route(d, node, &visit->view, destination);
    const char *to = route.to ? route.to : node;
    const struct leg leg = {d,  PROBE_COPY_BACK, node,
                            to, &visit->view,    ssh_is_here(d, to) ? here : NULL};
    const struct value from = TEXT("from", node);
    const struct value host = TEXT("to", destination.host);
    diagnosis_summarise(d, PROBE_COPY_BACK,
                        plan->job ? SAY("The way from {from} to {to}, as for job {job}.", from,
                                        host, diagnosis_job(d, plan->job))
                                  : SAY("The way from {from} to {to}.", from, host));
    if (route.to && !check_copier(&leg))
        return false;
    const struct visit_result *result = ssh_need(d, SOURCE_COPY_TRIAL, route);
    if (!result || result->fetch->status != STATUS_OK)
        return false;
    const struct trial *trial = &result->trial;
    const size_t before = d->findings.count;
    if (!trial->has_arrived)
        leg_explain(&leg, &trial->error);
    if (trial->greeting)
        leg_report_greeting(&leg, trial);
    if (trial->has_arrived && route.folder)
        check_folder(&leg, trial, route.folder);
    if (d->findings.count == before && !trial->greeting)
        report_success(&leg, route);
    if (d->findings.count == before)
        return false;
    struct finding *last = d->findings.items[d->findings.count - 1];
    if (route.to)
        say_doubts(&leg, last);
    if (!trial->has_arrived && (!last->fixes.count || last->kind == FINDING_SSH_PASSPHRASE))
        say_workarounds(d, last);
    return trial->has_arrived && !trial->greeting;
}

void check_copy_back_trial(struct diagnosis *d)
{
    const bool is_pbs = d->snapshot->scheduler == SCHEDULER_PBS;
    if (!d->snapshot->ssh.may_connect) {
        if (is_pbs)
            admit(d, SAY("This check logs in to a node, so it runs only as `hpchelp doctor "
                         "copy-back`."));
        return;
    }
    if (!ssh_is_own(d, PROBE_COPY_BACK))
        return;
    const struct host_view *here = ssh_need_view(d, SOURCE_COPY_VIEW, (struct route){0});
    struct copy_plan plan = {0};
    if (!here || !copy_plan_make(d, here, &plan))
        return;
    if (!plan.destinations.count) {
        d->not_made |= BIT(PROBE_COPY_BACK);
        admit(d, is_pbs || d->snapshot->ssh.named_host
                     ? SAY("Nothing was tested: no job of yours tells which hosts to try. Name the "
                           "other host with `--node`.")
                     : SAY("Nothing was tested: only PBS copies output back from the nodes."));
    }
    VEC_EACH (destination, &plan.destinations)
        if (!check_copy(d, &plan, here, *destination))
            break;
}
