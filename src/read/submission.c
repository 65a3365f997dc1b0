#include "read/submission.h"

#include <string.h>

/* Options that do not take the next word as their value. */
static const char flag_letters[] = "HkOQsvW";
static const char *const flags[] = {
    "--contiguous", "--exclusive", "--get-user-env",  "--hold",       "--ignore-pbs",
    "--nice",       "--no-kill",   "--no-requeue",    "--overcommit", "--oversubscribe",
    "--parsable",   "--propagate", "--quiet",         "--reboot",     "--requeue",
    "--spread-job", "--verbose",   "--use-min-nodes", "--wait",       NULL};

static bool takes_next_word(const char *option)
{
    if (str_after(option, "--"))
        return !strchr(option, '=') && !str_listed(flags, option);
    return strlen(option) == 2 && !strchr(flag_letters, option[1]);
}

struct submission submission_read(struct arena *arena, const char *line)
{
    const struct strings words = str_split(arena, line, " ");
    struct submission submission = {0};
    submission.is_sbatch =
        words.count && (str_eq(words.items[0], "sbatch") || str_ends(words.items[0], "/sbatch"));
    bool is_value = false;
    for (size_t i = 1; i < words.count && submission.is_sbatch; i++) {
        const char *word = words.items[i];
        if (str_after(word, "--wrap"))
            break;
        if (!is_value && *word != '-') {
            submission.script = word;
            submission.has_arguments = i + 1 < words.count;
            break;
        }
        strings_add(arena, &submission.options, word);
        is_value = !is_value && takes_next_word(word);
    }
    return submission;
}

static const char *unquoted(struct arena *arena, const char *word)
{
    char *copy = arena_strdup(arena, word);
    char *to = copy;
    for (; *word; word++)
        if (*word != '"' && *word != '\'')
            *to++ = *word;
    *to = '\0';
    return copy;
}

struct strings submission_directives(struct arena *arena, const struct log_lines *script)
{
    struct strings options = {0};
    VEC_EACH (line, script) {
        if (*line->text != '#')
            break;
        const char *rest = str_after(line->text, "#SBATCH");
        const struct strings words =
            str_split(arena, rest ? str_until(arena, rest, "#") : "", " \t");
        VEC_EACH (word, &words)
            strings_add(arena, &options, unquoted(arena, *word));
    }
    return options;
}

/* How many words the option takes up if it starts at `at`, else 0. */
static size_t match(const struct strings *options, size_t at, const char *name, char letter,
                    const char **value)
{
    const char *word = options->items[at];
    const bool is_short = letter && word[0] == '-' && word[1] == letter;
    const char *rest = is_short ? word + 2 : str_after(str_after(word, "--"), name);
    if (rest && !*rest && at + 1 < options->count) {
        *value = options->items[at + 1];
        return 2;
    }
    if (!rest || (!is_short && *rest != '='))
        return 0;
    *value = rest + !is_short;
    return 1;
}

const char *submission_value(const struct strings *options, const char *name, char letter)
{
    const char *value = NULL;
    for (size_t i = 0; i < options->count; i++)
        match(options, i, name, letter, &value);
    return value;
}

struct strings submission_without(struct arena *arena, const struct strings *options,
                                  const char *name, char letter)
{
    struct strings rest = {0};
    const char *value = NULL;
    for (size_t i = 0; i < options->count;) {
        const size_t length = match(options, i, name, letter, &value);
        if (!length)
            strings_add(arena, &rest, options->items[i]);
        i += length ? length : 1;
    }
    return rest;
}
