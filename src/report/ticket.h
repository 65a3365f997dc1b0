/* A ticket as plain text to paste: nothing is wrapped or coloured. */
#ifndef HPCHELP_REPORT_TICKET_H
#define HPCHELP_REPORT_TICKET_H

#include "record/record.h"
#include "report/report.h"

struct ticket {
    struct occasion occasion;
    struct answers read;
    const char *snapshot; /* a file's text; NULL in a replay, or with the error set */
    struct error snapshot_error;

    const char *subject; /* one line */
    const char *body;
    const char *text; /* where it should go, then those two */
};

/* Fills the last three. */
void ticket_write(const struct report *report, struct ticket *ticket);

#endif
