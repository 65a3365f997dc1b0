#include "kb/corpus.h"

static void add(struct arena *arena, struct corpus *corpus, struct passage passage, enum part part,
                const char *text)
{
    passage.part = part;
    passage.text = text;
    if (!str_empty(text))
        *VEC_ADD(arena, &corpus->passages) = passage;
}

static void add_lines(struct arena *arena, struct corpus *corpus, struct passage passage,
                      const struct strings *lines)
{
    VEC_EACH (line, lines) {
        const char *text = library_situation(arena, *line, &passage.lang);
        add(arena, corpus, passage, text ? PART_SITUATION : PART_WORDS, text ? text : *line);
    }
}

static void add_entry(struct arena *arena, struct corpus *corpus, const struct entry *entry)
{
    struct passage passage = {
        .answer = corpus->ids.count - 1, .layer = entry->layer, .priority = entry->error_priority};
    if (entry->mode == MODE_OWN)
        add(arena, corpus, passage, PART_TITLE, entry->id);
    VEC_EACH (alias, &entry->aliases)
        add(arena, corpus, passage, PART_TITLE, *alias);
    VEC_EACH (keyword, &entry->keywords)
        add(arena, corpus, passage, PART_KEYWORD, *keyword);
    VEC_EACH (error, &entry->errors)
        add(arena, corpus, passage, PART_ERROR, *error);
    add_lines(arena, corpus, passage, &entry->situations);
    VEC_EACH (text, &entry->texts) {
        passage.lang = text->lang;
        add(arena, corpus, passage, PART_TITLE, text->title);
        const struct strings keywords =
            str_split(arena, strings_join(arena, &text->keywords, ","), ",");
        VEC_EACH (keyword, &keywords)
            add(arena, corpus, passage, PART_KEYWORD, *keyword);
        VEC_EACH (phrasing, &text->phrasings)
            add(arena, corpus, passage, PART_PHRASING, *phrasing);
        if (text->body) {
            struct buf prose = {.arena = arena};
            struct buf code = {.arena = arena};
            doc_flatten(text->body, &prose, &code);
            add(arena, corpus, passage, PART_PROSE, buf_text(&prose));
            add(arena, corpus, passage, PART_CODE, buf_text(&code));
        }
    }
}

static void add_ids(struct arena *arena, struct strings *ids, const struct library *library,
                    enum layer layer)
{
    struct strings more = {0};
    VEC_EACH (entry, &library->entries)
        if (entry->layer == layer && (entry->mode == MODE_OWN || entry->mode == MODE_REPLACE))
            strings_add(arena, &more, entry->id);
    strings_sort(&more);
    VEC_EACH (id, &more)
        strings_add_new(arena, ids, *id);
}

struct corpus corpus_of(struct arena *arena, const struct library *library,
                        const struct strings *numbered)
{
    struct strings ids = {0};
    strings_add(arena, &ids, "");
    VEC_EACH (id, numbered)
        strings_add_new(arena, &ids, *id);
    add_ids(arena, &ids, library, LAYER_CORE);
    add_ids(arena, &ids, library, LAYER_SITE);
    struct corpus corpus = {0};
    add_lines(arena, &corpus, (struct passage){.answer = CORPUS_OUTSIDE}, &library->off_topic);
    VEC_EACH (id, &ids) {
        const struct entry *core = library_find(library, LAYER_CORE, *id);
        const struct entry *site = library_find(library, LAYER_SITE, *id);
        strings_add(arena, &corpus.ids, *id);
        if (core)
            add_entry(arena, &corpus, core);
        if (site && site->mode != MODE_HIDE)
            add_entry(arena, &corpus, site);
    }
    return corpus;
}
