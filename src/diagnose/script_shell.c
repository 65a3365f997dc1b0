/* Commands that work in a terminal, or look as if they would, and fail in a batch job. */
#include "diagnose/script.h"
#include "read/typography.h"

#include <ctype.h>
#include <string.h>

static const struct script_word *word_at(const struct script_command *command, size_t offset)
{
    const size_t index = command->program + offset;
    return index < command->words.count ? &command->words.items[index] : NULL;
}

static const char *argument(const struct script_command *command, size_t offset)
{
    return word_at(command, offset) ? word_at(command, offset)->plain : NULL;
}

static bool is_name(const char *text)
{
    if (isdigit((unsigned char)*text) || !*text)
        return false;
    while (isalnum((unsigned char)*text) || *text == '_')
        text++;
    return !*text;
}

static void check_equals(struct review *r, const struct script_command *command)
{
    const struct script_word *name =
        word_at(command, script_matches("export local readonly", script_program(command)));
    const struct script_word *end = command->words.items + command->words.count;
    const struct script_word *first = command->words.items;
    struct span gap = {0};
    if (name && name + 1 < end && is_name(name->text) &&
        script_matches("= =[!=~]*", name[1].text) &&
        !script_matches("echo printf test expr cut tr grep sed awk let", name->text) &&
        name[1].span.line == name->span.line) {
        const bool is_apart =
            !name[1].text[1] && name + 2 < end && name[2].span.line == name->span.line;
        gap = (struct span){name->span.line, name->span.end,
                            is_apart ? name[2].span.start : name[1].span.start + 1};
    } else if (command->words.count == 2 && command->program == 1 && str_ends(first->text, "=") &&
               first[1].span.line == first->span.line &&
               script_matches("[0-9\"']* $(* /*", first[1].text) &&
               !script_matches("IFS= *_DEVICES= LANG= LC_*= LD_*= DISPLAY= PYTHONPATH=",
                               first->text)) {
        gap = (struct span){first->span.line, first->span.end - 1, first[1].span.start};
    } else {
        return;
    }
    struct finding *finding = review_add(r, FINDING_SPACES_AROUND_EQUALS, gap,
                                         SAY("There must be no space before or after this `=`."));
    diagnosis_say(r->d, finding,
                  SAY("The shell looks for a command instead, and the variable stays empty."));
    finding->answer = "command-not-found";
    review_mend(r, finding, gap, "=");
}

static void check_typography(struct review *r, const struct script_command *command)
{
    struct finding *finding = NULL;
    if (script_matches("echo printf", script_program(command)))
        return;
    VEC_EACH (word, &command->words) {
        const struct oddities oddities = typography_find(r->arena, word->text, 0);
        VEC_EACH (odd, &oddities) {
            const struct span span = {word->span.line, word->span.start + odd->start,
                                      word->span.start + odd->end};
            /* Within a word, such a character may be part of a file's name. */
            const bool is_inside = odd->start && word->text[odd->end] &&
                                   word->text[odd->start - 1] != '=' && *word->text != '-';
            if (span.end > word->span.end || (is_inside && *odd->plain && *odd->plain != ' '))
                continue;
            if (!finding || finding->line != span.line)
                finding = review_add_oddity(r, span, odd->character, odd->plain);
            finding->severity = SEVERITY_WARNING;
            review_mend(r, finding, span, odd->plain);
        }
    }
}

static void check_continuation(struct review *r, const struct script_command *command)
{
    const struct script_word *last = &command->words.items[command->words.count - 1];
    const struct script_word *first = command->words.items;
    const struct span line = review_line(r, last->span.line);
    const char *rest = script_text(r->script, line.line) + last->span.end;
    rest += strspn(rest, " \t");
    if (script_matches("\\\\[[:blank:]]", last->text) && (!*rest || *rest == '#')) {
        struct finding *finding =
            review_add(r, FINDING_BROKEN_CONTINUATION, last->span,
                       SAY("A backslash continues the line only as its very last character."));
        if (!*rest)
            review_mend(r, finding, (struct span){line.line, last->span.start, line.end}, "\\");
    } else if (script_matches("--[a-z]*", first->text) && !r->counts[FINDING_BROKEN_CONTINUATION] &&
               !r->script->lines.items[first->span.line - 1].dialect) {
        review_add(r, FINDING_BROKEN_CONTINUATION, first->span,
                   SAY("This line does not continue the one before, so the shell runs the option "
                       "as a command."));
    }
}

