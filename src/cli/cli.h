/* The commands of hpchelp. Each fills the session's report and returns the exit status, or -1
 * with the report's error set. */
#ifndef HPCHELP_CLI_CLI_H
#define HPCHELP_CLI_CLI_H

#include "ask/session.h"
#include "record/record.h"

enum { EXIT_FINE = 0, EXIT_FOUND = 1, EXIT_BAD_INPUT = 2, EXIT_UNCHECKED = 3 };

typedef int command_fn(struct session *session, const struct strings *operands);

command_fn cli_question, cli_show, cli_search, cli_topics, cli_lang, cli_job, cli_doctor, cli_help,
    cli_version;
command_fn cli_link;
command_fn cli_check, cli_reply;
command_fn cli_banner, cli_complete;

command_fn cli_ticket, cli_replay;
/* `ticket`, for a caller that knows what was tried. The description is the session's --message.
 * `job` may be NULL. */
int cli_ticket_after(struct session *session, const char *job, const struct attempts *attempts);
/* The job that an operand names, as the scheduler calls it; NULL if it is no id. */
const char *cli_job_id(const struct session *session, const char *given);

command_fn cli_explain;
/* The exit status once a log is explained. It needs no probe. */
int cli_log_status(const struct session *session);
/* Reads a file, or standard input if `path` is NULL, as a log. */
int cli_read_log(struct session *session, const char *path, struct given_log *log);

/* The exit status of a command that checks. An unavailable probe counts only if it is `named`. */
int cli_check_status(struct session *session, unsigned named);

#endif
