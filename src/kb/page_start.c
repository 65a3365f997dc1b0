#include "kb/page_start.h"

#include "kb/page_uses.h"

enum {
    MAX_WORDS = 24,
    COMMON_USES = 30, /* a word that more answers use does not tell the subject */
    OPENING = 500,    /* bytes that are on the screen anyway */
    MAX_READ = 32768,
};

static const double least_gain = 0.9; /* in words */

/* Each term has an equal share of its word. What the titles say holds for every block. */
static struct terms telling_terms(struct db *db, const char *question,
                                  const struct excerpt *excerpt)
{
    const struct strings in_titles = terms_of_text(
        db->arena, arena_printf(db->arena, "%s %s", excerpt->page_title, excerpt->title));
    struct terms telling = {0};
    const struct words words = terms_words(db->arena, question);
    for (size_t i = 0; i < words.count && i < MAX_WORDS; i++) {
        struct strings own = {0};
        if (words.items[i].script != SCRIPT_HIRAGANA && page_uses_of(db, &words, i) <= COMMON_USES)
            terms_of_word(db->arena, &words, i, &own);
        VEC_EACH (text, &own)
            if (!strings_has(&in_titles, *text))
                *VEC_ADD(db->arena, &telling) =
                    (struct term){.text = *text, .share = 1 / (double)own.count};
    }
    return telling;
}

static double words_held(struct arena *arena, const struct terms *telling, const char *text)
{
    const struct strings terms = terms_of_text(arena, text);
    double held = 0;
    VEC_EACH (term, telling)
        held += strings_has(&terms, term->text) ? term->share : 0;
    return held;
}

size_t page_start_of(struct db *db, const char *question, const struct excerpt *excerpt)
{
    const struct doc *body = excerpt->sections.items->body;
    struct buf text = {.arena = db->arena};
    size_t next = 0;
    for (; next < body->children.count && text.length < OPENING; next++)
        doc_flatten(body->children.items[next], &text, &text);
    if (next == body->children.count)
        return 0;
    const struct terms telling = telling_terms(db, question, excerpt);
    double most = words_held(db->arena, &telling, buf_text(&text)) + least_gain;
    size_t start = 0;
    for (; next < body->children.count && text.length < MAX_READ; next++) {
        const size_t before = text.length;
        doc_flatten(body->children.items[next], &text, &text);
        const double held = words_held(db->arena, &telling, buf_text(&text) + before);
        if (held > most) {
            most = held;
            start = next;
        }
    }
    /* Code, a table or a list needs the sentence that introduces it. */
    return start - (start && body->children.items[start]->kind != DOC_PARAGRAPH);
}
