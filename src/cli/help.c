#include "cli/cli.h"

#include "report/page.h"
#include "text/message.h"

enum { WIDTH = 80, SYNOPSIS_WIDTH = 26 };

static const char *const commands[][2] = {
    {"hpchelp", N_("chat, with follow-up questions")},
    {"hpchelp QUESTION...", N_("answer it, in its own language")},
    {"hpchelp job [JOBID]", N_("why a job waits, failed or wasted resources")},
    {"hpchelp explain FILE|-", N_("find the error in a log, or in what is piped in")},
    {"hpchelp check SCRIPT...", N_("find mistakes in a job script, before you submit it")},
    {"hpchelp doctor [CHECK...]", N_("check your jobs, quota, GPUs and environment")},
    {"hpchelp doctor ssh", N_("test a login to another host, as a job would make it")},
    {"hpchelp doctor copy-back", N_("test whether a PBS node can deliver your output")},
    {"hpchelp ticket [JOBID]", N_("write to support, with the evidence")},
    {"hpchelp show ID", N_("read one answer")},
    {"hpchelp link ID|QUESTION", N_("an answer's address, to paste into a ticket")},
    {"hpchelp reply FILE|-", N_("for staff: draft the reply to a ticket")},
    {"hpchelp topics [AREA]", N_("list the answers")},
    {"hpchelp search WORDS...", N_("list the answers that fit some words")},
    {"hpchelp banner [on|off]", N_("show the hints that you get at login, or switch them")},
    {"hpchelp lang [LANG]", N_("show or save your language")},
};

static const char *const options[][2] = {
    {"--lang LANG", "es, pt, sk, fr, en, ja"},
    {"--json", N_("print one JSON object")},
    {"--diff", N_("with `check`: print the corrections as a patch")},
    {"--full", N_("with `link`: include the text")},
    {"--format FORMAT", N_("with `link`: `text`, `markdown` or `html`")},
    {"--message TEXT", N_("with `ticket`: what you did and what happened")},
    {"--save FILE", N_("with `ticket`: also write a snapshot for support")},
    {"--send", N_("with `ticket`: mail it, after you confirm")},
    {"--replay FILE", N_("take the facts from a ticket's snapshot")},
    {"--no-probe", N_("make no live check")},
    {"--scheduler slurm|pbs", N_("which scheduler's commands to show")},
    {"--cluster NAME", N_("which of the centre's clusters you are on")},
    {"--user NAME", N_("look at another user's jobs, if you may")},
    {"--node HOST", N_("the other host, for `ssh` and `copy-back`")},
    {"--to LANG", N_("with `reply`: the language of the draft")},
    {"--db INDEX", N_("use another index")},
    {"--color=auto|always|never", N_("when to use colour")},
    {"--help, --version", ""},
};

static void print_rows(struct page *page, const struct catalog *catalog,
                       const char *const (*rows)[2], size_t count)
{
    page_gap(page);
    for (size_t i = 0; i < count; i++) {
        page->indent = 2;
        if (!*rows[i][1]) {
            page_verbatim(page, page->indent, STYLE_CODE, rows[i][0]);
            continue;
        }
        const struct line meaning = message_line(catalog, STYLE_PLAIN, SAY(rows[i][1]));
        page_hang(page, STYLE_CODE,
                  arena_printf(catalog->arena, "%-*s", SYNOPSIS_WIDTH, rows[i][0]));
        page_paragraph(page, &meaning);
    }
}

int cli_help(struct session *session, const struct strings *operands)
{
    (void)operands;
    const struct catalog *catalog = &session->report.catalog;
    struct page page = page_new(session->arena, WIDTH, false);
    const struct line intro = message_line(
        catalog, STYLE_PLAIN,
        SAY("hpchelp answers questions about this cluster. It only looks, and changes nothing. "
            "Try: `hpchelp \"why is my job waiting?\"`"));
    page_paragraph(&page, &intro);
    print_rows(&page, catalog, commands, COUNT_OF(commands));
    print_rows(&page, catalog, options, COUNT_OF(options));
    if (session->settings.logs_gaps) {
        const struct line notice =
            message_line(catalog, STYLE_PLAIN,
                         SAY("Your centre logs questions that get no good answer, without your "
                             "name. To opt out, set `HPCHELP_GAPS=off`."));
        page.indent = 0;
        page_gap(&page);
        page_paragraph(&page, &notice);
    }
    session->report.layout = LAYOUT_TEXT;
    session->report.text = buf_text(&page.out);
    return EXIT_FINE;
}

int cli_version(struct session *session, const struct strings *operands)
{
    (void)operands;
    session->report.layout = LAYOUT_TEXT;
    session->report.text = "hpchelp " HPCHELP_VERSION "\n";
    return EXIT_FINE;
}
