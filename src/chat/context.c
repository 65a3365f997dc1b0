#include "chat/context.h"

enum { MAX_SEEN = 32, MAX_READ = 8, MAX_ASKED = 3 };

static const char *copy_text(struct arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

static struct strings copy_last(struct arena *arena, const struct strings *list, size_t limit)
{
    struct strings copy = {0};
    for (size_t i = list->count > limit ? list->count - limit : 0; i < list->count; i++)
        strings_add(arena, &copy, copy_text(arena, list->items[i]));
    return copy;
}

struct context context_copy(struct arena *arena, const struct context *context)
{
    struct context copy = *context;
    copy.lang = copy_text(arena, context->lang);
    copy.question = copy_text(arena, context->question);
    copy.subject = copy_text(arena, context->subject);
    copy.page = copy_text(arena, context->page);
    copy.jobs = copy_last(arena, &context->jobs, MAX_SEEN);
    copy.seen = copy_last(arena, &context->seen, MAX_SEEN);
    copy.read = copy_last(arena, &context->read, MAX_READ);
    copy.asked = copy_last(arena, &context->asked, MAX_ASKED);
    copy.walk.answer = copy_text(arena, context->walk.answer);
    copy.choices.items = NULL;
    copy.choices.count = 0;
    VEC_EACH (choice, &context->choices)
        *VEC_ADD(arena, &copy.choices) = (struct choice){
            choice->kind, copy_text(arena, choice->target), copy_text(arena, choice->operand)};
    return copy;
}

const char *context_job(const struct context *context)
{
    return context->is_about_jobs && context->jobs.count == 1 ? context->jobs.items[0] : NULL;
}
