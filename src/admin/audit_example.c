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
static const char *const readers_own[] = {"unknown-account",
                                          "unknown-qos",
                                          "unknown-reservation",
                                          "partition-closed",
                                          "policy-limit",
                                          "other-scheduler-syntax",
                                          NULL};
static const char *const placeholder_marks[] = {"<",  "...", "…",    "{",    "xx",
                                                "XX", "??",  "your", "name", "HH:"};
static const char *const placeholder_words[] = {"partition", "queue",   "type", "time",
                                                "foo",       "example", NULL};
static const char *const placing_options[] = {"-p", "--partition", "-q", "--qos", NULL};
static const char *const cluster_options[] = {"-M", "--cluster", "--clusters", NULL};
static const char *const capital_values[] = {"--mail-type", "--export", "-m", NULL};

struct example {
    const char *shebang; /* NULL unless it is a whole script */
    struct buf text;     /* directives, and comments that silence a code */
    struct buf commands;
    bool is_unplaced; /* its partition or QOS is left to the reader */
    bool is_remote;   /* it is sent to another cluster */
};

static struct example example_new(struct arena *arena, const char *shebang, const char *silence)
{
    struct example example = {shebang, .text.arena = arena, .commands.arena = arena};
    buf_puts(&example.text, silence);
    return example;
}

static bool has_placeholder_mark(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(placeholder_marks); i++)
        if (strstr(text, placeholder_marks[i]))
            return true;
    return false;
}

static bool is_placeholder(const char *word, const char *option)
{
    if (*word == '-')
        return strpbrk(word, "<[{") != NULL;
    const char *noun = str_after(word, "my") ? word + 2 + strspn(word + 2, "_-") : word;
    return has_placeholder_mark(word) || *word == '[' || str_listed(placeholder_words, noun) ||
           (!word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_:")] &&
            !str_listed(capital_values, option));
}

static void add_directive(const struct audit *audit, struct example *example, const char *line)
{
    const struct strings words = str_split(example->text.arena, line, " \t=");
    const bool is_pbs = str_eq(words.items[0], "#PBS");
    bool is_blank = false;
    for (size_t i = 1; i < words.count && *words.items[i] != '#'; i++) {
        const char *word = words.items[i];
        const char *option = words.items[i - 1];
        const bool is_open = is_placeholder(word, option);
        is_blank |= is_open;
        example->is_unplaced |= is_open && str_listed(placing_options, option);
        example->is_remote |= is_pbs ? str_eq(option, "-q") && strchr(word, '@')
                                     : str_listed(cluster_options, option) && *word != '-' &&
                                           !str_eq(word, audit->session->snapshot.cluster);
    }
    if (!is_blank)
        buf_printf(&example->text, "%s\n", line);
}

/* Without its partition, an example says nothing about the limits that it will meet. */
static bool is_telling(const struct audit *audit, const struct example *example,
                       const struct job_request *request, const struct finding *finding)
{
    const char *code = finding_type(finding->kind)->code;
    const char *line = finding->evidence ? finding->evidence : "";
    if (finding->severity != SEVERITY_ERROR || str_listed(readers_own, code) ||
        (*line != '#' && has_placeholder_mark(line)) ||
        (str_eq(code, "unknown-gres") && request->gpu_type &&
         audit_is_elsewhere(audit, request->gpu_type)))
        return false;
    if (str_eq(finding->answer, "directives-ignored"))
        return true;
    return !example->is_remote &&
           (request->partition || (example->shebang && !example->is_unplaced) ||
            str_after(code, "unknown-"));
}

