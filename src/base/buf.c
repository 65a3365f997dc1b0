#include "base/buf.h"

#include <string.h>

enum { FIRST_CAPACITY = 64, LAST_STEP = 8 };

void buf_add(struct buf *buf, const void *bytes, size_t length)
{
    const size_t room = (buf->limit ? buf->limit : BUF_DEFAULT_LIMIT) - buf->length;
    if (length > room) {
        length = room;
        buf->overflow = true;
    }
    if (!buf->bytes || buf->length + length >= buf->capacity) {
        buf->capacity = 2 * (buf->length + length) + FIRST_CAPACITY;
        /* An arena keeps each outgrown block, so the last steps towards a limit are made as one. */
        if (buf->limit && buf->capacity > buf->limit / LAST_STEP)
            buf->capacity = buf->limit + 1;
        char *larger = arena_alloc(buf->arena, buf->capacity);
        buf->bytes = buf->bytes ? memcpy(larger, buf->bytes, buf->length) : larger;
    }
    if (length)
        memcpy(buf->bytes + buf->length, bytes, length);
    buf->length += length;
    buf->bytes[buf->length] = '\0';
}

void buf_puts(struct buf *buf, const char *text)
{
    buf_add(buf, text, strlen(text));
}

void buf_putc(struct buf *buf, char byte)
{
    buf_add(buf, &byte, 1);
}

void buf_repeat(struct buf *buf, const char *text, size_t times)
{
    for (size_t i = 0; i < times; i++)
        buf_puts(buf, text);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_puts(buf, arena_vprintf(buf->arena, format, args));
    va_end(args);
}

void buf_join(struct buf *buf, const char *separator, const char *text)
{
    if (buf->length)
        buf_puts(buf, separator);
    buf_puts(buf, text);
}

void buf_truncate(struct buf *buf, size_t length)
{
    if (length < buf->length) {
        buf->length = length;
        buf->bytes[length] = '\0';
    }
}

char *buf_text(struct buf *buf)
{
    buf_add(buf, "", 0);
    return buf->bytes;
}
