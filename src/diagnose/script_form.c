/* The file as a whole: its bytes, its #! line, and directives that the scheduler never sees. */
#include "base/buf.h"
#include "diagnose/script.h"
#include "read/typography.h"

#include <string.h>

enum { MAX_MOVED = 100 };

static const char *marker_of(enum dialect dialect)
{
    return dialect == DIALECT_PBS ? "#PBS" : "#SBATCH";
}

static void fix_file(struct review *r, struct finding *finding, const char *sed_script)
{
    const char *name = r->script->name;
    if (!r->script->is_piped)
        diagnosis_fix(r->d, finding, SAY("To correct the file in place:"),
                      arena_printf(r->arena, "sed -i '%s' %s%s", sed_script,
                                   *name == '-' ? "./" : "", str_shell_word(r->arena, name)));
}

static void check_bytes(struct review *r)
{
    const struct job_script *script = r->script;
    if (script->encoding == SCRIPT_UTF16)
        review_add(r, FINDING_SCRIPT_ENCODING, (struct span){.line = 1},
                   SAY("The file is saved as UTF-16, which no scheduler reads. Save it as UTF-8."));
    if (script->first_nul)
        review_add(r, FINDING_SCRIPT_ENCODING, review_line(r, script->first_nul),
                   SAY("This line holds a NUL byte, so the file is refused as a job script. What "
                       "follows it was not checked."));
    if (script->encoding == SCRIPT_BOM) {
        const struct span start = {.line = 1};
        struct finding *finding = review_add(
            r, FINDING_BOM, start,
            SAY("The file starts with an invisible byte order mark, which hides its `#!` line."));
        review_mend(r, finding, start, "");
        fix_file(r, finding, "1s/^\\xEF\\xBB\\xBF//");
    }
    if (script->first_cr) {
        struct span end = review_line(r, script->first_cr);
        end.start = end.end;
        struct finding *finding = review_add(
            r, FINDING_CRLF, end,
            SAY("The file has Windows line ends. It is refused, or fails with `bad interpreter`."));
        review_mend(r, finding, end, "");
        const struct script_line *first = script->lines.items;
        fix_file(r, finding,
                 first->raw[first->raw_length - 1] == '\r' ? "s/\\r/\\n/g" : "s/\\r*$//");
    }
}

static void check_interpreter(struct review *r)
{
    const char *path = script_text(r->script, 1) + strlen("#!");
    path += strspn(path, " \t");
    if (*path == '/' &&
        !script_matches(
            "/bash* /sh /bin/bsh /bin/bahs /user/bin/* /bin/bash/ /bin/[Bb]ASH /bin/Bash", path))
        return;
    const struct span line = review_line(r, 1);
    struct finding *finding = review_add(
        r, FINDING_BAD_SHEBANG, line,
        SAY("`#!` must be followed by the full path of a program, or the job fails as it starts."));
    if (r->script->is_shell || script_matches("bsh bahs *ASH Bash", r->script->interpreter))
        review_mend(r, finding, line, "#!/bin/bash");
}

static void check_shebang(struct review *r)
{
    const struct job_script *script = r->script;
    const char *first = script_text(script, 1);
    if (str_after(first, "#!")) {
        check_interpreter(r);
    } else if (script->shebang && r->is_slurm) {
        const char *text = str_trim(r->arena, script_text(script, script->shebang));
        struct finding *finding =
            review_add(r, FINDING_SHEBANG_NOT_FIRST, review_line(r, 1),
                       SAY("sbatch refuses a script unless `#!` are its very first characters."));
        if (script->shebang == 1) {
            review_mend(r, finding, review_line(r, 1), text);
            return;
        }
        diagnosis_say(r->d, finding,
                      SAY("Move line {line} to the top.", NUMBER("line", script->shebang)));
        review_mend(r, finding, (struct span){.line = 1}, arena_printf(r->arena, "%s\n", text));
        review_mend(r, finding, review_line(r, script->shebang), NULL);
        finding->mark.replacement = text;
    } else if (!script->lines.count) {
        review_add(r, FINDING_MISSING_SHEBANG, (struct span){0}, SAY("The file is empty."));
    } else if (r->is_slurm) {
        struct finding *finding = review_add(
            r, FINDING_MISSING_SHEBANG, review_line(r, 1),
            SAY("sbatch refuses a script whose first line is not `#!/bin/bash` or the like."));
        if (script_matches("#/bin/*sh !#/bin/*sh !/bin/*sh #?!/bin/*sh", first))
            review_mend(r, finding, review_line(r, 1),
                        arena_printf(r->arena, "#!%s", strchr(first, '/')));
        else
            review_mend(r, finding, (struct span){.line = 1}, "#!/bin/bash\n");
        if (!finding->mark.replacement)
            finding->mark.replacement = "#!/bin/bash";
    }
}

/* The line with all the corrections that were found for it so far. */
static const char *mended_line(struct review *r, int64_t number)
{
    struct script_edits edits = {0};
    VEC_EACH (finding, &r->d->findings)
        VEC_EACH (edit, &(*finding)->mark.edits)
            if ((*finding)->mark.script == r->script && edit->span.line == number)
                *VEC_ADD(r->arena, &edits) = *edit;
    return script_edit(r->arena, r->script, number, &edits);
}

