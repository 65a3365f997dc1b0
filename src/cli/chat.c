#include "cli/chat.h"

#include "ask/config.h"
#include "ask/home.h"
#include "ask/trail.h"
#include "chat/conversation.h"
#include "chat/history.h"
#include "cli/typed.h"
#include "report/wording.h"
#include "text/encoding.h"
#include "text/message.h"
#include "text/unicode.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char prompt[] = "hpchelp> ";

struct chat {
    const struct program *program;
    struct conversation conversation;
    struct typed_memory typed;
    enum history_state history;
    bool site_forbids_history;
    bool has_told_of_history;
    uint32_t last_line; /* a checksum */
    struct arena lasting;
    struct strings warnings; /* each is printed once */
    bool is_lang_chosen;     /* with `lang`, which then outweighs --lang */
    bool is_over;
};

/* With neither a message nor words, it is the opening. */
struct request {
    const char *message;
    struct strings words;
    bool is_asked_for; /* by the turn before, and not typed */
};

bool chat_is_wanted(const struct arguments *arguments)
{
    return arguments->command == cli_question && !arguments->operands.count && !arguments->json &&
           arguments->error.kind == ERROR_NONE && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static struct arguments arguments_of(const struct chat *chat, struct arena *arena,
                                     const struct strings *words)
{
    struct strings argv = {0};
    VEC_EACH (word, &chat->program->argv)
        strings_add(arena, &argv, *word);
    if (chat->is_lang_chosen)
        strings_add(arena, &argv,
                    arena_printf(arena, "--lang=%s", chat->conversation.context.lang));
    VEC_EACH (word, words)
        strings_add(arena, &argv, *word);
    strings_add(arena, &argv, NULL);
    return arguments_parse(arena, (int)argv.count - 1, argv.items);
}

static bool is_history_command(const struct strings *words)
{
    return words->count && str_eq(words->items[0], "history") &&
           (words->count == 1 ||
            (words->count == 2 &&
             str_listed((const char *const[]){"on", "off", "clear", NULL}, words->items[1])));
}

static int set_history(struct chat *chat, struct turn *turn, const char *wish)
{
    struct session *session = turn->session;
    const char *path = history_path(session->arena);
    path = path ? path : "~";
    if (str_eq(wish, "clear")) {
        editor_forget();
        turn_say(turn, history_remove(session->arena)
                           ? SAY("The history is deleted.")
                           : SAY("`{path}` could not be deleted.", TEXT("path", path)));
        return 0;
    }
    if (wish) {
        chat->history = str_eq(wish, "on") ? HISTORY_ON : HISTORY_OFF;
        if (home_save_choice(session->arena, "history", wish, &session->report.error) < 0)
            return -1;
    }
    if (chat->history == HISTORY_ON && !chat->site_forbids_history)
        turn_say(turn, SAY("What you type is kept in `{path}`, for you alone. `history off` stops "
                           "that, and `history clear` deletes it.",
                           TEXT("path", path)));
    else
        turn_say(turn, SAY("What you type is not kept. `history clear` deletes what was."));
    return 0;
}

/* A ticket from the chat tells what was asked and read in it, and is about its job. */
static int draft_ticket(const struct turn *turn, const struct strings *operands)
{
    const struct context *context = &turn->context;
    const char *job =
        operands->count ? cli_job_id(turn->session, operands->items[0]) : context_job(context);
    if (operands->count && !job)
        return cli_ticket(turn->session, operands);
    return cli_ticket_after(turn->session, job, &(struct attempts){context->asked, context->read});
}

static int run_command(struct chat *chat, struct turn *turn, const struct arguments *arguments)
{
    struct session *session = turn->session;
    const int status = arguments->command == cli_ticket
                           ? draft_ticket(turn, &arguments->operands)
                           : arguments->command(session, &arguments->operands);
    if (arguments->command == cli_lang && arguments->operands.count)
        chat->is_lang_chosen = session->lang_is_fixed;
    if (arguments->command == cli_help)
        session->report.dialogue.hint = phrase_keep(
            session->arena,
            SAY("Here you can leave out `hpchelp`. A number picks from the last list, Tab "
                "completes, `history` tells what is kept, and Ctrl-D leaves."));
    return status;
}

static int take_turn(struct chat *chat, struct turn *turn, const struct request *request,
                     const struct arguments *arguments)
{
    const struct strings *words = &request->words;
    turn->is_aside = words->count && arguments->command != cli_lang &&
                     !(request->message && !turn->session->lang_is_fixed);
    if (is_history_command(words))
        return set_history(chat, turn, words->count > 1 ? words->items[1] : NULL);
    if (request->message)
        return conversation_hear(turn, request->message);
    if (!words->count)
        return conversation_open(turn);
    const int status = run_command(chat, turn, arguments);
    conversation_observe(turn, !request->is_asked_for);
    return status;
}

static void print(struct chat *chat, struct session *session, const struct arguments *arguments)
{
    const struct strings warnings = session->warnings;
    session->warnings = (struct strings){0};
    VEC_EACH (warning, &warnings) {
        if (strings_has(&chat->warnings, *warning))
            continue;
        strings_add(&chat->lasting, &chat->warnings, arena_strdup(&chat->lasting, *warning));
        strings_add(session->arena, &session->warnings, *warning);
    }
    if (chat->history > HISTORY_OFF && !chat->has_told_of_history) {
        chat->has_told_of_history = true;
        session_note(session, SAY("(The history cannot be saved in your home directory. The chat "
                                  "goes on without it.)"));
    }
    chat->program->print(session, arguments);
}

static int do_nothing(struct session *session, const struct strings *operands)
{
    (void)session;
    (void)operands;
    return 0;
}

/* Carries out one request and prints the reply. Gives the exit status of a failure, else 0.
 * `next` gets the words of a command that is to follow. */
static int perform(struct chat *chat, struct arena *arena, const struct request *request,
                   struct strings *next)
{
    const struct arguments arguments = arguments_of(chat, arena, &request->words);
    struct arguments opening = arguments;
    opening.command = do_nothing;
    opening.needs_index = true;
    struct session session;
    struct turn turn = {0};
    int status = chat->program->run(&session, arena, &opening);
    chat->site_forbids_history = session.settings.forbids_history;
    if (status == 0) {
        turn = conversation_begin(&chat->conversation, &session);
        status = take_turn(chat, &turn, request, &arguments);
    } else if (chat->conversation.context.lang && !session.lang_is_fixed) {
        session_speak(&session, chat->conversation.context.lang);
    }
    if (run_is_cancelled()) {
        printf("\n%s\n", message_text(&session.report.catalog, SAY("Stopped.")));
        status = 0;
    } else {
        /* A language that could not be saved still holds for this chat. */
        if (status >= 0 || (turn.session && arguments.command == cli_lang))
            conversation_keep(&chat->conversation, &turn);
        print(chat, &session, &arguments);
        trail_add(&session);
        *next = turn.command;
        chat->is_over = turn.is_last;
    }
    status = status < 0 ? wording_error_type(session.report.error.kind)->exit_status : 0;
    fflush(stdout);
    clearerr(stdin); /* a command may have read it up to a Ctrl-D */
    session_close(&session);
    return status;
}

static struct request request_of(const struct chat *chat, struct arena *arena, const char *text)
{
    struct request request = {.words = typed_words(arena, text)};
    if (!request.words.count || conversation_claims(&chat->conversation, arena, text))
        return (struct request){.message = text};
    const struct arguments arguments = arguments_of(chat, arena, &request.words);
    if (arguments.command != cli_question || is_history_command(&request.words))
        return request;
    /* In a bare question, such words as --user are the user's text. */
    if (!arguments.operands.count || !(str_after(text, "hpchelp") || str_after(text, "--")))
        return (struct request){.message = text};
    request.message = strings_join(arena, &arguments.operands, " ");
    return request;
}

static void remember(struct chat *chat, struct arena *arena, const char *line)
{
    if (!history_admits(line) || map_hash(line) == chat->last_line)
        return;
    chat->last_line = map_hash(line);
    editor_remember(line);
    if (chat->history == HISTORY_ON && !chat->site_forbids_history && !str_after(line, "history "))
        chat->history = history_append(arena, line);
    if (chat->history == HISTORY_HUNG && run_is_cancelled() && !chat->has_told_of_history)
        chat->history = HISTORY_ON; /* Ctrl-C ended the wait, not the deadline */
}

static void converse(struct chat *chat, struct arena *arena)
{
    const char *line = editor_read(arena, prompt);
    if (!line) {
        putchar('\n');
        chat->is_over = true;
        return;
    }
    const char *decoded =
        encoding_decode(arena, line, strlen(line), chat->conversation.context.lang);
    line = decoded ? decoded : unicode_printable(arena, line);
    const char *text = str_trim(arena, line);
    if (!*text)
        return;
    const struct request request = request_of(chat, arena, text);
    struct request next = {.is_asked_for = true};
    remember(chat, arena, line);
    perform(chat, arena, &request, &next.words);
    if (next.words.count)
        perform(chat, arena, &next, &(struct strings){0});
    if (!chat->is_over)
        putchar('\n');
}

static void start(struct chat *chat, struct arena *arena)
{
    struct strings lines = {0};
    const bool is_forbidden = config_settings(arena, &(struct strings){0}).forbids_history;
    const enum history_state state = history_load(arena, &lines);
    chat->history = is_forbidden ? HISTORY_OFF : state;
    chat->typed.options = arguments_of(chat, &chat->lasting, &(struct strings){0}).options;
    editor_start(typed_complete, &chat->typed, state == HISTORY_HUNG);
    VEC_EACH (line, &lines)
        if (!is_forbidden)
            editor_remember(*line);
}

int chat_main(const struct program *program)
{
    struct chat chat = {.program = program};
    struct arena arena = {0};
    start(&chat, &arena);
    const int status = perform(&chat, &arena, &(struct request){0}, &(struct strings){0});
    if (status == 0)
        putchar('\n');
    while (status == 0 && !chat.is_over && !ferror(stdout)) {
        arena_release(&arena);
        converse(&chat, &arena);
        while (waitpid(-1, NULL, WNOHANG) > 0) /* children that were abandoned at a deadline */
            continue;
    }
    arena_release(&arena);
    arena_release(&chat.lasting);
    arena_release(&chat.typed.arena);
    conversation_release(&chat.conversation);
    return status;
}
