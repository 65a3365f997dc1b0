/* `hpchelp banner` runs in every login, so it has a main of its own: one that ends in time, with
 * status 0, and never writes an error. */
#include "cli/arguments.h"

#include "ask/banner.h"
#include "ask/home.h"
#include "report/wording.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

/* Of the deadline: the rest is for loading the program before, and for printing after. */
enum { WAITING_PERCENT = 70, TIMER_PERCENT = 80, GRACE_MS = 10 };

static const char late_json[] =
    "{\"schema\":1,\"lang\":\"en\",\"status\":\"answered\",\"shown\":null,\"text\":\"\","
    "\"error\":null,\"answers\":[],\"pages\":[],\"findings\":[],\"probes\":[],\"requests\":[],"
    "\"notes\":[],\"notices\":[],\"support\":null}\n";

static volatile sig_atomic_t owes_json;
static volatile sig_atomic_t rings;

/* The first ring only interrupts: a process that merely waited for a CPU can still finish. The
 * third is for when the write here blocks too. */
static void ring(int signal_number)
{
    (void)signal_number;
    if (++rings == 1)
        return;
    if (rings == 2 && owes_json) {
        const ssize_t ignored = write(STDOUT_FILENO, late_json, sizeof late_json - 1);
        (void)ignored;
    }
    _exit(EXIT_FINE);
}

static void set_timer(int64_t moment)
{
    const int64_t left = moment - run_clock_ms();
    const int64_t ms = left > GRACE_MS ? left : GRACE_MS;
    const struct itimerval timer = {.it_value = {ms / 1000, ms % 1000 * 1000},
                                    .it_interval = {0, (long)GRACE_MS * 1000}};
    setitimer(ITIMER_REAL, &timer, NULL);
    rings = 0;
}

static void take_precautions(bool is_json)
{
    /* Else the next file opened would take the place of a closed stream. */
    int nothing = -1;
    while ((nothing = open("/dev/null", O_RDONLY)) >= 0 && nothing <= STDERR_FILENO)
        continue;
    if (nothing >= 0)
        close(nothing);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    owes_json = is_json;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ring, .sa_flags = SA_NODEFER}, NULL);
    sigset_t alarm_only;
    sigemptyset(&alarm_only);
    sigaddset(&alarm_only, SIGALRM);
    sigprocmask(SIG_UNBLOCK, &alarm_only, NULL);
}

/* `hpchelp banner on|off`, which is no login. */
int cli_banner(struct session *session, const struct strings *operands)
{
    struct report *report = &session->report;
    const char *choice = operands->items[0];
    report->layout = LAYOUT_TEXT;
    struct error error = {0};
    if (home_save_choice(session->arena, "banner", choice, &error) < 0) {
        session_note(session, SAY("Your choice could not be saved: {cause}. You can also set "
                                  "`HPCHELP_BANNER=off`.",
                                  TEXT("cause", arena_strdup(session->arena, error.detail))));
        return EXIT_FINE;
    }
    banner_cache_forget(session->arena);
    session_note(session, str_eq(choice, "off")
                              ? SAY("You will get no hints at login. To get them again: `hpchelp "
                                    "banner on`")
                              : SAY("You will get hints at login, if your centre shows them."));
    return EXIT_FINE;
}

/* A language that hpchelp does not speak is no reason to hide an outage. */
static bool start(struct session *session, struct arena *arena, const struct arguments *arguments)
{
    struct options options = arguments->options;
    struct error *error = &session->report.error;
    options.is_hurried = true;
    session_start(session, arena, &options);
    session->report.layout = LAYOUT_TEXT;
    if (error->kind == ERROR_UNKNOWN_LANGUAGE)
        *error = (struct error){0};
    if (arguments->error.kind != ERROR_NONE) {
        *error = arguments->error;
    } else if (options.format && !str_eq(options.format, "text") &&
               !str_eq(options.format, "markdown")) {
        error_set(error, ERROR_BAD_VALUE, "--format %s", options.format);
        error->hint = "text, markdown";
    }
    return error->kind == ERROR_NONE;
}

void cli_banner_main(struct arena *arena, const struct arguments *arguments,
                     struct terminal terminal)
{
    const int64_t started = run_clock_ms();
    take_precautions(arguments->json);
    set_timer(started + DEFAULT_BANNER_DEADLINE_MS * TIMER_PERCENT / 100);
    struct session session;
    struct banner banner = {.cache.folder = -1, .child = -1};
    const bool is_sound = start(&session, arena, arguments);
    /* A replay is no login, and its file may be large. */
    const int64_t allowed =
        session.options.replay ? HOUR * 1000 : session.settings.banner.deadline_ms;
    set_timer(started + allowed * TIMER_PERCENT / 100);
    if (is_sound)
        banner = banner_begin(&session, started + allowed * WAITING_PERCENT / 100);

    if (arguments->json || !isatty(STDOUT_FILENO))
        terminal = (struct terminal){SIZE_MAX, terminal.colour && !arguments->json};
    session.report.text = str_eq(session.options.format, "markdown")
                              ? banner_markdown(arena, &banner.lines)
                              : banner_text(arena, &banner.lines, terminal);
    const char *text = arguments->json ? report_json(&session.report) : session.report.text;
    owes_json = false;
    set_timer(started + allowed * TIMER_PERCENT / 100);
    banner_end(&banner, fputs(text, stdout) >= 0 && fflush(stdout) == 0);
    signal(SIGALRM, SIG_IGN);
}
