/* Starting up reads the home directory, and may look for programs in it. */
#ifndef HPCHELP_ASK_HOME_H
#define HPCHELP_ASK_HOME_H

#include "base/arena.h"

#include <stdbool.h>

/* Tries the user's settings in a child. If that hangs, takes the folders under $HOME out of PATH
 * and gives false. It costs a process, so it is for commands that must work on a dead mount. */
bool home_replies(struct arena *arena);

#endif
