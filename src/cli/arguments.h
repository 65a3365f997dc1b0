/* The command line: options anywhere, and a command or a question. */
#ifndef HPCHELP_CLI_ARGUMENTS_H
#define HPCHELP_CLI_ARGUMENTS_H

#include "cli/cli.h"

enum colour { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER };

struct arguments {
    struct options options;
    bool json;
    enum colour colour;
    command_fn *command;
    bool needs_index;
    struct strings operands;
    struct error error; /* the first mistake; the rest is read all the same */
};

struct arguments arguments_parse(struct arena *arena, int argc, const char *const *argv);
/* The whole of a plain `hpchelp banner`, printing included. */
void cli_banner_main(struct arena *arena, const struct arguments *arguments,
                     struct terminal terminal);
/* The names of the commands. */
struct strings arguments_commands(struct arena *arena);

#endif
