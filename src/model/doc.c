#include "model/doc.h"

#include "model/json.h"

enum { FIRST_CHILD = 3 };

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

static struct doc *from_json(struct arena *arena, const json_t *array, struct doc *parent,
                             int depth)
{
    const char *name = json_string_value(json_array_get(array, 0));
    size_t kind = 0;
    while (kind < COUNT_OF(kind_names) && !str_eq(name, kind_names[kind]))
        kind++;
    if (kind == COUNT_OF(kind_names) || depth > 2 * DOC_MAX_DEPTH)
        return NULL;
    struct doc *doc = doc_add(arena, parent, (enum doc_kind)kind);
    doc->text = arena_strdup(arena, json_string_value(json_array_get(array, 1)));
    doc->info = arena_strdup(arena, json_string_value(json_array_get(array, 2)));
    for (size_t i = FIRST_CHILD; i < json_array_size(array); i++)
        if (!from_json(arena, json_array_get(array, i), doc, depth + 1))
            return NULL;
    return doc->text && doc->info ? doc : NULL;
}

struct doc *doc_decode(struct arena *arena, const char *stored)
{
    json_t *array = json_loads(stored, 0, NULL);
    struct doc *doc = from_json(arena, array, NULL, 0);
    json_decref(array);
    return doc;
}

void doc_flatten(const struct doc *doc, struct buf *prose, struct buf *code)
{
    if (*doc->text)
        buf_join(doc->kind == DOC_TEXT ? prose : code, "\n", doc->text);
    VEC_EACH (child, &doc->children)
        doc_flatten(*child, prose, code);
}
