#include "ask/banner_facts.h"

#include "model/json.h"
#include "text/unicode.h"

#include <stddef.h>

enum { FORMAT = 1 };

#define FIELD(name) #name, offsetof(struct banner_facts, name)

static const struct field {
    const char *key;
    size_t offset;
    enum { FLAG, WORDS, AMOUNT } type;
} fields[] = {
    {FIELD(is_complete), FLAG},
    {FIELD(is_refused), FLAG},
    {FIELD(is_in_pilot), FLAG},
    {FIELD(knows_visits), FLAG},
    {FIELD(language_beats_locale), FLAG},
    {FIELD(saved_lang), WORDS},
    {FIELD(site_lang), WORDS},
    {FIELD(cluster), WORDS},
    {FIELD(notices), WORDS},
    {FIELD(visits.count), AMOUNT},
    {FIELD(visits.told_until), AMOUNT},
    {FIELD(history_until), AMOUNT},
};

/* Foreign text may not be UTF-8. */
static json_t *text_json(struct arena *arena, const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    return value ? value : json_string(unicode_printable(arena, text));
}

static json_t *phrase_json(struct arena *arena, const struct phrase *phrase)
{
    json_t *values = json_array();
    for (const struct value *it = phrase->values; it && it->name; it++)
        json_array_append_new(values,
                              json_pack("{ss si so}", "name", it->name, "kind", it->kind, "value",
                                        it->kind == VALUE_PHRASE ? phrase_json(arena, it->phrase)
                                        : it->kind == VALUE_TEXT ? text_json(arena, it->text)
                                                                 : json_integer(it->number)));
    return json_pack("{ss so sI so}", "source", phrase->source, "plural",
                     text_json(arena, phrase->plural_source), "count", (json_int_t)phrase->count,
                     "values", values);
}

static json_t *hint_json(struct arena *arena, const struct hint *hint)
{
    const struct finding *finding = &hint->finding;
    json_t *sentences = json_array();
    VEC_EACH (sentence, &finding->sentences)
        json_array_append_new(sentences, phrase_json(arena, *sentence));
    return json_pack("{si ss si so so so sI sI sI so}", "topic", hint->topic, "code",
                     finding_type(finding->kind)->code, "severity", finding->severity, "answer",
                     text_json(arena, finding->answer), "job", text_json(arena, finding->job),
                     "command", text_json(arena, hint->command), "ended",
                     (json_int_t)finding->ended, "checked", (json_int_t)hint->checked, "expires",
                     (json_int_t)hint->expires, "sentences", sentences);
}

const char *banner_facts_encode(struct arena *arena, const struct banner_facts *facts,
                                const char *key)
{
    json_t *hints = json_array();
    json_t *statuses = json_array();
    VEC_EACH (hint, &facts->hints)
        json_array_append_new(hints, hint_json(arena, hint));
    for (size_t i = 0; i < COUNT_OF(facts->statuses); i++)
        json_array_append_new(statuses, json_integer(facts->statuses[i]));
    json_t *object =
        json_pack("{si ss so so so}", "format", FORMAT, "key", key, "hints", hints, "statuses",
                  statuses, "hidden_answers", json_from_texts(&facts->hidden_answers));
    for (const struct field *field = fields; field < fields + COUNT_OF(fields); field++) {
        const void *at = (const char *)facts + field->offset;
        json_object_set_new(object, field->key,
                            field->type == FLAG    ? json_boolean(*(const bool *)at)
                            : field->type == WORDS ? text_json(arena, *(const char *const *)at)
                                                   : json_integer(*(const int64_t *)at));
    }
    return arena_printf(arena, "%s\n", json_finish(arena, object));
}

/* A number from 0 to below `limit`, else 0. */
static int64_t bounded(const json_t *value, int64_t limit)
{
    const int64_t number = json_integer_value(value);
    return number > 0 && number < limit ? number : 0;
}

static int64_t amount_at(const json_t *object, const char *key)
{
    return bounded(json_object_get(object, key), INT64_MAX / 2);
}

