#include "chat/conversation.h"

#include "ask/ask.h"
#include "ask/collect.h"
#include "ask/explain.h"
#include "ask/notices.h"
#include "base/file.h"
#include "chat/follow_up.h"
#include "chat/onward.h"
#include "chat/understand.h"
#include "chat/walk.h"
#include "kb/chat_files.h"
#include "read/secrets.h"

#include <string.h>

enum { MAX_EXAMPLES = 3, MAX_HEADLINES = 3, MAX_MENU_NUMBER = 15 };

/* An index without the words borrows those of this release. */
static struct vocabulary load_vocabulary(struct arena *arena, struct session *session)
{
    struct chat_files files = chat_files_read(&session->kb.db, "");
    if (!files.count) {
        struct kb core;
        const char *path = file_installed(session->arena, "share/hpchelp/core.db");
        if (kb_open(session->arena, path, &core, &(struct error){0}) == 0)
            files = chat_files_read(&core.db, "");
        kb_close(&core);
    }
    return vocabulary_load(arena, &files);
}

struct turn conversation_begin(struct conversation *conversation, struct session *session)
{
    if (!conversation->vocabulary.phrases.arena)
        conversation->vocabulary = load_vocabulary(&conversation->lasting, session);
    const struct turn turn = {.session = session,
                              .vocabulary = &conversation->vocabulary,
                              .context = context_copy(session->arena, &conversation->context)};
    session->report.dialogue.is_open = true;
    if (turn.context.lang && !session->lang_is_fixed)
        session_speak(session, turn.context.lang);
    return turn;
}

void conversation_keep(struct conversation *conversation, const struct turn *turn)
{
    struct context context = turn->context;
    if (!turn->is_aside || !context.lang)
        context.lang = turn->session->report.catalog.lang;
    arena_release(&conversation->memory);
    conversation->context = context_copy(&conversation->memory, &context);
}

void conversation_release(struct conversation *conversation)
{
    arena_release(&conversation->memory);
    arena_release(&conversation->lasting);
}

static void offer_examples(struct turn *turn)
{
    const char *lines = map_get(&turn->vocabulary->examples, turn->session->report.catalog.lang);
    const struct strings examples = str_split(turn->session->arena, lines, "\n");
    turn_start_menu(turn, SAY("For example (type a number):"));
    for (size_t i = 0; i < examples.count && i < MAX_EXAMPLES; i++)
        turn_offer(turn, (struct choice){CHOICE_QUESTION, examples.items[i], NULL},
                   examples.items[i]);
}

int conversation_open(struct turn *turn)
{
    struct session *session = turn->session;
    struct report *report = &session->report;
    struct findings *findings = &report->diagnosis.findings;
    collect(session,
            &(struct inquiry){.probes = BIT(PROBE_JOBS) | BIT(PROBE_ACCOUNTING) | BIT(PROBE_QUOTA),
                              .subjects = BIT(SUBJECT_WAITING) | BIT(SUBJECT_RUNNING) |
                                          BIT(SUBJECT_FAILED) | BIT(SUBJECT_QUOTA)});
    /* Many failed jobs must not crowd out a full disk. */
    struct findings urgent = {0};
    size_t on_jobs = 0;
    bool has_other = false;
    VEC_EACH (finding, findings)
        has_other |= !(*finding)->job && (*finding)->severity != SEVERITY_INFO;
    VEC_EACH (finding, findings) {
        on_jobs += (*finding)->job != NULL;
        if ((*finding)->severity != SEVERITY_INFO && urgent.count < MAX_HEADLINES &&
            !((*finding)->job && has_other && on_jobs >= MAX_HEADLINES))
            *VEC_ADD(session->arena, &urgent) = *finding;
    }
    *findings = urgent;
    report->notices = notices_active(session, session->notices, notices_cluster(session));
    report->layout = LAYOUT_JOBS;
    turn_observe(turn);
    turn->context.is_unprompted = true;
    turn->context.findings = 0; /* their fixes are still to be shown */
    turn_say(turn, SAY("Ask me about this cluster, or paste an error. I only look, and change "
                       "nothing."));
    report->dialogue.has_headlines = true;
    offer_examples(turn);
    report->dialogue.hint =
        phrase_keep(session->arena, SAY("`help` lists the commands. Ctrl-D leaves."));
    return kb_check(&session->kb, &report->error);
}

