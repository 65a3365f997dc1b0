#include "admin/admin.h"

#include "base/map.h"
#include "text/unicode.h"

#include <stdio.h>

/* From a thing, such as "answer scratch", to its parts; from a part to its content. */
static void put(struct map *things, const char *thing, const char *part, const char *content)
{
    struct map_entry *entry = map_put(things, thing);
    if (!entry->value) {
        entry->value = arena_alloc(things->arena, sizeof(struct map));
        ((struct map *)entry->value)->arena = things->arena;
    }
    map_put(entry->value, part)->value = arena_strdup(things->arena, content ? content : "");
}

static void put_entry(struct map *things, const struct entry *entry)
{
    struct arena *arena = things->arena;
    const char *thing = arena_printf(arena, "answer %s", entry->id);
    const char *layer = entry->layer == LAYER_CORE ? "core" : "site";
    struct buf wordings = {.arena = arena};
    buf_puts(&wordings, strings_join(arena, &entry->situations, "\n"));
    VEC_EACH (text, &entry->texts) {
        if (text->title || text->body)
            put(things, thing, arena_printf(arena, "%s text %s", layer, text->lang),
                arena_printf(arena, "%s\n%s", text->title ? text->title : "",
                             text->body ? doc_encode(arena, text->body) : ""));
        buf_puts(&wordings, strings_join(arena, &text->keywords, "\n"));
        buf_puts(&wordings, strings_join(arena, &text->phrasings, "\n"));
    }
    if (wordings.length)
        put(things, thing, arena_printf(arena, "%s phrasings", layer), buf_text(&wordings));
    put(things, thing,
        entry->mode == MODE_HIDE ? "hidden" : arena_printf(arena, "%s answer.yaml", layer),
        json_finish(arena, entry_to_json(entry)));
}

static void put_page(struct map *things, const struct site_page *page)
{
    struct arena *arena = things->arena;
    const char *thing = arena_printf(arena, "page %s", page->path);
    struct buf text = {.arena = arena};
    VEC_EACH (section, &page->sections)
        buf_printf(&text, "%s\n%s\n", section->title ? section->title : "",
                   doc_encode(arena, section->body));
    put(things, thing, "title", page->title);
    put(things, thing, "address", page->url);
    put(things, thing, arena_printf(arena, "text %s", page->lang), buf_text(&text));
}

static int read_things(const char *path, struct map *things, struct error *error)
{
    struct arena *arena = things->arena;
    struct library library = {0};
    if (admin_load_index(arena, path, &library, error) < 0)
        return -1;
    VEC_EACH (entry, &library.entries)
        put_entry(things, entry);
    VEC_EACH (page, &library.pages)
        put_page(things, page);
    json_t *site = library.site ? json_loads(library.site, 0, NULL) : NULL;
    for (void *at = json_object_iter(site); at; at = json_object_iter_next(site, at))
        put(things, "site.yaml", json_object_iter_key(at),
            json_finish(arena, json_pack("[O]", json_object_iter_value(at))));
    json_decref(site);
    return 0;
}

static struct strings keys_of_both(const struct map *a, const struct map *b)
{
    struct strings keys = {0};
    VEC_EACH (entry, &a->entries)
        strings_add(a->arena, &keys, entry->key);
    VEC_EACH (entry, &b->entries)
        if (!map_get(a, entry->key))
            strings_add(a->arena, &keys, entry->key);
    strings_sort(&keys);
    return keys;
}

/* NULL if they are the same. */
static const char *difference(const char *thing, const struct map *old, const struct map *new)
{
    if (!old || !new)
        return arena_printf(old ? old->arena : new->arena, "%s %s", old ? "removed" : "added  ",
                            thing);
    struct buf changed = {.arena = old->arena};
    const struct strings parts = keys_of_both(old, new);
    VEC_EACH (part, &parts) {
        if (str_eq(map_get(old, *part), map_get(new, *part)))
            continue;
        buf_join(&changed, ", ", *part);
        buf_puts(&changed, !map_get(old, *part) ? " (new)" : !map_get(new, *part) ? " (gone)" : "");
    }
    const bool is_overtaken = map_get(new, "site answer.yaml") &&
                              !str_eq(map_get(old, "core text en"), map_get(new, "core text en"));
    return changed.length ? arena_printf(old->arena, "changed %s: %s%s", thing, buf_text(&changed),
                                         is_overtaken ? "; reread your own text on it" : "")
                          : NULL;
}

enum admin_status admin_diff(const struct admin_call *call)
{
    if (call->operands.count != 2)
        return admin_usage("diff takes the old INDEX and the new one");
    struct map old = {.arena = call->arena};
    struct map new = {.arena = call->arena};
    struct error error = {0};
    if (read_things(call->operands.items[0], &old, &error) < 0 ||
        read_things(call->operands.items[1], &new, &error) < 0)
        return admin_fail(&error);
    enum admin_status status = ADMIN_OK;
    const struct strings things = keys_of_both(&old, &new);
    VEC_EACH (thing, &things) {
        const char *line = difference(*thing, map_get(&old, *thing), map_get(&new, *thing));
        if (line) {
            puts(unicode_printable(call->arena, line));
            status = ADMIN_PROBLEMS;
        }
    }
    if (status == ADMIN_OK)
        puts("no differences");
    return status;
}
