#include "ask/gaps.h"

#include "ask/config.h"
#include "base/file.h"
#include "base/run.h"
#include "read/personal.h"
#include "read/secrets.h"

#include <errno.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <syslog.h>
#include <unistd.h>

enum { HOME_PATIENCE_MS = 1000 };

struct delivery {
    const char *socket;
    const char *packet;
};

static const char *without_identity(const struct session *session, const char *question)
{
    struct arena *arena = session->arena;
    const struct passwd *account = getpwuid(getuid());
    struct person person = {0};
    strings_add(arena, &person.homes, getenv("HOME"));
    strings_add(arena, &person.names, getenv("USER"));
    strings_add(arena, &person.names, session->options.user);
    if (account) {
        strings_add(arena, &person.homes, account->pw_dir);
        strings_add(arena, &person.names, account->pw_name);
        const struct strings parts = str_split(
            arena, str_until(arena, account->pw_gecos ? account->pw_gecos : "", ","), " ");
        VEC_EACH (part, &parts)
            strings_add(arena, &person.names, *part);
    }
    return personal_remove(arena, secrets_strip(arena, question), &person);
}

/* Unlike syslog(3), this drops the line when the daemon has stopped reading. */
static bool send_line(const char *path, const char *packet)
{
    static const int types[] = {SOCK_DGRAM, SOCK_STREAM};
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address.sun_path)
        return false;
    memcpy(address.sun_path, path, strlen(path) + 1);
    bool is_sent = false;
    for (size_t i = 0; i < COUNT_OF(types) && !is_sent; i++) {
        const int fd = socket(AF_UNIX, types[i] | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
        if (fd < 0)
            return false;
        /* On a stream, a NUL ends the record. */
        const size_t length = strlen(packet) + (types[i] == SOCK_STREAM);
        is_sent = connect(fd, (const struct sockaddr *)&address, sizeof address) == 0 &&
                  send(fd, packet, length, MSG_NOSIGNAL) == (ssize_t)length;
        close(fd);
    }
    return is_sent;
}

/* journald stores the sender's command line, which holds the question as it was typed. */
static void blank_arguments(struct arena *arena)
{
    struct buf line = {.arena = arena};
    const size_t name = strlen(program_invocation_name) + 1;
    if (file_read("/proc/self/cmdline", &line, &(struct error){0}) == 0 && line.length > name &&
        memcmp(program_invocation_name, line.bytes, name) == 0)
        memset(program_invocation_name + name, 0, line.length - name);
}

/* In a child: a home that does not reply may hold a refusal, so it counts as one. */
static int deliver(const void *argument)
{
    const struct delivery *delivery = argument;
    struct arena arena = {0};
    blank_arguments(&arena);
    const bool is_sent =
        !config_refuses_gaps(&arena) && send_line(delivery->socket, delivery->packet);
    arena_release(&arena);
    return !is_sent;
}

bool gaps_record(struct session *session, enum gap_kind kind, const char *question,
                 const char *answer)
{
    const struct settings *settings = &session->settings;
    const char *wish = getenv("HPCHELP_GAPS");
    if (!settings->logs_gaps || session->snapshot.is_for_other ||
        (!str_empty(wish) && !str_eq(wish, "on")))
        return false;
    const struct gap gap = {kind, session->report.catalog.lang, answer,
                            without_identity(session, question)};
    const char *packet = arena_printf(session->arena, "<%d>hpchelp: %s", LOG_USER | LOG_INFO,
                                      gap_line_write(session->arena, &gap));
    const struct delivery delivery = {settings->gaps_socket ? settings->gaps_socket : _PATH_LOG,
                                      packet};
    const struct task task = run_call(session->arena, deliver, &delivery, HOME_PATIENCE_MS);
    if (task.outcome != RUN_EXITED || task.exit_status != 0)
        return false;
    session_note(session, SAY("Your centre logs questions like this one, without your name, to "
                              "write better answers. To opt out, set `HPCHELP_GAPS=off`."));
    return true;
}