static void start_subject(struct turn *turn, const char *question)
{
    turn->context.question = question;
    turn->context.seen = (struct strings){0};
    turn->context.rejections = 0;
}

void conversation_observe(struct turn *turn, bool is_typed)
{
    if (is_typed && turn_has_subject(turn))
        start_subject(turn, NULL);
    turn_observe(turn);
}

static int ask_anew(struct turn *turn, const char *text)
{
    struct session *session = turn->session;
    const struct report *report = &session->report;
    const bool is_paste = strchr(text, '\n') != NULL;
    struct given_log *log = arena_alloc(session->arena, sizeof *log);
    *log = (struct given_log){"-", {.head = text, .head_length = strlen(text)}};
    const int explained = is_paste ? explain_if_log(session, log, true) : 0;
    if (explained < 0 || (!explained && ask_question(session, text, strlen(text)) < 0))
        return -1;
    const char *kept = arena_copy(session->arena, text, strnlen(text, QUESTION_LIMIT));
    start_subject(turn, secrets_strip(session->arena, kept));
    strings_add_new(session->arena, &turn->context.asked, turn->context.question);
    turn_observe(turn);
    /* Someone who has the error's own words is past the first checks. */
    if (!is_paste && report->status == REPORT_ANSWERED && turn->context.subject &&
        walk_exists(turn, turn->context.subject) && !understand_holds_error(session, text))
        walk_start_if_fitting(turn, text);
    return 0;
}

static int pick(struct turn *turn, size_t number)
{
    const size_t count = turn->context.choices.count;
    if (number < 1 || number > count) {
        turn_say(turn, count ? SAY("The list goes from 1 to {last}. For a job, type `job <id>`.",
                                   NUMBER("last", (int64_t)count))
                             : SAY("There is no list to pick from. For a job, type `job <id>`."));
        return 0;
    }
    const struct choice choice = turn->context.choices.items[number - 1];
    switch (choice.kind) {
    case CHOICE_ANSWER:
        return turn_show(turn, choice.target, choice.operand);
    case CHOICE_QUESTION:
        return ask_anew(turn, choice.target);
    case CHOICE_WALK:
        walk_start(turn, choice.target);
        return 0;
    default:
        return turn_run(turn, choice.target, choice.operand);
    }
}

/* "2", "number 2", "1001", "and job 1001?": 1 if it was one of these, 0 if not, or -1. */
static int hear_number(struct turn *turn, const struct utterance *utterance)
{
    static const unsigned on_job = BIT(CUE_JOB) | BIT(CUE_THAT_JOB);
    static const unsigned harmless = BIT(CUE_FILLER) | BIT(CUE_AND) | BIT(CUE_IT) | BIT(CUE_YES) |
                                     BIT(CUE_NO) | BIT(CUE_THANKS) | BIT(CUE_MORE) | BIT(CUE_MEANT);
    const char *word = utterance->content.count == 1 ? utterance->content.items[0] : "";
    int64_t number = 0;
    if (!job_id_is_valid(word) || utterance->cues & ~(on_job | harmless))
        return 0;
    const bool is_small = str_to_number(word, &number) && number <= MAX_MENU_NUMBER;
    const bool is_listed = number >= 1 && (size_t)number <= turn->context.choices.count;
    const bool is_job = utterance->cues & on_job ||
                        (!is_listed && strings_has(&turn->context.jobs, word)) ||
                        (!is_small && (utterance->continues || strlen(word) > strlen("137")));
    if (!is_job && !is_small)
        return 0;
    return (is_job ? onward_job(turn, word) : pick(turn, (size_t)number)) < 0 ? -1 : 1;
}

/* Whether the act was a reply to a walk's question, and is dealt with. */
static bool reply_to_walk(struct turn *turn, enum cue act)
{
    const enum awaited awaited = turn->context.awaited;
    const bool is_reply = act == CUE_YES || act == CUE_NO || act == CUE_UNSURE;
    if (awaited == AWAITED_CHECK && (is_reply || act == CUE_UNSOLVED || act == CUE_FILLER))
        walk_reply(turn, act);
    else if (awaited == AWAITED_OUTCOME && act != CUE_YES && (is_reply || act == CUE_UNSOLVED))
        walk_reply(turn, CUE_NO);
    else
        return false;
    return true;
}

