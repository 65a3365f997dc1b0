/* Markup within a paragraph. Unlike docutils it is read inside other markup too, and next to
 * Japanese without a space: that is what the writer meant. */
#include "import/html.h"
#include "import/rst_reader.h"
#include "import/tree.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_NESTING = 8, LONGEST_MARKUP = 2000, LONGEST_NAME = 100 };

struct scanner {
    struct rst_reader *reader;
    struct flow *flow;
    struct buf plain; /* text that is not in the flow yet */
};

static struct flow *flush(struct scanner *scanner)
{
    flow_add(scanner->flow, DOC_TEXT, buf_text(&scanner->plain));
    buf_truncate(&scanner->plain, 0);
    return scanner->flow;
}

static bool is_space(char byte)
{
    return !byte || byte == ' ' || byte == '\n';
}

static bool is_boundary(char byte, const char *punctuation)
{
    return is_space(byte) || !isascii((unsigned char)byte) || strchr(punctuation, byte);
}

static bool may_end(const char *after)
{
    return is_boundary(*after, "-.,:;!?\\/'\")]}>");
}

/* What stands between `sign` at `at` and its repetition, after which *end points; or NULL. */
static const char *enclosed(struct arena *arena, const char *at, const char *sign, const char **end)
{
    const char *start = str_after(at, sign);
    const bool is_literal = str_eq(sign, "``");
    if (!start || is_space(*start))
        return NULL;
    for (const char *close = start + 1; *close && close < start + LONGEST_MARKUP; close++) {
        const char *after = *close == *sign ? str_after(close, sign) : NULL;
        if (!after || (is_literal ? *after == '`' : is_space(close[-1]) || close[-1] == '\\'))
            continue;
        if (*sign == '`' || may_end(after + (*sign == '|' ? strspn(after, "_") : 0))) {
            *end = after;
            return arena_copy(arena, start, (size_t)(close - start));
        }
    }
    return NULL;
}

static size_t name_length(const char *at)
{
    size_t length = 0;
    while (length < LONGEST_NAME && (isalnum((unsigned char)at[length]) ||
                                     (length && at[length] && strchr("-_.:+", at[length]) &&
                                      isalnum((unsigned char)at[length + 1]))))
        length++;
    return length;
}

/* Each of these reads one form at `at` and gives its end, or NULL if it is not there. */

static const char *read_styled(struct scanner *scanner, const char *at)
{
    const bool is_strong = at[1] == '*';
    const char *end = NULL;
    const char *text = enclosed(scanner->reader->arena, at, is_strong ? "**" : "*", &end);
    if (!text)
        return NULL;
    struct span span = {.kind = is_strong ? DOC_STRONG : DOC_EMPHASIS};
    flow_open(flush(scanner), &span);
    rst_read_inlines(scanner->reader, text, scanner->flow);
    flow_close(scanner->flow, &span);
    return end;
}

static const char *read_quoted(struct scanner *scanner, const char *at)
{
    struct rst_reader *reader = scanner->reader;
    const char *role = "";
    if (*at == ':') {
        const size_t length = name_length(at + 1);
        if (!length || !str_after(at + 1 + length, ":`"))
            return NULL;
        role = rst_name(reader->arena, arena_copy(reader->arena, at + 1, length));
        at += length + 2;
    }
    const bool is_literal = str_after(at, "``");
    const char *end = NULL;
    const char *text = enclosed(reader->arena, at, is_literal ? "``" : "`", &end);
    if (!text)
        return NULL;
    const size_t underscores = is_literal ? 0 : strspn(end, "_");
    const size_t suffix = *end == ':' && !*role && !is_literal ? name_length(end + 1) : 0;
    if (suffix && end[suffix + 1] == ':') {
        role = arena_copy(reader->arena, end + 1, suffix);
        end += suffix + 2;
    }
    if (is_literal)
        flow_add(flush(scanner), DOC_CODE, text);
    else if (underscores && !*role)
        rst_read_reference(reader, text, flush(scanner));
    else
        rst_read_role(reader, role, text, flush(scanner));
    return end + underscores;
}

