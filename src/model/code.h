/* The finding codes that a reader at one site can meet, and the answers that explain them. */
#ifndef HPCHELP_MODEL_CODE_H
#define HPCHELP_MODEL_CODE_H

#include "model/site.h"

struct code {
    const char *name;
    const char *answer;
    const struct script_rule *rule; /* NULL unless the code is the site's own */
};

struct codes {
    struct code *items;
    size_t count;
};

/* Adds hpchelp's codes and those of the site's script rules, each unless it is there. */
void codes_add(struct arena *arena, const struct site *site, struct codes *codes);
/* NULL if there is none. */
const struct code *codes_find(const struct codes *codes, const char *name);
/* What the site's rule says, in `lang` if it can; NULL for a code of hpchelp's. */
const char *code_message(const struct code *code, const char *lang);

#endif
