/* The user's variables, account and modules, and a summary of the whole check. */
#include "diagnose/environment.h"

#include "diagnose/checks.h"
#include "text/unicode.h"

#include <strings.h>

enum { MAX_VALUE_WIDTH = 60 };

static void summarise(struct diagnosis *d, const struct phrase *sentence)
{
    const struct phrase *before = d->summaries[PROBE_ENVIRONMENT];
    /* TRANSLATORS: two whole sentences, one after the other. */
    diagnosis_summarise(
        d, PROBE_ENVIRONMENT,
        before ? SAY("{first} {second}", PHRASE("first", before), PHRASE("second", sentence))
               : sentence);
}

static void admit(struct diagnosis *d, const struct phrase *gap)
{
    d->partly_checked |= BIT(PROBE_ENVIRONMENT);
    summarise(d, gap);
}

static void cite_assignment(struct diagnosis *d, struct finding *finding, const char *name)
{
    diagnosis_need(d, SOURCE_STARTUP_FILES, NULL);
    const struct startup_line *line = environment_assignment(d, name);
    if (!line)
        return;
    environment_cite(finding, line);
    diagnosis_say(d, finding, SAY("A start-up file sets it again at each login."));
}

static void offer_unset(struct diagnosis *d, struct finding *finding,
                        const struct option_variable *variable)
{
    cite_assignment(d, finding, variable->name);
    finding->evidence = arena_printf(d->arena, "%s=%s", variable->name,
                                     unicode_shorten(d->arena, variable->value, MAX_VALUE_WIDTH));
    diagnosis_fix(d, finding, SAY("To drop it in this shell:"),
                  arena_printf(d->arena, "unset %s", variable->name));
}

static void check_variable(struct diagnosis *d, struct option_variable variable)
{
    const struct value setting =
        TEXT("setting", arena_printf(d->arena, "%s=%s", variable.name,
                                     unicode_shorten(d->arena, variable.value, MAX_VALUE_WIDTH)));
    const struct value option = TEXT("option", variable.option);
    const bool beats_script = str_eq(variable.command, "sbatch");
    struct finding *finding = diagnosis_add(
        d, beats_script && variable.shapes_job ? FINDING_VARIABLE_OVERRIDES : FINDING_VARIABLE_SET,
        NULL,
        beats_script ? SAY("`{setting}` is set in this shell, and wins over `#SBATCH {option}` in "
                           "every script that you submit.",
                           setting, option)
                     : SAY("`{setting}` is set in this shell, and `{command}` uses it unless you "
                           "give `{option}`.",
                           setting, option, TEXT("command", variable.command)));
    offer_unset(d, finding, &variable);
}

static bool is_one_of(const struct strings *accounts, const char *name)
{
    VEC_EACH (account, accounts)
        if (strcasecmp(*account, name) == 0)
            return true;
    return false;
}

static bool requires_association(struct diagnosis *d)
{
    return diagnosis_need(d, SOURCE_ENFORCEMENT, NULL) &&
           d->snapshot->environment.requires_association;
}

static struct strings accounts_of(const struct diagnosis *d)
{
    struct strings accounts = {0};
    VEC_EACH (member, &d->snapshot->associations)
        if (str_eq(member->user, d->snapshot->user))
            strings_add_new(d->arena, &accounts, member->account);
    return accounts;
}

static struct value names_of(const struct diagnosis *d, const struct strings *accounts)
{
    return TEXT("names", strings_join(d->arena, accounts, ", "));
}

/* True if the variable names an account that Slurm would refuse. */
static bool check_account_variable(struct diagnosis *d, const struct option_variable *variable)
{
    const struct strings accounts = accounts_of(d);
    if (!str_eq(variable->option, "--account") || !*variable->value || !accounts.count ||
        !diagnosis_wants(d, FINDING_VARIABLE_BAD_ACCOUNT) ||
        is_one_of(&accounts, variable->value) || !requires_association(d))
        return false;
    struct finding *finding = diagnosis_add(
        d, FINDING_VARIABLE_BAD_ACCOUNT, NULL,
        SAY("`{name}` names an account that is not yours, so `{command}` refuses your jobs.",
            TEXT("name", variable->name), TEXT("command", variable->command)));
    diagnosis_say(d, finding, SAY("Slurm accounts: {names}.", names_of(d, &accounts)));
    offer_unset(d, finding, variable);
    return true;
}

