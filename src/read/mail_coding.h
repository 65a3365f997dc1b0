/* The codings that mail wraps its text in. Each reader is lenient, as mail programs are. */
#ifndef HPCHELP_READ_MAIL_CODING_H
#define HPCHELP_READ_MAIL_CODING_H

#include "base/buf.h"

/* The bytes of a body whose Content-Transfer-Encoding is `coding`, which may be NULL. */
struct buf mail_transfer_decode(struct arena *arena, const char *coding, const char *body);
/* As encoding_decode, for bytes that claim to be in `charset`. A claim that is NULL, unknown or
 * plainly wrong is ignored. */
const char *mail_charset_decode(struct arena *arena, const char *charset, struct buf *bytes);
/* A header's value as UTF-8, with its =?charset?Q?encoded words?= read. Never NULL. */
const char *mail_words_decode(struct arena *arena, const char *value);
/* The lines of format=flowed text (RFC 3676), joined again. */
const char *mail_unflow(struct arena *arena, const char *text, bool deletes_space);

#endif
