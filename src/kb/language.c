#include "kb/language.h"

#include "base/map.h"
#include "kb/literal.h"
#include "kb/question.h"
#include "text/terms.h"
#include "text/unicode.h"

#include <math.h>
#include <string.h>

enum { MAX_LANGUAGES = 16, TRIGRAM = 3, MAX_TRIGRAMS = 24, SENTENCE_WORDS = 3 };

/* Evidence is a log-likelihood, in nats. */
static const double smoothing = 0.4;
static const double word_evidence_cap = 4.5;
static const double usage_spread = 0.7; /* a shared word, such as a command, varies this much */
static const double spelling_share = 0.35;
static const double quotation_cost = 3.0;
static const double known_error_cost = 2.5; /* instead, if a listed error message is there */
static const double clear_margin = 1.5;

/* English that people write and programs do not: a sentence with these is no quotation. */
static const char *const asking_words[] = {"i", "my", "how", "why", "what", "where", NULL};

struct languages {
    struct strings codes;
    double sizes[MAX_LANGUAGES]; /* words of text */
};

/* The Latin words of running text: paths, options and variables are in no language. */
static struct words prose_words(struct arena *arena, const char *text)
{
    struct buf prose = {.arena = arena};
    const struct strings chunks = str_split(arena, text, " \t\n");
    VEC_EACH (chunk, &chunks)
        if (!strchr("-#$.", **chunk) && !strpbrk(*chunk, "=@0123456789") &&
            !question_is_path(*chunk))
            buf_join(&prose, " ", *chunk);
    struct words words = terms_words(arena, buf_text(&prose));
    size_t kept = 0;
    VEC_EACH (word, &words)
        if (word->script == SCRIPT_ALPHABET)
            words.items[kept++] = *word;
    words.count = kept;
    return words;
}

/* Runs of three characters, marked apart from words. They judge a word that no text holds. */
static struct strings trigrams(struct arena *arena, const char *word)
{
    struct strings found = {0};
    const char *start = arena_printf(arena, "_%s_", word);
    const char *end = start;
    for (int i = 1; i < TRIGRAM; i++)
        unicode_next(&end);
    for (; unicode_next(&end) && found.count < MAX_TRIGRAMS; unicode_next(&start))
        strings_add(arena, &found, arena_printf(arena, "#%.*s", (int)(end - start), start));
    return found;
}

static uint32_t *counts_of(struct map *features, const char *feature)
{
    struct map_entry *entry = map_put(features, feature);
    if (!entry->value)
        entry->value = arena_array(features->arena, MAX_LANGUAGES, sizeof(uint32_t));
    return entry->value;
}

static void count_word(struct map *features, const char *word, size_t language)
{
    if (counts_of(features, word)[language]++)
        return;
    const struct strings pieces = trigrams(features->arena, word);
    VEC_EACH (piece, &pieces)
        counts_of(features, *piece)[language]++;
}

static size_t position(const struct strings *codes, const char *code)
{
    size_t at = 0;
    while (at < codes->count && !str_eq(codes->items[at], code))
        at++;
    return at;
}

static void count_passage(struct map *features, struct languages *languages,
                          const struct passage *passage)
{
    const char *code = passage->part == PART_ERROR ? "en" : passage->lang;
    const size_t language = position(&languages->codes, code);
    if (!code || passage->part == PART_CODE || str_eq(code, "ja") || language == MAX_LANGUAGES)
        return;
    strings_add_new(features->arena, &languages->codes, code);
    struct arena scratch = {0};
    const struct words words = prose_words(&scratch, passage->text);
    VEC_EACH (word, &words) {
        count_word(features, word->accented, language);
        if (!str_eq(word->text, word->accented))
            count_word(features, word->text, language);
        languages->sizes[language]++;
    }
    arena_release(&scratch);
}

/* The words of keywords that serve all languages, marked apart from counted ones. */
static void note_technical(struct map *features, const struct passage *passage)
{
    const struct words words = terms_words(features->arena, passage->text);
    VEC_EACH (word, &words)
        counts_of(features, arena_printf(features->arena, "=%s", word->accented));
}

