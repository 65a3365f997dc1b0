#include "cli/editor.h"

#include "base/buf.h"
#include "base/run.h"
#include "chat/history.h"

#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

enum { PASTE_GAP_MS = 40, QUEUE_LIMIT = 8 * 1024 * 1024, CHUNK = 4096 };

/* readline has one state for the whole program, and so has this file. */
static struct {
    complete_fn *complete;
    void *context;
    char *locale; /* a UTF-8 one, or NULL */
    sigjmp_buf cancelled;
    struct arena *arena; /* the current turn's */
    struct strings matches;
    /* Input that was read ahead to see whether it is a paste. */
    struct arena queue_memory;
    struct buf queue;
    size_t queue_at;
    size_t typed_until; /* up to here it was found to be none */
} editor;

static const char *pending(void)
{
    return buf_text(&editor.queue) + editor.queue_at;
}

/* Queues what arrives until `patience_ms` pass without a byte. */
static void read_ahead(int patience_ms)
{
    char chunk[CHUNK];
    ssize_t got = 0;
    if (editor.queue_at == editor.queue.length) {
        arena_release(&editor.queue_memory);
        editor.queue = (struct buf){.arena = &editor.queue_memory};
        editor.queue_at = editor.typed_until = 0;
    }
    while (editor.queue.length < QUEUE_LIMIT &&
           poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, patience_ms) > 0 &&
           (got = read(STDIN_FILENO, chunk, sizeof chunk)) > 0) {
        /* A Ctrl-D that was typed while a reply was being made arrives as a NUL. */
        for (ssize_t i = 0; i < got; i++)
            buf_putc(&editor.queue, (char)(chunk[i] ? chunk[i] : CTRL('D')));
    }
}

static int at_prompt(void)
{
    read_ahead(0);
    return 0;
}

static int leave_if_cancelled(void)
{
    if (run_is_cancelled())
        siglongjmp(editor.cancelled, 1);
    return 0;
}

static int next_key(FILE *stream)
{
    leave_if_cancelled();
    return editor.queue_at < editor.queue.length
               ? (unsigned char)editor.queue.bytes[editor.queue_at++]
               : rl_getc(stream);
}

/* Whether lines that came at once are a program's output or a text, and not questions typed ahead.
 */
static bool looks_pasted(const char *text)
{
    static const char *const signs[] = {".\n", ",\n", "\n ", "\n\t", " /", "。\n", "rror", "RROR"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strstr(text, signs[i]))
            return true;
    return strpbrk(text, ":=([$#") != NULL;
}

/* For a terminal that does not mark pastes. If `key` and the input behind it continue the line as
 * one, adds them to it and gives true. `*is_ended` says whether a line break came last. */
static bool take_paste(char key, bool *is_ended)
{
    if (editor.queue_at < editor.typed_until)
        return false;
    read_ahead(0);
    if (*pending() || looks_pasted(rl_line_buffer))
        read_ahead(PASTE_GAP_MS);
    struct buf more = {.arena = editor.arena};
    const char *at = pending() + (key == '\r' && *pending() == '\n');
    buf_puts(&more, key == '\t' ? "\t" : "\n");
    for (; (unsigned char)*at >= ' ' || (*at && strchr("\t\r\n", *at)); at++)
        if (*at != '\r' || at[1] != '\n')
            buf_putc(&more, (char)(*at == '\r' ? '\n' : *at));
    const size_t end = (size_t)(at - editor.queue.bytes);
    const char *whole =
        str_trim(editor.arena, arena_printf(editor.arena, "%s%s", rl_line_buffer, buf_text(&more)));
    if (!strchr(whole, '\n') || !*str_trim(editor.arena, buf_text(&more)) || !looks_pasted(whole)) {
        editor.typed_until = end;
        return false;
    }
    editor.queue_at = end;
    *is_ended = str_ends(buf_text(&more), "\n");
    buf_truncate(&more, more.length - *is_ended);
    rl_insert_text(buf_text(&more));
    return true;
}

static int on_key(int count, int key)
{
    bool is_ended = false;
    if (!take_paste((char)key, &is_ended))
        return key == '\t' ? rl_complete(count, key) : rl_newline(count, key);
    rl_redisplay();
    return is_ended ? rl_newline(count, '\n') : 0;
}

