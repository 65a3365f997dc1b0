/* Plain text, whose headings and commands are told from their looks. */
#ifndef HPCHELP_IMPORT_PLAIN_H
#define HPCHELP_IMPORT_PLAIN_H

#include "import/dialect.h"

void plain_import(struct draft *draft, const char *text);

/* plain_code.c. Each `line` is trimmed. */
/* Whether it starts with a shell's prompt, so that output may follow. */
bool plain_has_prompt(const char *line);
/* Whether it is a command, a line of a script or a line of a log, taken alone. */
bool plain_is_code(struct arena *arena, const char *line);
/* Whether it reads as words of a sentence. */
bool plain_is_prose(struct arena *arena, const char *line);
/* Adds running text, in which a command with its options is code. */
void plain_inlines(struct arena *arena, const char *text, struct doc *parent);

#endif
