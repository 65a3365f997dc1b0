/* Which lines are directives, which were only meant to be, and their words. */
#include "base/buf.h"
#include "read/sbatch.h"
#include "read/script.h"
#include "read/typography.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

/* Keeps the place of a typographic character that is longer than the plain one. */
enum { FILLER = '\1', MAX_MARKER = 16 };

struct directive *directive_add(struct arena *arena, struct job_script *script,
                                enum dialect dialect, const struct script_word *word, size_t length)
{
    struct directive *directive = VEC_ADD(arena, &script->directives);
    *directive = (struct directive){.dialect = dialect,
                                    .written = arena_copy(arena, word->plain, length),
                                    .span = word->span,
                                    .value_span = word->span};
    return directive;
}

void directive_take_value(struct directive *directive, const struct script_word *word, size_t from)
{
    /* A typographic dash makes the name longer in the line than in the word. */
    const char *equals =
        from && word->text && word->plain[from - 1] == '=' ? strchr(word->text, '=') : NULL;
    const size_t start = word->span.start + (equals ? (size_t)(equals - word->text) + 1 : from);
    directive->value = word->plain + from;
    directive->value_span = word->span;
    directive->value_span.start = start < word->span.end ? start : word->span.end;
    if (word->span.line == directive->span.line)
        directive->span.end = word->span.end;
}

void directive_refuse(struct directive *directive, enum directive_fault fault)
{
    directive->fault = fault;
    directive->is_refused = true;
}

size_t directive_add_stray(struct arena *arena, struct job_script *script, enum dialect dialect,
                           const struct option_words *words, size_t first)
{
    const struct script_word *word = &words->items[first];
    struct directive *stray = directive_add(arena, script, dialect, word, strlen(word->plain));
    directive_refuse(stray, FAULT_STRAY);
    while (first + 1 < words->count && words->items[first + 1].span.line == word->span.line &&
           !script_matches("--[a-z]* -[a-zA-Z]", words->items[first + 1].plain))
        stray->span.end = words->items[++first].span.end;
    return first;
}

/* The line as it was meant, byte for byte in the same places. */
static const char *plain_line(struct arena *arena, const struct script_line *line)
{
    char *text = arena_strdup(arena, line->text);
    const struct oddities oddities = typography_find(arena, line->text, line->marker_end);
    VEC_EACH (odd, &oddities) {
        const size_t room = odd->end - odd->start;
        memset(text + odd->start, *odd->plain == ' ' ? ' ' : FILLER, room);
        memcpy(text + odd->start, odd->plain, strnlen(odd->plain, room));
    }
    return text;
}

/* Adds the line's words. Gives the quote that stays open, a backslash at the very end, or 0. */
static char split_words(struct arena *arena, struct job_script *script, int64_t number,
                        struct option_words *words)
{
    struct script_line *line = &script->lines.items[number - 1];
    const bool is_slurm = line->dialect == DIALECT_SLURM;
    const char *text = plain_line(arena, line);
    char open = '\0';
    size_t at = line->marker_end;
    while (at += strspn(text + at, " \t\v\f\r\1"), text[at] && text[at] != '#') {
        struct buf word = {.arena = arena};
        const size_t start = at;
        for (; text[at] &&
               (open || !(isspace((unsigned char)text[at]) || (is_slurm && text[at] == '#')));
             at++) {
            if (text[at] == '\\' && !text[at + 1])
                open = (char)(open ? open : '\\');
            else if (text[at] == '\\' && is_slurm && !open && isspace((unsigned char)text[at + 1]))
                continue; /* for sbatch, the word ends all the same */
            else if (text[at] == '\\')
                buf_putc(&word, text[++at]);
            else if (open ? text[at] == open : text[at] == '"' || text[at] == '\'')
                open = (char)(open ? '\0' : text[at]);
            else if (text[at] != FILLER)
                buf_putc(&word, text[at]);
        }
        if (word.length || (open && open != '\\'))
            *VEC_ADD(arena, words) = (struct script_word){
                arena_copy(arena, text + start, at - start), buf_text(&word), {number, start, at}};
        else if (is_slurm) /* sbatch drops the rest of the line after an empty word */
            break;
    }
    line->options_end = at;
    return open;
}

/* qsub joins the next line to one that ends with a backslash. Gives the last line that it took. */
static int64_t join_lines(struct arena *arena, struct job_script *script, int64_t number,
                          struct option_words *words)
{
    for (char open = '\\'; open == '\\' && (size_t)number < script->lines.count;) {
        const size_t first = words->count;
        const bool is_cut = first && str_ends(words->items[first - 1].text, "\\");
        script->lines.items[number++].dialect = DIALECT_PBS;
        open = split_words(arena, script, number, words);
        if (is_cut && words->count > first && !words->items[first].span.start) {
            struct script_word *word = &words->items[first - 1];
            word->plain = arena_printf(arena, "%s%s", word->plain, word[1].plain);
            word->text = word[1].text;
            memmove(word + 1, word + 2, (--words->count - first) * sizeof *word);
        }
    }
    return number;
}

