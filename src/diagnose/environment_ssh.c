/* The home and the ssh files, by the rules of OpenSSH. */
#include "diagnose/environment.h"

enum {
    GROUP_WRITES = 0020,
    ALL_WRITE = 0002,
    OPEN_TO_OTHERS = 0077,
    OWNER_READS = 0400,
    OWNER_ENTERS = 0100,
};

static const struct home *home_of(const struct diagnosis *d)
{
    return &d->snapshot->environment.home;
}

static bool has_role(const struct home *home, enum home_role role)
{
    VEC_EACH (file, &home->files)
        if (file->role == role)
            return true;
    return false;
}

static struct value mode_of(const struct diagnosis *d, const struct home_file *file)
{
    return TEXT("mode", arena_printf(d->arena, "%03o", file->mode));
}

static struct finding *add(struct diagnosis *d, enum finding_kind kind,
                           const struct home_file *file, const struct phrase *sentence)
{
    struct finding *finding = diagnosis_add(d, kind, NULL, sentence);
    finding->file = file->path;
    return finding;
}

static void offer_chmod(struct diagnosis *d, struct finding *finding, const struct home_file *file,
                        const struct phrase *lead, const char *change)
{
    const struct home *home = home_of(d);
    if (home->account_path && !str_eq(home->account_path, home->path))
        diagnosis_say(d, finding,
                      SAY("This is under `$HOME`; by default ssh looks in {path} instead.",
                          TEXT("path", home->account_path)));
    if (file->owner == OWNED_BY_USER)
        diagnosis_fix(
            d, finding, lead,
            arena_printf(d->arena, "chmod %s %s", change, str_shell_word(d->arena, file->path)));
    else
        diagnosis_refer_to_staff(d, finding);
}

static void say_consequence(struct diagnosis *d, struct finding *finding,
                            const struct home_file *file)
{
    if (file->role == ROLE_CONFIG)
        diagnosis_say(d, finding,
                      SAY("`ssh` and `scp` then stop with `Bad owner or permissions`."));
    else if (file->leads_to_keys || !has_role(home_of(d), ROLE_AUTHORISED))
        diagnosis_say(d, finding,
                      SAY("With its usual settings, the ssh server then ignores the keys in "
                          "`authorized_keys`."));
}

static void check_writers(struct diagnosis *d, const struct home_file *file)
{
    static const enum finding_kind kinds[] = {[ROLE_HOME] = FINDING_HOME_PERMISSIONS,
                                              [ROLE_FOLDER] = FINDING_SSH_PERMISSIONS,
                                              [ROLE_AUTHORISED] = FINDING_SSH_PERMISSIONS,
                                              [ROLE_CONFIG] = FINDING_SSH_CONFIG_PERMISSIONS};
    const enum finding_kind kind = kinds[file->role];
    const struct value path = TEXT("path", file->path);
    const struct value mode = mode_of(d, file);
    const bool is_inspected = file->leads_to_keys || file->role == ROLE_CONFIG;
    const bool is_private = !(file->mode & ALL_WRITE) && file->has_private_group;
    struct finding *finding = NULL;
    if (file->owner == OWNED_BY_OTHER && is_inspected)
        finding = add(d, kind, file, SAY("{path} belongs to another user.", path));
    else if (file->mode & ALL_WRITE)
        finding =
            add(d, kind, file, SAY("Every user may write to {path} (mode {mode}).", path, mode));
    else if (file->mode & GROUP_WRITES)
        finding =
            add(d, kind, file, SAY("The group may write to {path} (mode {mode}).", path, mode));
    else
        return;
    if (is_private && file->owner == OWNED_BY_USER &&
        (home_of(d)->allows_private_group || !is_inspected)) {
        finding->severity = SEVERITY_INFO;
        diagnosis_say(d, finding,
                      SAY("The group has no other member. Debian and Ubuntu accept that for ssh, "
                          "but other systems do not."));
    } else {
        say_consequence(d, finding, file);
    }
    offer_chmod(d, finding, file, SAY("To take write access away from everyone else:"), "go-w");
}

