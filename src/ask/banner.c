#include "ask/banner.h"

#include "ask/banner_tips.h"
#include "ask/collect.h"
#include "ask/notices.h"
#include "diagnose/hints.h"
#include "read/notices.h"
#include "report/wording.h"
#include "text/message.h"

#include <stdlib.h>
#include <unistd.h>

enum { MAX_HINTS = 3, WELCOMED_VISITS = 3, MAX_NOTICE_WIDTH = 200, LEVELS = SEVERITY_INFO + 2 };

struct candidate {
    unsigned level; /* lower is more urgent */
    struct hint *hint;
    const struct shown_notice *notice; /* if there is no hint */
};

struct candidates {
    struct candidate *items;
    size_t count;
};

static struct shown_notices find_notices(struct session *session, const struct banner_facts *facts)
{
    if (session->replay)
        return (struct shown_notices){0};
    struct strings ignored = {0};
    struct notices *notices = arena_alloc(session->arena, sizeof *notices);
    const struct notice_file file = notices_find(session->arena, &session->settings);
    const char *text =
        file.may_hang ? facts->notices : notices_read(session->arena, file, &ignored);
    if (!str_empty(text))
        notices_parse(session->arena, file.path, text, notices, &ignored);
    return notices_active(session, notices,
                          facts->cluster ? facts->cluster : notices_cluster(session));
}

/* A notice of trouble may explain all the rest, so it ranks with the errors, and before them. The
 * second of one topic ranks a level lower, so that one topic does not crowd out the others. */
static struct candidates weigh(struct session *session, const struct banner_facts *facts,
                               int64_t told_until)
{
    struct arena *arena = session->arena;
    struct candidates all = {0};
    const struct shown_notices notices = find_notices(session, facts);
    VEC_EACH (shown, &notices) {
        const enum severity severity = shown->notice->severity;
        const unsigned level = severity == SEVERITY_INFO ? severity : shown != notices.items;
        *VEC_ADD(arena, &all) = (struct candidate){level, NULL, shown};
    }
    struct hint *first[HINT_TOPICS] = {0};
    bool has_others = false;
    VEC_EACH (hint, &facts->hints) {
        const bool is_failure = hint->topic == HINT_FAILED;
        if (hint->expires <= session->snapshot.now ||
            (is_failure && hint->finding.ended <= told_until))
            continue;
        has_others |= is_failure && first[HINT_FAILED];
        if (!is_failure || !first[HINT_FAILED])
            *VEC_ADD(arena, &all) = (struct candidate){
                (unsigned)hint->finding.severity + (first[hint->topic] != NULL), hint, NULL};
        first[hint->topic] = first[hint->topic] ? first[hint->topic] : hint;
    }
    if (has_others)
        *VEC_ADD(arena, &first[HINT_FAILED]->finding.sentences) =
            phrase_keep(arena, SAY("It is not the only one that failed."));
    return all;
}

static void show_hint(struct session *session, struct banner *banner, struct hint *hint)
{
    struct arena *arena = session->arena;
    struct finding *finding = &hint->finding;
    const int64_t age = session->snapshot.now - hint->checked;
    if (age >= BANNER_REFRESH_PERIOD && hint->topic != HINT_FAILED)
        *VEC_ADD(arena, &finding->sentences) =
            phrase_keep(arena, SAY("(Checked {time} ago.)", DURATION("time", age)));
    *VEC_ADD(arena, &finding->fixes) = (struct fix){NULL, hint->command};
    struct findings *findings = &session->report.diagnosis.findings;
    struct finding **slot = VEC_ADD(arena, findings);
    for (; slot > findings->items && finding->severity < slot[-1]->severity; slot--)
        *slot = slot[-1];
    *slot = finding;
    *VEC_ADD(arena, &banner->lines) = (struct banner_line){
        true, finding->severity, wording_sentences(&session->report.catalog, finding, 0, SIZE_MAX),
        hint->command};
}

static void show_notice(struct session *session, struct banner *banner,
                        const struct shown_notice *shown)
{
    const struct notice *notice = shown->notice;
    *VEC_ADD(session->arena, &session->report.notices) = *shown;
    *VEC_ADD(session->arena, &banner->lines) = (struct banner_line){
        true, notice->severity, notices_line(&session->report.catalog, shown, MAX_NOTICE_WIDTH),
        notice->more ? notice->more : "hpchelp doctor"};
}

static void say(struct session *session, struct banner *banner, const struct phrase *phrase,
                const char *command)
{
    *VEC_ADD(session->arena, &banner->lines) = (struct banner_line){
        .text = message_line(&session->report.catalog, STYLE_PLAIN, phrase), .command = command};
}

