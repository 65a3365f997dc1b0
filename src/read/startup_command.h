/* What one command of a start-up file does, judged by its words. */
#ifndef HPCHELP_READ_STARTUP_COMMAND_H
#define HPCHELP_READ_STARTUP_COMMAND_H

#include "read/shell_tree.h"
#include "read/startup.h"

/* Ordered, so that "and" is the lesser of two and "or" the greater. */
enum truth { TRUTH_NO, TRUTH_MAYBE, TRUTH_YES };

struct startup_command {
    const struct startup_reader *reader;
    const struct shell_node *node;
    const char *name;     /* without its folder; "" if there is none or it is computed */
    struct strings words; /* after the name, as written */
};

struct startup_command startup_command_of(const struct startup_reader *reader,
                                          const struct shell_node *node);
/* The plain text of an operand; NULL if it is absent or computed. */
const char *startup_command_operand(const struct startup_command *command, size_t index);
enum truth startup_command_succeeds(const struct startup_command *command);
bool startup_command_prints(const struct startup_command *command);
bool startup_command_activates(const struct startup_command *command);
bool startup_command_deactivates(const struct startup_command *command);
/* The path by which it calls conda for its shell hook, or NULL if it does not. */
const char *startup_command_hook(const struct startup_command *command);
/* The name that a word such as NAME=value sets, or NULL. */
const char *startup_assigned_name(struct arena *arena, const char *word);
/* Its first line, or only its name if that line may hold a secret. */
const char *startup_command_quote(const struct startup_command *command);

#endif