void language_build(struct db *db, const char *schema, const struct corpus *corpus)
{
    struct arena arena = {0};
    struct map features = {.arena = &arena};
    struct languages languages = {0};
    VEC_EACH (passage, &corpus->passages) {
        if (passage->layer != LAYER_CORE) /* a site's text in one language would tilt the counts */
            continue;
        if (passage->part == PART_KEYWORD && !passage->lang)
            note_technical(&features, passage);
        count_passage(&features, &languages, passage);
    }

    db_exec(db, arena_printf(&arena,
                             "CREATE TABLE %s.search_language(code TEXT NOT NULL, size REAL);"
                             "CREATE TABLE %s.search_word(word TEXT PRIMARY KEY, counts BLOB)"
                             " WITHOUT ROWID",
                             schema, schema));
    sqlite3_stmt *insert = db_prepare(db, "INSERT INTO search_language VALUES(?, ?)");
    for (size_t i = 0; i < languages.codes.count; i++) {
        db_ask(insert, languages.codes.items[i]);
        sqlite3_bind_double(insert, 2, languages.sizes[i]);
        db_step(db, insert);
    }
    insert = db_prepare(db, "INSERT INTO search_word VALUES(?, ?)");
    VEC_EACH (entry, &features.entries) {
        const uint32_t *counts = entry->value;
        unsigned char blob[2 * MAX_LANGUAGES];
        for (size_t i = 0; i < languages.codes.count; i++) {
            const uint32_t count = counts[i] < UINT16_MAX ? counts[i] : UINT16_MAX;
            blob[2 * i] = (unsigned char)(count >> 8);
            blob[2 * i + 1] = (unsigned char)count;
        }
        db_ask(insert, entry->key);
        sqlite3_bind_blob(insert, 2, blob, (int)(2 * languages.codes.count), SQLITE_STATIC);
        db_step(db, insert);
    }
    arena_release(&arena);
}

void language_add_site(struct db *db, const struct corpus *corpus)
{
    struct map features = {.arena = db->arena};
    VEC_EACH (passage, &corpus->passages)
        if (passage->layer == LAYER_SITE && passage->part == PART_KEYWORD && !passage->lang)
            note_technical(&features, passage);
    VEC_EACH (entry, &features.entries)
        db_value(db, "INSERT OR IGNORE INTO search_word VALUES(?, x'00')", entry->key);
}

/* Adds `share` of the feature's log-likelihood in each language. False if no text holds it. */
static bool add_evidence(struct db *db, const struct languages *languages, const char *feature,
                         double share, double *evidence)
{
    sqlite3_stmt *select = db_prepare(db, "SELECT counts FROM search_word WHERE word = ?");
    db_bind(select, 1, feature);
    if (!db_step(db, select))
        return false;
    const unsigned char *blob = sqlite3_column_blob(select, 0);
    const size_t stored = (size_t)sqlite3_column_bytes(select, 0) / 2;
    for (size_t i = 0; i < languages->codes.count && i < stored; i++) {
        const double count = blob[2 * i] << 8 | blob[2 * i + 1];
        evidence[i] += share * log(count * languages->sizes[0] / languages->sizes[i] + smoothing);
    }
    return true;
}

/* How much less likely the word is in each language than in its likeliest. */
static void weigh_word(struct db *db, const struct languages *languages, const char *word,
                       double *evidence)
{
    if (!add_evidence(db, languages, word, 1, evidence)) {
        const struct strings pieces = trigrams(db->arena, word);
        VEC_EACH (piece, &pieces)
            add_evidence(db, languages, *piece, spelling_share, evidence);
    }
    double best = evidence[0];
    for (size_t i = 1; i < languages->codes.count; i++)
        best = fmax(best, evidence[i]);
    for (size_t i = 0; i < languages->codes.count; i++)
        evidence[i] = fmax(fmin(0, evidence[i] - best + usage_spread), -word_evidence_cap);
}

static struct languages load_languages(struct db *db)
{
    struct languages languages = {0};
    sqlite3_stmt *select = db_prepare(db, "SELECT code, size FROM search_language ORDER BY rowid");
    while (db_step(db, select) && languages.codes.count < MAX_LANGUAGES) {
        languages.sizes[languages.codes.count] = fmax(1, sqlite3_column_double(select, 1));
        strings_add(db->arena, &languages.codes, db_text(db, select, 0));
    }
    return languages;
}

/* Weakest first: inside a file's name, standing alone, or with a particle. */
enum japanese { JAPANESE_NONE, JAPANESE_NAME, JAPANESE_NOUN, JAPANESE_SENTENCE };

static bool is_particle(const struct word *word)
{
    static const char *const particles[] = {"が", "を", "は", "に", "と", "で", "って"};
    for (size_t i = 0; i < COUNT_OF(particles); i++)
        if (str_after(word->text, particles[i]))
            return true;
    return str_after(word->text, "の") && word->joined && word[-1].script == SCRIPT_ALPHABET;
}

