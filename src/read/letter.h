/* A request for help, parted into what the sender says and all that came with it. */
#ifndef HPCHELP_READ_LETTER_H
#define HPCHELP_READ_LETTER_H

#include "read/mail.h"

struct paragraph {
    struct strings sentences;
};

/* No text is NULL. */
struct letter {
    const char *from;
    const char *subject;              /* without "Re:" and a ticket system's tags */
    VEC(struct paragraph) paragraphs; /* the sender's own words on the problem */
    const char *prose;   /* those with the greeting and the thanks, which tell the language too */
    const char *output;  /* pasted commands and what they printed */
    const char *written; /* both, line for line */
    const char *history; /* the earlier mail that it quotes */
    VEC(struct attachment) attachments;
    struct strings unread;
};

/* Where a colleague forwards a request with a short note, the letter is the forwarded one. */
struct letter letter_read(struct arena *arena, const struct mail *mail);
/* The sentences of all paragraphs. */
struct strings letter_sentences(struct arena *arena, const struct letter *letter);

#endif
