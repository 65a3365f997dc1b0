/* Byte strings and lists of them. */
#ifndef HPCHELP_BASE_STR_H
#define HPCHELP_BASE_STR_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct strings {
    const char **items;
    size_t count;
};

/* NULL equals only NULL. */
bool str_eq(const char *a, const char *b);
bool str_empty(const char *text);
/* What follows `prefix`, or NULL if `text` is NULL or does not start with it. */
const char *str_after(const char *text, const char *prefix);
bool str_ends(const char *text, const char *suffix);
/* Whether a NULL-terminated list holds `text`. */
bool str_listed(const char *const *list, const char *text);
/* Without ASCII white space at either end. */
char *str_trim(struct arena *arena, const char *text);
/* The part before the first byte that is in `stops`. */
char *str_until(struct arena *arena, const char *text, const char *stops);
/* Cuts at each byte in `separators`, trims the parts and drops empty ones. NULL gives none. */
struct strings str_split(struct arena *arena, const char *text, const char *separators);
/* Cuts at each newline, keeping empty lines and indentation. */
struct strings str_lines(struct arena *arena, const char *text);
/* Reads the digits at *cursor and steps past them. False if there are none, or over 18. */
bool str_scan_number(const char **cursor, int64_t *number);
/* True if the whole of `text` is digits. */
bool str_to_number(const char *text, int64_t *number);
/* One word for a POSIX shell, csh or fish, quoted only if it has to be. */
const char *str_shell_word(struct arena *arena, const char *text);
/* The candidate that is fewest edits from `word`; NULL if there are none. */
const char *str_nearest(const char *word, const struct strings *candidates);

/* From a NULL-terminated list. */
struct strings strings_of(struct arena *arena, const char *const *list);
void strings_add(struct arena *arena, struct strings *list, const char *text);
/* Adds `text` unless it is there. */
void strings_add_new(struct arena *arena, struct strings *list, const char *text);
bool strings_has(const struct strings *list, const char *text);
void strings_sort(struct strings *list);
char *strings_join(struct arena *arena, const struct strings *list, const char *separator);

#endif
