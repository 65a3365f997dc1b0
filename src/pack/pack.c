#include "pack/pack.h"

#include "base/file.h"
#include "model/check.h"
#include "model/storage.h"
#include "pack/chat_file.h"
#include "pack/pattern_file.h"
#include "pack/schema.h"
#include "pack/site_file.h"
#include "pack/text_file.h"
#include "text/unicode.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
static const char id_characters[] = "abcdefghijklmnopqrstuvwxyz0123456789-";

static const struct field answer_keys[] = {
    {.name = "area", .type = FIELD_WORD},
    {.name = "mode", .type = FIELD_CHOICE, .choices = library_mode_names},
    {.name = "related", .type = FIELD_ID, .is_list = true},
    {.name = "errors", .type = FIELD_TEXT, .is_list = true},
    {.name = "error_priority", .type = FIELD_CHOICE, .choices = library_priority_names},
    {.name = "keywords", .type = FIELD_TEXT, .is_list = true},
    {.name = "probes", .type = FIELD_CHOICE, .choices = probe_names, .is_list = true},
    {.name = "findings", .type = FIELD_CHOICE, .choices = subject_names, .is_list = true},
    {.name = "aliases", .type = FIELD_WORD, .is_list = true},
    {0},
};

static struct strings list_folder(struct reader *reader, const char *folder)
{
    struct strings names = {0};
    struct error error = {0};
    if (file_list(reader->arena, folder, &names, &error) < 0)
        reader_problem(reader, (struct place){"", 0}, "%s", error.detail);
    return names;
}

static bool is_named(struct arena *arena, const char *name, const char *stem)
{
    const char *extension = str_after(unicode_fold(arena, name), stem);
    return str_eq(extension, ".yaml") || str_eq(extension, ".yml");
}

static struct strings ids_of(struct arena *arena, const struct library *library)
{
    struct strings ids = {0};
    VEC_EACH (entry, &library->entries)
        strings_add(arena, &ids, entry->id);
    return ids;
}

static void read_keys(struct reader *reader, const char *path, struct entry *entry)
{
    const char *text = reader_text(reader, path, NULL);
    if (!text)
        return;
    json_t *keys = schema_read(reader, (struct place){path, 1}, text, answer_keys);
    const struct strings patterns = entry->patterns;
    entry_from_json(reader->arena, keys, entry);
    entry->patterns = patterns;
    json_decref(keys);
}

/* All but comments and empty lines. With `as_situations`, each must name its language. */
static struct strings read_lines(struct reader *reader, const char *path, bool as_situations)
{
    struct strings kept = {0};
    const char *text = reader_text(reader, path, NULL);
    const struct strings lines = str_lines(reader->arena, text ? text : "");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = str_trim(reader->arena, lines.items[i]);
        const char *lang = NULL;
        if (!*line || *line == '#')
            continue;
        if (as_situations && !library_situation(reader->arena, line, &lang))
            reader_problem(reader, (struct place){path, i + 1},
                           "a situation starts with its language, as in 'en: '");
        strings_add(reader->arena, &kept, line);
    }
    return kept;
}

static void read_file(struct reader *reader, const char *folder, const char *name,
                      struct entry *entry)
{
    struct arena *arena = reader->arena;
    const char *path = arena_printf(arena, "%s/%s", folder, name);
    const char *folded = unicode_fold(arena, name);
    const size_t length = strspn(folded, letters);
    const char *lang = arena_copy(arena, folded, length);
    struct text text;
    if (is_named(arena, name, "answer")) {
        read_keys(reader, path, entry);
    } else if (str_eq(folded, "patterns.txt")) {
        entry->patterns = pattern_file_read(reader, path);
    } else if (str_eq(folded, "situations.txt")) {
        entry->situations = read_lines(reader, path, true);
    } else if (length >= 2 && length <= 3 && str_eq(folded + length, ".md")) {
        if (entry_text(entry, lang))
            reader_problem(reader, (struct place){path, 0}, "a second file for '%s'", lang);
        else if (text_file_read(reader, path, lang, &text))
            *VEC_ADD(arena, &entry->texts) = text;
    } else if (!str_eq(folded, "readme.md") &&
               (str_after(folded, "pattern") || str_after(folded, "situation") ||
                str_ends(folded, ".md") || str_ends(folded, "ml"))) {
        reader_problem(reader, (struct place){path, 0},
                       "would not be read: expected answer.yaml, patterns.txt, situations.txt, "
                       "or a language such as en.md");
    }
}

