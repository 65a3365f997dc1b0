#include "pack/schema.h"

#include "base/units.h"
#include "model/finding.h"
#include "text/unicode.h"

#include <string.h>
#include <yaml.h>

/* Aliases can multiply a small file. */
enum { MAX_VALUES = 100000 };

static const char *const expectations[] = {
    [FIELD_TEXT] = "text",
    [FIELD_WORD] = "a name without spaces or quotes",
    [FIELD_ID] = "an answer's id",
    [FIELD_FINDING] = "a finding's code",
    [FIELD_LANGUAGE] = "a language code, such as pt",
    [FIELD_URL] = "an address that starts with https:// or http://",
    [FIELD_CHOICE] = "one word",
    [FIELD_FLAG] = "true or false",
    [FIELD_COUNT] = "a whole number",
    [FIELD_DURATION] = "a time with its unit, such as 30 min, 24 h, 2 days or 1-12:00:00",
    [FIELD_SIZE] = "a size with its unit, such as 500 MB or 128 GB",
    [FIELD_MAP] = "keys with values",
    [FIELD_TEXTS] = "a text under each language's code, such as 'en: ...'",
};

struct walk {
    struct reader *reader;
    struct place start;
    yaml_document_t document;
    size_t values;
};

static json_t *read_map(struct walk *walk, const yaml_node_t *node, const struct field *fields);

static struct place place_of(const struct walk *walk, yaml_mark_t mark)
{
    return (struct place){walk->start.path, walk->start.line + mark.line};
}

static const char *scalar_of(const struct walk *walk, const yaml_node_t *node)
{
    if (node->type != YAML_SCALAR_NODE)
        return NULL;
    return str_trim(walk->reader->arena, (const char *)node->data.scalar.value);
}

static json_t *read_flag(const char *folded)
{
    if (str_listed((const char *const[]){"true", "yes", "on", NULL}, folded))
        return json_true();
    return str_listed((const char *const[]){"false", "no", "off", NULL}, folded) ? json_false()
                                                                                 : NULL;
}

static json_t *read_amount(int64_t amount)
{
    return amount == UNKNOWN ? NULL : json_integer(amount);
}

static json_t *read_choice(const struct field *field, const char *folded)
{
    const json_t *flag = read_flag(folded);
    if (flag && !str_listed(field->choices, folded))
        folded = json_is_true(flag) ? "yes" : "no";
    return str_listed(field->choices, folded) ? json_string(folded) : NULL;
}

static json_t *convert(struct arena *arena, const struct field *field, const char *text)
{
    const char *folded = unicode_fold(arena, text);
    const bool is_word = !text[strcspn(text, " \t\n'\"`;&|<>()\\")] && *text != '-';
    const size_t letters = strspn(folded, "abcdefghijklmnopqrstuvwxyz");
    const int64_t count = units_parse_count(folded);
    switch (field->type) {
    case FIELD_TEXT:
        return json_string(text);
    case FIELD_WORD:
    case FIELD_ID:
    case FIELD_FINDING:
        return is_word ? json_string(text) : NULL;
    case FIELD_LANGUAGE:
        return !folded[letters] && letters >= 2 && letters <= 3 ? json_string(folded) : NULL;
    case FIELD_URL:
        return !strchr(text, ' ') && (str_after(text, "https://") || str_after(text, "http://"))
                   ? json_string(text)
                   : NULL;
    case FIELD_CHOICE:
        return read_choice(field, folded);
    case FIELD_FLAG:
        return read_flag(folded);
    case FIELD_COUNT:
        return field->max && (count > field->max || count == 0) ? NULL : read_amount(count);
    case FIELD_DURATION:
        return read_amount(units_parse_duration(folded));
    case FIELD_SIZE:
        return read_amount(units_parse_size(folded, 0));
    default:
        return NULL;
    }
}

static void report_type(struct walk *walk, struct place place, const struct field *field,
                        const char *found)
{
    struct arena *arena = walk->reader->arena;
    const char *expected = expectations[field->type];
    if (field->choices) {
        const struct strings choices = strings_of(arena, field->choices);
        expected = arena_printf(arena, "one of %s", strings_join(arena, &choices, ", "));
    } else if (field->max) {
        expected = arena_printf(arena, "%s from 1 to %lld", expected, (long long)field->max);
    }
    reader_problem(walk->reader, place, "'%s' must be %s, not %s", field->name, expected, found);
}

