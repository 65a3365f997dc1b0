#include "web/client.h"

#include "base/file.h"
#include "base/run.h"

#include <stdlib.h>
#include <string.h>

/* GRACE_SECONDS lets hpchelp-net report its own timeout before it is killed. */
enum { CONNECTIONS = 4, GRACE_SECONDS = 5, HEADER_ROOM = 512 * 1024 };

/* The replies that one process owes. */
struct share {
    struct web_reply *replies;
    size_t count;
};

const char *const *web_variables(struct arena *arena)
{
    static const char *const names[] = {
        "http_proxy", "https_proxy", "HTTPS_PROXY",    "all_proxy",     "ALL_PROXY",
        "no_proxy",   "NO_PROXY",    "CURL_CA_BUNDLE", "SSL_CERT_FILE", "SSL_CERT_DIR",
    };
    struct strings variables = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (getenv(names[i]))
            strings_add(arena, &variables,
                        arena_printf(arena, "%s=%s", names[i], getenv(names[i])));
    strings_add(arena, &variables, NULL);
    return variables.items;
}

static void done(struct task *task)
{
    const struct share *share = task->context;
    const char *cursor = buf_text(&task->out);
    const char *end = cursor + task->out.length;
    const char *failure = task->outcome == RUN_NOT_FOUND   ? "libexec/hpchelp-net is missing"
                          : task->outcome == RUN_TIMED_OUT ? "timed out"
                                                           : "libexec/hpchelp-net failed";
    for (size_t i = 0; i < share->count; i++)
        if (!web_reply_read(task->out.arena, &cursor, end, &share->replies[i]))
            share->replies[i] = (struct web_reply){.failure = failure};
}

static void start(struct runner *runner, const struct web_request *request, const char *const *urls,
                  struct share *share)
{
    struct arena *arena = runner->arena;
    const char *const words[] = {file_installed(arena, "libexec/hpchelp-net"),
                                 "get",
                                 arena_printf(arena, "%lld", (long long)request->seconds),
                                 arena_printf(arena, "%zu", request->limit),
                                 request->etag ? request->etag : "",
                                 request->modified ? request->modified : "",
                                 NULL};
    struct strings argv = strings_of(arena, words);
    for (size_t i = 0; i < share->count; i++)
        strings_add(arena, &argv, urls[i]);
    strings_add(arena, &argv, NULL);
    runner_start(runner,
                 &(struct task){.argv = argv.items,
                                .variables = web_variables(arena),
                                .output_limit = share->count * (request->limit + HEADER_ROOM),
                                .done = done,
                                .context = share});
}

void web_get_all(struct arena *arena, const struct web_request *request, const struct strings *urls,
                 struct web_reply *replies)
{
    const size_t each = (urls->count + CONNECTIONS - 1) / CONNECTIONS;
    const int64_t seconds = (int64_t)each * request->seconds + GRACE_SECONDS;
    struct runner runner = {
        .arena = arena, .search_path = "/usr/bin", .deadline = run_clock_ms() + 1000 * seconds};
    struct share shares[CONNECTIONS];
    for (size_t i = 0; i * each < urls->count; i++) {
        const size_t left = urls->count - i * each;
        shares[i] = (struct share){replies + i * each, left < each ? left : each};
        start(&runner, request, urls->items + i * each, &shares[i]);
    }
    while (runner_wait(&runner))
        continue;
    for (size_t i = 0; i < urls->count; i++)
        replies[i].url = urls->items[i];
}

bool web_redirect(struct arena *arena, const struct web_reply *reply, const struct address *from,
                  struct address *to)
{
    return reply->status / 100 == 3 && reply->status != WEB_NOT_MODIFIED && reply->location &&
           address_read(arena, from, reply->location, to);
}

static bool share_name(const struct address *a, const struct address *b)
{
    const size_t length = strcspn(a->host, ":");
    return strncmp(a->host, b->host, length) == 0 && length == strcspn(b->host, ":");
}

struct web_reply web_get(struct arena *arena, const struct web_request *request,
                         struct address *address)
{
    for (int redirects = 0; redirects <= WEB_MAX_REDIRECTS; redirects++) {
        const char *url = address_text(arena, address);
        struct web_reply reply = {0};
        struct address next;
        web_get_all(arena, request, &(struct strings){&url, 1}, &reply);
        if (!web_redirect(arena, &reply, address, &next))
            return reply;
        const bool is_upgrade = next.is_secure && !address->is_secure && share_name(address, &next);
        const char *objection = NULL;
        if (address->is_secure && !next.is_secure)
            objection = "is not https";
        else if (request->stays_on_host && !is_upgrade && !str_eq(next.host, address->host))
            objection = "is another site";
        if (objection) {
            reply.failure = arena_printf(arena, "it redirects to %s, which %s",
                                         address_shown(arena, &next), objection);
            return reply;
        }
        *address = next;
    }
    return (struct web_reply){.failure = "too many redirects"};
}
