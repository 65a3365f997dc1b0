/* What concerns an HTML page as a whole: whether it is one, its title, language and address. */
#include "import/html.h"

#include "import/html_content.h"
#include "import/path.h"
#include "import/tree.h"
#include "text/unicode.h"

#include <string.h>

enum { LONGEST_REDIRECT_DELAY = 10, LONGEST_LANGUAGE = 3 };

bool html_is_generated(struct arena *arena, const char *path)
{
    static const char *const names[] = {"genindex", "modindex",   "py-modindex", "search", "404",
                                        "print",    "print_page", "toc",         NULL};
    static const char *const folders[] = {"_modules", "_print", "_sources", "_static", NULL};
    const struct strings parts = str_split(arena, unicode_fold(arena, path_stem(arena, path)), "/");
    VEC_EACH (part, &parts)
        if (str_listed(folders, *part))
            return true;
    size_t count = parts.count;
    count -= count > 0 && str_eq(parts.items[count - 1], "index");
    return count > 0 && (str_listed(names, parts.items[count - 1]) ||
                         str_after(parts.items[count - 1], "genindex-"));
}

/* The first element with this tag whose attribute `name` is `value`, or NULL. */
static const struct element *declaration(struct arena *arena, const struct element *document,
                                         const char *tag, const char *name, const char *value)
{
    struct elements found = {0};
    element_collect(arena, document, tag, &found);
    VEC_EACH (element, &found) {
        const char *given = element_attribute(*element, name);
        if (given && strcasecmp(given, value) == 0)
            return *element;
    }
    return NULL;
}

const char *html_redirect(struct arena *arena, const struct element *document)
{
    const struct element *meta = declaration(arena, document, " meta ", "http-equiv", "refresh");
    const char *content = meta ? element_attribute(meta, "content") : NULL;
    int64_t delay = 0;
    if (!content || element_is(meta->parent, " noscript ") || !strchr(content, '=') ||
        (str_scan_number(&content, &delay) && delay > LONGEST_REDIRECT_DELAY))
        return NULL;
    content = strchr(content, '=') + 1;
    return str_until(arena, content + strspn(content, " '\""), "'\"");
}

/* Themes call every page English, so the page is believed only if its folder agrees. */
static void take_language(struct draft *draft, struct arena *scratch,
                          const struct element *document)
{
    const struct element *html = element_find(document, " html ");
    const char *declared = html ? element_attribute(html, "lang") : NULL;
    if (!declared)
        return;
    declared = unicode_fold(scratch, declared);
    const char *lang = str_until(scratch, declared, "-_");
    const struct strings parts = str_split(scratch, unicode_fold(scratch, draft->path), "/.");
    if (strlen(lang) <= LONGEST_LANGUAGE &&
        (strings_has(&parts, lang) || strings_has(&parts, declared)))
        draft->lang = arena_strdup(draft->arena, lang);
}

static void take_address(struct draft *draft, struct arena *scratch, const struct element *document)
{
    if (!draft->url && draft->layout)
        draft->url = layout_url(draft->layout, GENERATOR_NONE, draft->path, NULL);
    const struct element *link = declaration(scratch, document, " link ", "rel", "canonical");
    const char *canonical = link ? element_attribute(link, "href") : NULL;
    if (!draft->url && canonical && import_is_address(canonical))
        draft->url = unicode_printable(draft->arena, canonical);
}

static const char *line_of(struct draft *draft, struct element *element)
{
    struct flow flow = {.arena = draft->arena, .line = doc_add(draft->arena, NULL, DOC_PARAGRAPH)};
    if (element) {
        html_drop_controls(element);
        html_read_element(draft, &flow, 0, element);
    }
    return tree_text(draft->arena, flow.line);
}

/* The <title> without the name of the site. */
static const char *window_title(struct draft *draft, const struct element *document)
{
    static const char *const dividers[] = {" — ", " – ", " | ", " - ", " · ", " :: ", " ["};
    const struct element *head = element_find(document, " head ");
    char *title =
        arena_strdup(draft->arena, line_of(draft, element_find(head ? head : document, " title ")));
    char *last = NULL;
    for (size_t i = 0; i < COUNT_OF(dividers) && !last; i++)
        for (char *at = title; (at = strstr(at, dividers[i])); at++)
            last = at;
    if (last)
        *last = '\0';
    return title;
}

void html_import_document(struct draft *draft, struct element *document)
{
    struct arena scratch = {0};
    draft->generator = GENERATOR_NONE;
    draft->is_left_out =
        html_is_generated(&scratch, draft->path) || html_redirect(&scratch, document);
    if (!draft->is_left_out) {
        if (document->height > HTML_MAX_DEPTH)
            draft_warn(draft, "elements are nested more than %d deep; the rest is not read",
                       HTML_MAX_DEPTH);
        take_language(draft, &scratch, document);
        take_address(draft, &scratch, document);
        const char *outer = line_of(draft, element_find(document, " #firstHeading #title-text "));
        const char *window = window_title(draft, document);
        const struct element *content = html_content(&scratch, document);
        const char *inner = line_of(draft, element_find(content, " h1 "));
        draft->title = *outer ? outer : *inner ? inner : window;
        html_read_element(draft, &(struct flow){.arena = draft->arena, .parent = draft->body}, 0,
                          content);
    }
    arena_release(&scratch);
}

void html_import(struct draft *draft, const char *text)
{
    struct arena scratch = {0};
    html_import_document(draft, html_parse(&scratch, text));
    arena_release(&scratch);
}

void html_read(struct draft *draft, struct doc *parent, int depth, const char *text)
{
    struct arena scratch = {0};
    struct element *document = html_parse(&scratch, arena_printf(&scratch, "<body>%s", text));
    html_drop_controls(document);
    html_read_element(draft, &(struct flow){.arena = draft->arena, .parent = parent}, depth,
                      document);
    arena_release(&scratch);
}
