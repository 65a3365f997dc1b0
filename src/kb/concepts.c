#include "kb/concepts.h"

#include "base/buf.h"
#include "text/unicode.h"

#include <string.h>

enum { PAIR_REACH = 4, HEAD_SIZE = 8 };

static const double concept_share = 1.0;
static const double pair_share = 0.3;

struct stem {
    const char *text;
    size_t length;
    const char *name;
};

/* Those with one head. */
struct stems {
    struct stem *items;
    size_t count;
};

/* The words in a row, with a `_` after each that is not Japanese. */
static char *run_together(struct arena *arena, const struct words *words)
{
    struct buf run = {.arena = arena};
    VEC_EACH (word, words) {
        if (run.length && !word->joined)
            buf_putc(&run, ' ');
        buf_puts(&run, word->text);
        if (word->script == SCRIPT_ALPHABET)
            buf_putc(&run, '_');
    }
    return arena_strdup(arena, buf_text(&run));
}

static bool is_japanese(const char *text)
{
    return unicode_next(&text) >= u'々';
}

/* Stems are filed under their first two characters, or their first if it is Japanese. */
static size_t head_length(const char *text)
{
    const char *end = text;
    unicode_next(&end);
    if (!is_japanese(text))
        unicode_next(&end);
    return (size_t)(end - text);
}

static void file_word(struct map *heads, const char *word, const char *name)
{
    const struct words words = terms_words(heads->arena, word);
    char *stem = run_together(heads->arena, &words);
    if (str_ends(word, "*") && str_ends(stem, "_"))
        stem[strlen(stem) - 1] = '\0';
    if (!*stem)
        return;
    struct map_entry *head = map_put(heads, arena_copy(heads->arena, stem, head_length(stem)));
    head->value = arena_printf(heads->arena, "%s%s\t#%s\t", head->value ? (char *)head->value : "",
                               stem, name);
}

void concepts_build(struct db *db, const char *schema, const struct strings *lines)
{
    struct arena arena = {0};
    struct map heads = {.arena = &arena};
    VEC_EACH (line, lines) {
        const char *name = str_until(&arena, *line, ":");
        const struct strings words = str_split(&arena, *line + strlen(name), ": ");
        VEC_EACH (word, &words)
            file_word(&heads, *word, name);
    }
    db_exec(db, arena_printf(&arena,
                             "CREATE TABLE %s.search_concept(head TEXT PRIMARY KEY, stems TEXT)"
                             " WITHOUT ROWID",
                             schema));
    sqlite3_stmt *insert = db_prepare(db, "INSERT INTO search_concept VALUES(?, ?)");
    VEC_EACH (head, &heads.entries) {
        db_ask(insert, head->key);
        db_bind(insert, 2, head->value);
        db_step(db, insert);
    }
    arena_release(&arena);
}

struct concepts concepts_open(struct db *db)
{
    return (struct concepts){db, {.arena = db->arena}};
}

static const struct stems *stems_for(struct concepts *concepts, const char *text)
{
    char key[HEAD_SIZE + 1] = "";
    memcpy(key, text, head_length(text));
    struct map_entry *head = map_put(&concepts->heads, key);
    if (head->value)
        return head->value;
    struct arena *arena = concepts->db->arena;
    struct stems *stems = arena_alloc(arena, sizeof *stems);
    const struct strings fields = str_split(
        arena, db_value(concepts->db, "SELECT stems FROM search_concept WHERE head = ?", head->key),
        "\t");
    for (size_t i = 0; i + 1 < fields.count; i += 2)
        *VEC_ADD(arena, stems) =
            (struct stem){fields.items[i], strlen(fields.items[i]), fields.items[i + 1]};
    head->value = stems;
    return stems;
}

/* Adds the concepts of the longest stem that `text` starts with, and gives its length. */
static size_t add_longest(const struct stems *stems, const char *text, struct arena *arena,
                          struct strings *names)
{
    const size_t before = names->count;
    size_t longest = 0;
    VEC_EACH (stem, stems) {
        if (stem->length < longest || strncmp(stem->text, text, stem->length) != 0)
            continue;
        if (stem->length > longest)
            names->count = before;
        longest = stem->length;
        strings_add(arena, names, stem->name);
    }
    return longest;
}

/* The names of the concepts in `words`, in their order, each with a `#` before it. */
static struct strings concepts_find(struct concepts *concepts, struct arena *arena,
                                    const struct words *words)
{
    struct strings names = {0};
    for (const char *at = run_together(arena, words); *at; at += strspn(at, " ")) {
        const size_t length = add_longest(stems_for(concepts, at), at, arena, &names);
        if (length && is_japanese(at))
            at += length;
        else if (is_japanese(at))
            unicode_next(&at);
        else if ((at += strcspn(at, "_"))[0])
            at++;
    }
    return names;
}

struct terms concepts_terms(struct concepts *concepts, struct arena *arena,
                            const struct words *words)
{
    struct terms terms = terms_distinct(arena, words);
    const struct strings names = concepts_find(concepts, arena, words);
    struct map found = {.arena = arena};
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        map_put(&found, name);
        for (size_t j = i + 1; j < names.count && j <= i + PAIR_REACH; j++) {
            const char *other = names.items[j];
            const int order = strcmp(name, other);
            if (order)
                map_put(&found, arena_printf(arena, "%s%s", order < 0 ? name : other,
                                             order < 0 ? other : name));
        }
    }
    VEC_EACH (entry, &found.entries) {
        const bool is_pair = strchr(entry->key + 1, '#');
        *VEC_ADD(arena, &terms) =
            (struct term){entry->key, is_pair ? pair_share : concept_share, true};
    }
    return terms;
}
