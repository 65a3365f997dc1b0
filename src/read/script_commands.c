/* The body of a script as a flat list of simple commands, each word with its place. */
#include "base/buf.h"
#include "base/map.h"
#include "read/script.h"
#include "read/shell_token.h"

#include <ctype.h>
#include <string.h>

enum { MAX_FILLED = 512 };

struct reading {
    struct arena *arena;
    struct job_script *script;
    const char *line_start;
    int64_t line;
    struct map variables; /* a value is NULL once it depends on the way through the script */
    struct script_command command;
    int branches; /* how many `if` and `case` are open */
    bool in_pattern;
    bool in_test;
    size_t chain; /* the first of the commands that &&, || and | join to this one */
    bool is_chain_guarded;
};

/* Steps to the line of `at`. The lines that it enters on the way may be data. */
static void advance(struct reading *reading, const char *at, bool over_data)
{
    while ((size_t)reading->line < reading->script->lines.count) {
        const char *next =
            reading->line_start + strlen(script_text(reading->script, reading->line)) + 1;
        if (next > at)
            break;
        reading->line_start = next;
        reading->script->lines.items[reading->line++].is_data = over_data;
    }
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (text[length] == '_' || isalpha((unsigned char)text[length]) ||
           (length && isdigit((unsigned char)text[length])))
        length++;
    return length;
}

/* The value of the $NAME or ${NAME} at *at, stepping past it; NULL if it is not known. */
static const char *take_variable(struct reading *reading, const char **at)
{
    const bool has_braces = (*at)[1] == '{';
    const char *name = *at + 1 + has_braces;
    const size_t length = name_length(name);
    const char *value = map_get(&reading->variables, arena_copy(reading->arena, name, length));
    if (!value || (has_braces && name[length] != '}'))
        return NULL;
    *at = name + length + has_braces;
    return value;
}

static const char *plain_of(struct reading *reading, const char *word)
{
    if (!strpbrk(word, "$'\""))
        return word;
    struct buf plain = {.arena = reading->arena};
    char quote = '\0';
    for (const char *at = word; *at;) {
        const bool may_fill = *at == '$' && quote != '\'' && plain.length < MAX_FILLED;
        const char *value = may_fill ? take_variable(reading, &at) : NULL;
        if (value)
            buf_puts(&plain, value);
        else if (quote ? *at == quote : *at == '\'' || *at == '"')
            quote = (char)(quote ? '\0' : *at), at++;
        else
            buf_putc(&plain, *at++);
    }
    return buf_text(&plain);
}

static bool is_assignment(const char *word)
{
    const size_t length = name_length(word);
    return length && (word[length] == '=' || str_after(word + length, "+=") ||
                      (word[length] == '[' && strstr(word, "]=")));
}

static void remember(struct reading *reading, const char *assignment)
{
    const size_t length = name_length(assignment);
    const char *name = arena_copy(reading->arena, assignment, length);
    const bool is_certain = assignment[length] == '=' && !reading->branches;
    map_put(&reading->variables, name)->value =
        is_certain ? arena_strdup(reading->arena, assignment + length + 1) : NULL;
}

/* A chain with || or a test in it is ready for any of its commands to fail or not to run. */
static void follow_chain(struct reading *reading, const char *program, const char *sign)
{
    const size_t count = reading->script->commands.count;
    if (str_eq(sign, "||") ||
        (str_eq(sign, "&&") && script_matches("command which type hash test \\[*", program))) {
        reading->is_chain_guarded = true;
        while (reading->chain < count)
            reading->script->commands.items[reading->chain++].is_guarded = true;
    } else if (!script_matches("&& | |&", sign)) {
        reading->is_chain_guarded = false;
        reading->chain = count;
    }
}

static void end_command(struct reading *reading, const char *sign)
{
    struct script_command *command = &reading->command;
    const char *program = script_program(command);
    VEC_EACH (word, &command->words)
        if (is_assignment(word->text) && (!*program || str_eq(program, "export")))
            remember(reading, word->plain);
    command->is_background = str_eq(sign, "&");
    command->is_guarded = reading->branches || reading->is_chain_guarded;
    if (!command->words.count && str_eq(sign, "\n"))
        return; /* a chain goes on in the next line */
    if (command->words.count)
        *VEC_ADD(reading->arena, &reading->script->commands) = *command;
    *command = (struct script_command){0};
    follow_chain(reading, program, sign);
}

static bool take_keyword(struct reading *reading, const char *word)
{
    if (script_matches("if case", word))
        reading->branches++;
    if (script_matches("fi esac", word) && reading->branches)
        reading->branches--;
    if (script_matches("case esac", word))
        reading->in_pattern = str_eq(word, "case");
    return reading->in_pattern ||
           script_matches("if then elif else fi esac while until do done { } ! time", word);
}

static void take_word(struct reading *reading, const struct shell_token *token)
{
    struct script_command *command = &reading->command;
    if (!command->words.count && take_keyword(reading, token->text))
        return;
    const size_t start = (size_t)(token->start - reading->line_start);
    reading->in_test =
        str_eq(token->text, "[[") || (reading->in_test && !str_eq(token->text, "]]"));
    command->program += command->program == command->words.count && is_assignment(token->text);
    *VEC_ADD(reading->arena, &command->words) =
        (struct script_word){token->text,
                             plain_of(reading, token->text),
                             {reading->line, start, start + strcspn(token->text, "\n")}};
}

static void take_operator(struct reading *reading, const char *sign)
{
    if (reading->in_test)
        return;
    if (str_eq(sign, "(")) /* the name of a function that is being defined */
        reading->command = (struct script_command){0};
    end_command(reading, sign);
    if (script_matches(";; ;& ;;& )", sign))
        reading->in_pattern = *sign == ';';
}

void script_read_commands(struct arena *arena, struct job_script *script)
{
    struct buf body = {.arena = arena};
    VEC_EACH (line, &script->lines)
        buf_printf(&body, "%s\n", line->text);
    struct shell_scanner scanner = {.arena = arena, .at = buf_text(&body)};
    struct reading reading = {arena, script, scanner.at, 1, .variables = {.arena = arena}};
    for (bool is_target = false;;) {
        const struct shell_token token = shell_scan(&scanner);
        advance(&reading, token.start, false);
        if (token.kind == SHELL_BROKEN) {
            script->unclosed =
                (struct span){reading.line, (size_t)(token.start - reading.line_start),
                              strlen(script_text(script, reading.line))};
            advance(&reading, body.bytes + body.length, true);
        }
        if (token.kind == SHELL_END || token.kind == SHELL_BROKEN)
            break;
        if (token.kind == SHELL_WORD && !is_target)
            take_word(&reading, &token);
        else if (token.kind == SHELL_OPERATOR)
            take_operator(&reading, token.text);
        is_target = token.kind == SHELL_REDIRECT;
        advance(&reading, scanner.at - 1, true);
    }
    end_command(&reading, "");
}
