#include "import/flow.h"

#include "base/str.h"
#include "text/unicode.h"

#include <unicode/uchar.h>

enum { FIRST_ICON = 0xE000, LAST_ICON = 0xF8FF }; /* private use: the signs of icon fonts */

static bool is_invisible(UChar32 character)
{
    return character == 0xAD || character == 0x200B || character == 0x2060 || character == 0xFEFF ||
           (character >= FIRST_ICON && character <= LAST_ICON);
}

/* The innermost node of the current paragraph that exists already. */
static struct doc *open_node(const struct flow *flow)
{
    for (const struct span *span = flow->span; span; span = span->outer)
        if (span->line == flow->line)
            return span->node;
    return flow->line;
}

static struct doc *make_node(struct flow *flow, struct span *span)
{
    if (!span)
        return flow->line;
    if (span->line != flow->line) {
        span->node = doc_add(flow->arena, make_node(flow, span->outer), span->kind);
        span->node->info = span->address ? arena_strdup(flow->arena, span->address) : "";
        span->line = flow->line;
    }
    return span->node;
}

static void put(struct flow *flow, struct doc *node, enum doc_kind kind, UChar32 character)
{
    const size_t count = node->children.count;
    if (!count || node->children.items[count - 1] != flow->leaf || flow->leaf->kind != kind) {
        flow->leaf = doc_add(flow->arena, node, kind);
        flow->run = (struct buf){.arena = flow->arena};
    }
    unicode_put(&flow->run, character);
    flow->leaf->text = flow->run.bytes;
}

void flow_add(struct flow *flow, enum doc_kind kind, const char *text)
{
    enum doc_kind gap_kind = DOC_TEXT;
    for (UChar32 character; (character = unicode_next(&text));) {
        if (u_isUWhiteSpace(character)) {
            flow->gap = character == '\n' || flow->gap == '\n' ? '\n' : ' ';
        } else if (!is_invisible(character)) {
            if (!flow->line)
                flow->line = doc_add(flow->arena, flow->parent, DOC_PARAGRAPH);
            /* Japanese lines are broken anywhere, and joined without a space. */
            const bool is_joined = flow->gap == '\n' && unicode_char_width(character) == 2 &&
                                   unicode_char_width(flow->last) == 2;
            if (flow->gap && flow->last && !is_joined)
                put(flow, open_node(flow), gap_kind, ' ');
            put(flow, make_node(flow, flow->span), kind, character);
            flow->gap = '\0';
            flow->last = character;
            gap_kind = kind;
        }
    }
}

void flow_break(struct flow *flow)
{
    flow->gap = ' ';
    if (flow->parent) {
        flow->line = NULL;
        flow->last = 0;
    }
}

void flow_open(struct flow *flow, struct span *span)
{
    for (const struct span *open = flow->span; open; open = open->outer)
        if (open->kind == span->kind)
            return;
    span->outer = flow->span;
    flow->span = span;
}

void flow_close(struct flow *flow, const struct span *span)
{
    if (flow->span == span)
        flow->span = span->outer;
}

const char *flow_language(struct arena *arena, const char *name)
{
    static const char *const shells[] = {
        "console", "shell-session", "shellsession", "slurm", "zsh", "terminal", NULL};
    static const char *const unnamed[] = {"default", "none", "guess", "plaintext", NULL};
    name = unicode_fold(arena, name ? name : "");
    return str_listed(shells, name) ? "sh" : str_listed(unnamed, name) ? "" : name;
}
