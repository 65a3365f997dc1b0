#include "cli/arguments.h"

#include "base/file.h"
#include "cli/synopsis.h"
#include "model/check.h"

#include <ctype.h>
#include <stddef.h>
#include <string.h>

enum option { LANG, DB, SCHEDULER, CLUSTER, USER, COLOR, REPLAY, JSON, NO_PROBE, HELP, VERSION };
enum { FIRST_FLAG = JSON };

static const char *const option_names[] = {
    [LANG] = "--lang",       [DB] = "--db",           [SCHEDULER] = "--scheduler",
    [CLUSTER] = "--cluster", [USER] = "--user",       [COLOR] = "--color",
    [REPLAY] = "--replay",   [JSON] = "--json",       [NO_PROBE] = "--no-probe",
    [HELP] = "--help",       [VERSION] = "--version", NULL,
};
static const char *const colour_names[] = {
    [COLOUR_AUTO] = "auto", [COLOUR_ALWAYS] = "always", [COLOUR_NEVER] = "never", NULL};

#define VALUE(field) true, offsetof(struct options, field)
#define FLAG(field) false, offsetof(struct options, field)

/* Options of certain commands: text in a question, and an error in any other command. */
static const struct own_option {
    const char *name;
    const char *commands[3]; /* NULL-terminated */
    bool takes_value;
    size_t field; /* a text if it takes a value, else a bool */
} own_options[] = {
    {"--to", {"reply"}, VALUE(to)},
    {"--diff", {"check"}, FLAG(wants_patch)},
    {"--node", {"doctor"}, VALUE(node)},
    {"--format", {"link", "banner"}, VALUE(format)},
    {"--full", {"link"}, FLAG(is_full)},
    {"--message", {"ticket"}, VALUE(message)},
    {"--save", {"ticket"}, VALUE(save)},
    {"--login", {"banner"}, FLAG(is_login)},
    {"--send", {"ticket"}, FLAG(wants_sending)},
};

typedef bool fit_fn(const struct strings *operands);

static bool fits_command(const struct strings *operands)
{
    return !operands->count || (operands->count == 1 && synopsis_command(operands->items[0]));
}

static bool fits_one(const struct strings *operands)
{
    return operands->count <= 1;
}

static bool fits_any(const struct strings *operands)
{
    (void)operands;
    return true;
}

static bool fits_switch(const struct strings *operands)
{
    return !operands->count || (operands->count == 1 && (str_eq(operands->items[0], "on") ||
                                                         str_eq(operands->items[0], "off")));
}

static bool fits_job(const struct strings *operands)
{
    return !operands->count ||
           (operands->count == 1 && isdigit((unsigned char)operands->items[0][0]));
}

static bool fits_probes(const struct strings *operands)
{
    VEC_EACH (name, operands)
        if (!str_listed(probe_names, *name))
            return operands->count == 1;
    return true;
}

static bool fits_files(const struct strings *operands)
{
    VEC_EACH (name, operands)
        if (strpbrk(*name, "/.") || file_exists(*name))
            return true;
    return operands->count <= 1;
}

/* A command without a function is reserved, so that it never reads as a question. */
static const struct command {
    const char *name;
    fit_fn *fits;
    command_fn *run;
} commands[] = {
    {"show", fits_one, cli_show},         {"topics", fits_one, cli_topics},
    {"search", fits_any, cli_search},     {"lang", fits_one, cli_lang},
    {"job", fits_job, cli_job},           {"doctor", fits_probes, cli_doctor},
    {"help", fits_command, cli_help},     {"check", fits_files, cli_check},
    {"explain", fits_files, cli_explain}, {"reply", fits_files, cli_reply},
    {"banner", fits_switch, cli_banner},  {"link", fits_any, cli_link},
    {"ticket", fits_job, cli_ticket},
};

struct strings arguments_commands(struct arena *arena)
{
    struct strings names = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        strings_add(arena, &names, commands[i].name);
    return names;
}

static void fail(struct arguments *arguments, enum error_kind kind, const char *detail,
                 const char *hint)
{
    if (arguments->error.kind != ERROR_NONE)
        return;
    error_set(&arguments->error, kind, "%s", detail);
    arguments->error.hint = hint;
}

static void set_colour(struct arena *arena, struct arguments *arguments, const char *value)
{
    for (size_t i = 0; colour_names[i]; i++)
        if (str_eq(value, colour_names[i]))
            arguments->colour = (enum colour)i;
    if (!str_listed(colour_names, value))
        fail(arguments, ERROR_BAD_VALUE, arena_printf(arena, "--color=%s", value),
             "auto, always, never");
}

static void set_option(struct arena *arena, struct arguments *arguments, enum option option,
                       const char *value)
{
    struct options *options = &arguments->options;
    const char **const texts[] = {[LANG] = &options->lang,
                                  [DB] = &options->index,
                                  [SCHEDULER] = &options->scheduler,
                                  [CLUSTER] = &options->cluster,
                                  [USER] = &options->user};
    if ((int)option < FIRST_FLAG && !value)
        fail(arguments, ERROR_MISSING_VALUE, option_names[option], NULL);
    else if (option < COUNT_OF(texts))
        *texts[option] = value;
    else if (option == COLOR)
        set_colour(arena, arguments, value);
    else if (option == REPLAY)
        options->replay = value;
    else if (option == JSON)
        arguments->json = true;
    else if (option == NO_PROBE)
        options->no_probe = true;
    else
        arguments->command = option == HELP ? cli_help : cli_version;
}

