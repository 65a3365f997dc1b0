#include "report/mail.h"

#include "base/buf.h"
#include "model/ssh.h"

#include <ctype.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>

/* Neither quoted-printable nor base64 can hold "=_". */
#define BOUNDARY "=_hpchelp"

enum { MAX_LOCAL_PART = 64, WORD_BYTES = 39, BASE64_LINE_BYTES = 57, MAX_COLUMN = 72 };

bool mail_address_is_valid(const char *address)
{
    const char *at = address;
    while (at && *at && (isalnum((unsigned char)*at) || strchr("._+-", *at)))
        at++;
    return at && at > address && at - address <= MAX_LOCAL_PART && *address != '-' && *at == '@' &&
           host_is_valid(at + 1);
}

static void add_base64(struct buf *out, const char *bytes, size_t length)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < length; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < length ? (unsigned char)bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            buf_add(out, at + i <= length ? &digits[group >> (18 - 6 * i) & 63] : "=", 1);
    }
}

static void add_subject(struct buf *out, const char *subject)
{
    const size_t length = strlen(subject);
    bool is_plain = length < MAX_COLUMN && !strstr(subject, "=?");
    for (const char *at = subject; *at; at++)
        is_plain &= *at >= ' ' && *at <= '~';
    buf_puts(out, "Subject:");
    if (is_plain)
        buf_printf(out, " %s\n", subject);
    for (size_t at = 0; !is_plain && at < length;) {
        size_t size = length - at < WORD_BYTES ? length - at : WORD_BYTES;
        while (size > 1 && (subject[at + size] & 0xC0) == 0x80) /* a word holds whole characters */
            size--;
        buf_puts(out, " =?UTF-8?B?");
        add_base64(out, subject + at, size);
        buf_puts(out, "?=\n");
        at += size;
    }
}

static void add_text(struct buf *out, const char *text)
{
    buf_puts(out, "Content-Type: text/plain; charset=UTF-8\n"
                  "Content-Transfer-Encoding: quoted-printable\n\n");
    size_t line_start = out->length;
    for (const char *at = text; *at; at++) {
        if (*at != '\n' && out->length - line_start > MAX_COLUMN) {
            buf_puts(out, "=\n");
            line_start = out->length;
        }
        const bool is_plain = *at == ' '   ? at[1] && at[1] != '\n'
                              : *at == '.' ? out->length > line_start
                                           : *at > ' ' && *at <= '~' && *at != '=';
        if (is_plain || *at == '\n')
            buf_putc(out, *at);
        else
            buf_printf(out, "=%02X", (unsigned char)*at);
        line_start = *at == '\n' ? out->length : line_start;
    }
}

static void add_attachment(struct buf *out, const char *text)
{
    buf_puts(out, "Content-Type: application/json\n"
                  "Content-Disposition: attachment; filename=\"hpchelp-snapshot.json\"\n"
                  "Content-Transfer-Encoding: base64\n\n");
    const size_t length = strlen(text);
    for (size_t at = 0; at < length; at += BASE64_LINE_BYTES) {
        add_base64(out, text + at,
                   length - at < BASE64_LINE_BYTES ? length - at : BASE64_LINE_BYTES);
        buf_putc(out, '\n');
    }
}

static void add_headers(struct buf *out, const struct outgoing_mail *mail)
{
    const time_t time = (time_t)mail->time;
    struct tm local;
    char date[64];
    if (localtime_r(&time, &local) && strftime(date, sizeof date, "%a, %d %b %Y %T %z", &local))
        buf_printf(out, "Date: %s\n", date);
    unsigned long long nonce = 0;
    if (mail->from)
        buf_printf(out, "From: %s\n", mail->from);
    if (mail->from && getrandom(&nonce, sizeof nonce, GRND_NONBLOCK) > 0)
        buf_printf(out, "Message-ID: <%016llx%s>\n", nonce, strchr(mail->from, '@'));
    if (mail->reply_to)
        buf_printf(out, "Reply-To: %s\n", mail->reply_to);
    buf_printf(out, "To: %s\n", mail->to);
    add_subject(out, mail->subject);
    buf_puts(out, "User-Agent: hpchelp/" HPCHELP_VERSION "\nMIME-Version: 1.0\n");
}

const char *mail_compose(struct arena *arena, const struct outgoing_mail *mail)
{
    struct buf out = {.arena = arena};
    add_headers(&out, mail);
    if (mail->attachment)
        buf_puts(&out,
                 "Content-Type: multipart/mixed; boundary=\"" BOUNDARY "\"\n\n--" BOUNDARY "\n");
    add_text(&out, mail->body);
    if (mail->attachment) {
        buf_puts(&out, "\n--" BOUNDARY "\n");
        add_attachment(&out, mail->attachment);
        buf_puts(&out, "--" BOUNDARY "--\n");
    }
    return buf_text(&out);
}
