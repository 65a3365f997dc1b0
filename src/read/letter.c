#include "read/letter.h"

#include "base/buf.h"
#include "read/letter_marks.h"
#include "read/mail_coding.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_LINES = 4000,     /* later ones are taken for a log unseen */
    MAX_NOTE_WIDTH = 160, /* of a note above a forwarded request */
    MAX_SENTENCES = 400,
    MAX_FORWARDS = 3,
    HEADER_LINES = 5,
    MIN_WRAPPED_WIDTH = 50,
    MAX_SIGNATURE_WIDTH = 100,
};

struct reading {
    struct arena *arena;
    struct letter_marks *marks;
    struct letter letter;
    struct strings lines;
    struct buf prose, output, written, history;
    struct buf paragraph;
    size_t sentences;
    const char *forwarded; /* the text under a forwarding line */
    bool is_answer;        /* so lines with ">" are earlier mail, and not something pasted */
    bool is_forward;
    size_t generated_end; /* the line that ends what `hpchelp ticket` wrote, or 0 */
    bool in_generated;
    bool in_signature;
    bool in_disclaimer;
    bool in_fence;
    bool in_output;
};

static const char *find(const struct reading *r, enum letter_mark mark, const char *text)
{
    return letter_marks_find(r->marks, mark, text);
}

static const char *line_at(const struct reading *r, size_t at)
{
    return at < r->lines.count ? r->lines.items[at] : "";
}

static void set_subject(struct reading *r, const char *subject)
{
    const char *bare = find(r, MARK_SUBJECT_TAG, subject);
    r->letter.subject = str_trim(r->arena, bare ? bare : subject);
    r->is_answer |= find(r, MARK_IS_ANSWER, subject) != NULL;
    r->is_forward |= find(r, MARK_IS_FORWARD, subject) != NULL;
}

/* Not the dot of "P.S.", "e.g." or "no. 7". */
static bool is_full_stop(const char *start, const char *at)
{
    return *at == '.' && at[1] == ' ' && !isdigit((unsigned char)at[2]) &&
           !(at - start >= 2 && at[-2] == '.' && isalpha((unsigned char)at[-1]));
}

/* Past the next full stop, question mark or line end. */
static const char *sentence_end(const char *start)
{
    static const char *const stops[] = {"\n", "? ", "! ", "。", "？", "！"};
    const char *at = start;
    for (; *at; at++) {
        for (size_t i = 0; i < COUNT_OF(stops); i++)
            if (str_after(at, stops[i]))
                return at + strlen(stops[i]);
        if (is_full_stop(start, at))
            return at + 1;
    }
    return at;
}

static void end_paragraph(struct reading *r)
{
    struct paragraph paragraph = {0};
    for (const char *at = buf_text(&r->paragraph), *end = NULL;
         *at && r->sentences++ < MAX_SENTENCES; at = end) {
        end = sentence_end(at);
        const char *sentence = str_trim(r->arena, arena_copy(r->arena, at, (size_t)(end - at)));
        const char *rest = find(r, MARK_LEAD_IN, sentence);
        if (*sentence && !find(r, MARK_COURTESY, sentence))
            strings_add(r->arena, &paragraph.sentences, str_empty(rest) ? sentence : rest);
    }
    if (paragraph.sentences.count)
        *VEC_ADD(r->arena, &r->letter.paragraphs) = paragraph;
    buf_truncate(&r->paragraph, 0);
}

static void add_line(struct buf *buf, const char *line)
{
    buf_puts(buf, line);
    buf_putc(buf, '\n');
}

static void add_output(struct reading *r, const char *line)
{
    end_paragraph(r);
    add_line(&r->output, line);
    add_line(&r->written, line);
    r->in_output = true;
}

static bool has_words(const struct reading *r)
{
    return r->letter.paragraphs.count || r->output.length;
}

static void add_prose(struct reading *r, const char *line)
{
    add_line(&r->prose, line);
    add_line(&r->written, line);
    r->in_output = false;
    for (const char *rest; !has_words(r) && !r->paragraph.length &&
                           (rest = find(r, MARK_GREETING, line)) && rest != line;) {
        /* "Hi my job fails" has no comma, and is no greeting to someone called "my job fails". */
        if (find(r, MARK_PERSONAL, arena_copy(r->arena, line, (size_t)(rest - line))))
            break;
        line = rest;
    }
    buf_puts(&r->paragraph, line);
    /* A long line was wrapped by the mail program; a short one was ended by its writer. */
    if (*line && unicode_width(line) < MIN_WRAPPED_WIDTH)
        buf_putc(&r->paragraph, '\n');
    else if (*line && unicode_char_width(unicode_last(line)) < 2)
        buf_putc(&r->paragraph, ' ');
}

