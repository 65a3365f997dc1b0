/* A user's home, start-up files and shell, and replies of web servers. Nothing here is a secret:
 * a snapshot may be sent to support. */
#ifndef HPCHELP_MODEL_ENVIRONMENT_H
#define HPCHELP_MODEL_ENVIRONMENT_H

#include "base/str.h"

enum home_role { ROLE_HOME, ROLE_FOLDER, ROLE_AUTHORISED, ROLE_CONFIG, ROLE_PRIVATE_KEY };
enum home_owner { OWNED_BY_USER, OWNED_BY_ROOT, OWNED_BY_OTHER };

struct home_file {
    enum home_role role;
    const char *path;
    unsigned mode;
    enum home_owner owner;
    bool has_private_group; /* looked up only if the group may write */
    bool leads_to_keys;     /* sshd inspects it before it reads a list of authorised keys */
    int64_t foreign_line;   /* in such a list, where a key in another format starts; or 0 */
};

struct home {
    const char *path;
    const char *account_path; /* the user database's, which ssh uses; may be NULL */
    bool is_missing;
    bool is_roots;
    bool is_partly_hidden;     /* something could not be looked at */
    bool allows_private_group; /* Debian's ssh lets a group write if it holds only the user */
    VEC(struct home_file) files;
    int64_t authorised_count;
    bool authorises_own_key;
    const char *public_key; /* the path of one that ssh offers by default; may be NULL */
};

enum startup_act {
    ACT_PRINT,    /* writes to standard output */
    ACT_ACTIVATE, /* activates a conda environment */
    ACT_HOOK,     /* starts conda's hook, which activates `base` unless told not to */
    ACT_ASSIGN,   /* sets the variable `name` without keeping its value */
};

/* One command in a start-up file. */
struct startup_line {
    enum startup_act act;
    const char *file;
    int64_t line;
    int64_t column;  /* where a prefix can go without affecting other commands; or UNKNOWN */
    bool is_certain; /* under no condition that may be false, such as being interactive */
    const char *name;
    const char *quote; /* the command, or only its name if the rest may hold a secret */
};

struct startup_lines {
    struct startup_line *items;
    size_t count;
};

struct startup {
    const char *shell;
    bool is_partly_unread;
    struct startup_lines lines;
    bool conda_stays_inactive;
    const char *conda_file; /* the settings to change */
    int64_t conda_line;     /* where they ask for activation; or 0 */
};

/* A variable that one of the scheduler's commands takes for an option. */
struct option_variable {
    const char *name;
    const char *value;
    const char *command;
    const char *option;
    bool shapes_job; /* it decides what a job gets, or where its output goes */
};

struct environment {
    struct home home;
    struct startup startup;
    VEC(struct option_variable) variables;
    const char *module_system; /* NULL if this shell has none */
    bool has_module_folder;
    bool requires_association;
    bool hides_associations; /* of other users */
};

enum http_outcome {
    HTTP_ANSWERED,
    HTTP_UNRESOLVED,
    HTTP_REFUSED,
    HTTP_TIMED_OUT,
    HTTP_BAD_CERTIFICATE,
    HTTP_PROXY_FAILED,
    HTTP_FAILED,
    HTTP_OUTCOME_COUNT,
};

/* hpchelp-net prints it as "OUTCOME STATUS PROXIED DETAIL", the first three as numbers. */
struct http_reply {
    const char *url;
    enum http_outcome outcome;
    int64_t status; /* 0 for none */
    bool is_proxied;
    const char *detail; /* may be NULL */
};

#endif
