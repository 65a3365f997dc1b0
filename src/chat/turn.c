#include "chat/turn.h"

#include "ask/ask.h"
#include "chat/walk.h"
#include "text/message.h"

#include <string.h>

enum { MAX_RELATED = 4, MAX_JOBS = 5 };

void turn_say(struct turn *turn, const struct phrase *remark)
{
    turn->session->report.layout = LAYOUT_TEXT;
    session_note(turn->session, remark);
}

int turn_run(struct turn *turn, const char *name, const char *operand)
{
    turn->session->report.layout = LAYOUT_TEXT;
    strings_add(turn->session->arena, &turn->command, name);
    if (operand)
        strings_add(turn->session->arena, &turn->command, operand);
    return 0;
}

bool turn_answer(const struct turn *turn, const char *id, struct answer *answer)
{
    struct session *session = turn->session;
    return id && kb_answer(&session->kb, id, session->report.catalog.lang,
                           session->snapshot.site.language, answer);
}

bool turn_takes_job(const struct turn *turn, const char *id)
{
    struct answer answer;
    struct buf code = {.arena = turn->session->arena};
    if (turn_answer(turn, id, &answer))
        doc_flatten(answer.text->body, &(struct buf){.arena = code.arena}, &code);
    return strstr(buf_text(&code), "<jobid>") != NULL;
}

void turn_start_menu(struct turn *turn, const struct phrase *heading)
{
    struct dialogue *dialogue = &turn->session->report.dialogue;
    turn->context.choices.count = dialogue->menu.count = 0;
    turn->context.awaited = AWAITED_NOTHING;
    dialogue->menu_heading = phrase_keep(turn->session->arena, heading);
}

void turn_offer(struct turn *turn, struct choice choice, const char *label)
{
    struct session *session = turn->session;
    const char *name = choice.kind == CHOICE_ANSWER ? choice.target : NULL;
    if (choice.kind == CHOICE_COMMAND)
        name = choice.operand ? arena_printf(session->arena, "%s %s", choice.target, choice.operand)
                              : choice.target;
    *VEC_ADD(session->arena, &turn->context.choices) = choice;
    *VEC_ADD(session->arena, &session->report.dialogue.menu) = (struct menu_item){label, name};
}

void turn_offer_answer(struct turn *turn, const char *id, const char *job)
{
    struct answer answer;
    if (!turn_answer(turn, id, &answer))
        return;
    VEC_EACH (choice, &turn->context.choices)
        if (choice->kind == CHOICE_ANSWER && str_eq(choice->target, answer.id))
            return;
    turn_offer(turn, (struct choice){CHOICE_ANSWER, answer.id, job}, answer.title);
}

/* If the answer has a walk. */
static void turn_offer_walk(struct turn *turn, const char *id)
{
    if (id && walk_exists(turn, id))
        turn_offer(turn, (struct choice){CHOICE_WALK, id, NULL},
                   message_text(&turn->session->report.catalog,
                                SAY("Go through the possible causes one by one")));
}

void turn_offer_ticket(struct turn *turn)
{
    turn_offer(turn, (struct choice){CHOICE_COMMAND, "ticket", NULL},
               message_text(&turn->session->report.catalog, SAY("Draft a ticket for support")));
}

static uint32_t checksum_of(struct arena *arena, const struct findings *findings)
{
    struct buf all = {.arena = arena};
    VEC_EACH (finding, findings)
        buf_printf(&all, "%d %s;", (*finding)->kind, (*finding)->job ? (*finding)->job : "");
    return map_hash(buf_text(&all));
}

int turn_show(struct turn *turn, const char *id, const char *job)
{
    struct report *report = &turn->session->report;
    const uint32_t said = turn->context.findings;
    struct answer answer;
    if (job && turn_answer(turn, id, &answer) &&
        (strings_has(&answer.probes, probe_names[PROBE_JOBS]) || turn_takes_job(turn, id)))
        report->dialogue.job = job;
    if (ask_show(turn->session, id) < 0)
        return -1;
    turn_observe(turn);
    if (report->dialogue.job && turn->context.findings == said) {
        report->diagnosis.findings.count = 0;
        session_note(turn->session, SAY("For job {job}:", TEXT("job", job)));
    }
    return 0;
}