/* Whether it may define shell functions. A Python environment defines none that matter. */
static bool is_sourcing(const struct script_command *command)
{
    return script_matches("source . eval", script_program(command)) &&
           !script_matches("*venv/bin/activate", argument(command, 1));
}

static bool reads_profile(const struct job_script *script)
{
    return script_matches("*[[:blank:]]-[il]* *[[:blank:]]-[eux][il]* *[[:blank:]]-[eux][eux][il]* "
                          "*--login*",
                          script_text(script, script->shebang));
}

static void check_conda(struct review *r)
{
    bool has_module = false;
    VEC_EACH (command, &r->script->commands) {
        const char *program = script_program(command);
        if (is_sourcing(command))
            return;
        VEC_EACH (word, &command->words)
            has_module |= script_matches("module ml", program) &&
                          script_matches("*[Cc]onda* *[Ff]orge* *[Mm]amba*", word->plain);
        if (!script_matches("conda mamba micromamba", program) ||
            !str_eq(argument(command, 1), "activate"))
            continue;
        if (reads_profile(r->script))
            return;
        const struct span span = word_at(command, 0)->span;
        const char *hook =
            str_eq(program, "conda")
                ? "eval \"$(conda shell.bash hook)\""
                : arena_printf(r->arena, "eval \"$(%s shell hook --shell bash)\"", program);
        struct finding *finding =
            review_add(r, FINDING_CONDA_WITHOUT_HOOK, span,
                       has_module ? SAY("Unless the module sets it up, `{program} activate` needs "
                                        "`{line}` before it.",
                                        TEXT("program", program), TEXT("line", hook))
                                  : SAY("A batch job does not read `~/.bashrc`, so `{program} "
                                        "activate` needs `{line}` before it.",
                                        TEXT("program", program), TEXT("line", hook)));
        if (has_module)
            finding->severity = SEVERITY_INFO;
        else
            review_mend(r, finding, (struct span){span.line, span.start, span.start},
                        arena_printf(r->arena, "%s && ", hook));
        return;
    }
}

static void check_plain_sh(struct review *r)
{
    bool has_profile = reads_profile(r->script);
    if (!script_matches("sh dash", r->script->interpreter) || script_find(r->script, "shell"))
        return;
    VEC_EACH (command, &r->script->commands) {
        const char *program = script_program(command);
        if (script_matches("source \\[\\[ declare shopt mapfile", program) ||
            (!has_profile && script_matches("module ml", program))) {
            struct finding *finding = review_add(r, FINDING_NEEDS_BASH, word_at(command, 0)->span,
                                                 SAY("`{program}` may not exist under `/bin/sh`. "
                                                     "Start the script with `#!/bin/bash`.",
                                                     TEXT("program", program)));
            finding->answer = script_matches("module ml", program) ? "modules" : finding->answer;
            review_mend(r, finding, review_line(r, r->script->shebang), "#!/bin/bash");
            return;
        }
        has_profile |= is_sourcing(command);
    }
}

/* In single quotes, $0 is that of another shell or of awk. */
static bool is_own_folder(const struct script_word *word, bool cuts_paths)
{
    return *word->text != '\'' &&
           (script_matches("*dirname*$0* *dirname*${0}* *dirname*BASH_SOURCE* *${0%/* "
                           "*BASH_SOURCE*%/*",
                           word->text) ||
            (cuts_paths && script_matches("*=*realpath*$0* *=*readlink*$0*", word->text)));
}

static void check_own_path(struct review *r)
{
    if (!r->has_directives)
        return;
    const bool has_other_way = review_uses(r, "*scontrol* *SLURM_SUBMIT_DIR* *PBS_O_WORKDIR*");
    const bool cuts_paths = review_mentions(r, "dirname %/");
    VEC_EACH (command, &r->script->commands) {
        const bool may_be_spare =
            command->is_guarded ||
            script_matches("export local readonly", script_program(command)) ||
            !*script_program(command);
        VEC_EACH (word, &command->words) {
            if (!is_own_folder(word, cuts_paths) ||
                (has_other_way && (may_be_spare || script_matches("*SLURM_* *PBS_*", word->text))))
                continue;
            struct finding *finding =
                review_add(r, FINDING_PATH_FROM_DOLLAR_ZERO, word->span,
                           SAY("The job runs a copy of the script in a spool directory, so this is "
                               "not where your files are."));
            diagnosis_say(r->d, finding,
                          SAY("`{name}` is the directory that you submit from.",
                              TEXT("name", r->is_slurm ? "$SLURM_SUBMIT_DIR" : "$PBS_O_WORKDIR")));
            return;
        }
    }
}