void review_late_directives(struct review *r)
{
    const struct job_script *script = r->script;
    struct finding *finding = NULL;
    struct buf moved = {.arena = r->arena};
    int64_t count = 0;
    for (int64_t number = 1; (size_t)number <= script->lines.count; number++) {
        const struct script_line *line = &script->lines.items[number - 1];
        if (line->neglect != NEGLECT_LATE || line->dialect != script->dialect)
            continue;
        if (!finding)
            finding =
                review_add(r, FINDING_DIRECTIVE_AFTER_COMMAND, review_line(r, number),
                           SAY("This directive is ignored: the scheduler stops reading at the "
                               "first command, on line {line}.",
                               NUMBER("line", script->first_command)));
        const char *text = count++ < MAX_MOVED ? mended_line(r, number) : NULL;
        if (text && !line->has_secret &&
            !script->lines.items[script->first_command - 1].has_secret) {
            buf_printf(&moved, "%s\n", str_trim(r->arena, text));
            review_mend(r, finding, review_line(r, number), NULL);
        }
    }
    if (!finding)
        return;
    diagnosis_say(r->d, finding,
                  SAY_COUNT("Move {count} directive line above it.",
                            "Move {count} directive lines above it.", count));
    review_mend(r, finding, (struct span){.line = script->first_command}, buf_text(&moved));
}

static void check_marker(struct review *r, int64_t number, const struct script_line *line)
{
    const char *marker = marker_of(line->dialect);
    const struct span span = {number, 0, line->marker_end};
    struct finding *finding = NULL;
    if (line->neglect == NEGLECT_INDENTED) {
        finding =
            review_add(r, FINDING_DIRECTIVE_INDENTED, span,
                       SAY("This directive is ignored: `#SBATCH` must start in the first column."));
    } else if (line->neglect == NEGLECT_MISSPELT) {
        finding = review_add(
            r, FINDING_DIRECTIVE_MISSPELT, span,
            SAY("This directive is ignored: the line must start with exactly `{marker}`.",
                TEXT("marker", marker)));
        diagnosis_say(
            r->d, finding,
            SAY("To switch it off on purpose, write `#{marker}`.", TEXT("marker", marker)));
    } else if (str_after(line->text, "#SLURM")) {
        finding = review_add(r, FINDING_DIRECTIVE_MISSPELT, span,
                             SAY("sbatch obeys `#SLURM`, but complains about it."));
    }
    if (finding)
        review_mend(r, finding, span, marker);
}

static void check_typography(struct review *r, int64_t number, const struct script_line *line)
{
    const struct oddities oddities = typography_find(r->arena, line->text, line->marker_end);
    struct finding *finding = NULL;
    VEC_EACH (odd, &oddities) {
        bool in_name = false; /* where sbatch takes any character */
        VEC_EACH (directive, &r->script->directives)
            in_name |= directive->span.line == number &&
                       odd->start >= directive->value_span.start &&
                       odd->end <= directive->value_span.end &&
                       script_matches("job-name comment output error", directive->name) &&
                       !memchr(line->text + directive->value_span.start, ' ',
                               directive->value_span.end - directive->value_span.start);
        if (in_name && *odd->plain == '-')
            continue;
        const struct span span = {number, odd->start, odd->end};
        if (!finding) {
            finding = review_add_oddity(r, span, odd->character, odd->plain);
            finding->severity = SEVERITY_WARNING;
        }
        if (!in_name && !line->neglect)
            finding->severity = SEVERITY_ERROR;
        review_mend(r, finding, span, odd->plain);
    }
}

struct finding *review_add_oddity(struct review *r, struct span span, int32_t character,
                                  const char *plain)
{
    const struct value code = TEXT("code", arena_printf(r->arena, "U+%04X", (unsigned)character));
    if (!*plain || *plain == ' ')
        return review_add(
            r, FINDING_UNICODE_SPACE, span,
            SAY("Here is an invisible character, {code}, which is not a plain space.", code));
    /* TRANSLATORS: {code} is a character's number, such as U+2013. */
    return review_add(
        r, *plain == '-' ? FINDING_UNICODE_DASH : FINDING_UNICODE_QUOTE, span,
        SAY("This character, {code}, only looks like `{plain}`. It often comes from a "
            "web page or a PDF.",
            code, TEXT("plain", plain)));
}

/* A script for the other scheduler, or lines of both. */
static void check_dialect(struct review *r)
{
    int64_t firsts[DIALECT_PBS + 1] = {0};
    size_t counts[DIALECT_PBS + 1] = {0};
    VEC_EACH (directive, &r->script->directives) {
        if (directive->span.line && !counts[directive->dialect]++)
            firsts[directive->dialect] = directive->span.line;
    }
    if (!r->is_here && r->has_directives) {
        review_add(r, FINDING_WRONG_SCHEDULER, review_line(r, firsts[r->script->dialect]),
                   r->is_slurm ? SAY("This cluster runs PBS, which ignores `#SBATCH` lines.")
                               : SAY("This cluster runs Slurm. sbatch translates only some `#PBS` "
                                     "lines, and may not set the `PBS_` variables."));
    } else if (r->is_slurm && counts[DIALECT_PBS] && !script_find(r->script, "ignore-pbs")) {
        struct finding *finding =
            review_add(r, FINDING_WRONG_SCHEDULER, review_line(r, firsts[DIALECT_PBS]),
                       SAY("sbatch obeys `#PBS` lines too, and they win over `#SBATCH` lines."));
        /* Two whole headers that agree are there on purpose. */
        if (counts[DIALECT_PBS] > 1 && r->job->time != UNKNOWN &&
            r->script->request.time == r->job->time &&
            str_eq(r->script->request.partition, r->job->partition))
            finding->severity = SEVERITY_INFO;
    }
}

void review_form(struct review *r)
{
    check_bytes(r);
    check_shebang(r);
    check_dialect(r);
    for (int64_t number = 1; (size_t)number <= r->script->lines.count; number++) {
        const struct script_line *line = &r->script->lines.items[number - 1];
        if (line->dialect != r->script->dialect)
            continue;
        check_marker(r, number, line);
        check_typography(r, number, line);
    }
}
