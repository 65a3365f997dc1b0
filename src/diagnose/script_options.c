/* Options that the scheduler refuses or misreads. */
#include "diagnose/script.h"
#include "read/sbatch.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

/* What people write for an option, where the spelling is no guide. */
static const char *const synonyms[][2] = {
    {"memory ram", "mem"},
    {"walltime wall-time time-limit timelimit runtime", "time"},
    {"queue", "partition"},
    {"name job-nam* jobname", "job-name"},
    {"cpus cpu ncpus cores threads", "cpus-per-task"},
    {"gpu ngpus", "gpus"},
    {"tasks", "ntasks"},
    {"workdir cwd", "chdir"},
    {"email mail", "mail-user"},
    {"project", "account"},
    {"node", "nodes"},
    {"tim", "time"},
    {"ntask", "ntasks"},
    {"memory-per-cpu", "mem-per-cpu"},
};

/* The length of the longest series of letters that both have in the same order. */
static size_t common_letters(struct arena *arena, const char *a, const char *b)
{
    const size_t length = strlen(b);
    size_t *row = arena_array(arena, length + 1, sizeof *row);
    for (; *a; a++) {
        for (size_t j = 1, diagonal = 0; j <= length; j++) {
            const size_t above = row[j];
            row[j] = *a == b[j - 1] ? diagonal + 1 : above > row[j - 1] ? above : row[j - 1];
            diagonal = above;
        }
    }
    return row[length];
}

/* The option that was most likely meant, with its dashes; NULL if none is near. */
static const char *meant_option(struct arena *arena, const char *written)
{
    const char *bare = written + strspn(written, "-");
    if (*bare && !bare[1])
        return sbatch_option_by_letter(*bare) ? arena_printf(arena, "-%s", bare) : NULL;
    const struct strings parts =
        str_split(arena, unicode_fold(arena, unicode_shorten(arena, bare, 40)), "_");
    const char *name = strings_join(arena, &parts, "-");
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (script_matches(synonyms[i][0], name))
            return arena_printf(arena, "--%s", synonyms[i][1]);
    const struct strings names = sbatch_option_names(arena, "");
    const char *nearest = str_nearest(name, &names);
    const size_t unshared =
        strlen(name) + strlen(nearest) - 2 * common_letters(arena, name, nearest);
    return unshared <= 2 + strlen(name) / 8 ? arena_printf(arena, "--%s", nearest) : NULL;
}

/* The option's name in its line. */
static struct span name_span(const struct review *r, const struct directive *directive)
{
    struct span span = directive->span;
    const size_t end = span.start + strcspn(script_text(r->script, span.line) + span.start, "= \t");
    span.end = end < span.end ? end : span.end;
    return span;
}

static struct finding *add_unknown(struct review *r, const struct directive *directive)
{
    const struct value option = TEXT("option", directive->written);
    const struct span span = name_span(r, directive);
    if (directive->dialect == DIALECT_PBS && str_after(directive->written, "--"))
        return review_add(
            r, FINDING_OTHER_SYNTAX, span,
            SAY("`{option}` is written as for Slurm, and a `#PBS` line does not take it.", option));
    if (directive->dialect == DIALECT_PBS)
        return review_add(r, FINDING_UNKNOWN_OPTION, span,
                          SAY("qsub does not know `{option}`.", option));
    if (str_eq(directive->written, "-l") ||
        (str_eq(directive->written, "-j") && script_matches("oe eo", directive->value)))
        return review_add(
            r, FINDING_OTHER_SYNTAX, directive->span,
            SAY("This is written as for PBS, and an `#SBATCH` line does not take it."));
    const char *meant = meant_option(r->arena, directive->written);
    struct finding *finding = NULL;
    if (directive->fault == FAULT_AMBIGUOUS) {
        const struct strings names = sbatch_option_names(r->arena, directive->written + 2);
        finding = review_add(
            r, FINDING_AMBIGUOUS_OPTION, span,
            SAY("sbatch refuses `{option}`, because several options start so: {names}.", option,
                TEXT("names",
                     arena_printf(r->arena, "--%s", strings_join(r->arena, &names, ", --")))));
    } else {
        finding = review_add(r, FINDING_UNKNOWN_OPTION, span,
                             SAY("sbatch has no option `{option}`.", option));
    }
    if (meant) {
        diagnosis_say(r->d, finding, SAY("Did you mean `{hint}`?", TEXT("hint", meant)));
        struct span name = span;
        const bool drops_equals =
            meant[1] != '-' && script_text(r->script, span.line)[span.end] == '=';
        name.end += drops_equals;
        review_mend(r, finding, name, drops_equals ? arena_printf(r->arena, "%s ", meant) : meant);
    } else if (directive->fault == FAULT_UNKNOWN) {
        diagnosis_say(r->d, finding,
                      SAY("If a plugin at your centre adds it, `sbatch --help` lists it."));
    }
    return finding;
}

