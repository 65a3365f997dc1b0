#include "chat/understand.h"

#include "ask/ask.h"
#include "chat/fragment.h"
#include "kb/language.h"
#include "kb/literal.h"
#include "text/terms.h"
#include "text/unicode.h"

#include <string.h>

enum { MAX_IDLE_WORDS = 2 };

bool understand_holds_error(struct session *session, const char *text)
{
    const struct words words = terms_words(session->arena, text);
    return literal_holds_error(&session->kb.db, terms_skeleton(session->arena, &words));
}

struct utterance understand(struct turn *turn, const char *text)
{
    struct session *session = turn->session;
    struct arena *arena = session->arena;
    const char *usual = session->report.catalog.lang;
    const struct utterance as_usual = utterance_read(arena, turn->vocabulary, text, usual);
    if (utterance_act(&as_usual) != CUE_COUNT)
        return as_usual;
    const char *start = unicode_fold(arena, arena_copy(arena, text, strnlen(text, QUESTION_LIMIT)));
    const char *lang = language_of(&session->kb.db, start, usual);
    struct utterance utterance = utterance_read(arena, turn->vocabulary, text, lang);
    VEC_EACH (other, &session->languages) {
        const struct utterance reading = utterance_read(arena, turn->vocabulary, text, *other);
        if (utterance_act(&utterance) == CUE_COUNT && utterance_act(&reading) != CUE_COUNT)
            utterance = reading;
    }
    /* Programs write English, and people say "no" and "ok", whatever their language. */
    const enum cue act = utterance_act(&utterance);
    const bool is_output = str_eq(utterance.lang, "en") && !(utterance.cues & BIT(CUE_ASKING)) &&
                           (strpbrk(text, "\n:") || understand_holds_error(session, start));
    if (as_usual.content.count < utterance.content.count)
        return as_usual;
    if (!session->lang_is_fixed && !is_output && act != CUE_NO && act != CUE_YES &&
        act != CUE_GOODBYE && act != CUE_STOP && session_language(session, utterance.lang))
        session_speak(session, utterance.lang);
    return utterance;
}

/* An idle word beside thanks is often sure of some answer, so there it must be in the title. */
static bool is_sure_of(struct turn *turn, const struct utterance *utterance, enum cue act,
                       const char *text)
{
    const struct matches matches = fragment_search(turn, NULL, text);
    const char *id = fragment_sure(&matches);
    return id && (act != CUE_THANKS || fragment_names(turn, id, &utterance->content));
}

enum cue understand_loosely(struct turn *turn, const struct utterance *utterance)
{
    static const unsigned acts =
        BIT(CUE_WRONG) | BIT(CUE_UNSOLVED) | BIT(CUE_MORE) | BIT(CUE_THANKS) | BIT(CUE_GREETING);
    struct session *session = turn->session;
    struct utterance bare = *utterance;
    bare.content.count = 0;
    const enum cue act = utterance_act(&bare);
    const bool is_firm = utterance->firm & BIT(act);
    if (!(acts & BIT(act)) || !(is_firm || act == CUE_THANKS) ||
        (act != CUE_WRONG && utterance->cues & BIT(CUE_ASKING)) ||
        utterance->content.count > (act == CUE_WRONG || act == CUE_THANKS ? MAX_IDLE_WORDS : 1))
        return CUE_COUNT;
    const char *content = strings_join(session->arena, &utterance->content, " ");
    if (act == CUE_THANKS && !utterance->continues && !strchr(utterance->rest, '?') &&
        fragment_is_keyword(turn, content)) /* "thanks for the support" */
        return act;
    VEC_EACH (word, &utterance->content) {
        const struct words words = terms_words(session->arena, *word);
        if (strpbrk(*word, "0123456789") ||
            literal_is_listed(&session->kb.db, terms_skeleton(session->arena, &words)))
            return CUE_COUNT;
    }
    const bool names_subject =
        is_sure_of(turn, utterance, act, content) ||
        (act != CUE_WRONG && act != CUE_MORE && is_sure_of(turn, utterance, act, utterance->rest));
    return names_subject ? CUE_COUNT : act;
}