static enum japanese japanese_in(struct arena *arena, const char *question)
{
    enum japanese found = JAPANESE_NONE;
    const struct strings chunks = str_split(arena, question, " \t\n");
    VEC_EACH (chunk, &chunks) {
        const enum japanese kind = question_is_path(*chunk) ? JAPANESE_NAME : JAPANESE_NOUN;
        const struct words words = terms_words(arena, *chunk);
        VEC_EACH (word, &words) {
            if (is_particle(word))
                return JAPANESE_SENTENCE;
            if (word->script != SCRIPT_ALPHABET && kind > found)
                found = kind;
        }
    }
    return found;
}

/* For each language, the likeliest reading: its own words, with runs of quoted English. */
static void read_words(struct db *db, const struct languages *languages, const struct words *words,
                       double *own)
{
    const size_t count = languages->codes.count;
    const size_t english = position(&languages->codes, "en");
    const bool holds_error = literal_holds_error(db, terms_skeleton(db->arena, words));
    const double cost = holds_error ? known_error_cost : quotation_cost;
    double quoted[MAX_LANGUAGES];
    for (size_t i = 0; i < count; i++)
        quoted[i] = -cost;
    VEC_EACH (word, words) {
        double evidence[MAX_LANGUAGES] = {0};
        weigh_word(db, languages, word->accented, evidence);
        const double as_quoted =
            str_listed(asking_words, word->accented) ? -word_evidence_cap : evidence[english];
        for (size_t i = 0; i < count; i++) {
            const double into_quote = fmax(quoted[i], own[i] - cost);
            own[i] = fmax(own[i], quoted[i]) + evidence[i];
            quoted[i] = into_quote + as_quoted;
        }
    }
    for (size_t i = 0; i < count; i++)
        own[i] = fmax(own[i], quoted[i]);
}

/* The language of the words in Latin letters if it is clearly not `usual`, else NULL. */
static const char *latin_language(struct db *db, const struct words *words, const char *usual)
{
    const struct languages languages = load_languages(db);
    const size_t count = languages.codes.count;
    size_t best = position(&languages.codes, "en");
    if (best >= count || !languages.codes.items)
        return NULL;
    double readings[MAX_LANGUAGES] = {0};
    read_words(db, &languages, words, readings);
    double worst = readings[best];
    for (size_t i = 0; i < count; i++) {
        best = readings[i] > readings[best] ? i : best;
        worst = fmin(worst, readings[i]);
    }
    /* Text without Japanese is evidence against it only as far as it is clearly something else. */
    const size_t at = position(&languages.codes, usual);
    const double rival = at < count ? readings[at] : worst;
    return readings[best] - rival > clear_margin ? languages.codes.items[best] : NULL;
}

/* Whether the words are someone's own sentence, not a command or a program's message. */
static bool is_sentence(struct db *db, const struct words *words)
{
    if (words->count < SENTENCE_WORDS)
        return false;
    VEC_EACH (word, words)
        if (str_listed(asking_words, word->accented))
            return true;
    return latin_language(db, words, "en") != NULL;
}

/* Whether each word is the same in all languages, as a command or a machine's name is. */
static bool is_technical(struct db *db, const struct words *words)
{
    VEC_EACH (word, words)
        if (!db_value(db, "SELECT 1 FROM search_word WHERE word = '=' || ?", word->accented))
            return false;
    return true;
}

/* Among so few words, the only one that no text holds is a name, whatever language its spelling
 * suggests. Beside others, one with accents still counts. */
static struct words without_name(struct db *db, const struct words *words)
{
    struct words known = {0};
    if (words->count > SENTENCE_WORDS)
        return *words;
    VEC_EACH (word, words)
        if ((words->count > 1 && !str_eq(word->text, word->accented)) ||
            db_value(db, "SELECT 1 FROM search_word WHERE word = ?", word->accented))
            *VEC_ADD(db->arena, &known) = *word;
    return known.count + 1 == words->count ? known : *words;
}

const char *language_of(struct db *db, const char *question, const char *otherwise)
{
    const struct words words = prose_words(db->arena, question);
    const enum japanese japanese = japanese_in(db->arena, question);
    if (japanese == JAPANESE_SENTENCE || (japanese == JAPANESE_NOUN && !is_sentence(db, &words)) ||
        (japanese == JAPANESE_NAME && !words.count))
        return "ja";
    const struct words telling = without_name(db, &words);
    if (is_technical(db, &words) || is_technical(db, &telling) ||
        (strchr(question, '-') && !strchr(question, ' ')))
        return otherwise;
    const char *clear = latin_language(db, &telling, otherwise);
    return clear ? clear : otherwise;
}