/* What "2h", "1.5G" or "16GiB" plainly stands for, or NULL. */
static const char *meant_value(struct review *r, const struct directive *directive)
{
    const char *value = unicode_fold(r->arena, directive->value);
    const bool is_pbs = directive->dialect == DIALECT_PBS;
    if (str_eq(directive->name, "time")) {
        const int64_t seconds = units_parse_duration(value);
        if (seconds <= 0 || seconds == UNLIMITED)
            return NULL;
        return is_pbs ? arena_printf(r->arena, "%02lld:%02d:%02d", (long long)(seconds / HOUR),
                                     (int)(seconds % HOUR / MINUTE), (int)(seconds % MINUTE))
                      : units_clock(r->arena, seconds);
    }
    const int64_t bytes =
        script_matches("*mem mem-per-* tmp", directive->name) ? units_parse_size(value, 0) : 0;
    if (bytes <= 0 || bytes == UNLIMITED)
        return NULL;
    const char *size = units_size_option(r->arena, bytes);
    return is_pbs ? arena_printf(r->arena, "%sb", unicode_fold(r->arena, size)) : size;
}

static struct finding *add_bad_value(struct review *r, const struct directive *directive)
{
    const bool is_slurm = directive->dialect == DIALECT_SLURM;
    if (is_slurm && script_matches("*:ppn=* *:ncpus=*", directive->value))
        return review_add(
            r, FINDING_OTHER_SYNTAX, directive->value_span,
            SAY("This is written as for PBS, and an `#SBATCH` line does not take it."));
    struct finding *finding =
        review_add(r, FINDING_BAD_VALUE, directive->value_span,
                   SAY("`{option}` does not take the value `{value}`.",
                       TEXT("option", directive->written), TEXT("value", directive->value)));
    const char *meant = directive->variable ? NULL : meant_value(r, directive);
    const char *example = is_slurm ? sbatch_option(directive->name)->example : NULL;
    if (meant)
        review_mend(r, finding, directive->value_span, meant);
    else if (example)
        diagnosis_say(r->d, finding,
                      SAY("A valid one looks like `{value}`.", TEXT("value", example)));
    return finding;
}