static void show_tip(struct session *session, struct banner *banner,
                     const struct banner_facts *facts)
{
    VEC(const struct banner_tip *) tips = {0};
    for (const struct banner_tip *tip = banner_tips; tip->source; tip++)
        if (!tip->answer || !strings_has(&facts->hidden_answers, tip->answer))
            *VEC_ADD(session->arena, &tips) = tip;
    if (!tips.count)
        return;
    const struct banner_tip *tip = tips.items[(size_t)banner->after.count++ % tips.count];
    say(session, banner, SAY(tip->source),
        tip->command ? tip->command : arena_printf(session->arena, "hpchelp show %s", tip->answer));
}

/* A failure is told once. One that found no room stays news. */
static void choose(struct session *session, struct banner *banner, const struct banner_facts *facts)
{
    const struct candidates all = weigh(session, facts, banner->before.told_until);
    int64_t told = facts->history_until;
    for (unsigned level = 0; level < LEVELS; level++) {
        VEC_EACH (it, &all) {
            if (it->level != level)
                continue;
            const bool has_room = banner->lines.count < MAX_HINTS;
            if (it->hint && it->hint->topic == HINT_FAILED)
                told = !has_room                        ? 0
                       : it->hint->finding.ended > told ? it->hint->finding.ended
                                                        : told;
            if (has_room && it->hint)
                show_hint(session, banner, it->hint);
            else if (has_room)
                show_notice(session, banner, it->notice);
        }
    }
    if (told > banner->after.told_until)
        banner->after.told_until = told;
    if (facts->knows_visits && banner->before.count < WELCOMED_VISITS) {
        banner->after.count++;
        say(session, banner, SAY("New here? hpchelp answers your questions about this cluster."),
            "hpchelp --help");
    } else if (!banner->lines.count && session->settings.banner.has_tips && facts->is_complete) {
        show_tip(session, banner, facts);
    }
}

/* Takes from the facts what a session learns from the home directory, the index and the probes. */
static void adopt(struct session *session, const struct banner_facts *facts)
{
    struct snapshot *snapshot = &session->snapshot;
    session->saved_lang = facts->saved_lang;
    snapshot->site.language = facts->site_lang;
    snapshot->site.language_beats_locale = facts->language_beats_locale;
    session_speak_as_usual(session);
    for (enum probe probe = 0; probe < PROBE_COUNT; probe++) {
        if (facts->statuses[probe] == STATUS_UNASKED)
            continue;
        struct fetch *fetch = arena_alloc(session->arena, sizeof *fetch);
        *fetch = (struct fetch){SOURCE_COUNT, NULL, probe, facts->statuses[probe], NULL};
        *VEC_ADD(session->arena, &snapshot->fetches) = fetch;
    }
}

/* Only the hints: there is no cache, no notice of today, and no visit to count. */
static void replay(struct session *session, struct banner *banner)
{
    if (session_open(session) == 0) {
        const struct inquiry inquiry = hints_inquiry(session->snapshot.now - DAY);
        collect(session, &inquiry);
        const struct banner_facts facts = {
            .hints = hints_update(session->arena, &(struct hints){0}, &session->report.diagnosis)};
        session->report.diagnosis.findings = (struct findings){0};
        choose(session, banner, &facts);
    }
    session_close(session);
}

struct banner banner_begin(struct session *session, int64_t deadline)
{
    struct settings *settings = &session->settings;
    const bool is_login = session->options.is_login;
    struct banner banner = {.cache.folder = -1, .child = -1};
    if (session->options.replay) {
        replay(session, &banner);
        return banner;
    }
    if (settings->banner.is_off || (is_login && !settings->banner.is_on) ||
        str_eq(getenv("HPCHELP_BANNER"), "off"))
        return banner;
    if (settings->banner.spares_scheduler)
        settings->probes_off |= BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING) | BIT(PROBE_PARTITIONS);
    if (session->options.no_probe)
        settings->probes_off = ALL_BITS;
    banner.cache = banner_cache_open(session);
    const struct banner_facts facts =
        banner_refresh(session, &banner.cache, deadline, &banner.child);
    adopt(session, &facts);
    if (facts.is_refused || (is_login && settings->banner.groups && !facts.is_in_pilot))
        return banner;
    banner.before =
        banner_visits_merge(facts.visits, banner_cache_read(&banner.cache, BANNER_VISITS));
    banner.after = banner.before;
    choose(session, &banner, &facts);
    return banner;
}

void banner_end(struct banner *banner, bool was_shown)
{
    const struct banner_visits *visits = was_shown ? &banner->after : &banner->before;
    const bool has_changed =
        visits->count != banner->before.count || visits->told_until != banner->before.told_until;
    if (banner->cache.folder >= 0 && (has_changed || banner->child >= 0))
        banner_cache_write(&banner->cache, BANNER_VISITS,
                           banner_visits_encode(banner->cache.arena, *visits));
    banner_cache_close(&banner->cache);
    if (banner->child >= 0)
        close(banner->child);
}
