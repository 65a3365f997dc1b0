/* Whether a web server answers. Redirects are followed on the same host only: no other has been
 * named by the site, and sending one is an answer. */
#include "net/net.h"

#include "base/run.h"
#include "model/environment.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdio.h>
#include <string.h>

enum { MAX_REDIRECTS = 5, PROXY_WANTS_LOGIN = 407, HTTP_PORT = 80, HTTPS_PORT = 443 };

struct origin {
    const char *host; /* NULL unless the address is http or https, with no user name */
    int64_t port;
};

struct visit {
    struct arena *arena;
    CURL *curl;
    int64_t deadline;
    int64_t dialled_port; /* 0 until a connection is tried */
    char complaint[CURL_ERROR_SIZE];
};

static struct origin origin_of(struct arena *arena, const char *url)
{
    const char *secure = str_after(url, "https://");
    const char *rest = secure ? secure : str_after(url, "http://");
    char *host = str_until(arena, rest ? rest : "", "/?#");
    struct origin origin = {NULL, secure ? HTTPS_PORT : HTTP_PORT};
    char *colon = strrchr(host, ':');
    if (colon && str_to_number(colon + 1, &origin.port))
        *colon = '\0';
    origin.host = *host && !strpbrk(host, "@\\") ? host : NULL;
    return origin;
}

/* Taking nothing ends the transfer at the first byte of the body. */
static size_t refuse_body(const char *bytes, size_t size, size_t count, void *context)
{
    (void)bytes, (void)size, (void)count, (void)context;
    return 0;
}

/* Before 8.7 libcurl does not say whether it used a proxy, but another port gives it away. */
static curl_socket_t open_socket(void *context, curlsocktype purpose, struct curl_sockaddr *address)
{
    (void)purpose;
    struct visit *visit = context;
    struct sockaddr_in peer; /* IPv6 keeps the port in the same place */
    memcpy(&peer, &address->addr, sizeof peer);
    visit->dialled_port = ntohs(peer.sin_port);
    return socket(address->family, address->socktype, address->protocol);
}

static void configure(struct visit *visit)
{
    CURL *curl = visit->curl;
    net_configure(curl);
    curl_easy_setopt(curl, CURLOPT_FORBID_REUSE, 1L);
    curl_easy_setopt(curl, CURLOPT_COOKIEFILE, ""); /* in memory; login pages loop without */
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, visit->complaint);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, refuse_body);
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(curl, CURLOPT_OPENSOCKETDATA, visit);
}

static long number_of(const struct visit *visit, CURLINFO what)
{
    long number = 0;
    curl_easy_getinfo(visit->curl, what, &number);
    return number;
}

/* libcurl's own complaint is used only for certificates: others may quote a proxy's password. */
static void explain(const struct visit *visit, CURLcode code, struct http_reply *reply)
{
    const long tunnel = number_of(visit, CURLINFO_HTTP_CONNECTCODE);
    const int cause = (int)number_of(visit, CURLINFO_OS_ERRNO);
    const bool is_unconnected = code == CURLE_COULDNT_CONNECT;
    reply->outcome = HTTP_FAILED;
    reply->detail = is_unconnected && cause ? strerror(cause) : curl_easy_strerror(code);
    if (tunnel >= 300) {
        reply->outcome = HTTP_PROXY_FAILED;
        reply->detail = arena_printf(visit->arena, "HTTP %ld", tunnel);
    } else if (code == CURLE_COULDNT_RESOLVE_PROXY ||
               (is_unconnected && (reply->is_proxied || !visit->dialled_port))) {
        reply->outcome = HTTP_PROXY_FAILED;
    } else if (code == CURLE_COULDNT_RESOLVE_HOST) {
        reply->outcome = HTTP_UNRESOLVED;
    } else if (is_unconnected && cause == ECONNREFUSED) {
        reply->outcome = HTTP_REFUSED;
    } else if (code == CURLE_OPERATION_TIMEDOUT) {
        reply->outcome = HTTP_TIMED_OUT;
    } else if (code == CURLE_PEER_FAILED_VERIFICATION || (int)code == 60) {
        /* Before 7.62 these were two codes, and the name of the second is deprecated. */
        reply->outcome = HTTP_BAD_CERTIFICATE;
        reply->detail = arena_strdup(visit->arena, visit->complaint);
    }
}

static struct http_reply request(struct visit *visit, const char *url)
{
    const int64_t left = visit->deadline - run_clock_ms();
    visit->dialled_port = 0;
    curl_easy_setopt(visit->curl, CURLOPT_URL, url);
    curl_easy_setopt(visit->curl, CURLOPT_TIMEOUT_MS, left > 0 ? (long)left : 1L);
    const CURLcode code = curl_easy_perform(visit->curl);
    struct http_reply reply = {.status = number_of(visit, CURLINFO_RESPONSE_CODE),
                               .is_proxied =
                                   visit->dialled_port &&
                                   visit->dialled_port != origin_of(visit->arena, url).port};
    if (reply.status < 200 || number_of(visit, CURLINFO_HTTP_CONNECTCODE) >= 300)
        explain(visit, code, &reply);
    else if (reply.status == PROXY_WANTS_LOGIN)
        reply = (struct http_reply){url, HTTP_PROXY_FAILED, reply.status, true, "HTTP 407"};
    return reply;
}

static struct http_reply reach(struct visit *visit, const char *url)
{
    const char *host = origin_of(visit->arena, url).host;
    if (!host)
        return (struct http_reply){.outcome = HTTP_FAILED, .detail = "Unsupported address"};
    for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
        const struct http_reply reply = request(visit, url);
        char *next = NULL;
        curl_easy_getinfo(visit->curl, CURLINFO_REDIRECT_URL, &next);
        const char *next_host = origin_of(visit->arena, next).host;
        if (reply.outcome != HTTP_ANSWERED || !next_host || strcasecmp(next_host, host) != 0)
            return reply;
        url = arena_strdup(visit->arena, next);
    }
    return (struct http_reply){.outcome = HTTP_FAILED, .detail = "Too many redirects"};
}

int net_reach(struct arena *arena, const struct strings *operands)
{
    int64_t patience = 0;
    if (operands->count != 2 || !str_to_number(operands->items[0], &patience))
        return NET_USAGE;
    struct visit visit = {arena, curl_easy_init(), run_clock_ms() + patience, 0, ""};
    if (!visit.curl)
        return NET_BROKEN;
    configure(&visit);
    const struct http_reply reply = reach(&visit, operands->items[1]);
    printf("%d %lld %d %s\n", (int)reply.outcome, (long long)reply.status, reply.is_proxied,
           reply.detail ? reply.detail : "");
    fflush(stdout); /* cleaning up waits for a name server that hangs */
    curl_easy_cleanup(visit.curl);
    return NET_OK;
}
