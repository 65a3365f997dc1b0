/* The chat's part of a report. Outside the chat all of it is zero. */
#ifndef HPCHELP_MODEL_DIALOGUE_H
#define HPCHELP_MODEL_DIALOGUE_H

#include "base/phrase.h"
#include "model/doc.h"

struct menu_item {
    const char *label;
    const char *name; /* what would open it outside the chat; may be NULL */
};

/* Any pointer may be NULL. The members are in the order of the page. */
struct dialogue {
    bool is_open;
    const char *job;       /* the one that is meant where the question names none; fills <jobid> */
    const char *partition; /* the only one that is asked about */
    bool is_brief;         /* of the answer, only the title is shown */
    bool has_headlines;    /* of the report's findings, only the first sentences are shown */
    const struct doc *advice;
    const struct phrase *menu_heading;
    VEC(struct menu_item) menu;
    const struct phrase *check_heading;
    const struct doc *check;
    const struct phrase *question;
    const struct phrase *hint;
};

#endif