/* Gives the last line that it took. */
static int64_t read_line(struct arena *arena, struct job_script *script, int64_t number,
                         int *component)
{
    const struct script_line *line = &script->lines.items[number - 1];
    const size_t first = script->directives.count;
    struct option_words words = {0};
    const char open = split_words(arena, script, number, &words);
    if (open == '\\' && line->dialect == DIALECT_PBS)
        number = join_lines(arena, script, number, &words);
    if (words.count &&
        script_matches("hetjob packjob", unicode_fold(arena, words.items[0].plain))) {
        script->is_heterogeneous = true;
        ++*component;
        words = (struct option_words){words.items + 1, words.count - 1};
    }
    (line->dialect == DIALECT_SLURM ? sbatch_read_line : qsub_read_line)(arena, script, &words);
    for (size_t i = first; i < script->directives.count; i++) {
        struct directive *directive = &script->directives.items[i];
        if (open && open != '\\' && i + 1 == script->directives.count &&
            directive->fault != FAULT_STRAY)
            directive_refuse(directive, FAULT_OPEN_QUOTE);
        directive->component = *component;
        directive->is_ignored |= line->neglect != NEGLECT_NONE;
        directive->is_refused &= line->neglect == NEGLECT_NONE;
    }
    return number;
}

static void find_marker(struct script_line *line)
{
    const char *start = line->text + strspn(line->text, " \t");
    const char *rest = str_after(start, "#SBATCH");
    rest = rest ? rest : str_after(start, "#SLURM");
    line->dialect = rest ? DIALECT_SLURM : DIALECT_NONE;
    if (rest && start > line->text)
        line->neglect = NEGLECT_INDENTED;
    if (!rest && (rest = str_after(start, "#PBS")))
        line->dialect = DIALECT_PBS;
    line->marker_end = rest ? (size_t)(rest - line->text) : 0;
}

/* "# SBATCH", "#sbatch", "#!SBATCH", "#SBTACH" or "SBATCH" before an option; but "##SBATCH" is how
 * people switch a line off. */
static void find_misspelt_marker(struct arena *arena, struct script_line *line)
{
    const char *dash = strstr(line->text, " -");
    if (!dash || dash - line->text > MAX_MARKER)
        return;
    const char *marker = arena_copy(arena, line->text, (size_t)(dash - line->text));
    const char *folded = str_trim(arena, unicode_fold(arena, marker));
    const char *word = folded + (*folded == '#');
    word += strspn(word, " \t!$");
    if (*folded != '#' && !script_matches("SBATCH PBS", marker))
        return;
    if (script_matches("sbatch s[bat][bat][bat][ch][ch] batch satch sbtch sbach sbath sbatc "
                       "ssbatch sbbatch sbaatch sbattch sbatcch s?atch sb?tch sba?ch sbat?h sbatc? "
                       "sbactch sbacth bsatch",
                       word))
        line->dialect = DIALECT_SLURM;
    else if (script_matches("pbs psb bps", word))
        line->dialect = DIALECT_PBS;
    else
        return;
    line->neglect = NEGLECT_MISSPELT;
    line->marker_end = (size_t)(dash - line->text);
}

/* Forgets a line that only looks like a directive: prose, a usage note, or a spare setting. */
static void drop_comments(struct job_script *script)
{
    size_t kept = 0;
    struct strings active = {0};
    struct arena scratch = {0};
    VEC_EACH (directive, &script->directives)
        if (directive->name && !directive->is_ignored)
            strings_add_new(&scratch, &active, directive->name);
    VEC_EACH (directive, &script->directives) {
        struct script_line *line = &script->lines.items[directive->span.line - 1];
        const bool is_spare = str_after(line->text, "# ") && strings_has(&active, directive->name);
        const bool is_prose =
            directive->fault == FAULT_STRAY && directive->span.start <= line->marker_end + 1;
        if (line->neglect == NEGLECT_MISSPELT ? directive->fault || is_spare
                                              : line->neglect && is_prose)
            line->dialect = DIALECT_NONE;
    }
    VEC_EACH (directive, &script->directives)
        if (script->lines.items[directive->span.line - 1].dialect)
            script->directives.items[kept++] = *directive;
    script->directives.count = kept;
    arena_release(&scratch);
}

void script_read_header(struct arena *arena, struct job_script *script)
{
    int component = 0;
    for (int64_t number = 1; (size_t)number <= script->lines.count; number++) {
        struct script_line *line = &script->lines.items[number - 1];
        const char *start = line->text + strspn(line->text, " \t\v\f\r");
        /* In another language, later lines may be inside a string. */
        const bool is_doubtful =
            script->first_command && !script->is_shell && script->directives.count;
        if (line->is_data || is_doubtful)
            continue;
        find_marker(line);
        if (!line->dialect && !script->first_command)
            find_misspelt_marker(arena, line);
        if (!script->first_command && *start && *start != '#' && !(*start == ':' && number == 1))
            script->first_command = number;
        if (line->dialect && script->first_command && number > script->first_command)
            line->neglect = NEGLECT_LATE;
        if (line->dialect)
            number = read_line(arena, script, number, &component);
    }
    drop_comments(script);
}
