/* All that one turn of the chat leaves for the next. Its size is bounded. */
#ifndef HPCHELP_CHAT_CONTEXT_H
#define HPCHELP_CHAT_CONTEXT_H

#include "base/str.h"

enum choice_kind { CHOICE_ANSWER, CHOICE_QUESTION, CHOICE_WALK, CHOICE_COMMAND };

/* What a number picks. */
struct choice {
    enum choice_kind kind;
    const char *target;  /* an answer's id, a question, or a command's name */
    const char *operand; /* the job that the answer is for, or the command's operand; may be NULL */
};

/* What "yes" and "no" reply to. */
enum awaited { AWAITED_NOTHING, AWAITED_CHECK, AWAITED_OUTCOME, AWAITED_CHOICE };

/* The sets are BITs of steps. */
struct walk_state {
    const char *answer;
    size_t step;
    unsigned done;
    unsigned confirmed;
    unsigned ruled_out;
    int64_t probed_at; /* 0 for never */
};

/* Any text may be NULL. */
struct context {
    const char *lang;
    const char *question; /* the last one that was not a follow-up, without secrets */
    const char *subject;  /* the answer that it led to */
    const char *page;     /* the centre's page of which a part was shown */
    bool is_unread;       /* the subject's text has not been shown */
    struct strings jobs;  /* those last spoken of */
    bool is_about_jobs;   /* they belong to the subject */
    bool is_unprompted;   /* only the opening has named them */
    uint32_t findings;    /* a checksum of those last shown */
    struct strings seen;  /* the answers shown or offered as candidates since the question */
    struct strings read;  /* the last answers shown, for a ticket */
    struct strings asked; /* the last questions, for a ticket */
    unsigned rejections;
    VEC(struct choice) choices;
    enum awaited awaited;
    struct walk_state walk;
};

/* A copy that shares no memory with `context`. Of long lists it keeps the end. */
struct context context_copy(struct arena *arena, const struct context *context);
/* The job that the subject is about, or NULL if there is none or several. */
const char *context_job(const struct context *context);

#endif
