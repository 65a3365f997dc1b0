/* The reader's own values for the {{facts}} of a text. */
#ifndef HPCHELP_REPORT_FACTS_H
#define HPCHELP_REPORT_FACTS_H

#include "base/map.h"
#include "model/finding.h"
#include "model/offer.h"
#include "text/catalog.h"

struct facts {
    const struct catalog *catalog;
    const struct snapshot *snapshot;
    struct offers offers;
    struct map values; /* the known ones; "" for a table */
    bool is_foreign;   /* the text is an imported page, in which braces mean nothing */
};

struct facts facts_of(const struct catalog *catalog, const struct snapshot *snapshot);
/* Lets a text leave out what the findings above it already say. */
void facts_note_findings(struct facts *facts, const struct findings *findings);
/* Puts a job's id wherever a text says <jobid>. */
void facts_focus_job(struct facts *facts, const char *id);
/* Makes one partition the only one, and that of every example. False if the user has no such one.
 */
bool facts_focus_partition(struct facts *facts, const char *name);
/* Whether the condition of a variant holds. */
bool facts_hold(const struct facts *facts, const char *condition);
/* `text` with each {{fact}} replaced by its value or its placeholder. */
const char *facts_fill(const struct facts *facts, const char *text);
/* A path from the site pack with the user's name in it; ~ becomes $HOME, which works in quotes. */
const char *facts_path(const struct facts *facts, const char *path);

#endif
