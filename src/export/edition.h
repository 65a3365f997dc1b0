/* What a web copy is made from: the index's documents, and their edition in each language. */
#ifndef HPCHELP_EXPORT_EDITION_H
#define HPCHELP_EXPORT_EDITION_H

#include "model/answer.h"
#include "model/code.h"
#include "report/facts.h"

/* A page cannot know who reads it, so it is written for each cluster and scheduler there may be. */
struct audience {
    const char *name; /* "Slurm", "alpha" or "alpha, PBS" */
    struct snapshot snapshot;
};

struct edition {
    const struct website *web;
    struct catalog catalog;
    struct answers answers;
    VEC(struct facts) facts; /* one for each audience */
    struct map links;        /* from `hpchelp show ID` to its page, as seen from another answer's */
};

struct website {
    struct arena *arena;
    const struct library *library;
    struct site site; /* what all clusters share */
    VEC(struct audience) audiences;
    struct codes codes;
    VEC(struct edition) editions; /* all have the same answers in the same order */
    const struct edition *usual;  /* in the site's language, else in English */
};

/* `web` points into itself. False if the site's facts are damaged. */
bool website_load(struct arena *arena, const struct library *library, struct website *web);
/* The answer with this id or alias; NULL if there is none or it is hidden. */
const struct answer *edition_answer(const struct edition *edition, const char *name);
/* The former ids of an answer. */
struct strings website_aliases(const struct website *web, const char *id);

#endif
