#include "chat/history.h"

#include "ask/config.h"
#include "base/file.h"
#include "base/run.h"
#include "read/secrets.h"
#include "text/unicode.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 1000,
    MAX_LINE_BYTES = 512,
    TRIMMED_ABOVE = 2 * HISTORY_LINES * MAX_LINE_BYTES,
    MIN_PASSWORD = 8,
    PRIVATE = 0600,
};

static const char header[] = "# hpchelp history 1";

const char *history_path(struct arena *arena)
{
    const char *folder = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (folder && *folder == '/')
        return arena_printf(arena, "%s/hpchelp/history", folder);
    return str_empty(home) ? NULL : arena_printf(arena, "%s/.local/state/hpchelp/history", home);
}

/* A password typed into the wrong window: one word of letters in both cases, and digits. */
static bool is_bare_password(const char *line)
{
    bool has_lower = false;
    bool has_upper = false;
    for (const char *at = line; *at; at++) {
        has_lower |= islower((unsigned char)*at) != 0;
        has_upper |= isupper((unsigned char)*at) != 0;
    }
    return strlen(line) >= MIN_PASSWORD && !strchr(line, ' ') && strpbrk(line, "0123456789") &&
           has_lower && (has_upper || strpbrk(line, "!@#$%^&*"));
}

bool history_admits(const char *line)
{
    return *line && *line != ' ' && strlen(line) <= MAX_LINE_BYTES && !strchr(line, '\n') &&
           !secrets_found(line) && !is_bare_password(line);
}

/* The user's own regular file, made private; or -1. */
static int open_file(const char *path, int flags, struct stat *status)
{
    const int fd = path ? open(path, flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, PRIVATE) : -1;
    if (fd < 0)
        return -1;
    if (fstat(fd, status) == 0 && S_ISREG(status->st_mode) && status->st_uid == geteuid() &&
        ((status->st_mode & ALLPERMS) == PRIVATE || fchmod(fd, PRIVATE) == 0))
        return fd;
    close(fd);
    return -1;
}

/* The last lines, or NULL if the file is of another format. */
static const char *read_end(struct arena *arena, int fd)
{
    struct buf content = {.arena = arena, .limit = 2 * (size_t)TRIMMED_ABOVE};
    file_drain(fd, &content);
    const struct strings lines = str_split(arena, buf_text(&content), "\n");
    if (lines.count && !str_eq(lines.items[0], header))
        return NULL;
    struct buf end = {.arena = arena};
    for (size_t i = lines.count > HISTORY_LINES ? lines.count - HISTORY_LINES : 1; i < lines.count;
         i++)
        buf_printf(&end, "%s\n", lines.items[i]);
    return buf_text(&end);
}

static int print_lines(const void *unused)
{
    (void)unused;
    struct arena arena = {0};
    struct stat status;
    const bool is_off = str_eq(config_user(&arena, USER_CHOICES, "history"), "off");
    const int fd = is_off ? -1 : open_file(history_path(&arena), O_RDONLY, &status);
    const char *lines = fd < 0 ? "" : read_end(&arena, fd);
    fputs(lines ? lines : "", stdout);
    arena_release(&arena);
    return is_off ? HISTORY_OFF : lines ? HISTORY_ON : HISTORY_FAILED;
}

static int append_line(const void *line)
{
    struct arena arena = {0};
    struct stat status = {0};
    const char *path = history_path(&arena);
    signal(SIGXFSZ, SIG_IGN);
    if (path)
        file_make_parents(&arena, path, &(struct error){0});
    const int fd = open_file(path, O_RDWR | O_APPEND | O_CREAT, &status);
    const char *kept = fd >= 0 && status.st_size > TRIMMED_ABOVE ? read_end(&arena, fd) : "";
    if (!str_empty(kept) && ftruncate(fd, 0) == 0)
        status.st_size = 0;
    /* One write, so that chats side by side do not mix their lines. */
    const char *text = status.st_size || !kept
                           ? arena_printf(&arena, "%s\n", (const char *)line)
                           : arena_printf(&arena, "%s\n%s%s\n", header, kept, (const char *)line);
    const ssize_t written = fd >= 0 && kept ? write(fd, text, strlen(text)) : -1;
    bool is_whole = written == (ssize_t)strlen(text);
    if (!is_whole && written > 0 && ftruncate(fd, status.st_size) < 0)
        unlink(path);
    is_whole &= fd >= 0 && close(fd) == 0;
    arena_release(&arena);
    return is_whole ? HISTORY_ON : HISTORY_FAILED;
}

static int remove_file(const void *path)
{
    return !path || unlink(path) == 0 || errno == ENOENT ? HISTORY_ON : HISTORY_FAILED;
}

static enum history_state in_child(struct arena *arena, int (*call)(const void *),
                                   const void *argument, const char **output)
{
    struct task ended = run_call(arena, call, argument, PATIENCE_MS);
    if (output)
        *output = buf_text(&ended.out);
    if (ended.outcome == RUN_TIMED_OUT)
        return HISTORY_HUNG;
    return ended.outcome == RUN_EXITED && ended.exit_status <= HISTORY_FAILED
               ? (enum history_state)ended.exit_status
               : HISTORY_FAILED;
}

enum history_state history_load(struct arena *arena, struct strings *lines)
{
    const char *text = NULL;
    const enum history_state state = in_child(arena, print_lines, NULL, &text);
    const char *wish = getenv("HPCHELP_HISTORY");
    if (state != HISTORY_HUNG && !str_empty(wish) && !str_eq(wish, "on"))
        return HISTORY_OFF;
    const struct strings stored = str_split(arena, text, "\n");
    VEC_EACH (line, &stored)
        strings_add(arena, lines, unicode_printable(arena, *line));
    return state;
}

enum history_state history_append(struct arena *arena, const char *line)
{
    return in_child(arena, append_line, line, NULL);
}

bool history_remove(struct arena *arena)
{
    return in_child(arena, remove_file, history_path(arena), NULL) == HISTORY_ON;
}
