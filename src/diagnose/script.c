/* Reviews each script, and what all the subjects share. */
#include "diagnose/script.h"

#include "base/buf.h"

#include <ctype.h>
#include <string.h>

enum { MAX_OF_A_KIND = 100 };

static const char wrappers[] =
    "srun mpirun mpiexec* env time timeout nohup nice sudo exec command "
    "stdbuf numactl taskset apptainer singularity conda mamba micromamba "
    "uv poetry pixi xvfb-run";
static const char housekeeping[] =
    "echo printf cd pushd popd pwd ls cat cp mv rm mkdir rmdir ln touch chmod date hostname sleep "
    "export set unset source . module ml conda mamba micromamba spack eval ulimit umask trap wait "
    "exit return for function local declare readonly read mapfile readarray shift test \\[ \\[\\[ "
    "true false : which type env printenv nvidia-smi rocm-smi scontrol squeue sacct seff sbatch "
    "qsub tar gzip rsync sed awk grep head tail tee wc sort cut tr find deactivate lscpu free df "
    "uname whoami nproc mail kill break continue shopt (*";

/* "# hpchelp disable=code,code" */
static struct strings silenced_by(struct arena *arena, const char *text)
{
    const char *comment = strchr(text, '#');
    const char *name = comment ? strstr(comment, "hpchelp") : NULL;
    const char *rest = name ? name + strlen("hpchelp") : "";
    return str_split(arena, str_after(rest + strspn(rest, ": "), "disable="), ", \t");
}

struct finding *review_add(struct review *r, enum finding_kind kind, struct span span,
                           const struct phrase *sentence)
{
    struct finding *finding = diagnosis_add(r->d, kind, NULL, sentence);
    finding->file = r->script->name;
    finding->line = span.line;
    finding->evidence = span.line ? script_text(r->script, span.line) : NULL;
    finding->mark = (struct script_mark){r->script, finding_type(kind)->code, .span = span};
    if (++r->counts[kind] > MAX_OF_A_KIND)
        r->d->findings.count--;
    return finding;
}

void review_mend(struct review *r, struct finding *finding, struct span span, const char *text)
{
    struct script_mark *mark = &finding->mark;
    *VEC_ADD(r->arena, &mark->edits) = (struct script_edit){span, text};
    if (text && span.line == finding->line && !strchr(text, '\n'))
        mark->replacement = script_edit(r->arena, r->script, span.line, &mark->edits);
}

void review_suggest(struct review *r, struct finding *finding, struct span span, const char *text)
{
    if (span.line)
        review_mend(r, finding, span, text);
    finding->mark.edits.count = 0;
}

const struct directive *review_value(const struct review *r, const char *name)
{
    const struct directive *directive = script_find(r->script, name);
    const bool is_sound = directive && !str_empty(directive->value) &&
                          directive->fault < FAULT_NO_VALUE && !strpbrk(directive->value, "$`");
    return is_sound ? directive : NULL;
}

struct span review_place(const struct review *r, const char *names)
{
    const struct strings list = str_split(r->arena, names, " ");
    VEC_EACH (name, &list)
        if (script_find(r->script, *name))
            return script_find(r->script, *name)->span;
    return (struct span){0};
}

struct span review_line(const struct review *r, int64_t line)
{
    return (struct span){line, 0, strlen(script_text(r->script, line))};
}

/* Where `text` first stands in a command, outside single quotes; else no line. */
static struct span review_search(const struct review *r, const char *text)
{
    VEC_EACH (command, &r->script->commands) {
        VEC_EACH (word, &command->words) {
            const char *found = *word->text == '\'' ? NULL : strstr(word->text, text);
            if (!found || (found > word->text && found[-1] == '\\'))
                continue;
            const size_t start = word->span.start + (size_t)(found - word->text);
            return start + strlen(text) <= word->span.end
                       ? (struct span){word->span.line, start, start + strlen(text)}
                       : word->span;
        }
    }
    return (struct span){0};
}

struct span review_variable(const struct review *r, const char *name)
{
    for (const char *at = r->code; (at = strstr(at, name)); at++) {
        const char *next = at + strlen(name);
        const char *line = at;
        while (line > r->code && line[-1] != '\n')
            line--;
        const bool is_tested =
            script_matches("\\[*-[zn]* test*-[zn]*", str_until(r->arena, line, "\n"));
        const char before = (char)(at > r->code ? at[-1] : '\n');
        const bool has_default = before == '{' && script_matches("[-=+?]* :[-=+?]*", next);
        if (has_default || (*next == '=' && before != '$') || is_tested)
            return (struct span){0};
    }
    VEC_EACH (command, &r->script->commands) {
        /* Printing it does no harm. */
        if (script_matches("echo printf", script_program(command)))
            continue;
        struct job_script alone = {.commands = {command, 1}};
        const struct span span = review_search(&(struct review){.script = &alone}, name);
        const char *line = script_text(r->script, span.line);
        if (span.line && !isalnum((unsigned char)line[span.end]) && line[span.end] != '_')
            return span;
    }
    return (struct span){0};
}

bool review_mentions(const struct review *r, const char *texts)
{
    const struct strings list = str_split(r->arena, texts, " ");
    VEC_EACH (text, &list)
        if (strstr(r->code, *text))
            return true;
    return false;
}

bool review_uses(const struct review *r, const char *patterns)
{
    VEC_EACH (command, &r->script->commands)
        VEC_EACH (word, &command->words)
            if (script_matches(patterns, word->text) &&
                !script_matches("echo printf", script_program(command)))
                return true;
    return false;
}

