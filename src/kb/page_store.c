#include "kb/page_store.h"

#include "text/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char schema[] =
    "CREATE TABLE page(number INTEGER PRIMARY KEY, path TEXT NOT NULL, title TEXT NOT NULL,"
    " lang TEXT NOT NULL, url TEXT, first_section INTEGER NOT NULL, sections INTEGER NOT NULL);"
    "CREATE TABLE section(number INTEGER PRIMARY KEY, page INTEGER NOT NULL, title TEXT,"
    " anchor TEXT, level INTEGER NOT NULL, body TEXT NOT NULL);";

#define PAGE_COLUMNS "path, title, lang, url, first_section, sections"

struct stored_page {
    struct site_page page; /* without its sections */
    size_t first;
    size_t end;
};

static void write_section(struct db *db, size_t number, size_t page, const struct section *section)
{
    struct arena scratch = {0};
    sqlite3_stmt *insert = db_prepare(db, "INSERT INTO section VALUES(?, ?, ?, ?, ?, ?)");
    sqlite3_bind_int64(insert, 1, (sqlite3_int64)number);
    sqlite3_bind_int64(insert, 2, (sqlite3_int64)page);
    db_bind(insert, 3, section->title);
    db_bind(insert, 4, section->anchor);
    sqlite3_bind_int(insert, 5, section->level);
    db_bind(insert, 6, doc_encode(&scratch, section->body));
    db_step(db, insert);
    arena_release(&scratch);
}

void page_store_write(struct db *db, const struct site_pages *pages)
{
    if (pages->count)
        db_exec(db, schema);
    size_t next_section = 0;
    for (size_t number = 0; number < pages->count; number++) {
        const struct site_page *page = &pages->items[number];
        sqlite3_stmt *insert = db_prepare(db, "INSERT INTO page VALUES(?, ?, ?, ?, ?, ?, ?)");
        sqlite3_bind_int64(insert, 1, (sqlite3_int64)number);
        db_bind(insert, 2, page->path);
        db_bind(insert, 3, page->title ? page->title : page->path);
        db_bind(insert, 4, page->lang);
        db_bind(insert, 5, page->url);
        sqlite3_bind_int64(insert, 6, (sqlite3_int64)next_section);
        sqlite3_bind_int64(insert, 7, (sqlite3_int64)page->sections.count);
        db_step(db, insert);
        VEC_EACH (section, &page->sections)
            write_section(db, next_section++, number, section);
    }
}

bool page_store_exists(struct db *db)
{
    return db_value(db, "SELECT 1 FROM sqlite_master WHERE name = 'page'", NULL);
}

/* From a row of PAGE_COLUMNS. False if it is damaged. */
static bool read_page(struct db *db, sqlite3_stmt *row, struct stored_page *stored)
{
    *stored = (struct stored_page){.page = {.path = db_text(db, row, 0),
                                            .title = db_text(db, row, 1),
                                            .lang = db_text(db, row, 2),
                                            .url = db_text(db, row, 3)},
                                   .first = (size_t)sqlite3_column_int64(row, 4)};
    stored->end = stored->first + (size_t)sqlite3_column_int64(row, 5);
    if (!stored->page.path || !stored->page.title || !stored->page.lang)
        db_fail(db, "a page cannot be decoded");
    return !db->failure;
}

/* Adds the sections from `first` on that lie deeper than it; or, if `to_end`, all up to `end`. */
static void read_sections(struct db *db, size_t first, size_t end, bool to_end, size_t limit,
                          struct excerpt *excerpt)
{
    sqlite3_stmt *select = db_prepare(db, "SELECT title, anchor, level, body FROM section"
                                          " WHERE number >= ? AND number < ? ORDER BY number");
    sqlite3_bind_int64(select, 1, (sqlite3_int64)first);
    sqlite3_bind_int64(select, 2, (sqlite3_int64)end);
    for (size_t size = 0; db_step(db, select); size += (size_t)sqlite3_column_bytes(select, 3)) {
        const int level = sqlite3_column_int(select, 2);
        if (!to_end && excerpt->sections.count && level <= excerpt->sections.items[0].level)
            return;
        excerpt->is_partial = size > limit;
        if (excerpt->is_partial)
            return;
        const char *stored = (const char *)sqlite3_column_text(select, 3);
        struct doc *body = stored ? doc_decode(db->arena, stored) : NULL;
        if (body)
            *VEC_ADD(db->arena, &excerpt->sections) =
                (struct section){db_text(db, select, 0), db_text(db, select, 1), level, body};
        else
            db_fail(db, "a section cannot be decoded");
    }
}

struct site_pages page_store_read(struct db *db)
{
    struct site_pages pages = {0};
    if (!page_store_exists(db))
        return pages;
    sqlite3_stmt *select = db_prepare(db, "SELECT " PAGE_COLUMNS " FROM page ORDER BY number");
    for (struct stored_page stored; db_step(db, select) && read_page(db, select, &stored);) {
        struct excerpt all = {0};
        read_sections(db, stored.first, stored.end, true, SIZE_MAX, &all);
        stored.page.sections.items = all.sections.items;
        stored.page.sections.count = all.sections.count;
        *VEC_ADD(db->arena, &pages) = stored.page;
    }
    return pages;
}

/* What follows the `#` for each section: its anchor, or its place if it has none of its own. */
static struct strings read_labels(struct db *db, const struct stored_page *stored, size_t end)
{
    struct strings labels = {0};
    sqlite3_stmt *select = db_prepare(
        db, "SELECT anchor FROM section WHERE number >= ? AND number < ? ORDER BY number");
    sqlite3_bind_int64(select, 1, (sqlite3_int64)stored->first);
    sqlite3_bind_int64(select, 2, (sqlite3_int64)end);
    while (db_step(db, select)) {
        const char *anchor = db_text(db, select, 0);
        const bool is_own = !str_empty(anchor) && !strings_has(&labels, anchor);
        strings_add(db->arena, &labels,
                    is_own ? anchor : arena_printf(db->arena, "%zu", labels.count + 1));
    }
    return labels;
}