static struct finding *add_stray(struct review *r, const struct directive *directive)
{
    const struct script_line *line = &r->script->lines.items[directive->span.line - 1];
    const struct directive *before =
        directive > r->script->directives.items && directive[-1].span.line == directive->span.line
            ? directive - 1
            : NULL;
    const char *words = arena_copy(r->arena, line->text + directive->span.start,
                                   directive->span.end - directive->span.start);
    struct finding *finding = review_add(
        r, FINDING_TEXT_AFTER_DIRECTIVE, directive->span,
        SAY("The script is refused, because `{text}` is neither an option nor its value.",
            TEXT("text", words)));
    const bool is_last =
        directive->span.end + strspn(line->text + directive->span.end, " \t") >= line->options_end;
    if (!before) {
        const char *name = str_until(r->arena, words, "= ");
        if (r->is_slurm && sbatch_option(name) && str_eq(sbatch_option(name)->name, name))
            review_mend(
                r, finding,
                (struct span){directive->span.line, directive->span.start, directive->span.start},
                "--");
    } else if (before->value && !before->fault) {
        const struct span both = {directive->span.line, before->value_span.start,
                                  directive->span.end};
        if (str_ends(before->value, ",") || (script_matches("*mem*", before->name) &&
                                             script_matches("[kKmMgGtT] [kKmMgGtT][bB]", words))) {
            review_mend(r, finding, both, arena_printf(r->arena, "%s%s", before->value, words));
        } else if (script_matches("job-name comment", before->name) &&
                   isalnum((unsigned char)*words) && r->is_slurm &&
                   directive->span.start == before->span.end + 1) {
            diagnosis_say(r->d, finding, SAY("A value with a space needs quotes."));
            review_mend(
                r, finding, both,
                str_shell_word(r->arena, arena_printf(r->arena, "%s %s", before->value, words)));
        } else if (is_last && r->is_slurm && strchr(words, ' ') && !strchr(words, '=')) {
            diagnosis_say(r->d, finding, SAY("A remark needs a `#` before it."));
            review_mend(r, finding,
                        (struct span){both.line, directive->span.start, directive->span.start},
                        "# ");
        }
    }
    return finding;
}

static struct finding *add_one_dash(struct review *r, const struct directive *directive)
{
    struct finding *finding =
        review_add(r, FINDING_SINGLE_DASH, name_span(r, directive),
                   SAY("`--{name}` needs two dashes. With one, sbatch reads it as `{option}`.",
                       TEXT("name", directive->name),
                       TEXT("option", arena_copy(r->arena, directive->written, 2))));
    review_mend(r, finding,
                (struct span){directive->span.line, directive->span.start, directive->span.start},
                "-");
    return finding;
}

static struct finding *add_equals(struct review *r, const struct directive *directive)
{
    const bool is_long = str_after(directive->written, "--");
    const struct span gap = {directive->span.line, name_span(r, directive).end,
                             directive->value_span.start};
    struct finding *finding =
        review_add(r, FINDING_SPACES_AROUND_EQUALS, gap,
                   is_long ? SAY("There must be no space before or after this `=`.")
                           : SAY("A short option takes no `=`: it becomes part of the value."));
    review_mend(r, finding, gap, is_long ? "=" : " ");
    return finding;
}

static struct finding *add_fault(struct review *r, const struct directive *directive)
{
    const struct value option = TEXT("detail", directive->written);
    switch (directive->fault) {
    case FAULT_ONE_DASH:
        return add_one_dash(r, directive);
    case FAULT_EQUALS:
        return add_equals(r, directive);
    case FAULT_NO_VALUE:
        return review_add(r, FINDING_BAD_VALUE, directive->span,
                          SAY("Option `{detail}` needs a value.", option));
    case FAULT_EXTRA_VALUE:
        return review_add(r, FINDING_BAD_VALUE, directive->span,
                          SAY("Option `{detail}` takes no value.", option));
    case FAULT_BAD_VALUE:
        return add_bad_value(r, directive);
    case FAULT_STRAY:
        return add_stray(r, directive);
    case FAULT_OPEN_QUOTE:
        return review_add(r, FINDING_UNCLOSED_QUOTE, directive->value_span,
                          SAY("A quote or a bracket opens here and never closes."));
    default:
        return add_unknown(r, directive);
    }
}

