/* Why ssh, scp or a PBS copy failed, as far as its own words tell. */
#ifndef HPCHELP_MODEL_SSH_FAULT_H
#define HPCHELP_MODEL_SSH_FAULT_H

#include <stdbool.h>

enum ssh_fault {
    SSH_NO_FAULT_SEEN, /* which does not mean that it worked */
    SSH_RCP_ONLY,      /* rcp was refused, and nothing says why scp failed or that it ran */
    SSH_UNRESOLVED,
    SSH_UNREACHABLE,
    SSH_REFUSED,
    SSH_CLOSED, /* the server hung up, as it does on a rule against the user or the address */
    SSH_HOST_KEY_UNKNOWN,
    SSH_HOST_KEY_CHANGED,
    SSH_CONFIG_PERMISSIONS,
    SSH_KEY_PERMISSIONS,
    SSH_DENIED,          /* without -v, the next three read the same */
    SSH_NO_KEY,          /* none was offered */
    SSH_KEY_REFUSED,     /* not authorised, or loose permissions at the destination */
    SSH_PASSPHRASE,      /* the server would take the key, but ssh could not open it */
    SSH_KEYS_NOT_ENOUGH, /* the server takes no key, or wants a second factor too */
    SSH_STARTUP_PRINTS,
    SSH_DESTINATION_MISSING,
    SSH_DESTINATION_UNWRITABLE,
    SSH_DESTINATION_FULL,
    SSH_FAULT_COUNT,
};

/* Texts are NULL where it does not say. They are foreign text. */
struct ssh_error {
    enum ssh_fault fault;
    const char *evidence;    /* the line that decides, without a log's prefix */
    const char *path;        /* the key, configuration, known_hosts or destination at fault */
    const char *known_as;    /* the host's name in known_hosts, if its key has changed */
    const char *fingerprint; /* of the key that the host showed */
    bool has_rcp_refusal;    /* the misleading `HOST: Connection refused` is there too */
};

#endif
