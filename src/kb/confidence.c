#include "kb/confidence.h"

#include <math.h>
#include <string.h>

static const double sharpness = 2.5;
static const double factors[CONFIDENCE_SIGNS] = {-0.48, 0.27, 0.80, 0.09, -2.15, -3.52, 1.50, -1.88};

static const double sure_chance = 0.78;
static const double sure_odds = 0.75; /* between two answers that fit alike, the reader chooses */
static const double unsure_chance = 0.02;

double confidence_odds(double score, double best)
{
    return exp(sharpness * fmin(0, score - best));
}

void confidence_signs(const struct evidence *evidence, double signs[CONFIDENCE_SIGNS])
{
    const double best = fmax(0.01, evidence->best);
    const double mass = fmax(1, evidence->mass);
    const double found[CONFIDENCE_SIGNS] = {
        1,
        -log(evidence->rest + 0.001),
        log(best),
        log(mass),
        fmin(2, evidence->off_topic / best),
        evidence->unknown / mass,
        best / fmax(best, evidence->ceiling),
        evidence->off_topic > best,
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

enum confidence confidence_of(const struct evidence *evidence)
{
    const double chance = confidence_chance(evidence);
    if (chance >= sure_chance && confidence_odds(evidence->second, evidence->best) <= sure_odds)
        return CONFIDENCE_SURE;
    return chance >= unsure_chance ? CONFIDENCE_UNSURE : CONFIDENCE_NONE;
}
