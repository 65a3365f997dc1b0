/* How far the best answer to a question can be trusted. */
#ifndef HPCHELP_KB_CONFIDENCE_H
#define HPCHELP_KB_CONFIDENCE_H

enum confidence { CONFIDENCE_NONE, CONFIDENCE_UNSURE, CONFIDENCE_SURE };

struct evidence {
    double best;      /* the best answer's score */
    double second;    /* the runner-up's */
    double off_topic; /* that of the off-topic texts */
    double mass;      /* how much the question says: about the number of its words */
    double unknown;   /* how many of those no answer holds */
    double ceiling;   /* the score of an answer that was the best for every term */
};

enum confidence confidence_of(const struct evidence *evidence);

#endif
