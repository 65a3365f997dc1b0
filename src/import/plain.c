#include "import/plain.h"

#include "import/md.h"
#include "import/tree.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>
#include <unicode/uchar.h>

enum {
    TITLE_WIDTH = 100,
    HEADING_WIDTH = 64,
    TIGHT_HEADING_WORDS = 4, /* where no blank line sets it apart */
    WRAPPED_WIDTH = 60,      /* lines from here to TITLE_WIDTH were broken by an editor */
    CODE_INDENT = 4,
};

enum role { BLANK, PROSE, ITEM, CODE, HEADING, LABEL };

struct line {
    const char *raw;
    const char *text;   /* trimmed; of a heading or an item, without its marks */
    const char *answer; /* what follows a question on its line */
    enum role role;
    int level;
    bool follows_blank;
};

struct plain {
    struct arena *arena;
    VEC(struct line) lines; /* none is blank */
    int outline_level;      /* of the last heading that had a number or a mark */
    int topic_level;        /* of the last heading that was no question */
    bool is_in_output;
    bool is_in_fence;
};

static const char *trim(struct arena *arena, const char *text)
{
    static const char wide_space[] = "\u3000";
    while (isblank((unsigned char)*text) || str_after(text, wide_space))
        text += isblank((unsigned char)*text) ? 1 : strlen(wide_space);
    size_t length = strlen(text);
    while (length && (isblank((unsigned char)text[length - 1]) ||
                      (length >= 3 && str_after(text + length - 3, wide_space))))
        length -= isblank((unsigned char)text[length - 1]) ? 1 : strlen(wide_space);
    return arena_copy(arena, text, length);
}

static bool ends_with_one_of(const char *text, const char *characters)
{
    const UChar32 last = unicode_last(text);
    for (UChar32 character; (character = unicode_next(&characters));)
        if (character == last)
            return true;
    return false;
}

static bool ends_sentence(const char *text)
{
    return ends_with_one_of(text, ".!?:;。！？：）)");
}

static bool starts_small(const char *text)
{
    return u_islower(unicode_next(&text));
}

static bool is_underline(const char *text)
{
    return strlen(text) >= 3 && strchr("=-~*_", *text) && !text[strspn(text, (char[]){*text, 0})];
}

/* What follows "3.", "3-.", "3)", "2.1", "Q3:" or "Q:", and how many numbers that has; or NULL. */
static const char *after_number(const char *text, int *parts)
{
    const char *at = text + (*text == 'Q' || *text == '(');
    for (*parts = 0; isdigit((unsigned char)*at);
         at += at[0] == '.' && isdigit((unsigned char)at[1])) {
        const size_t digits = strspn(at, "0123456789");
        if (digits > 3 || ++*parts > 3)
            return NULL;
        at += digits;
    }
    const size_t marks = str_after(at, "．") ? strlen("．") : strspn(at, ".-):");
    const bool is_number = *text == 'Q' ? marks > 0 : *parts > 1 || (*parts && marks);
    at += marks;
    return is_number && (*at == ' ' || *at == '\t' || (unsigned char)*at > 0x7F) ? md_content(at)
                                                                                 : NULL;
}

static const char *after_bullet(const char *text)
{
    static const char *const bullets[] = {"- ", "* ", "+ ", "• ", "– ", "・", "●"};
    for (size_t i = 0; i < COUNT_OF(bullets); i++)
        if (str_after(text, bullets[i]))
            return md_content(str_after(text, bullets[i]));
    return NULL;
}

static const struct line *neighbour(const struct plain *p, const struct line *line, int step)
{
    static const struct line none = {.raw = "", .text = "", .follows_blank = true};
    const bool is_edge =
        step < 0 ? line == p->lines.items : line + 1 == p->lines.items + p->lines.count;
    return is_edge ? &none : line + step;
}

static bool is_code(struct plain *p, const struct line *line)
{
    const struct line *before = neighbour(p, line, -1);
    const struct line *next = neighbour(p, line, 1);
    const bool goes_on = before->role == CODE && !line->follows_blank;
    const char *text = line->text;
    int parts = 0;
    /* A command's output may hold blank lines, but does not start with a sentence. */
    p->is_in_output = plain_has_prompt(text) ||
                      (p->is_in_output && before->role == CODE &&
                       (goes_on || (strchr(text, ':') && !str_ends(text, ":") &&
                                    !next->follows_blank && !plain_is_prose(p->arena, text))));
    if (plain_is_code(p->arena, text) || (goes_on && ends_with_one_of(before->text, "\\{")))
        return true;
    if (after_number(text, &parts) || after_bullet(text))
        return false;
    if (*text == '#' && text[1] == ' ')
        return goes_on || (!next->follows_blank &&
                           (*next->text == '#' || plain_is_code(p->arena, next->text)));
    if (p->is_in_output)
        return (unsigned char)*text < 0x80 && !ends_with_one_of(text, "。");
    const bool is_indented =
        md_indent(line->raw) >= (goes_on ? 2 : CODE_INDENT) && (goes_on || line->follows_blank);
    const char *gap = strstr(text, "   ");
    return (gap && isalnum((unsigned char)*text)) ||
           (goes_on && strstr(before->text, "   ") && strstr(text, ": ")) ||
           (*text == '|' && str_ends(text, "|")) || str_after(text, "+--") ||
           ((is_indented || (goes_on && starts_small(text))) && !plain_is_prose(p->arena, text));
}

