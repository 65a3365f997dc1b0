#include "import/rst_site.h"

#include "base/file.h"
#include "import/draft.h"
#include "import/path.h"
#include "import/rst_lines.h"
#include "text/unicode.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/utf.h>

struct rst_site {
    struct arena *arena;
    const char *folder;
    struct map names;    /* by kind and name, alone and after the path and a newline */
    struct map pages;    /* by the path without its extension */
    struct map included; /* the same */
    struct strings excluded;
    size_t name_count;
};

/* One file on its way through the scan. */
struct scan {
    struct rst_site *site;
    struct arena *scratch;
    const char *path;
    struct strings lines;
    VEC(struct rst_definition *) labels; /* those that wait for what they are on */
};

static const char *key_of(struct arena *arena, const char *path, enum rst_name_kind kind,
                          const char *name)
{
    return arena_printf(arena, "%s\n%c%s", path, kind, name);
}

/* The first definition holds. */
static struct rst_definition *define(struct scan *scan, enum rst_name_kind kind, const char *name,
                                     bool is_shared)
{
    struct arena *arena = scan->site->arena;
    struct rst_definition *definition = arena_alloc(arena, sizeof *definition);
    definition->path = scan->path;
    for (int shared = 0; shared <= is_shared; shared++) {
        struct map_entry *entry =
            map_put(&scan->site->names, key_of(arena, shared ? "" : scan->path, kind, name));
        entry->value = entry->value ? entry->value : definition;
    }
    return definition;
}

/* `rest`, and the lines below `at` that are indented further, without options. */
static const char *continued(struct scan *scan, size_t at, const char *rest, const char *joint)
{
    struct buf text = {.arena = scan->site->arena};
    const size_t indent = rst_indent(scan->lines.items[at]);
    const char *name = NULL;
    buf_puts(&text, rest);
    if (!*rest && *joint)
        at = rst_skip_blank(&scan->lines, at + 1) - 1;
    for (const char *line; rst_indent(line = rst_line(&scan->lines, ++at)) > indent;) {
        line += rst_indent(line);
        if (str_after(line, ".. "))
            break;
        if (!rst_field(scan->scratch, line, &name))
            buf_join(&text, joint, line);
    }
    return buf_text(&text);
}

/* "U+00A9 .. a comment" as the character. */
static const char *characters(struct arena *arena, const char *codes)
{
    static const char *const prefixes[] = {"U+", "u+", "0x", "\\u", "\\x", "&#x"};
    struct buf text = {.arena = arena};
    const struct strings words = str_split(arena, codes, " ");
    for (size_t w = 0; w < words.count && !str_eq(words.items[w], ".."); w++) {
        const char *hex = NULL;
        for (size_t i = 0; i < COUNT_OF(prefixes) && !hex; i++)
            hex = str_after(words.items[w], prefixes[i]);
        const long code = strtol(hex ? hex : words.items[w], NULL, hex ? 16 : 10);
        if (code > 0 && code <= INT32_MAX && U_IS_UNICODE_CHAR(code))
            unicode_put(&text, (UChar32)code);
        else
            buf_puts(&text, words.items[w]);
    }
    return buf_text(&text);
}

static void scan_substitution(struct scan *scan, size_t at, const struct rst_markup *markup)
{
    struct rst_definition *definition = define(scan, RST_SUBSTITUTION, markup->substitution, true);
    definition->is_html = str_eq(markup->directive, "raw");
    definition->text = "";
    if (definition->is_html || str_eq(markup->directive, "replace"))
        definition->text = continued(scan, at, definition->is_html ? "" : markup->rest, " ");
    else if (str_eq(markup->directive, "unicode"))
        definition->text = characters(scan->site->arena, markup->rest);
    for (const char *line;
         str_eq(markup->directive, "image") && *(line = rst_line(&scan->lines, ++at)) == ' ';)
        if (str_after(line + rst_indent(line), ":alt: "))
            definition->text = arena_strdup(scan->site->arena, strstr(line, ": ") + 2);
}