static void check_file(struct diagnosis *d, const struct home_file *file)
{
    const struct value path = TEXT("path", file->path);
    const struct value mode = mode_of(d, file);
    const bool is_folder = file->role <= ROLE_FOLDER;
    if (file->owner == OWNED_BY_USER && !home_of(d)->is_roots &&
        !(file->mode & (is_folder ? OWNER_ENTERS : OWNER_READS)))
        offer_chmod(d,
                    add(d, FINDING_SSH_PERMISSIONS, file,
                        SAY("Not even its owner may open {path} (mode {mode}), so ssh cannot use "
                            "it.",
                            path, mode)),
                    file, SAY("To give the owner access:"), is_folder ? "u+rwx" : "u+rw");
    if (file->role != ROLE_PRIVATE_KEY)
        check_writers(d, file);
    else if (file->owner == OWNED_BY_USER && file->mode & OPEN_TO_OTHERS)
        offer_chmod(d,
                    add(d, FINDING_SSH_KEY_PERMISSIONS, file,
                        SAY("The private key {path} is too open (mode {mode}), so ssh refuses to "
                            "use it.",
                            path, mode)),
                    file, SAY("To make it private:"), "600");
    if (file->foreign_line) {
        struct finding *finding =
            add(d, FINDING_SSH_KEY_FORMAT, file,
                SAY("Line {line} of {path} starts a key in a form that the ssh server ignores.",
                    NUMBER("line", file->foreign_line), path));
        finding->line = file->foreign_line;
        diagnosis_say(d, finding,
                      SAY("Each key must be a public key on one line, such as `ssh-ed25519 "
                          "AAAA...`. If a private key was pasted there, make a new pair."));
    }
}

/* The empty line ends a last line that has no newline. */
static const char *authorising(struct diagnosis *d, const char *public_key)
{
    const char *list = arena_printf(d->arena, "%s/.ssh/authorized_keys", home_of(d)->path);
    return arena_printf(d->arena, "{ echo; cat %s; } >> %s", str_shell_word(d->arena, public_key),
                        str_shell_word(d->arena, list));
}

static void say_when_keys_matter(struct diagnosis *d, struct finding *finding)
{
    diagnosis_say(d, finding,
                  d->snapshot->scheduler == SCHEDULER_PBS
                      ? SAY("That matters only if PBS copies job output back with `scp`, or if ssh "
                            "between the nodes asks for a password.")
                      : SAY("That matters only if ssh between the nodes asks for a password."));
}

static void offer_new_key(struct diagnosis *d)
{
    struct arena *arena = d->arena;
    const char *folder = arena_printf(arena, "%s/.ssh", home_of(d)->path);
    const char *key = arena_printf(arena, "%s/id_ed25519", folder);
    struct finding *finding =
        diagnosis_add(d, FINDING_SSH_KEY_MISSING, NULL,
                      SAY("There is no key pair in {path}.", TEXT("path", folder)));
    say_when_keys_matter(d, finding);
    if (!d->snapshot->is_for_other)
        diagnosis_fix(
            d, finding,
            SAY("If your centre allows it, make a key with no passphrase. Whoever copies it can "
                "log in as you:"),
            arena_printf(arena,
                         "(umask 077; mkdir -p %s && ssh-keygen -q -t ed25519 -N '' -f %s && %s)",
                         str_shell_word(arena, folder), str_shell_word(arena, key),
                         authorising(d, arena_printf(arena, "%s.pub", key))));
}

/* Most clusters need no key of the user's own, so these are never warnings. */
static void check_keys(struct diagnosis *d, const struct home *home)
{
    const char *answer = d->inquiry.answer;
    if (answer && !home->authorised_count)
        diagnosis_add(d, FINDING_SSH_NONE_AUTHORISED, NULL,
                      SAY("On {host}, `~/.ssh/authorized_keys` lists no key. Some centres keep "
                          "keys elsewhere.",
                          TEXT("host", d->snapshot->host)));
    if (!has_role(home, ROLE_PRIVATE_KEY) && (answer || d->snapshot->scheduler == SCHEDULER_PBS))
        offer_new_key(d);
    if (!home->public_key || home->authorises_own_key)
        return;
    struct finding *finding = diagnosis_add(
        d, FINDING_SSH_KEY_NOT_AUTHORISED, NULL,
        SAY("The key {path} is not in `authorized_keys`.", TEXT("path", home->public_key)));
    finding->file = home->public_key;
    say_when_keys_matter(d, finding);
    if (!d->snapshot->is_for_other)
        diagnosis_fix(d, finding, SAY("To let whoever holds that key log in as you:"),
                      arena_printf(d->arena, "(umask 077; %s)", authorising(d, home->public_key)));
}

void environment_check_ssh(struct diagnosis *d)
{
    if (!diagnosis_wants(d, FINDING_SSH_PERMISSIONS) || !diagnosis_need(d, SOURCE_SSH_FILES, NULL))
        return;
    const struct home *home = home_of(d);
    /* Debian gives /nonexistent to accounts that are meant to have no home. */
    if (home->is_missing && str_eq(home->path, home->account_path) &&
        !str_eq(home->path, "/nonexistent"))
        diagnosis_refer_to_staff(
            d, diagnosis_add(d, FINDING_HOME_MISSING, NULL,
                             SAY("The home directory {path} does not exist on {host}.",
                                 TEXT("path", home->path), TEXT("host", d->snapshot->host))));
    VEC_EACH (file, &home->files)
        check_file(d, file);
    if (!home->is_missing && !home->is_partly_hidden)
        check_keys(d, home);
}
