#include "chat/fragment.h"

#include "kb/literal.h"
#include "text/terms.h"
#include "text/unicode.h"

#include <string.h>

enum { MAX_CANDIDATES = 3, MAX_SEARCHED = 6, MIN_STEM = 4, MAX_ENDING = 2 };

struct matches fragment_search(struct turn *turn, const char *before, const char *text)
{
    struct arena *arena = turn->session->arena;
    const char *both = arena_printf(arena, "%s %s", before ? before : "", text);
    return search_question(&turn->session->kb.db, unicode_fold(arena, both), MAX_SEARCHED);
}

const char *fragment_sure(const struct matches *matches)
{
    return matches->confidence == CONFIDENCE_SURE && matches->ids.count ? matches->ids.items[0]
                                                                        : NULL;
}

bool fragment_is_keyword(struct turn *turn, const char *text)
{
    struct arena *arena = turn->session->arena;
    const struct words words = terms_words(arena, unicode_fold(arena, text));
    /* With no answer counted, the one entry is the strongest claim of all. */
    return literal_find(&turn->session->kb.db, terms_skeleton(arena, &words), 0)->claim ==
           CLAIM_KEYWORD;
}

/* How many of the words `text` holds, whatever their endings. */
static size_t words_in(struct arena *arena, const struct strings *words, const char *text)
{
    size_t count = 0;
    VEC_EACH (word, words) {
        const size_t length = strlen(*word);
        const bool is_inflected = length > MIN_STEM && (unsigned char)(*word)[length - 1] <= 'z';
        const size_t stem = length < MIN_STEM + MAX_ENDING ? MIN_STEM : length - MAX_ENDING;
        count += utterance_holds(
            arena, text, is_inflected ? arena_printf(arena, "%.*s*", (int)stem, *word) : *word);
    }
    return count;
}

bool fragment_names(struct turn *turn, const char *id, const struct strings *words)
{
    struct answer answer;
    struct arena *arena = turn->session->arena;
    return turn_answer(turn, id, &answer) &&
           (words_in(arena, words, answer.title) || words_in(arena, words, id));
}

static bool is_covered(struct arena *arena, const struct answer *answer,
                       const struct strings *words)
{
    struct buf text = {.arena = arena};
    doc_flatten(answer->text->body, &text, &text);
    return words->count && words_in(arena, words, buf_text(&text)) == words->count;
}

/* "And in R?" puts one word in the place of another in the last question. The answer that is
 * surest then, if the word alone points to it too; or NULL. */
static const char *answer_by_swap(struct turn *turn, const struct utterance *utterance,
                                  const char *except)
{
    struct arena *arena = turn->session->arena;
    if (!turn->context.question || utterance->content.count != 1 ||
        utterance->cues & BIT(CUE_ASKING))
        return NULL;
    const char *word = utterance->content.items[0];
    const struct strings words =
        utterance_read(arena, turn->vocabulary, turn->context.question, utterance->lang).content;
    const struct matches alone = fragment_search(turn, NULL, word);
    const bool is_name = fragment_names(turn, fragment_sure(&alone), &utterance->content);
    const char *best = NULL;
    double best_score = 0;
    for (size_t left_out = 0; words.count > 1 && left_out < words.count; left_out++) {
        struct buf others = {.arena = arena};
        for (size_t i = 0; i < words.count; i++)
            buf_join(&others, " ", i == left_out ? "" : words.items[i]);
        const struct matches swapped = fragment_search(turn, buf_text(&others), word);
        const char *id = fragment_sure(&swapped);
        if (id && !str_eq(id, except) && strings_has(&alone.ids, id) &&
            swapped.evidence.best > best_score &&
            (!is_name || fragment_names(turn, id, &utterance->content))) {
            best = id;
            best_score = swapped.evidence.best;
        }
    }
    return best;
}

static struct fragment_reading doubt(struct arena *arena, const char *subject, const char *alone,
                                     const struct matches *both)
{
    struct fragment_reading reading = {0};
    strings_add(arena, &reading.candidates, subject);
    if (alone)
        strings_add_new(arena, &reading.candidates, alone);
    VEC_EACH (id, &both->ids)
        if (reading.candidates.count < MAX_CANDIDATES)
            strings_add_new(arena, &reading.candidates, *id);
    return reading;
}

static bool is_related(const struct answer *subject, const char *id)
{
    return str_eq(id, subject->id) || strings_has(&subject->related, id);
}

/* For words that settle nothing by themselves. */
static struct fragment_reading read_together(struct turn *turn, const struct utterance *utterance,
                                             const struct matches *own,
                                             const struct answer *subject)
{
    const char *before = turn->context.question ? turn->context.question : subject->title;
    const struct matches both = fragment_search(turn, before, utterance->rest);
    const char *id = fragment_sure(&both);
    if (id && own->confidence != CONFIDENCE_NONE && strings_has(&own->ids, id) &&
        (is_related(subject, id) || !(utterance->cues & BIT(CUE_IT))))
        return (struct fragment_reading){.id = id, .other = fragment_sure(own)};
    return doubt(turn->session->arena, subject->id, fragment_sure(own), &both);
}

struct fragment_reading fragment_read(struct turn *turn, const struct utterance *utterance,
                                      const struct matches *own, const struct answer *subject)
{
    if (utterance->corrects || !subject->id)
        return (struct fragment_reading){.id = answer_by_swap(turn, utterance, subject->id)};
    const struct strings *words = &utterance->content;
    const char *alone = fragment_sure(own);
    const char *best =
        own->confidence != CONFIDENCE_NONE && own->ids.count ? own->ids.items[0] : NULL;
    const bool asks = utterance->cues & BIT(CUE_ASKING);
    const bool has_it = utterance->cues & BIT(CUE_IT);
    /* In "how do I delete it" the one word does not tell what; "and on several nodes" only
     * qualifies the last question. */
    const bool needs_subject =
        !is_related(subject, best) &&
        (has_it ? words->count == 1
                : !asks && words->count == FRAGMENT_WORDS && strings_has(&own->ids, subject->id));
    const bool is_whole = alone && asks && !has_it && words->count > 1;
    const bool is_literal = own->is_literal && !fragment_is_keyword(turn, utterance->rest);
    const bool is_meant =
        is_literal || is_whole || (!needs_subject && fragment_names(turn, best, words));
    const bool is_close = is_literal || is_whole || (is_meant && is_related(subject, best));
    if (!is_close && !(is_meant && asks) && is_covered(turn->session->arena, subject, words))
        return (struct fragment_reading){.id = subject->id, .other = alone};
    if (is_related(subject, best) && (alone || words->count <= FRAGMENT_WORDS) &&
        (is_meant || str_eq(best, subject->id)))
        return (struct fragment_reading){.id = best};
    const char *id = utterance->continues && !has_it ? answer_by_swap(turn, utterance, NULL) : NULL;
    if (id || (alone && is_meant) || words->count > FRAGMENT_WORDS)
        return (struct fragment_reading){.id = id ? id : alone};
    return read_together(turn, utterance, own, subject);
}
