#include "cli/arguments.h"

#include "ask/trail.h"
#include "cli/chat.h"
#include "cli/screen.h"
#include "report/wording.h"
#include "text/unicode.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static int run(struct session *session, struct arena *arena, const struct arguments *arguments)
{
    const int started = session_start(session, arena, &arguments->options);
    if (arguments->error.kind != ERROR_NONE)
        session->report.error = arguments->error;
    if (started < 0 || arguments->error.kind != ERROR_NONE ||
        (arguments->needs_index && session_open(session) < 0))
        return -1;
    return arguments->command(session, &arguments->operands);
}

static void print_draft(const struct report *report, struct terminal terminal)
{
    if (!report->is_shown)
        fputs(report->text, stdout);
    fflush(stdout);
    if (report->notes.count)
        fprintf(stderr, "\n%s", report_terminal(report, terminal));
}

static void print(const struct session *session, const struct arguments *arguments)
{
    const struct report *report = &session->report;
    VEC_EACH (warning, &session->warnings)
        fprintf(stderr, "hpchelp: %s\n", unicode_printable(session->arena, *warning));
    if (arguments->json) {
        fputs(report_json(report), stdout);
    } else if (report->layout == LAYOUT_DRAFT) {
        print_draft(report, screen_find(COLOUR_NEVER));
    } else if (report->error.kind == ERROR_NONE) {
        fputs(report_terminal(report, screen_find(arguments->colour)), stdout);
    }
    if (!arguments->json && report->error.kind != ERROR_NONE) {
        const struct line message = wording_error(&report->catalog, &report->error);
        fprintf(stderr, "hpchelp: %s\n", line_text(&message));
    }
}

int main(int argc, char **argv)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
    struct arena arena = {0};
    struct session session;
    const struct arguments arguments = arguments_parse(&arena, argc, (const char *const *)argv);
    if (arguments.command == cli_banner &&
        (!arguments.operands.count || arguments.error.kind != ERROR_NONE)) {
        cli_banner_main(&arena, &arguments, screen_find(arguments.colour));
        arena_release(&arena);
        return EXIT_FINE;
    }
    if (chat_is_wanted(&arguments)) {
        arena_release(&arena);
        return chat_main(&(struct program){{(const char **)argv, (size_t)argc}, run, print});
    }
    int status = run(&session, &arena, &arguments);
    if (status < 0)
        status = wording_error_type(session.report.error.kind)->exit_status;
    print(&session, &arguments);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "hpchelp: standard output: %s\n", strerror(errno));
        status = EXIT_BAD_INPUT;
    }
    trail_add(&session);
    session_close(&session);
    arena_release(&arena);
    return arguments.command == cli_banner ? EXIT_FINE : status;
}
