/* Start-up files that print or activate conda. */
#include "diagnose/environment.h"

#include "base/buf.h"

enum { MAX_EDITS = 40 };

static const struct startup *startup_of(const struct diagnosis *d)
{
    return &d->snapshot->environment.startup;
}

void environment_cite(struct finding *finding, const struct startup_line *line)
{
    finding->file = line->file;
    finding->line = line->line;
    finding->evidence = line->quote;
}

const struct startup_line *environment_assignment(const struct diagnosis *d, const char *name)
{
    const struct startup_line *last = NULL;
    VEC_EACH (line, &startup_of(d)->lines)
        if (line->act == ACT_ASSIGN && str_eq(line->name, name))
            last = line;
    return last;
}

static const char *editing(struct arena *arena, const char *file, const char *script)
{
    return arena_printf(arena, "sed -E -i.before-hpchelp --follow-symlinks %s %s",
                        str_shell_word(arena, script), str_shell_word(arena, file));
}

static bool comes_later(const struct startup_line *a, const struct startup_line *b)
{
    return a->line == b->line ? a->column > b->column : a->line > b->line;
}

/* A command that puts `prefix` before each of them, or NULL if that is not safe for all. */
static const char *prefixing(struct arena *arena, struct startup_lines *lines, const char *prefix)
{
    struct buf script = {.arena = arena};
    if (lines->count > MAX_EDITS)
        return NULL;
    /* From the end backwards, so that an edit moves nothing that is still to be edited. */
    for (size_t i = 0; i < lines->count; i++) {
        for (size_t j = i + 1; j < lines->count; j++) {
            const struct startup_line first = lines->items[i];
            if (comes_later(&lines->items[j], &first)) {
                lines->items[i] = lines->items[j];
                lines->items[j] = first;
            }
        }
        const long long line = lines->items[i].line;
        const long long column = lines->items[i].column;
        if (column == UNKNOWN)
            return NULL;
        buf_join(&script, "; ",
                 column ? arena_printf(arena, "%llds/^.{%lld}/&%s/", line, column, prefix)
                        : arena_printf(arena, "%llds/^/%s/", line, prefix));
    }
    return editing(arena, lines->items[0].file, buf_text(&script));
}

/* Those that do the same in the same file, or none if `first` is not the first of them. */
static struct startup_lines group_of(struct diagnosis *d, const struct startup_line *first)
{
    struct startup_lines group = {0};
    VEC_EACH (line, &startup_of(d)->lines) {
        if (line->act != first->act || !str_eq(line->file, first->file))
            continue;
        if (line < first)
            break;
        *VEC_ADD(d->arena, &group) = *line;
    }
    return group;
}

static void report_printing(struct diagnosis *d, struct startup_lines *group)
{
    struct finding *finding =
        diagnosis_add(d, FINDING_STARTUP_PRINTS, NULL,
                      SAY("{path} prints text even when the shell is not interactive, which breaks "
                          "`scp`, `sftp` and `rsync`.",
                          TEXT("path", group->items[0].file)));
    environment_cite(finding, &group->items[0]);
    if (group->count > 1)
        diagnosis_say(d, finding,
                      SAY_COUNT("{count} more command there prints.",
                                "{count} more commands there print.", (int64_t)group->count - 1));
    const char *fix = prefixing(d->arena, group, "[[ $- == *i* ]] \\&\\& ");
    if (fix)
        diagnosis_fix(d, finding,
                      SAY("To print only in interactive shells (this edits the file and keeps a "
                          "copy):"),
                      fix);
    else
        diagnosis_say(d, finding,
                      SAY("Put what prints between `if [[ $- == *i* ]]; then` and `fi`."));
}

static struct finding *add_conda(struct diagnosis *d, const struct startup_lines *group)
{
    const struct startup_line *shown = &group->items[0];
    VEC_EACH (line, group)
        shown = line->is_certain && !shown->is_certain ? line : shown;
    const struct value path = TEXT("path", shown->file);
    struct finding *finding = diagnosis_add(
        d, FINDING_STARTUP_CONDA, NULL,
        shown->is_certain ? SAY("{path} activates a conda environment each time it is read.", path)
                          : SAY("{path} may activate a conda environment when you log in.", path));
    if (!shown->is_certain)
        finding->severity = SEVERITY_INFO;
    environment_cite(finding, shown);
    diagnosis_say(d, finding,
                  SAY("Its programs can then hide those of modules, in jobs too. It is safer to "
                      "activate it in the job script."));
    return finding;
}

static void report_activation(struct diagnosis *d, struct startup_lines *group)
{
    struct finding *finding = add_conda(d, group);
    const char *fix = prefixing(d->arena, group, ": ");
    if (fix)
        diagnosis_fix(d, finding,
                      SAY("To switch that off, if no job relies on it (this edits the file and "
                          "keeps a copy):"),
                      fix);
}

static void report_hook(struct diagnosis *d, const struct startup_lines *group)
{
    const struct startup *startup = startup_of(d);
    if (startup->conda_stays_inactive || environment_assignment(d, "CONDA_AUTO_ACTIVATE_BASE") ||
        environment_assignment(d, "CONDA_AUTO_ACTIVATE"))
        return;
    struct finding *finding = add_conda(d, group);
    const struct phrase *lead = SAY("To keep `conda` without activating `base`:");
    if (startup->conda_line)
        diagnosis_fix(
            d, finding, lead,
            editing(d->arena, startup->conda_file,
                    arena_printf(d->arena, "%llds/:.*/: false/", (long long)startup->conda_line)));
    else
        diagnosis_fix(d, finding, lead,
                      arena_printf(d->arena, "printf '\\nauto_activate_base: false\\n' >> %s",
                                   str_shell_word(d->arena, startup->conda_file)));
}

static void report_lines(struct diagnosis *d, bool is_only_printing)
{
    VEC_EACH (line, &startup_of(d)->lines) {
        struct startup_lines group = group_of(d, line);
        if (!group.count || (is_only_printing && line->act != ACT_PRINT))
            continue;
        if (line->act == ACT_PRINT)
            report_printing(d, &group);
        else if (line->act == ACT_ACTIVATE)
            report_activation(d, &group);
        else if (line->act == ACT_HOOK)
            report_hook(d, &group);
    }
}

void environment_check_printing(struct diagnosis *d)
{
    if (!(d->inquiry.probes & BIT(PROBE_ENVIRONMENT)) &&
        diagnosis_need(d, SOURCE_STARTUP_FILES, NULL))
        report_lines(d, true);
}

void environment_check_startup(struct diagnosis *d)
{
    if ((diagnosis_wants(d, FINDING_STARTUP_PRINTS) || diagnosis_wants(d, FINDING_STARTUP_CONDA)) &&
        diagnosis_need(d, SOURCE_STARTUP_FILES, NULL))
        report_lines(d, false);
}
