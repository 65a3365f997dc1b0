/* Handing a ticket to the site's sendmail or SMTP relay. */
#ifndef HPCHELP_ASK_POST_H
#define HPCHELP_ASK_POST_H

#include "ask/session.h"
#include "report/mail.h"

struct post {
    struct outgoing_mail mail; /* the caller adds the subject, body and attachment */
    struct strings argv;
    bool is_relay;
};

/* Finds the addresses and the way, and contacts nobody. Gives why there is none, or NULL. */
const char *post_prepare(const struct session *session, struct post *post);
/* Gives why it failed, or NULL. Both causes are in English. */
const char *post_send(const struct session *session, const struct post *post);

#endif
