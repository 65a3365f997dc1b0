/* HTTP requests, made by starting hpchelp-net: no other program links libcurl. */
#ifndef HPCHELP_WEB_CLIENT_H
#define HPCHELP_WEB_CLIENT_H

#include "web/address.h"
#include "web/reply.h"

enum { WEB_MAX_REDIRECTS = 10 };

struct web_request {
    int64_t seconds;  /* for one address */
    size_t limit;     /* bytes of one body */
    const char *etag; /* either makes the request conditional */
    const char *modified;
    bool stays_on_host; /* for web_get: a redirect to another host is a failure */
};

/* Fills one reply for each address, over at most four connections. Follows no redirect. */
void web_get_all(struct arena *arena, const struct web_request *request, const struct strings *urls,
                 struct web_reply *replies);
/* Follows redirects, but never from https to http, and leaves the last address in *address. */
struct web_reply web_get(struct arena *arena, const struct web_request *request,
                         struct address *address);
/* Where a reply to `from` redirects; false if it does not. */
bool web_redirect(struct arena *arena, const struct web_reply *reply, const struct address *from,
                  struct address *to);
/* The proxy and certificate variables that hpchelp-net needs, for `struct task`. */
const char *const *web_variables(struct arena *arena);

#endif
