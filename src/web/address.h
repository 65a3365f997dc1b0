/* http and https addresses, in one spelling so that they can be compared. */
#ifndef HPCHELP_WEB_ADDRESS_H
#define HPCHELP_WEB_ADDRESS_H

#include "base/str.h"

struct address {
    bool is_secure;
    const char *login;    /* "user:password@", or "" */
    const char *host;     /* in lower case, with the port unless that is the usual one */
    const char *path;     /* starts with "/", escaped, without "." and ".." */
    const char *query;    /* with its "?", or "" */
    const char *fragment; /* with its "#", or "" */
};

/* Reads `text` as a browser would on the page at `base`, which may be NULL. False unless that
 * gives an http or https address. */
bool address_read(struct arena *arena, const struct address *base, const char *text,
                  struct address *address);
/* What is sent to a server: all but the fragment. */
const char *address_text(struct arena *arena, const struct address *address);
/* The same without the login, for a message. */
const char *address_shown(struct arena *arena, const struct address *address);
bool address_is_loopback(const struct address *address);
/* `text` with each %XX as its byte, except %00. */
char *address_unescape(struct arena *arena, const char *text);
/* `text` in the spelling of a path: escaped where it must be, and only there. */
const char *address_escape(struct arena *arena, const char *text);

#endif
