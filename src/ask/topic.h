/* What a letter is about. Most of a letter is not its question, so its parts are searched one by
 * one, and vote. */
#ifndef HPCHELP_ASK_TOPIC_H
#define HPCHELP_ASK_TOPIC_H

#include "kb/search.h"
#include "read/letter.h"

struct topic {
    enum confidence confidence;
    struct strings ids;     /* best first */
    struct strings certain; /* those that answer a sentence for sure */
    struct strings asked;   /* those of them whose sentence is a question */
    const char *question;   /* the part that speaks most for the first */
    struct matches matches; /* of that part */
};

struct topic topic_of(struct db *db, const struct letter *letter);

#endif
