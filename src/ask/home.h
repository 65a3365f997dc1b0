/* Starting up reads the home directory, and may look for programs in it. It may be a dead mount. */
#ifndef HPCHELP_ASK_HOME_H
#define HPCHELP_ASK_HOME_H

#include "base/arena.h"
#include "base/error.h"

#include <stdbool.h>

/* The language that the user saved, or NULL, read in a child. If that hangs, the folders under
 * $HOME are taken out of PATH. With `avoids_child`, a local file is read directly. */
const char *home_language(struct arena *arena, bool avoids_child);
/* Sets one key of the user's choices, in a child. */
int home_save_choice(struct arena *arena, const char *key, const char *value, struct error *error);

#endif
