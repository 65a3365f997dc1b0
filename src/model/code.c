#include "model/code.h"

#include "model/finding.h"

static void add(struct arena *arena, struct codes *codes, struct code code)
{
    if (!codes_find(codes, code.name))
        *VEC_ADD(arena, codes) = code;
}

void codes_add(struct arena *arena, const struct site *site, struct codes *codes)
{
    for (enum finding_kind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        add(arena, codes,
            (struct code){finding_type(kind)->code, finding_type(kind)->answer, NULL});
    const char *usual = finding_type(FINDING_SITE_RULE)->answer;
    VEC_EACH (rule, &site->script_rules)
        add(arena, codes, (struct code){rule->code, rule->answer ? rule->answer : usual, rule});
}

const struct code *codes_find(const struct codes *codes, const char *name)
{
    VEC_EACH (code, codes)
        if (str_eq(code->name, name))
            return code;
    return NULL;
}

const char *code_message(const struct code *code, const char *lang)
{
    if (!code->rule)
        return NULL;
    for (size_t i = 0; i < code->rule->languages.count; i++)
        if (str_eq(code->rule->languages.items[i], lang))
            return code->rule->messages.items[i];
    return code->rule->message;
}