static void make_heading(struct plain *p, struct line *line, const char *title, int level)
{
    line->role = HEADING;
    line->text = title;
    line->level = level;
    if (!ends_with_one_of(title, "?？"))
        p->topic_level = level;
}

/* A numbered line is a question, a heading of an outline, or an item of a list. */
static void judge_numbered(struct plain *p, struct line *line, const char *title, int parts)
{
    const struct line *next = neighbour(p, line, 1);
    int next_parts = 0;
    const bool is_in_list =
        (neighbour(p, line, -1)->role == ITEM && !line->follows_blank) ||
        (after_number(next->text, &next_parts) && next_parts == parts && !next->follows_blank);
    const char *mark = strstr(title, "？") ? strstr(title, "？") : strrchr(title, '?');
    const char *answer = mark;
    if (mark && unicode_next(&answer) && (!*answer || *answer == ' ' || *mark != '?')) {
        line->answer = md_content(answer);
        make_heading(p, line, arena_copy(p->arena, title, (size_t)(answer - title)),
                     p->topic_level + 1);
    } else if (*line->text == 'Q') {
        make_heading(p, line, title, p->topic_level + 1);
    } else if (parts > 1 ? !starts_small(title) || unicode_char_width(unicode_last(title)) == 2
                         : !is_in_list && unicode_width(title) <= HEADING_WIDTH &&
                               !ends_with_one_of(title, ".:;,。")) {
        make_heading(p, line, line->text, parts + 1);
        p->outline_level = line->level;
    } else {
        line->role = parts > 1 ? PROSE : ITEM;
    }
}

static bool looks_like_heading(const struct plain *p, const struct line *line)
{
    const struct line *before = neighbour(p, line, -1);
    const struct line *next = neighbour(p, line, 1);
    const char *text = line->text;
    const bool is_question = ends_with_one_of(text, "?？") && !strstr(text, ". ");
    const bool is_wide = unicode_char_width(unicode_last(text)) == 2;
    const bool is_apart = line->follows_blank && (next->follows_blank || is_question);
    const bool is_wrapped =
        before->role == PROSE && !ends_sentence(before->text) && (is_wide || !line->follows_blank);
    if (!*next->text || is_wrapped || ends_with_one_of(before->text, ":："))
        return false;
    if (is_question)
        return line->follows_blank || !starts_small(text);
    const size_t widest = *text == '[' ? TITLE_WIDTH : is_wide ? HEADING_WIDTH / 2 : HEADING_WIDTH;
    return unicode_width(text) <= widest && !starts_small(text) &&
           !ends_with_one_of(text, ".,;:!、。！：") && !strchr(text, '@') &&
           (is_apart ||
            (str_split(p->arena, text, " ").count <= TIGHT_HEADING_WORDS && !strchr(text, ':') &&
             (!starts_small(next->text) || plain_is_code(p->arena, next->text))));
}

static void judge(struct plain *p, struct line *line)
{
    const struct line *next = neighbour(p, line, 1);
    const char *text = line->text;
    const size_t hashes = strspn(text, "#");
    int parts = 0;
    const char *numbered = after_number(text, &parts);
    if (md_fence(text) || p->is_in_fence) {
        p->is_in_fence ^= md_fence(text) > 0;
        line->role = md_fence(text) ? BLANK : CODE;
    } else if (is_underline(text)) {
        line->role = BLANK;
    } else if (str_ends(text, "¶")) {
        make_heading(p, line, arena_copy(p->arena, text, strlen(text) - strlen("¶")), 2);
        p->outline_level = 2;
    } else if (is_underline(next->text) && !next->follows_blank && line->follows_blank &&
               !strstr(text, "  ")) {
        make_heading(p, line, text, *next->text == '=' ? 1 : 2);
        p->outline_level = line->level;
    } else if (is_code(p, line)) {
        line->role = CODE;
    } else if (hashes && text[hashes] == ' ') {
        make_heading(p, line, md_content(text + hashes),
                     (int)strnlen(text, hashes < 6 ? hashes : 6));
    } else if (numbered) {
        judge_numbered(p, line, trim(p->arena, numbered), parts);
    } else if (after_bullet(text)) {
        line->role = ITEM;
    } else if (line->follows_blank && tree_is_admonition(unicode_fold(p->arena, text))) {
        line->role = LABEL;
    } else if (line == p->lines.items && *next->text && unicode_width(text) <= TITLE_WIDTH &&
               !ends_with_one_of(text, ".:。?？") &&
               (next->follows_blank || unicode_width(text) < WRAPPED_WIDTH)) {
        make_heading(p, line, text, 1);
    } else if (looks_like_heading(p, line)) {
        make_heading(p, line, text,
                     ends_with_one_of(text, "?？") ? p->topic_level + 1 : p->outline_level + 1);
    } else {
        line->role = PROSE;
    }
}

