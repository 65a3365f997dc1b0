#include "read/ssh_error.h"

#include "base/str.h"

#include <ctype.h>
#include <string.h>

enum { MOM_LOG_FIELDS = 5 };

/* A line that holds both texts. The first sign that fits is taken. */
static const struct {
    const char *speaker;
    const char *words;
    enum ssh_fault fault;
} signs[] = {
    {"ssh: ", "Could not resolve hostname", SSH_UNRESOLVED},
    {"ssh: connect to host ", "Connection refused", SSH_REFUSED},
    {"ssh: connect to host ", "", SSH_UNREACHABLE},
    {"", "timed out during banner exchange", SSH_UNREACHABLE},
    {"", "Host key verification failed", SSH_HOST_KEY_UNKNOWN},
    {"", "Bad owner or permissions on ", SSH_CONFIG_PERMISSIONS},
    {"", "Permission denied (", SSH_DENIED},
    {"", "Too many authentication failures", SSH_DENIED},
    {"", "_exchange_identification: ", SSH_CLOSED},
    {"Connection closed by ", " port ", SSH_CLOSED},
    {"Connection reset by ", " port ", SSH_CLOSED},
    {"", "Received message too long", SSH_STARTUP_PRINTS},
    {"", "is your shell clean?", SSH_STARTUP_PRINTS},
    {"cp: ", "No space left on device", SSH_DESTINATION_FULL},
    {"cp: ", "Disk quota exceeded", SSH_DESTINATION_FULL},
    {"cp: write remote ", ": Failure", SSH_DESTINATION_FULL},
    {"cp: ", "No such file or directory", SSH_DESTINATION_MISSING},
    {"cp: ", "Not a directory", SSH_DESTINATION_MISSING},
    {"cp: ", "Permission denied", SSH_DESTINATION_UNWRITABLE},
    {"cp: ", "Read-only file system", SSH_DESTINATION_UNWRITABLE},
};

/* These are about the file to be sent, not about where it goes. */
static const char *const source_troubles[] = {"stat local ", "open local ", "cannot stat ",
                                              "cannot open "};

/* What led up to a failure. */
struct attempt {
    bool tried_keys;
    bool offered_key;
    bool key_was_accepted;
    bool key_is_unreadable;
    bool needs_more;
    bool host_key_changed;
    const char *open_key;
    const char *known_hosts;
    const char *known_as;
    const char *fingerprint;
};

/* "DATE TIME;0004;pbs_mom;Fil;2.OU;text" in a log, "DATE TIME  M    text" from tracejob. */
static const char *without_prefix(const char *line)
{
    const char *at = line + strspn(line, "0123456789/:. ");
    if (!isdigit((unsigned char)*line) || !memchr(line, '/', (size_t)(at - line)))
        return line;
    if (isupper((unsigned char)*at) && at[1] == ' ')
        return at + 1 + strspn(at + 1, " ");
    for (int field = 0; field < MOM_LOG_FIELDS; field++) {
        at = str_after(strchr(at, ';'), ";");
        if (!at)
            return line;
    }
    return at;
}

/* What stands between `before` and the first byte of `stops`, or NULL. */
static char *part(struct arena *arena, const char *line, const char *before, const char *stops)
{
    const char *at = strstr(line, before);
    return at ? str_until(arena, at + strlen(before), stops) : NULL;
}

static void follow(struct arena *arena, struct attempt *attempt, const char *line)
{
    if (strstr(line, "Unable to copy file ") || str_after(line, "OpenSSH_"))
        *attempt = (struct attempt){0};
    attempt->tried_keys |= strstr(line, "Next authentication method: publickey") != NULL;
    attempt->offered_key |= strstr(line, "Offering ") && strstr(line, "public key");
    attempt->key_was_accepted |= strstr(line, "Server accepts key") != NULL;
    attempt->key_is_unreadable |= strstr(line, "Load key ") && !strstr(line, "passphrase");
    attempt->needs_more |= strstr(line, "with partial success") != NULL;
    attempt->host_key_changed |= strstr(line, "IDENTIFICATION HAS CHANGED") != NULL;
    if (strstr(line, "\": bad permissions"))
        attempt->open_key = part(arena, line, "Load key \"", "\"");
    if (str_after(line, "Offending ") && strstr(line, " key in "))
        attempt->known_hosts = part(arena, line, " key in ", ":");
    if (strstr(line, " has changed and you have requested")) {
        attempt->host_key_changed = true;
        attempt->known_as = part(arena, line, "ost key for ", " ");
    }
    if (str_after(line, "SHA256:") ||
        (strstr(line, "Server host key: ") && strstr(line, "SHA256:")))
        attempt->fingerprint = str_until(arena, strstr(line, "SHA256:"), ". ,");
}

