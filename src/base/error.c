#include "base/error.h"

#include <stdio.h>

int error_set(struct error *error, enum error_kind kind, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(error->detail, sizeof error->detail, format, args);
    va_end(args);
    error->kind = kind;
    return -1;
}
