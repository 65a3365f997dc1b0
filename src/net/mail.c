/* One message to an SMTP relay that takes mail from this host without a login. */
#include "base/file.h"
#include "net/net.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS, URL, FROM, TO, OPERAND_COUNT };

struct upload {
    const char *rest;
    size_t length;
};

static size_t give(char *into, size_t size, size_t count, void *context)
{
    struct upload *upload = context;
    const size_t length = size * count < upload->length ? size * count : upload->length;
    memcpy(into, upload->rest, length);
    *upload = (struct upload){upload->rest + length, upload->length - length};
    return length;
}

/* libcurl tells only the code of a refusal, and the server's words say what to do about it. */
static size_t keep_refusal(const char *line, size_t size, size_t count, void *context)
{
    struct buf *refusal = context;
    if (size && count && (*line == '4' || *line == '5') && !refusal->length)
        buf_add(refusal, line, size * count);
    return size * count;
}

static bool read_message(struct arena *arena, struct upload *upload)
{
    struct buf given = {.arena = arena};
    struct buf message = {.arena = arena};
    const bool is_read = file_drain(STDIN_FILENO, &given) == 0;
    for (const char *at = buf_text(&given); *at; at++) {
        if (*at == '\n')
            buf_putc(&message, '\r');
        buf_putc(&message, *at);
    }
    *upload = (struct upload){buf_text(&message), message.length};
    return is_read && message.length && !message.overflow;
}

int net_mail(struct arena *arena, const struct strings *operands)
{
    int64_t seconds = 0;
    struct upload upload;
    const char *const *words = operands->items;
    if (operands->count != OPERAND_COUNT || !str_to_number(words[SECONDS], &seconds) ||
        (!str_after(words[URL], "smtp://") && !str_after(words[URL], "smtps://") &&
         !str_after(words[URL], "smtp+starttls://")) ||
        strpbrk(words[FROM], "<>\r\n") || strpbrk(words[TO], "<>\r\n") ||
        !read_message(arena, &upload))
        return NET_USAGE;
    CURL *curl = curl_easy_init();
    if (!curl)
        return NET_BROKEN;
    const char *upgraded = str_after(words[URL], "smtp+starttls");
    struct curl_slist *recipients = curl_slist_append(NULL, arena_printf(arena, "<%s>", words[TO]));
    struct buf refusal = {.arena = arena, .limit = CURL_ERROR_SIZE};
    char complaint[CURL_ERROR_SIZE] = "";
    net_configure(curl);
    curl_easy_setopt(curl, CURLOPT_URL,
                     upgraded ? arena_printf(arena, "smtp%s", upgraded) : words[URL]);
    curl_easy_setopt(curl, CURLOPT_USE_SSL, (long)(upgraded ? CURLUSESSL_ALL : CURLUSESSL_NONE));
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)seconds);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, complaint);
    curl_easy_setopt(curl, CURLOPT_MAIL_FROM, arena_printf(arena, "<%s>", words[FROM]));
    curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients);
    curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
    curl_easy_setopt(curl, CURLOPT_READFUNCTION, give);
    curl_easy_setopt(curl, CURLOPT_READDATA, &upload);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, keep_refusal);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, &refusal);
    const CURLcode result = curl_easy_perform(curl);
    if (result != CURLE_OK)
        fprintf(stderr, "%s\n",
                refusal.length ? str_trim(arena, buf_text(&refusal))
                : *complaint   ? complaint
                               : curl_easy_strerror(result));
    curl_easy_cleanup(curl);
    curl_slist_free_all(recipients);
    return result == CURLE_OK ? NET_OK : NET_BROKEN;
}
