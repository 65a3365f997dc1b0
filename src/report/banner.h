/* The lines of the login banner, for a terminal or as Markdown. */
#ifndef HPCHELP_REPORT_BANNER_H
#define HPCHELP_REPORT_BANNER_H

#include "report/report.h"

struct banner_line {
    bool is_marked; /* with the sign of its severity */
    enum severity severity;
    struct line text;
    const char *command; /* or an address */
};

struct banner_lines {
    struct banner_line *items;
    size_t count;
};

const char *banner_text(struct arena *arena, const struct banner_lines *lines,
                        struct terminal terminal);
/* A list in which no foreign text is markup. */
const char *banner_markdown(struct arena *arena, const struct banner_lines *lines);

#endif
