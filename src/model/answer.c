#include "model/answer.h"

static const struct text *best_text(const struct entry *entry, const char *lang,
                                    const char *site_lang)
{
    if (!entry)
        return NULL;
    const char *const wishes[] = {lang, entry->layer == LAYER_SITE ? site_lang : NULL, "en"};
    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        const struct text *text = entry_text(entry, wishes[i]);
        if (text && text->body)
            return text;
    }
    VEC_EACH (text, &entry->texts)
        if (text->body)
            return text;
    return NULL;
}

static void add_all(struct arena *arena, struct strings *list, const struct strings *more)
{
    VEC_EACH (item, more)
        strings_add_new(arena, list, *item);
}

bool answer_merge(struct arena *arena, const struct entry *core, const struct entry *site,
                  const char *lang, const char *site_lang, struct answer *answer)
{
    if (site && site->mode == MODE_HIDE)
        return false;
    const struct text *core_text = best_text(core, lang, site_lang);
    const struct text *site_text = best_text(site, lang, site_lang);
    *answer = (struct answer){.text = core_text, .title = core_text ? core_text->title : NULL};
    if (site && site->mode == MODE_NOTE) {
        answer->note = site_text;
    } else if (site_text) {
        answer->text = site_text;
        answer->title = site_text->title ? site_text->title : answer->title;
    }
    const struct entry *const layers[] = {site, core};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        if (!layers[i])
            continue;
        answer->id = layers[i]->id;
        answer->area = answer->area ? answer->area : layers[i]->area;
        add_all(arena, &answer->related, &layers[i]->related);
        add_all(arena, &answer->probes, &layers[i]->probes);
        add_all(arena, &answer->findings, &layers[i]->findings);
    }
    return answer->text && answer->title;
}