static char *next_match(const char *word, int state)
{
    static size_t at;
    for (at = state ? at : 0; at < editor.matches.count;)
        if (str_after(editor.matches.items[at++], word))
            return strdup(editor.matches.items[at - 1]);
    return NULL;
}

static char **complete_word(const char *word, int start, int end)
{
    (void)end;
    const struct completions found =
        editor.complete(editor.context, editor.arena,
                        arena_copy(editor.arena, rl_line_buffer, (size_t)start), word);
    editor.matches = found.words;
    rl_attempted_completion_over = !found.wants_files;
    return found.wants_files ? NULL : rl_completion_matches(word, next_match);
}

/* All of hpchelp is UTF-8, whatever the user's locale says. */
static char *find_locale(void)
{
    static const char *const names[] = {"", "C.UTF-8", "en_US.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *name = setlocale(LC_CTYPE, names[i]);
        if (name && str_eq(nl_langinfo(CODESET), "UTF-8"))
            return strdup(setlocale(LC_CTYPE, NULL));
    }
    return NULL;
}

/* Sets or unsets a variable, and gives its former value. */
static const char *swap_variable(struct arena *arena, const char *name, const char *value)
{
    const char *before = getenv(name) ? arena_strdup(arena, getenv(name)) : NULL;
    if (value)
        setenv(name, value, 1);
    else
        unsetenv(name);
    return before;
}

static void on_interrupt(int number)
{
    (void)number;
    run_cancel(true);
}

void editor_start(complete_fn *complete, void *context, bool avoids_home)
{
    static const char *const settings[][2] = {{"enable-bracketed-paste", "on"},
                                              {"input-meta", "on"},
                                              {"output-meta", "on"},
                                              {"convert-meta", "off"}};
    struct arena arena = {0};
    editor.complete = complete;
    editor.context = context;
    editor.locale = find_locale();
    editor.queue.arena = &editor.queue_memory;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
    rl_readline_name = "hpchelp";
    rl_change_environment = 0;
    rl_getc_function = next_key;
    rl_signal_event_hook = leave_if_cancelled;
    rl_pre_input_hook = at_prompt;
    rl_attempted_completion_function = complete_word;
    rl_completer_word_break_characters = " \t\n\"";
    rl_completer_quote_characters = "\"";
    rl_filename_quote_characters = " '";
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        rl_variable_bind(settings[i][0], settings[i][1]);
    const char *home = swap_variable(&arena, "HOME", avoids_home ? "/" : getenv("HOME"));
    const char *locale = swap_variable(&arena, "LC_ALL", editor.locale);
    rl_initialize();
    swap_variable(&arena, "LC_ALL", locale);
    swap_variable(&arena, "HOME", home);
    for (const char *key = "\t\r\n"; *key; key++)
        rl_bind_key(*key, on_key);
    stifle_history(HISTORY_LINES);
    arena_release(&arena);
}

static const char *read_line(const char *prompt)
{
    if (sigsetjmp(editor.cancelled, 1)) {
        rl_free_line_state();
        rl_cleanup_after_signal();
        RL_UNSETSTATE((unsigned long)RL_STATE_ISEARCH | RL_STATE_NSEARCH | RL_STATE_VIMOTION |
                      RL_STATE_NUMERICARG | RL_STATE_MULTIKEY | RL_STATE_COMPLETING |
                      RL_STATE_MOREINPUT);
        editor.queue_at = editor.queue.length;
        putchar('\n');
        return "";
    }
    char *line = readline(prompt);
    char *copy = line ? arena_strdup(editor.arena, line) : NULL;
    free(line);
    return copy;
}

const char *editor_read(struct arena *arena, const char *prompt)
{
    editor.arena = arena;
    /* readline takes its locale from the variables, at each call. */
    const char *locale = swap_variable(arena, "LC_ALL", editor.locale);
    run_cancel(false);
    const char *line = read_line(prompt);
    swap_variable(arena, "LC_ALL", locale);
    return line;
}

void editor_remember(const char *line)
{
    add_history(line);
}

void editor_forget(void)
{
    clear_history();
}
