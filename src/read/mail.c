#include "read/mail.h"

#include "base/map.h"
#include "read/mail_coding.h"
#include "read/mail_html.h"
#include "text/encoding.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 8, MAX_PARTS = 64, MAX_HEADER_BYTES = 8192, MAX_BODY_BYTES = 2 * 1024 * 1024 };

/* Nobody types these, so one of them makes a text a mail. */
static const char *const transport_headers[] = {"content-type", "content-transfer-encoding",
                                                "mime-version", "received",
                                                "message-id",   "return-path"};
/* What mail programs attach by themselves. */
static const char *const bookkeeping_types[] = {"application/pgp-signature",
                                                "application/pkcs7-signature",
                                                "application/x-pkcs7-signature",
                                                "application/pgp-keys",
                                                "text/vcard",
                                                "text/x-vcard",
                                                "text/calendar",
                                                "message/delivery-status",
                                                NULL};

/* A mail or a part of one, waiting to be read. */
struct part {
    const char *raw;
    struct mail *mail; /* that it belongs to */
    size_t depth;
    bool is_whole;
    struct map headers; /* by lower-case name; raw but unfolded */
    const char *body;
    bool has_divider; /* an empty line ends the headers */
};

struct parts {
    struct part *items;
    size_t count;
};

static const char *lower(struct arena *arena, const char *text)
{
    char *copy = str_trim(arena, text);
    for (char *at = copy; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return copy;
}

static void split_headers(struct arena *arena, struct part *part)
{
    part->headers = (struct map){.arena = arena};
    const char *at = part->raw;
    for (size_t name; (name = strcspn(at, ": \t\n")) && at[name] == ':';) {
        struct map_entry *entry =
            map_put(&part->headers, lower(arena, arena_copy(arena, at, name)));
        struct buf value = {.arena = arena, .limit = MAX_HEADER_BYTES};
        at += name + 1;
        do {
            const size_t length = strcspn(at, "\n");
            buf_add(&value, at, length);
            at += length + (at[length] == '\n');
        } while (*at == ' ' || *at == '\t');
        if (!entry->value)
            entry->value = str_trim(arena, buf_text(&value));
    }
    part->has_divider = *at == '\n';
    part->body = at + part->has_divider;
}

static const char *header(const struct part *part, const char *name)
{
    const char *value = map_get(&part->headers, name);
    return value ? value : "";
}

/* The header's value without its parameters, in lower case. */
static const char *keyword(const struct part *part, const char *name)
{
    struct arena *arena = part->headers.arena;
    return lower(arena, str_until(arena, header(part, name), ";("));
}

/* NULL if it is absent. */
static const char *parameter(const struct part *part, const char *name, const char *key)
{
    struct arena *arena = part->headers.arena;
    for (const char *at = header(part, name); (at = strchr(at, ';'));) {
        at += 1 + strspn(at + 1, " \t");
        const size_t length = strcspn(at, "=; \t*");
        const char *value = at + strcspn(at, "=;");
        if (length != strlen(key) || strncasecmp(at, key, length) != 0 || *value != '=')
            continue;
        value += 1 + strspn(value + 1, " \t");
        return *value == '"' ? str_until(arena, value + 1, "\"") : str_until(arena, value, "; \t");
    }
    return NULL;
}

static const char *file_name(const struct part *part)
{
    const char *name = parameter(part, "content-disposition", "filename");
    name = name ? name : parameter(part, "content-type", "name");
    if (!name)
        return NULL;
    struct arena *arena = part->headers.arena;
    /* RFC 2231: charset'language'%xx, which is quoted-printable but for the sign. */
    const char *encoded = strstr(name, "''");
    if (!encoded)
        return mail_words_decode(arena, name);
    char *word = arena_printf(arena, "=?%s?Q?%s?=", str_until(arena, name, "'"), encoded + 2);
    for (char *at = word; (at = strchr(at, '%'));)
        *at = '=';
    return mail_words_decode(arena, word);
}

static bool is_mail(const struct part *part)
{
    for (size_t i = 0; i < COUNT_OF(transport_headers); i++)
        if (*header(part, transport_headers[i]))
            return true;
    return part->has_divider && *header(part, "from") && *header(part, "subject");
}

/* What stands between the boundary lines. A mail that was cut short lacks the last of them. */
static struct strings split_parts(struct arena *arena, const char *body, const char *boundary)
{
    struct strings found = {0};
    const char *start = NULL;
    for (const char *line = body; *line && found.count <= MAX_PARTS;) {
        const char *end = line + strcspn(line, "\n");
        const char *rest = str_after(str_after(line, "--"), boundary);
        const bool is_last = str_after(rest, "--");
        if (rest && (is_last || rest + strspn(rest, " \t") == end)) {
            if (start && line > start)
                strings_add(arena, &found, arena_copy(arena, start, (size_t)(line - start - 1)));
            if (is_last)
                return found;
            start = end + (*end == '\n');
        }
        line = end + (*end == '\n');
    }
    if (start)
        strings_add(arena, &found, start);
    return found;
}

/* Of the same text in several forms: the plain one unless it is empty, else the last. */
static const char *best_alternative(struct arena *arena, const struct strings *forms)
{
    VEC_EACH (form, forms) {
        struct part part = {.raw = *form};
        split_headers(arena, &part);
        if (str_eq(keyword(&part, "content-type"), "text/plain") && *str_trim(arena, part.body))
            return *form;
    }
    return forms->items[forms->count - 1];
}

static void add_part(struct arena *arena, struct parts *queue, struct part part, struct mail *top)
{
    if (part.depth > MAX_DEPTH || queue->count >= MAX_PARTS)
        top->is_cut = true;
    else
        *VEC_ADD(arena, queue) = part;
}

static void add_body(struct arena *arena, struct mail *mail, const char *text)
{
    mail->body = *mail->body ? arena_printf(arena, "%s\n\n%s", mail->body, text) : text;
}

static void read_leaf(struct arena *arena, const struct part *part, const char *type)
{
    const char *name = file_name(part);
    const bool is_text = !*type || str_after(type, "text/") || str_after(type, "multipart/");
    const char *text = NULL;
    if (str_listed(bookkeeping_types, type))
        return;
    if (is_text || (str_after(type, "application/") && !str_eq(type, "application/pdf"))) {
        struct buf bytes =
            mail_transfer_decode(arena, keyword(part, "content-transfer-encoding"), part->body);
        text = mail_charset_decode(arena, parameter(part, "content-type", "charset"), &bytes);
    }
    if (!text) {
        strings_add(arena, &part->mail->unread, name ? name : type);
        return;
    }
    const char *format = parameter(part, "content-type", "format");
    const char *deletion = parameter(part, "content-type", "delsp");
    if (str_eq(type, "text/html"))
        text = mail_html_text(arena, text);
    else if (format && strcasecmp(format, "flowed") == 0)
        text = mail_unflow(arena, text, deletion && strcasecmp(deletion, "yes") == 0);
    if (name || !is_text)
        *VEC_ADD(arena, &part->mail->attachments) = (struct attachment){name ? name : type, text};
    else
        add_body(arena, part->mail, text);
}

static struct mail *mail_new(struct arena *arena)
{
    struct mail *mail = arena_alloc(arena, sizeof *mail);
    *mail = (struct mail){.from = "", .subject = "", .body = ""};
    return mail;
}

/* With LF line ends, and without a byte order mark or the "From " lines of an mbox. */
static const char *normalise(struct arena *arena, const char *text)
{
    struct buf clean = {.arena = arena};
    const char *unmarked = str_after(text, "\xEF\xBB\xBF");
    for (const char *at = unmarked ? unmarked : text; *at;) {
        const size_t length = strcspn(at, "\r");
        const size_t returns = strspn(at + length, "\r");
        buf_add(&clean, at, length);
        at += length + returns;
        buf_repeat(&clean, "\n", *at == '\n' ? 0 : returns);
    }
    char *start = buf_text(&clean) + strspn(buf_text(&clean), "\n");
    char *second = strchr(start, '\n');
    struct part rest = {.raw = second ? second + 1 : ""};
    split_headers(arena, &rest);
    if (!str_after(start, "From ") || !is_mail(&rest))
        return start;
    for (const char *next = rest.raw; (next = strstr(next + 1, "\n\nFrom "));) {
        const char *after = next + 2 + strcspn(next + 2, "\n");
        struct part other = {.raw = after + (*after == '\n')};
        split_headers(arena, &other);
        if (is_mail(&other))
            return arena_copy(arena, rest.raw, (size_t)(next - rest.raw));
    }
    return rest.raw;
}

static void read_part(struct arena *arena, struct parts *queue, struct part part, struct mail *top)
{
    split_headers(arena, &part);
    if (part.is_whole) {
        part.mail->from = mail_words_decode(arena, header(&part, "from"));
        part.mail->subject = mail_words_decode(arena, header(&part, "subject"));
    }
    const char *type = keyword(&part, "content-type");
    const char *boundary = parameter(&part, "content-type", "boundary");
    const char *name = file_name(&part);
    const struct strings children = str_after(type, "multipart/") && !str_empty(boundary)
                                        ? split_parts(arena, part.body, boundary)
                                        : (struct strings){0};
    struct part child = {.mail = part.mail, .depth = part.depth + 1};
    if (children.count && str_eq(type, "multipart/alternative")) {
        child.raw = best_alternative(arena, &children);
        add_part(arena, queue, child, top);
    } else if (children.count) {
        VEC_EACH (raw, &children) {
            child.raw = *raw;
            add_part(arena, queue, child, top);
        }
    } else if ((str_eq(type, "message/rfc822") || (name && str_ends(name, ".eml"))) &&
               !part.mail->forwarded) {
        struct buf bytes =
            mail_transfer_decode(arena, keyword(&part, "content-transfer-encoding"), part.body);
        child.raw = normalise(arena, buf_text(&bytes));
        child.mail = part.mail->forwarded = mail_new(arena);
        child.is_whole = true;
        add_part(arena, queue, child, top);
    } else {
        read_leaf(arena, &part, type);
    }
}

/* The end is kept too: it holds the error of a pasted log. */
static void bound_body(struct arena *arena, struct mail *mail, struct mail *top)
{
    const size_t length = strlen(mail->body);
    if (length <= MAX_BODY_BYTES)
        return;
    const char *ends = arena_printf(arena, "%.*s\n%s", MAX_BODY_BYTES / 2, mail->body,
                                    mail->body + length - MAX_BODY_BYTES / 2);
    struct buf whole = {.arena = arena};
    for (UChar32 character; (character = unicode_next(&ends));)
        unicode_put(&whole, character);
    mail->body = buf_text(&whole);
    top->is_cut = true;
}

struct mail *mail_read(struct arena *arena, const char *bytes, size_t length)
{
    const char *raw =
        memchr(bytes, '\0', length) || str_after(bytes, "\xFF\xFE") || str_after(bytes, "\xFE\xFF")
            ? encoding_decode(arena, bytes, length, NULL)
            : arena_copy(arena, bytes, length);
    if (!raw)
        return NULL;
    struct mail *top = mail_new(arena);
    struct part whole = {.raw = normalise(arena, raw), .mail = top, .is_whole = true};
    split_headers(arena, &whole);
    struct parts queue = {0};
    if (is_mail(&whole)) {
        add_part(arena, &queue, whole, top);
    } else {
        struct buf plain = mail_transfer_decode(arena, NULL, whole.raw);
        top->body = mail_charset_decode(arena, NULL, &plain);
        if (!top->body)
            return NULL;
        if (strncasecmp(top->body, "<html", 5) == 0 || strncasecmp(top->body, "<!doctype", 9) == 0)
            top->body = mail_html_text(arena, top->body);
    }
    for (size_t i = 0; i < queue.count; i++)
        read_part(arena, &queue, queue.items[i], top);
    for (struct mail *mail = top; mail; mail = mail->forwarded)
        bound_body(arena, mail, top);
    return top;
}
