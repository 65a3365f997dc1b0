#include "pack/text_file.h"

#include "base/map.h"
#include "pack/markdown.h"
#include "pack/schema.h"

#include <string.h>

static const struct field front_matter[] = {
    {.name = "title", .type = FIELD_TEXT},
    {.name = "keywords", .type = FIELD_TEXT, .is_list = true},
    {.name = "phrasings", .type = FIELD_TEXT, .is_list = true},
    {.name = "source", .type = FIELD_WORD},
    {.name = "core", .type = FIELD_WORD},
    {.name = "reviewed", .type = FIELD_FLAG},
    {0},
};

/* Indexes of the two "---" lines. Without front matter both are the count of lines. */
struct rules {
    size_t opening;
    size_t closing;
};

static bool is_rule(struct arena *arena, const char *line)
{
    return str_after(line, "---") && str_eq(str_trim(arena, line), "---");
}

static struct rules find_rules(struct arena *arena, const struct strings *lines)
{
    struct rules rules = {0, lines->count};
    while (rules.opening < lines->count && !*str_trim(arena, lines->items[rules.opening]))
        rules.opening++;
    if (rules.opening == lines->count || !is_rule(arena, lines->items[rules.opening]))
        return (struct rules){lines->count, lines->count};
    for (rules.closing = rules.opening + 1; rules.closing < lines->count; rules.closing++)
        if (is_rule(arena, lines->items[rules.closing]))
            break;
    return rules;
}

static const char *join_lines(struct arena *arena, const struct strings *lines, size_t from,
                              size_t until)
{
    struct buf text = {.arena = arena};
    for (size_t i = from; i < until; i++)
        buf_printf(&text, "%s\n", lines->items[i]);
    return buf_text(&text);
}

bool text_file_read(struct reader *reader, const char *path, const char *lang, struct text *text)
{
    struct arena *arena = reader->arena;
    const char *content = reader_text(reader, path, lang);
    if (!content)
        return false;
    const struct strings lines = str_lines(arena, content);
    const struct rules rules = find_rules(arena, &lines);
    if (rules.opening < lines.count && rules.closing == lines.count) {
        reader_problem(reader, (struct place){path, rules.opening + 1},
                       "the front matter is never closed with '---'");
        return false;
    }
    json_t *keys =
        schema_read(reader, (struct place){path, rules.opening + 2},
                    join_lines(arena, &lines, rules.opening + 1, rules.closing), front_matter);
    *text = (struct text){
        .lang = lang,
        .title = json_get_text(arena, keys, "title"),
        .keywords = json_get_texts(arena, keys, "keywords"),
        .phrasings = json_get_texts(arena, keys, "phrasings"),
        .path = path,
        .source = json_get_text(arena, keys, "source"),
        .core = json_get_text(arena, keys, "core"),
        .is_unreviewed = json_get_flag(keys, "reviewed") == 0,
    };
    json_decref(keys);

    const size_t first = rules.opening < lines.count ? rules.closing + 1 : 0;
    struct doc *body = markdown_read(reader, (struct place){path, first + 1},
                                     join_lines(arena, &lines, first, lines.count));
    text->body = body->children.count ? body : NULL;
    text->stamp = text_file_stamp(arena, text);
    return true;
}

const char *text_file_stamp(struct arena *arena, const struct text *text)
{
    /* Of the parsed text, so that line ends and wrapping do not change it. */
    const struct doc *body = text->body ? text->body : doc_add(arena, NULL, DOC_GROUP);
    const char *whole =
        arena_printf(arena, "%s\n%s", text->title ? text->title : "", doc_encode(arena, body));
    return arena_printf(arena, "%08x", map_hash(whole));
}

const char *text_file_stamped(struct arena *arena, const char *content, const char *key,
                              const char *stamp)
{
    const struct strings lines = str_lines(arena, content);
    const struct rules rules = find_rules(arena, &lines);
    struct buf stamped = {.arena = arena};
    buf_printf(&stamped, "---\n%s: \"%s\"\n", key, stamp);
    if (rules.closing == lines.count)
        return arena_printf(arena, "%s---\n%s", buf_text(&stamped), content);
    for (size_t i = rules.opening + 1; i < lines.count; i++)
        if (i > rules.closing || !str_after(lines.items[i], arena_printf(arena, "%s:", key)))
            buf_printf(&stamped, "%s\n", lines.items[i]);
    return buf_text(&stamped);
}