/* True if it added a finding. Torque fills in its own variables, and PBS those that it exports. */
static bool check_expansion(struct review *r, const struct directive *directive)
{
    const char *value = directive->variable || !directive->name ? NULL : directive->value;
    const bool has_variable = script_matches("*$[A-Za-z0-9_{(]* *`*`*", value);
    if (!has_variable && !(r->is_slurm && script_matches("~ ~/* ~[a-z]*/*", value)))
        return false;
    if (script_matches("wrap comment", directive->name) ||
        (directive->dialect == DIALECT_PBS && (script_matches("*$PBS_* *${PBS_*", value) ||
                                               script_matches("export -F", directive->name))))
        return false;
    struct finding *finding = review_add(r, FINDING_VARIABLE_IN_DIRECTIVE, directive->value_span,
                                         SAY("Variables and `~` are not filled in here: the "
                                             "scheduler takes `{value}` letter for letter.",
                                             TEXT("value", value)));
    const bool is_log = script_matches("output error", directive->name);
    diagnosis_say(r->d, finding,
                  is_log && r->is_slurm
                      ? SAY("Write the path out. In it, `%u` is your user name, `%j` the job's id, "
                            "`%x` its name and `%a` the array index.")
                      : SAY("Write the value out, or give the option on the command line."));
    if (!directive->is_ignored &&
        (directive->is_refused ||
         script_matches("account partition qos constraint reservation nodelist", directive->name)))
        finding->severity = SEVERITY_ERROR;
    return true;
}

static void check_release(struct review *r, const struct directive *directive)
{
    const struct sbatch_option *option =
        r->is_slurm && directive->name ? sbatch_option(directive->name) : NULL;
    if (option && option->is_recent && !directive->is_ignored && review_knows_release(r) &&
        r->d->snapshot->submitter.release < RELEASE_23_02)
        review_add(r, FINDING_UNKNOWN_OPTION, name_span(r, directive),
                   SAY("This cluster's Slurm is too old for `{option}`.",
                       TEXT("option", directive->written)));
}

static void check_conflicts(struct review *r)
{
    static const struct {
        enum dialect dialect;
        const char *one;
        const char *other;
    } conflicts[] = {
        {DIALECT_SLURM, "mem", "mem-per-cpu"},
        {DIALECT_SLURM, "mem", "mem-per-gpu"},
        {DIALECT_SLURM, "mem-per-cpu", "mem-per-gpu"},
        {DIALECT_SLURM, "cpus-per-task", "cpus-per-gpu"},
        {DIALECT_SLURM, "ntasks-per-gpu", "gpus-per-task"},
        {DIALECT_SLURM, "ntasks-per-gpu", "ntasks-per-node"},

        {DIALECT_PBS, "select", "nodes"},
        {DIALECT_PBS, "select", "ncpus"},
        {DIALECT_PBS, "select", "mem"},
    };
    for (size_t i = 0; i < COUNT_OF(conflicts); i++) {
        const struct directive *one = script_find(r->script, conflicts[i].one);
        const struct directive *other = script_find(r->script, conflicts[i].other);
        if (conflicts[i].dialect != r->script->dialect || !one || !other || one->is_ignored ||
            other->is_ignored || one->variable || other->variable)
            continue;
        review_add(r, FINDING_CONFLICTING_OPTIONS, (one > other ? one : other)->span,
                   SAY("`{option}` and `{other}` cannot be used together. Keep one of them.",
                       TEXT("option", one->written), TEXT("other", other->written)));
    }
    if (script_find(r->script, "select.walltime") || script_find(r->script, "select.ppn"))
        review_add(r, FINDING_BAD_VALUE, review_place(r, "select.walltime select.ppn"),
                   SAY("This resource cannot be part of `select`."));
}

void review_options(struct review *r)
{
    VEC_EACH (directive, &r->script->directives) {
        if (directive->dialect != r->script->dialect || check_expansion(r, directive))
            continue;
        if (directive->fault && !directive->is_refused)
            add_fault(r, directive)->severity = SEVERITY_WARNING;
        else if (directive->fault)
            add_fault(r, directive);
        check_release(r, directive);
    }
    check_conflicts(r);
}
