/* The small files of "key = value" lines: the site's settings and the user's own. */
#ifndef HPCHELP_ASK_CONFIG_H
#define HPCHELP_ASK_CONFIG_H

#include "base/error.h"
#include "base/str.h"
#include "model/settings.h"

/* Reads /etc/hpchelp.conf, PREFIX/etc/hpchelp.conf and $HPCHELP_CONF, in that order. A later file
 * cannot switch a probe back on. A mistake is skipped and added to `problems`. */
struct settings config_settings(struct arena *arena, struct strings *problems);
/* The index in use: `given`, which may be NULL, else $HPCHELP_DB, else the settings', else the
 * installed one. */
const char *config_index(struct arena *arena, const struct settings *settings, const char *given);
/* The language that the user saved, or NULL. */
const char *config_language(struct arena *arena);
/* Whether the user's file opts out of the log of questions, or cannot be read. */
bool config_refuses_gaps(struct arena *arena);

enum user_file { USER_CHOICES, USER_STATE };

/* NULL if there is no home. */
const char *config_user_path(struct arena *arena, enum user_file file);
/* The value of `key` in one of the user's files, or NULL. */
const char *config_user(struct arena *arena, enum user_file file, const char *key);
/* Sets one key and keeps the others. */
int config_save_user(struct arena *arena, enum user_file file, const char *key, const char *value,
                     struct error *error);

#endif
