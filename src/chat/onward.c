#include "chat/onward.h"

#include "ask/gaps.h"
#include "kb/search.h"
#include "text/unicode.h"

enum { MAX_CANDIDATES = 3, SEARCHED = 2 * MAX_CANDIDATES };

int onward_job(struct turn *turn, const char *job)
{
    const struct context *context = &turn->context;
    if (!context->is_unread && turn_takes_job(turn, context->subject))
        return turn_show(turn, context->subject, job);
    return turn_run(turn, "job", job);
}

int onward_more(struct turn *turn)
{
    struct context *context = &turn->context;
    struct answer subject;
    if (context->page && !(context->subject && context->is_unread))
        return turn_run(turn, "show", context->page);
    if (!turn_answer(turn, context->subject, &subject)) {
        if (context_job(context))
            turn_run(turn, "job", context_job(context));
        else if (context->awaited == AWAITED_CHOICE && context->question)
            onward_rejection(turn);
        else
            turn_say(turn, SAY("About what? Ask a question, or paste an error."));
        return 0;
    }
    if (context->is_unread)
        return turn_show(turn, subject.id, context_job(context));
    VEC_EACH (id, &subject.related) {
        if (strings_has(&context->seen, *id) || !kb_is_visible(&turn->session->kb, *id))
            continue;
        session_note(turn->session, SAY("More around “{title}” (`{id}`):",
                                        TEXT("title", subject.title), TEXT("id", subject.id)));
        const struct context before = *context;
        const int status = turn_show(turn, *id, context_job(context));
        context->subject = subject.id;
        context->is_about_jobs |= before.is_about_jobs;
        return status;
    }
    turn_say(turn, SAY("That is all I have on “{title}”.", TEXT("title", subject.title)));
    turn_start_menu(turn, NULL);
    turn_offer_ticket(turn);
    return 0;
}

void onward_rejection(struct turn *turn)
{
    struct session *session = turn->session;
    struct context *context = &turn->context;
    struct answer subject = {0};
    struct matches matches = {0};
    struct strings candidates = {0};
    if (context->question)
        matches = search_question(&session->kb.db, unicode_fold(session->arena, context->question),
                                  SEARCHED);
    /* Beside a sure answer, the weakest matches are further off than its related answers. */
    VEC_EACH (id, &matches.ids)
        if (matches.confidence != CONFIDENCE_NONE &&
            (!context->subject || candidates.count < MAX_CANDIDATES))
            strings_add(session->arena, &candidates, *id);
    if (turn_answer(turn, context->subject, &subject) && context->question && !context->rejections)
        gaps_record(session, GAP_REJECTED, context->question, subject.id);
    VEC_EACH (id, &subject.related)
        strings_add_new(session->arena, &candidates, *id);
    session->report.layout = LAYOUT_TEXT;
    turn_start_menu(turn, SAY("Sorry. Is it one of these? Type its number."));
    VEC_EACH (id, &candidates) {
        if (context->rejections || context->choices.count == MAX_CANDIDATES ||
            strings_has(&context->seen, *id))
            continue;
        turn_offer_answer(turn, *id, context_job(context));
        strings_add(session->arena, &context->seen, *id);
    }
    context->rejections++;
    if (context->choices.count) {
        session->report.dialogue.hint = phrase_keep(
            session->arena, SAY("If none fits, say so, and I can draft a `ticket` for support."));
    } else {
        turn_start_menu(turn, SAY("Then I do not know. Try other words or paste the exact error, "
                                  "or let a person look at it:"));
        turn_offer_ticket(turn);
    }
    context->awaited = AWAITED_CHOICE;
}
