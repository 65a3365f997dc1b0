/* Tables, and the blocks of code that highlighters often wrap in one. */
#include "import/cells.h"
#include "import/html_reader.h"
#include "import/tree.h"
#include "text/unicode.h"

#include <string.h>

enum { NO_BREAK_SPACE = 0xA0, ZERO_WIDTH_SPACE = 0x200B, WRAPPERS = 8 };

static void add_code(struct buf *code, const struct element *element)
{
    const char *text = element->text ? element->text : "";
    for (UChar32 character; (character = unicode_next(&text));)
        if (character != ZERO_WIDTH_SPACE && character != '\r')
            unicode_put(code, character == NO_BREAK_SPACE ? ' ' : character);
    VEC_EACH (child, &element->children) {
        const size_t start = code->length;
        const char *next =
            child + 1 < element->children.items + element->children.count ? child[1]->text : NULL;
        add_code(code, *child);
        const bool is_ended = code->length > start && code->bytes[code->length - 1] == '\n';
        if (element_is(*child, " br div p li ") && !is_ended && !str_after(next, "\n"))
            buf_putc(code, '\n');
    }
}

const char *html_code_text(struct arena *arena, const struct element *element)
{
    struct buf code = {.arena = arena};
    add_code(&code, element);
    return buf_text(&code);
}

/* It is named on the <code> inside, or on the block or one of its wrappers. */
static const char *language_of(struct arena *arena, const struct element *pre)
{
    static const char *const prefixes[] = {"language-", "highlight-", "lang-",
                                           "mw-highlight-lang-"};
    const struct element *element = element_find(pre, " code ");
    element = element ? element : pre;
    for (int up = 0; element && up < WRAPPERS; up++, element = element->parent) {
        const struct strings classes = str_split(arena, element_attribute(element, "class"), " ");
        VEC_EACH (class, &classes)
            for (size_t i = 0; i < COUNT_OF(prefixes); i++)
                if (str_after(*class, prefixes[i]))
                    return str_after(*class, prefixes[i]);
    }
    return NULL;
}

void html_read_code(struct html_reader *reader, const struct element *pre)
{
    struct arena scratch = {0};
    tree_code(reader->arena, reader->flow->parent,
              flow_language(&scratch, language_of(&scratch, pre)), html_code_text(&scratch, pre));
    arena_release(&scratch);
}

static size_t span_of(const struct element *cell, const char *attribute, size_t most)
{
    const char *given = element_attribute(cell, attribute);
    int64_t span = 1;
    if (!given || !str_to_number(given, &span) || span < 1)
        return 1;
    return (size_t)span < most ? (size_t)span : most;
}

/* Some editors have no header cells, only bold ones. */
static bool is_header(const struct element *row, const struct elements *cells)
{
    VEC_EACH (cell, cells) {
        const struct element *bold = element_find(*cell, " b strong ");
        if (!element_is(*cell, " th ") && (*cell)->letters != (bold ? bold->letters : 0))
            return element_is(row->parent, " thead ");
    }
    return row->letters > 0;
}

static bool is_layout(const struct element *table, const struct elements *rows)
{
    if (element_is(table, " role=presentation ") || element_find(table, " h1 h2 table "))
        return true;
    return !element_find(table, " th ") && (rows->count < 2 || element_find(table, " h3 h4 "));
}

void html_read_table(struct html_reader *reader, const struct element *table)
{
    struct arena *arena = reader->arena;
    struct elements rows = {0};
    element_collect(arena, table, " tr ", &rows);
    if (is_layout(table, &rows)) {
        html_read_children(reader, table);
        return;
    }
    tree_label(arena, reader->flow->parent,
               html_read_text(reader, element_find(table, " caption ")));
    struct cells cells = {.arena = arena};
    reader->is_in_cell = true;
    for (size_t row = 0; row < rows.count; row++) {
        struct elements found = {0};
        element_collect(arena, rows.items[row], " td th ", &found);
        const bool may_head =
            row == 0 || (row == cells.header_rows && !element_find(rows.items[row], " td "));
        if (may_head && is_header(rows.items[row], &found))
            cells.header_rows++;
        VEC_EACH (cell, &found) {
            struct doc *content = doc_add(arena, NULL, DOC_GROUP);
            html_read_blocks(reader, *cell, content);
            cells_add(&cells, row, span_of(*cell, "rowspan", rows.count - row),
                      span_of(*cell, "colspan", CELLS_MAX_COLUMNS), content);
        }
    }
    reader->is_in_cell = false;
    cells_finish(&cells, reader->flow->parent);
}
