#include "read/startup.h"

#include "base/map.h"
#include "base/units.h"
#include "read/startup_command.h"

#include <string.h>

enum { MAX_CALL_DEPTH = 8, MAX_FILES = 16, MAX_STEPS = 200000, MAX_LINES = 200 };

/* What a command inherits from those around it. */
struct scope {
    const char *path;
    const char *script;
    enum truth runs;
    bool is_muted;
    bool is_subshell;
    bool is_function;
    int depth;
    const char *editable; /* where a prefix would govern the command and nothing else; or NULL */
};

struct function {
    const struct shell_node *body;
    struct scope scope;
};

struct walk {
    struct startup_reader *reader;
    struct map functions;
    enum truth goes_on; /* this file or function has not returned */
    enum truth lives;   /* the shell has not ended */
    bool is_muted;      /* by `exec >file` */
    size_t first_line;  /* of reader->lines, those before are from other walks */
    int files;
    int steps;
};

static enum truth both(enum truth a, enum truth b)
{
    return a < b ? a : b;
}

static enum truth opposite(enum truth truth)
{
    return (enum truth)(TRUTH_YES - truth);
}

static struct scope only_if(struct scope scope, enum truth condition)
{
    scope.runs = both(scope.runs, condition);
    return scope;
}

static enum truth reach(const struct walk *walk, struct scope scope)
{
    return both(scope.runs, both(walk->goes_on, walk->lives));
}

static void note(struct walk *walk, struct scope scope, const struct startup_command *command,
                 enum startup_act act, const char *name)
{
    struct startup_reader *reader = walk->reader;
    if (reader->lines.count >= MAX_LINES) {
        reader->is_partly_unread = true;
        return;
    }
    const char *place = scope.editable ? scope.editable : command->node->start;
    struct startup_line line = {act, scope.path, 1, 0, reach(walk, scope) == TRUTH_YES, name, NULL};
    bool is_ascii = true; /* or a column would depend on the locale */
    for (const char *at = scope.script; at < place; at++) {
        line.line += *at == '\n';
        line.column = *at == '\n' ? 0 : line.column + 1;
        is_ascii = *at == '\n' || (is_ascii && !(*at & 0x80));
    }
    if (!scope.editable || scope.is_function || !is_ascii)
        line.column = UNKNOWN;
    line.quote = act == ACT_ASSIGN ? name : startup_command_quote(command);
    VEC_EACH (known, &reader->lines) {
        if (known->act == act && known->line == line.line && known->column == line.column &&
            str_eq(known->file, line.file) && str_eq(known->name, name)) {
            known->is_certain |= line.is_certain;
            return;
        }
    }
    *VEC_ADD(reader->arena, &reader->lines) = line;
}

static void note_assignments(struct walk *walk, struct scope scope,
                             const struct startup_command *command)
{
    static const char *const followed[] = {"SBATCH_", "SALLOC_", "SRUN_", "MODULEPATH",
                                           "CONDA_AUTO_ACTIVATE"};
    if (*command->name && !str_eq(command->name, "export"))
        return;
    VEC_EACH (word, &command->node->words) {
        const char *name = startup_assigned_name(walk->reader->arena, *word);
        for (size_t i = 0; name && i < COUNT_OF(followed); i++)
            if (str_after(name, followed[i]) && !strstr(*word + 1, name) && !strstr(*word, "+="))
                note(walk, scope, command, ACT_ASSIGN, name);
    }
}

static void forget_activation(struct walk *walk)
{
    struct startup_lines *lines = &walk->reader->lines;
    for (size_t i = lines->count; i-- > walk->first_line;) {
        if (lines->items[i].act == ACT_ACTIVATE || lines->items[i].act == ACT_HOOK) {
            memmove(&lines->items[i], &lines->items[i + 1],
                    (--lines->count - i) * sizeof *lines->items);
            return;
        }
    }
}

static void note_effects(struct walk *walk, struct scope scope,
                         const struct startup_command *command)
{
    if (reach(walk, scope) == TRUTH_YES && !scope.is_muted && !walk->is_muted &&
        startup_command_prints(command))
        note(walk, scope, command, ACT_PRINT, NULL);
    if (scope.is_subshell)
        return;
    const char *conda = startup_command_hook(command);
    if (conda) {
        walk->reader->conda = conda;
        note(walk, scope, command, ACT_HOOK, NULL);
    } else if (startup_command_activates(command)) {
        note(walk, scope, command, ACT_ACTIVATE, NULL);
    } else if (startup_command_deactivates(command)) {
        forget_activation(walk);
    }
    note_assignments(walk, scope, command);
}

static enum truth follow(struct walk *walk, struct scope scope, const struct shell_node *node);

/* A `return` in `body` ends only that. */
static void call(struct walk *walk, struct scope scope, const struct shell_node *body)
{
    if (++scope.depth > MAX_CALL_DEPTH)
        return;
    const enum truth outer = walk->goes_on;
    scope = only_if(scope, outer);
    walk->goes_on = TRUTH_YES;
    follow(walk, scope, body);
    walk->goes_on = outer;
}

static void source(struct walk *walk, struct scope scope, const char *path)
{
    struct startup_reader *reader = walk->reader;
    if (reader->look(path) == ENTRY_ABSENT)
        return;
    bool is_whole = false;
    scope.path = path;
    scope.script = ++walk->files <= MAX_FILES ? reader->read(reader->arena, path) : NULL;
    if (scope.script)
        call(walk, scope, shell_parse(reader->arena, scope.script, &is_whole));
    reader->is_partly_unread |= !is_whole;
}