static json_t *read_scalar(struct walk *walk, struct place place, const struct field *field,
                           const char *text)
{
    struct reader *reader = walk->reader;
    if (field->type == FIELD_FINDING) {
        const struct strings codes = finding_codes(reader->arena);
        if (!strings_has(&codes, text))
            reader_unknown(reader, place, "finding", text, &codes);
    }
    json_t *value = convert(reader->arena, field, text);
    if (!value)
        report_type(walk, place, field, arena_printf(reader->arena, "'%s'", text));
    else if (field->type == FIELD_ID)
        *VEC_ADD(reader->arena, &reader->references) = (struct reference){text, place};
    return value;
}

static json_t *read_texts(struct walk *walk, const yaml_node_t *node)
{
    static const struct field key_field = {.name = "a key", .type = FIELD_LANGUAGE};
    json_t *texts = json_object();
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&walk->document, pair->key);
        const char *name = scalar_of(walk, key);
        const char *text = scalar_of(walk, yaml_document_get_node(&walk->document, pair->value));
        const struct place place = place_of(walk, key->start_mark);
        json_t *code = read_scalar(walk, place, &key_field, name ? name : "");
        const char *lang = json_string_value(code);
        if (lang && json_object_get(texts, lang))
            reader_problem(walk->reader, place, "'%s' is given twice", lang);
        else if (lang && str_empty(text))
            reader_problem(walk->reader, place,
                           "'%s' must be text; quote one that starts with '{' or '['", lang);
        else if (lang)
            json_object_set_new(texts, lang, json_string(text));
        json_decref(code);
    }
    return texts;
}

static json_t *read_one(struct walk *walk, const yaml_node_t *node, const struct field *field)
{
    const struct place place = place_of(walk, node->start_mark);
    if (++walk->values >= MAX_VALUES) {
        if (walk->values == MAX_VALUES)
            reader_problem(walk->reader, place, "more than %d values", MAX_VALUES);
        return NULL;
    }
    if (node->type == YAML_SCALAR_NODE)
        return read_scalar(walk, place, field, scalar_of(walk, node));
    if (node->type == YAML_MAPPING_NODE && field->type == FIELD_TEXTS)
        return read_texts(walk, node);
    if (node->type == YAML_MAPPING_NODE && field->type == FIELD_MAP)
        return read_map(walk, node, field->fields);
    report_type(walk, place, field,
                node->type == YAML_MAPPING_NODE
                    ? "a key with a value (quote a text that holds ': ')"
                    : "a list");
    return NULL;
}

static json_t *read_list(struct walk *walk, const yaml_node_t *node, const struct field *field)
{
    json_t *list = json_array();
    if (node->type == YAML_SEQUENCE_NODE) {
        for (const yaml_node_item_t *item = node->data.sequence.items.start;
             item < node->data.sequence.items.top && walk->values < MAX_VALUES; item++)
            json_array_append_new(
                list, read_one(walk, yaml_document_get_node(&walk->document, *item), field));
    } else if (node->type == YAML_SCALAR_NODE) {
        const struct strings lines = str_split(walk->reader->arena, scalar_of(walk, node), "\n");
        VEC_EACH (line, &lines)
            json_array_append_new(
                list, read_scalar(walk, place_of(walk, node->start_mark), field, *line));
    } else {
        json_array_append_new(list, read_one(walk, node, field));
    }
    return list;
}

/* The first row from `field` on that names a key, or NULL. */
static const struct field *settle(const struct field *field)
{
    while (field && !field->name)
        field = field->fields;
    return field;
}

static const struct field *find_field(struct walk *walk, struct place place,
                                      const struct field *fields, const char *key)
{
    struct strings names = {0};
    for (const struct field *field = settle(fields); field; field = settle(field + 1)) {
        if (str_eq(field->name, key))
            return field;
        strings_add(walk->reader->arena, &names, field->name);
    }
    reader_unknown(walk->reader, place, "key", key ? key : "", &names);
    return NULL;
}

