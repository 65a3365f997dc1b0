/* The words of a question that tell its subject. */
#ifndef HPCHELP_KB_QUESTION_H
#define HPCHELP_KB_QUESTION_H

#include "kb/db.h"
#include "text/terms.h"

/* Without the user's own numbers and names (of a job, a file, a host), which no answer knows. */
struct words question_words(struct db *db, const char *question);

#endif
