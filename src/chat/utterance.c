#include "chat/utterance.h"

#include "model/check.h"
#include "model/json.h"
#include "text/unicode.h"

#include <string.h>
#include <unicode/uchar.h>

enum {
    SHORT_BYTES = 240,
    MAX_PHRASE_UNITS = 16,
    MIN_WILDCARD_REST = 2,
    MAX_ENDING_KANA = 4, /* a longer run of unknown hiragana is a word, not grammar */
    MIN_KANA_PHRASE = 3,
    LEFTOVER_COST = 100,
};

enum unit_kind { UNIT_WORD, UNIT_HIRAGANA, UNIT_JAPANESE };

/* Japanese has no spaces, so there each character is a unit. */
struct unit {
    const char *text;
    const char *start;
    enum unit_kind kind;
};

struct units {
    struct unit *items;
    size_t count;
};

struct meaning {
    const char *lang;
    enum cue cue;
    const struct meaning *next;
};

/* The cheapest reading from one unit to the end. */
struct span {
    size_t cost;
    size_t length;
    unsigned cues; /* 0 for a unit that no phrase covers */
};

static enum unit_kind kind_of(UChar32 character)
{
    if (character >= u'ぁ' && character <= u'ゖ')
        return UNIT_HIRAGANA;
    return character >= u'々' ? UNIT_JAPANESE : UNIT_WORD;
}

static struct units cut(struct arena *arena, const char *folded)
{
    struct units units = {0};
    for (const char *at = folded; *at;) {
        const char *start = at;
        UChar32 character = unicode_next(&at);
        if (!u_isalnum(character))
            continue;
        const enum unit_kind kind = kind_of(character);
        for (const char *next = at; kind == UNIT_WORD; at = next) {
            character = unicode_next(&next);
            if (!(u_isalnum(character) || character == '_') || kind_of(character) != UNIT_WORD)
                break;
        }
        const char *text = arena_copy(arena, start, (size_t)(at - start));
        *VEC_ADD(arena, &units) = (struct unit){unicode_strip_accents(arena, text), start, kind};
    }
    return units;
}

const char *utterance_units(struct arena *arena, const char *text)
{
    const struct units units = cut(arena, unicode_fold(arena, text));
    struct buf joined = {.arena = arena};
    buf_putc(&joined, ' ');
    VEC_EACH (unit, &units)
        buf_printf(&joined, "%s ", unit->text);
    return buf_text(&joined);
}

/* The units of a phrase, with a star in place of the space at an end that is open. */
static char *key_of(struct arena *arena, const char *phrase)
{
    char *key = arena_strdup(arena, utterance_units(arena, phrase));
    if (*phrase == '*')
        key[0] = '*';
    if (str_ends(phrase, "*"))
        key[strlen(key) - 1] = '*';
    return key;
}

bool utterance_holds(struct arena *arena, const char *text, const char *phrases)
{
    const char *units = utterance_units(arena, text);
    const struct strings list = str_split(arena, phrases, ",\n");
    VEC_EACH (phrase, &list) {
        const char *key = key_of(arena, *phrase);
        if (strlen(key) > 1 && strstr(units, str_until(arena, key + (*key == '*'), "*")))
            return true;
    }
    return false;
}

static void add_phrases(struct vocabulary *vocabulary, enum cue cue, const char *lang,
                        const char *phrases)
{
    struct arena *arena = vocabulary->phrases.arena;
    const struct strings list = str_split(arena, phrases, ",\n");
    if (cue == CUE_JOB && list.count && !map_get(&vocabulary->job_words, lang))
        map_put(&vocabulary->job_words, lang)->value = arena_strdup(arena, list.items[0]);
    VEC_EACH (phrase, &list) {
        const char *key = key_of(arena, *phrase);
        if (strlen(key) == 1)
            continue;
        if (strchr(key, '*'))
            strings_add_new(arena, &vocabulary->wildcards, key);
        struct map_entry *entry = map_put(&vocabulary->phrases, key);
        struct meaning *meaning = arena_alloc(arena, sizeof *meaning);
        *meaning = (struct meaning){lang, cue, entry->value};
        entry->value = meaning;
    }
}

