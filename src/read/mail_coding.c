#include "read/mail_coding.h"

#include "base/str.h"
#include "text/encoding.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

enum { BASE64_BITS = 6, MAX_CHARSET_NAME = 40, MAX_ENCODED_WORD = 2048 };

/* Mail programs name the standard and write their vendor's extension of it. NULL: guess. */
static const char *const charset_meanings[][2] = {
    {"iso-8859-1", "windows-1252"},
    {"latin1", "windows-1252"},
    {"us-ascii", NULL},
    {"utf-8", NULL},
    {"utf8", NULL},
};

static void add_base64(struct buf *out, const char *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned bits = 0;
    unsigned count = 0;
    for (; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (*text == '=')
            count = 0;
        if (!digit)
            continue;
        bits = bits << BASE64_BITS | (unsigned)(digit - digits);
        count += BASE64_BITS;
        if (count >= 8) {
            count -= 8;
            buf_putc(out, (char)(bits >> count & 0xFF));
        }
    }
}

static int hex_value(char digit)
{
    return isdigit((unsigned char)digit) ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

static void add_quoted_printable(struct buf *out, const char *text, bool is_header)
{
    for (; *text; text++) {
        const char *after_padding = *text == '=' ? text + 1 + strspn(text + 1, " \t") : text;
        if (*text == '=' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            buf_putc(out, (char)(hex_value(text[1]) * 16 + hex_value(text[2])));
            text += 2;
        } else if (*text == '=' && *after_padding == '\n') {
            text = after_padding;
        } else if (*text == '_' && is_header) {
            buf_putc(out, ' ');
        } else if (*text != '=' || text[1]) {
            buf_putc(out, *text);
        }
    }
}

struct buf mail_transfer_decode(struct arena *arena, const char *coding, const char *body)
{
    struct buf bytes = {.arena = arena};
    if (str_eq(coding, "base64"))
        add_base64(&bytes, body);
    else if (str_eq(coding, "quoted-printable"))
        add_quoted_printable(&bytes, body, false);
    else
        buf_puts(&bytes, body);
    return bytes;
}

/* Text that an editor saved again keeps the header of its old charset. */
static bool is_evidently_utf8(struct buf *bytes)
{
    UErrorCode status = U_ZERO_ERROR;
    int32_t count = 0;
    u_strFromUTF8(NULL, 0, &count, buf_text(bytes), (int32_t)bytes->length, &status);
    return status != U_INVALID_CHAR_FOUND && (size_t)count < bytes->length;
}

static const char *true_charset(const char *claimed, struct buf *bytes)
{
    if (is_evidently_utf8(bytes))
        return NULL;
    if (strstr(buf_text(bytes), "\x1B$B") || strstr(buf_text(bytes), "\x1B$@"))
        return "ISO-2022-JP-2"; /* which also reads half-width kana */
    if (!claimed || !*claimed || strlen(claimed) > MAX_CHARSET_NAME || strpbrk(claimed, "/,\\"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(charset_meanings); i++)
        if (strcasecmp(claimed, charset_meanings[i][0]) == 0)
            return charset_meanings[i][1];
    return claimed;
}

const char *mail_charset_decode(struct arena *arena, const char *charset, struct buf *bytes)
{
    charset = true_charset(charset, bytes);
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = charset ? ucnv_open(charset, &status) : NULL;
    const char *text = buf_text(bytes);
    size_t length = bytes->length;
    if (converter) {
        const int32_t room = 2 * (int32_t)length + 1;
        UChar *units = arena_array(arena, (size_t)room, sizeof *units);
        const int32_t count = ucnv_toUChars(converter, units, room, text, (int32_t)length, &status);
        ucnv_close(converter);
        if (U_SUCCESS(status)) {
            text = unicode_from_utf16(arena, units, count);
            length = strlen(text);
        }
    }
    return encoding_decode(arena, text, length, NULL);
}

struct encoded_word {
    const char *charset;
    char coding;
    const char *text;
    const char *end;
};

static bool read_word(struct arena *arena, const char *at, struct encoded_word *word)
{
    const char *name = str_after(at, "=?");
    const char *mark = name ? name + strcspn(name, "? ") : NULL;
    if (!mark || *mark != '?' || !mark[1] || !strchr("bBqQ", mark[1]) || mark[2] != '?')
        return false;
    const char *text = mark + 3;
    const char *end = memmem(text, strnlen(text, MAX_ENCODED_WORD), "?=", 2);
    if (end)
        *word = (struct encoded_word){str_until(arena, name, "?*"), mark[1],
                                      arena_copy(arena, text, (size_t)(end - text)), end + 2};
    return end != NULL;
}

static void flush(struct buf *out, const char *charset, struct buf *pending)
{
    const char *text = pending->length ? mail_charset_decode(out->arena, charset, pending) : NULL;
    buf_puts(out, text ? text : "");
    buf_truncate(pending, 0);
}

/* Neighbouring words are decoded together, since some programs cut a character between two. */
const char *mail_words_decode(struct arena *arena, const char *value)
{
    struct buf out = {.arena = arena};
    struct buf pending = {.arena = arena};
    const char *charset = NULL;
    for (const char *at = value; *at;) {
        struct encoded_word word = {0};
        const bool is_word = read_word(arena, charset ? at + strspn(at, " \t") : at, &word);
        /* Each ISO-2022 word ends with an escape, and two escapes in a row are an error. */
        if (!str_eq(charset, word.charset) || (charset && strcasestr(charset, "2022")))
            flush(&out, charset, &pending);
        charset = word.charset;
        if (!is_word)
            buf_putc(&pending, *at);
        else if (strchr("bB", word.coding))
            add_base64(&pending, word.text);
        else
            add_quoted_printable(&pending, word.text, true);
        at = is_word ? word.end : at + 1;
    }
    flush(&out, charset, &pending);
    return buf_text(&out);
}

const char *mail_unflow(struct arena *arena, const char *text, bool deletes_space)
{
    struct buf out = {.arena = arena};
    const struct strings lines = str_lines(arena, text);
    bool flows = false;
    size_t last_depth = 0;
    VEC_EACH (line, &lines) {
        const size_t depth = strspn(*line, ">");
        const char *content = *line + depth + ((*line)[depth] == ' ');
        const bool is_divider = str_eq(content, "-- ");
        if (!flows || depth != last_depth || is_divider || !*content) {
            buf_puts(&out, line == lines.items ? "" : "\n");
            buf_repeat(&out, "> ", depth);
        }
        flows = str_ends(content, " ") && !is_divider;
        last_depth = depth;
        buf_add(&out, content, strlen(content) - (flows && deletes_space));
    }
    return buf_text(&out);
}
