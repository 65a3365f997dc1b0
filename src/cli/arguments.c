#include "cli/arguments.h"

#include "base/file.h"
#include "model/check.h"

#include <ctype.h>
#include <string.h>

enum option {
    LANG,
    DB,
    SCHEDULER,
    CLUSTER,
    USER,
    NODE,
    COLOR,
    REPLAY,
    JSON,
    NO_PROBE,
    HELP,
    VERSION
};
enum { FIRST_FLAG = JSON };

static const char *const option_names[] = {
    [LANG] = "--lang",
    [DB] = "--db",
    [SCHEDULER] = "--scheduler",
    [CLUSTER] = "--cluster",
    [USER] = "--user",
    [NODE] = "--node",
    [COLOR] = "--color",
    [REPLAY] = "--replay",
    [JSON] = "--json",
    [NO_PROBE] = "--no-probe",
    [HELP] = "--help",
    [VERSION] = "--version",
    NULL,
};
static const char *const colour_names[] = {
    [COLOUR_AUTO] = "auto", [COLOUR_ALWAYS] = "always", [COLOUR_NEVER] = "never", NULL};

typedef bool fit_fn(const struct strings *operands);

static bool fits_none(const struct strings *operands)
{
    return operands->count == 0;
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
    {"help", fits_none, cli_help},        {"check", fits_files, cli_check},
    {"explain", fits_files, cli_explain}, {"reply", fits_files, NULL},
    {"banner", fits_none, NULL},          {"link", fits_one, NULL},
    {"ticket", fits_job, NULL},
};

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
    const char **const texts[] = {
        [LANG] = &options->lang,       [DB] = &options->index,  [SCHEDULER] = &options->scheduler,
        [CLUSTER] = &options->cluster, [USER] = &options->user, [NODE] = &options->node};
    if ((int)option < FIRST_FLAG && !value)
        fail(arguments, ERROR_MISSING_VALUE, option_names[option], NULL);
    else if (option < COUNT_OF(texts))
        *texts[option] = value;
    else if (option == COLOR)
        set_colour(arena, arguments, value);
    else if (option == REPLAY)
        fail(arguments, ERROR_NOT_IN_RELEASE, option_names[option], NULL);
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

/* The first `loose` words stand before any "--". */
static void choose_command(struct arena *arena, struct arguments *arguments,
                           const struct strings *words, size_t loose)
{
    const char *name = NULL;
    const char *unknown = NULL;
    struct strings operands = {0};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (i < loose && str_eq(word, "--diff"))
            arguments->options.wants_patch = true;
        else if (i < loose && word[0] == '-' && word[1] && !strchr(word, ' '))
            unknown = unknown ? unknown : word;
        else if (i < loose && !name)
            name = word;
        else
            strings_add(arena, &operands, word);
    }
    arguments->command = cli_question;
    arguments->operands = *words;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!str_eq(commands[i].name, name) || !commands[i].fits(&operands))
            continue;
        const struct strings known = strings_of(arena, option_names);
        if (!commands[i].run)
            fail(arguments, ERROR_NOT_IN_RELEASE, arena_printf(arena, "hpchelp %s", name), NULL);
        if (arguments->options.wants_patch && commands[i].run != cli_check)
            unknown = "--diff";
        if (unknown)
            fail(arguments, ERROR_UNKNOWN_OPTION, unknown, str_nearest(unknown, &known));
        arguments->command = commands[i].run;
        arguments->operands = operands;
    }
}

struct arguments arguments_parse(struct arena *arena, int argc, const char *const *argv)
{
    struct arguments arguments = {0};
    struct strings words = {0};
    int at = 1;
    while (at < argc && !str_eq(argv[at], "--")) {
        /* Only `doctor` has --node, which in a question is usually sbatch's --nodes misspelt. */
        const bool is_text =
            str_after(argv[at], option_names[NODE]) && !str_listed(argv + 1, "doctor");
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
    if (loose == 1 && words.count == 1 && str_eq(words.items[0], "-h"))
        arguments.command = cli_help;
    if (!arguments.command)
        choose_command(arena, &arguments, &words, loose);
    arguments.needs_index = arguments.command != cli_help && arguments.command != cli_version;
    return arguments;
}
