#include "ask/banner_refresh.h"

#include "ask/banner_tips.h"
#include "ask/collect.h"
#include "ask/config.h"
#include "ask/notices.h"
#include "base/file.h"
#include "diagnose/hints.h"

#include <errno.h>
#include <grp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Accounting may hear of a job's end some time after it. */
#define ACCOUNTING_LAG (5 * MINUTE)

enum {
    HOME_PATIENCE_MS = 500,
    MARGIN_S = 3, /* for all but the probes */
    LOOK_AGAIN_MS = 10,
    LOGIN_PATIENCE_MS = 1000,
    MAX_HISTORY_DAYS = 7,
};

struct refresh {
    const struct session *login;
    const struct banner_cache *cache;
    bool is_claimed; /* else it makes no live check and leaves the cache alone */
    bool home_replies;
    struct banner_facts facts;
    struct hints old_hints;
    const char *published;
};

/* The login gets each state at once, in case the next never comes or the disk is full. */
static void publish(struct refresh *r)
{
    const char *text = banner_facts_encode(r->cache->arena, &r->facts, r->cache->key);
    if (str_eq(text, r->published))
        return;
    r->published = text;
    if (r->is_claimed)
        banner_cache_write(r->cache, BANNER_FACTS, text);
    fputs(text, stdout);
    fflush(stdout);
}

static int print_choices(const void *unused)
{
    (void)unused;
    struct arena arena = {0};
    const char *lang = config_language(&arena);
    printf("%d%s", str_eq(config_user(&arena, USER_CHOICES, "banner"), "off"), lang ? lang : "");
    arena_release(&arena);
    return 0;
}

static void read_choices(struct refresh *r)
{
    struct task task = run_call(r->cache->arena, print_choices, NULL, HOME_PATIENCE_MS);
    const char *reply = buf_text(&task.out);
    r->home_replies = task.outcome == RUN_EXITED && *reply;
    if (r->home_replies) {
        r->facts.is_refused = *reply == '1';
        r->facts.saved_lang = reply[1] ? reply + 1 : NULL;
    }
}

static bool is_in_any(struct arena *arena, const char *groups)
{
    const struct strings names = str_split(arena, groups, ", \t");
    VEC_EACH (name, &names) {
        const struct group *group = getgrnam(*name);
        if (group && (group->gr_gid == getegid() || group_member(group->gr_gid)))
            return true;
    }
    return false;
}

/* Clusters share homes. */
static const char *visits_key(const struct refresh *r)
{
    const char *cluster = r->facts.cluster;
    return arena_printf(r->cache->arena, "visits.%s",
                        cluster ? str_until(r->cache->arena, cluster, "=#\n ") : "cluster");
}

static struct banner_visits known_visits(const struct refresh *r)
{
    return banner_visits_merge(r->facts.visits, banner_cache_read(r->cache, BANNER_VISITS));
}

static void learn_site(struct refresh *r, struct session *session)
{
    struct banner_facts *facts = &r->facts;
    facts->site_lang = session->snapshot.site.language;
    facts->language_beats_locale = session->snapshot.site.language_beats_locale;
    facts->cluster = notices_cluster(session);
    facts->hidden_answers = (struct strings){0};
    for (const struct banner_tip *tip = banner_tips; tip->source; tip++)
        if (tip->answer && !kb_is_visible(&session->kb, tip->answer))
            strings_add(session->arena, &facts->hidden_answers, tip->answer);
    if (r->home_replies && !session->snapshot.is_for_other) {
        facts->visits = banner_visits_merge(facts->visits,
                                            config_user(session->arena, USER_STATE, visits_key(r)));
        facts->knows_visits = true;
    }
}

static void note_progress(const struct diagnosis *d, void *context)
{
    struct refresh *r = context;
    const struct snapshot *snapshot = d->snapshot;
    struct arena scratch = {0};
    r->facts.hints = hints_update(&scratch, &r->old_hints, d);
    for (enum probe probe = 0; probe < PROBE_COUNT; probe++) {
        const struct fetch *fetch = snapshot_probe(snapshot, probe);
        r->facts.statuses[probe] = fetch ? fetch->status : STATUS_UNASKED;
    }
    if (snapshot_has(snapshot, SOURCE_HISTORY))
        r->facts.history_until = snapshot->now - ACCOUNTING_LAG;
    publish(r);
    r->facts.hints = r->old_hints;
    arena_release(&scratch);
}

static void check(struct refresh *r, struct session *session)
{
    const int64_t now = session->snapshot.now;
    int64_t since = known_visits(r).told_until;
    since = since && since <= now ? since : now - DAY;
    since = since > now - MAX_HISTORY_DAYS * DAY ? since : now - MAX_HISTORY_DAYS * DAY;
    session->settings.history_days = (now - since + DAY - 1) / DAY;
    session->settings.deadline_ms = session->settings.banner.refresh_deadline_ms;
    const struct inquiry inquiry = hints_inquiry(since);
    collect_watched(session, &inquiry, note_progress, r);
    r->old_hints = hints_update(session->arena, &r->old_hints, &session->report.diagnosis);
    r->facts.is_complete = true;
    note_progress(&session->report.diagnosis, r);
}

