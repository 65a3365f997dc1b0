/* Files that hpchelp or an administrator wrote, and the replies of web servers. */
#include "fuzz/fuzz.h"

#include "ask/banner_facts.h"
#include "ask/collect.h"
#include "ask/config.h"
#include "ask/notices.h"
#include "ask/replay.h"
#include "ask/ticket.h"
#include "read/gap_line.h"
#include "read/notices.h"
#include "text/message.h"
#include "web/address.h"
#include "web/reply.h"
#include "web/robots.h"

#include <stdlib.h>
#include <string.h>

void fuzz_snapshot(const struct input *input)
{
    struct record record;
    if (record_decode(input->arena, "input", input->bytes, input->length, &record,
                      &(struct error){0}) < 0)
        return;
    struct session *session = fuzz_session(input, "slurm");
    record.snapshot.patterns = session->snapshot.patterns;
    replay_adopt(session, &record);
    session->report.layout = LAYOUT_DOCTOR;
    session->report.is_detailed = true;
    collect(session, &(struct inquiry){.probes = ALL_BITS, .subjects = ALL_BITS});
    fuzz_report(session);
    record.occasion.message = NULL; /* questions have their own target */
    struct ticket ticket;
    ticket_make(session, &record.occasion, &ticket);
    fuzz_report(session);
}

void fuzz_notices(const struct input *input)
{
    struct notices notices = {0};
    struct strings problems = {0};
    notices_parse(input->arena, "notices", input->text, &notices, &problems);
    if (!notices.count)
        return;
    struct session *session = fuzz_session(input, "slurm");
    session->report.layout = LAYOUT_JOBS;
    session->report.notices = notices_active(session, &notices, NULL);
    fuzz_report(session);
}

void fuzz_settings(const struct input *input)
{
    struct strings problems = {0};
    setenv("HPCHELP_CONF", fuzz_file(input), 1);
    const struct settings settings = config_settings(input->arena, &problems);
    fuzz_require(settings.deadline_ms > 0 && settings.ssh_deadline_ms > 0, "no deadline",
                 input->text);
}

void fuzz_banner(const struct input *input)
{
    const struct catalog catalog = {.arena = input->arena, .lang = "en"};
    struct banner_facts facts = {0};
    banner_visits_merge((struct banner_visits){0}, input->bytes);
    if (!banner_facts_decode(input->arena, input->bytes, "key", &facts))
        return;
    VEC_EACH (hint, &facts.hints)
        VEC_EACH (sentence, &hint->finding.sentences)
            fuzz_require_printable(message_text(&catalog, *sentence));
    banner_facts_encode(input->arena, &facts, "key");
}

/* Addresses, robots.txt, what hpchelp-net hands over, and the lines of the system log. */
void fuzz_web(const struct input *input)
{
    struct arena *arena = input->arena;
    struct address base;
    struct address address;
    address_read(arena, NULL, "https://docs.invalid/a/b", &base);
    if (address_read(arena, &base, input->bytes, &address))
        fuzz_require(!strpbrk(address_text(arena, &address), " \r\n"), "an address of two words",
                     input->bytes);
    const struct robots robots = robots_read(arena, input->text);
    robots_allow(&robots, "/docs/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.html?a=b");
    const char *cursor = input->bytes;
    struct web_reply reply = {0};
    web_reply_read(arena, &cursor, input->bytes + input->length, &reply);
    struct gap gap;
    if (gap_line_read(arena, input->bytes, &gap) == GAP_LINE_READ)
        fuzz_require_printable(gap.question);
}
