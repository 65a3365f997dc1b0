/* draft_finish: from a tree to the sections of a page. */
#include "import/dialect.h"
#include "import/path.h"
#include "import/tree.h"

#include <ctype.h>
#include <string.h>

struct cutter {
    struct arena *arena;
    struct site_page page;
    struct anchors anchors;
    size_t current; /* the section that takes the next block */
    int floor;      /* the level of the entry being read, or 0 */
};

static void reserve_anchors(struct cutter *cutter, const struct doc *doc)
{
    if (doc->kind == DOC_HEADING && !str_empty(tree_heading_anchor(doc)))
        anchors_reserve(&cutter->anchors, tree_heading_anchor(doc));
    VEC_EACH (child, &doc->children)
        reserve_anchors(cutter, *child);
}

static const char *take_anchor(struct cutter *cutter, const struct doc *heading, const char *title)
{
    const char *anchor = tree_heading_anchor(heading);
    if (!anchor)
        return anchors_next(&cutter->anchors, title);
    return *anchor ? anchor : NULL;
}

/* Headings inside a list or a quote start no section, but use up an anchor. */
static void pass_headings(struct cutter *cutter, struct doc *doc)
{
    if (doc->kind == DOC_HEADING) {
        take_anchor(cutter, doc, tree_text(cutter->arena, doc));
        doc->info = "";
    }
    VEC_EACH (child, &doc->children)
        pass_headings(cutter, *child);
}

/* The renderer takes groups only as list items, so others give way to their blocks. */
static void add_flat(struct arena *arena, struct doc *parent, struct doc *block)
{
    const bool is_list = parent->kind == DOC_BULLETS || parent->kind == DOC_NUMBERED;
    const bool dissolves = block->kind == DOC_GROUP && !is_list;
    if (!dissolves)
        *VEC_ADD(arena, &parent->children) = block;
    if (block->kind != DOC_GROUP && block->kind != DOC_QUOTE && block->kind != DOC_BULLETS &&
        block->kind != DOC_NUMBERED)
        return;
    const struct doc old = *block;
    block->children.items = NULL;
    block->children.count = 0;
    VEC_EACH (child, &old.children)
        add_flat(arena, dissolves ? parent : block, *child);
}

static void start_section(struct cutter *cutter, const struct doc *heading)
{
    const struct section above = cutter->page.sections.items[cutter->current];
    const char *title = tree_text(cutter->arena, heading);
    const char *anchor = take_anchor(cutter, heading, title);
    const int level = tree_heading_level(heading);
    if (!*title)
        return;
    cutter->current = cutter->page.sections.count;
    *VEC_ADD(cutter->arena, &cutter->page.sections) =
        (struct section){.title = title,
                         .anchor = anchor || level ? anchor : above.anchor,
                         .level = level ? cutter->floor + level : above.level + 1,
                         .body = doc_add(cutter->arena, NULL, DOC_GROUP)};
}

static void cut(struct cutter *cutter, struct doc *doc)
{
    if (tree_is_entry(doc)) {
        const size_t current = cutter->current;
        const int floor = cutter->floor;
        cutter->floor = cutter->page.sections.items[current].level + 1;
        VEC_EACH (child, &doc->children)
            cut(cutter, *child);
        cutter->current = current;
        cutter->floor = floor;
    } else if (doc->kind == DOC_GROUP) {
        VEC_EACH (child, &doc->children)
            cut(cutter, *child);
    } else if (doc->kind == DOC_HEADING) {
        start_section(cutter, doc);
    } else {
        pass_headings(cutter, doc);
        add_flat(cutter->arena, cutter->page.sections.items[cutter->current].body, doc);
    }
}

static const char *title_of(const struct draft *draft, const struct site_page *page)
{
    if (!str_empty(draft->title))
        return draft->title;
    const char *listed = draft->layout ? layout_title(draft->layout, draft->path) : NULL;
    const struct section *first = page->sections.items;
    first += !first->title && page->sections.count > 1;
    if (first->level == 1)
        return first->title;
    if (!str_empty(listed))
        return listed;
    if (first == page->sections.items && first->title)
        return first->title;
    const char *stem = path_stem(draft->arena, draft->path);
    if (layout_name_language(draft->arena, draft->path))
        stem = path_stem(draft->arena, stem);
    if (str_ends(stem, "/index") || str_ends(stem, "/_index") || str_ends(stem, "/README"))
        stem = path_folder(draft->arena, stem);
    char *name = arena_strdup(draft->arena, path_name(stem));
    for (char *mark = name; (mark = strpbrk(mark, "-_"));)
        *mark = ' ';
    *name = (char)toupper((unsigned char)*name);
    return name;
}

void draft_finish(struct draft *draft)
{
    struct arena *arena = draft->arena;
    struct cutter cutter = {.arena = arena,
                            .page = {.path = draft->path, .lang = draft->lang, .url = draft->url},
                            .anchors = {.taken.arena = arena, .generator = draft->generator}};
    struct site_page *page = &cutter.page;
    if (draft->layout && draft->layout->url_style == URLS_SOURCES &&
        draft->generator != GENERATOR_NONE)
        cutter.anchors.generator = GENERATOR_UNKNOWN;
    cutter.anchors.keeps_unicode = draft->layout && draft->layout->keeps_unicode;
    VEC_ADD(arena, &page->sections)->body = doc_add(arena, NULL, DOC_GROUP);
    reserve_anchors(&cutter, draft->body);
    cut(&cutter, draft->body);
    if (!page->sections.items[0].body->children.count) {
        page->sections.items++;
        page->sections.count--;
    }
    if (draft->is_left_out || !page->sections.count) {
        draft->import->left_out++;
        return;
    }
    page->title = title_of(draft, page);
    if (!page->url && draft->layout)
        page->url = layout_url(draft->layout, draft->generator, draft->path, draft->slug);
    *VEC_ADD(arena, &draft->import->pages) = *page;
}
