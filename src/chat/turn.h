/* One turn of the chat: a session, and the context that it may change. Functions that return int
 * give 0, or -1 with the report's error set. */
#ifndef HPCHELP_CHAT_TURN_H
#define HPCHELP_CHAT_TURN_H

#include "ask/session.h"
#include "chat/context.h"
#include "chat/utterance.h"

struct turn {
    struct session *session;
    const struct vocabulary *vocabulary;
    struct context context; /* a copy in the session's arena */
    struct strings command; /* the words of a command to run next, if any */
    bool is_aside;          /* its language is its own, and not from now on the chat's */
    bool is_last;
};

/* Makes a short remark the whole reply. */
void turn_say(struct turn *turn, const struct phrase *remark);
/* Leaves the reply to a command. `operand` may be NULL. Gives 0. */
int turn_run(struct turn *turn, const char *name, const char *operand);
/* Shows an answer. `job` may be NULL. */
int turn_show(struct turn *turn, const char *id, const char *job);
/* False if the report is an error or a mere text, which leaves the context as it is. */
bool turn_has_subject(const struct turn *turn);
/* Takes the subject, jobs and choices from the report that a question or command has filled. */
void turn_observe(struct turn *turn);

/* Forgets the choices and the chat's own question, and starts a menu under `heading`. */
void turn_start_menu(struct turn *turn, const struct phrase *heading);
void turn_offer(struct turn *turn, struct choice choice, const char *label);
/* Unless the site hides it, or the menu has it. `job` may be NULL. */
void turn_offer_answer(struct turn *turn, const char *id, const char *job);
void turn_offer_ticket(struct turn *turn);

/* False if there is no such answer. */
bool turn_answer(const struct turn *turn, const char *id, struct answer *answer);
/* Whether a command of the answer has a place for a job's id. */
bool turn_takes_job(const struct turn *turn, const char *id);

#endif
