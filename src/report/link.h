/* An answer to paste into a ticket: its permanent address and the command that shows it. */
#ifndef HPCHELP_REPORT_LINK_H
#define HPCHELP_REPORT_LINK_H

#include "model/answer.h"
#include "model/excerpt.h"
#include "report/facts.h"

enum link_format { LINK_TEXT, LINK_MARKDOWN, LINK_HTML };
extern const char *const link_format_names[]; /* by enum link_format; NULL-terminated */

/* `hpchelp show ID`, with the language unless that is the site's. */
const char *link_command(const struct facts *facts, const char *id);
/* With `is_full`, the text too. Else, at a site with no base address, the command alone. */
const char *link_answer(const struct facts *facts, const struct answer *answer,
                        enum link_format format, bool is_full);
/* The same for one of the centre's pages. */
const char *link_page(const struct facts *facts, const struct excerpt *page,
                      enum link_format format, bool is_full);

#endif