/* Whether finding no association means that there is none. */
static bool is_surely_unlisted(struct diagnosis *d, bool has_limits)
{
    const struct snapshot *snapshot = d->snapshot;
    const bool is_private = snapshot->environment.hides_associations;
    /* Looking for the home is what tells that there is such a user. */
    if (snapshot->is_for_other)
        return has_limits && !is_private && diagnosis_need(d, SOURCE_SSH_FILES, NULL);
    /* Under PrivateData the controller gives a user whom it does not know a malformed reply. */
    return has_limits || (is_private && diagnosis_need(d, SOURCE_GRANTS, snapshot->user) &&
                          !snapshot->grants.count);
}

static void check_account(struct diagnosis *d)
{
    const struct snapshot *snapshot = d->snapshot;
    if (!snapshot->user || !diagnosis_wants(d, FINDING_NO_ASSOCIATION))
        return;
    const bool has_limits = diagnosis_need(d, SOURCE_LIMITS, snapshot->user);
    const struct fetch *fetch = snapshot_fetch(snapshot, SOURCE_LIMITS, snapshot->user);
    if (!fetch || fetch->status == STATUS_UNAVAILABLE)
        return;
    const struct strings accounts = accounts_of(d);
    if (accounts.count)
        summarise(d, SAY("Slurm accounts: {names}.", names_of(d, &accounts)));
    else if ((has_limits || fetch->status == STATUS_FAILED) && requires_association(d) &&
             is_surely_unlisted(d, has_limits))
        diagnosis_refer_to_staff(
            d, diagnosis_add(d, FINDING_NO_ASSOCIATION, NULL,
                             SAY("User {user} belongs to no Slurm account, and this cluster "
                                 "refuses jobs without one.",
                                 TEXT("user", snapshot->user))));
    else if (!snapshot_has(snapshot, SOURCE_ENFORCEMENT) ||
             snapshot->environment.requires_association)
        admit(d, SAY("The Slurm account could not be checked."));
}

static void check_slurm(struct diagnosis *d)
{
    check_account(d);
    VEC_EACH (variable, &d->snapshot->environment.variables)
        if (!check_account_variable(d, variable) && diagnosis_wants(d, FINDING_VARIABLE_OVERRIDES))
            check_variable(d, *variable);
}

static void check_modules(struct diagnosis *d)
{
    const struct environment *environment = &d->snapshot->environment;
    if (!environment->module_system || !diagnosis_wants(d, FINDING_MODULE_PATH) ||
        !diagnosis_need(d, SOURCE_MODULES, NULL))
        return;
    const struct value system = TEXT("system", environment->module_system);
    summarise(d, SAY("Module system: {system}.", system));
    if (environment->has_module_folder)
        return;
    struct finding *finding = diagnosis_add(
        d, FINDING_MODULE_PATH, NULL,
        SAY("`MODULEPATH` names no directory that exists, so `module` finds nothing."));
    cite_assignment(d, finding, "MODULEPATH");
    diagnosis_say(d, finding,
                  SAY("Log in again, and add directories only with `module use`, which keeps the "
                      "centre's."));
}

static void summarise_files(struct diagnosis *d)
{
    const struct snapshot *snapshot = d->snapshot;
    const struct home *home = &snapshot->environment.home;
    const struct startup *startup = &snapshot->environment.startup;
    if (home->is_missing)
        admit(d, SAY("There is no directory {path}, so no file in it was checked.",
                     TEXT("path", home->path)));
    else if (!(home->is_partly_hidden && startup->is_partly_unread) &&
             snapshot_has(snapshot, SOURCE_SSH_FILES) &&
             snapshot_has(snapshot, SOURCE_STARTUP_FILES))
        summarise(d, SAY("Checked the permissions and start-up files in {path}.",
                         TEXT("path", home->path)));
    if (home->is_partly_hidden)
        admit(d, SAY("Some ssh files could not be read, and were not checked."));
    if (startup->is_partly_unread)
        admit(d, SAY("Some start-up files of `{shell}` could not be read or understood.",
                     TEXT("shell", startup->shell)));
    if (snapshot->is_for_other)
        summarise(d, SAY("Another user's variables and modules cannot be seen."));
}

void check_environment(struct diagnosis *d)
{
    /* This source never fails, so it also tells whether the site has switched the check off. */
    if (!diagnosis_need(d, SOURCE_VARIABLES, NULL))
        return;
    environment_check_ssh(d);
    environment_check_startup(d);
    summarise_files(d);
    if (d->snapshot->scheduler == SCHEDULER_SLURM)
        check_slurm(d);
    check_modules(d);
}