static void add_actions(struct vocabulary *vocabulary, const json_t *actions)
{
    struct arena *arena = vocabulary->phrases.arena;
    for (size_t i = 0; i < json_array_size(actions); i++) {
        const json_t *action = json_array_get(actions, i);
        json_t *texts = json_object_get(action, "words");
        for (void *at = json_object_iter(texts); at; at = json_object_iter_next(texts, at)) {
            const char *lang = arena_strdup(arena, json_object_iter_key(at));
            *VEC_ADD(arena, &vocabulary->actions) = (struct job_action){
                json_get_text(arena, action, "answer"), lang, json_get_text(arena, texts, lang)};
        }
    }
}

struct vocabulary vocabulary_load(struct arena *arena, const struct chat_files *files)
{
    struct vocabulary vocabulary = {
        .phrases.arena = arena, .examples.arena = arena, .job_words.arena = arena};
    VEC_EACH (file, files) {
        json_t *words = json_loads(file->json, 0, NULL);
        for (enum cue cue = 0; cue <= CUE_COUNT; cue++) {
            json_t *texts = json_object_get(words, cue < CUE_COUNT ? cue_names[cue] : "examples");
            for (void *at = json_object_iter(texts); at; at = json_object_iter_next(texts, at)) {
                const char *lang = arena_strdup(arena, json_object_iter_key(at));
                const char *text = json_get_text(arena, texts, lang);
                if (cue < CUE_COUNT)
                    add_phrases(&vocabulary, cue, lang, text);
                else
                    map_put(&vocabulary.examples, lang)->value = arena_strdup(arena, text);
            }
        }
        add_actions(&vocabulary, json_object_get(words, "on_job"));
        json_decref(words);
    }
    return vocabulary;
}

static unsigned cues_of(const struct vocabulary *vocabulary, const char *key, const char *lang)
{
    unsigned cues = 0;
    for (const struct meaning *it = map_get(&vocabulary->phrases, key); it; it = it->next)
        cues |= str_eq(it->lang, lang) ? BIT(it->cue) : 0;
    return cues;
}

/* Those of the wildcards that fit a word: the Spanish "cancelarlo" holds an "it". */
static unsigned cues_within(const struct vocabulary *vocabulary, const char *word, const char *lang)
{
    unsigned cues = 0;
    const size_t length = strlen(word);
    VEC_EACH (key, &vocabulary->wildcards) {
        const size_t size = strlen(*key) - 2;
        if (length >= size + MIN_WILDCARD_REST &&
            strncmp(**key == '*' ? word + length - size : word, *key + 1, size) == 0)
            cues |= cues_of(vocabulary, *key, lang);
    }
    return cues;
}

/* Covers as many units as possible, with as few phrases as possible. */
static struct span *cover(struct arena *arena, const struct vocabulary *vocabulary,
                          const struct units *units, const char *lang)
{
    struct span *spans = arena_array(arena, units->count + 1, sizeof *spans);
    struct buf key = {.arena = arena};
    buf_putc(&key, ' ');
    for (size_t i = units->count; i-- > 0;) {
        spans[i] = (struct span){spans[i + 1].cost + LEFTOVER_COST, 1, 0};
        buf_truncate(&key, 1);
        for (size_t length = 1; length <= MAX_PHRASE_UNITS && i + length <= units->count;
             length++) {
            buf_puts(&key, units->items[i + length - 1].text);
            buf_putc(&key, ' ');
            const unsigned cues = cues_of(vocabulary, buf_text(&key), lang);
            if (cues && spans[i + length].cost + 1 <= spans[i].cost)
                spans[i] = (struct span){spans[i + length].cost + 1, length, cues};
        }
    }
    return spans;
}

/* Adds the word that starts at unit `at`, which no phrase covers, and gives its length. */
static size_t add_content(struct arena *arena, const struct units *units, const struct span *spans,
                          size_t at, struct utterance *utterance)
{
    const enum unit_kind kind = units->items[at].kind;
    struct buf word = {.arena = arena};
    size_t length = 0;
    do
        buf_puts(&word, units->items[at + length++].text);
    while (kind != UNIT_WORD && at + length < units->count && !spans[at + length].cues &&
           units->items[at + length].kind == kind);
    if (kind != UNIT_HIRAGANA || length > MAX_ENDING_KANA || length == units->count)
        strings_add(arena, &utterance->content, buf_text(&word));
    return length;
}

