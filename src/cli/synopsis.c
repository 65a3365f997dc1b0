#include "cli/synopsis.h"

#include "base/str.h"
#include "text/message.h"

#define CHOICES(words) .offered = OFFER_CHOICES, .choices = words
#define OFFER(what) .offered = OFFER_##what

const struct synopsis synopsis_commands[] = {
    {"", "", N_("chat, with follow-up questions"), OFFER(NOTHING)},
    {"", "QUESTION...", N_("answer it, in its own language"), OFFER(NOTHING)},
    {"job", " [JOBID]", N_("why a job waits, failed or wasted resources"), OFFER(JOBS)},
    {"explain", " FILE|-", N_("find the error in a log, or in what is piped in"), OFFER(FILES)},
    {"check", " SCRIPT...", N_("find mistakes in a job script, before you submit it"),
     OFFER(FILES)},
    {"doctor", " [CHECK...]", N_("check your jobs, quota, GPUs and environment"), OFFER(CHECKS)},
    {"doctor", " ssh", N_("test a login to another host, as a job would"), OFFER(CHECKS)},
    {"doctor", " copy-back", N_("test whether a PBS node can deliver your output"), OFFER(CHECKS)},
    {"ticket", " [JOBID]", N_("write to support, with the evidence"), OFFER(JOBS)},
    {"show", " ID", N_("read one answer"), OFFER(ANSWERS)},
    {"link", " ID|QUESTION", N_("an answer's address, to paste into a ticket"), OFFER(ANSWERS)},
    {"reply", " FILE|-", N_("for staff: draft the reply to a ticket"), OFFER(FILES)},
    {"topics", " [AREA]", N_("list the answers"), OFFER(AREAS)},
    {"search", " WORDS...", N_("list the answers that fit some words"), OFFER(NOTHING)},
    {"banner", " [on|off]", N_("show the hints that you get at login, or switch them"),
     CHOICES("on|off")},
    {"lang", " [LANG]", N_("show or save your language"), OFFER(LANGUAGES)},
    {"help", " [COMMAND]", N_("list the commands, or the options of one"), OFFER(COMMANDS)},
    {0},
};

const struct synopsis synopsis_options[] = {
    {"--diff", "", N_("with `check`: print the corrections as a patch"), .command = "check"},
    {"--node", " HOST", N_("the other host, for `ssh` and `copy-back`"), .command = "doctor"},
    {"--message", " TEXT", N_("with `ticket`: what you did and what happened"),
     .command = "ticket"},
    {"--save", " FILE", N_("with `ticket`: also write a snapshot for support"), OFFER(FILES),
     .command = "ticket"},
    {"--send", "", N_("with `ticket`: mail it, after you confirm"), .command = "ticket"},
    {"--full", "", N_("with `link`: include the text"), .command = "link"},
    {"--format", " FORMAT", N_("with `link`: `text`, `markdown` or `html`"),
     CHOICES("text|markdown|html"), .command = "link"},
    {"--to", " LANG", N_("with `reply`: the language of the draft"), OFFER(LANGUAGES),
     .command = "reply"},
    {"--format", " FORMAT", N_("with `banner`: `text` or `markdown`"), CHOICES("text|markdown"),
     .command = "banner"},
    {"--login", "", N_("with `banner`: only if your centre shows it at login"),
     .command = "banner"},
    {"--lang", " LANG", "es, pt, sk, fr, en, ja", OFFER(LANGUAGES)},
    {"--json", "", N_("print one JSON object"), OFFER(NOTHING)},
    {"--replay", " FILE", N_("take the facts from a ticket's snapshot"), OFFER(FILES)},
    {"--no-probe", "", N_("make no live check"), OFFER(NOTHING)},
    {"--scheduler", " slurm|pbs", N_("which scheduler's commands to show"), CHOICES("slurm|pbs")},
    {"--cluster", " NAME", N_("which of the centre's clusters you are on"), OFFER(NOTHING)},
    {"--user", " NAME", N_("look at another user's jobs, if you may"), OFFER(NOTHING)},
    {"--db", " INDEX", N_("use another index"), OFFER(FILES)},
    {"--color", "=auto|always|never", N_("when to use colour"), CHOICES("auto|always|never")},
    {"--help", "", "", OFFER(NOTHING)},
    {"--version", "", "", OFFER(NOTHING)},
    {0},
};

const struct synopsis *synopsis_command(const char *name)
{
    for (const struct synopsis *row = synopsis_commands; row->name; row++)
        if (*row->name && str_eq(row->name, name))
            return row;
    return NULL;
}

bool synopsis_applies(const struct synopsis *option, const char *command)
{
    return !option->command || str_eq(option->command, command);
}
