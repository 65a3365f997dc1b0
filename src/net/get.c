/* Fetches addresses over one connection. The caller decides which redirects to follow. */
#include "net/net.h"

#include "base/units.h"
#include "web/reply.h"

#include <stdlib.h>
#include <string.h>

/* Less than STALL_BYTES a second for PATIENCE seconds counts as no reply. */
enum { PATIENCE = 15, STALL_BYTES = 100 };
enum { SECONDS, BYTES, ETAG, DATE, FIRST_URL };

struct transfer {
    struct arena *arena;
    CURL *curl;
    size_t limit;
    char complaint[CURL_ERROR_SIZE];

    struct web_reply reply;
    const char *date;
    FILE *body;
    size_t received;
};

static size_t take_header(const char *bytes, size_t size, size_t count, void *context)
{
    struct transfer *transfer = context;
    struct web_reply *reply = &transfer->reply;
    const struct {
        const char *name;
        const char **value;
    } wanted[] = {
        {"content-type:", &reply->type}, {"location:", &reply->location},
        {"etag:", &reply->etag},         {"last-modified:", &reply->modified},
        {"date:", &transfer->date},
    };
    const size_t length = size * count;
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        const size_t skip = strlen(wanted[i].name);
        if (length > skip && strncasecmp(bytes, wanted[i].name, skip) == 0)
            *wanted[i].value =
                str_trim(transfer->arena, arena_copy(transfer->arena, bytes + skip, length - skip));
    }
    return length;
}

static size_t take_body(const char *bytes, size_t size, size_t count, void *context)
{
    struct transfer *transfer = context;
    transfer->received += size * count;
    transfer->reply.is_too_large = transfer->received > transfer->limit;
    return transfer->reply.is_too_large ? 0 : fwrite(bytes, 1, size * count, transfer->body);
}

/* libcurl's own complaint is used only where it cannot quote a proxy's password. */
static const char *explain(struct transfer *transfer, CURLcode code)
{
    struct arena *arena = transfer->arena;
    long tunnel = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_HTTP_CONNECTCODE, &tunnel);
    if (transfer->reply.is_too_large)
        return arena_printf(arena, "larger than the limit of %s",
                            transfer->limit % MIB
                                ? arena_printf(arena, "%zu bytes", transfer->limit)
                                : arena_printf(arena, "%zu MiB", transfer->limit / MIB));
    if (tunnel >= 300)
        return arena_printf(arena, "the proxy refused it with HTTP %ld", tunnel);
    /* Before 7.62 these were two codes, and the name of the second is deprecated. */
    if (code == CURLE_PEER_FAILED_VERIFICATION || (int)code == 60)
        return arena_printf(arena, "%s (SSL_CERT_FILE can name your own authority's certificate)",
                            transfer->complaint);
    if (code == CURLE_OPERATION_TIMEDOUT)
        return arena_printf(arena, "timed out after %zu bytes", transfer->received);
    if (code == CURLE_PARTIAL_FILE || code == CURLE_RECV_ERROR)
        return arena_printf(arena, "the connection was cut after %zu bytes", transfer->received);
    const bool is_safe = code == CURLE_COULDNT_CONNECT || code == CURLE_COULDNT_RESOLVE_HOST ||
                         code == CURLE_SSL_CONNECT_ERROR || code == CURLE_SSL_CACERT_BADFILE;
    return is_safe && *transfer->complaint ? transfer->complaint : curl_easy_strerror(code);
}

static bool fetch(struct transfer *transfer, const char *url)
{
    struct web_reply *reply = &transfer->reply;
    char *bytes = NULL;
    size_t length = 0;
    *reply = (struct web_reply){0};
    transfer->date = NULL;
    transfer->received = 0;
    transfer->body = open_memstream(&bytes, &length);
    if (!transfer->body)
        return false;
    curl_easy_setopt(transfer->curl, CURLOPT_URL, url);
    const CURLcode code = curl_easy_perform(transfer->curl);
    const bool is_kept = fclose(transfer->body) == 0;
    long status = 0;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
    reply->status = status;
    reply->is_too_large |= code == CURLE_FILESIZE_EXCEEDED;
    reply->is_modified_now = reply->modified && str_eq(reply->modified, transfer->date);
    reply->failure = code == CURLE_OK ? NULL : explain(transfer, code);
    reply->body = bytes;
    reply->length = code == CURLE_OK ? length : 0;
    if (is_kept)
        web_reply_write(transfer->arena, reply, stdout);
    free(bytes);
    return is_kept;
}

static void configure(struct transfer *transfer, int64_t seconds, struct curl_slist *headers)
{
    CURL *curl = transfer->curl;
    net_configure(curl);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)seconds);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)PATIENCE);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)PATIENCE);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, (long)STALL_BYTES);
    curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)transfer->limit);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, transfer->complaint);
    curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(curl, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer);
}

int net_get(struct arena *arena, const struct strings *operands)
{
    const char *const *given = operands->items;
    int64_t seconds = 0;
    int64_t limit = 0;
    if (operands->count <= FIRST_URL || !str_to_number(given[SECONDS], &seconds) ||
        !str_to_number(given[BYTES], &limit))
        return NET_USAGE;
    for (size_t i = FIRST_URL; i < operands->count; i++)
        if (!str_after(given[i], "http://") && !str_after(given[i], "https://"))
            return NET_USAGE;
    struct transfer transfer = {.arena = arena, .curl = curl_easy_init(), .limit = (size_t)limit};
    if (!transfer.curl)
        return NET_BROKEN;
    struct curl_slist *headers = NULL;
    if (*given[ETAG])
        headers = curl_slist_append(headers, arena_printf(arena, "If-None-Match: %s", given[ETAG]));
    if (*given[DATE])
        headers =
            curl_slist_append(headers, arena_printf(arena, "If-Modified-Since: %s", given[DATE]));
    configure(&transfer, seconds, headers);
    bool works = true;
    for (size_t i = FIRST_URL; i < operands->count && works; i++)
        works = fetch(&transfer, given[i]);
    curl_easy_cleanup(transfer.curl);
    curl_slist_free_all(headers);
    return works ? NET_OK : NET_BROKEN;
}
