/* Where the output goes. */
#ifndef HPCHELP_CLI_SCREEN_H
#define HPCHELP_CLI_SCREEN_H

#include "cli/arguments.h"

/* The width of standard output, and whether to colour it. */
struct terminal screen_find(enum colour colour);

#endif
