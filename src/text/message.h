/* Phrases worded in the reader's language, with their values filled in. */
#ifndef HPCHELP_TEXT_MESSAGE_H
#define HPCHELP_TEXT_MESSAGE_H

#include "text/catalog.h"
#include "text/line.h"

/* What the source text has in backquotes gets STYLE_CODE, and the rest `style`. A value is never
 * read as markup. */
struct line message_line(const struct catalog *catalog, enum style style,
                         const struct phrase *phrase);
const char *message_text(const struct catalog *catalog, const struct phrase *phrase);
/* A text marked with N_, translated. */
const char *message_of(const struct catalog *catalog, const char *source);
/* One value on its own: "24 h", "1.5 GB". */
const char *message_value(const struct catalog *catalog, struct value value);

#endif
