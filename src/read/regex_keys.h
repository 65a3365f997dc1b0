/* The plain texts without which a regular expression cannot match. */
#ifndef HPCHELP_READ_REGEX_KEYS_H
#define HPCHELP_READ_REGEX_KEYS_H

#include "base/str.h"

enum { KEY_MIN_BYTES = 3 };

/* Every match holds one of these, apart from ASCII case. Empty if no such set is found. */
struct strings regex_keys(struct arena *arena, const char *regex);

#endif
