#include "text/encoding.h"

#include "base/str.h"
#include "text/unicode.h"

#include <string.h>
#include <unicode/ucnv.h>

enum { FIRST_KANA = 0x3041, LAST_KANA = 0x30FF, BYTE_ORDER_MARK = 0xFEFF };

/* NULL if the bytes are not valid in `charset`, or hold a NUL character. */
static const char *convert(struct arena *arena, const char *bytes, size_t length,
                           const char *charset)
{
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(charset, &status);
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    UChar *units = arena_array(arena, length + 1, sizeof *units);
    const int32_t count =
        ucnv_toUChars(converter, units, (int32_t)length + 1, bytes, (int32_t)length, &status);
    ucnv_close(converter);
    if (U_FAILURE(status))
        return NULL;
    for (int32_t i = 0; i < count; i++)
        if (!units[i])
            return NULL;
    return unicode_from_utf16(arena, units, count);
}

static bool has_kana(const char *text)
{
    for (UChar32 character; (character = unicode_next(&text));)
        if (character >= FIRST_KANA && character <= LAST_KANA)
            return true;
    return false;
}

static const char *convert_legacy(struct arena *arena, const char *bytes, size_t length,
                                  const char *lang)
{
    static const char *const japanese[] = {"EUC-JP", "Shift_JIS"};
    /* Ť ť Š š Ž ž Ľ ľ in Windows-1250; hardly ever used in Windows-1252. */
    static const char slovak_bytes[] = "\x8D\x9D\x8A\x9A\x8E\x9E\xBC\xBE";
    for (size_t i = 0; i < COUNT_OF(japanese); i++) {
        const char *text = convert(arena, bytes, length, japanese[i]);
        if (text && (str_eq(lang, "ja") || has_kana(text)))
            return text;
    }
    const bool central =
        lang ? str_eq(lang, "sk") : strpbrk(arena_copy(arena, bytes, length), slovak_bytes) != NULL;
    return convert(arena, bytes, length, central ? "windows-1250" : "windows-1252");
}

static const char *unicode_charset(const char *bytes, size_t length)
{
    UErrorCode status = U_ZERO_ERROR;
    const char *marked = ucnv_detectUnicodeSignature(bytes, (int32_t)length, NULL, &status);
    if (str_after(marked, "UTF-16") || str_after(marked, "UTF-32"))
        return marked;
    if (length >= 2 && !bytes[0] != !bytes[1])
        return bytes[0] ? "UTF-16LE" : "UTF-16BE";
    return "UTF-8";
}

const char *encoding_decode(struct arena *arena, const char *bytes, size_t length, const char *lang)
{
    const char *text = convert(arena, bytes, length, unicode_charset(bytes, length));
    if (!text && !memchr(bytes, '\0', length))
        text = convert_legacy(arena, bytes, length, lang);
    if (!text)
        return NULL;
    struct buf clean = {.arena = arena};
    for (UChar32 character; (character = unicode_next(&text));) {
        if (character == '\r') {
            if (text[strspn(text, "\r")] != '\n')
                buf_putc(&clean, '\n');
        } else if (character != BYTE_ORDER_MARK) {
            unicode_put(&clean, character);
        }
    }
    return unicode_compose(arena, buf_text(&clean));
}
