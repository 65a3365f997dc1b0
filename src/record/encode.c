#include "base/buf.h"
#include "base/map.h"
#include "model/json.h"
#include "read/secrets.h"
#include "record/shape.h"

#include <stdlib.h>
#include <string.h>

struct encoder {
    struct arena *arena;
    struct map cleaned; /* most texts recur in every job and node */
};

/* Each gives NULL for what a reader assumes when the key is missing. */
static json_t *encode(struct encoder *encoder, const struct member *member, const char *place);

const char *record_clean_text(struct arena *arena, const char *text)
{
    if (text && strchr(text, '\033')) /* once printable, a colour code is not known as one */
        text = secrets_strip(arena, text);
    return text ? secrets_strip(arena, shape_printable(arena, text)) : NULL;
}

static json_t *encode_text(struct encoder *encoder, const struct member *member, const char *text)
{
    if (!text)
        return NULL;
    struct map_entry *entry = map_put(&encoder->cleaned, text);
    if (!entry->value)
        entry->value = (void *)record_clean_text(encoder->arena, text);
    return member->fits && !member->fits(entry->value) ? NULL : json_string(entry->value);
}

static json_t *encode_number(const struct member *member, const char *place)
{
    const struct range *range = member->range;
    const int64_t number =
        member->size == sizeof(unsigned) ? *(const unsigned *)place : *(const int64_t *)place;
    if (number == UNLIMITED && range->may_be_unlimited)
        return json_string("unlimited");
    const bool is_told = number != range->usual && number >= range->least && number <= range->most;
    return is_told ? json_integer(number) : NULL;
}

static json_t *encode_choice(const struct choices *choices, unsigned value)
{
    const char *name = value < choices->count ? choices->names[value] : NULL;
    return json_string(name ? name : "?");
}

/* A private key spans lines, so they are searched together. */
static char *without_secrets(struct arena *arena, const struct log_lines *lines)
{
    struct buf whole = {.arena = arena};
    VEC_EACH (line, lines)
        buf_printf(&whole, "%s\n", line->text);
    const char *rest = secrets_strip(arena, buf_text(&whole));
    struct log_line *stripped = arena_array(arena, lines->count, sizeof *stripped);
    for (size_t i = 0; i < lines->count; i++) {
        stripped[i] = (struct log_line){lines->items[i].number, str_until(arena, rest, "\n")};
        rest += strlen(stripped[i].text);
        rest += *rest != '\0';
    }
    return (char *)stripped;
}

static json_t *encode_list(struct encoder *encoder, const struct member *item, const char *place)
{
    struct any_list list;
    memcpy(&list, place, sizeof list);
    if (item == log_lines_item)
        list.items = without_secrets(encoder->arena, (const struct log_lines *)place);
    json_t *array = list.count ? json_array() : NULL;
    for (size_t i = 0; i < list.count; i++) {
        json_t *value = encode(encoder, item, list.items + i * item->size);
        if (value || item->kind != MEMBER_TEXT)
            json_array_append_new(array, value ? value : json_object());
    }
    return array;
}

static void put(json_t **object, const char *key, json_t *value)
{
    if (!value)
        return;
    *object = *object ? *object : json_object();
    json_object_set_new(*object, key, value);
}

static json_t *encode(struct encoder *encoder, const struct member *member, const char *place)
{
    const struct member *inner = member->inner;
    json_t *object = NULL;
    switch (member->kind) {
    case MEMBER_FLAG:
        return *(const bool *)place ? json_true() : NULL;
    case MEMBER_NUMBER:
        return encode_number(member, place);
    case MEMBER_CHOICE:
        return encode_choice(member->choices, *(const unsigned *)place);
    case MEMBER_TEXT:
        return encode_text(encoder, member, *(const char *const *)place);
    case MEMBER_POINTER:
        return encode(encoder, inner, *(const char *const *)place);
    case MEMBER_LIST:
        return encode_list(encoder, inner, place);
    case MEMBER_ARRAY:
        for (size_t i = 0; i < member->choices->count; i++)
            put(&object, member->choices->names[i],
                encode(encoder, inner, place + i * inner->size));
        return object;
    default:
        for (; inner->key; inner++)
            put(&object, inner->key, encode(encoder, inner, place + inner->offset));
        return object;
    }
}

const char *record_encode(struct arena *arena, const struct record *record)
{
    struct arena scratch = {0};
    struct encoder encoder = {&scratch, {.arena = &scratch}};
    json_t *root = json_pack("{si}", "hpchelp_snapshot", RECORD_FORMAT);
    for (const struct member *part = record_shape; part->key; part++)
        put(&root, part->key, encode(&encoder, part, (const char *)record + part->offset));
    char *dumped = json_dumps(root, JSON_INDENT(1) | JSON_PRESERVE_ORDER);
    const char *text = arena_printf(arena, "%s\n", dumped ? dumped : "");
    free(dumped);
    json_decref(root);
    arena_release(&scratch);
    return text;
}
