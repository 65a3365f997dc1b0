#include "pack/lint.h"

#include "base/map.h"
#include "pack/chat_file.h"
#include "pack/text_file.h"
#include "text/terms.h"

#include <string.h>
#include <unicode/uloc.h>

enum { MIN_PHRASINGS = 12, MIN_ENGLISH_PHRASINGS = 20 };

/* What must be the same in every language: variants, and blocks without their comments. */
static void outline(struct arena *arena, const struct doc *doc, struct strings *lines)
{
    if (doc->kind == DOC_VARIANT)
        strings_add(arena, lines, arena_printf(arena, "::: %s", doc->info));
    if (doc->kind == DOC_BLOCK) {
        const struct strings code = str_lines(arena, doc->text);
        VEC_EACH (line, &code) {
            const char *comment = strstr(*line, "  # ");
            const char *command =
                comment ? arena_copy(arena, *line, (size_t)(comment - *line)) : *line;
            if (!str_after(*line, "# "))
                strings_add(arena, lines, str_trim(arena, command));
        }
    }
    VEC_EACH (child, &doc->children) {
        if (doc->kind == DOC_VARIANT && child != doc->children.items)
            strings_add(arena, lines, "::: else");
        outline(arena, *child, lines);
    }
}

static void compare_translation(struct reader *reader, const struct text *english,
                                const struct text *text)
{
    const struct place place = {text->path, 0};
    struct strings wanted = {0};
    struct strings found = {0};
    outline(reader->arena, english->body, &wanted);
    outline(reader->arena, text->body, &found);
    strings_add(reader->arena, &wanted, "(the end)");
    strings_add(reader->arena, &found, "(the end)");
    for (size_t i = 0; i < wanted.count && i < found.count; i++) {
        if (!str_eq(wanted.items[i], found.items[i])) {
            reader_problem(reader, place, "commands differ: '%s' stands where en.md has '%s'",
                           found.items[i], wanted.items[i]);
            break;
        }
    }
    if (!str_eq(text->source, english->stamp))
        reader_problem(reader, place, "%s; compare the two, then run hpchelp-admin stamp on it",
                       text->source ? "en.md changed after this translation was made"
                                    : "unreviewed: no 'source' says which en.md this translates");
}

/* Any language may be written, but no reader's is `jp`. */
static void lint_language(struct reader *reader, const char *path, const char *lang)
{
    if (lang && !str_listed(uloc_getISOLanguages(), lang))
        reader_problem(reader, (struct place){path, 0},
                       "'%s' is not the ISO 639 code of a language, such as es or ja", lang);
}

static void lint_situations(struct reader *reader, const struct entry *entry)
{
    const char *path = arena_printf(reader->arena, "%s/situations.txt", entry->id);
    VEC_EACH (line, &entry->situations) {
        const char *lang = NULL;
        library_situation(reader->arena, *line, &lang);
        lint_language(reader, path, lang);
    }
}

static void lint_text(struct reader *reader, const struct entry *entry, const struct text *text)
{
    const struct place place = {text->path, 0};
    const struct text *english = entry_text(entry, "en");
    const size_t least = text == english ? MIN_ENGLISH_PHRASINGS : MIN_PHRASINGS;
    if (entry->layer == LAYER_CORE && text->phrasings.count < least)
        reader_problem(reader, place, "%zu phrasings; a core answer needs %zu",
                       text->phrasings.count, least);
    lint_language(reader, text->path, text->lang);
    if (text->is_unreviewed)
        reader_problem(reader, place, "marked as not reviewed");
    if (!text->body)
        return;
    struct buf prose = {.arena = reader->arena};
    doc_flatten(text->body, &prose, &(struct buf){.arena = reader->arena});
    if (strstr(buf_text(&prose), "**") || strchr(buf_text(&prose), '`'))
        reader_problem(reader, place, "a ** or ` is not read as markup, and would be shown");
    if (english && english->body && text != english)
        compare_translation(reader, english, text);
}

static void compare_core(struct reader *reader, const struct library *library,
                         const struct entry *entry, const struct text *text)
{
    const struct entry *core = library_find(library, LAYER_CORE, entry->id);
    const struct text *english = core ? entry_text(core, "en") : NULL;
    if (text->core && english && !str_eq(text->core, text_file_stamp(reader->arena, english)))
        reader_problem(
            reader, (struct place){text->path, 0},
            "the core text of %s changed after this was written; compare the two, then run "
            "hpchelp-admin stamp on it",
            entry->id);
}

/* A phrasing or an error message that two answers claim helps neither. */
static void claim(struct reader *reader, struct map *owners, const struct entry *entry,
                  const char *path, const struct strings *texts)
{
    VEC_EACH (text, texts) {
        const struct words words = terms_words(reader->arena, *text);
        struct map_entry *owner = map_put(owners, terms_skeleton(reader->arena, &words));
        if (!owner->value)
            owner->value = arena_strdup(reader->arena, entry->id);
        else if (!str_eq(owner->value, entry->id))
            reader_problem(reader, (struct place){path, 0}, "'%s' also leads to %s", *text,
                           (const char *)owner->value);
    }
}

void lint_library(struct reader *reader, const struct library *library,
                  const struct strings *languages)
{
    struct map owners = {.arena = reader->arena};
    chat_file_lint(reader, library, languages);
    VEC_EACH (entry, &library->entries) {
        lint_situations(reader, entry);
        const char *path = entry->texts.count ? entry->texts.items[0].path : NULL;
        if (!path)
            continue;
        const char *folder = arena_copy(reader->arena, path, (size_t)(strrchr(path, '/') - path));
        VEC_EACH (lang, languages) {
            const struct text *text = entry_text(entry, *lang);
            if (entry->layer == LAYER_CORE && (!text || !text->body))
                reader_problem(reader, (struct place){folder, 0}, "%s.md is missing", *lang);
        }
        claim(reader, &owners, entry, folder, &entry->errors);
        VEC_EACH (text, &entry->texts) {
            lint_text(reader, entry, text);
            compare_core(reader, library, entry, text);
            claim(reader, &owners, entry, text->path, &text->phrasings);
        }
    }
}
