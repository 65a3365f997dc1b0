#include "admin/print.h"

#include "text/unicode.h"

#include <string.h>

void admin_print(FILE *stream, const char *format, ...)
{
    struct arena arena = {0};
    va_list args;
    va_start(args, format);
    char *rest = arena_vprintf(&arena, format, args);
    va_end(args);
    while (rest) {
        fputs(unicode_printable(&arena, strsep(&rest, "\n")), stream);
        if (rest)
            fputc('\n', stream);
    }
    arena_release(&arena);
}
