/* The commands of hpchelp-net, the only program that links libcurl. Each gives an exit status. */
#ifndef HPCHELP_NET_NET_H
#define HPCHELP_NET_NET_H

#include "base/str.h"

#include <curl/curl.h>

enum { NET_OK = 0, NET_BROKEN = 1, NET_USAGE = 2 };

/* MILLISECONDS URL: prints a `struct http_reply`, whatever the server does. */
int net_reach(struct arena *arena, const struct strings *operands);
/* SECONDS BYTES ETAG DATE URL...: fetches each address, within that time and size, and follows no
 * redirect. ETAG and DATE, unless empty, make the request conditional. web/reply.h has the output.
 */
int net_get(struct arena *arena, const struct strings *operands);
/* SECONDS URL FROM TO: sends the message on standard input, or says why not on standard error. */
int net_mail(struct arena *arena, const struct strings *operands);

/* Sets what every request has: our name, and the certificates that the environment names. */
void net_configure(CURL *curl);

#endif
