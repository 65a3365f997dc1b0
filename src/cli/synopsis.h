/* The commands and options as users read them, for --help and for completion. */
#ifndef HPCHELP_CLI_SYNOPSIS_H
#define HPCHELP_CLI_SYNOPSIS_H

#include <stdbool.h>

/* What can be offered for an operand, or for an option's value. */
enum offered {
    OFFER_NOTHING,
    OFFER_CHOICES,
    OFFER_FILES,
    OFFER_JOBS,
    OFFER_CHECKS,
    OFFER_ANSWERS,
    OFFER_AREAS,
    OFFER_LANGUAGES,
    OFFER_COMMANDS,
};

struct synopsis {
    const char *name;    /* "" where there is no command word */
    const char *rest;    /* as shown after the name; "" for nothing */
    const char *meaning; /* untranslated; "" for none */
    enum offered offered;
    const char *choices; /* separated by "|" */
    const char *command; /* the only one that takes this option; NULL for all */
};

/* Each ends with a row without a name. A command's first row is its general form. */
extern const struct synopsis synopsis_commands[];
extern const struct synopsis synopsis_options[];

/* The first row of that name, or NULL. */
const struct synopsis *synopsis_command(const char *name);
/* Whether `command`, which is NULL for a question, takes the option. */
bool synopsis_applies(const struct synopsis *option, const char *command);

#endif
