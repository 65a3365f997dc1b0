/* Why a server took no key. ssh says `Permission denied` for every cause, so the files decide. */
#include "diagnose/ssh.h"

#include <string.h>

enum { GROUP_WRITES = 0020, ALL_WRITE = 0002 };

/* Valid in csh too. The empty line ends a last line that has no newline. */
static const char appending[] =
    "(umask 077; mkdir -p ~/.ssh && (echo; cat) >> ~/.ssh/authorized_keys)";

static const char *const key_types[] = {"ed25519", "ecdsa", "rsa"};

/* Debian's sshd lets a private group write, so it is an error only if nothing else is wrong. */
static bool check_permissions(const struct leg *leg, bool is_sole_cause)
{
    struct diagnosis *d = leg->d;
    bool is_loose = false;
    VEC_EACH (file, &leg->target->files) {
        if (!(file->mode & (GROUP_WRITES | ALL_WRITE)) && file->owner != OWNED_BY_OTHER)
            continue;
        is_loose = true;
        struct finding *finding = leg_add(
            leg, file->role == ROLE_HOME ? FINDING_HOME_PERMISSIONS : FINDING_SSH_PERMISSIONS,
            SAY("On {host}, others may write to {path} (mode {mode}).", TEXT("host", leg->to),
                TEXT("path", file->path),
                TEXT("mode", arena_printf(d->arena, "%03o", file->mode))));
        finding->file = file->path;
        if (!is_sole_cause)
            finding->severity = SEVERITY_WARNING;
        diagnosis_say(d, finding,
                      SAY("With its usual settings, the ssh server then ignores the keys in "
                          "`authorized_keys`."));
        if (file->owner == OWNED_BY_USER)
            diagnosis_fix(
                d, finding, SAY("To take write access away from everyone else:"),
                arena_printf(d->arena, "chmod go-w %s", str_shell_word(d->arena, file->path)));
        else
            diagnosis_refer_to_staff(d, finding);
    }
    return is_loose;
}

/* Under a name that ssh tries by itself and that is not taken. */
static void offer_new_key(const struct leg *leg, struct finding *finding)
{
    struct arena *arena = leg->d->arena;
    for (size_t i = 0; i < COUNT_OF(key_types); i++) {
        VEC_EACH (identity, &leg->source->identities) {
            if (identity->exists ||
                !str_eq(identity->path,
                        arena_printf(arena, "%s/.ssh/id_%s", leg->source->home, key_types[i])))
                continue;
            const char *key = arena_printf(arena, "~/.ssh/id_%s", key_types[i]);
            const char *making = arena_printf(
                arena, "(umask 077; mkdir -p ~/.ssh && ssh-keygen -q -t %s -N \"\" -f %s)",
                key_types[i], key);
            diagnosis_fix(
                leg->d, finding,
                SAY("If your centre allows it, make a key with no passphrase. Whoever copies it "
                    "can log in as you:"),
                arena_printf(arena, "%s && %s | tail -n 1 | %s",
                             leg_command(leg, leg->from, making),
                             leg_command(leg, leg->from, arena_printf(arena, "cat %s.pub", key)),
                             leg_command(leg, leg->to, appending)));
            return;
        }
    }
    diagnosis_refer_to_staff(leg->d, finding);
}

static struct finding *report_passphrase(const struct leg *leg, const struct identity *locked)
{
    struct finding *finding =
        leg_add(leg, FINDING_SSH_PASSPHRASE,
                SAY("On {host}, the key {path} has a passphrase, and in batch mode nobody can type "
                    "it.",
                    TEXT("host", leg->from), TEXT("path", locked->path)));
    diagnosis_say(leg->d, finding,
                  SAY("An ssh agent hides this when you log in yourself, but a job has none."));
    offer_new_key(leg, finding);
    return finding;
}

static struct finding *report_no_key(const struct leg *leg)
{
    struct finding *finding =
        leg_add(leg, FINDING_SSH_KEY_MISSING,
                SAY("On {from}, you have no key with which to log in to {to}.",
                    TEXT("from", leg->from), TEXT("to", leg->to)));
    offer_new_key(leg, finding);
    return finding;
}

static void offer_authorising(const struct leg *leg, struct finding *finding,
                              const struct identity *identity)
{
    struct arena *arena = leg->d->arena;
    const char *reading =
        arena_printf(arena, "ssh-keygen -y -f %s", str_shell_word(arena, identity->path));
    diagnosis_fix(leg->d, finding, SAY("To let whoever holds that key log in as you:"),
                  arena_printf(arena, "%s | tail -n 1 | %s", leg_command(leg, leg->from, reading),
                               leg_command(leg, leg->to, appending)));
}

/* The line that holds the key, an active one if there is any; or NULL. */
static const struct listed_key *listing_of(const struct leg *leg, const struct identity *identity)
{
    const struct listed_key *found = NULL;
    if (!leg->target || !identity->public_key)
        return NULL;
    VEC_EACH (key, &leg->target->authorised)
        if (str_eq(key->encoded, strchr(identity->public_key, ' ') + 1) &&
            (!found || found->is_commented))
            found = key;
    return found;
}