/* Under sudo, HOME may be another's. */
static void save_visits(const struct refresh *r)
{
    struct arena *arena = r->cache->arena;
    const char *home = getenv("HOME");
    struct stat status;
    poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, LOGIN_PATIENCE_MS);
    struct banner_visits visits = known_visits(r);
    if (!banner_cache_read(r->cache, BANNER_VISITS))
        visits.count++; /* the login had nowhere to count itself */
    if (r->home_replies && r->facts.knows_visits && home && stat(home, &status) == 0 &&
        status.st_uid == geteuid())
        config_save_user(arena, USER_STATE, visits_key(r), banner_visits_encode(arena, visits),
                         &(struct error){0});
}

/* In the detached child, which ends without tidying up. */
static int renew(const void *argument)
{
    struct refresh r = *(const struct refresh *)argument;
    struct arena *arena = r.cache->arena;
    const struct settings *settings = &r.login->settings;
    r.facts.is_complete = false;
    r.old_hints = r.facts.hints;
    read_choices(&r);
    publish(&r);
    r.facts.is_in_pilot = is_in_any(arena, settings->banner.groups);
    publish(&r);

    struct session session;
    struct options options = r.login->options;
    options.lang = "en";
    options.is_hurried = false;
    const bool is_open = !r.facts.is_refused && session_start(&session, arena, &options) == 0 &&
                         session_open(&session) == 0;
    if (is_open) {
        session.settings = *settings;
        learn_site(&r, &session);
        publish(&r);
    }
    const struct notice_file file = notices_find(arena, settings);
    const char *copy = file.may_hang ? notices_read(arena, file, &(struct strings){0}) : "";
    r.facts.notices = copy ? copy : r.facts.notices;
    const bool is_left_out = options.is_login && settings->banner.groups && !r.facts.is_in_pilot;
    if (is_open && r.is_claimed && !is_left_out && !options.no_probe)
        check(&r, &session);
    r.facts.is_complete = true;
    publish(&r);
    if (is_open && !is_left_out)
        save_visits(&r);
    return 0;
}

static bool wait_for(int fd, int64_t deadline)
{
    const int64_t left = deadline - run_clock_ms();
    return left > 0 && (poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, (int)left) >= 0 ||
                        errno == EINTR);
}

static void listen_to(int child, const struct banner_cache *cache, int64_t deadline,
                      struct banner_facts *facts)
{
    struct buf heard = {.arena = cache->arena};
    size_t used = 0;
    facts->is_complete = false;
    for (bool is_open = true; is_open && !facts->is_complete && wait_for(child, deadline);) {
        is_open = file_drain(child, &heard) < 0 && errno == EAGAIN;
        for (const char *end; (end = strchr(buf_text(&heard) + used, '\n'));) {
            const size_t length = (size_t)(end - heard.bytes) - used;
            banner_facts_decode(cache->arena, arena_copy(cache->arena, heard.bytes + used, length),
                                cache->key, facts);
            used += length + 1;
        }
    }
}

/* Another login has just begun the refresh. False if it has written nothing by the deadline. */
static bool watch_cache(const struct banner_cache *cache, int64_t deadline,
                        struct banner_facts *facts)
{
    bool has_facts = false;
    while (!facts->is_complete && run_clock_ms() + LOOK_AGAIN_MS < deadline) {
        poll(NULL, 0, LOOK_AGAIN_MS);
        const char *text = banner_cache_read(cache, BANNER_FACTS);
        has_facts |= text && banner_facts_decode(cache->arena, text, cache->key, facts);
    }
    return has_facts;
}

struct banner_facts banner_refresh(const struct session *session, const struct banner_cache *cache,
                                   int64_t deadline, int *child)
{
    struct refresh r = {.login = session, .cache = cache};
    const char *text = banner_cache_read(cache, BANNER_FACTS);
    const bool has_facts = text && banner_facts_decode(cache->arena, text, cache->key, &r.facts);
    const int64_t lifetime = session->settings.banner.refresh_deadline_ms / 1000 + MARGIN_S;
    *child = -1;
    r.is_claimed = banner_cache_claim(cache, text && !has_facts);
    if (r.is_claimed && !has_facts) /* tells other logins that facts are on their way */
        banner_cache_write(cache, BANNER_FACTS,
                           banner_facts_encode(cache->arena, &r.facts, cache->key));
    if (!r.is_claimed && !r.facts.is_complete && banner_cache_age(cache) <= 1) {
        /* Half the time is kept, in case that refresh has no room to write. */
        if (watch_cache(cache, (run_clock_ms() + deadline) / 2, &r.facts) || has_facts) {
            watch_cache(cache, deadline, &r.facts);
            return r.facts;
        }
    }
    if (!r.is_claimed && has_facts)
        return r.facts;
    *child = run_detached(renew, &r, cache->folder, (unsigned)lifetime);
    if (*child >= 0)
        listen_to(*child, cache, deadline, &r.facts);
    return r.facts;
}
