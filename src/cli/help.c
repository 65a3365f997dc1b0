#include "cli/cli.h"

#include "cli/synopsis.h"
#include "report/page.h"
#include "text/message.h"

enum { WIDTH = 80, SYNOPSIS_WIDTH = 26 };

static void print_row(struct page *page, const struct catalog *catalog, const char *lead,
                      const struct synopsis *row)
{
    const char *form = arena_printf(catalog->arena, "%s%s%s", lead, row->name, row->rest);
    page->indent = 2;
    if (!*row->meaning) {
        page_verbatim(page, page->indent, STYLE_CODE, form);
        return;
    }
    const struct line meaning = message_line(catalog, STYLE_PLAIN, SAY(row->meaning));
    page_hang(page, STYLE_CODE, arena_printf(catalog->arena, "%-*s", SYNOPSIS_WIDTH, form));
    page_paragraph(page, &meaning);
}

/* Of one command, or of all if that is NULL. */
static void print_synopsis(struct page *page, const struct catalog *catalog, const char *command)
{
    page_gap(page);
    for (const struct synopsis *row = synopsis_commands; row->name; row++)
        if (!command || str_eq(row->name, command))
            print_row(page, catalog, "hpchelp ", row);
    if (str_eq(command, "doctor")) {
        const struct strings checks = strings_of(catalog->arena, probe_names);
        const char *names = strings_join(catalog->arena, &checks, ", ");
        print_row(page, catalog, "", &(struct synopsis){"CHECK", "", .meaning = names});
    }
    page_gap(page);
    for (const struct synopsis *row = synopsis_options; row->name; row++)
        if (!command || synopsis_applies(row, command))
            print_row(page, catalog, "", row);
}

int cli_help(struct session *session, const struct strings *operands)
{
    const struct catalog *catalog = &session->report.catalog;
    const char *command = operands->count ? operands->items[0] : NULL;
    struct page page = page_new(session->arena, WIDTH, false);
    const struct line intro = message_line(
        catalog, STYLE_PLAIN,
        SAY("hpchelp answers questions about this cluster. It only looks, and changes nothing. "
            "Try: `hpchelp \"why is my job waiting?\"`"));
    if (!command)
        page_paragraph(&page, &intro);
    print_synopsis(&page, catalog, command);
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
