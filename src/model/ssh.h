/* What a host has for ssh and for PBS's copies, and how a login from it went. No secret is here. */
#ifndef HPCHELP_MODEL_SSH_H
#define HPCHELP_MODEL_SSH_H

#include "model/environment.h"
#include "model/ssh_fault.h"

/* The way from one host to a directory on another. */
struct route {
    const char *from;   /* NULL for this host */
    const char *to;     /* NULL for `from` itself, with no login */
    const char *folder; /* may be NULL */
};

/* A file that ssh is set to try as a private key. */
struct identity {
    const char *path;
    bool exists;
    bool is_locked;
    const char *public_key; /* "TYPE AAAA...", if it opens with no passphrase */
};

struct listed_key {
    const char *encoded;
    int64_t line;
    bool is_commented;
    bool is_whole; /* only the comment sign stands between it and a valid line */
};

/* `$usecp host:prefix local` */
struct usecp {
    const char *host;
    const char *prefix;
    const char *local;
};

struct host_view {
    const char *name; /* its own */
    const char *home;
    VEC(struct home_file) files; /* those that sshd inspects */
    VEC(struct identity) identities;
    VEC(struct listed_key) authorised;

    bool has_pbs_conf;
    bool runs_mom;
    bool runs_server;
    const char *scp; /* PBS_SCP, PBS_SCP_ARGS and PBS_RCP; may be NULL */
    const char *scp_arguments;
    const char *rcp;
    bool scp_exists;
    bool has_mom_config;
    VEC(struct usecp) usecp;
};

struct trial {
    bool has_arrived;
    struct ssh_error error;   /* if not; its evidence may be there for an unknown fault too */
    const char *greeting;     /* the first line that the shell printed unasked, or NULL */
    bool has_bashrc;          /* and bash is the shell */
    enum ssh_fault of_folder; /* missing or unwritable */
    bool folder_is_locked;    /* the user's own, with a mode that keeps them out */
    int64_t free_blocks;      /* these two may be UNKNOWN */
    int64_t free_files;
};

/* One command run on route.from, which fills `view` or `trial`. */
struct visit_result {
    const struct fetch *fetch;
    bool is_shut_out; /* route.from could not be entered, and `hop` says why */
    struct ssh_error hop;
    struct host_view view;
    struct trial trial;
};

struct ssh_facts {
    bool may_connect;       /* the user named the check */
    const char *named_host; /* by --node; this and the rest may be NULL */
    const char *job_host;   /* inside a PBS job, where it was submitted */
    const char *folder;     /* the same directory, else the current one */
    const char *program;    /* the path of hpchelp */
    VEC(struct visit_result *) results;
};

/* Whether it is a plain name or IPv4 address, and so neither an option nor shell syntax. */
bool host_is_valid(const char *name);
/* Whether they are equal, or one is the other's first label. NULL equals nothing. */
bool host_is_same(const char *a, const char *b);
/* A route as the key of a fetch, and back. */
const char *route_key(struct arena *arena, struct route route);
struct route route_of_key(struct arena *arena, const char *key);

#endif
