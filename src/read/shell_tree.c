#include "read/shell_tree.h"

#include "read/shell_token.h"

#include <string.h>

enum { MAX_DEPTH = 64 };

/* After a mistake every token is SHELL_BROKEN, which ends every loop. */
struct parser {
    struct shell_scanner scanner;
    struct shell_token token;
    const char *last_end;
    int depth;
};

static const char *const closers[] = {"then", "elif", "else", "fi", "do",  "done", "esac",
                                      "}",    ")",    ";;",   ";&", ";;&", NULL};

static void fail(struct parser *p)
{
    p->token.kind = SHELL_BROKEN;
    p->token.text = "";
}

static bool has_more(const struct parser *p)
{
    return p->token.kind != SHELL_END && p->token.kind != SHELL_BROKEN;
}

static void advance(struct parser *p)
{
    p->last_end = p->token.end;
    if (has_more(p))
        p->token = shell_scan(&p->scanner);
}

static bool take(struct parser *p, const char *text)
{
    const bool is_there = str_eq(p->token.text, text);
    if (is_there)
        advance(p);
    return is_there;
}

static void expect(struct parser *p, const char *text)
{
    if (!take(p, text))
        fail(p);
}

static void skip_newlines(struct parser *p)
{
    while (take(p, "\n"))
        continue;
}

static void skip_past(struct parser *p, const char *text)
{
    while (has_more(p) && !str_eq(p->token.text, text))
        advance(p);
    expect(p, text);
}

static struct shell_node *node_new(struct parser *p, enum shell_form form)
{
    struct shell_node *node = arena_alloc(p->scanner.arena, sizeof *node);
    *node = (struct shell_node){.form = form, .start = p->token.start};
    return node;
}

static void adopt(struct parser *p, struct shell_node *parent, struct shell_node *child)
{
    child->end = p->last_end;
    *VEC_ADD(p->scanner.arena, &parent->children) = child;
}

static void take_word(struct parser *p, struct shell_node *node)
{
    strings_add(p->scanner.arena, &node->words, p->token.text);
    advance(p);
}

static void take_redirects(struct parser *p, struct shell_node *node)
{
    while (p->token.kind == SHELL_REDIRECT) {
        const char *sign = p->token.text;
        node->redirects_output |= *sign == '>' || *sign == '&' || str_after(sign, "1>");
        node->has_document |= str_after(sign, "<<") != NULL;
        advance(p);
        if (p->token.kind != SHELL_WORD)
            fail(p);
        advance(p);
    }
}

static struct shell_node *parse_sequence(struct parser *p);
static struct shell_node *parse_command(struct parser *p);

static void parse_if(struct parser *p, struct shell_node *node)
{
    do {
        adopt(p, node, parse_sequence(p));
        expect(p, "then");
        adopt(p, node, parse_sequence(p));
    } while (take(p, "elif"));
    if (take(p, "else"))
        adopt(p, node, parse_sequence(p));
    expect(p, "fi");
}

static void parse_loop(struct parser *p, struct shell_node *node)
{
    skip_past(p, "do");
    adopt(p, node, parse_sequence(p));
    expect(p, "done");
}

static void parse_case(struct parser *p, struct shell_node *node)
{
    skip_past(p, "in");
    for (skip_newlines(p); has_more(p) && !str_eq(p->token.text, "esac"); skip_newlines(p)) {
        skip_past(p, ")");
        adopt(p, node, parse_sequence(p));
        if (!take(p, ";;") && !take(p, ";&") && !take(p, ";;&"))
            break;
    }
    expect(p, "esac");
}

static void parse_group(struct parser *p, struct shell_node *node)
{
    adopt(p, node, parse_sequence(p));
    expect(p, node->form == FORM_SUBSHELL ? ")" : "}");
}

static void parse_function(struct parser *p, struct shell_node *node)
{
    node->form = FORM_FUNCTION;
    if (!node->words.count)
        take_word(p, node);
    if (take(p, "("))
        expect(p, ")");
    skip_newlines(p);
    adopt(p, node, parse_command(p));
}

static void parse_simple(struct parser *p, struct shell_node *node)
{
    if (str_eq(p->token.text, "[[")) /* inside, operators are words */
        while (has_more(p) && !str_eq(p->token.text, "]]"))
            take_word(p, node);
    for (take_redirects(p, node); p->token.kind == SHELL_WORD; take_redirects(p, node))
        take_word(p, node);
    if (p->token.start == node->start)
        fail(p);
    else if (node->words.count == 1 && str_eq(p->token.text, "("))
        parse_function(p, node);
}

static struct shell_node *parse_command(struct parser *p)
{
    static const struct {
        const char *opener;
        enum shell_form form;
        void (*parse)(struct parser *, struct shell_node *);
    } compounds[] = {
        {"if", FORM_IF, parse_if},
        {"for", FORM_OPTIONAL, parse_loop},
        {"select", FORM_OPTIONAL, parse_loop},
        {"while", FORM_OPTIONAL, parse_loop},
        {"until", FORM_OPTIONAL, parse_loop},
        {"case", FORM_OPTIONAL, parse_case},
        {"{", FORM_SEQUENCE, parse_group},
        {"(", FORM_SUBSHELL, parse_group},
        {"function", FORM_FUNCTION, parse_function},
    };
    struct shell_node *node = node_new(p, FORM_COMMAND);
    if (++p->depth > MAX_DEPTH)
        fail(p);
    size_t i = 0;
    while (i < COUNT_OF(compounds) && !take(p, compounds[i].opener))
        i++;
    if (i < COUNT_OF(compounds)) {
        node->form = compounds[i].form;
        compounds[i].parse(p, node);
        take_redirects(p, node);
    } else {
        parse_simple(p, node);
    }
    p->depth--;
    return node;
}

static struct shell_node *parse_pipeline(struct parser *p)
{
    struct shell_node *pipeline = node_new(p, FORM_PIPELINE);
    pipeline->is_negated = take(p, "!");
    do {
        skip_newlines(p);
        adopt(p, pipeline, parse_command(p));
    } while (take(p, "|") || take(p, "|&"));
    return pipeline;
}

static struct shell_node *parse_chain(struct parser *p)
{
    struct shell_node *chain = node_new(p, FORM_CHAIN);
    bool follows_or = false;
    do {
        skip_newlines(p);
        struct shell_node *pipeline = parse_pipeline(p);
        pipeline->follows_or = follows_or;
        adopt(p, chain, pipeline);
        follows_or = take(p, "||");
    } while (follows_or || take(p, "&&"));
    return chain;
}

static struct shell_node *parse_sequence(struct parser *p)
{
    struct shell_node *sequence = node_new(p, FORM_SEQUENCE);
    for (skip_newlines(p); has_more(p) && !str_listed(closers, p->token.text); skip_newlines(p)) {
        struct shell_node *chain = parse_chain(p);
        if (p->token.kind != SHELL_BROKEN)
            adopt(p, sequence, chain);
        if (!take(p, ";"))
            take(p, "&");
    }
    return sequence;
}

const struct shell_node *shell_parse(struct arena *arena, const char *script, bool *is_whole)
{
    struct parser p = {.scanner = {.arena = arena, .at = script}};
    p.token = shell_scan(&p.scanner);
    const struct shell_node *sequence = parse_sequence(&p);
    *is_whole = p.token.kind == SHELL_END;
    return sequence;
}