static bool continues(const struct line *before, const struct line *line)
{
    const size_t width = unicode_width(before->raw);
    const bool is_wide = unicode_char_width(unicode_last(before->text)) == 2;
    if (line->role != PROSE || (line->follows_blank && !is_wide))
        return false;
    if (!ends_sentence(before->text) && (is_wide || starts_small(line->text)))
        return true;
    return !line->follows_blank && width >= WRAPPED_WIDTH && width <= TITLE_WIDTH &&
           !ends_sentence(before->text);
}

/* These add the block that starts at line `at`, and give the line after it. */
static size_t add_paragraph(const struct plain *p, size_t at, const char *first, struct doc *parent)
{
    struct buf text = {.arena = p->arena};
    md_join(&text, first);
    while (++at < p->lines.count && continues(&p->lines.items[at - 1], &p->lines.items[at]))
        md_join(&text, p->lines.items[at].text);
    plain_inlines(p->arena, buf_text(&text), doc_add(p->arena, parent, DOC_PARAGRAPH));
    return at;
}

static size_t add_code(const struct plain *p, size_t at, struct doc *parent)
{
    struct strings lines = {0};
    for (; at < p->lines.count && p->lines.items[at].role == CODE; at++) {
        const struct line *line = &p->lines.items[at];
        /* A script starts a block, and the command that submits it is no part of it. */
        if (lines.count && line->follows_blank &&
            (str_after(line->text, "#!") || str_after(line->text, "sbatch ") ||
             str_after(line->text, "qsub ")))
            break;
        if (line->follows_blank && lines.count)
            strings_add(p->arena, &lines, "");
        strings_add(p->arena, &lines, line->raw);
    }
    md_align(&lines);
    tree_code(p->arena, parent, NULL, strings_join(p->arena, &lines, "\n"));
    return at;
}

static size_t add_list(const struct plain *p, size_t at, struct doc *parent)
{
    const struct line *lines = p->lines.items;
    const bool has_bullets = after_bullet(lines[at].text);
    struct doc *list = doc_add(p->arena, parent, has_bullets ? DOC_BULLETS : DOC_NUMBERED);
    list->info =
        has_bullets ? "" : str_until(p->arena, lines[at].text + (*lines[at].text == '('), ".-):");
    while (at < p->lines.count && lines[at].role == ITEM &&
           has_bullets == !!after_bullet(lines[at].text)) {
        int parts = 0;
        const char *text = lines[at].text;
        at = add_paragraph(p, at, has_bullets ? after_bullet(text) : after_number(text, &parts),
                           doc_add(p->arena, list, DOC_GROUP));
    }
    return at;
}

static size_t add_block(const struct plain *p, size_t at, struct doc *parent)
{
    const struct line *line = &p->lines.items[at];
    switch (line->role) {
    case CODE:
        return add_code(p, at, parent);
    case ITEM:
        return add_list(p, at, parent);
    case PROSE:
        return add_paragraph(p, at, str_after(line->text, "A: ") ? line->text + 3 : line->text,
                             parent);
    case HEADING:
        tree_leaf(p->arena, tree_heading(p->arena, parent, line->level, ""), DOC_TEXT, line->text);
        return str_empty(line->answer) ? at + 1 : add_paragraph(p, at, line->answer, parent);
    case LABEL:
        tree_label(p->arena, parent, line->text);
        return at + 1;
    default:
        return at + 1;
    }
}

void plain_import(struct draft *draft, const char *text)
{
    struct plain p = {.arena = draft->arena, .outline_level = 1, .topic_level = 1};
    const struct strings lines = str_lines(p.arena, md_clean(p.arena, text));
    bool follows_blank = true;
    VEC_EACH (raw, &lines) {
        const char *content = trim(p.arena, *raw);
        if (*content)
            *VEC_ADD(p.arena, &p.lines) =
                (struct line){.raw = *raw, .text = content, .follows_blank = follows_blank};
        follows_blank = !*content;
    }
    VEC_EACH (line, &p.lines)
        judge(&p, line);
    for (size_t at = 0; at < p.lines.count;)
        at = add_block(&p, at, draft->body);
}