/* One that nothing defines comes from conf.py's code; its name is the best that is known. */
static const char *read_substitution(struct scanner *scanner, const char *at)
{
    static const char *const blanks[] = {"br", "nbsp", "today", "version", "release", NULL};
    struct rst_reader *reader = scanner->reader;
    const char *end = NULL;
    const char *name = enclosed(reader->arena, at, "|", &end);
    if (!name || strlen(name) > LONGEST_NAME)
        return NULL;
    const struct rst_definition *definition =
        rst_site_find(reader->site, reader->draft, RST_SUBSTITUTION, name);
    const char *text = definition ? definition->text : str_listed(blanks, name) ? " " : name;
    reader->substituted += strlen(text) + 1;
    if (reader->substituted > IMPORT_FILE_LIMIT / DEEPEST_NESTING)
        return NULL;
    if (definition && definition->is_html) {
        struct arena scratch = {0};
        struct doc *group = doc_add(reader->arena, NULL, DOC_GROUP);
        html_read(reader->draft, group, 0, text);
        text = tree_text(&scratch, group);
        flow_add(flush(scanner), DOC_TEXT, *text ? text : " ");
        arena_release(&scratch);
    } else {
        const struct rst_definition *target =
            *end == '_' ? rst_site_find(reader->site, reader->draft, RST_TARGET, name) : NULL;
        rst_read_link(reader, text, rst_address_of(reader, target), flush(scanner));
    }
    return end + strspn(end, "_");
}

static const char *read_footnote(struct scanner *scanner, const char *at)
{
    const char *name = at + 1 + (at[1] == '#' || at[1] == '*');
    const size_t length = name_length(name);
    if (!str_after(name + length, "]_"))
        return NULL;
    buf_printf(&scanner->plain, "[%.*s]", length ? (int)length : 1, length ? name : "*");
    return name + length + 2;
}

/* A word that ends in an underscore is a link only if something has that name. */
static const char *read_word(struct scanner *scanner, const char *at)
{
    struct rst_reader *reader = scanner->reader;
    const size_t length = name_length(at);
    const size_t underscores = strspn(at + length, "_");
    if (!length || !underscores || !may_end(at + length + underscores))
        return NULL;
    const char *name = arena_copy(reader->arena, at, length);
    if (underscores == 1 && !rst_site_find(reader->site, reader->draft, RST_TARGET, name))
        return NULL;
    rst_read_reference(reader, name, flush(scanner));
    return at + length + underscores;
}

static const char *read_markup(struct scanner *scanner, const char *at)
{
    switch (*at) {
    case '*':
        return read_styled(scanner, at);
    case '`':
    case ':':
        return read_quoted(scanner, at);
    case '_':
        return at[1] == '`' ? read_quoted(scanner, at + 1) : NULL;
    case '|':
        return read_substitution(scanner, at);
    case '[':
        return read_footnote(scanner, at);
    default:
        return read_word(scanner, at);
    }
}

void rst_read_inlines(struct rst_reader *reader, const char *text, struct flow *flow)
{
    struct scanner scanner = {reader, flow, {.arena = reader->arena}};
    const bool has_markup = reader->nesting++ < DEEPEST_NESTING;
    char before = ' ';
    for (const char *at = text; *at;) {
        const bool is_quoted = strchr("'\"(", before) && at[1] == (before == '(' ? ')' : before);
        const bool may_start = (is_boundary(before, "-:/'\"<([{") && !is_quoted) ||
                               str_after(at, "``") ||
                               (*at == ':' && !isalnum((unsigned char)before));
        const char *end = has_markup && may_start ? read_markup(&scanner, at) : NULL;
        if (end) {
            before = ' ';
            at = end;
        } else if (*at == '\\' && at[1]) {
            buf_add(&scanner.plain, at + 1, !is_space(at[1]));
            before = at[1];
            at += 2;
        } else {
            before = *at++;
            buf_putc(&scanner.plain, before);
        }
    }
    flush(&scanner);
    reader->nesting--;
}

const char *rst_plain(struct rst_reader *reader, const char *text)
{
    struct flow flow = {.arena = reader->arena,
                        .line = doc_add(reader->arena, NULL, DOC_PARAGRAPH)};
    rst_read_inlines(reader, text ? text : "", &flow);
    return tree_text(reader->arena, flow.line);
}
