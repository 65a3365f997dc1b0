#include "import/anchor.h"

#include "base/str.h"
#include "text/unicode.h"

#include <string.h>
#include <unicode/uchar.h>

enum { FIRST_NON_ASCII = 0x80 };

static const struct rule {
    const char *kept;      /* punctuation that stays */
    const char *separator; /* before the number of a repeat */
    const char *fallback;  /* for a title of which nothing is left */
    bool is_ascii;
    bool squeezes;            /* runs of spaces give one dash, and none at the ends */
    bool squeezes_dashes;     /* a dash counts as a space */
    bool punctuation_divides; /* so does other punctuation */
    bool starts_with_letter;
} rules[] = {
    [GENERATOR_UNKNOWN] = {"_-", "-", .fallback = ""},
    [GENERATOR_MKDOCS] = {"_", "_", "", .is_ascii = true, .squeezes = true,
                          .squeezes_dashes = true},
    [GENERATOR_SPHINX] = {"", "", "", .is_ascii = true, .squeezes = true, .squeezes_dashes = true,
                          .punctuation_divides = true, .starts_with_letter = true},
    [GENERATOR_MDBOOK] = {"_-", "-", .fallback = ""},
    [GENERATOR_DOCUSAURUS] = {"_-", "-", .fallback = ""},
    [GENERATOR_HUGO] = {"_-", "-", .fallback = "heading"},
    [GENERATOR_QUARTO] = {"_-.", "-", "section", .squeezes = true, .starts_with_letter = true},
};

/* Letters without a decomposition, which docutils spells out. */
static const char *spelling(UChar32 character)
{
    static const struct {
        UChar32 letter;
        const char *ascii;
    } letters[] = {{0xDF, "sz"}, {0xE6, "ae"}, {0x153, "oe"}, {0xF8, "o"},
                   {0x111, "d"}, {0x127, "h"}, {0x131, "i"},  {0x142, "l"}};
    for (size_t i = 0; i < COUNT_OF(letters); i++)
        if (letters[i].letter == character)
            return letters[i].ascii;
    return NULL;
}

/* In lower case, and without what has no ASCII form if the rule wants that. */
static const char *lower(struct arena *arena, const struct rule *rule, const char *title)
{
    struct buf text = {.arena = arena};
    for (UChar32 character; (character = unicode_next(&title));) {
        character = u_tolower(character);
        if (!rule->is_ascii || character < FIRST_NON_ASCII) {
            unicode_put(&text, character);
        } else if (spelling(character)) {
            buf_puts(&text, rule->punctuation_divides ? spelling(character) : "");
        } else {
            struct buf one = {.arena = arena};
            unicode_put(&one, character);
            const char *plain = unicode_strip_accents(arena, unicode_fold(arena, buf_text(&one)));
            for (; *plain; plain++)
                if ((unsigned char)*plain < FIRST_NON_ASCII)
                    buf_putc(&text, *plain);
        }
    }
    return buf_text(&text);
}

static const char *slug(struct arena *arena, const struct rule *rule, const char *title)
{
    struct buf id = {.arena = arena};
    bool is_divided = false;
    title = lower(arena, rule, title);
    for (UChar32 character; (character = unicode_next(&title));) {
        const bool is_kept =
            u_isalnum(character) || (U_GET_GC_MASK(character) & U_GC_M_MASK) ||
            (character < FIRST_NON_ASCII && strchr(rule->kept, (char)character) != NULL);
        if (rule->starts_with_letter && !id.length && !u_isalpha(character))
            continue;
        if (is_kept) {
            buf_puts(&id, is_divided && id.length ? "-" : "");
            unicode_put(&id, character);
            is_divided = false;
        } else if (u_isUWhiteSpace(character) || rule->punctuation_divides ||
                   (character == '-' && rule->squeezes_dashes)) {
            is_divided = rule->squeezes;
            buf_puts(&id, rule->squeezes ? "" : "-");
        }
    }
    return id.length ? buf_text(&id) : rule->fallback;
}

const char *anchor_slug(struct arena *arena, enum generator generator, const char *title)
{
    return generator == GENERATOR_NONE ? "" : slug(arena, &rules[generator], title);
}

/* How often `id` has been asked for, this time included. */
static size_t *count_use(struct anchors *anchors, const char *id)
{
    struct map_entry *entry = map_put(&anchors->taken, id);
    if (!entry->value)
        entry->value = arena_alloc(anchors->taken.arena, sizeof(size_t));
    size_t *uses = entry->value;
    ++*uses;
    return uses;
}

void anchors_reserve(struct anchors *anchors, const char *id)
{
    count_use(anchors, id);
}

const char *anchors_next(struct anchors *anchors, const char *title)
{
    if (anchors->generator == GENERATOR_NONE)
        return NULL;
    struct arena *arena = anchors->taken.arena;
    const struct rule *rule = &rules[anchors->generator];
    const char *stem =
        slug(arena, anchors->keeps_unicode ? &rules[GENERATOR_UNKNOWN] : rule, title);
    if (!*stem && !rule->is_ascii)
        return NULL;
    if (*stem && !map_get(&anchors->taken, stem)) {
        anchors_reserve(anchors, stem);
        return stem;
    }
    stem = anchors->generator == GENERATOR_SPHINX ? "id" : stem;
    const char *counter = arena_printf(arena, "#%s", stem);
    const char *id = NULL;
    do
        id = arena_printf(arena, "%s%s%zu", stem, rule->separator, *count_use(anchors, counter));
    while (map_get(&anchors->taken, id));
    anchors_reserve(anchors, id);
    return id;
}