/* "From:" with more headers under it, as Outlook starts the earlier mail. */
static bool starts_headers(const struct reading *r, size_t at)
{
    if (!find(r, MARK_FROM, line_at(r, at)))
        return false;
    for (size_t i = at + 1; i < at + HEADER_LINES; i++)
        if (find(r, MARK_HEADER, line_at(r, i)) || find(r, MARK_SUBJECT, line_at(r, i)))
            return true;
    return false;
}

/* The lines that "On Monday, Ana wrote:" takes at `at`: 0, 1 or 2. */
static size_t attribution_lines(const struct reading *r, size_t at)
{
    const char *line = line_at(r, at);
    const char *next = line_at(r, at + 1);
    if (find(r, MARK_ATTRIBUTION, line))
        return 1;
    return str_ends(next, ":") && !find(r, MARK_ATTRIBUTION, next) &&
                   find(r, MARK_ATTRIBUTION, arena_printf(r->arena, "%s %s", line, next))
               ? 2
               : 0;
}

static const char *unquoted(const char *line)
{
    return *line == '>' ? line + strspn(line, "> ") : line;
}

static const char *rest_from(const struct reading *r, size_t at)
{
    struct buf rest = {.arena = r->arena};
    for (; at < r->lines.count; at++)
        add_line(&rest, unquoted(r->lines.items[at]));
    return buf_text(&rest);
}

/* Headers that were pasted with the text, and what a ticket system puts above it. */
static bool read_heading(struct reading *r, const char *line)
{
    const char *subject = find(r, MARK_SUBJECT, line);
    const char *from = find(r, MARK_FROM, line);
    if (subject)
        set_subject(r, mail_words_decode(r->arena, subject));
    if (from)
        r->letter.from = from;
    return subject || from || find(r, MARK_HEADER, line) || find(r, MARK_SYSTEM, line);
}

/* Whether the line is, or continues, a signature or a disclaimer. A log or a postscript under the
 * sender's name still counts. */
static bool read_ending(struct reading *r, size_t at, const char *text)
{
    const char *two = arena_printf(r->arena, "%s %s", text, line_at(r, at + 1));
    r->in_disclaimer |= find(r, MARK_DISCLAIMER, text) ||
                        (!r->paragraph.length && !find(r, MARK_DISCLAIMER, line_at(r, at + 1)) &&
                         find(r, MARK_DISCLAIMER, two));
    if (r->in_disclaimer || find(r, MARK_SIGNATURE, text)) {
        r->in_signature |= has_words(r) || r->paragraph.length;
        return true;
    }
    if (!r->in_signature && find(r, MARK_CLOSING, text)) {
        end_paragraph(r);
        add_line(&r->prose, text);
        /* "Thanks!" may also open a letter, or stand in the middle of one. */
        r->in_signature = has_words(r);
        return true;
    }
    const bool asks = strchr(text, '?') || strstr(text, "？");
    if (find(r, MARK_POSTSCRIPT, text) ||
        (find(r, MARK_PERSONAL, text) && (asks || unicode_width(text) > MAX_SIGNATURE_WIDTH)))
        r->in_signature = false;
    return r->in_signature;
}

static void read_own_line(struct reading *r, size_t at, const char *text)
{
    const char *line = line_at(r, at);
    const bool is_fence =
        str_after(text, "```") || str_after(text, "{code") || str_after(text, "{noformat");
    r->in_fence ^= is_fence;
    if (is_fence)
        return;
    if (!*text || !text[strspn(text, "-_=*")]) {
        end_paragraph(r);
        r->in_output = r->in_disclaimer = false;
        if (!str_eq(text, "--"))
            return;
    }
    const bool is_personal = find(r, MARK_PERSONAL, line);
    const bool is_output = r->in_fence || (!is_personal && find(r, MARK_OUTPUT, line));
    if (!is_output && read_ending(r, at, text))
        return;
    if (is_output || (r->in_output && !is_personal && !str_ends(text, "?")))
        add_output(r, line);
    else
        add_prose(r, text);
}