static void check_entry(struct reader *reader, const char *folder, const struct entry *entry,
                        const struct library *library)
{
    const struct place place = {folder, 0};
    const struct strings ids = ids_of(reader->arena, library);
    const bool is_new = !library_find(library, LAYER_CORE, entry->id);
    const bool is_own = entry->mode == MODE_OWN;
    if (entry->id[strspn(entry->id, id_characters)])
        reader_problem(reader, place, "an id may hold only small letters, digits and hyphens");
    if (is_new && !is_own)
        reader_unknown(reader, place, "core answer", entry->id, &ids);
    if (entry->layer == LAYER_CORE && !entry->area)
        reader_problem(reader, place, "answer.yaml must give an 'area'");
    bool has_body = false;
    VEC_EACH (text, &entry->texts) {
        has_body |= text->body != NULL;
        if (is_own && text->body && !text->title)
            reader_problem(reader, (struct place){text->path, 1}, "'title' is missing%s",
                           entry->layer == LAYER_CORE || !ids.count
                               ? ""
                               : arena_printf(reader->arena, "; or is this a note on '%s'?",
                                              str_nearest(entry->id, &ids)));
    }
    if (!has_body && (is_own || entry->mode == MODE_REPLACE))
        reader_problem(reader, place, "no file such as en.md holds a text");
    VEC_EACH (alias, &entry->aliases)
        if (library_find(library, LAYER_CORE, *alias) || library_find(library, LAYER_SITE, *alias))
            reader_problem(reader, place, "the alias '%s' already names another answer", *alias);
}

static void read_entry(struct reader *reader, const char *folder, const char *id, enum layer layer,
                       struct library *library)
{
    const struct entry *core = layer == LAYER_SITE ? library_find(library, LAYER_CORE, id) : NULL;
    struct entry entry = {
        .id = core ? core->id : id, .layer = layer, .mode = core ? MODE_NOTE : MODE_OWN};
    const size_t problems_before = reader->problems.count;
    const struct strings names = list_folder(reader, folder);
    bool has_keys = false;
    VEC_EACH (name, &names) {
        if (is_named(reader->arena, *name, "walk"))
            chat_file_read(reader, arena_printf(reader->arena, "%s/%s", folder, *name), entry.id,
                           layer, library);
        else
            read_file(reader, folder, *name, &entry);
        /* A walk beside nothing else must still name a core answer. */
        has_keys |= !core && is_named(reader->arena, *name, "walk");
        has_keys |= is_named(reader->arena, *name, "answer");
    }
    if (!has_keys && !entry.texts.count && !entry.patterns.count && !entry.situations.count)
        return;
    if (reader->problems.count == problems_before)
        check_entry(reader, folder, &entry, library);
    if (!entry.area && !core)
        entry.area = "site";
    *VEC_ADD(reader->arena, &library->entries) = entry;
}

static void check_references(struct reader *reader, const struct library *library)
{
    const struct strings ids = ids_of(reader->arena, library);
    VEC_EACH (reference, &reader->references)
        if (!library_find(library, LAYER_CORE, reference->id) &&
            !library_find(library, LAYER_SITE, reference->id))
            reader_unknown(reader, reference->place, "answer", reference->id, &ids);
    reader->references.count = 0;
}

static void note_documentation(struct reader *reader, const char *folder, const char *stored)
{
    json_t *site = stored ? json_loads(stored, 0, NULL) : NULL;
    const json_t *docs = json_object_get(site, "docs");
    for (size_t i = 0; i < json_array_size(docs); i++) {
        const char *path = json_get_text(reader->arena, json_array_get(docs, i), "path");
        if (path)
            strings_add(reader->arena, &reader->documentation,
                        *path == '/' ? path : arena_printf(reader->arena, "%s/%s", folder, path));
    }
    json_decref(site);
}

static bool is_documentation(const struct reader *reader, const char *folder)
{
    char real[PATH_MAX];
    char named[PATH_MAX];
    VEC_EACH (path, &reader->documentation)
        if (realpath(folder, real) && realpath(*path, named) && storage_is_under(named, real))
            return true;
    return str_ends(folder, "/docs");
}

bool pack_is_core(struct arena *arena, const char *folder)
{
    char real[PATH_MAX];
    return realpath(folder, real) && str_ends(real, "/core") &&
           !file_exists(arena_printf(arena, "%s/site.yaml", folder));
}

void pack_read(struct reader *reader, const char *folder, struct library *library)
{
    struct arena *arena = reader->arena;
    while (strlen(folder) > 1 && str_ends(folder, "/"))
        folder = arena_copy(arena, folder, strlen(folder) - 1);
    const enum layer layer = pack_is_core(arena, folder) ? LAYER_CORE : LAYER_SITE;
    const struct strings names = list_folder(reader, folder);
    bool has_site = false;
    VEC_EACH (name, &names) {
        if (is_named(arena, *name, "site")) {
            library->site = site_file_read(reader, arena_printf(arena, "%s/%s", folder, *name));
            note_documentation(reader, folder, library->site);
            has_site = true;
        }
    }
    VEC_EACH (name, &names) {
        const char *path = arena_printf(arena, "%s/%s", folder, *name);
        if (file_is_folder(path)) {
            if (!is_documentation(reader, path))
                read_entry(reader, path, *name, layer, library);
        } else if (is_named(arena, *name, "chat")) {
            chat_file_read(reader, path, NULL, layer, library);
        } else if (layer == LAYER_CORE && str_eq(*name, "off-topic.txt")) {
            library->off_topic = read_lines(reader, path, false);
        } else if (layer == LAYER_CORE && str_eq(*name, "concepts.txt")) {
            library->concepts = read_lines(reader, path, false);
        }
    }
    if (layer == LAYER_SITE && !has_site && file_is_folder(folder))
        reader_problem(reader, (struct place){folder, 0}, "not a pack: it has no site.yaml");
    check_references(reader, library);
}
