#include "import/markdown.h"

#include "import/md.h"

#include <ctype.h>
#include <string.h>

static bool is_delimiter(const char *line, const char *marks)
{
    const char *rest = str_after(line, marks);
    return rest && (!*md_content(rest) || *md_content(rest) == '\n');
}

/* The line that closes the front matter of `text`, or NULL if it has none. */
static const char *front_matter_end(const char *text)
{
    const char *marks = *text == '+' ? "+++" : "---";
    if (!is_delimiter(text, marks))
        return NULL;
    bool has_key = false;
    for (const char *line = text; (line = strchr(line, '\n')) && line++;) {
        if (is_delimiter(line, marks) || is_delimiter(line, "..."))
            return line;
        /* A page may also start with a rule, and go on with prose. */
        const char *name = md_content(line);
        const char *sign = md_content(name + strcspn(name, " :=\n"));
        has_key |= *sign == ':' || *sign == '=';
        if (!has_key && *name != '\n' && *name != '#' && *name != '[')
            return NULL;
    }
    return NULL;
}

const char *md_after_front_matter(const char *text)
{
    const char *end = front_matter_end(text + strspn(text, "\n"));
    return end ? end + strcspn(end, "\n") : text;
}

static void read_front_matter(struct md *md, const char *text)
{
    static const char *const scopes[] = {"myst.substitutions.", "substitutions.", "params."};
    struct draft *draft = md->draft;
    text += strspn(text, "\n");
    const char *end = front_matter_end(text);
    if (!end)
        return;
    const char *source = arena_copy(md->arena, text + 3, (size_t)(end - text) - 3);
    const struct keys keys =
        *text == '+' ? keys_from_assignments(md->arena, source) : keys_from_yaml(md->arena, source);
    VEC_EACH (key, &keys) {
        const char *name = key->path;
        for (size_t i = 0; i < COUNT_OF(scopes); i++)
            name = str_after(name, scopes[i]) ? str_after(name, scopes[i]) : name;
        map_put(&md->variables, name)->value = (void *)key->value;
    }
    /* An unquoted colon makes the YAML invalid, and cuts the title short. */
    const char *line = str_after(strstr(source, "\ntitle: "), "\ntitle: ");
    const char *title = keys_get(&keys, "title");
    if (line && !strchr("\"'>|\n", *md_content(line)) &&
        (!title || strstr(str_until(md->arena, line, "\n"), ": ")))
        title = str_until(md->arena, line, "\n");
    title = title ? title : keys_get(&keys, "sidebar_label");
    draft->title =
        title ? md_plain(md, str_until(md->arena, md_clean(md->arena, title), "\n")) : NULL;
    draft->is_left_out = keys_is_true(keys_get(&keys, "draft")) ||
                         keys_is_true(keys_get(&keys, "headless")) ||
                         keys_is_true(keys_get(&keys, "search.exclude")) ||
                         keys_is_false(keys_get(&keys, "published"));
    draft->slug = layout_slug(md->arena, draft->generator, &keys);
}

void md_read(struct md *md, const char *text, struct doc *parent)
{
    md_blocks(md, md_scan(md, md_include(md, md_clean(md->arena, text))), parent);
}

void markdown_import(struct draft *draft, const char *text)
{
    struct arena *arena = draft->arena;
    struct md md = {.draft = draft,
                    .arena = arena,
                    .variables.arena = arena,
                    .links.arena = arena,
                    .footnotes.arena = arena,
                    .is_mdx = draft->generator == GENERATOR_DOCUSAURUS ||
                              strcasestr(draft->path, ".mdx")};
    md.indent_is_layout = md.is_mdx;
    read_front_matter(&md, text);
    if (draft->layout)
        draft->url = layout_url(draft->layout, draft->generator, draft->path, draft->slug);
    if (!draft->is_left_out)
        md_read(&md, md_after_front_matter(text), draft->body);
    if (md.wasted >= MD_PATIENCE)
        draft_warn(draft, "too much markup is never closed; the rest of it is kept as text");
}