/* Gives the number of lines that it has read. */
static size_t read_line(struct reading *r, size_t at)
{
    const char *line = line_at(r, at);
    const char *text = str_trim(r->arena, line);
    const bool is_at_top = !has_words(r) && !r->prose.length;
    if (!r->in_generated && at < r->generated_end && find(r, MARK_ADDRESS, text) &&
        !find(r, MARK_FROM, text))
        return 1;
    /* After the user's description come fields, findings and excerpts. */
    r->in_generated =
        at <= r->generated_end && r->generated_end &&
        (r->in_generated || (at && !*line_at(r, at - 1) && find(r, MARK_FIELD, text)));
    if (at >= MAX_LINES || r->in_generated) {
        add_output(r, line);
        return 1;
    }
    if (is_at_top && read_heading(r, text))
        return 1;
    const bool has_divider = find(r, MARK_FORWARD, text) || find(r, MARK_HISTORY, text);
    if (has_divider || starts_headers(r, at)) {
        const char *rest = rest_from(r, at + has_divider);
        if (r->is_forward || find(r, MARK_FORWARD, text))
            r->forwarded = rest;
        else
            buf_puts(&r->history, rest);
        return r->lines.count;
    }
    const size_t attribution = attribution_lines(r, at);
    size_t next = at + attribution;
    while (attribution && next < r->lines.count && !*line_at(r, next))
        next++;
    r->is_answer |= attribution > 0;
    if (attribution && *line_at(r, next) != '>') {
        buf_puts(&r->history, rest_from(r, next));
        return r->lines.count;
    }
    if (attribution)
        return attribution;
    if (*line == '>' && r->is_answer && !r->in_fence) {
        end_paragraph(r);
        add_line(&r->history, unquoted(line));
    } else if (*line == '>') {
        add_output(r, unquoted(line));
    } else {
        read_own_line(r, at, text);
    }
    return 1;
}

/* Also gives the mail that is forwarded in it or with it, or NULL. */
static const struct mail *read_one(struct arena *arena, struct letter_marks *marks,
                                   const struct mail *mail, struct letter *letter)
{
    const struct buf empty = {.arena = arena};
    struct reading r = {arena,
                        marks,
                        .letter = {.from = mail->from, .unread = mail->unread},
                        str_lines(arena, mail->body),
                        empty,
                        empty,
                        empty,
                        empty,
                        empty};
    set_subject(&r, mail->subject);
    for (size_t at = 0; at < r.lines.count && at < MAX_LINES; at++)
        if (str_after(line_at(&r, at), "hpchelp ") && find(&r, MARK_PRODUCT, line_at(&r, at)))
            r.generated_end = at;
    for (size_t at = 0; at < r.lines.count;)
        at += read_line(&r, at);
    end_paragraph(&r);
    *letter = r.letter;
    letter->prose = buf_text(&r.prose);
    letter->output = buf_text(&r.output);
    letter->written = buf_text(&r.written);
    letter->history = buf_text(&r.history);
    VEC_EACH (attachment, &mail->attachments)
        *VEC_ADD(arena, &letter->attachments) = *attachment;
    if (!r.forwarded)
        return mail->forwarded;
    struct mail *inner = arena_alloc(arena, sizeof *inner);
    *inner = (struct mail){.from = "", .subject = "", .body = r.forwarded};
    return inner;
}

struct strings letter_sentences(struct arena *arena, const struct letter *letter)
{
    struct strings all = {0};
    VEC_EACH (paragraph, &letter->paragraphs)
        VEC_EACH (sentence, &paragraph->sentences)
            strings_add(arena, &all, *sentence);
    return all;
}

struct letter letter_read(struct arena *arena, const struct mail *mail)
{
    struct letter_marks *marks = letter_marks_new(arena);
    struct letter letter;
    mail = read_one(arena, marks, mail, &letter);
    for (int i = 0; mail && i < MAX_FORWARDS; i++) {
        struct letter inner;
        mail = read_one(arena, marks, mail, &inner);
        const struct strings note = letter_sentences(arena, &letter);
        const bool is_machine = letter_marks_find(marks, MARK_MACHINE, inner.from);
        const bool replaces = !is_machine && inner.paragraphs.count &&
                              unicode_width(strings_join(arena, &note, " ")) <= MAX_NOTE_WIDTH;
        struct letter *kept = replaces ? &inner : &letter;
        const struct letter *other = replaces ? &letter : &inner;
        VEC_EACH (attachment, &other->attachments)
            *VEC_ADD(arena, &kept->attachments) = *attachment;
        VEC_EACH (name, &other->unread)
            strings_add(arena, &kept->unread, *name);
        if (!*kept->subject)
            kept->subject = other->subject;
        if (replaces) {
            letter = inner;
            continue;
        }
        const char *shown = arena_printf(arena, "%s\n%s", inner.subject, inner.written);
        letter.output = arena_printf(arena, "%s%s", letter.output, shown);
        letter.written = arena_printf(arena, "%s%s", letter.written, shown);
    }
    return letter;
}
