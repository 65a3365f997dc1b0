/* An answer for one reader: core and site layers merged, in the best language there is. */
#ifndef HPCHELP_MODEL_ANSWER_H
#define HPCHELP_MODEL_ANSWER_H

#include "model/library.h"

struct answer {
    const char *id;
    const char *area;
    const char *title;
    const struct text *note; /* the site's, shown first; may be NULL */
    const struct text *text;
    struct strings related;
    struct strings probes;
    struct strings findings;
};

struct answers {
    struct answer *items;
    size_t count;
};

/* `core` or `site` may be NULL. A site's text is kept even in another language, because it may
 * contradict the core text: `lang`, else `site_lang`, else English, else any.
 * False if the answer is hidden, or has no text. */
bool answer_merge(struct arena *arena, const struct entry *core, const struct entry *site,
                  const char *lang, const char *site_lang, struct answer *answer);

#endif
