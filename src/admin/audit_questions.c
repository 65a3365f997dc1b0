#include "admin/audit.h"

#include "ask/ask.h"
#include "base/file.h"

#include <string.h>

static const char *const wanted_headings[] = {"answer", "accept", "page", "pages", "id", NULL};

struct columns {
    size_t question;
    size_t wanted;
};

/* A spreadsheet puts quotes around a cell that holds one. */
static struct strings cells_of(struct arena *arena, const char *line)
{
    struct strings cells = {0};
    for (const char *at = line;; at += strcspn(at, "\t") + 1) {
        const char *cell = str_trim(arena, str_until(arena, at, "\t"));
        struct buf bare = {.arena = arena};
        const bool is_quoted = strlen(cell) > 1 && *cell == '"' && str_ends(cell, "\"");
        for (const char *in = cell + 1; is_quoted && in[1];
             in += str_after(in, "\"\"") && in[2] ? 2 : 1)
            buf_putc(&bare, *in);
        strings_add(arena, &cells, is_quoted ? buf_text(&bare) : cell);
        if (!strchr(at, '\t'))
            return cells;
    }
}

/* False if the row is no heading. */
static bool read_heading(const struct strings *cells, struct columns *columns)
{
    struct columns found = {cells->count, cells->count};
    for (size_t i = 0; i < cells->count; i++) {
        found.question = strcasecmp(cells->items[i], "question") == 0 ? i : found.question;
        for (const char *const *heading = wanted_headings; *heading; heading++)
            found.wanted = strcasecmp(cells->items[i], *heading) == 0 ? i : found.wanted;
    }
    if (found.question < cells->count)
        *columns = found;
    return found.question < cells->count;
}

static void try_question(const struct audit *audit, struct place place, const char *question,
                         const char *wanted)
{
    struct arena arena = {0};
    struct options options = audit->session->options;
    options.no_probe = true;
    struct session session;
    const struct report *report = &session.report;
    const bool is_open =
        session_start(&session, &arena, &options) == 0 && session_open(&session) == 0;
    session.settings.logs_gaps = false;
    const bool is_asked = is_open && ask_question(&session, question, strlen(question)) == 0;
    const struct strings accepted = str_split(&arena, wanted, ",");
    const char *answer = report->answers.count ? report->answers.items->id : NULL;
    const char *page = report->pages.count ? report->pages.items->path : NULL;
    const char *first = report_shows_page(report) || !answer ? page : answer;
    const bool is_sure = report->status == REPORT_ANSWERED;
    const bool is_right =
        (first && strings_has(&accepted, first)) || (page && strings_has(&accepted, page));
    if (!is_asked)
        reader_problem(audit->reader, place, "this question cannot be asked");
    else if (str_eq(wanted, "-") ? is_sure : !is_right)
        reader_problem(audit->reader, place, "'%s' leads to %s, not to %s", question,
                       first ? first : "nothing", str_eq(wanted, "-") ? "nothing" : wanted);
    session_close(&session);
    arena_release(&arena);
}

void audit_questions(const struct audit *audit)
{
    struct arena *arena = audit->reader->arena;
    const char *path = arena_printf(arena, "%s/questions.tsv", audit->pack);
    const char *text = file_exists(path) ? reader_text(audit->reader, path, NULL) : NULL;
    const struct strings lines = str_lines(arena, text ? text : "");
    struct columns columns = {0, 1};
    for (size_t i = 0; i < lines.count; i++) {
        const struct strings cells = cells_of(arena, lines.items[i]);
        const struct place place = {path, i + 1};
        if (!*str_trim(arena, lines.items[i]) || *lines.items[i] == '#' ||
            read_heading(&cells, &columns))
            continue;
        if (columns.question < cells.count && columns.wanted < cells.count &&
            *cells.items[columns.wanted])
            try_question(audit, place, cells.items[columns.question], cells.items[columns.wanted]);
        else
            reader_problem(audit->reader, place, "expected a question, a tab, and an id or a page");
    }
}
