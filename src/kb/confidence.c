#include "kb/confidence.h"

#include <math.h>

/* A logistic regression of "the first answer is right" on the tuning questions. */
static const double intercept = -1.55;
static const double per_lead = 1.97;
static const double per_log_score = 1.99;
static const double per_log_mass = -0.53;
static const double per_off_topic = -1.81;
static const double per_unknown = -2.18;

static const double sure_chance = 0.7;
static const double unsure_chance = 0.06;

static double chance_of(const struct evidence *evidence)
{
    const double mass = fmax(1, evidence->mass);
    const double odds = intercept + per_lead * (1 - evidence->second / evidence->best) +
                        per_log_score * log(evidence->best + 0.1) + per_log_mass * log(mass) +
                        per_off_topic * fmin(2, evidence->off_topic / evidence->best) +
                        per_unknown * evidence->unknown / mass;
    return 1 / (1 + exp(-odds));
}

enum confidence confidence_of(const struct evidence *evidence)
{
    const double chance = evidence->best > 0 ? chance_of(evidence) : 0;
    if (chance >= sure_chance)
        return CONFIDENCE_SURE;
    return chance >= unsure_chance ? CONFIDENCE_UNSURE : CONFIDENCE_NONE;
}
