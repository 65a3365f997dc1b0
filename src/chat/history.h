/* The lines typed in earlier chats, in a private file. The home directory may be full, read-only
 * or hung, so a child does the work, and a failure only ends the keeping. */
#ifndef HPCHELP_CHAT_HISTORY_H
#define HPCHELP_CHAT_HISTORY_H

#include "base/str.h"

enum { HISTORY_LINES = 500 };

enum history_state {
    HISTORY_ON,
    HISTORY_OFF,    /* by the user's wish */
    HISTORY_FAILED, /* the file cannot be written, or is a later release's */
    HISTORY_HUNG,
};

/* NULL without a home. */
const char *history_path(struct arena *arena);
/* The last lines, oldest first, unless the user has switched the history off. */
enum history_state history_load(struct arena *arena, struct strings *lines);
/* False for a paste, a line that starts with a space, and one that may hold a secret. */
bool history_admits(const char *line);
enum history_state history_append(struct arena *arena, const char *line);
/* False if the file remains. */
bool history_remove(struct arena *arena);

#endif
