/* What a web server said, and the form in which hpchelp-net hands it over. */
#ifndef HPCHELP_WEB_REPLY_H
#define HPCHELP_WEB_REPLY_H

#include "base/str.h"

#include <stdio.h>

enum web_status {
    WEB_OK = 200,
    WEB_NOT_MODIFIED = 304,
    WEB_FORBIDDEN = 403,
    WEB_NOT_FOUND = 404,
    WEB_GONE = 410,
    WEB_SERVER_ERROR = 500,
};

/* Texts are printable, and NULL where there is none. */
struct web_reply {
    const char *url;
    const char *failure; /* why no whole reply came */
    int64_t status;
    const char *type;
    const char *location; /* of a redirect, as the server wrote it */
    const char *etag;
    const char *modified;
    bool is_too_large;
    bool is_modified_now; /* so the same date may yet be given to other content */
    const char *body;     /* `length` bytes */
    size_t length;
};

void web_reply_write(struct arena *arena, const struct web_reply *reply, FILE *out);
/* Reads one reply at *cursor, all but its `url`, and steps past it. False if it is not whole.
 * `end` points at a NUL. */
bool web_reply_read(struct arena *arena, const char **cursor, const char *end,
                    struct web_reply *reply);
/* NULL for a whole reply with status 200; else the failure, or the status in words. */
const char *web_reply_problem(struct arena *arena, const struct web_reply *reply);

#endif
