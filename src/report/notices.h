/* The site's notices at the head of a report. */
#ifndef HPCHELP_REPORT_NOTICES_H
#define HPCHELP_REPORT_NOTICES_H

#include "model/json.h"
#include "model/notice.h"
#include "report/page.h"
#include "text/catalog.h"

struct shown_notice {
    const struct notice *notice;
    const char *text; /* in the reader's language, if it has that */
};

struct shown_notices {
    struct shown_notice *items;
    size_t count;
};

/* "Notice: ...", cut short at `width` columns. */
struct line notices_line(const struct catalog *catalog, const struct shown_notice *shown,
                         size_t width);
void notices_print(struct page *page, const struct catalog *catalog,
                   const struct shown_notices *notices);
json_t *notices_json(struct arena *arena, const struct shown_notices *notices);

#endif
