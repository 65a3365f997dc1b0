/* The result of one command, and the forms in which it is printed. */
#ifndef HPCHELP_REPORT_REPORT_H
#define HPCHELP_REPORT_REPORT_H

#include "base/error.h"
#include "diagnose/diagnosis.h"
#include "model/answer.h"
#include "model/dialogue.h"
#include "model/excerpt.h"
#include "report/notices.h"
#include "text/catalog.h"

enum report_status { REPORT_ANSWERED, REPORT_UNSURE, REPORT_NONE };

enum report_layout {
    LAYOUT_ANSWER, /* findings, then the first answer; or the candidates, if unsure */
    LAYOUT_LIST,   /* ids and titles */
    LAYOUT_TOPICS, /* the same, by area */
    LAYOUT_JOBS,   /* findings */
    LAYOUT_DOCTOR, /* a line for each check, and its findings */
    LAYOUT_TEXT,

    LAYOUT_SCRIPTS, /* findings line by line, and what each script requests */
    LAYOUT_DRAFT,   /* `text`, even after an error; the notes go to standard error */
    LAYOUT_PATCH,   /* `text` and nothing else */
};

struct report {
    struct catalog catalog;
    enum report_layout layout;
    enum report_status status;
    struct answers answers;
    struct excerpts pages;
    const struct snapshot *snapshot; /* never NULL */
    struct diagnosis diagnosis;
    bool is_detailed;       /* the user named the checks, and gets their tables and good news too */
    struct strings related; /* those of the first answer that exist at this site */
    VEC(const struct phrase *) notes;
    struct shown_notices notices;
    struct dialogue dialogue;
    const char *text;
    const struct report *briefing; /* of a reply: the same for staff, in their language */
    bool is_shown;                 /* a draft is on the terminal already */
    struct error error;
};

struct terminal {
    size_t width;
    bool colour;
};

/* Whether a page stands in the answer's place. There may then be no answers. */
static inline bool report_shows_page(const struct report *report)
{
    return report->pages.role == EXCERPT_INSTEAD || report->pages.role == EXCERPT_WHOLE;
}

/* Of a draft, only the notes. */
const char *report_terminal(const struct report *report, struct terminal terminal);
const char *report_json(const struct report *report);

#endif