/* Whether the text from `unit` up to `next` ends in punctuation, or in Japanese in a space. */
static bool has_pause(struct arena *arena, const struct unit *unit, const char *next)
{
    const char *text = arena_copy(arena, unit->start, (size_t)(next - unit->start));
    return strpbrk(text, ",.;!") || strstr(text, "、") || strstr(text, "。") ||
           (unit->kind != UNIT_WORD && str_ends(text, " "));
}

struct utterance utterance_read(struct arena *arena, const struct vocabulary *vocabulary,
                                const char *text, const char *lang)
{
    static const unsigned openers = BIT(CUE_GREETING) | BIT(CUE_THANKS) | BIT(CUE_WRONG) |
                                    BIT(CUE_AND) | BIT(CUE_MEANT) | BIT(CUE_YES) | BIT(CUE_NO) |
                                    BIT(CUE_FILLER);
    struct utterance utterance = {.lang = lang, .reply = CUE_COUNT, .rest = text, .units = ""};
    if (strlen(text) > SHORT_BYTES || strchr(text, '\n'))
        return utterance;
    utterance.is_short = true;
    utterance.units = utterance_units(arena, text);
    utterance.rest = unicode_fold(arena, text);
    const struct units units = cut(arena, utterance.rest);
    const struct span *spans = cover(arena, vocabulary, &units, lang);
    bool is_opening = true;
    for (size_t at = 0; at < units.count;) {
        const unsigned cues = spans[at].cues;
        const struct unit *unit = &units.items[at];
        const bool is_last = at + spans[at].length == units.count;
        const char *next = is_last ? "" : unit[spans[at].length].start;
        /* "No, the other one" opens with a reply; "no space left" does not. */
        const bool is_set_off = is_last || has_pause(arena, unit, next);
        utterance.continues |=
            cues & BIT(CUE_AND) && (is_opening || (is_last && unit->kind != UNIT_WORD));
        utterance.corrects |= cues & BIT(CUE_MEANT) ||
                              (is_opening && is_set_off && cues & (BIT(CUE_NO) | BIT(CUE_WRONG)));
        is_opening &= cues & openers && (is_set_off || cues & (BIT(CUE_AND) | BIT(CUE_MEANT)));
        if (is_opening && !at && cues & (BIT(CUE_YES) | BIT(CUE_NO)))
            utterance.reply = cues & BIT(CUE_YES) ? CUE_YES : CUE_NO;
        if (is_opening && !is_last)
            utterance.rest = next;
        const bool is_phrase = spans[at].length >= (unit->kind == UNIT_WORD ? 2 : MIN_KANA_PHRASE);
        utterance.firm |= is_phrase || (is_set_off && !is_last) ? cues : 0;
        utterance.cues |= cues ? cues : cues_within(vocabulary, unit->text, lang);
        at += cues ? spans[at].length : add_content(arena, &units, spans, at, &utterance);
    }
    utterance.continues |= utterance.corrects;
    return utterance;
}

enum cue utterance_act(const struct utterance *utterance)
{
    /* Strongest first, each with the cues that make it part of a question: "how do I stop it". */
    static const unsigned asking = BIT(CUE_ASKING) | BIT(CUE_JOB) | BIT(CUE_PARTITION);
    static const unsigned thing = BIT(CUE_JOB) | BIT(CUE_PARTITION);
    const struct {
        enum cue cue;
        unsigned unless;
    } acts[] = {
        {CUE_STAFF, asking},
        {CUE_FIRST, asking},
        {CUE_SECOND, asking},
        {CUE_THIRD, asking},
        {CUE_FOURTH, asking},
        {CUE_WRONG, thing},
        {CUE_UNSOLVED, thing},
        {CUE_MORE, thing},
        {CUE_UNSURE, thing},
        {CUE_GOODBYE, asking | BIT(CUE_IT) | BIT(CUE_THAT_JOB)},
        {CUE_NO, asking},
        {CUE_YES, asking},
        {CUE_STOP, asking | BIT(CUE_IT) | BIT(CUE_THAT_JOB)},
        {CUE_THANKS, asking},
        {CUE_HELP, thing},
        {CUE_GREETING, asking},
    };
    for (size_t i = 0; i < COUNT_OF(acts) && !utterance->content.count; i++)
        if (utterance->cues & BIT(acts[i].cue) && !(utterance->cues & acts[i].unless))
            return acts[i].cue;
    return CUE_COUNT;
}
