/* What a few words mean beside the last subject: "and from Windows?", "no, I meant in R". */
#ifndef HPCHELP_CHAT_FRAGMENT_H
#define HPCHELP_CHAT_FRAGMENT_H

#include "chat/turn.h"
#include "kb/search.h"

enum { FRAGMENT_WORDS = 2 }; /* of content; with more, the words may well stand alone */

/* With neither an id nor candidates, the words are a question of their own. */
struct fragment_reading {
    const char *id;
    const char *other;         /* what the words alone would mean, if that is not `id`; or NULL */
    struct strings candidates; /* if there is no id */
};

/* Searches for `text` after `before`, which may be NULL. */
struct matches fragment_search(struct turn *turn, const char *before, const char *text);
/* The first answer if it is sure, else NULL. */
const char *fragment_sure(const struct matches *matches);
/* Whether one of the words is in the answer's title or id. A lone word is often sure of an answer
 * in which it merely occurs. */
bool fragment_names(struct turn *turn, const char *id, const struct strings *words);
/* Whether `text` is no more than one of an answer's keywords in some language. Such a word finds
 * the answer, but beside a subject or thanks it seldom asks for it. */
bool fragment_is_keyword(struct turn *turn, const char *text);
/* `own` is the search for the words alone. `subject` has no id if the last reply was unsure. */
struct fragment_reading fragment_read(struct turn *turn, const struct utterance *utterance,
                                      const struct matches *own, const struct answer *subject);

#endif