static int close_subject(struct turn *turn, const struct phrase *remark)
{
    turn->context.awaited = AWAITED_NOTHING;
    turn_say(turn, remark);
    return 0;
}

static int hear_act(struct turn *turn, const struct utterance *utterance, enum cue act)
{
    const struct context *context = &turn->context;
    const bool is_offered = context->awaited == AWAITED_CHOICE;
    const bool has_subject =
        context->question || context->subject || context->is_about_jobs || is_offered;
    const bool is_ticket_offered = is_offered && context->choices.count == 1 &&
                                   context->choices.items[0].kind == CHOICE_COMMAND;
    if (reply_to_walk(turn, act))
        return 0;
    if (act >= CUE_FIRST && act <= CUE_FOURTH)
        return pick(turn, (size_t)(act - CUE_FIRST) + 1);
    if (act == CUE_MORE || (act == CUE_UNSURE && context->subject))
        return onward_more(turn);
    if (act == CUE_HELP || act == CUE_STAFF)
        return turn_run(turn, act == CUE_HELP ? "help" : "ticket", NULL);
    if (act == CUE_YES && is_offered && context->choices.count == 1)
        return pick(turn, 1);
    if (act == CUE_YES && is_offered) {
        turn_say(turn, SAY("Which one? Type its number."));
        return 0;
    }
    const bool is_declined = utterance->cues & BIT(CUE_THANKS) || is_ticket_offered;
    if (has_subject &&
        (act == CUE_WRONG || act == CUE_UNSOLVED || (act == CUE_NO && !is_declined))) {
        onward_rejection(turn);
        return 0;
    }
    turn->is_last = act == CUE_GOODBYE;
    if (act == CUE_GOODBYE)
        return close_subject(turn, SAY("Goodbye."));
    if (act == CUE_GREETING)
        return close_subject(turn, SAY("Hello! What can I help you with?"));
    if (act == CUE_THANKS || (act == CUE_YES && context->awaited == AWAITED_OUTCOME))
        return close_subject(turn, SAY("Glad to help. Anything else?"));
    return close_subject(turn, SAY("All right. Ask a question, or paste an error."));
}

int conversation_hear(struct turn *turn, const char *text)
{
    struct session *session = turn->session;
    session_prepare_search(session);
    const bool is_long = strlen(text) > QUESTION_LIMIT;
    const struct utterance utterance =
        understand(turn, is_long ? text : secrets_strip(session->arena, text));
    session->lang_is_fixed = true;
    enum cue act = utterance_act(&utterance);
    if (utterance.is_short && !utterance.content.count && !(utterance.cues & ~BIT(CUE_FILLER)))
        act = utterance.cues ? CUE_FILLER : CUE_HELP;
    if (act == CUE_COUNT)
        act = understand_loosely(turn, &utterance);
    if (act != CUE_COUNT)
        return hear_act(turn, &utterance, act);
    /* "Yes, it says TIMEOUT" replies to a check; "no, how do I log in?" leaves it. */
    if (turn->context.awaited == AWAITED_CHECK && utterance.reply != CUE_COUNT &&
        !(utterance.cues & (BIT(CUE_ASKING) | BIT(CUE_WRONG) | BIT(CUE_MEANT))) &&
        !strchr(utterance.rest, '?'))
        return hear_act(turn, &utterance, utterance.reply);
    int heard = hear_number(turn, &utterance);
    if (!heard && utterance.is_short && !understand_holds_error(session, text))
        heard = follow_up(turn, &utterance);
    if (heard)
        return heard < 0 ? -1 : 0;
    const unsigned openers = BIT(CUE_WRONG) | BIT(CUE_THANKS) | BIT(CUE_GREETING) | BIT(CUE_MEANT);
    return ask_anew(turn, utterance.cues & openers ? utterance.rest : text);
}

bool conversation_claims(const struct conversation *conversation, struct arena *arena,
                         const char *text)
{
    if (!conversation->vocabulary.phrases.arena || !strchr(text, ' ') || strpbrk(text, "-./"))
        return false;
    const struct utterance utterance = utterance_read(arena, &conversation->vocabulary, text, "en");
    return utterance_act(&utterance) != CUE_COUNT;
}
