/* `hpchelp` alone on a terminal. */
#ifndef HPCHELP_CLI_CHAT_H
#define HPCHELP_CLI_CHAT_H

#include "cli/arguments.h"

/* How the program carries out a command line, which the chat does once for each turn. */
struct program {
    struct strings argv; /* its options hold for every turn */
    int (*run)(struct session *session, struct arena *arena, const struct arguments *arguments);
    void (*print)(const struct session *session, const struct arguments *arguments);
};

bool chat_is_wanted(const struct arguments *arguments);
/* Gives the exit status. */
int chat_main(const struct program *program);

#endif
