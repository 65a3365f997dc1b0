#include "cli/cli.h"

#include "ask/banner_cache.h"
#include "ask/home.h"

int cli_lang(struct session *session, const struct strings *operands)
{
    struct report *report = &session->report;
    const char *all = strings_join(session->arena, &session->languages, ", ");
    report->layout = LAYOUT_TEXT;
    if (!operands->count) {
        session_note(session, SAY("Language: {lang}", TEXT("lang", report->catalog.lang)));
        session_note(session,
                     SAY("To save another ({all}): `hpchelp lang <code>`", TEXT("all", all)));
        return EXIT_FINE;
    }
    const char *lang = session_language(session, operands->items[0]);
    if (!lang) {
        report->error.hint = all;
        return error_set(&report->error, ERROR_UNKNOWN_LANGUAGE, "%s", operands->items[0]);
    }
    session_speak(session, lang);
    if (home_save_choice(session->arena, "lang", lang, &report->error) < 0)
        return -1;
    banner_cache_forget(session->arena);
    session_note(session,
                 SAY("Saved: {lang}. A question that is clearly in another language is still "
                     "answered in that one.",
                     TEXT("lang", lang)));
    return EXIT_FINE;
}
