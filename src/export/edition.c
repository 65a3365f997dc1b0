#include "export/edition.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

static const char *const scheduler_names[] = {[SCHEDULER_SLURM] = "Slurm", [SCHEDULER_PBS] = "PBS"};

/* `cluster` is NULL where the pack describes only one. */
static bool add_audiences(struct website *web, const char *cluster)
{
    struct snapshot snapshot = {.arena = web->arena, .is_for_other = true};
    if (!site_load(web->arena, web->library->site, cluster, NULL, &snapshot.site))
        return false;
    codes_add(web->arena, &snapshot.site, &web->codes);
    const char *named = snapshot.site.scheduler;
    for (size_t i = 0; i < COUNT_OF(scheduler_names); i++) {
        if (named && strcasecmp(named, scheduler_names[i]) != 0)
            continue;
        snapshot.scheduler = (enum scheduler)i;
        const char *name = cluster ? cluster : scheduler_names[i];
        if (cluster && !named)
            name = arena_printf(web->arena, "%s, %s", cluster, scheduler_names[i]);
        *VEC_ADD(web->arena, &web->audiences) = (struct audience){name, snapshot};
    }
    return true;
}

struct standing {
    const char *id;
    size_t mentions;
};

static int by_mentions(const void *left, const void *right)
{
    const struct standing *a = left;
    const struct standing *b = right;
    if (a->mentions != b->mentions)
        return a->mentions > b->mentions ? -1 : 1;
    return strcmp(a->id, b->id);
}

/* An answer to which many others point is a basic one, and heads its list of topics. */
static struct strings ids_in_order(const struct website *web)
{
    const size_t count = web->library->entries.count;
    struct standing *standings = arena_array(web->arena, count, sizeof *standings);
    for (size_t i = 0; i < count; i++) {
        standings[i].id = web->library->entries.items[i].id;
        VEC_EACH (other, &web->library->entries)
            standings[i].mentions += strings_has(&other->related, standings[i].id);
    }
    qsort(standings, count, sizeof *standings, by_mentions);
    struct strings ids = {0};
    for (size_t i = 0; i < count; i++)
        strings_add_new(web->arena, &ids, standings[i].id);
    return ids;
}

static void add_answers(struct edition *edition, const struct strings *ids)
{
    const struct website *web = edition->web;
    VEC_EACH (id, ids) {
        struct answer answer;
        if (!answer_merge(web->arena, library_find(web->library, LAYER_CORE, *id),
                          library_find(web->library, LAYER_SITE, *id), edition->catalog.lang,
                          web->site.language, &answer))
            continue;
        *VEC_ADD(web->arena, &edition->answers) = answer;
        map_put(&edition->links, arena_printf(web->arena, "hpchelp show %s", *id))->value =
            arena_printf(web->arena, "../%s/index.html", *id);
    }
}

bool website_load(struct arena *arena, const struct library *library, struct website *web)
{
    *web = (struct website){.arena = arena, .library = library};
    if (!site_load(arena, library->site, NULL, NULL, &web->site))
        return false;
    VEC_EACH (cluster, &web->site.clusters)
        if (!add_audiences(web, *cluster))
            return false;
    if (!web->site.clusters.count && !add_audiences(web, NULL))
        return false;
    if (!web->audiences.count)
        return false;

    const char *folder = file_installed(arena, "share/hpchelp/locale");
    const struct strings languages = catalog_languages(arena, folder);
    const char *usual = strings_has(&languages, web->site.language) ? web->site.language : "en";
    VEC_EACH (lang, &languages)
        *VEC_ADD(arena, &web->editions) = (struct edition){
            .web = web, .catalog = catalog_open(arena, folder, *lang), .links.arena = arena};
    const struct strings ids = ids_in_order(web);
    VEC_EACH (edition, &web->editions) {
        if (str_eq(edition->catalog.lang, usual))
            web->usual = edition;
        add_answers(edition, &ids);
        VEC_EACH (audience, &web->audiences)
            *VEC_ADD(arena, &edition->facts) = facts_of(&edition->catalog, &audience->snapshot);
    }
    return true;
}

const struct answer *edition_answer(const struct edition *edition, const char *name)
{
    const struct entry *entry = library_find(edition->web->library, LAYER_SITE, name);
    entry = entry ? entry : library_find(edition->web->library, LAYER_CORE, name);
    VEC_EACH (answer, &edition->answers)
        if (entry && str_eq(answer->id, entry->id))
            return answer;
    return NULL;
}

struct strings website_aliases(const struct website *web, const char *id)
{
    struct strings aliases = {0};
    VEC_EACH (entry, &web->library->entries)
        if (str_eq(entry->id, id))
            VEC_EACH (alias, &entry->aliases)
                strings_add_new(web->arena, &aliases, *alias);
    return aliases;
}