static enum ssh_fault sign_in(const char *line)
{
    if (strstr(line, "debug1: ") || strstr(line, "debug2: ") || strstr(line, "debug3: "))
        return SSH_NO_FAULT_SEEN;
    for (size_t i = 0; i < COUNT_OF(source_troubles); i++)
        if (strstr(line, source_troubles[i]))
            return SSH_NO_FAULT_SEEN;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(line, signs[i].speaker) && strstr(line, signs[i].words))
            return signs[i].fault;
    return SSH_NO_FAULT_SEEN;
}

static enum ssh_fault why_denied(const struct attempt *attempt, const char *line)
{
    if (attempt->needs_more || (strstr(line, "denied (") && !strstr(line, "publickey")))
        return SSH_KEYS_NOT_ENOUGH;
    if (attempt->open_key)
        return SSH_KEY_PERMISSIONS;
    if (attempt->key_was_accepted)
        return attempt->key_is_unreadable ? SSH_DENIED : SSH_PASSPHRASE;
    if (attempt->offered_key)
        return SSH_KEY_REFUSED;
    return attempt->tried_keys && !attempt->key_is_unreadable ? SSH_NO_KEY : SSH_DENIED;
}

static const char *destination_in(struct arena *arena, const char *line)
{
    if (strchr(line, '"'))
        return part(arena, line, "\"", "\"");
    return strchr(line, '\'') ? part(arena, line, "'", "'") : part(arena, line, "cp: ", ":");
}

static struct ssh_error conclude(struct arena *arena, const struct attempt *attempt,
                                 enum ssh_fault fault, const char *line)
{
    struct ssh_error error = {
        .fault = fault, .evidence = line, .fingerprint = attempt->fingerprint};
    if (fault == SSH_DENIED) {
        error.fault = why_denied(attempt, line);
        error.path = attempt->open_key;
    } else if (fault == SSH_HOST_KEY_UNKNOWN && attempt->host_key_changed) {
        error.fault = SSH_HOST_KEY_CHANGED;
        error.path = attempt->known_hosts;
        error.known_as = attempt->known_as;
    } else if (fault == SSH_CONFIG_PERMISSIONS) {
        error.path = part(arena, line, "permissions on ", "");
    } else if (fault >= SSH_DESTINATION_MISSING) {
        error.path = destination_in(arena, line);
    }
    return error;
}

static bool is_rcp_refusal(const char *line)
{
    const char *space = strchr(line, ' ');
    return space && space > line && str_eq(space - 1, ": Connection refused");
}

struct ssh_error ssh_error_read(struct arena *arena, const char *bytes, size_t length)
{
    char *text = arena_copy(arena, bytes, length);
    for (size_t i = 0; i < length; i++)
        if (!text[i])
            text[i] = '\n';
    struct ssh_error error = {0};
    struct attempt attempt = {0};
    const char *rcp_refusal = NULL;
    const struct strings lines = str_split(arena, text, "\r\n");
    VEC_EACH (whole, &lines) {
        const char *line = without_prefix(*whole);
        follow(arena, &attempt, line);
        const enum ssh_fault fault = sign_in(line);
        if (fault != SSH_NO_FAULT_SEEN)
            error = conclude(arena, &attempt, fault, line);
        else if (is_rcp_refusal(line))
            rcp_refusal = line;
    }
    if (rcp_refusal && error.fault == SSH_NO_FAULT_SEEN)
        error = (struct ssh_error){.fault = SSH_RCP_ONLY, .evidence = rcp_refusal};
    error.has_rcp_refusal = rcp_refusal != NULL;
    return error;
}