/* The key in `pages` of what `name` means in the file at `from`. A name that starts with a slash
 * starts at the site's top, which may be above the documentation folder or inside it. */
static const char *page_key(const struct rst_site *site, struct arena *arena, const char *from,
                            const char *name)
{
    const bool is_rooted = *name == '/';
    const char *key =
        path_simplify(arena, path_join(arena, is_rooted ? "" : path_folder(arena, from), name));
    for (const char *slash = key; is_rooted && (slash = strchr(slash + 1, '/'));)
        if (str_ends(site->folder, arena_printf(arena, "/%.*s", (int)(slash - key), key)))
            return slash + 1;
    for (const char *top = from; is_rooted && *top && !map_get(&site->pages, key);) {
        top = path_folder(arena, top);
        if (map_get(&site->pages, path_join(arena, top, key)))
            return path_join(arena, top, key);
    }
    return key;
}

static void scan_markup(struct scan *scan, size_t at, const struct rst_markup *markup)
{
    struct rst_site *site = scan->site;
    if (markup->target) {
        struct rst_definition *definition = define(scan, RST_TARGET, markup->target, true);
        const char *address = continued(scan, at, markup->rest, "");
        *VEC_ADD(scan->scratch, &scan->labels) = definition;
        definition->label = arena_strdup(site->arena, markup->target);
        if (!*address)
            return;
        VEC_EACH (label, &scan->labels)
            (*label)->address = address;
    } else if (markup->substitution) {
        scan_substitution(scan, at, markup);
    } else if (str_eq(markup->directive, "role") && strchr(markup->rest, '(')) {
        define(scan, RST_ROLE, rst_name(site->arena, str_until(site->arena, markup->rest, "(")),
               true)
            ->text = str_until(site->arena, strchr(markup->rest, '(') + 1, ")");
    } else if (str_eq(markup->directive, "include") && *markup->rest) {
        const char *key = page_key(site, site->arena, scan->path, markup->rest);
        if (!str_eq(key, scan->path))
            map_put(&site->included, path_stem(site->arena, key))->value = site;
    } else if (markup->directive && !strpbrk(markup->rest, "/.")) {
        VEC_EACH (label, &scan->labels)
            (*label)->text = *markup->rest ? arena_strdup(site->arena, markup->rest) : NULL;
    }
    scan->labels.count = 0;
}

/* Gives the first title, or NULL. */
static const char *scan_text(struct rst_site *site, struct arena *scratch, const char *path,
                             const char *text)
{
    struct scan scan = {site, scratch, path, rst_lines(scratch, text), {0}};
    const char *first_title = NULL;
    for (size_t at = 0; (at = rst_skip_blank(&scan.lines, at)) < scan.lines.count; at++) {
        const char *line = scan.lines.items[at];
        const struct rst_title title = rst_title_at(&scan.lines, at);
        struct rst_markup markup;
        if (rst_markup(scratch, line + rst_indent(line), &markup)) {
            scan_markup(&scan, at, &markup);
            continue;
        }
        if (title.height) {
            const char *words = arena_strdup(site->arena, title.text);
            first_title = first_title ? first_title : words;
            define(&scan, RST_TARGET, rst_name(scratch, words), false)->text = words;
            VEC_EACH (label, &scan.labels)
                (*label)->text = words;
            at += title.height - 1;
        }
        scan.labels.count = 0;
    }
    return first_title;
}

static void scan_file(struct rst_site *site, const struct draft *draft, const char *path)
{
    struct arena scratch = {0};
    const char *cause = NULL;
    const char *text =
        draft_read_file(&scratch, path_join(&scratch, site->folder, path), draft->lang, &cause);
    struct rst_definition *page = arena_alloc(site->arena, sizeof *page);
    page->path = unicode_compose(site->arena, path);
    page->text = text ? scan_text(site, &scratch, page->path, text) : NULL;
    map_put(&site->pages, path_stem(site->arena, page->path))->value = page;
    arena_release(&scratch);
}

