/* How far the best answer to a question can be trusted. */
#ifndef HPCHELP_KB_CONFIDENCE_H
#define HPCHELP_KB_CONFIDENCE_H

enum confidence { CONFIDENCE_NONE, CONFIDENCE_UNSURE, CONFIDENCE_SURE };
enum { CONFIDENCE_SIGNS = 7 };

/* Scores are divided by the question's length as a vector, as they were when they were learnt. */
struct evidence {
    double best;      /* the best answer's score */
    double second;    /* the runner-up's */
    double rest;      /* the sum of confidence_odds over all answers but the best */
    double off_topic; /* the score of CORPUS_OUTSIDE */
    double mass;      /* how much the question says: about the number of its words */
    double unknown;   /* how many of those no answer holds */
    double ceiling;   /* the score of an answer that was the best for every term */
};

/* How likely an answer with this score is, beside one with the `best`: from 0 to 1. */
double confidence_odds(double score, double best);
/* The numbers that the chance is a logistic regression on. `make calibrate` fits it. */
void confidence_signs(const struct evidence *evidence, double signs[CONFIDENCE_SIGNS]);
/* That the best answer is right. */
double confidence_chance(const struct evidence *evidence);
enum confidence confidence_of(const struct evidence *evidence);

#endif
