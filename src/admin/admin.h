/* The commands of hpchelp-admin. Each returns the exit status. */
#ifndef HPCHELP_ADMIN_ADMIN_H
#define HPCHELP_ADMIN_ADMIN_H

#include "admin/docs.h"
#include "ask/session.h"
#include "base/error.h"
#include "model/library.h"
#include "pack/source.h"

enum admin_status {
    ADMIN_OK,
    ADMIN_PROBLEMS,
    ADMIN_BAD_INPUT,
    ADMIN_BAD_INDEX,
    ADMIN_UNCHECKED = ADMIN_BAD_INDEX, /* the scheduler could not be asked */
};

struct admin_call {
    struct arena *arena;
    struct strings operands;
    const char *output;
    const char *index;
    const char *from;
    const char *timeout;
    const char *max_size;
    const char *cluster;
    const char *scheduler;
    bool no_probe;
    bool requires_checksum;
    struct docs_sources docs;
};

enum admin_status admin_build(const struct admin_call *call);
enum admin_status admin_diff(const struct admin_call *call);
enum admin_status admin_init(const struct admin_call *call);
enum admin_status admin_export(const struct admin_call *call);
enum admin_status admin_gaps(const struct admin_call *call);
enum admin_status admin_lint(const struct admin_call *call);
enum admin_status admin_notices(const struct admin_call *call);
enum admin_status admin_stamp(const struct admin_call *call);
enum admin_status admin_update(const struct admin_call *call);

/* These print to standard error. */
enum admin_status admin_fail(const struct error *error);
enum admin_status admin_usage(const char *problem);
void admin_print_problems(const struct reader *reader);

/* Close the session whether or not this succeeds. */
int admin_open_session(const struct admin_call *call, const char *index, struct session *session);
/* All documents of the index at `path`. */
int admin_load_index(struct arena *arena, const char *path, struct library *library,
                     struct error *error);
/* Adds one layer of the index at `path` to `library`. */
int admin_load_layer(struct arena *arena, const char *path, enum layer layer,
                     struct library *library, struct error *error);
/* The installed index of the core answers; NULL if `pack` is the core itself. */
const char *admin_core_index(struct arena *arena, const char *pack);
/* Reads `pack`, which may be NULL, over the installed core answers; or alone, if it is the core. */
int admin_load_pack(struct reader *reader, const char *pack, struct library *library,
                    struct error *error);

#endif