static void check_required(struct reader *reader, struct place place, const struct field *fields,
                           const struct strings *given)
{
    for (const struct field *field = settle(fields); field; field = settle(field + 1))
        if (field->is_required && !strings_has(given, field->name))
            reader_problem(reader, place, "'%s' is missing", field->name);
}

static json_t *read_map(struct walk *walk, const yaml_node_t *node, const struct field *fields)
{
    json_t *object = json_object();
    struct strings given = {0};
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&walk->document, pair->key);
        const yaml_node_t *value = yaml_document_get_node(&walk->document, pair->value);
        const struct place place = place_of(walk, key->start_mark);
        const struct field *field = find_field(walk, place, fields, scalar_of(walk, key));
        const char *scalar = scalar_of(walk, value);
        if (!field || str_eq(scalar, "") || str_eq(scalar, "null"))
            continue;
        if (strings_has(&given, field->name))
            reader_problem(walk->reader, place, "'%s' is given twice", field->name);
        strings_add_new(walk->reader->arena, &given, field->name);
        json_object_set_new(object, field->name,
                            field->is_list ? read_list(walk, value, field)
                                           : read_one(walk, value, field));
    }
    check_required(walk->reader, place_of(walk, node->start_mark), fields, &given);
    return object;
}

static void report_syntax(struct walk *walk, const yaml_parser_t *parser, const char *text)
{
    yaml_mark_t mark = parser->problem_mark;
    const char *hint = "";
    if (parser->error == YAML_READER_ERROR)
        for (size_t i = 0; i < parser->problem_offset && text[i]; i++)
            mark.line += text[i] == '\n';
    else if (strstr(text, "\n\t"))
        hint = "; indent with spaces, not tabs";
    else if (parser->context && parser->context_mark.line != mark.line)
        hint = arena_printf(walk->reader->arena, ", %s that starts on line %zu", parser->context,
                            place_of(walk, parser->context_mark).line);
    reader_problem(walk->reader, place_of(walk, mark), "not valid YAML: %s%s",
                   parser->problem ? parser->problem : "unreadable", hint);
}

/* Reads the parser's next document, or gives NULL if it has none with content. */
static json_t *read_document(struct walk *walk, yaml_parser_t *parser, const char *text,
                             const struct field *fields)
{
    if (!yaml_parser_load(parser, &walk->document)) {
        report_syntax(walk, parser, text);
        return NULL;
    }
    const yaml_node_t *root = yaml_document_get_root_node(&walk->document);
    json_t *object = NULL;
    if (root && !str_eq(scalar_of(walk, root), "")) {
        const struct place place = place_of(walk, root->start_mark);
        if (!fields)
            reader_problem(walk->reader, place, "a second YAML document; remove the '---' above");
        else if (root->type == YAML_MAPPING_NODE)
            object = read_map(walk, root, fields);
        else
            reader_problem(walk->reader, place, "expected lines of 'key: value'");
    } else if (fields) {
        check_required(walk->reader, walk->start, fields, &(struct strings){0});
    }
    yaml_document_delete(&walk->document);
    return object;
}

/* The line at which the text nests too deep, or 0. libyaml's time grows with the depth squared. */
static size_t overly_nested_line(const char *text)
{
    enum { MAX_NESTING = 32 };
    yaml_parser_t parser;
    yaml_event_t event;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    size_t line = 0;
    for (int depth = 0; !line && yaml_parser_parse(&parser, &event) && event.type;) {
        depth += event.type == YAML_MAPPING_START_EVENT || event.type == YAML_SEQUENCE_START_EVENT;
        depth -= event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT;
        line = depth > MAX_NESTING ? event.start_mark.line + 1 : 0;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return line;
}

json_t *schema_read(struct reader *reader, struct place start, const char *text,
                    const struct field *fields)
{
    struct walk walk = {.reader = reader, .start = start};
    text = unicode_plain_spaces(reader->arena, text);
    const size_t line = overly_nested_line(text);
    if (line) {
        reader_problem(reader, (struct place){start.path, start.line + line - 1},
                       "nested too deep");
        return json_object();
    }
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    json_t *object = read_document(&walk, &parser, text, fields);
    if (object)
        read_document(&walk, &parser, text, NULL);
    yaml_parser_delete(&parser);
    return object ? object : json_object();
}
