#include "read/shell_token.h"

#include "base/buf.h"

#include <ctype.h>
#include <string.h>

enum { MAX_NESTING = 32 };

/* In each list, the longest comes first. */
static const char *const redirects[] = {"<<<", "<<-", "&>>", "<<", ">>", ">&", "<&",
                                        "&>",  ">|",  "<>",  "<",  ">",  NULL};
static const char *const operators[] = {";;&", ";;", ";&", "&&", "||", "|&", ";",
                                        "&",   "|",  "(",  ")",  "\n", NULL};

static const char *after_any(const char *at, const char *const *list)
{
    for (; *list; list++)
        if (str_after(at, *list))
            return at + strlen(*list);
    return NULL;
}

static const char *skip_piece(const char *at, bool is_quoted, int depth);

/* These give what follows the construct, or NULL if it never ends. */
static const char *skip_flat(const char *at, char close, bool has_escapes)
{
    for (; *at && *at != close; at++)
        at += has_escapes && *at == '\\' && at[1];
    return *at ? at + 1 : NULL;
}

static const char *skip_nested(const char *at, char close, int depth)
{
    while (at && *at && *at != close && depth < MAX_NESTING) {
        if (close == ')' && *at == '(')
            at = skip_nested(at + 1, ')', depth + 1);
        else if (close == ')' && *at == '#' && isspace((unsigned char)at[-1]))
            at += strcspn(at, "\n");
        else
            at = skip_piece(at, close == '"', depth + 1);
    }
    return at && *at == close ? at + 1 : NULL;
}

static const char *skip_piece(const char *at, bool is_quoted, int depth)
{
    if (*at == '\\' && at[1])
        return at + 2;
    if (*at == '`')
        return skip_flat(at + 1, '`', true);
    if (str_after(at, "$(") || str_after(at, "${"))
        return skip_nested(at + 2, at[1] == '(' ? ')' : '}', depth);
    if (is_quoted)
        return at + 1;
    if (str_after(at, "$'"))
        return skip_flat(at + 2, '\'', true);
    if (*at == '\'')
        return skip_flat(at + 1, '\'', false);
    return *at == '"' ? skip_nested(at + 1, '"', depth) : at + 1;
}

static const char *skip_word(const char *start)
{
    const char *at = start;
    while (at && *at) {
        if (*at == '(' && at > start && strchr("=@!+*?", at[-1]))
            at = skip_nested(at + 1, ')', 0); /* an array or a pattern */
        else if (strchr(" \t\n;&|()<>", *at))
            break;
        else
            at = skip_piece(at, false, 0);
    }
    return at;
}

static const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t' || str_after(at, "\\\n"))
        at += *at == '\\' ? 2 : 1;
    return *at == '#' ? at + strcspn(at, "\n") : at;
}

static void skip_documents(struct shell_scanner *scanner)
{
    VEC_EACH (last, &scanner->documents) {
        for (bool ended = false; *scanner->at && !ended;) {
            const char *line = scanner->at;
            const char *end = line + strcspn(line, "\n");
            ended = str_after(line + strspn(line, "\t"), *last) == end;
            scanner->at = end + (*end == '\n');
        }
    }
    scanner->documents = (struct strings){0};
}

static void expect_document(struct shell_scanner *scanner)
{
    const char *start = skip_blanks(scanner->at);
    const char *end = skip_word(start);
    const char *word = arena_copy(scanner->arena, start, end ? (size_t)(end - start) : 0);
    const char *last = shell_literal(scanner->arena, word, NULL);
    strings_add(scanner->arena, &scanner->documents, last ? last : word);
}

static struct shell_token find_token(const char *at)
{
    if (!*at)
        return (struct shell_token){.kind = SHELL_END, .end = at};
    if (at[1] == '(' && strchr("(<>", *at)) /* arithmetic, or a process as a file */
        return (struct shell_token){.kind = SHELL_WORD,
                                    .end = skip_nested(at + (*at == '(' ? 1 : 2), ')', 0)};
    const char *end = after_any(at + strspn(at, "0123456789"), redirects);
    if (end)
        return (struct shell_token){.kind = SHELL_REDIRECT, .end = end};
    end = after_any(at, operators);
    if (end)
        return (struct shell_token){.kind = SHELL_OPERATOR, .end = end};
    return (struct shell_token){.kind = SHELL_WORD, .end = skip_word(at)};
}

struct shell_token shell_scan(struct shell_scanner *scanner)
{
    const char *start = skip_blanks(scanner->at);
    struct shell_token token = find_token(start);
    if (!token.end)
        return (struct shell_token){SHELL_BROKEN, "", start, start};
    token.start = start;
    token.text = arena_copy(scanner->arena, start, (size_t)(token.end - start));
    scanner->at = token.end;
    const char *sign = token.text + strspn(token.text, "0123456789");
    if (token.kind == SHELL_REDIRECT && (str_eq(sign, "<<") || str_eq(sign, "<<-")))
        expect_document(scanner);
    else if (str_eq(token.text, "\n"))
        skip_documents(scanner);
    return token;
}

static const char *after_home(const char *at)
{
    const char *rest = str_after(at, "$HOME");
    if (rest && !isalnum((unsigned char)*rest) && *rest != '_')
        return rest;
    return str_after(at, "${HOME}");
}

const char *shell_literal(struct arena *arena, const char *word, const char *home)
{
    struct buf text = {.arena = arena};
    char quote = '\0';
    for (const char *at = word; *at;) {
        const char *rest = quote == '\'' ? NULL : after_home(at);
        if (at == word && *at == '~' && (!at[1] || at[1] == '/'))
            rest = at + 1;
        if (rest && home) {
            buf_puts(&text, home);
            at = rest;
        } else if (rest || (quote != '\'' && strchr("$`", *at))) {
            return NULL;
        } else if (quote ? *at == quote : *at == '\'' || *at == '"') {
            quote = (char)(quote ? '\0' : *at);
            at++;
        } else {
            at += quote != '\'' && *at == '\\' && at[1];
            buf_putc(&text, *at++);
        }
    }
    return buf_text(&text);
}
