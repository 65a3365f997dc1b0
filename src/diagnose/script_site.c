/* The rules that the site pack gives as data. */
#include "base/buf.h"
#include "diagnose/script.h"

#include <fnmatch.h>
#include <string.h>

enum { MAX_WRAPPED = 40 };

static bool matches_any(const struct strings *patterns, const char *text)
{
    VEC_EACH (pattern, patterns)
        if (text && fnmatch(*pattern, text, 0) == 0)
            return true;
    return false;
}

static void add_breach(struct review *r, const struct script_rule *rule, struct span span)
{
    struct finding *finding = review_add(r, FINDING_SITE_RULE, span, SAY(rule->message));
    finding->mark.code = rule->code;
    finding->answer = rule->answer;
    for (size_t i = 0; severity_names[i]; i++)
        if (str_eq(rule->severity, severity_names[i]))
            finding->severity = (enum severity)i;
}

/* The command from that word on, without the program's folder. */
static const char *text_from(struct arena *arena, const struct script_command *command,
                             size_t first)
{
    struct buf text = {.arena = arena};
    for (size_t i = first; i < command->words.count; i++) {
        const char *word = command->words.items[i].plain;
        buf_join(&text, " ", i == first && strrchr(word, '/') ? strrchr(word, '/') + 1 : word);
    }
    return buf_text(&text);
}

static struct span find_breach(struct review *r, const struct script_rule *rule,
                               const struct script_command *command)
{
    for (size_t i = command->program;
         i < command->words.count && i < MAX_WRAPPED && review_may_run(command, i); i++) {
        const char *text = text_from(r->arena, command, i);
        if (!matches_any(&rule->commands, text) || matches_any(&rule->unless, text))
            continue;
        if (!rule->arguments.count)
            return command->words.items[i].span;
        for (size_t j = i + 1; j < command->words.count; j++) {
            const char *word = command->words.items[j].plain;
            const char *value =
                strchr(word, '=') && !strstr(word, "://") ? strchr(word, '=') + 1 : word;
            if (matches_any(&rule->arguments, value) && !matches_any(&rule->except, value))
                return command->words.items[j].span;
        }
    }
    return (struct span){0};
}

void review_site_rules(struct review *r)
{
    const struct directive *start = review_value(r, "chdir");
    const char *folder =
        start && *start->value == '/' ? start->value : r->d->snapshot->submitter.folder;
    VEC_EACH (rule, &r->d->snapshot->site.script_rules) {
        if (matches_any(&rule->folders, folder))
            add_breach(r, rule, start ? start->value_span : (struct span){0});
        VEC_EACH (command, &r->script->commands) {
            const struct span span =
                rule->commands.count ? find_breach(r, rule, command) : (struct span){0};
            if (span.line)
                add_breach(r, rule, span);
        }
    }
}
