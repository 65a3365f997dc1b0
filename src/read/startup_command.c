#include "read/startup_command.h"

#include "read/shell_token.h"

#include <ctype.h>
#include <string.h>

enum { MAX_QUOTE = 120, MAX_PLAIN_RUN = 20, MAX_MIXED_RUN = 10 };

/* These print when called with no operand. The first list also prints with any. */
static const char *const printers[] = {"cal",         "cowsay",  "date",   "df",       "fastfetch",
                                       "figlet",      "fortune", "free",   "neofetch", "pwd",
                                       "screenfetch", "uname",   "uptime", "whoami",   NULL};
static const char *const bare_printers[] = {"env", "hostname", "id",     "ls", "nvidia-smi",
                                            "w",   "sinfo",    "squeue", NULL};
static const char *const condas[] = {"conda", "mamba", "micromamba", NULL};
static const char *const secret_hints[] = {"token", "secret", "pass",  "pw",    "key",
                                           "auth",  "cred",   "senha", "clave", "contra",
                                           "heslo", "://",    NULL};

const char *startup_assigned_name(struct arena *arena, const char *word)
{
    const char *end = word;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    const bool assigns = end > word && (*end == '=' || str_after(end, "+="));
    return assigns ? arena_copy(arena, word, (size_t)(end - word)) : NULL;
}

struct startup_command startup_command_of(const struct startup_reader *reader,
                                          const struct shell_node *node)
{
    struct startup_command command = {reader, node, "", {0}};
    for (size_t i = 0; i < node->words.count; i++) {
        const char *word = node->words.items[i];
        if (startup_assigned_name(reader->arena, word) || str_eq(word, "builtin"))
            continue;
        const char *path = shell_literal(reader->arena, word, reader->home);
        if (path)
            command.name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
        command.words = (struct strings){node->words.items + i + 1, node->words.count - i - 1};
        break;
    }
    return command;
}

const char *startup_command_operand(const struct startup_command *command, size_t index)
{
    const struct startup_reader *reader = command->reader;
    if (index >= command->words.count)
        return NULL;
    return shell_literal(reader->arena, command->words.items[index], reader->home);
}

static enum startup_entry entry_at(const struct startup_command *command, size_t index)
{
    const char *path = startup_command_operand(command, index);
    return path && *path == '/' && !strpbrk(path, "*?[{") ? command->reader->look(path)
                                                          : ENTRY_UNKNOWN;
}

/* Only tests of one file, and of being bash. Any test for an interactive shell stays open. */
static enum truth test_succeeds(const struct startup_command *command)
{
    static const struct {
        const char *option;
        enum startup_entry least, most;
    } tests[] = {
        {"-e", ENTRY_EMPTY, ENTRY_FOLDER},  {"-r", ENTRY_EMPTY, ENTRY_FOLDER},
        {"-f", ENTRY_EMPTY, ENTRY_FILE},    {"-s", ENTRY_FILE, ENTRY_FOLDER},
        {"-d", ENTRY_FOLDER, ENTRY_FOLDER},
    };
    if (command->words.count != (str_eq(command->name, "test") ? 2 : 3))
        return TRUTH_MAYBE;
    const char *option = command->words.items[0];
    if (str_eq(option, "-n") && str_eq(command->words.items[1], "\"$BASH_VERSION\""))
        return command->reader->is_bash ? TRUTH_YES : TRUTH_NO;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        if (!str_eq(option, tests[i].option))
            continue;
        const enum startup_entry entry = entry_at(command, 1);
        if (entry != ENTRY_UNKNOWN)
            return entry >= tests[i].least && entry <= tests[i].most ? TRUTH_YES : TRUTH_NO;
    }
    return TRUTH_MAYBE;
}

enum truth startup_command_succeeds(const struct startup_command *command)
{
    if (str_listed((const char *const[]){"[", "[[", "test", NULL}, command->name))
        return test_succeeds(command);
    if (str_listed((const char *const[]){":", "true", "echo", "export", NULL}, command->name))
        return TRUTH_YES;
    return str_eq(command->name, "false") ? TRUTH_NO : TRUTH_MAYBE;
}