static void check(const struct audit *audit, const char *where, struct example *example)
{
    struct session *session = audit->session;
    struct snapshot *snapshot = &session->snapshot;
    const char *text = arena_printf(session->arena, "%s\n%s%strue\n",
                                    example->shebang ? example->shebang : "#!/bin/bash",
                                    buf_text(&example->text), buf_text(&example->commands));
    struct job_script script = {.name = "example", .is_piped = true};
    if (!example->text.length ||
        !script_read(session->arena, text, strlen(text),
                     snapshot->scheduler == SCHEDULER_PBS ? DIALECT_PBS : DIALECT_SLURM,
                     &snapshot->submitter.variables, &script))
        return;
    const struct job_request request = script_request(session->arena, &script, false);
    if (request.partition && !snapshot_partition(snapshot, request.partition) &&
        audit_is_elsewhere(audit, request.partition))
        return;
    snapshot->scripts.count = 0;
    *VEC_ADD(session->arena, &snapshot->scripts) = script;
    const struct diagnosis diagnosis =
        diagnose(session->arena, snapshot, &(struct inquiry){.subjects = BIT(SUBJECT_SCRIPT)});
    snapshot->scripts.count = 0;
    VEC_EACH (finding, &diagnosis.findings) {
        const char *line = (*finding)->evidence;
        if (is_telling(audit, example, &request, *finding))
            reader_problem(audit->reader, (struct place){where, 0},
                           "an example is refused: %s [%s]%s%s",
                           message_text(&session->report.catalog, (*finding)->sentences.items[0]),
                           (*finding)->mark.code, line ? " at: " : "", line ? line : "");
    }
}

/* The options of a command such as srun that name something on the cluster, as directives. */
static void check_command(const struct audit *audit, const char *where, const char *line,
                          const char *silence)
{
    struct arena *arena = audit->session->arena;
    const struct strings words = str_split(arena, line, " \t\\");
    size_t at = 0;
    while (at < words.count && !str_listed(submitters, words.items[at]))
        at++;
    const bool is_pbs = at < words.count && str_eq(words.items[at], "qsub");
    const bool is_bare_option = str_after(line, "--partition") || str_after(line, "--gres");
    struct example example = example_new(arena, NULL, silence);
    for (at = is_bare_option ? 0 : at + 1; at < words.count && *words.items[at] == '-'; at++) {
        const char *name = str_until(arena, words.items[at], "=");
        const char *value = str_after(words.items[at] + strlen(name), "=");
        if (!value && !str_listed(flags, name) && at + 1 < words.count &&
            *words.items[at + 1] != '-')
            value = words.items[++at];
        if (value && !strchr(value, '$') &&
            (str_listed(naming_options, name) || str_listed(cluster_options, name)) &&
            is_pbs == str_eq(name, "-q"))
            add_directive(
                audit, &example,
                arena_printf(arena, "%s %s %s", is_pbs ? "#PBS" : "#SBATCH", name, value));
    }
    check(audit, where, &example);
}

/* Trimmed, and each with the lines that continue it. */
static struct strings whole_lines(struct arena *arena, const char *code)
{
    const struct strings parts = str_lines(arena, code);
    struct strings lines = {0};
    struct buf line = {.arena = arena};
    VEC_EACH (part, &parts) {
        buf_join(&line, " ", str_trim(arena, *part));
        if (str_ends(*part, "\\") && *buf_text(&line) != '#' &&
            part + 1 < parts.items + parts.count) {
            buf_truncate(&line, line.length - 1);
            continue;
        }
        strings_add(arena, &lines, buf_text(&line));
        line = (struct buf){.arena = arena};
    }
    return lines;
}

void audit_example(const struct audit *audit, const char *where, const char *code)
{
    struct arena *arena = audit->session->arena;
    const struct strings lines = whole_lines(arena, code);
    const char *comment = strstr(code, "# hpchelp disable=");
    const char *silence =
        comment ? arena_printf(arena, "%s\n", str_until(arena, comment, "\n")) : "";
    struct example example = example_new(arena, NULL, silence);
    VEC_EACH (line, &lines) {
        if (str_after(*line, "#!")) { /* a block may show several scripts */
            check(audit, where, &example);
            example = example_new(arena, *line, silence);
        } else if (str_after(*line, "#SBATCH ") || str_after(*line, "#PBS ")) {
            add_directive(audit, &example, *line);
        } else if (**line != '#') {
            check_command(audit, where, *line, silence);
            if (example.shebang)
                buf_printf(&example.commands, "%s\n", *line);
        }
    }
    /* A lone option in a sentence, such as `#SBATCH --time`, is only being named. */
    if (lines.count > 1 || str_split(arena, code, " =").count > 2)
        check(audit, where, &example);
}
