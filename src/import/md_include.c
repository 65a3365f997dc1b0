#include "import/md.h"
#include "import/path.h"

#include <ctype.h>
#include <string.h>

static const char scissors[] = "8<-";

const char *md_variable(struct md *md, const char *name)
{
    static const char *const scopes[] = {"config.extra.", "extra.",       "page.meta.", "page.",
                                         "config.",       "frontMatter.", "site."};
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
        name = str_after(name, scopes[i]) ? str_after(name, scopes[i]) : name;
    const char *value = map_get(&md->variables, name);
    if (!value && md->draft->layout)
        value = map_get(&md->draft->layout->variables, name);
    md->wasted += value ? strlen(value) : 0; /* a long value used often would fill the memory */
    return value && md->wasted < MD_PATIENCE ? md_clean(md->arena, value) : NULL;
}

/* "--8<-- [start:name]" or "ANCHOR: name", and the like for the end. Gives the name, or NULL. */
static const char *section_mark(struct md *md, const char *line, bool is_start)
{
    const char *mark = strstr(line, scissors) ? (is_start ? "[start:" : "[end:")
                                              : (is_start ? "ANCHOR:" : "ANCHOR_END:");
    const char *name = str_after(strstr(line, mark), mark);
    return name ? str_until(md->arena, md_content(name), "] ") : NULL;
}

/* The part of `text` that "", "3", "3:9", ":9" or the name of a section selects. */
static const char *select_part(struct md *md, const char *text, const char *part, bool is_mdbook)
{
    int64_t first = 1;
    int64_t last = INT64_MAX;
    const char *at = part;
    if (str_scan_number(&at, &first) && !*at && is_mdbook)
        last = first;
    if (*at == ':' && at++)
        str_scan_number(&at, &last);
    const bool is_named = at == part && *part;
    const struct strings lines = str_lines(md->arena, text);
    struct buf selected = {.arena = md->arena};
    bool is_inside = false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *start = section_mark(md, lines.items[i], true);
        const char *end = section_mark(md, lines.items[i], false);
        is_inside = str_eq(start, part) || (is_inside && !str_eq(end, part));
        if (!start && !end && (is_named ? is_inside : (int64_t)i >= first - 1 && (int64_t)i < last))
            buf_printf(&selected, "%s\n", lines.items[i]);
    }
    return buf_text(&selected);
}

/* Appends the file that "name[:part]" selects, each further line after `prefix`. */
static void add_file(struct md *md, struct buf *out, const char *target, const char *prefix,
                     bool is_mdbook)
{
    if (import_is_address(target)) {
        draft_warn(md->draft, "'%s' is not included: it is an address", target);
        return;
    }
    const char *name = str_until(md->arena, target, ":");
    const char *text = draft_include(md->draft, name);
    if (!text)
        return;
    const char *part = target + strlen(name) + (target[strlen(name)] == ':');
    text = md_clean(md->arena, text);
    if (!*part && strstr(path_name(name), ".md"))
        text = md_after_front_matter(text);
    const struct strings lines =
        str_lines(md->arena, md_include(md, select_part(md, text, part, is_mdbook)));
    VEC_EACH (line, &lines) {
        md->wasted += strlen(prefix);
        if (line > lines.items)
            buf_printf(out, "\n%s", md->wasted < MD_PATIENCE ? prefix : "");
        buf_puts(out, *line);
    }
    draft_include_end(md->draft);
}

/* The file that the inside of {{...}} or {%...%} includes, or NULL. */
static const char *included_by(struct md *md, const char *inside)
{
    const char *name = inside + strspn(inside, "<%#-! \n");
    const char *word = str_until(md->arena, name, " \n");
    const char *arguments = name + strlen(word) + strspn(name + strlen(word), " \n");
    if (!md_is_one_of(word, "include include-markdown include_relative rustdoc_include playground "
                            "readfile insert") ||
        md_attribute(md, arguments, "content"))
        return NULL;
    const char *file = md_attribute(md, arguments, "file");
    return file ? file : md_argument(md, arguments);
}

