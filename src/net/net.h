/* The commands of hpchelp-net, the only program that links libcurl. Each gives an exit status. */
#ifndef HPCHELP_NET_NET_H
#define HPCHELP_NET_NET_H

#include "base/str.h"

enum { NET_OK = 0, NET_BROKEN = 1, NET_USAGE = 2 };

/* MILLISECONDS URL: prints a `struct http_reply`, whatever the server does. */
int net_reach(struct arena *arena, const struct strings *operands);

#endif
