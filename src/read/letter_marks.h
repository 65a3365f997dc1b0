/* The set phrases and shapes by which the parts of a letter are known, in six languages. */
#ifndef HPCHELP_READ_LETTER_MARKS_H
#define HPCHELP_READ_LETTER_MARKS_H

#include "base/arena.h"

#include <stdbool.h>

enum letter_mark {
    /* Lines: */
    MARK_ATTRIBUTION, /* "On Monday, Ana wrote:" */
    MARK_HISTORY,     /* "-----Original Message-----" */
    MARK_FORWARD,     /* "Begin forwarded message:" */
    MARK_FROM,        /* the label of a header that is written out in the body */
    MARK_SUBJECT,
    MARK_HEADER,    /* that of any other */
    MARK_SYSTEM,    /* what a ticket system adds */
    MARK_FIELD,     /* "User: ana" */
    MARK_ADDRESS,   /* "Helpdesk: https://…", whatever the label */
    MARK_PRODUCT,   /* the last line of what `hpchelp ticket` writes */
    MARK_SIGNATURE, /* "-- ", "Sent from my phone" */
    MARK_CLOSING,   /* "Kind regards," */
    MARK_DISCLAIMER,
    MARK_POSTSCRIPT,
    MARK_OUTPUT,   /* a program wrote it, or it is a command */
    MARK_PERSONAL, /* words that only people write */
    /* The starts of sentences: */
    MARK_GREETING,
    MARK_COURTESY, /* a whole sentence that says nothing of the problem */
    MARK_LEAD_IN,  /* "I would like to know" */
    /* Of subjects and senders: */
    MARK_SUBJECT_TAG, /* "Re:", "[hpc #123]" */
    MARK_IS_ANSWER,
    MARK_IS_FORWARD,
    MARK_MACHINE,
    MARK_COUNT,
};

/* All its memory is the arena's. */
struct letter_marks *letter_marks_new(struct arena *arena);
/* What follows the first match in `text`, which is UTF-8; NULL if the mark is not there. Case and
 * Latin accents are ignored. */
const char *letter_marks_find(struct letter_marks *marks, enum letter_mark mark, const char *text);

#endif
