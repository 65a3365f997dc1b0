/* include and literalinclude, with the options that choose a part of the file. */
#include "import/rst_reader.h"
#include "import/tree.h"

#include <string.h>

static const char *line_start(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

static const char *line_end(const char *at)
{
    at = strchrnul(at, '\n');
    return at + (*at == '\n');
}

/* Where the text that `option` gives first stands, or NULL. */
static const char *mark(const struct rst_directive *directive, const char *option, const char *text)
{
    const char *sought = rst_option(directive, option);
    return str_empty(sought) ? NULL : strstr(text, sought);
}

/* literalinclude cuts between lines, include at the mark itself. */
static const char *between_marks(struct arena *arena, const struct rst_directive *directive,
                                 const char *text, bool by_lines)
{
    const char *at = NULL;
    if ((at = mark(directive, "start-after", text)))
        text = by_lines ? line_end(at) : at + strlen(rst_option(directive, "start-after"));
    else if ((at = mark(directive, "start-at", text)))
        text = line_start(text, at);
    if ((at = mark(directive, "end-before", text)))
        at = by_lines ? line_start(text, at) : at;
    else if ((at = mark(directive, "end-at", text)))
        at = line_end(at);
    return at ? arena_copy(arena, text, (size_t)(at - text)) : text;
}

/* `ranges` is as in "1,3,5-10,20-". */
static bool is_chosen(const char *ranges, int64_t number)
{
    for (; *ranges; ranges += strcspn(ranges, ",")) {
        ranges += strspn(ranges, ", ");
        int64_t first = 1;
        int64_t last = INT64_MAX;
        if (!str_scan_number(&ranges, &first) && *ranges != '-')
            continue;
        if (*ranges != '-')
            last = first;
        else if (ranges++, !str_scan_number(&ranges, &last))
            last = INT64_MAX;
        if (number >= first && number <= last)
            return true;
    }
    return false;
}

static const char *chosen_lines(struct arena *arena, const struct rst_directive *directive,
                                const char *text)
{
    const char *ranges = rst_option(directive, "lines");
    const char *from = rst_option(directive, "start-line");
    const char *to = rst_option(directive, "end-line");
    int64_t first = 0;
    int64_t end = INT64_MAX;
    if (from && !str_to_number(from, &first))
        first = 0;
    if (to && !str_to_number(to, &end))
        end = INT64_MAX;
    struct buf chosen = {.arena = arena};
    for (int64_t index = 0; *text; text = line_end(text), index++)
        if (index >= first && index < end && (!ranges || is_chosen(ranges, index + 1)))
            buf_add(&chosen, text, (size_t)(line_end(text) - text));
    return buf_text(&chosen);
}

void rst_read_include(struct rst_reader *reader, const struct rst_directive *directive,
                      struct doc *parent)
{
    struct arena *arena = reader->arena;
    const bool by_lines = str_eq(directive->name, "literalinclude");
    const char *language = rst_option(directive, by_lines ? "language" : "code");
    /* <isonum.txt> and the like come with docutils. */
    const char *text =
        *directive->argument == '<' ? NULL : draft_include(reader->draft, directive->argument);
    if (!text)
        return;
    text = by_lines ? chosen_lines(arena, directive, between_marks(arena, directive, text, true))
                    : between_marks(arena, directive, chosen_lines(arena, directive, text), false);
    if (by_lines || language || rst_option(directive, "literal")) {
        tree_label(arena, parent, rst_plain(reader, rst_option(directive, "caption")));
        tree_code(arena, parent, language ? flow_language(arena, language) : reader->language,
                  text);
    } else {
        const struct strings lines = rst_lines(arena, text);
        reader->depth -= 2; /* its blocks stand beside the includer's, and includes have a limit */
        rst_read_blocks(reader, &lines, parent);
        reader->depth += 2;
    }
    draft_include_end(reader->draft);
}
