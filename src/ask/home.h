/* Starting up reads the home directory, and may look for programs in it. It may be a dead mount. */
#ifndef HPCHELP_ASK_HOME_H
#define HPCHELP_ASK_HOME_H

#include "base/arena.h"

/* The language that the user saved, or NULL, read in a child. If that hangs, the folders under
 * $HOME are taken out of PATH. */
const char *home_language(struct arena *arena);

#endif
