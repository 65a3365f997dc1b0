/* The words of an #SBATCH line, read as getopt_long reads them. sbatch stops at the first mistake;
 * this goes on, so that all are told at once. */
#include "read/sbatch.h"

#include <string.h>

struct parse {
    struct arena *arena;
    struct job_script *script;
    const struct option_words *words;
    size_t at;
};

static const struct script_word *peek(const struct parse *parse)
{
    return parse->at + 1 < parse->words->count ? &parse->words->items[parse->at + 1] : NULL;
}

static void take_next(struct parse *parse, struct directive *directive)
{
    directive_take_value(directive, &parse->words->items[++parse->at], 0);
}

/* --time = 5, --time= 5, --time =5 and -t=5 */
static void mend_equals(struct parse *parse, const struct sbatch_option *option,
                        struct directive *directive)
{
    const bool has_extra = *directive->value == '=';
    const bool is_apart = !directive->value[has_extra] && peek(parse) && *peek(parse)->plain != '-';
    if (is_apart) {
        take_next(parse, directive);
    } else if (has_extra) {
        directive->value++;
        directive->value_span.start++;
    }
    if (is_apart || has_extra) {
        directive->fault = FAULT_EQUALS;
        directive->is_refused = is_apart || option->type != OPTION_FREE;
    }
}

/* `from` is where a value starts within the option's own word, or 0. */
static void read_value(struct parse *parse, const struct sbatch_option *option,
                       struct directive *directive, size_t from)
{
    directive->name = str_eq(option->name, "tasks-per-node") ? "ntasks-per-node" : option->name;
    if (from)
        directive_take_value(directive, &parse->words->items[parse->at], from);
    else if (option->type > OPTION_OPTIONAL && peek(parse))
        take_next(parse, directive);
    if (!directive->value) {
        if (option->type > OPTION_OPTIONAL)
            directive_refuse(directive, FAULT_NO_VALUE);
        return;
    }
    mend_equals(parse, option, directive);
    if (option->type == OPTION_FLAG)
        directive_refuse(directive, FAULT_EXTRA_VALUE);
    else if (!sbatch_accepts(parse->arena, option, directive->value))
        directive_refuse(directive, FAULT_BAD_VALUE);
}

/* The rest of an option that is not understood. */
static void skip_value(struct parse *parse, struct directive *directive)
{
    const struct script_word *word = &parse->words->items[parse->at];
    const size_t length = strlen(directive->written);
    if (word->plain[length])
        directive_take_value(directive, word, length + (word->plain[length] == '='));
    while (peek(parse) && *peek(parse)->plain != '-')
        take_next(parse, directive);
}

static void read_long(struct parse *parse, size_t dashes)
{
    const struct script_word *word = &parse->words->items[parse->at];
    const size_t length = strcspn(word->plain, "=");
    struct directive *directive =
        directive_add(parse->arena, parse->script, DIALECT_SLURM, word, length);
    const char *name = directive->written + dashes;
    const struct sbatch_option *option = sbatch_option(name);
    if (!option) {
        const bool has_several = *name && sbatch_option_names(parse->arena, name).count > 1;
        directive_refuse(directive, has_several ? FAULT_AMBIGUOUS : FAULT_UNKNOWN);
        skip_value(parse, directive);
        return;
    }
    const size_t before = parse->at;
    read_value(parse, option, directive, word->plain[length] ? length + 1 : 0);
    if (dashes == 1) {
        /* -output=x is -o with the value "utput=x". */
        const struct sbatch_option *taken = sbatch_option_by_letter(*name);
        directive->fault = FAULT_ONE_DASH;
        directive->is_refused = !taken || taken->type != OPTION_FREE || parse->at > before;
        directive->is_ignored = !directive->is_refused;
    }
}

static void read_short(struct parse *parse)
{
    const struct script_word *word = &parse->words->items[parse->at];
    for (size_t i = 1; word->plain[i]; i++) {
        const struct sbatch_option *option = sbatch_option_by_letter(word->plain[i]);
        struct directive *directive =
            directive_add(parse->arena, parse->script, DIALECT_SLURM, word,
                          option ? i + 1 : strcspn(word->plain, "="));
        if (!option) {
            directive_refuse(directive, FAULT_UNKNOWN);
            skip_value(parse, directive);
            return;
        }
        read_value(parse, option, directive,
                   option->type != OPTION_FLAG && word->plain[i + 1] ? i + 1 : 0);
        if (option->type != OPTION_FLAG)
            return;
    }
}

static bool is_long_with_one_dash(struct arena *arena, const char *word)
{
    const char *name = str_until(arena, word + 1, "=");
    const struct sbatch_option *option = strlen(name) > 2 ? sbatch_option(name) : NULL;
    return option && str_eq(option->name, name);
}

/* The words of all lines make one list, so an option at the end of a line takes the first word of
 * the next. Gives how many words that accounts for. */
static size_t feed_previous(struct parse *parse, struct directive *previous)
{
    const struct sbatch_option *option = sbatch_option(previous->name);
    const struct script_word *word = parse->words->items;
    if (*word->plain == '-') {
        previous->is_refused =
            option->type != OPTION_FREE || (peek(parse) && *peek(parse)->plain != '-');
        return 0;
    }
    previous->value = word->plain;
    previous->value_span = word->span;
    previous->is_refused = !sbatch_accepts(parse->arena, option, word->plain);
    previous->fault = previous->is_refused ? FAULT_BAD_VALUE : FAULT_NONE;
    return 1;
}

void sbatch_read_line(struct arena *arena, struct job_script *script,
                      const struct option_words *words)
{
    struct parse parse = {arena, script, words, 0};
    const size_t first = script->directives.count;
    struct directive *previous = first ? &script->directives.items[first - 1] : NULL;
    const bool is_awaited = words->count && previous && previous->fault == FAULT_NO_VALUE &&
                            previous->dialect == DIALECT_SLURM &&
                            !script->lines.items[words->items[0].span.line - 1].neglect;
    const size_t fed = is_awaited ? feed_previous(&parse, previous) : 0;
    for (parse.at = fed; parse.at < words->count; parse.at++) {
        const char *word = words->items[parse.at].plain;
        if (*word != '-' || !word[1] || str_eq(word, "--"))
            parse.at = directive_add_stray(arena, script, DIALECT_SLURM, words, parse.at);
        else if (word[1] == '-' || is_long_with_one_dash(arena, word))
            read_long(&parse, word[1] == '-' ? 2 : 1);
        else
            read_short(&parse);
    }
    if (is_awaited && !fed)
        script->directives.items[first].is_ignored = true;
}
