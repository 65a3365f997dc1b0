#include "kb/literal.h"

#include "base/map.h"
#include "text/terms.h"

#include <string.h>

struct match {
    const char *skeleton;
    size_t number;
    enum claim claim;
};

struct matches {
    struct match *items;
    size_t count;
};

static enum claim claim_of(const struct passage *passage)
{
    static const enum claim errors[] = {
        [ERRORS_LOW] = CLAIM_WARNING, [ERRORS_NORMAL] = CLAIM_ERROR, [ERRORS_HIGH] = CLAIM_CAUSE};
    switch (passage->part) {
    case PART_ERROR:
        return errors[passage->priority];
    case PART_KEYWORD:
        return passage->lang ? CLAIM_KEYWORD : CLAIM_COMMAND;
    case PART_PHRASING:
        return passage->layer == LAYER_SITE ? CLAIM_SITE_PHRASING : CLAIM_PHRASING;
    case PART_TITLE:
        return CLAIM_TITLE;
    default:
        return CLAIM_NONE;
    }
}

/* In an error message, " ... " stands for any text. It becomes a `*` for SQL's GLOB. */
static const char *pattern_of(struct arena *arena, const struct passage *passage)
{
    const char *gap = passage->part == PART_ERROR ? strstr(passage->text, " ... ") : NULL;
    const struct words rest = terms_words(arena, gap ? gap : passage->text);
    if (!rest.count)
        return NULL;
    if (!gap)
        return terms_skeleton(arena, &rest);
    const struct words first =
        terms_words(arena, arena_copy(arena, passage->text, (size_t)(gap - passage->text)));
    if (!first.count)
        return terms_skeleton(arena, &rest);
    const char *start = terms_skeleton(arena, &first);
    return arena_printf(arena, "%.*s*%s", (int)strlen(start) - 1, start,
                        terms_skeleton(arena, &rest));
}

void literal_add_layer(struct db *db, const struct corpus *corpus, enum layer layer)
{
    VEC_EACH (passage, &corpus->passages) {
        const enum claim claim = claim_of(passage);
        if (claim == CLAIM_NONE || passage->layer != layer)
            continue;
        struct arena scratch = {0};
        const char *pattern = pattern_of(&scratch, passage);
        sqlite3_stmt *insert = db_prepare(
            db, passage->part == PART_ERROR ? "INSERT OR IGNORE INTO search_error VALUES(?, ?, ?)"
                                            : "INSERT OR IGNORE INTO search_exact VALUES(?, ?, ?)");
        db_ask(insert, pattern);
        sqlite3_bind_int64(insert, 2, (sqlite3_int64)passage->answer);
        sqlite3_bind_int(insert, 3, (int)claim);
        if (pattern)
            db_step(db, insert);
        arena_release(&scratch);
    }
}

static void add_rows(struct db *db, sqlite3_stmt *select, struct matches *matches)
{
    while (db_step(db, select)) {
        const struct match match = {db_text(db, select, 0), (size_t)sqlite3_column_int(select, 1),
                                    (enum claim)sqlite3_column_int(select, 2)};
        if (match.skeleton && match.claim <= CLAIM_TITLE)
            *VEC_ADD(db->arena, matches) = match;
    }
}

/* Only the errors that start with one of the question's words are tried. */
static struct matches find_errors(struct db *db, const char *skeleton)
{
    struct matches matches = {0};
    struct map words = {.arena = db->arena};
    const struct strings all = str_split(db->arena, skeleton, " ");
    VEC_EACH (word, &all)
        map_put(&words, *word);
    VEC_EACH (word, &words.entries) {
        sqlite3_stmt *select = db_prepare(
            db,
            "SELECT * FROM search_error WHERE skeleton > ' ' || ?2 AND skeleton < ' ' || ?2 || '+'"
            " AND ?1 GLOB '*' || skeleton || '*'");
        db_bind(select, 1, skeleton);
        db_bind(select, 2, word->key);
        add_rows(db, select, &matches);
    }
    return matches;
}

struct literal *literal_find(struct db *db, const char *skeleton, size_t count)
{
    struct matches matches = find_errors(db, skeleton);
    sqlite3_stmt *select = db_prepare(db, "SELECT * FROM search_exact WHERE skeleton = ?");
    db_bind(select, 1, skeleton);
    add_rows(db, select, &matches);
    struct literal *literals = arena_array(db->arena, count + 1, sizeof *literals);
    VEC_EACH (match, &matches) {
        const size_t length = strlen(match->skeleton);
        bool is_part = false;
        VEC_EACH (other, &matches)
            is_part |= strlen(other->skeleton) > length && strstr(other->skeleton, match->skeleton);
        struct literal *best = &literals[match->number < count ? match->number : count];
        if (!is_part &&
            (match->claim == best->claim ? length > best->length : match->claim > best->claim))
            *best = (struct literal){match->claim, length};
    }
    return literals;
}

bool literal_is_listed(struct db *db, const char *skeleton)
{
    return db_value(db, "SELECT 1 FROM search_exact WHERE skeleton = ? LIMIT 1", skeleton);
}

bool literal_holds_error(struct db *db, const char *skeleton)
{
    return find_errors(db, skeleton).count;
}