static struct excerpt excerpt_of_page(const struct site_page *page)
{
    return (struct excerpt){.path = page->path,
                            .page_title = page->title,
                            .title = page->title,
                            .lang = page->lang,
                            .url = page->url,
                            .name = page->path};
}

static bool read_excerpt(struct db *db, const struct stored_page *stored, size_t section,
                         size_t limit, struct excerpt *excerpt)
{
    *excerpt = excerpt_of_page(&stored->page);
    read_sections(db, section, stored->end, false, limit, excerpt);
    const struct strings labels = read_labels(db, stored, section + 1);
    if (!excerpt->sections.count || !labels.count)
        return false;
    const struct section *own = excerpt->sections.items;
    if (own->title)
        excerpt->title = own->title;
    if (excerpt->url && !str_empty(own->anchor))
        excerpt->url = arena_printf(db->arena, "%s#%s", excerpt->url, own->anchor);
    if (labels.count > 1 || !str_eq(excerpt->title, excerpt->page_title))
        excerpt->name =
            arena_printf(db->arena, "%s#%s", excerpt->path, labels.items[labels.count - 1]);
    return true;
}

bool page_store_excerpt(struct db *db, size_t section, size_t limit, struct excerpt *excerpt)
{
    sqlite3_stmt *select = db_prepare(db, "SELECT " PAGE_COLUMNS " FROM page WHERE number ="
                                          " (SELECT page FROM section WHERE number = ?)");
    sqlite3_bind_int64(select, 1, (sqlite3_int64)section);
    struct stored_page stored;
    return db_step(db, select) && read_page(db, select, &stored) &&
           read_excerpt(db, &stored, section, limit, excerpt);
}

/* Browsers copy an address with percent signs. */
static const char *decoded(struct arena *arena, const char *text)
{
    struct buf plain = {.arena = arena};
    for (; *text; text++) {
        const bool is_escape =
            *text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        const long byte = is_escape ? strtol(arena_copy(arena, text + 1, 2), NULL, 16) : *text;
        buf_putc(&plain, (char)byte);
        text += is_escape ? 2 : 0;
    }
    return unicode_compose(arena, buf_text(&plain));
}

/* Without what people leave out of a path or an address, or add to it. */
static const char *loose_name(struct arena *arena, const char *name)
{
    static const char *const endings[] = {".md",  ".mdx",  ".qmd",   ".rst",
                                          ".txt", ".html", "/index", "/"};
    const char *scheme = strstr(name, "://");
    char *loose = unicode_fold(
        arena, decoded(arena, scheme ? str_until(arena, scheme + strlen("://"), "?") : name));
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (str_ends(loose, endings[i]))
            loose[strlen(loose) - strlen(endings[i])] = '\0';
    return str_after(loose, "./") ? loose + 2 : loose;
}

static bool find_page(struct db *db, const char *name, const char *lang, struct stored_page *found)
{
    const char *loose = loose_name(db->arena, name);
    int best = 0;
    sqlite3_stmt *select = db_prepare(db, "SELECT " PAGE_COLUMNS " FROM page ORDER BY number");
    for (struct stored_page stored; db_step(db, select) && read_page(db, select, &stored);) {
        const struct site_page *page = &stored.page;
        const bool is_exact = str_eq(page->path, name) || str_eq(page->url, name);
        const bool is_near = str_eq(loose, loose_name(db->arena, page->path)) ||
                             (page->url && str_eq(loose, loose_name(db->arena, page->url)));
        const int fit = is_exact || is_near ? 1 + 2 * is_exact + str_eq(page->lang, lang) : 0;
        if (fit > best) {
            best = fit;
            *found = stored;
        }
    }
    return best > 0;
}

/* The page that stands before the last `#` of `name`. */
static bool find_page_of_section(struct db *db, const char *name, const char *lang,
                                 struct stored_page *found)
{
    const char *hash = strrchr(name, '#');
    return hash && find_page(db, arena_copy(db->arena, name, (size_t)(hash - name)), lang, found);
}

bool page_store_open(struct db *db, const char *name, const char *lang, struct excerpt *excerpt)
{
    struct stored_page stored = {0};
    if (!page_store_exists(db))
        return false;
    if (!find_page_of_section(db, name, lang, &stored)) {
        if (!find_page(db, name, lang, &stored))
            return false;
        *excerpt = excerpt_of_page(&stored.page);
        read_sections(db, stored.first, stored.end, true, SIZE_MAX, excerpt);
        return true;
    }
    const char *label = decoded(db->arena, strrchr(name, '#') + 1);
    const struct strings labels = read_labels(db, &stored, stored.end);
    for (size_t i = 0; i < labels.count; i++)
        if (str_eq(decoded(db->arena, labels.items[i]), label))
            return read_excerpt(db, &stored, stored.first + i, SIZE_MAX, excerpt);
    return false;
}

struct strings page_store_names(struct db *db, const char *name)
{
    struct stored_page stored = {0};
    struct strings names = {0};
    if (!page_store_exists(db))
        return names;
    if (!find_page_of_section(db, name, NULL, &stored))
        return db_column(db, "SELECT path FROM page", NULL);
    const struct strings labels = read_labels(db, &stored, stored.end);
    VEC_EACH (label, &labels)
        strings_add(db->arena, &names, arena_printf(db->arena, "%s#%s", stored.page.path, *label));
    return names;
}
