/* A failure on its way up to the command, which words it in the reader's language. */
#ifndef HPCHELP_BASE_ERROR_H
#define HPCHELP_BASE_ERROR_H

#include "base/arena.h"

/* The comment says what `detail` holds. */
enum error_kind {
    ERROR_NONE,
    ERROR_FILE,              /* the path and the cause, in English */
    ERROR_UNKNOWN_OPTION,    /* the option */
    ERROR_MISSING_VALUE,     /* the option */
    ERROR_BAD_VALUE,         /* the option and its value */
    ERROR_USAGE,             /* the synopsis */
    ERROR_NOT_IN_RELEASE,    /* the command or option */
    ERROR_EMPTY_QUESTION,    /* nothing */
    ERROR_QUESTION_TOO_LONG, /* the limit */
    ERROR_UNKNOWN_LANGUAGE,  /* the language; so too for the next four */
    ERROR_UNKNOWN_ANSWER,
    ERROR_UNKNOWN_AREA,
    ERROR_UNKNOWN_JOB,
    ERROR_UNKNOWN_PROBE,
    ERROR_NOT_A_LOG,        /* the path */
    ERROR_NOT_A_TICKET,     /* the path */
    ERROR_EMPTY_TICKET,     /* the path */
    ERROR_INPUT_HANGS,      /* the path */
    ERROR_ENDLESS_INPUT,    /* nothing */
    ERROR_SNAPSHOT_DAMAGED, /* the path and the cause */
    ERROR_SNAPSHOT_NEWER,   /* the path */
    ERROR_NO_MAIL,          /* the cause */
    ERROR_NOT_SENT,         /* the cause; the hint is where the draft is */
    ERROR_INDEX_MISSING,    /* the path and the cause */
    ERROR_INDEX_DAMAGED,    /* the path and the cause */
    ERROR_INDEX_NEWER,      /* the path */
};

enum { ERROR_DETAIL_SIZE = 1024 };

struct error {
    enum error_kind kind;
    char detail[ERROR_DETAIL_SIZE];
    const char *hint; /* valid choices, or the nearest one; may be NULL */
};

/* Fills `error` and returns -1, for `return error_set(...)`. */
int error_set(struct error *error, enum error_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