static void check_pbs_folder(struct review *r)
{
    if (r->is_slurm || !r->is_here || !r->has_directives || review_place(r, "chdir wd").line ||
        review_mentions(r, "PBS_O_WORKDIR"))
        return;
    VEC_EACH (command, &r->script->commands) {
        if (script_matches("cd pushd", script_program(command)))
            return;
        VEC_EACH (word, &command->words) {
            if (!review_is_work(command) ||
                !script_matches("./* [a-zA-Z]*.py [a-zA-Z]*.R", word->plain))
                continue;
            struct finding *finding = review_add(r, FINDING_PBS_WORKDIR, word->span,
                                                 SAY("A PBS job starts in your home, not where you "
                                                     "submit it, so `{path}` is looked for there.",
                                                     TEXT("path", word->plain)));
            diagnosis_say(r->d, finding, SAY("Put `cd \"$PBS_O_WORKDIR\"` before this line."));
            return;
        }
    }
}

static void check_background(struct review *r)
{
    const struct script_command *last = NULL;
    VEC_EACH (command, &r->script->commands) {
        if (review_is_work(command))
            last = command;
        if (script_matches("wait sleep", script_program(command)) && last && last->is_background)
            last = NULL;
    }
    if (last && last->is_background && r->has_directives && !review_mentions(r, "wait"))
        review_add(r, FINDING_BACKGROUND_WITHOUT_WAIT, word_at(last, 0)->span,
                   SAY("The job ends with the script, and stops what still runs in the background. "
                       "Add `wait` at the end."));
}

static void check_secrets(struct review *r)
{
    int64_t told = 0;
    VEC_EACH (secret, &r->script->secrets) {
        const char *line = script_text(r->script, secret->span.line);
        const bool is_comment = line[strspn(line, " \t")] == '#' &&
                                !r->script->lines.items[secret->span.line - 1].dialect;
        if (told == secret->span.line || is_comment)
            continue;
        told = secret->span.line;
        struct finding *finding =
            review_add(r, FINDING_SECRET, secret->span,
                       secret->is_argument ? SAY("This looks like a password or a token. Other "
                                                 "users can see a command line with `ps`.")
                                           : SAY("This looks like a password or a token. The "
                                                 "scheduler keeps a copy of the script."));
        diagnosis_say(r->d, finding,
                      SAY("Keep it in a file that only you can read. It is shown here as stars."));
    }
    VEC_EACH (command, &r->script->commands) {
        struct span span;
        if (script_matches(
                "$*",
                review_option(command, "--password --token --api[-_]key --hf[-_]token", &span)))
            review_add(r, FINDING_SECRET, span,
                       SAY("This looks like a password or a token. Other users can see a command "
                           "line with `ps`."))
                ->severity = SEVERITY_INFO;
    }
}

void review_shell(struct review *r)
{
    const struct job_script *script = r->script;
    VEC_EACH (command, &script->commands) {
        if (script->lines.items[command->words.items[0].span.line - 1].dialect)
            continue;
        check_equals(r, command);
        check_typography(r, command);
        check_continuation(r, command);
        if (str_eq(script_program(command), "sudo"))
            review_add(r, FINDING_SUDO, word_at(command, 0)->span,
                       SAY("`sudo` is for the centre's staff, and a job cannot type a password."));
    }
    /* The reader does not follow a here-document or a `case` inside $( ). */
    bool is_sure = script->unclosed.line != 0;
    for (int64_t line = script->unclosed.line; is_sure && (size_t)line <= script->lines.count;
         line++)
        is_sure = !script_matches("*<<* *case*in*", script_text(script, line));
    if (is_sure)
        review_add(r, FINDING_UNCLOSED_QUOTE, script->unclosed,
                   SAY("A quote or a bracket opens here and never closes."))
            ->severity = SEVERITY_WARNING;
    check_conda(r);
    check_plain_sh(r);
    check_own_path(r);
    check_pbs_folder(r);
    check_background(r);
    check_secrets(r);
}