static enum truth follow_command(struct walk *walk, struct scope scope,
                                 const struct shell_node *node)
{
    const struct startup_command command = startup_command_of(walk->reader, node);
    const struct function *function = map_get(&walk->functions, command.name);
    const char *operand = startup_command_operand(&command, 0);
    const bool is_exec = str_eq(command.name, "exec");
    if (function) {
        scope.path = function->scope.path;
        scope.script = function->scope.script;
        scope.is_function = true;
        call(walk, only_if(scope, function->scope.runs), function->body);
        return TRUTH_MAYBE;
    }
    note_effects(walk, scope, &command);
    if (str_eq(command.name, "return"))
        walk->goes_on = both(walk->goes_on, opposite(scope.runs));
    else if (str_eq(command.name, "exit") || (is_exec && command.words.count))
        walk->lives = both(walk->lives, opposite(reach(walk, scope)));
    else if (is_exec)
        walk->is_muted |= node->redirects_output;
    else if ((str_eq(command.name, "source") || str_eq(command.name, ".")) &&
             str_after(str_after(operand, walk->reader->home), "/") &&
             !startup_command_activates(&command) && !str_ends(operand, "/conda.sh") &&
             !str_ends(operand, "/mamba.sh"))
        source(walk, scope, operand);
    return startup_command_succeeds(&command);
}

static enum truth follow_subshell(struct walk *walk, struct scope scope,
                                  const struct shell_node *node)
{
    const struct walk outer = *walk;
    scope.is_subshell = true;
    follow(walk, scope, node);
    walk->goes_on = outer.goes_on;
    walk->lives = outer.lives;
    walk->is_muted = outer.is_muted;
    return TRUTH_MAYBE;
}

static enum truth follow_pipeline(struct walk *walk, struct scope scope,
                                  const struct shell_node *node)
{
    const size_t count = node->children.count;
    const struct shell_node *last = node->children.items[count - 1];
    const enum truth result =
        count > 1 ? follow_subshell(walk, scope, last) : follow(walk, scope, last);
    return node->is_negated ? opposite(result) : result;
}

static enum truth follow_chain(struct walk *walk, struct scope scope, const struct shell_node *node)
{
    enum truth result = TRUTH_YES;
    for (size_t i = 0; i < node->children.count; i++) {
        const struct shell_node *link = node->children.items[i];
        const bool is_last = i + 1 == node->children.count;
        scope.editable = is_last && !link->follows_or && !link->is_negated ? link->start : NULL;
        const enum truth runs = link->follows_or ? opposite(result) : result;
        const enum truth next = follow(walk, only_if(scope, runs), link);
        result = link->follows_or ? opposite(both(runs, opposite(next))) : both(runs, next);
    }
    return result;
}

static void follow_if(struct walk *walk, struct scope scope, const struct shell_node *node)
{
    size_t i = 0;
    for (; i + 1 < node->children.count; i += 2) {
        const enum truth holds = follow(walk, scope, node->children.items[i]);
        follow(walk, only_if(scope, holds), node->children.items[i + 1]);
        scope = only_if(scope, opposite(holds));
    }
    if (i < node->children.count)
        follow(walk, scope, node->children.items[i]);
}

static void define(struct walk *walk, struct scope scope, const struct shell_node *node)
{
    struct function *function = arena_alloc(walk->reader->arena, sizeof *function);
    *function = (struct function){node->children.items[0], only_if(scope, reach(walk, scope))};
    map_put(&walk->functions, node->words.items[0])->value = function;
}

/* Gives whether it succeeds. */
static enum truth follow(struct walk *walk, struct scope scope, const struct shell_node *node)
{
    enum truth result = TRUTH_MAYBE;
    if (reach(walk, scope) == TRUTH_NO || ++walk->steps > MAX_STEPS)
        return result;
    scope.is_muted |= node->redirects_output;
    switch (node->form) {
    case FORM_COMMAND:
        return follow_command(walk, scope, node);
    case FORM_CHAIN:
        return follow_chain(walk, scope, node);
    case FORM_PIPELINE:
        return follow_pipeline(walk, scope, node);
    case FORM_SUBSHELL:
        return follow_subshell(walk, scope, node->children.items[0]);
    case FORM_IF:
        follow_if(walk, scope, node);
        break;
    case FORM_FUNCTION:
        define(walk, scope, node);
        break;
    case FORM_OPTIONAL:
        VEC_EACH (child, &node->children)
            follow(walk, only_if(scope, TRUTH_MAYBE), *child);
        break;
    case FORM_SEQUENCE:
        VEC_EACH (child, &node->children)
            result = follow(walk, scope, *child);
        break;
    }
    return result;
}

void startup_read(struct startup_reader *reader, const char *path, bool output_matters)
{
    struct walk walk = {.reader = reader,
                        .functions = {.arena = reader->arena},
                        .goes_on = TRUTH_YES,
                        .lives = TRUTH_YES,
                        .first_line = reader->lines.count};
    source(&walk, (struct scope){.runs = TRUTH_YES, .is_muted = !output_matters}, path);
    reader->is_partly_unread |= walk.steps > MAX_STEPS;
}
