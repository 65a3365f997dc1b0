/* Roles and links. A reference without words of its own shows the title of what it points at. */
#include "import/html.h"
#include "import/path.h"
#include "import/rst_reader.h"
#include "import/tree.h"

#include <ctype.h>
#include <string.h>

/* "words <target>", or a target alone. */
struct reference {
    const char *words; /* may be NULL */
    const char *target;
};

static struct reference reference_in(struct arena *arena, const char *text)
{
    const char *open = str_ends(text, ">") ? strrchr(text, '<') : NULL;
    if (!open)
        return (struct reference){NULL, text};
    const char *words = str_trim(arena, arena_copy(arena, text, (size_t)(open - text)));
    return (struct reference){*words ? words : NULL,
                              str_trim(arena, str_until(arena, open + 1, ">"))};
}

static const char *as_address(struct arena *arena, const char *target)
{
    const struct strings parts = str_split(arena, target, " \n\\");
    return strstr(target, "://") || str_after(target, "mailto:") ? strings_join(arena, &parts, "")
                                                                 : NULL;
}

const char *rst_address_of(struct rst_reader *reader, const struct rst_definition *target)
{
    const struct draft *draft = reader->draft;
    if (target && target->address)
        return as_address(reader->arena, target->address);
    if (!target || str_eq(target->path, draft->path) ||
        rst_site_leaves_out(reader->site, target->path))
        return NULL;
    const char *page = layout_url(draft->layout, GENERATOR_SPHINX, target->path, NULL);
    const char *id =
        target->label ? anchor_slug(reader->arena, GENERATOR_SPHINX, target->label) : "";
    return page && *id ? arena_printf(reader->arena, "%s#%s", page, id) : page;
}

void rst_read_link(struct rst_reader *reader, const char *text, const char *address,
                   struct flow *flow)
{
    struct span span = {.kind = DOC_LINK, .address = address};
    if (address)
        flow_open(flow, &span);
    rst_read_inlines(reader, text, flow);
    flow_close(flow, &span);
}

void rst_read_reference(struct rst_reader *reader, const char *text, struct flow *flow)
{
    struct arena *arena = reader->arena;
    const struct reference reference = reference_in(arena, text);
    const char *name = reference.target;
    const char *address = name == text ? NULL : as_address(arena, name);
    if (str_ends(name, "_"))
        name = arena_copy(arena, name, strlen(name) - 1);
    if (!address)
        address =
            rst_address_of(reader, rst_site_find(reader->site, reader->draft, RST_TARGET, name));
    rst_read_link(reader, reference.words ? reference.words : name, address, flow);
}

/* For a page or label that is not among the files: "job-arrays" reads better as "job arrays". */
static const char *words_of(struct arena *arena, const char *name)
{
    if (str_eq(path_name(name), "index") && strchr(name, '/'))
        name = path_folder(arena, name);
    const char *colon = strrchr(name, ':');
    const struct strings words = str_split(arena, colon ? colon + 1 : path_name(name), "-_ ");
    return strings_join(arena, &words, " ");
}

static void read_cross_reference(struct rst_reader *reader, const char *text, struct flow *flow)
{
    const struct reference reference = reference_in(reader->arena, text);
    const struct rst_definition *target =
        rst_site_find(reader->site, reader->draft, RST_TARGET, reference.target);
    const char *words = reference.words ? reference.words : target ? target->text : NULL;
    rst_read_link(reader, words ? words : words_of(reader->arena, reference.target),
                  rst_address_of(reader, target), flow);
}

static void read_page_reference(struct rst_reader *reader, const char *text, struct flow *flow)
{
    const struct reference reference = reference_in(reader->arena, text);
    const struct rst_definition *page =
        rst_site_page(reader->site, reader->draft, reference.target);
    const char *words = reference.words ? reference.words : page ? page->text : NULL;
    rst_read_link(reader, words ? words : words_of(reader->arena, reference.target),
                  rst_address_of(reader, page), flow);
}

static void read_download(struct rst_reader *reader, const char *text, struct flow *flow)
{
    const struct reference reference = reference_in(reader->arena, text);
    rst_read_link(reader, reference.words ? reference.words : path_name(reference.target),
                  as_address(reader->arena, reference.target), flow);
}

static void read_code(struct rst_reader *reader, const char *text, struct flow *flow)
{
    (void)reader;
    flow_add(flow, DOC_CODE, text);
}

static void read_raised(struct rst_reader *reader, const char *text, struct flow *flow)
{
    flow_add(flow, DOC_TEXT, isdigit((unsigned char)*text) || *text == '-' ? "^" : "");
    rst_read_inlines(reader, text, flow);
}

static void read_html(struct rst_reader *reader, const char *text, struct flow *flow)
{
    struct doc *group = doc_add(reader->arena, NULL, DOC_GROUP);
    html_read(reader->draft, group, 0, text);
    const char *words = tree_text(reader->arena, group);
    flow_add(flow, DOC_TEXT, *words ? words : " ");
}

/* Struck-out text would read as if it still held. */
static void read_nothing(struct rst_reader *reader, const char *text, struct flow *flow)
{
    (void)reader, (void)text, (void)flow;
}

static void read_words(struct rst_reader *reader, const char *text, struct flow *flow)
{
    const struct reference reference = reference_in(reader->arena, text);
    rst_read_inlines(reader, reference.words ? reference.words : text + (*text == '~'), flow);
}

static const struct {
    const char *names;
    void (*read)(struct rst_reader *reader, const char *text, struct flow *flow);
} roles[] = {
    {" ref numref any std:ref ", read_cross_reference},
    {" doc std:doc ", read_page_reference},
    {" download ", read_download},
    {"  code literal command file samp program option envvar kbd math makevar regexp ", read_code},
    {" sup superscript ", read_raised},
    {" raw raw-html ", read_html},
    {" fa fas fab far octicon material-regular material-outlined strike strikeout del ",
     read_nothing},
};

void rst_read_role(struct rst_reader *reader, const char *role, const char *text, struct flow *flow)
{
    const struct rst_definition *own = rst_site_find(reader->site, reader->draft, RST_ROLE, role);
    const char *key = arena_printf(reader->arena, " %s ", own ? own->text : role);
    size_t i = 0;
    while (i < COUNT_OF(roles) && !strstr(roles[i].names, key))
        i++;
    const char *end = strrchr(text, '>');
    if (!*role && end && strstr(text, "<http")) /* a link with its underscores amiss */
        rst_read_reference(reader, arena_copy(reader->arena, text, (size_t)(end + 1 - text)), flow);
    else
        (i < COUNT_OF(roles) ? roles[i].read : read_words)(reader, text, flow);
}
