#include "import/md.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

enum { NAME_LIMIT = 80, BRACKET_LIMIT = 8, WARNING_LIMIT = 3 };

struct spans {
    struct md *md;
    const char *text;
    struct buf out;
    size_t brackets[BRACKET_LIMIT]; /* where the open ones stand in `out` */
    size_t bracket_count;
};

/* Those that carry meaning, above all as the cells of a table. Others are decoration. */
static const struct {
    const char *names;
    const char *sign;
} emoji[] = {
    {"white_check_mark heavy_check_mark ballot_box_with_check check checkmark check-bold "
     "check-circle check-all circle-check square-check check-circle-outline checkbox-marked "
     "green_circle thumbsup +1 yes ok",
     "✓"},
    {"x negative_squared_cross_mark heavy_multiplication_x cross_mark no_entry no_entry_sign close "
     "close-thick close-circle x-circle xmark circle-xmark times cancel red_circle thumbsdown -1 "
     "no",
     "✗"},
    {"warning alert exclamation triangle-exclamation", "⚠"},
    {"question grey_question help", "?"},
    {"heavy_minus_sign minus", "–"},
    {"arrow_right arrow-right point_right", "→"},
    {"arrow_left arrow-left", "←"},
};

static bool follows_word(const struct spans *s, const char *at)
{
    return at > s->text && isalnum((unsigned char)at[-1]);
}

static const char *read_emoji(struct spans *s, const char *at)
{
    static const char *const sets[] = {"material-", "fontawesome-solid-", "fontawesome-regular-",
                                       "octicons-", "lucide-"};
    const size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz0123456789_+-");
    const char *end = at + 1 + length;
    if (!length || *end != ':' || follows_word(s, at) || isalnum((unsigned char)end[1]) ||
        isdigit((unsigned char)at[1]) || (at > s->text && strchr(">]}/", at[-1])))
        return NULL;
    const char *name = md_between(s->md, at + 1, end);
    if (str_after(name, "octicons-") && isdigit((unsigned char)end[-1]))
        name = md_between(s->md, name, strrchr(name, '-'));
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        name = str_after(name, sets[i]) ? str_after(name, sets[i]) : name;
    for (size_t i = 0; i < COUNT_OF(emoji); i++)
        if (md_is_one_of(name, emoji[i].names))
            buf_puts(&s->out, emoji[i].sign);
    return end + 1;
}

/* What follows { .class #id name=value } at `at`, or NULL if something else stands there. */
static const char *after_attributes(struct spans *s, const char *at)
{
    if (*at != '{' || (at > s->text && at[-1] == '$'))
        return NULL;
    const char *first = md_content(at + 1);
    const size_t name = strspn(first, "abcdefghijklmnopqrstuvwxyz-");
    const bool is_list = *first == ':' || (name && first[name] == '=' && !follows_word(s, at)) ||
                         ((*first == '.' || *first == '#') && isalpha((unsigned char)first[1]) &&
                          !follows_word(s, at));
    return is_list ? str_after(md_find(s->md, at, "}", MD_NEAR), "}") : NULL;
}

/* MyST's {role}`text <target>`. */
static const char *read_role(struct spans *s, const char *at)
{
    const size_t length = strspn(at + 1, "abcdefghijklmnopqrstuvwxyz:-_");
    const char *code = str_after(at + 1 + length, "}");
    if (!length || !code || *code != '`')
        return NULL;
    const char *role = md_between(s->md, at + 1, code - 1);
    const char *end = md_skip_code(s->md, code);
    const size_t ticks = strspn(code, "`");
    const char *text = md_between(s->md, code + ticks, end - ticks);
    if (md_is_one_of(role, "octicon fa fas fab material-regular"))
        return end;
    if (!md_is_one_of(role, "doc ref term numref abbr download sub sup guilabel menuselection "
                            "emphasis strong any eq cite") &&
        !str_after(role, "bdg"))
        return code;
    const char *target = str_ends(text, ">") ? strrchr(text, '<') : NULL;
    buf_puts(&s->out, target && target > text ? md_between(s->md, text, target) : text);
    return end;
}

/* A macro that only the generator can evaluate. */
static const char *read_macro(struct spans *s, const char *at)
{
    const char *end = md_find(s->md, at, "}}", MD_NEAR);
    if (!end)
        return NULL;
    const char *inside = md_between(s->md, at + 2, end);
    if (*inside == '"' || *inside == '\'') {
        buf_puts(&s->out, md_argument(s->md, inside));
        return end + 2;
    }
    if (s->md->unknown_macros++ < WARNING_LIMIT)
        draft_warn(s->md->draft, "the macro '%s' has no known value and is left out",
                   unicode_shorten(s->md->arena, inside, NAME_LIMIT));
    if (at > s->text || end[2])
        buf_puts(&s->out, "…");
    return end + 2;
}

