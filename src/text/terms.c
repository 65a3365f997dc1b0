#include "text/terms.h"

#include "base/map.h"
#include "base/str.h"
#include "text/unicode.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

enum { PIECE = 4, STEM = 5, MAX_WORD_CHARACTERS = 40 };

static const double pair_share = 0.4;

static enum script script_of(UChar32 character, enum script before)
{
    if (character == u'ー')
        return before == SCRIPT_HIRAGANA ? before : SCRIPT_KATAKANA;
    if (!u_isalnum(character))
        return SCRIPT_NONE;
    UErrorCode status = U_ZERO_ERROR;
    switch (uscript_getScript(character, &status)) {
    case USCRIPT_HIRAGANA:
        return SCRIPT_HIRAGANA;
    case USCRIPT_KATAKANA:
        return SCRIPT_KATAKANA;
    case USCRIPT_HAN:
        return SCRIPT_KANJI;
    default:
        return SCRIPT_ALPHABET;
    }
}

/* "can't" holds no "can". Folding has turned the accent key's ´ into a space and a mark. */
static const char *without_contractions(struct arena *arena, const char *text)
{
    static const char *const spellings[][2] = {
        {"n't", "nt"}, {"n’t", "nt"}, {"n`t", "nt"}, {"n \u0301t", "nt"}, {"can not", "cannot"}};
    struct buf plain = {.arena = arena};
    while (*text) {
        const char *rest = NULL;
        for (size_t i = 0; !rest && strchr("cn", *text) && i < COUNT_OF(spellings); i++) {
            rest = str_after(text, spellings[i][0]);
            rest = rest && !isalnum((unsigned char)*rest) ? rest : NULL;
            buf_puts(&plain, rest ? spellings[i][1] : "");
        }
        if (rest)
            text = rest;
        else
            buf_putc(&plain, *text++);
    }
    return buf_text(&plain);
}

struct words terms_words(struct arena *arena, const char *text)
{
    struct words words = {0};
    const char *at = without_contractions(arena, unicode_fold(arena, text));
    const char *start = at;
    const char *last_end = NULL;
    enum script script = SCRIPT_NONE;
    for (UChar32 character = 1; character;) {
        const char *here = at;
        character = unicode_next(&at);
        const enum script next = script_of(character, script);
        if (next == script)
            continue;
        if (script != SCRIPT_NONE) {
            const char *word = arena_copy(arena, start, (size_t)(here - start));
            word = str_eq(word, "cant") ? "cannot" : word;
            *VEC_ADD(arena, &words) =
                (struct word){unicode_strip_accents(arena, word), word, script, start == last_end};
            last_end = here;
        }
        start = here;
        script = next;
    }
    return words;
}

const char *terms_skeleton(struct arena *arena, const struct words *words)
{
    struct buf skeleton = {.arena = arena};
    buf_putc(&skeleton, ' ');
    VEC_EACH (word, words)
        buf_printf(&skeleton, "%s ", word->text);
    return buf_text(&skeleton);
}

/* Adds each run of `size` characters. */
static void add_pieces(struct arena *arena, const char *text, int size, struct strings *terms)
{
    const char *end = text;
    for (int i = 0; i < size; i++)
        if (!unicode_next(&end))
            return;
    for (int i = 0; i < MAX_WORD_CHARACTERS; i++) {
        strings_add(arena, terms, arena_copy(arena, text, (size_t)(end - text)));
        unicode_next(&text);
        if (!unicode_next(&end))
            return;
    }
}

/* People in a hurry leave a loanword in hiragana. */
static void put_as_hiragana(struct buf *buf, const char *text)
{
    while (*text) {
        const UChar32 character = unicode_next(&text);
        const bool is_katakana = character >= u'ァ' && character <= u'ヶ';
        unicode_put(buf, is_katakana ? character - u'ァ' + u'ぁ' : character);
    }
}

void terms_of_word(struct arena *arena, const struct words *words, size_t index,
                   struct strings *terms)
{
    const struct word *word = &words->items[index];
    if (word->script == SCRIPT_ALPHABET) {
        const char *marked = arena_printf(arena, "_%s_", word->text);
        strings_add(arena, terms, marked);
        if (strlen(marked) > PIECE && !terms_is_number(word->text))
            add_pieces(arena, marked, PIECE, terms);
        return;
    }
    if (word->script == SCRIPT_KANJI)
        add_pieces(arena, word->text, 1, terms);
    struct buf run = {.arena = arena};
    if (word->joined && word[-1].script == SCRIPT_KANJI) /* a stem and its ending belong together */
        unicode_put(&run, unicode_last(word[-1].text));
    put_as_hiragana(&run, word->text);
    add_pieces(arena, buf_text(&run), 2, terms);
}

struct strings terms_of_text(struct arena *arena, const char *text)
{
    const struct words words = terms_words(arena, text);
    struct strings terms = {0};
    for (size_t i = 0; i < words.count; i++)
        terms_of_word(arena, &words, i, &terms);
    return terms;
}

bool terms_is_number(const char *text)
{
    return !text[strspn(text, "0123456789")];
}

static void add_distinct(struct map *seen, struct terms *terms, struct term term)
{
    map_put(seen, term.text);
    if (seen->entries.count > terms->count)
        *VEC_ADD(seen->arena, terms) = term;
}

static int stem_length(const char *word)
{
    const char *end = word;
    for (int i = 0; i < STEM && *end; i++)
        unicode_next(&end);
    return (int)(end - word);
}

struct terms terms_distinct(struct arena *arena, const struct words *words)
{
    struct terms terms = {0};
    struct map seen = {.arena = arena};
    const char *before = NULL;
    for (size_t i = 0; i < words->count; i++) {
        struct strings own = {0};
        terms_of_word(arena, words, i, &own);
        VEC_EACH (text, &own)
            add_distinct(&seen, &terms, (struct term){*text, 1 / sqrt((double)own.count), false});
        const char *word = words->items[i].text;
        if (words->items[i].script == SCRIPT_HIRAGANA || terms_is_number(word))
            continue;
        if (before) {
            const char *pair = arena_printf(arena, "%.*s+%.*s", stem_length(before), before,
                                            stem_length(word), word);
            add_distinct(&seen, &terms, (struct term){pair, pair_share, true});
        }
        before = word;
    }
    return terms;
}

double terms_length(const struct terms *terms)
{
    double squares = 0;
    VEC_EACH (term, terms)
        squares += term->share * term->share;
    return sqrt(squares);
}
