/* The Plural-Forms expression of a gettext catalogue. */
#ifndef HPCHELP_TEXT_PLURAL_H
#define HPCHELP_TEXT_PLURAL_H

#include <stdint.h>

/* The index of the form for `n`. The expression ends at a semicolon or at the end of the text.
 * A malformed one gives 0. */
int64_t plural_form(const char *expression, int64_t n);

#endif
