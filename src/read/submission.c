#include "read/submission.h"

#include "base/buf.h"
#include "read/sbatch.h"
#include "read/script.h"

#include <string.h>

static bool takes_next_word(const char *word)
{
    const char *name = str_after(word, "--");
    if (name ? strchr(name, '=') != NULL : strlen(word) != 2)
        return false;
    const struct sbatch_option *option =
        name ? sbatch_option(name) : sbatch_option_by_letter(word[1]);
    return !option || option->type > OPTION_OPTIONAL;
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

struct strings submission_directives(struct arena *arena, const struct log_lines *lines)
{
    struct buf text = {.arena = arena};
    VEC_EACH (line, lines) {
        buf_printf(&text, "%s\n", line->text);
        if (*line->text != '#')
            break;
    }
    struct job_script script = {0};
    struct strings options = {0};
    if (!script_read(arena, buf_text(&text), text.length, DIALECT_SLURM, &(struct strings){0},
                     &script))
        return options;
    VEC_EACH (directive, &script.directives)
        if (directive->dialect == DIALECT_SLURM && script_heeds(&script, directive) &&
            !directive->is_ignored)
            strings_add(arena, &options,
                        directive->value
                            ? arena_printf(arena, "--%s=%s", directive->name, directive->value)
                            : arena_printf(arena, "--%s", directive->name));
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
