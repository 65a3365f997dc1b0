/* Taking out of a text what tells who wrote it. */
#ifndef HPCHELP_READ_PERSONAL_H
#define HPCHELP_READ_PERSONAL_H

#include "base/str.h"

/* Either list may hold NULLs. */
struct person {
    struct strings homes;
    struct strings names;
};

/* `text` with ~ for the person's home, and <user> for their names in any case. */
const char *personal_rename(struct arena *arena, const char *text, const struct person *person);
/* The same, and <user> for whatever stands before an @ and for the folder under any /home. */
const char *personal_remove(struct arena *arena, const char *text, const struct person *person);

#endif
