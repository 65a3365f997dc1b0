/* All that hpchelp-admin prints goes through here: paths, packs and servers supply parts of it. */
#ifndef HPCHELP_ADMIN_PRINT_H
#define HPCHELP_ADMIN_PRINT_H

#include "base/arena.h"

#include <stdio.h>

/* As fprintf, with each control character but the newline replaced. */
void admin_print(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