/* The definitions in rst_prolog and rst_epilog stand in conf.py as they would in a page. */
static void scan_configuration(struct rst_site *site, const struct draft *draft, const char *file)
{
    struct arena *arena = site->arena;
    const char *cause = NULL;
    if (!str_eq(path_real(arena, file), file))
        return;
    char *text = arena_strdup(arena, draft_read_file(arena, file, draft->lang, &cause));
    if (!text)
        return;
    const char *list = strstr(arena_printf(arena, "\n%s", text), "\nexclude_patterns");
    const struct strings lines = str_lines(arena, str_until(arena, list ? list : "", "]"));
    VEC_EACH (line, &lines) {
        for (const char *at = str_until(arena, *line, "#"); (at = strpbrk(at, "'\""));) {
            const char *pattern = str_until(arena, at + 1, "'\"");
            strings_add(arena, &site->excluded, pattern);
            at += 1 + strlen(pattern);
            at += *at != '\0';
        }
    }
    for (char *at = text; *at; at++)
        if (str_after(at, "\"\"\"") || str_after(at, "'''"))
            memset(at, '\n', 3);
    scan_text(site, arena, "conf.py", text);
}

static void scan_folder(struct rst_site *site, const struct draft *draft, const char *path,
                        int depth)
{
    struct arena *arena = site->arena;
    struct strings names = {0};
    struct error ignored; /* the walk for pages reports it */
    if (depth > IMPORT_FOLDER_DEPTH_LIMIT ||
        file_list(arena, path_join(arena, site->folder, path), &names, &ignored) < 0)
        return;
    VEC_EACH (name, &names) {
        if (++site->name_count > IMPORT_FILE_COUNT_LIMIT)
            return;
        const char *relative = path_join(arena, path, *name);
        const char *file = path_join(arena, site->folder, relative);
        const char *extension = strrchr(*name, '.');
        if (!str_eq(path_real(arena, file), file))
            continue;
        if (file_is_folder(file))
            scan_folder(site, draft, relative, depth + 1);
        else if (extension && (!strcasecmp(extension, ".rst") || !strcasecmp(extension, ".inc")))
            scan_file(site, draft, relative);
    }
}

struct rst_site *rst_site_of(struct draft *draft)
{
    struct arena *arena = draft->arena;
    struct rst_site *site = draft->layout ? map_get(&draft->layout->memory, "rst") : NULL;
    if (site)
        return site;
    site = arena_alloc(arena, sizeof *site);
    *site = (struct rst_site){.arena = arena,
                              .folder = draft->layout ? draft->layout->folder : "",
                              .names.arena = arena,
                              .pages.arena = arena,
                              .included.arena = arena};
    if (draft->layout) {
        map_put(&draft->layout->memory, "rst")->value = site;
        scan_configuration(site, draft, path_join(arena, site->folder, "conf.py"));
        scan_folder(site, draft, "", 0);
    }
    return site;
}

const struct rst_definition *rst_site_find(const struct rst_site *site, const struct draft *draft,
                                           enum rst_name_kind kind, const char *name)
{
    name = rst_name(site->arena, name);
    const struct rst_definition *own =
        map_get(&site->names, key_of(site->arena, draft->path, kind, name));
    return own ? own : map_get(&site->names, key_of(site->arena, "", kind, name));
}

const struct rst_definition *rst_site_page(const struct rst_site *site, const struct draft *draft,
                                           const char *name)
{
    return map_get(&site->pages, page_key(site, site->arena, draft->path, name));
}

bool rst_site_leaves_out(const struct rst_site *site, const char *path)
{
    VEC_EACH (pattern, &site->excluded)
        if (fnmatch(*pattern, path,
                    FNM_LEADING_DIR | (strstr(*pattern, "**") ? 0 : FNM_PATHNAME)) == 0)
            return true;
    const char *key = path_stem(site->arena, path);
    const struct rst_definition *page = map_get(&site->pages, key);
    return page && !page->text && map_get(&site->included, key);
}
