/* `hpchelp --complete WORD... PARTIAL`, which the shells' completions call. It prints a line for
 * each word that may follow, with a tab and its meaning, or ":files". */
#include "cli/cli.h"

#include "ask/collect.h"
#include "cli/synopsis.h"
#include "kb/documents.h"
#include "report/areas.h"
#include "text/message.h"
#include "text/unicode.h"

#include <string.h>

/* Someone is waiting at the prompt. */
enum { DEADLINE_MS = 1000 };

struct completion {
    struct session *session;
    const char *lead; /* "--option=" where the value is part of the same word, else "" */
    const char *partial;
    struct buf out;
};

/* A shell inserts the word unquoted. */
static bool is_plain(const char *word)
{
    return !word[strspn(word,
                        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.+")];
}

static void offer(struct completion *c, const char *word, const char *meaning)
{
    struct arena *arena = c->session->arena;
    if (*word && is_plain(word) && str_after(word, c->partial))
        buf_printf(&c->out, "%s%s\t%s\n", c->lead, word,
                   unicode_printable(arena, str_until(arena, meaning ? meaning : "", "\t\n")));
}

static void offer_all(struct completion *c, struct strings words)
{
    VEC_EACH (word, &words)
        offer(c, *word, NULL);
}

static void offer_row(struct completion *c, const struct synopsis *row)
{
    if (!*row->meaning) {
        offer(c, row->name, NULL);
        return;
    }
    const struct line meaning =
        message_line(&c->session->report.catalog, STYLE_PLAIN, SAY(row->meaning));
    offer(c, row->name, line_text(&meaning));
}

static void offer_jobs(struct completion *c)
{
    struct session *session = c->session;
    struct strings seen = {0};
    if (session->settings.deadline_ms > DEADLINE_MS)
        session->settings.deadline_ms = DEADLINE_MS;
    if (session_open(session) < 0)
        return;
    collect(session, &(struct inquiry){.probes = BIT(PROBE_JOBS)});
    VEC_EACH (job, &session->snapshot.jobs) {
        /* The members of an array stand together. */
        if (seen.count && str_eq(seen.items[seen.count - 1], job->family))
            continue;
        strings_add(session->arena, &seen, job->family);
        offer(c, str_until(session->arena, job->family, "[."), job->name);
    }
}

static void offer_answers(struct completion *c, bool wants_areas)
{
    struct session *session = c->session;
    if (session_open(session) < 0)
        return;
    const struct strings ids = documents_ids(&session->kb.db);
    VEC_EACH (id, &ids)
        if (wants_areas || str_after(*id, c->partial))
            session_add_answer(session, *id);
    if (wants_areas) {
        const struct strings areas = areas_of(session->arena, &session->report.answers);
        VEC_EACH (area, &areas)
            offer(c, *area, areas_heading(&session->report.catalog, *area));
        return;
    }
    VEC_EACH (answer, &session->report.answers)
        offer(c, answer->id, answer->title);
}

static void offer_values(struct completion *c, const struct synopsis *row)
{
    struct arena *arena = c->session->arena;
    switch (row->offered) {
    case OFFER_NOTHING:
        break;
    case OFFER_CHOICES:
        offer_all(c, str_split(arena, row->choices, "|"));
        break;
    case OFFER_FILES:
        buf_puts(&c->out, ":files\n");
        break;
    case OFFER_JOBS:
        offer_jobs(c);
        break;
    case OFFER_CHECKS:
        offer_all(c, strings_of(arena, probe_names));
        break;
    case OFFER_ANSWERS:
    case OFFER_AREAS:
        offer_answers(c, row->offered == OFFER_AREAS);
        break;
    case OFFER_LANGUAGES:
        offer_all(c, c->session->languages);
        break;
    case OFFER_COMMANDS:
        for (const struct synopsis *command = synopsis_commands; command->name; command++)
            if (command == synopsis_command(command->name))
                offer_row(c, command);
        break;
    }
}

/* The option of that name, if it takes a value. */
static const struct synopsis *find_valued(const char *name, const char *command)
{
    for (const struct synopsis *row = synopsis_options; row->name; row++)
        if (*row->rest && str_eq(row->name, name) && (!command || synopsis_applies(row, command)))
            return row;
    return NULL;
}

static void complete(struct completion *c, const struct strings *words)
{
    struct arena *arena = c->session->arena;
    const struct synopsis *valued = NULL;
    const char *command = NULL;
    size_t operands = 0;
    for (size_t i = 0; i + 1 < words->count; i++) {
        const char *word = words->items[i];
        if (str_eq(word, "--"))
            return;
        if (!valued && *word != '-' && !operands++)
            command = word;
        valued = valued ? NULL : find_valued(word, command);
    }
    const char *equals = strchr(c->partial, '=');
    if (!valued && equals && (valued = find_valued(str_until(arena, c->partial, "="), command))) {
        c->lead = arena_printf(arena, "%s=", valued->name);
        c->partial = equals + 1;
    }
    const struct synopsis *row = synopsis_command(command);
    if (valued) {
        offer_values(c, valued);
    } else if (*c->partial == '-') {
        for (const struct synopsis *option = synopsis_options; option->name; option++)
            if (synopsis_applies(option, command))
                offer_row(c, option);
    } else if (!command) {
        offer_values(c, synopsis_command("help"));
    } else if (row && (operands == 1 || strstr(row->rest, "..."))) {
        offer_values(c, row);
    }
}

int cli_complete(struct session *session, const struct strings *operands)
{
    struct completion c = {session,
                           "",
                           operands->count ? operands->items[operands->count - 1] : "",
                           {.arena = session->arena}};
    complete(&c, operands);
    session->warnings.count = 0;
    session->report = (struct report){
        .catalog = session->report.catalog, .layout = LAYOUT_PATCH, .text = buf_text(&c.out)};
    return EXIT_FINE;
}
