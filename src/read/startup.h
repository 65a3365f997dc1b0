/* Follows a shell's start-up file without running it. A condition that cannot be decided by
 * reading, as is every test for an interactive shell, makes what depends on it uncertain. */
#ifndef HPCHELP_READ_STARTUP_H
#define HPCHELP_READ_STARTUP_H

#include "model/environment.h"

enum startup_entry { ENTRY_UNKNOWN, ENTRY_ABSENT, ENTRY_EMPTY, ENTRY_FILE, ENTRY_FOLDER };

struct startup_reader {
    struct arena *arena;
    const char *home; /* files that are sourced are followed only below it */
    bool is_bash;
    enum startup_entry (*look)(const char *path);
    /* NULL if the file cannot be read. */
    const char *(*read)(struct arena *arena, const char *path);

    struct startup_lines lines;
    bool is_partly_unread;
    const char *conda; /* the program whose hook is started; may be NULL */
};

/* Adds what the file does, if it exists. Printing is noted only where it is certain, and only if
 * `output_matters`. */
void startup_read(struct startup_reader *reader, const char *path, bool output_matters);

#endif
