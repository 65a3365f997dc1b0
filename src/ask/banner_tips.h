/* What the banner says when there is nothing to say, if the site wants that. */
#ifndef HPCHELP_ASK_BANNER_TIPS_H
#define HPCHELP_ASK_BANNER_TIPS_H

struct banner_tip {
    const char *source;
    const char *command; /* NULL to show `answer` */
    const char *answer;
};

/* Ends with a NULL source. */
extern const struct banner_tip banner_tips[];

#endif
