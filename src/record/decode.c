#include "model/json.h"
#include "record/coherence.h"
#include "record/shape.h"
#include "text/encoding.h"

#include <string.h>

/* Empty items take three bytes in a file, and up to a kilobyte here. */
enum { MAX_ITEMS = 400 * 1000, MAX_TEXT_BYTES = 1024 * 1024 };

struct decoder {
    struct arena *arena;
    size_t items;
    const char *place; /* of what was refused, from the inside out */
};

/* `value` is NULL for a missing key. How deep these go is set by the tables, not by the file. */
static bool decode(struct decoder *decoder, const struct member *member, const json_t *value,
                   char *place);

static bool refuse(struct decoder *decoder, const char *step)
{
    decoder->place =
        decoder->place ? arena_printf(decoder->arena, "%s.%s", step, decoder->place) : step;
    return false;
}

static bool decode_number(const struct member *member, const json_t *value, char *place)
{
    const struct range *range = member->range;
    int64_t number = value ? json_integer_value(value) : range->usual;
    if (range->may_be_unlimited && str_eq(json_string_value(value), "unlimited"))
        number = UNLIMITED;
    else if (value && (!json_is_integer(value) || number < range->least || number > range->most))
        return false;
    if (member->size == sizeof(unsigned))
        *(unsigned *)place = (unsigned)number;
    else
        *(int64_t *)place = number;
    return true;
}

static bool decode_choice(const struct choices *choices, const json_t *value, unsigned *place)
{
    const char *name = value ? json_string_value(value) : choices->names[0];
    for (*place = 0; name && *place < choices->count; (*place)++)
        if (str_eq(choices->names[*place], name))
            return true;
    return false;
}

static bool decode_text(struct decoder *decoder, const struct member *member, const json_t *value,
                        const char **place)
{
    if (!value)
        return !member->is_needed;
    if (!json_is_string(value) || json_string_length(value) > MAX_TEXT_BYTES)
        return false;
    *place = shape_printable(decoder->arena, json_string_value(value));
    return !member->fits || member->fits(*place);
}

static bool decode_list(struct decoder *decoder, const struct member *item, const json_t *value,
                        char *place)
{
    struct any_list list = {0};
    decoder->items += json_array_size(value);
    if ((value && !json_is_array(value)) || decoder->items > MAX_ITEMS)
        return false;
    for (; list.count < json_array_size(value); list.count++) {
        list.items = arena_extend(decoder->arena, list.items, list.count, item->size);
        if (!decode(decoder, item, json_array_get(value, list.count),
                    list.items + list.count * item->size))
            return refuse(decoder, arena_printf(decoder->arena, "%zu", list.count));
    }
    memcpy(place, &list, sizeof list);
    return true;
}

static bool decode_key(struct decoder *decoder, const struct member *member, const json_t *object,
                       const char *key, char *place)
{
    const json_t *value = json_object_get(object, key);
    return decode(decoder, member, json_is_null(value) ? NULL : value, place) ||
           refuse(decoder, key);
}

static bool decode(struct decoder *decoder, const struct member *member, const json_t *value,
                   char *place)
{
    const struct member *inner = member->inner;
    bool is_sound = !value || json_is_object(value);
    switch (member->kind) {
    case MEMBER_FLAG:
        *(bool *)place = json_is_true(value);
        return !value || json_is_boolean(value);
    case MEMBER_NUMBER:
        return decode_number(member, value, place);
    case MEMBER_CHOICE:
        return decode_choice(member->choices, value, (unsigned *)place);
    case MEMBER_TEXT:
        return decode_text(decoder, member, value, (const char **)place);
    case MEMBER_POINTER:
        *(char **)place = arena_alloc(decoder->arena, inner->size);
        return decode(decoder, inner, value, *(char **)place);
    case MEMBER_LIST:
        return decode_list(decoder, inner, value, place);
    case MEMBER_ARRAY:
        for (size_t i = 0; is_sound && i < member->choices->count; i++)
            is_sound = decode_key(decoder, inner, value, member->choices->names[i],
                                  place + i * inner->size);
        return is_sound;
    default:
        for (; is_sound && inner->key; inner++)
            is_sound = decode_key(decoder, inner, value, inner->key, place + inner->offset);
        return is_sound;
    }
}

/* What is wrong, or NULL. */
static const char *decode_root(struct arena *arena, const json_t *root, struct record *record)
{
    static const struct member whole = {.kind = MEMBER_STRUCT, .inner = record_shape};
    struct decoder decoder = {.arena = arena};
    *record = (struct record){.snapshot.arena = arena};
    if (!decode(&decoder, &whole, root, (char *)record))
        return arena_printf(arena, "bad or missing value at %s", decoder.place);
    const char *part = coherence_fault(&record->snapshot);
    return part ? arena_printf(arena, "incomplete %s", part) : NULL;
}

int record_decode(struct arena *arena, const char *name, const char *bytes, size_t length,
                  struct record *record, struct error *error)
{
    if (length > RECORD_SIZE_LIMIT)
        return error_set(error, ERROR_SNAPSHOT_DAMAGED, "%s: larger than %d bytes", name,
                         RECORD_SIZE_LIMIT);
    json_error_t syntax;
    json_t *root = json_loadb(bytes, length, 0, &syntax);
    /* An editor or a mail program may have saved it in another encoding. */
    const char *text = root ? NULL : encoding_decode(arena, bytes, length, NULL);
    if (text)
        root = json_loads(text, 0, &syntax);
    const int64_t format = json_get_amount(root, "hpchelp_snapshot");
    const char *fault = "it was not written by hpchelp ticket --save";
    if (!root && text && strstr(text, "\"hpchelp_snapshot\""))
        fault = arena_printf(arena, "it is cut short or damaged at line %d", syntax.line);
    else if (format == RECORD_FORMAT)
        fault = decode_root(arena, root, record);
    json_decref(root);
    if (format > RECORD_FORMAT)
        return error_set(error, ERROR_SNAPSHOT_NEWER, "%s", name);
    return fault ? error_set(error, ERROR_SNAPSHOT_DAMAGED, "%s: %s", name, fault) : 0;
}

void record_overlay_site(struct site *site, const struct site *recorded)
{
    for (const struct member *member = site_shape; member->key; member++)
        memcpy((char *)site + member->offset, (const char *)recorded + member->offset,
               member->size);
}
