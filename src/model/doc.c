#include "model/doc.h"

#include "model/json.h"
#include "text/unicode.h"

#include <string.h>

/* These names are stored in indexes: add, never change. */
static const char *const kind_names[] = {
    [DOC_GROUP] = "group", [DOC_PARAGRAPH] = "p",     [DOC_HEADING] = "h", [DOC_BLOCK] = "pre",
    [DOC_BULLETS] = "ul",  [DOC_NUMBERED] = "ol",     [DOC_QUOTE] = "q",   [DOC_TABLE] = "table",
    [DOC_ROW] = "tr",      [DOC_VARIANT] = "variant", [DOC_TEXT] = "t",    [DOC_CODE] = "code",
    [DOC_STRONG] = "b",    [DOC_EMPHASIS] = "i",      [DOC_LINK] = "a",
};

struct doc *doc_add(struct arena *arena, struct doc *parent, enum doc_kind kind)
{
    struct doc *doc = arena_alloc(arena, sizeof *doc);
    *doc = (struct doc){.kind = kind, .text = "", .info = ""};
    if (parent)
        *VEC_ADD(arena, &parent->children) = doc;
    return doc;
}

static json_t *to_json(const struct doc *doc)
{
    json_t *array = json_pack("[sss]", kind_names[doc->kind], doc->text, doc->info);
    VEC_EACH (child, &doc->children)
        json_array_append_new(array, to_json(*child));
    return array;
}

const char *doc_encode(struct arena *arena, const struct doc *doc)
{
    return json_finish(arena, to_json(doc));
}

/* jansson took a quarter of a question's time here, so this reads the arrays and the usual strings
 * itself. */
static bool skip(const char **cursor, char wanted)
{
    *cursor += **cursor == wanted ? 0 : strspn(*cursor, " \t\r\n");
    return **cursor == wanted && ++*cursor;
}

static const char *read_string(struct arena *arena, const char **cursor)
{
    if (!skip(cursor, '"'))
        return NULL;
    const char *start = *cursor;
    const char *end = start + strcspn(start, "\"\\");
    const bool is_plain = *end == '"';
    while (*end == '\\' && end[1])
        end += 2 + strcspn(end + 2, "\"\\");
    if (*end != '"')
        return NULL;
    *cursor = end + 1;
    if (is_plain)
        return end == start ? "" : arena_copy(arena, start, (size_t)(end - start));
    json_t *string = json_loadb(start - 1, (size_t)(end - start) + 2, JSON_DECODE_ANY, NULL);
    const char *text = arena_strdup(arena, json_string_value(string));
    json_decref(string);
    return text;
}

static struct doc *read_doc(struct arena *arena, const char **cursor, struct doc *parent, int depth)
{
    const char *name = skip(cursor, '[') ? read_string(arena, cursor) : NULL;
    size_t kind = 0;
    while (kind < COUNT_OF(kind_names) && !str_eq(name, kind_names[kind]))
        kind++;
    if (kind == COUNT_OF(kind_names) || depth > 2 * DOC_MAX_DEPTH)
        return NULL;
    struct doc *doc = doc_add(arena, parent, (enum doc_kind)kind);
    doc->text = skip(cursor, ',') ? read_string(arena, cursor) : NULL;
    doc->info = skip(cursor, ',') ? read_string(arena, cursor) : NULL;
    while (skip(cursor, ','))
        if (!read_doc(arena, cursor, doc, depth + 1))
            return NULL;
    return doc->text && doc->info && skip(cursor, ']') ? doc : NULL;
}

struct doc *doc_decode(struct arena *arena, const char *stored)
{
    struct doc *doc = stored && unicode_is_valid(stored) ? read_doc(arena, &stored, NULL, 0) : NULL;
    return doc && skip(&stored, '\0') ? doc : NULL;
}

void doc_flatten(const struct doc *doc, struct buf *prose, struct buf *code)
{
    if (*doc->text)
        buf_join(doc->kind == DOC_TEXT ? prose : code, "\n", doc->text);
    VEC_EACH (child, &doc->children)
        doc_flatten(*child, prose, code);
}
