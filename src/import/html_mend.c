#include "import/html_mend.h"

#include "base/buf.h"
#include "base/str.h"
#include "text/unicode.h"

#include <cmark.h>
#include <ctype.h>
#include <libxml/HTMLparser.h>
#include <string.h>

enum { LONGEST_ENTITY = 32, LONGEST_NAME = 16 };

static const char *const newer_tags[] = {"article", "aside", "details", "figure", "footer",
                                         "header",  "main",  "mark",    "nav",    "section",
                                         "summary", "wbr",   NULL};
/* In code, these are words rather than the tags of that name. */
static const char *const wordy_tags[] = {"address", "base",   "dir",   "input",  "label", "link",
                                         "object",  "option", "param", "script", "title", NULL};

/* libxml2 knows only the entities of HTML 4. cmark has them all, and spells out the others. */
static const char *without_new_entities(struct arena *arena, const char *text)
{
    struct buf out = {.arena = arena};
    for (const char *at; (at = strchr(text, '&'));) {
        size_t length = 1;
        while (length < LONGEST_ENTITY && isalnum((unsigned char)at[length]))
            length++;
        buf_add(&out, text, (size_t)(at - text));
        text = at + length;
        if (*text != ';' || htmlEntityLookup((xmlChar *)arena_copy(arena, at + 1, length - 1))) {
            buf_add(&out, at, length);
            continue;
        }
        text++;
        cmark_node *root = cmark_parse_document(at, length + 1, CMARK_OPT_DEFAULT);
        const char *meaning =
            cmark_node_get_literal(cmark_node_first_child(cmark_node_first_child(root)));
        for (UChar32 character; meaning && (character = unicode_next(&meaning));)
            buf_printf(&out, "&#%d;", character);
        cmark_node_free(root);
    }
    buf_puts(&out, text);
    return buf_text(&out);
}

/* Whether the `<` that `name` follows starts such a thing as <user> or <job id>. */
static bool is_placeholder(const char *at, const char *name)
{
    const bool is_tag = str_listed(newer_tags, name) ||
                        (htmlTagLookup((const xmlChar *)name) && !str_listed(wordy_tags, name));
    const char *end = at + 1 + strcspn(at + 1, "<>=\n");
    return *name && *end == '>' && (!is_tag || strchr("_-.", at[1 + strlen(name)]));
}

/* A browser drops the <user> of `rm -r /scratch/<user>`, and what is left does harm. */
static const char *with_placeholders(struct arena *arena, const char *text)
{
    struct buf out = {.arena = arena};
    bool is_code = false;
    for (const char *at; (at = strchr(text, '<')); text = at + 1) {
        const bool is_closing = at[1] == '/';
        const char *start = at + 1 + is_closing;
        char name[LONGEST_NAME + 1] = "";
        for (size_t i = 0; i < LONGEST_NAME && isalnum((unsigned char)start[i]); i++)
            name[i] = (char)tolower((unsigned char)start[i]);
        buf_add(&out, text, (size_t)(at - text));
        buf_puts(&out, is_code && !is_closing && is_placeholder(at, name) ? "&lt;" : "<");
        if (str_eq(name, "pre") || str_eq(name, "code") || (is_closing && str_eq(name, "script")))
            is_code = !is_closing;
    }
    buf_puts(&out, text);
    return buf_text(&out);
}

const char *html_mend(struct arena *arena, const char *text)
{
    return without_new_entities(arena, with_placeholders(arena, text));
}
