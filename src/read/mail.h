/* A saved e-mail (RFC 5322 and MIME), or plain text, as UTF-8. */
#ifndef HPCHELP_READ_MAIL_H
#define HPCHELP_READ_MAIL_H

#include "base/str.h"

struct attachment {
    const char *name;
    const char *text;
};

struct mail {
    const char *from; /* these three are empty where the mail has none */
    const char *subject;
    const char *body;                   /* the plain version, else the text of the HTML one */
    VEC(struct attachment) attachments; /* those that are text */
    struct strings unread;              /* the names of the others */
    struct mail *forwarded;             /* the first attached mail, or NULL */
    bool is_cut; /* too long, too deep or with too many parts to read it all */
};

/* Text without mail headers is all body. NULL for binary data. Of an mbox, the first mail. */
struct mail *mail_read(struct arena *arena, const char *bytes, size_t length);

#endif
