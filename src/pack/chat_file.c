#include "pack/chat_file.h"

#include "model/check.h"
#include "model/fact.h"
#include "pack/markdown.h"
#include "pack/schema.h"

#include <string.h>

enum { LOCATING_BYTES = 24 };

static const struct field step_keys[] = {
    {.name = "ask", .type = FIELD_TEXTS, .is_required = true},
    {.name = "command", .type = FIELD_TEXT},
    {.name = "pbs_command", .type = FIELD_TEXT},
    {.name = "scheduler", .type = FIELD_CHOICE, .choices = fact_schedulers},
    {.name = "cause_if", .type = FIELD_FLAG},
    {.name = "say", .type = FIELD_TEXTS, .is_required = true},
    {.name = "answer", .type = FIELD_ID},
    {.name = "confirmed_by", .type = FIELD_FINDING, .is_list = true},
    {.name = "ruled_out_by", .type = FIELD_FINDING, .is_list = true},
    {.name = "checked_by", .type = FIELD_CHOICE, .choices = probe_names},
    {0},
};

static const struct field walk_keys[] = {
    {.name = "symptoms", .type = FIELD_TEXTS},
    {.name = "probes", .type = FIELD_CHOICE, .choices = probe_names, .is_list = true},
    {.name = "steps", .type = FIELD_MAP, .fields = step_keys, .is_list = true, .is_required = true},
    {0},
};

static const struct field on_job_keys[] = {
    {.name = "answer", .type = FIELD_ID, .is_required = true},
    {.name = "words", .type = FIELD_TEXTS, .is_required = true},
    {0},
};

static const struct field other_word_keys[] = {
    {.name = "on_job", .type = FIELD_MAP, .fields = on_job_keys, .is_list = true},
    {0},
};

struct reading {
    struct reader *reader;
    const char *content;
    struct chat_file file;
    bool has_texts;
};

/* Leaves the file only the languages that `texts` has too. */
static void note_languages(struct reading *reading, json_t *texts)
{
    struct strings kept = {0};
    const char *lang = NULL;
    json_t *text = NULL;
    json_object_foreach (texts, lang, text) {
        if (!reading->has_texts || strings_has(&reading->file.languages, lang))
            strings_add(reading->reader->arena, &kept, arena_strdup(reading->reader->arena, lang));
    }
    reading->file.languages = kept;
    reading->has_texts = true;
}

static struct place place_of(const struct reading *reading, const char *text)
{
    struct place place = {reading->file.path, 1};
    const char *found =
        memmem(reading->content, strlen(reading->content), text, strnlen(text, LOCATING_BYTES));
    for (const char *at = reading->content; found && at < found; at++)
        place.line += *at == '\n';
    return place;
}

static const char *command_markdown(struct arena *arena, const json_t *step)
{
    const char *command = json_get_text(arena, step, "command");
    const char *for_pbs = json_get_text(arena, step, "pbs_command");
    const char *block = command ? arena_printf(arena, "```sh\n%s\n```\n", command) : "";
    return for_pbs
               ? arena_printf(arena, "::: pbs\n```sh\n%s\n```\n::: else\n%s:::\n", for_pbs, block)
               : block;
}

/* Replaces each language's Markdown, followed by `tail`, with the parsed document. */
static void parse_texts(struct reading *reading, json_t *texts, const char *tail)
{
    struct arena *arena = reading->reader->arena;
    const char *lang = NULL;
    json_t *text = NULL;
    json_object_foreach (texts, lang, text) {
        const char *markdown = json_string_value(text);
        const struct doc *doc = markdown_read(reading->reader, place_of(reading, markdown),
                                              arena_printf(arena, "%s\n\n%s", markdown, tail));
        json_string_set(text, doc_encode(arena, doc));
    }
    note_languages(reading, texts);
}

static json_t *read_walk(struct reading *reading)
{
    struct reader *reader = reading->reader;
    const struct place whole = {reading->file.path, 0};
    json_t *walk = schema_read(reader, (struct place){whole.path, 1}, reading->content, walk_keys);
    const struct strings probes = json_get_texts(reader->arena, walk, "probes");
    const json_t *steps = json_object_get(walk, "steps");
    if (steps && (!json_array_size(steps) || json_array_size(steps) > WALK_MAX_STEPS))
        reader_problem(reader, whole, "a walk has from 1 to %d steps", WALK_MAX_STEPS);
    if (json_object_get(walk, "symptoms"))
        note_languages(reading, json_object_get(walk, "symptoms"));
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        const char *probe = json_get_text(reader->arena, step, "checked_by");
        const bool is_confirmable = json_object_get(step, "confirmed_by") != NULL;
        if (probe && !(strings_has(&probes, probe) && is_confirmable))
            reader_problem(reader, whole,
                           "step %zu: 'checked_by' needs 'confirmed_by', and %s under 'probes'",
                           i + 1, probe);
        else if (!probes.count && (is_confirmable || json_object_get(step, "ruled_out_by")))
            reader_problem(reader, whole, "step %zu names findings, so the walk needs 'probes'",
                           i + 1);
        parse_texts(reading, json_object_get(step, "ask"), command_markdown(reader->arena, step));
        parse_texts(reading, json_object_get(step, "say"), "");
    }
    return walk;
}

static json_t *read_words(struct reading *reading)
{
    struct field keys[CUE_COUNT + 2] = {0};
    for (size_t i = 0; i <= CUE_COUNT; i++)
        keys[i] = (struct field){.name = i < CUE_COUNT ? cue_names[i] : "examples",
                                 .type = FIELD_TEXTS,
                                 .is_required = !reading->file.is_site};
    keys[CUE_COUNT + 1].fields = other_word_keys;
    json_t *words =
        schema_read(reading->reader, (struct place){reading->file.path, 1}, reading->content, keys);
    for (const struct field *key = keys; key->name; key++)
        note_languages(reading, json_object_get(words, key->name));
    const json_t *on_job = json_object_get(words, "on_job");
    for (size_t i = 0; i < json_array_size(on_job); i++)
        note_languages(reading, json_object_get(json_array_get(on_job, i), "words"));
    return words;
}

void chat_file_read(struct reader *reader, const char *path, const char *answer, enum layer layer,
                    struct library *library)
{
    struct reading reading = {
        .reader = reader,
        .content = reader_text(reader, path, NULL),
        .file = {.answer = answer ? answer : "", .is_site = layer == LAYER_SITE, .path = path}};
    if (!reading.content)
        return;
    reading.file.json =
        json_finish(reader->arena, answer ? read_walk(&reading) : read_words(&reading));
    *VEC_ADD(reader->arena, &library->chat) = reading.file;
}

void chat_file_lint(struct reader *reader, const struct library *library,
                    const struct strings *languages)
{
    VEC_EACH (file, &library->chat)
        VEC_EACH (lang, languages)
            if (file->path && !file->is_site && !strings_has(&file->languages, *lang))
                reader_problem(reader, (struct place){file->path, 0}, "a text lacks '%s'", *lang);
}