static struct finding *report_commented(const struct leg *leg, const struct identity *identity,
                                        const struct listed_key *key)
{
    struct arena *arena = leg->d->arena;
    const char *list = arena_printf(arena, "%s/.ssh/authorized_keys", leg->target->home);
    struct finding *finding =
        leg_add(leg, FINDING_SSH_KEY_COMMENTED,
                SAY("On {to}, your key from {from} is commented out in line {line} of {path}.",
                    TEXT("to", leg->to), TEXT("from", leg->from), NUMBER("line", key->line),
                    TEXT("path", list)));
    finding->file = list;
    finding->line = key->line;
    if (key->is_whole)
        diagnosis_fix(leg->d, finding, SAY("To let whoever holds that key log in as you:"),
                      arena_printf(arena, "sed -i --follow-symlinks '%llds/^[#[:space:]]*//' %s",
                                   (long long)key->line, str_shell_word(arena, list)));
    else
        offer_authorising(leg, finding, identity);
    return finding;
}

static struct finding *report_unlisted(const struct leg *leg, const struct identity *identity)
{
    struct finding *finding =
        leg_add(leg, FINDING_SSH_KEY_NOT_AUTHORISED,
                SAY("{to} does not accept your key {path} from {from}.", TEXT("to", leg->to),
                    TEXT("path", identity->path), TEXT("from", leg->from)));
    diagnosis_say(leg->d, finding,
                  leg->target
                      ? SAY("It is not in `~/.ssh/authorized_keys` there.")
                      : SAY("It may be missing or commented out in `~/.ssh/authorized_keys` "
                            "there, others may be able to write to that file or the "
                            "directories above it, or that host may not admit you at all. "
                            "From here these look the same."));
    offer_authorising(leg, finding, identity);
    if (!leg->target)
        diagnosis_fix(leg->d, finding, SAY("To take write access away from everyone else:"),
                      leg_command(leg, leg->to, "chmod go-w ~ ~/.ssh ~/.ssh/authorized_keys"));
    return finding;
}

static struct finding *report_unexplained(const struct leg *leg)
{
    struct finding *finding =
        leg_add(leg, FINDING_SSH_DENIED,
                SAY("{to} does not let {from} in, and only its own log tells why.",
                    TEXT("to", leg->to), TEXT("from", leg->from)));
    diagnosis_refer_to_staff(leg->d, finding);
    return finding;
}

struct keyring {
    const struct identity *open; /* of those with no passphrase, the nearest to being authorised */
    const struct listed_key *listing;
    const struct identity *locked;
};

static struct keyring keyring_of(const struct leg *leg)
{
    struct keyring ring = {0};
    VEC_EACH (identity, &leg->source->identities) {
        const struct listed_key *key = listing_of(leg, identity);
        if (identity->is_locked && !ring.locked)
            ring.locked = identity;
        if (identity->public_key &&
            (!ring.open || (key && (!ring.listing || ring.listing->is_commented)))) {
            ring.open = identity;
            ring.listing = key;
        }
    }
    return ring;
}

void leg_explain_denial(const struct leg *leg, const struct ssh_error *error)
{
    const struct keyring ring = keyring_of(leg);
    const bool is_listed = ring.listing && !ring.listing->is_commented;
    const bool is_loose =
        leg->target && error->fault != SSH_PASSPHRASE && check_permissions(leg, is_listed);
    struct finding *finding = NULL;
    if (is_listed && is_loose)
        return;
    if (ring.locked && (!ring.open || error->fault == SSH_PASSPHRASE))
        finding = report_passphrase(leg, ring.locked);
    else if (!ring.open && error->fault == SSH_NO_KEY)
        finding = report_no_key(leg);
    else if (!ring.open || is_listed || error->fault == SSH_PASSPHRASE)
        finding = report_unexplained(leg);
    else if (ring.listing && leg->target)
        finding = report_commented(leg, ring.open, ring.listing);
    else
        finding = report_unlisted(leg, ring.open);
    if (!finding->file)
        finding->evidence = error->evidence;
}

void leg_suspect_home(const struct leg *leg)
{
    struct diagnosis *d = leg->d;
    const struct keyring ring = keyring_of(leg);
    const size_t before = d->findings.count;
    check_permissions(leg, false);
    if (ring.listing && ring.listing->is_commented) {
        report_commented(leg, ring.open, ring.listing)->severity = SEVERITY_WARNING;
    } else if (!ring.open && ring.locked) {
        report_passphrase(leg, ring.locked)->severity = SEVERITY_WARNING;
    } else if (!ring.listing) {
        struct finding *finding =
            ring.open ? leg_add(leg, FINDING_SSH_KEY_NOT_AUTHORISED,
                                SAY("The key {path} is not in `authorized_keys`.",
                                    TEXT("path", ring.open->path)))
                      : leg_add(leg, FINDING_SSH_KEY_MISSING,
                                SAY("There is no key pair in {path}.", TEXT("path", "~/.ssh")));
        finding->severity = SEVERITY_INFO;
        if (ring.open)
            offer_authorising(leg, finding, ring.open);
        else
            offer_new_key(leg, finding);
    }
    for (size_t i = before; i < d->findings.count; i++)
        diagnosis_say(
            d, d->findings.items[i],
            SAY("If the nodes share this home and use your own key, that stops the copy too."));
}
