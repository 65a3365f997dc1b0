/* One turn: its options, index, snapshot and report. Functions that return int give 0, or -1 with
 * report.error set. */
#ifndef HPCHELP_ASK_SESSION_H
#define HPCHELP_ASK_SESSION_H

#include "kb/kb.h"
#include "probe/probe.h"
#include "report/report.h"

/* Texts are NULL when not given. */
struct options {
    const char *lang;
    const char *index;
    const char *scheduler;
    const char *cluster;
    const char *user;
    const char *replay;
    bool no_probe;
    bool is_hurried; /* session_start leaves out what may hang: the home and the user database */
    /* Of certain commands only: */
    const char *node;
    const char *to;
    const char *format;
    const char *message;
    const char *save;
    bool wants_patch;
    bool is_full;
    bool is_login;
    bool wants_sending;
};

/* It points into itself, so it must not be copied. */
struct session {
    struct arena *arena;
    struct options options;
    struct settings settings;
    struct strings warnings; /* for the administrator, in English */
    struct strings languages;
    const char *saved_lang;
    bool lang_is_fixed; /* an option or variable chose it, so the question does not */
    struct kb kb;
    struct snapshot snapshot;
    struct prober prober;    /* set up by the first collect */
    struct notices *notices; /* read by the first collect */
    struct replay *replay;   /* NULL while facts are live */
    struct report report;
};

/* Reads the settings and chooses a language. The session can report even if this fails. */
int session_start(struct session *session, struct arena *arena, const struct options *options);
/* Opens the index and learns the site's facts. */
int session_open(struct session *session);
void session_close(struct session *session);
/* From here on the reader is the person that --user names, else nobody: nothing is fetched or
 * shown of the operator's own name, home, jobs or quota. Call it before the first collect. */
void session_write_for_other(struct session *session);

/* "pt" for "pt", "PT" or "pt_BR.UTF-8"; NULL if hpchelp does not speak it. */
const char *session_language(const struct session *session, const char *name);
void session_speak(struct session *session, const char *lang);
/* Chooses the language again, once the saved one or the site's is known. */
void session_speak_as_usual(struct session *session);
void session_note(struct session *session, const struct phrase *note);
/* Adds the answer to the report. False if the site has none with that id. */
bool session_add_answer(struct session *session, const char *id);
/* Makes the index ready for searching. */
void session_prepare_search(struct session *session);

#endif
