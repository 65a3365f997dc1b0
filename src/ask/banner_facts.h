/* All that a login needs from places that may hang, and its stored form: one line of JSON. */
#ifndef HPCHELP_ASK_BANNER_FACTS_H
#define HPCHELP_ASK_BANNER_FACTS_H

#include "model/hint.h"
#include "model/snapshot.h"

/* What earlier logins have shown. Both only grow, so two records merge by taking the greater. */
struct banner_visits {
    int64_t count;
    int64_t told_until; /* no failure up to this time is news; 0 if there was no login */
};

struct banner_facts {
    bool is_complete; /* the refresh has ended */
    bool is_refused;  /* the user opted out */
    bool is_in_pilot;
    bool knows_visits;
    bool language_beats_locale;
    const char *saved_lang; /* each text may be NULL */
    const char *site_lang;
    const char *cluster;
    const char *notices;         /* a copy of their file, if that may hang */
    struct banner_visits visits; /* on all nodes, as the home directory has it */
    int64_t history_until;       /* every failure before this is known */
    enum status statuses[PROBE_COUNT];
    struct strings hidden_answers; /* of those that tips name */
    struct hints hints;
};

const char *banner_facts_encode(struct arena *arena, const struct banner_facts *facts,
                                const char *key);
/* False, with `facts` untouched, if `text` is damaged, of another format or for another key. */
bool banner_facts_decode(struct arena *arena, const char *text, const char *key,
                         struct banner_facts *facts);

const char *banner_visits_encode(struct arena *arena, struct banner_visits visits);
/* `visits`, merged with the record in `text`, which may be NULL or damaged. */
struct banner_visits banner_visits_merge(struct banner_visits visits, const char *text);

#endif
