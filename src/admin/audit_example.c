/* An example goes through `hpchelp check`, less what depends on the reader or is left to them. */
#include "admin/audit.h"

#include "read/script.h"
#include "text/message.h"

#include <string.h>

static const char *const submitters[] = {"sbatch", "srun", "salloc", "qsub", NULL};
static const char *const naming_options[] = {
    "-p", "--partition", "-q", "--gres", "--gpus", "--gpus-per-node", "-G", "-t", "--time", NULL};
static const char *const flags[] = {"--pty", "--x11", "--exclusive", "--parsable", "--wait",
                                    "-I",    "-X",    "-V",          "-u",         NULL};
static const char *const readers_own[] = {"unknown-account", "unknown-qos", "unknown-reservation",
                                          "other-scheduler-syntax", NULL};
static const char *const placeholder_marks[] = {"<",  "...", "…",    "{",    "xx",
                                                "XX", "??",  "your", "name", "HH:"};
static const char *const capital_values[] = {"--mail-type", "--export", "-m", NULL};

struct example {
    struct buf text;
    const char *partition; /* NULL if it names none */
    bool has_blanks;       /* a directive was left out */
};

static bool is_placeholder(const char *value)
{
    for (size_t i = 0; i < COUNT_OF(placeholder_marks); i++)
        if (strstr(value, placeholder_marks[i]))
            return true;
    return *value == '[' || !value[strspn(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_:")];
}

static void add_directive(const struct audit *audit, struct example *example, const char *line)
{
    const bool is_pbs = audit->session->snapshot.scheduler == SCHEDULER_PBS;
    const struct strings words = str_split(example->text.arena, line, " \t=");
    bool is_blank = false;
    for (size_t i = 2; i < words.count && *words.items[i] != '#'; i++)
        is_blank |= *words.items[i] != '-' && is_placeholder(words.items[i]) &&
                    !str_listed(capital_values, words.items[i - 1]);
    example->has_blanks |= is_blank;
    if (is_blank)
        return;
    for (size_t i = 1; i + 1 < words.count; i++)
        if (str_eq(words.items[i], is_pbs ? "-q" : "-p") || str_eq(words.items[i], "--partition"))
            example->partition = words.items[i + 1];
    buf_printf(&example->text, "%s\n", line);
}

/* Without its partition, an example says nothing about the limits that it will meet. */
static bool is_telling(const struct example *example, bool is_whole, const struct finding *finding)
{
    const char *code = finding_type(finding->kind)->code;
    return finding->severity == SEVERITY_ERROR && !str_listed(readers_own, code) &&
           (example->partition || (is_whole && !example->has_blanks) ||
            str_after(code, "unknown-") || str_eq(finding->answer, "directives-ignored"));
}

static void check(const struct audit *audit, const char *where, const struct example *example,
                  bool is_whole)
{
    struct session *session = audit->session;
    struct snapshot *snapshot = &session->snapshot;
    if (example->partition && !snapshot_partition(snapshot, example->partition) &&
        audit_is_elsewhere(audit, example->partition))
        return;
    const char *text = arena_printf(session->arena, "#!/bin/bash\n%strue\n",
                                    example->text.length ? example->text.bytes : "");
    struct job_script script = {.name = "example", .is_piped = true};
    if (!example->text.length ||
        !script_read(session->arena, text, strlen(text),
                     snapshot->scheduler == SCHEDULER_PBS ? DIALECT_PBS : DIALECT_SLURM,
                     &snapshot->submitter.variables, &script))
        return;
    snapshot->scripts.count = 0;
    *VEC_ADD(session->arena, &snapshot->scripts) = script;
    const struct diagnosis diagnosis =
        diagnose(session->arena, snapshot, &(struct inquiry){.subjects = BIT(SUBJECT_SCRIPT)});
    snapshot->scripts.count = 0;
    VEC_EACH (finding, &diagnosis.findings)
        if (is_telling(example, is_whole, *finding))
            reader_problem(audit->reader, (struct place){where, 0},
                           "an example is refused: %s [%s]",
                           message_text(&session->report.catalog, (*finding)->sentences.items[0]),
                           finding_type((*finding)->kind)->code);
}

/* The options of a command such as srun that name something on the cluster, as directives. */
static void check_command(const struct audit *audit, const char *where, const char *line)
{
    struct arena *arena = audit->session->arena;
    const struct strings words = str_split(arena, line, " \t\\");
    size_t at = 0;
    while (at < words.count && !str_listed(submitters, words.items[at]))
        at++;
    const bool is_pbs = at < words.count && str_eq(words.items[at], "qsub");
    const bool is_bare_option = str_after(line, "--partition") || str_after(line, "--gres");
    struct example example = {.text.arena = arena};
    for (at = is_bare_option ? 0 : at + 1; at < words.count && *words.items[at] == '-'; at++) {
        const char *name = str_until(arena, words.items[at], "=");
        const char *value = str_after(words.items[at] + strlen(name), "=");
        if (!value && !str_listed(flags, name) && at + 1 < words.count &&
            *words.items[at + 1] != '-')
            value = words.items[++at];
        if (value && !strchr(value, '$') && str_listed(naming_options, name) &&
            is_pbs == str_eq(name, "-q"))
            add_directive(
                audit, &example,
                arena_printf(arena, "%s %s %s", is_pbs ? "#PBS" : "#SBATCH", name, value));
    }
    check(audit, where, &example, false);
}

void audit_example(const struct audit *audit, const char *where, const char *code)
{
    struct arena *arena = audit->session->arena;
    const struct strings lines = str_lines(arena, code);
    struct example example = {.text.arena = arena};
    bool is_whole = false;
    VEC_EACH (raw, &lines) {
        const char *line = str_trim(arena, *raw);
        if (str_after(line, "#!")) { /* a block may show several scripts */
            check(audit, where, &example, is_whole);
            example = (struct example){.text.arena = arena};
            is_whole = true;
        } else if (str_after(line, "#SBATCH ") || str_after(line, "#PBS ")) {
            add_directive(audit, &example, line);
        } else if (*line != '#') {
            check_command(audit, where, line);
        }
    }
    /* A lone option in a sentence, such as `#SBATCH --time`, is only being named. */
    if (lines.count > 1 || str_split(arena, code, " =").count > 2)
        check(audit, where, &example, is_whole);
}
