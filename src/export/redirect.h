/* Pages that only lead on. They need no rule in the web server. */
#ifndef HPCHELP_EXPORT_REDIRECT_H
#define HPCHELP_EXPORT_REDIRECT_H

#include "export/edition.h"

/* For LANG/NAME/index.html, where `name` is an alias or a finding's code. It leads to the answer
 * `id`, or if that is NULL to the code's row in the list. */
const char *redirect_to_answer(const struct edition *edition, const char *name, const char *id);
/* For NAME/index.html, or the top index.html if `name` is NULL. It follows the browser's languages,
 * and without JavaScript offers them all. */
const char *redirect_to_language(const struct website *web, const char *name, const char *id);

#endif