bool review_is_given_outside(const struct review *r, const char *options)
{
    const struct strings lines = str_split(r->arena, r->comments, "\n");
    VEC_EACH (line, &lines) {
        const char *usage = strstr(*line, r->is_slurm ? "sbatch " : "qsub ");
        const struct strings words = str_split(r->arena, usage, " \t");
        VEC_EACH (word, &words)
            if (script_matches(options, *word))
                return true;
    }
    return !r->has_directives;
}

bool review_may_run(const struct script_command *command, size_t index)
{
    return index == command->program ||
           (index > command->program && script_matches(wrappers, script_program(command)));
}

const struct script_word *review_runs(const struct script_command *command, const char *patterns)
{
    for (size_t i = command->program; i < command->words.count && review_may_run(command, i); i++) {
        const struct script_word *word = &command->words.items[i];
        const char *slash = strrchr(word->plain, '/');
        if (script_matches(patterns, slash ? slash + 1 : word->plain))
            return word;
    }
    return NULL;
}

bool review_is_work(const struct script_command *command)
{
    const char *program = script_program(command);
    return *program && !script_matches(housekeeping, program) &&
           !script_matches("--version -V", command->words.items[command->words.count - 1].plain);
}

const char *review_option(const struct script_command *command, const char *patterns,
                          struct span *span)
{
    struct arena scratch = {0};
    const char *value = NULL;
    for (size_t i = command->program + 1; i < command->words.count && !value; i++) {
        const struct script_word *word = &command->words.items[i];
        if (!script_matches(patterns, str_until(&scratch, word->plain, "=")))
            continue;
        *span = word->span;
        if (strchr(word->plain, '=')) {
            value = strchr(word->plain, '=') + 1;
        } else if (i + 1 < command->words.count) {
            value = word[1].plain;
            span->end = word[1].span.line == span->line ? word[1].span.end : span->end;
        }
    }
    arena_release(&scratch);
    return value;
}

static const struct script_path *fetch_path(struct review *r, enum source source, const char *path)
{
    if (diagnosis_need(r->d, source, path))
        VEC_EACH (known, &r->d->snapshot->submitter.paths)
            if (str_eq(known->path, path))
                return known;
    return NULL;
}

const struct script_path *review_path(struct review *r, enum source source, const char *path)
{
    const struct directive *folder = script_find(r->script, "chdir");
    if (*path != '/' && folder && !review_value(r, "chdir"))
        return NULL;
    if (*path != '/' && folder)
        path = arena_printf(r->arena, "%s/%s", folder->value, path);
    const struct script_path *found = fetch_path(r, source, path);
    const char *slash = strrchr(r->script->name, '/');
    if (!found || !found->is_missing || *path == '/' || !slash)
        return found;
    const int length = (int)(slash - r->script->name);
    return fetch_path(r, source, arena_printf(r->arena, "%.*s/%s", length, r->script->name, path));
}

bool script_is_here(const struct snapshot *snapshot, const struct job_script *script)
{
    return !snapshot->submitter.knows_scheduler ||
           (script->dialect == DIALECT_SLURM) == (snapshot->scheduler == SCHEDULER_SLURM);
}

const struct partition *script_partition(const struct snapshot *snapshot, const char *name)
{
    const bool is_live = snapshot_has(snapshot, SOURCE_PARTITIONS);
    VEC_EACH (partition, is_live ? &snapshot->partitions : &snapshot->site.partitions)
        if (name ? str_eq(partition->name, name) : partition->is_default)
            return partition;
    return NULL;
}

bool review_knows_release(struct review *r)
{
    return diagnosis_need(r->d, SOURCE_RELEASE, NULL);
}

static void gather_texts(struct review *r)
{
    struct buf code = {.arena = r->arena};
    struct buf comments = {.arena = r->arena};
    VEC_EACH (command, &r->script->commands) {
        buf_putc(&code, '\n');
        VEC_EACH (word, &command->words)
            buf_printf(&code, "%s ", word->text);
    }
    VEC_EACH (line, &r->script->lines) {
        if (line->text[strspn(line->text, " \t")] != '#' || line->dialect || line->is_data)
            continue;
        buf_join(&comments, "\n", line->text);
        const struct strings codes = silenced_by(r->arena, line->text);
        VEC_EACH (silenced, &codes)
            strings_add(r->arena, &r->silenced, *silenced);
    }
    r->code = buf_text(&code);
    r->comments = buf_text(&comments);
}

static void drop_silenced(struct review *r, size_t first)
{
    struct findings *findings = &r->d->findings;
    size_t kept = first;
    for (size_t i = first; i < findings->count; i++) {
        struct finding *finding = findings->items[i];
        const struct strings here = silenced_by(r->arena, script_text(r->script, finding->line));
        if (!strings_has(&r->silenced, finding->mark.code) &&
            !strings_has(&here, finding->mark.code))
            findings->items[kept++] = finding;
    }
    findings->count = kept;
}

void check_scripts(struct diagnosis *d)
{
    static void (*const subjects[])(struct review *) = {
        review_form,    review_options, review_meaning,    review_shell,           review_parallel,
        review_cluster, review_gpus,    review_site_rules, review_late_directives,
    };
    const struct snapshot *snapshot = d->snapshot;
    VEC_EACH (script, &snapshot->scripts) {
        const bool is_slurm = script->dialect == DIALECT_SLURM;
        struct review r = {d,        d->arena,
                           script,   &script->meant,
                           is_slurm, .is_here = script_is_here(snapshot, script)};
        VEC_EACH (directive, &script->directives)
            r.has_directives |= !directive->variable;
        gather_texts(&r);
        const size_t first = d->findings.count;
        for (size_t i = 0; i < COUNT_OF(subjects); i++)
            subjects[i](&r);
        drop_silenced(&r, first);
    }
}
