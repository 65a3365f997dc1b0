/* A snapshot as a file: JSON with named keys, which docs/snapshots.md describes. What is read is
 * untrusted. Functions that return int give 0, or -1 with `error` set. */
#ifndef HPCHELP_RECORD_RECORD_H
#define HPCHELP_RECORD_RECORD_H

#include "base/error.h"
#include "model/snapshot.h"

enum { RECORD_FORMAT = 1, RECORD_SIZE_LIMIT = 32 * 1024 * 1024 };

/* What someone has done before they turn to support. */
struct attempts {
    struct strings questions;
    struct strings answers; /* the ids of those that they were shown */
};

/* The command that made the snapshot. All but `command` may be NULL. */
struct occasion {
    const char *command;
    const char *release;
    const char *lang;
    const char *job;
    const char *message;
    struct attempts attempts;
};

struct record {
    struct occasion occasion;
    struct snapshot snapshot;
};

/* The file's text, without secrets. No fetch may be pending. */
const char *record_encode(struct arena *arena, const struct record *record);
/* `name` is for messages. The snapshot gets `arena`; what no file holds is left zero. */
int record_decode(struct arena *arena, const char *name, const char *bytes, size_t length,
                  struct record *record, struct error *error);
int record_load(struct arena *arena, const char *path, struct record *record, struct error *error);
/* Writes `text` for its owner alone, all or nothing. It replaces only an earlier snapshot or an
 * empty file, and never follows a link. */
int record_save(struct arena *arena, const char *path, const char *text, struct error *error);

/* Puts the site facts that a file holds in place of those in `site`, and leaves the others. */
void record_overlay_site(struct site *site, const struct site *recorded);
/* Valid UTF-8 without secrets, and with no control character but tab and newline. */
const char *record_clean_text(struct arena *arena, const char *text);

#endif
