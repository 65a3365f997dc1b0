/* A message in the form of RFC 5322: ASCII throughout, in short lines that end in LF. */
#ifndef HPCHELP_REPORT_MAIL_H
#define HPCHELP_REPORT_MAIL_H

#include "base/str.h"

/* Addresses must pass mail_address_is_valid. The other texts are any UTF-8. */
struct outgoing_mail {
    const char *from;     /* NULL leaves it to sendmail */
    const char *reply_to; /* may be NULL */
    const char *to;
    const char *subject;
    const char *body;
    const char *attachment; /* a snapshot; may be NULL */
    int64_t time;
};

/* Whether it is a bare name@domain, which can be neither an option nor a second header. */
bool mail_address_is_valid(const char *address);
const char *mail_compose(struct arena *arena, const struct outgoing_mail *mail);

#endif
