#include "kb/confidence.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

static const double sharpness = 2.5;
static const double factors[CONFIDENCE_SIGNS] = {0.85, 0.65, -5.51, 0.73, -1.54, -0.41, 0.61};

static const double sure_chance = 0.8;
static const double sure_odds = 0.75; /* between two answers that fit alike, the reader chooses */
static const double most_unknown = 0.5;
/* Whoever describes a problem at length is offered even a long shot. */
static const double short_mass = 7;
static const double least_chance = 0.015;
static const double least_chance_short = 0.07;
static const double least_chance_outside = 0.3; /* short, and CORPUS_OUTSIDE is a rival */
static const double rival_share = 0.8;

double confidence_odds(double score, double best)
{
    return exp(sharpness * fmin(0, score - best));
}

void confidence_signs(const struct evidence *evidence, double signs[CONFIDENCE_SIGNS])
{
    const double best = fmax(0.01, evidence->best);
    const double mass = fmax(1, evidence->mass);
    const double outside = exp(sharpness * fmin(1, evidence->off_topic - best));
    const double found[CONFIDENCE_SIGNS] = {
        1,
        -log(evidence->rest + outside + 0.001),
        1 / (mass * mass),    /* one word says little, */
        best / (mass * mass), /* unless it is a telling one */
        fmin(2, evidence->off_topic / best),
        evidence->unknown / mass,
        best / fmax(best, evidence->ceiling),
    };
    memcpy(signs, found, sizeof found);
}

double confidence_chance(const struct evidence *evidence)
{
    double signs[CONFIDENCE_SIGNS];
    confidence_signs(evidence, signs);
    double sum = 0;
    for (int i = 0; i < CONFIDENCE_SIGNS; i++)
        sum += factors[i] * signs[i];
    return evidence->best > 0 ? 1 / (1 + exp(-sum)) : 0;
}

/* A word or two are too little to be sure of, but what they may mean is worth offering. */
static bool is_worth_offering(const struct evidence *evidence)
{
    struct evidence fuller = *evidence;
    fuller.mass = fmax(evidence->mass, short_mass);
    fuller.unknown *= fuller.mass / fmax(1, evidence->mass);
    const bool is_rivalled = evidence->off_topic > rival_share * evidence->best;
    return confidence_chance(&fuller) >= (evidence->mass > short_mass ? least_chance
                                          : is_rivalled               ? least_chance_outside
                                                                      : least_chance_short);
}

enum confidence confidence_of(const struct evidence *evidence)
{
    if (confidence_chance(evidence) >= sure_chance &&
        evidence->unknown <= most_unknown * evidence->mass &&
        confidence_odds(evidence->second, evidence->best) <= sure_odds)
        return CONFIDENCE_SURE;
    return is_worth_offering(evidence) ? CONFIDENCE_UNSURE : CONFIDENCE_NONE;
}
