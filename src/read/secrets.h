/* Passwords, tokens and keys in any text: a log, a script, a variable, a question. Finding them is
 * a matter of form, so one that looks like an ordinary word in an unusual place can be missed. */
#ifndef HPCHELP_READ_SECRETS_H
#define HPCHELP_READ_SECRETS_H

#include "base/str.h"

#define SECRET_MASK "********"

/* `text` with SECRET_MASK in place of each secret, or `text` itself if it holds none. Lines keep
 * their numbers, and a second pass changes nothing. Colour codes hide no secret, and may go with
 * it. NULL gives NULL. */
const char *secrets_strip(struct arena *arena, const char *text);
/* Whether secrets_strip would change `text`. */
bool secrets_found(const char *text);

/* For the readers: */

struct secret_place {
    size_t start; /* byte offsets */
    size_t end;
    bool is_argument; /* other users could see it in the list of processes */
};

struct secret_places {
    struct secret_place *items;
    size_t count;
};

/* Overwrites with stars, byte for byte, the secrets in one line of shell, and says where. */
struct secret_places secrets_star_command(struct arena *arena, char *line);

#endif
