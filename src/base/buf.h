/* A growing string in an arena. */
#ifndef HPCHELP_BASE_BUF_H
#define HPCHELP_BASE_BUF_H

#include "base/arena.h"

#include <stdbool.h>

enum { BUF_DEFAULT_LIMIT = 256 * 1024 * 1024 };

/* Initialise with {.arena = arena}. What would pass the limit is dropped and sets `overflow`. */
struct buf {
    struct arena *arena;
    size_t limit; /* 0 for BUF_DEFAULT_LIMIT */
    char *bytes;
    size_t length;
    size_t capacity;
    bool overflow;
};

void buf_add(struct buf *buf, const void *bytes, size_t length);
void buf_puts(struct buf *buf, const char *text);
void buf_putc(struct buf *buf, char byte);
void buf_repeat(struct buf *buf, const char *text, size_t times);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds `text`, after `separator` unless the buffer is empty. */
void buf_join(struct buf *buf, const char *separator, const char *text);
void buf_truncate(struct buf *buf, size_t length);
/* The content, NUL-terminated and never NULL. It lives as long as the arena. */
char *buf_text(struct buf *buf);

#endif
