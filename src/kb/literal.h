/* Texts that lead to an answer word for word: error messages, titles, ids and phrasings. */
#ifndef HPCHELP_KB_LITERAL_H
#define HPCHELP_KB_LITERAL_H

#include "kb/corpus.h"
#include "kb/db.h"

/* Weakest first. */
enum claim {
    CLAIM_NONE,
    CLAIM_WARNING, /* the question holds an error message of low priority */
    CLAIM_ERROR,
    CLAIM_CAUSE,   /* one of high priority */
    CLAIM_KEYWORD, /* the whole question is a keyword */
    CLAIM_COMMAND, /* a keyword that serves all languages */
    CLAIM_PHRASING,
    CLAIM_SITE_PHRASING,
    CLAIM_TITLE, /* or an id */
};

struct literal {
    enum claim claim;
    size_t length; /* of the text that matched */
};

/* Adds the layer's texts to search_error and search_exact. */
void literal_add_layer(struct db *db, const struct corpus *corpus, enum layer layer);
/* The strongest claim of each of `count` answers on a question, given as its skeleton. An error
 * message that is part of a longer one in the same question makes no claim. */
struct literal *literal_find(struct db *db, const char *skeleton, size_t count);
/* Whether the skeleton is that of a title, a keyword or a phrasing. */
bool literal_is_listed(struct db *db, const char *skeleton);
bool literal_holds_error(struct db *db, const char *skeleton);

#endif
