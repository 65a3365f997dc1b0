#include "ask/session.h"

#include "ask/config.h"
#include "ask/home.h"
#include "ask/replay.h"
#include "base/file.h"
#include "kb/documents.h"
#include "model/fact.h"
#include "text/unicode.h"

#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char locale_folder[] = "share/hpchelp/locale";

static const char *given_or_variable(const char *given, const char *variable)
{
    const char *value = given ? given : getenv(variable);
    return given || !str_empty(value) ? value : NULL;
}

const char *session_language(const struct session *session, const char *name)
{
    const char *code =
        name ? str_until(session->arena, unicode_fold(session->arena, name), "_-.@") : NULL;
    return strings_has(&session->languages, code) ? code : NULL;
}

void session_speak(struct session *session, const char *lang)
{
    if (!str_eq(session->report.catalog.lang, lang))
        session->report.catalog =
            catalog_open(session->arena, file_installed(session->arena, locale_folder), lang);
}

/* The language when neither an option nor the question says. */
static const char *usual_language(const struct session *session)
{
    static const char *const variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    const struct site *site = &session->snapshot.site;
    struct strings wishes = {0};
    strings_add(session->arena, &wishes, session->saved_lang);
    if (site->language_beats_locale)
        strings_add(session->arena, &wishes, site->language);
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const struct strings names = str_split(session->arena, getenv(variables[i]), ":");
        VEC_EACH (name, &names)
            strings_add(session->arena, &wishes, *name);
    }
    strings_add(session->arena, &wishes, site->language);
    VEC_EACH (wish, &wishes)
        if (session_language(session, *wish))
            return session_language(session, *wish);
    return "en";
}

void session_speak_as_usual(struct session *session)
{
    if (!session->lang_is_fixed)
        session_speak(session, usual_language(session));
}

static void start_snapshot(struct session *session)
{
    struct snapshot *snapshot = &session->snapshot;
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    const struct passwd *account = session->options.is_hurried ? NULL : getpwuid(getuid());
    const char *self = account ? account->pw_name : given_or_variable(NULL, "USER");
    const char *other = session->options.user;
    *snapshot = (struct snapshot){
        .arena = session->arena,
        .now = time(NULL),
        .host = arena_strdup(session->arena, host),
        .user = arena_strdup(session->arena, other ? other : self),
        .is_for_other = other && !str_eq(other, self),
    };
    site_load(session->arena, NULL, NULL, NULL, &snapshot->site);
}

static int bad_value(struct session *session, const char *option, const char *value,
                     const struct strings *choices)
{
    session->report.error.hint = choices ? strings_join(session->arena, choices, ", ") : NULL;
    return error_set(&session->report.error, ERROR_BAD_VALUE, "%s %s", option, value);
}

int session_start(struct session *session, struct arena *arena, const struct options *options)
{
    *session = (struct session){.arena = arena, .options = *options};
    session->options.scheduler = given_or_variable(options->scheduler, "HPCHELP_SCHEDULER");
    session->options.cluster = given_or_variable(options->cluster, "HPCHELP_CLUSTER");
    session->settings = config_settings(arena, &session->warnings);
    session->languages = catalog_languages(arena, file_installed(arena, locale_folder));
    session->report.snapshot = &session->snapshot;
    if (!options->is_hurried)
        session->saved_lang = home_language(arena, options->no_probe);
    start_snapshot(session);

    const char *wanted = given_or_variable(options->lang, "HPCHELP_LANG");
    const char *lang = session_language(session, wanted);
    session->lang_is_fixed = lang != NULL;
    session_speak(session, lang ? lang : usual_language(session));
    if (wanted && !lang) {
        session->report.error.hint = strings_join(arena, &session->languages, ", ");
        return error_set(&session->report.error, ERROR_UNKNOWN_LANGUAGE, "%s", wanted);
    }
    const struct strings schedulers = strings_of(arena, fact_schedulers);
    const char *scheduler = session->options.scheduler;
    if (scheduler && !strings_has(&schedulers, unicode_fold(arena, scheduler)))
        return bad_value(session, "--scheduler", scheduler, &schedulers);
    const char *user = options->user;
    if (user &&
        (!*user || *user == '-' || strchr(user, ',') || str_shell_word(arena, user) != user))
        return bad_value(session, "--user", user, NULL);
    return 0;
}

int session_open(struct session *session)
{
    struct arena *arena = session->arena;
    struct snapshot *snapshot = &session->snapshot;
    struct site *site = &snapshot->site;
    const char *index = config_index(arena, &session->settings, session->options.index);
    if (kb_open(arena, index, &session->kb, &session->report.error) < 0)
        return -1;
    const char *named = session->options.cluster;
    const char *cluster =
        named ? named : given_or_variable(session->settings.cluster, "SLURM_CLUSTER_NAME");
    if (!site_load(arena, documents_site(&session->kb.db), cluster, snapshot->host, site))
        db_fail(&session->kb.db, "the site's facts cannot be decoded");
    if (site->language)
        session_speak_as_usual(session);
    if (named && site->clusters.count && (!site->cluster || strcasecmp(site->cluster, named) != 0))
        return bad_value(session, "--cluster", named, &site->clusters);

    if (session->options.replay)
        return kb_check(&session->kb, &session->report.error) < 0 ? -1 : replay_open(session);

    const char *scheduler =
        session->options.scheduler ? session->options.scheduler : site->scheduler;
    if (scheduler)
        snapshot->scheduler = strcasecmp(scheduler, "pbs") == 0 ? SCHEDULER_PBS : SCHEDULER_SLURM;
    else
        probe_scheduler(snapshot, &session->settings);
    return kb_check(&session->kb, &session->report.error);
}

void session_close(struct session *session)
{
    kb_close(&session->kb);
}

void session_write_for_other(struct session *session)
{
    session->snapshot.user = session->options.user;
    session->snapshot.is_for_other = true;
}

void session_note(struct session *session, const struct phrase *note)
{
    *VEC_ADD(session->arena, &session->report.notes) = phrase_keep(session->arena, note);
}

bool session_add_answer(struct session *session, const char *id)
{
    struct answer answer;
    if (!kb_answer(&session->kb, id, session->report.catalog.lang, session->snapshot.site.language,
                   &answer))
        return false;
    *VEC_ADD(session->arena, &session->report.answers) = answer;
    return true;
}

void session_prepare_search(struct session *session)
{
    kb_prepare_search(&session->kb);
    if (session->kb.is_outdated && !session->kb.db.failure)
        strings_add(session->arena, &session->warnings,
                    arena_printf(session->arena,
                                 "%s was built by another release and is slow to search; renew it "
                                 "with hpchelp-admin build --from",
                                 session->kb.path));
}