static void observe_jobs(struct turn *turn)
{
    struct report *report = &turn->session->report;
    const struct diagnosis *diagnosis = &report->diagnosis;
    struct strings jobs = {0};
    if (diagnosis->inquiry.job && !diagnosis->job_is_unknown)
        strings_add(turn->session->arena, &jobs, diagnosis->inquiry.job);
    VEC_EACH (finding, &diagnosis->findings)
        if (!diagnosis->inquiry.job && (*finding)->job && jobs.count < MAX_JOBS)
            strings_add_new(turn->session->arena, &jobs, (*finding)->job);
    report->dialogue.job = diagnosis->job_is_unknown ? NULL : diagnosis->inquiry.job;
    if (jobs.count || report->status == REPORT_ANSWERED || diagnosis->job_is_unknown)
        turn->context.is_about_jobs = jobs.count > 0;
    if (jobs.count || diagnosis->job_is_unknown) {
        turn->context.jobs = jobs;
        turn->context.is_unprompted = false;
    }
    turn->context.findings = checksum_of(turn->session->arena, &diagnosis->findings);
}

static void offer_causes(struct turn *turn, const char *except)
{
    VEC_EACH (finding, &turn->session->report.diagnosis.findings)
        if ((*finding)->answer && !str_eq((*finding)->answer, except) &&
            turn->context.choices.count < MAX_RELATED &&
            ((*finding)->severity != SEVERITY_INFO || (!except && (*finding)->job)))
            turn_offer_answer(turn, (*finding)->answer, (*finding)->job);
}

static void offer_pages(struct turn *turn)
{
    const struct excerpts *pages = &turn->session->report.pages;
    VEC_EACH (page, pages)
        if (pages->role != EXCERPT_WHOLE)
            turn_offer(turn, (struct choice){CHOICE_COMMAND, "show", page->name}, page->title);
}

static void observe_page(struct turn *turn)
{
    const struct report *report = &turn->session->report;
    turn->context.subject = NULL;
    turn_start_menu(turn, SAY("See also (type a number):"));
    offer_pages(turn);
    VEC_EACH (answer, &report->answers)
        turn_offer_answer(turn, answer->id, report->dialogue.job);
}

static void observe_answer(struct turn *turn)
{
    struct arena *arena = turn->session->arena;
    const struct report *report = &turn->session->report;
    struct context *context = &turn->context;
    context->subject = report->answers.items[0].id;
    context->is_unread = false;
    strings_add_new(arena, &context->seen, context->subject);
    strings_add_new(arena, &context->read, context->subject);
    turn_start_menu(turn, SAY("See also (type a number):"));
    offer_causes(turn, context->subject);
    VEC_EACH (id, &report->related)
        if (context->choices.count < MAX_RELATED)
            turn_offer_answer(turn, *id, context_job(context));
    turn_offer_walk(turn, context->subject);
    if (report->pages.role == EXCERPT_BESIDE)
        offer_pages(turn);
}

static void observe_candidates(struct turn *turn)
{
    const struct report *report = &turn->session->report;
    turn->context.subject = NULL;
    turn_start_menu(turn, report->status == REPORT_UNSURE
                              ? SAY("I am not sure. Which of these do you mean? Type its number, "
                                    "or ask in other words.")
                              : SAY("Type a number to read one:"));
    if (report->pages.come_first)
        offer_pages(turn);
    VEC_EACH (answer, &report->answers) {
        turn_offer_answer(turn, answer->id, report->dialogue.job);
        strings_add_new(turn->session->arena, &turn->context.seen, answer->id);
    }
    if (!report->pages.come_first)
        offer_pages(turn);
    turn->context.awaited = AWAITED_CHOICE;
}

bool turn_has_subject(const struct turn *turn)
{
    const struct report *report = &turn->session->report;
    return report->error.kind == ERROR_NONE && !report->text && report->layout != LAYOUT_TEXT;
}

void turn_observe(struct turn *turn)
{
    const struct report *report = &turn->session->report;
    struct context *context = &turn->context;
    if (!turn_has_subject(turn))
        return;
    if (report->status == REPORT_NONE || report->layout == LAYOUT_TOPICS) {
        if (report->diagnosis.inquiry.job)
            observe_jobs(turn);
        turn_start_menu(turn, NULL);
        return;
    }
    observe_jobs(turn);
    context->page = report->pages.role == EXCERPT_BESIDE || report->pages.role == EXCERPT_INSTEAD
                        ? report->pages.items[0].name
                        : NULL;
    if (report->status == REPORT_UNSURE || report->layout == LAYOUT_LIST) {
        observe_candidates(turn);
    } else if (report_shows_page(report)) {
        observe_page(turn);
    } else if (report->layout == LAYOUT_ANSWER && report->answers.count) {
        observe_answer(turn);
    } else {
        turn_start_menu(turn, SAY("Type a number to read one:"));
        offer_causes(turn, NULL);
        context->subject = context->choices.count ? context->choices.items[0].target : NULL;
        context->is_unread = true;
    }
}
