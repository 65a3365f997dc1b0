/* The words of a question that tell its subject. */
#ifndef HPCHELP_KB_QUESTION_H
#define HPCHELP_KB_QUESTION_H

#include "kb/db.h"
#include "text/terms.h"

/* Without the user's own numbers and names (of a job, a file, a host), which no answer knows. */
struct words question_words(struct db *db, const char *question);
/* Whether text between spaces, in lower case, looks like a path or the name of a file. */
bool question_is_path(const char *chunk);

#endif