/* NULL if it is damaged. */
static const struct phrase *read_phrase(struct arena *arena, const json_t *object)
{
    const json_t *list = json_object_get(object, "values");
    struct value *values = arena_array(arena, json_array_size(list) + 1, sizeof *values);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const json_t *value = json_object_get(item, "value");
        values[i] = (struct value){
            json_get_text(arena, item, "name"),
            (enum value_kind)bounded(json_object_get(item, "kind"), VALUE_PHRASE + 1),
            json_integer_value(value), json_get_text(arena, item, "value"),
            json_is_object(value) ? read_phrase(arena, value) : NULL};
        if (values[i].kind == VALUE_PHRASE && !values[i].phrase)
            return NULL;
    }
    struct phrase *phrase = arena_alloc(arena, sizeof *phrase);
    *phrase =
        (struct phrase){json_get_text(arena, object, "source"),
                        json_get_text(arena, object, "plural"), amount_at(object, "count"), values};
    return phrase->source ? phrase : NULL;
}

static bool read_hint(struct arena *arena, const json_t *object, struct hint *hint)
{
    *hint = (struct hint){
        .topic = (enum hint_topic)bounded(json_object_get(object, "topic"), HINT_TOPICS),
        .finding = {.severity = (enum severity)bounded(json_object_get(object, "severity"),
                                                       SEVERITY_INFO + 1),
                    .answer = json_get_text(arena, object, "answer"),
                    .job = json_get_text(arena, object, "job"),
                    .ended = amount_at(object, "ended")},
        .command = json_get_text(arena, object, "command"),
        .checked = amount_at(object, "checked"),
        .expires = amount_at(object, "expires")};
    struct finding *finding = &hint->finding;
    const char *code = json_get_text(arena, object, "code");
    while (finding->kind < FINDING_KIND_COUNT && !str_eq(finding_type(finding->kind)->code, code))
        finding->kind++;
    const json_t *sentences = json_object_get(object, "sentences");
    for (size_t i = 0; i < json_array_size(sentences); i++) {
        const struct phrase *sentence = read_phrase(arena, json_array_get(sentences, i));
        if (!sentence)
            return false;
        *VEC_ADD(arena, &finding->sentences) = sentence;
    }
    return finding->kind < FINDING_KIND_COUNT && finding->sentences.count && hint->command;
}

bool banner_facts_decode(struct arena *arena, const char *text, const char *key,
                         struct banner_facts *facts)
{
    json_t *object = json_loads(text, 0, NULL);
    struct banner_facts read = {.hidden_answers = json_get_texts(arena, object, "hidden_answers")};
    bool is_sound =
        amount_at(object, "format") == FORMAT && str_eq(json_get_text(arena, object, "key"), key);
    for (const struct field *field = fields; field < fields + COUNT_OF(fields); field++) {
        void *at = (char *)&read + field->offset;
        if (field->type == FLAG)
            *(bool *)at = json_get_flag(object, field->key) == 1;
        else if (field->type == WORDS)
            *(const char **)at = json_get_text(arena, object, field->key);
        else
            *(int64_t *)at = amount_at(object, field->key);
    }
    for (size_t i = 0; i < COUNT_OF(read.statuses); i++)
        read.statuses[i] = (enum status)bounded(
            json_array_get(json_object_get(object, "statuses"), i), STATUS_TIMEOUT + 1);
    const json_t *hints = json_object_get(object, "hints");
    for (size_t i = 0; i < json_array_size(hints) && is_sound; i++)
        is_sound = read_hint(arena, json_array_get(hints, i), VEC_ADD(arena, &read.hints));
    json_decref(object);
    if (is_sound)
        *facts = read;
    return is_sound;
}

const char *banner_visits_encode(struct arena *arena, struct banner_visits visits)
{
    return arena_printf(arena, "%d %lld %lld", FORMAT, (long long)visits.count,
                        (long long)visits.told_until);
}

struct banner_visits banner_visits_merge(struct banner_visits visits, const char *text)
{
    int64_t numbers[3] = {0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (!text || !str_scan_number(&text, &numbers[i]))
            return visits;
        text = str_after(text, " ");
    }
    if (numbers[0] == FORMAT && numbers[1] > visits.count)
        visits.count = numbers[1];
    if (numbers[0] == FORMAT && numbers[2] > visits.told_until)
        visits.told_until = numbers[2];
    return visits;
}