/* Marks that come in pairs. Text that is struck out is no longer true, and goes with its marks. */
static const char *read_pair(struct spans *s, const char *at)
{
    static const struct {
        const char *opening;
        const char *closing;
        bool keeps_text;
    } pairs[] = {{"{++", "++}", true},  {"{==", "==}", true}, {"{--", "--}", false},
                 {"{>>", "<<}", false}, {"==", "==", true},   {"^^", "^^", true},
                 {"~~", "~~", false},   {"++", "++", true},   {"\\(", "\\)", true}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *start = str_after(at, pairs[i].opening);
        if (!start || !*start || *start == *at || (*start == ' ' && *at != '{') ||
            follows_word(s, at))
            continue;
        const char *end = md_find(s->md, start, pairs[i].closing, MD_NEAR / 4);
        if (!end || (end[-1] == ' ' && *at != '{'))
            continue;
        char *text = arena_copy(s->md->arena, start, (size_t)(end - start));
        if (*at == '\\' && strchr(text, ' ') && !strpbrk(text, "\\^_="))
            continue; /* escaped brackets, not mathematics */
        for (char *key = text; *at == '+' && *key; key++)
            if (key == text || key[-1] == '+')
                *key = (char)toupper((unsigned char)*key);
        buf_puts(&s->out, pairs[i].keeps_text ? md_spans(s->md, text) : "");
        return end + strlen(pairs[i].closing);
    }
    return NULL;
}

static const char *read_footnote(struct spans *s, const char *at)
{
    struct md *md = s->md;
    const char *end = md_find(md, at, "]", NAME_LIMIT);
    const char *label = end ? md_between(md, at + 2, end) : NULL;
    const char *text = label ? map_get(&md->footnotes, label) : NULL;
    if (!text)
        return NULL;
    if (*text)
        strings_add(md->arena, &md->due_footnotes,
                    arena_printf(md->arena, "\\[%s\\] %s", label, text));
    map_put(&md->footnotes, label)->value = (void *)"";
    buf_printf(&s->out, "\\[%s\\]", label);
    return end + 1;
}

/* Copies (address "title") as (<address>), since Python-Markdown allows spaces in it. */
static const char *read_destination(struct spans *s, const char *at)
{
    const char *end = at + 1;
    for (int depth = 1; *end && end - at < MD_NEAR && s->md->wasted < MD_PATIENCE; end++)
        if (!(depth += (*end == '(') - (*end == ')')))
            break;
    if (*end != ')') {
        s->md->wasted += (size_t)(end - at);
        return at;
    }
    const char *address = md_between(s->md, at + 1, end);
    const char *title = strstr(address, " \"") ? strstr(address, " \"") : strstr(address, " '");
    address = title ? md_between(s->md, address, title) : address;
    buf_printf(&s->out, "(<%s>)", str_until(s->md->arena, address + (*address == '<'), "<>\\"));
    return end + 1;
}

/* At a `]`: an inline link, a reference, or Pandoc's [text]{.class}. */
static const char *read_link_end(struct spans *s, const char *at)
{
    struct md *md = s->md;
    const size_t start = s->brackets[--s->bracket_count];
    const char *rest = after_attributes(s, at + 1);
    const char *end = at[1] == '[' && at[2] != '^' ? md_find(md, at + 2, "]", NAME_LIMIT) : NULL;
    const char *label = end ? md_between(md, at + 2, end) : "";
    if (!*label && s->out.length - start < NAME_LIMIT)
        label = buf_text(&s->out) + start + 1;
    const char *address =
        md->links.entries.count ? map_get(&md->links, unicode_fold(md->arena, label)) : NULL;
    buf_putc(&s->out, ']');
    if (at[1] == '(')
        return read_destination(s, at + 1);
    const bool is_index = (start && isalnum((unsigned char)s->out.bytes[start - 1])) ||
                          !isalpha((unsigned char)*label) || (end && end[1] == '(');
    if (address || rest || (end && !is_index)) {
        md->wasted += address ? strlen(address) : 0;
        buf_printf(&s->out, "(<%s>)", address && md->wasted < MD_PATIENCE ? address : "");
        return end ? end + 1 : at + 1;
    }
    return at + 1;
}

/* Two wildcards in paths are no emphasis: without them a command would name other files. */
static const char *read_wildcard(struct spans *s, const char *at)
{
    if (at == s->text || at[-1] != '/' || at[1] != '/')
        return NULL;
    buf_puts(&s->out, "\\*");
    return at + 1;
}

static const char *read_span(struct spans *s, const char *at)
{
    const char *rest = NULL;
    switch (*at) {
    case ':':
        return read_emoji(s, at);
    case '{':
        rest = at[1] == '{' && (at == s->text || at[-1] != '$') ? read_macro(s, at)
                                                                : after_attributes(s, at);
        rest = rest ? rest : read_role(s, at);
        return rest ? rest : read_pair(s, at);
    case '[':
        rest = at[1] == '^' ? read_footnote(s, at) : NULL;
        if (!rest && s->bracket_count < BRACKET_LIMIT)
            s->brackets[s->bracket_count++] = s->out.length;
        return rest;
    case '*':
        return read_wildcard(s, at);
    case ']':
        return s->bracket_count ? read_link_end(s, at) : NULL;
    default:
        return read_pair(s, at);
    }
}

const char *md_spans(struct md *md, const char *text)
{
    static const char starts[] = ":{[]*=^~+\\`";
    struct spans s = {.md = md, .text = text, .out.arena = md->arena};
    for (const char *at = text; *at;) {
        const char *rest = read_span(&s, at);
        if (!rest) {
            rest = *at == '`' ? md_skip_code(md, at) : at + 1 + (at[0] == '\\' && at[1]);
            rest += str_after(at, "://") ? strcspn(rest, " <>[]`") : strcspn(rest, starts);
            buf_add(&s.out, at, (size_t)(rest - at));
        }
        at = rest;
    }
    return buf_text(&s.out);
}
