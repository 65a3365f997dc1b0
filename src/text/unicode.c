#include "text/unicode.h"

#include <ctype.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

enum { REPLACEMENT = 0xFFFD, FIRST_NON_ASCII = 0x80, FIRST_ACCENT = 0x300, LAST_ACCENT = 0x36F };

/* ICU's macros narrow integers on purpose. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
UChar32 unicode_next(const char **cursor)
{
    if (!**cursor)
        return 0;
    int32_t length = 0;
    UChar32 character = 0;
    U8_NEXT_OR_FFFD((const uint8_t *)*cursor, length, -1, character);
    *cursor += length;
    return character;
}

void unicode_put(struct buf *buf, UChar32 character)
{
    uint8_t bytes[U8_MAX_LENGTH];
    size_t length = 0;
    U8_APPEND_UNSAFE(bytes, length, character);
    buf_add(buf, bytes, length);
}
#pragma GCC diagnostic pop

UChar32 unicode_last(const char *text)
{
    UChar32 last = 0;
    while (*text)
        last = unicode_next(&text);
    return last;
}

static bool is_ascii(const char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text >= FIRST_NON_ASCII)
            return false;
    return true;
}

char *unicode_from_utf16(struct arena *arena, const UChar *units, int32_t length)
{
    UErrorCode status = U_ZERO_ERROR;
    char *text = arena_array(arena, (size_t)length + 1, 3);
    u_strToUTF8WithSub(text, 3 * length + 1, NULL, units, length, REPLACEMENT, NULL, &status);
    return text;
}

static char *normalise(struct arena *arena, const char *text,
                       const UNormalizer2 *(*get_form)(UErrorCode *))
{
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *form = get_form(&status);
    int32_t length = (int32_t)strlen(text);
    UChar *units = arena_array(arena, (size_t)length + 1, sizeof *units);
    u_strFromUTF8WithSub(units, length + 1, &length, text, length, REPLACEMENT, NULL, &status);
    for (int32_t room = 2 * length + 1; U_SUCCESS(status);) {
        UChar *result = arena_array(arena, (size_t)room, sizeof *result);
        const int32_t needed = unorm2_normalize(form, units, length, result, room, &status);
        if (U_SUCCESS(status))
            return unicode_from_utf16(arena, result, needed);
        if (status == U_BUFFER_OVERFLOW_ERROR)
            status = U_ZERO_ERROR;
        room = needed + 1;
    }
    return arena_strdup(arena, text);
}

const char *unicode_compose(struct arena *arena, const char *text)
{
    return is_ascii(text) ? text : normalise(arena, text, unorm2_getNFCInstance);
}

char *unicode_fold(struct arena *arena, const char *text)
{
    if (!is_ascii(text))
        return normalise(arena, text, unorm2_getNFKCCasefoldInstance);
    char *folded = arena_strdup(arena, text);
    for (char *at = folded; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return folded;
}

static UChar32 base_letter(UChar32 character)
{
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *form = unorm2_getNFCInstance(&status);
    UChar parts[8];
    const int32_t count = unorm2_getDecomposition(form, character, parts, COUNT_OF(parts), &status);
    return U_SUCCESS(status) && count > 0 && parts[0] < FIRST_NON_ASCII ? parts[0] : character;
}

char *unicode_strip_accents(struct arena *arena, const char *text)
{
    struct buf bare = {.arena = arena};
    for (UChar32 character; (character = unicode_next(&text));) {
        if (character < FIRST_NON_ASCII)
            buf_putc(&bare, (char)character);
        else if (character == u'œ')
            buf_puts(&bare, "oe");
        else if (character < FIRST_ACCENT || character > LAST_ACCENT)
            unicode_put(&bare, base_letter(character));
    }
    return buf_text(&bare);
}

size_t unicode_char_width(UChar32 character)
{
    if (character < FIRST_ACCENT)
        return 1;
    if (U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK))
        return 0;
    const int32_t width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

size_t unicode_width(const char *text)
{
    size_t width = 0;
    for (UChar32 character; (character = unicode_next(&text));)
        width += unicode_char_width(character);
    return width;
}

char *unicode_printable(struct arena *arena, const char *text)
{
    struct buf safe = {.arena = arena};
    for (UChar32 character; (character = unicode_next(&text));) {
        if (character == '\n' || character == '\t' || character == '\r')
            character = ' ';
        else if (u_iscntrl(character))
            character = REPLACEMENT;
        unicode_put(&safe, character);
    }
    return buf_text(&safe);
}

const char *unicode_shorten(struct arena *arena, const char *text, size_t width)
{
    if (unicode_width(text) <= width)
        return text;
    struct buf cut = {.arena = arena};
    size_t used = 1;
    for (UChar32 character; (character = unicode_next(&text));) {
        used += unicode_char_width(character);
        if (used > width)
            break;
        unicode_put(&cut, character);
    }
    buf_puts(&cut, "…");
    return buf_text(&cut);
}

const char *unicode_plain_spaces(struct arena *arena, const char *text)
{
    struct buf plain = {.arena = arena};
    for (UChar32 character; (character = unicode_next(&text));)
        unicode_put(&plain, character == u'\u00A0' ? ' ' : character);
    return buf_text(&plain);
}

bool unicode_is_valid(const char *text)
{
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(NULL, 0, NULL, text, -1, &status);
    return U_SUCCESS(status) || status == U_BUFFER_OVERFLOW_ERROR;
}