/* How many arguments, starting with args[0], make one of our options: 0, 1 or 2. */
static int take_option(struct arena *arena, struct arguments *arguments, const char *const *args)
{
    for (enum option option = 0; option_names[option]; option++) {
        const char *rest = str_after(args[0], option_names[option]);
        const bool is_flag = (int)option >= FIRST_FLAG;
        if (!rest || (*rest && (is_flag || *rest != '=')))
            continue;
        const bool takes_next = !is_flag && !*rest && args[1] && !str_after(args[1], "--");
        set_option(arena, arguments, option, takes_next ? args[1] : *rest ? rest + 1 : NULL);
        return takes_next ? 2 : 1;
    }
    return 0;
}

static const struct own_option *find_own_option(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(own_options); i++) {
        const char *rest = str_after(word, own_options[i].name);
        if (rest && (!*rest || (*rest == '=' && own_options[i].takes_value)))
            return &own_options[i];
    }
    return NULL;
}

/* Whether `next` is the value of `word`. A sentence may be, even if it starts like an option. */
static bool is_own_value(const char *word, const char *next)
{
    const struct own_option *option = find_own_option(word);
    return option && option->takes_value && str_eq(word, option->name) && next &&
           (!str_after(next, "--") || strchr(next, ' '));
}

/* The words, read as a command. */
struct call {
    const char *name;
    struct strings operands;
    const char *unknown; /* the first option that no command has */
    bool is_given[COUNT_OF(own_options)];
    const char *values[COUNT_OF(own_options)];
};

/* The first `loose` words stand before any "--". */
static struct call read_call(struct arena *arena, const struct strings *words, size_t loose)
{
    struct call call = {0};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const struct own_option *option = i < loose ? find_own_option(word) : NULL;
        if (option) {
            const bool takes_next = i + 1 < loose && is_own_value(word, words->items[i + 1]);
            call.is_given[option - own_options] = true;
            call.values[option - own_options] =
                takes_next ? words->items[++i] : str_after(word + strlen(option->name), "=");
        } else if (i < loose && word[0] == '-' && word[1] && !strchr(word, ' ')) {
            call.unknown = call.unknown ? call.unknown : word;
        } else if (i < loose && !call.name) {
            call.name = word;
        } else {
            strings_add(arena, &call.operands, word);
        }
    }
    return call;
}

static void set_own_options(struct arena *arena, struct arguments *arguments,
                            const struct call *call)
{
    struct strings known = strings_of(arena, option_names);
    const char *unknown = call->unknown;
    for (size_t i = 0; i < COUNT_OF(own_options); i++) {
        const struct own_option *option = &own_options[i];
        const bool belongs = str_listed(option->commands, call->name);
        void *field = (char *)&arguments->options + option->field;
        if (belongs)
            strings_add(arena, &known, option->name);
        if (!call->is_given[i])
            continue;
        if (!belongs)
            unknown = option->name;
        else if (!option->takes_value)
            *(bool *)field = true;
        else if (call->values[i])
            *(const char **)field = call->values[i];
        else
            fail(arguments, ERROR_MISSING_VALUE, option->name, NULL);
    }
    if (unknown)
        fail(arguments, ERROR_UNKNOWN_OPTION, unknown, str_nearest(unknown, &known));
}

static void choose_command(struct arena *arena, struct arguments *arguments,
                           const struct strings *words, size_t loose)
{
    const struct call call = read_call(arena, words, loose);
    arguments->command = cli_question;
    arguments->operands = *words;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!str_eq(commands[i].name, call.name) || !commands[i].fits(&call.operands))
            continue;
        if (!commands[i].run)
            fail(arguments, ERROR_NOT_IN_RELEASE, arena_printf(arena, "hpchelp %s", call.name),
                 NULL);
        set_own_options(arena, arguments, &call);
        arguments->command = commands[i].run;
        arguments->operands = call.operands;
    }
}

static struct arguments parse(struct arena *arena, int argc, const char *const *argv)
{
    struct arguments arguments = {0};
    struct strings words = {0};
    int at = 1;
    while (at < argc && !str_eq(argv[at], "--")) {
        const bool is_text = is_own_value(argv[at - 1], argv[at]);
        const int taken = is_text ? 0 : take_option(arena, &arguments, argv + at);
        if (!taken)
            strings_add(arena, &words, argv[at]);
        at += taken ? taken : 1;
    }
    const size_t loose = words.count;
    for (int rest = at + 1; rest < argc; rest++)
        strings_add(arena, &words, argv[rest]);
    if (at < argc && !words.count)
        strings_add(arena, &words, "");
    const bool names_command = loose && synopsis_command(words.items[0]);
    if (loose == words.count && loose == 1U + names_command && str_eq(words.items[loose - 1], "-h"))
        arguments.command = cli_help;
    if (arguments.command == cli_help && names_command)
        strings_add(arena, &arguments.operands, words.items[0]);
    if (!arguments.command && arguments.options.replay && !words.count)
        arguments.command = cli_replay;
    if (!arguments.command)
        choose_command(arena, &arguments, &words, loose);
    arguments.needs_index = arguments.command != cli_banner && arguments.command != cli_help &&
                            arguments.command != cli_version;
    return arguments;
}

struct arguments arguments_parse(struct arena *arena, int argc, const char *const *argv)
{
    if (argc < 2 || !str_eq(argv[1], "--complete"))
        return parse(arena, argc, argv);
    /* Options that are typed already, such as --db and --lang, shape what is offered. */
    struct strings typed = {0};
    for (int i = 1; i == 1 || i < argc - 1; i++)
        strings_add(arena, &typed, argv[i]);
    strings_add(arena, &typed, NULL);
    return (struct arguments){.options = parse(arena, (int)typed.count - 1, typed.items).options,
                              .command = cli_complete,
                              .operands = strings_of(arena, argv + 2)};
}
