#include "ask/sender.h"

#include "kb/language.h"
#include "text/terms.h"
#include "text/unicode.h"

#include <string.h>

enum { MAX_TELLING_WIDTH = 3000, CLEAR_WIDTH = 80, ENGLISH_PER_OWN_WORD = 4 };

/* Words that no letter in the language goes without, and that English does not have. */
static const char *const small_words[][2] = {
    {"en", " the to and of is are we our you my it that with have for this "},
    {"es", " el la los las de del que en un una por para con es mi se pero al hola gracias "},
    {"pt", " os de da que em um uma para com meu minha nao mas na ola obrigado obrigada "},
    {"fr", " le la les de des du que un une pour avec est je mon pas et sur bonjour merci "},
    {"sk", " sa na je som ako ale nie mi pre aj ze moj moja prosim dobry dakujem "},
};

static size_t count_small_words(struct arena *arena, const struct words *words, const char *list)
{
    size_t count = 0;
    VEC_EACH (word, words)
        count += strstr(list, arena_printf(arena, " %s ", word->text)) != NULL;
    return count;
}

/* language_of lets any language quote English, so a few words that the index does not know can
 * tip a long English text. */
static bool is_english_after_all(struct arena *arena, const char *text, const char *lang)
{
    const struct words words = terms_words(arena, text);
    for (size_t i = 1; i < COUNT_OF(small_words); i++)
        if (str_eq(small_words[i][0], lang))
            return count_small_words(arena, &words, small_words[0][1]) >=
                   ENGLISH_PER_OWN_WORD * (1 + count_small_words(arena, &words, small_words[i][1]));
    return false;
}

static const char *language_in(struct session *session, const char *text, const char *otherwise)
{
    struct arena *arena = session->arena;
    text = unicode_fold(arena, unicode_shorten(arena, text, MAX_TELLING_WIDTH));
    const char *lang = *text ? language_of(&session->kb.db, text, otherwise) : otherwise;
    if (is_english_after_all(arena, text, lang))
        return "en";
    return session_language(session, lang) ? lang : otherwise;
}

const char *sender_language(struct session *session, const struct letter *letter)
{
    /* So much text is clearly in some language, whoever reads it and whatever its subject. */
    if (unicode_width(letter->prose) >= CLEAR_WIDTH)
        return language_in(session, letter->prose, "en");
    const char *site = session_language(session, session->snapshot.site.language);
    const char *lang = site ? site : session->report.catalog.lang;
    return language_in(session, letter->prose, language_in(session, letter->subject, lang));
}
