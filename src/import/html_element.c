#include "import/html_element.h"

#include "base/buf.h"
#include "import/html_mend.h"
#include "text/encoding.h"
#include "text/unicode.h"

#include <ctype.h>
#include <libxml/HTMLparser.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

enum { DECLARATION_REACH = 4096 };

static const char *charset_in(struct arena *arena, const char *text)
{
    const char *at = text ? strcasestr(text, "charset=") : NULL;
    if (!at)
        return NULL;
    at += strlen("charset=");
    const char *name = unicode_fold(arena, str_until(arena, at + strspn(at, "\"' "), "\"'; />"));
    /* Browsers read these as their Windows supersets, and so pages rely on that. */
    static const char *const western[] = {"iso-8859-1", "latin1", "latin-1", NULL};
    if (str_listed(western, name))
        return "windows-1252";
    const bool is_name = *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_")];
    return is_name && !str_after(name, "utf") && !strstr(name, "ascii") ? name : NULL;
}

static bool is_unicode(const char *bytes, size_t length)
{
    UErrorCode status = U_ZERO_ERROR;
    if (memchr(bytes, '\0', length))
        return true;
    u_strFromUTF8(NULL, 0, NULL, bytes, (int32_t)length, &status);
    return status != U_INVALID_CHAR_FOUND && !memmem(bytes, length, "\x1b$B", 3); /* ISO-2022-JP */
}

const char *html_decode(struct arena *arena, const char *bytes, size_t length,
                        const char *content_type, const char *lang)
{
    const char *head =
        arena_copy(arena, bytes, length < DECLARATION_REACH ? length : DECLARATION_REACH);
    /* The page's own word comes first: servers often name their default. */
    const char *charset = charset_in(arena, head);
    charset = charset ? charset : charset_in(arena, content_type);
    if (charset && !is_unicode(bytes, length)) {
        const int32_t room = 4 * (int32_t)length + 1;
        char *converted = arena_alloc(arena, (size_t)room);
        UErrorCode status = U_ZERO_ERROR;
        const int32_t used =
            ucnv_convert("UTF-8", charset, converted, room, bytes, (int32_t)length, &status);
        if (U_SUCCESS(status))
            return encoding_decode(arena, converted, (size_t)used, lang);
    }
    return encoding_decode(arena, bytes, length, lang);
}

static void add_key(struct arena *arena, struct element *element, const char *sign,
                    const char *name)
{
    if (name)
        strings_add(arena, &element->keys, arena_printf(arena, " %s%s ", sign, name));
}

static void copy_attributes(struct arena *arena, const xmlNode *node, struct element *element)
{
    for (const xmlAttr *given = node->properties; given; given = given->next) {
        const xmlChar *value = given->children ? given->children->content : NULL;
        *VEC_ADD(arena, &element->attributes) =
            (struct map_entry){arena_strdup(arena, (const char *)given->name),
                               arena_strdup(arena, value ? (const char *)value : "")};
    }
    add_key(arena, element, "", element->name);
    add_key(arena, element, "#", element_attribute(element, "id"));
    add_key(arena, element, "role=", element_attribute(element, "role"));
    add_key(arena, element, "itemprop=", element_attribute(element, "itemprop"));
    const struct strings classes = str_split(arena, element_attribute(element, "class"), " \t\n");
    VEC_EACH (class, &classes)
        add_key(arena, element, ".", *class);
}

static void copy_children(struct arena *arena, const xmlNode *node, struct element *parent)
{
    for (; node; node = node->next) {
        const bool is_text = node->type == XML_TEXT_NODE && node->content;
        if (!is_text && node->type != XML_ELEMENT_NODE)
            continue;
        struct element *element = arena_alloc(arena, sizeof *element);
        element->parent = parent;
        *VEC_ADD(arena, &parent->children) = element;
        if (is_text) {
            element->text = arena_strdup(arena, (const char *)node->content);
            for (const char *at = element->text; *at; at++)
                element->letters += (unsigned char)*at > ' ';
        } else {
            element->name = arena_strdup(arena, (const char *)node->name);
            copy_attributes(arena, node, element);
            copy_children(arena, node->children, element);
            const char *address = element_attribute(element, "href");
            if (address && !strchr(address, ':'))
                element->link_letters = element->letters;
        }
        parent->letters += element->letters;
        parent->link_letters += element->link_letters;
        if (element->height >= parent->height)
            parent->height = element->height + 1;
    }
}

static void ignore_complaint(void *context, const char *format, ...)
{
    (void)context, (void)format;
}

struct element *html_parse(struct arena *arena, const char *text)
{
    struct element *root = arena_alloc(arena, sizeof *root);
    root->name = "";
    text = html_mend(arena, text);
    xmlSetGenericErrorFunc(NULL, ignore_complaint);
    xmlDoc *document = htmlReadMemory(text, (int)strlen(text), NULL, "UTF-8",
                                      HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_NOERROR |
                                          HTML_PARSE_NOWARNING | HTML_PARSE_IGNORE_ENC);
    if (document)
        copy_children(arena, document->children, root);
    xmlFreeDoc(document);
    return root;
}

const char *element_attribute(const struct element *element, const char *name)
{
    VEC_EACH (attribute, &element->attributes)
        if (str_eq(attribute->key, name))
            return attribute->value;
    return NULL;
}

bool element_is(const struct element *element, const char *selectors)
{
    for (size_t i = 0; element && i < element->keys.count; i++)
        if (strstr(selectors, element->keys.items[i]))
            return true;
    return false;
}

struct element *element_find(const struct element *element, const char *selectors)
{
    VEC_EACH (child, &element->children) {
        struct element *found =
            element_is(*child, selectors) ? *child : element_find(*child, selectors);
        if (found)
            return found;
    }
    return NULL;
}

void element_collect(struct arena *arena, const struct element *element, const char *selectors,
                     struct elements *found)
{
    VEC_EACH (child, &element->children) {
        if (!(*child)->name)
            continue;
        if (element_is(*child, selectors))
            *VEC_ADD(arena, found) = *child;
        else
            element_collect(arena, *child, selectors, found);
    }
}

static void add_text(struct buf *text, const struct element *element)
{
    if (element->text)
        buf_puts(text, element->text);
    VEC_EACH (child, &element->children)
        add_text(text, *child);
}

char *element_text(struct arena *arena, const struct element *element)
{
    struct buf text = {.arena = arena};
    if (element)
        add_text(&text, element);
    return str_trim(arena, buf_text(&text));
}

bool element_is_heading(const struct element *element)
{
    const char *name = element->name;
    return name && name[0] == 'h' && name[1] >= '1' && name[1] <= '6' && !name[2];
}