/* Whether a word has text of its own before any expansion, which might be empty. */
static bool has_text(const char *word)
{
    word += strspn(word, "\"'");
    return *word && !strchr("$`", *word);
}

static bool echo_prints(const struct strings *words)
{
    bool ends_line = true;
    VEC_EACH (word, words) {
        if (**word == '-' && !(*word)[1 + strspn(*word + 1, "neE")])
            ends_line &= !strchr(*word, 'n');
        else if (has_text(*word))
            return true;
    }
    return ends_line;
}

static bool printf_prints(const struct startup_command *command)
{
    const struct strings *words = &command->words;
    if (!words->count || str_after(words->items[0], "-v"))
        return false;
    const bool only_copies = str_eq(startup_command_operand(command, 0), "%s");
    return only_copies ? words->count > 1 && has_text(words->items[1]) : has_text(words->items[0]);
}

bool startup_command_prints(const struct startup_command *command)
{
    const char *name = command->name;
    if (str_eq(name, "echo"))
        return echo_prints(&command->words);
    if (str_eq(name, "printf"))
        return printf_prints(command);
    if (str_eq(name, "cat"))
        return command->words.count ? entry_at(command, 0) == ENTRY_FILE
                                    : command->node->has_document;
    return str_listed(printers, name) || (!command->words.count && str_listed(bare_printers, name));
}

static bool has_verb(const struct startup_command *command, const char *verb)
{
    const bool is_source = str_eq(command->name, "source") || str_eq(command->name, ".");
    if (!command->words.count || (!is_source && !str_listed(condas, command->name)))
        return false;
    const char *word = command->words.items[0];
    const char *script = strrchr(word, '/');
    /* A Python venv has a script of the same name. */
    const bool is_condas = strstr(word, "conda") || strstr(word, "forge");
    return str_eq(startup_command_operand(command, 0), verb) ||
           (is_source && script && is_condas && str_after(script + 1, verb));
}

bool startup_command_activates(const struct startup_command *command)
{
    return has_verb(command, "activate");
}

bool startup_command_deactivates(const struct startup_command *command)
{
    return has_verb(command, "deactivate");
}

const char *startup_command_hook(const struct startup_command *command)
{
    const struct startup_reader *reader = command->reader;
    const struct strings *words = &command->node->words;
    const bool is_eval = str_eq(command->name, "eval") && command->words.count;
    if (!is_eval && (words->count != 1 || !str_after(words->items[0], "__conda_setup=")))
        return NULL;
    const char *call = strstr(words->items[words->count - 1], "$(");
    if (!call || !strstr(call, "shell.") || !strstr(call, "hook"))
        return NULL;
    const char *path =
        shell_literal(reader->arena, str_until(reader->arena, call + 2, " "), reader->home);
    return path && str_ends(path, "conda") ? path : NULL;
}

static bool may_hold_secret(const char *text)
{
    for (const char *const *hint = secret_hints; *hint; hint++)
        if (strcasestr(text, *hint))
            return true;
    size_t run = 0;
    bool has_digit = false;
    for (const char *at = text; *at; at++) {
        const bool continues = isalnum((unsigned char)*at);
        if (*at == '=' && run)
            return true;
        run = continues ? run + 1 : 0;
        has_digit = continues && (has_digit || isdigit((unsigned char)*at));
        if (run > (has_digit ? MAX_MIXED_RUN : MAX_PLAIN_RUN))
            return true;
    }
    return false;
}

const char *startup_command_quote(const struct startup_command *command)
{
    struct arena *arena = command->reader->arena;
    const struct shell_node *node = command->node;
    const char *text =
        str_until(arena, arena_copy(arena, node->start, (size_t)(node->end - node->start)), "\r\n");
    const char *hook = startup_command_hook(command);
    if (hook)
        return command->reader->is_bash ? "conda shell.bash hook" : "conda shell.zsh hook";
    if (strlen(text) > MAX_QUOTE || may_hold_secret(text))
        return arena_printf(arena, "%s …", command->name);
    return text;
}