/* Gives what follows the {{...}}, {%...%} or {!...!} at `at` if it replaced it, else NULL. */
static const char *add_braces(struct md *md, struct buf *out, const char *at, const char *prefix)
{
    const char closing[] = {(char)(at[1] == '{' ? '}' : at[1]), '}', '\0'};
    const char *end = at[1] && strchr("{%!", at[1]) ? md_find(md, at + 2, closing, MD_NEAR) : NULL;
    if (!end)
        return NULL;
    const char *inside = md_between(md, at + 2, end);
    const char *value = at[1] == '{' ? md_variable(md, str_until(md->arena, inside, " |")) : NULL;
    const char *file = at[1] == '!' && strchr(inside, '.') ? inside : included_by(md, inside);
    const char *setting = at[1] == '%' ? str_after(inside + strspn(inside, "- "), "set ") : NULL;
    if (value) {
        buf_puts(out, value);
    } else if (file && (at[1] != '{' || strchr("#<%", *inside))) {
        add_file(md, out, file, prefix, *inside == '#');
    } else if (setting) {
        const char *name = str_until(md->arena, setting, " =");
        map_put(&md->variables, name)->value = (void *)md_attribute(md, setting, name);
    } else {
        md->wasted += (size_t)(end - at);
        return NULL;
    }
    return end + 2;
}

/* Fumadocs' <include>file</include>. Gives what follows it, or NULL if there is none at `at`. */
static const char *add_element(struct md *md, struct buf *out, const char *at, const char *prefix)
{
    const char *rest = str_after(at, "<include");
    const char *start = rest && strchr(" >", *rest) ? md_find(md, rest, ">", MD_NEAR) : NULL;
    const char *end = start ? md_find(md, start, "</include>", MD_NEAR) : NULL;
    if (!end)
        return NULL;
    add_file(md, out, md_between(md, start + 1, end), prefix, false);
    return end + strlen("</include>");
}

/* MDX: after `import Name from './_part.mdx'`, <Name /> stands for that file. */
static void note_import(struct md *md, const char *line, struct map *parts)
{
    const char *name = str_after(line, "import ");
    const char *from = name ? strstr(name, " from ") : NULL;
    const char *file = from ? md_argument(md, from + strlen(" from ")) : NULL;
    if (file && (str_ends(file, ".md") || str_ends(file, ".mdx")))
        map_put(parts, str_until(md->arena, name, " ,"))->value =
            (void *)(str_after(file, "@site") ? str_after(file, "@site") : file);
}

/* Whether the line is PyMdown's --8<--, or stands between two of them. */
static bool add_snippet(struct md *md, struct buf *out, const char *content, const char *prefix,
                        bool *is_in_list)
{
    const char *rest = *content == '-' ? str_after(content + strspn(content, "-"), scissors) : NULL;
    const char *target = rest ? md_content(rest + strspn(rest, "-")) : content;
    if (!rest && !*is_in_list)
        return section_mark(md, content, true) || section_mark(md, content, false);
    if (rest && !*target)
        *is_in_list = !*is_in_list;
    target = rest ? md_argument(md, target) : str_trim(md->arena, target);
    if (!str_empty(target) && !strchr(";[", *target))
        add_file(md, out, target, prefix, false);
    return true;
}

const char *md_include(struct md *md, const char *text)
{
    struct buf out = {.arena = md->arena, .limit = 4 * IMPORT_FILE_LIMIT};
    struct map parts = {.arena = md->arena};
    bool is_in_list = false;
    for (const char *at = text; *at;) {
        const size_t margin = strspn(at, " \t>");
        const char *prefix = arena_copy(md->arena, at, margin < MD_NEAR ? margin : 0);
        const char *content = str_until(md->arena, at + margin, "\n");
        const char *part = *content == '<' && parts.entries.count
                               ? map_get(&parts, str_until(md->arena, content + 1, " />"))
                               : NULL;
        buf_add(&out, at, margin);
        at += margin;
        note_import(md, content, &parts);
        if (part)
            add_file(md, &out, part, prefix, false);
        if (part || add_snippet(md, &out, content, prefix, &is_in_list))
            at += strlen(content);
        const char *after = md->is_mdx ? add_element(md, &out, at, prefix) : NULL;
        at = after ? after : at;
        while (*at && *at != '\n') {
            const bool is_escaped = at > text && strchr("\\`", at[-1]) && at[1] != '{';
            const char *rest = *at == '{' && !is_escaped ? add_braces(md, &out, at, prefix) : NULL;
            const size_t plain = rest ? 0 : 1 + strcspn(at + 1, "{\n");
            buf_add(&out, at, plain);
            at = rest ? rest : at + plain;
        }
        buf_putc(&out, '\n');
        at += *at == '\n';
    }
    return buf_text(&out);
}
