#include "kb/confidence.h"

#include <math.h>

/* A logistic regression of "the first answer is right" on the tuning questions. */
static const double intercept = -5.11;
static const double per_log_score = 1.45;
static const double per_log_mass = 0.71;
static const double per_off_topic = -2.03;
static const double per_unknown = -4.81;
static const double per_fit = 5.57;
static const double per_log_lead = 0.26;

static const double sure_chance = 0.72;
static const double sure_lead = 0.06; /* between two answers that fit alike, the reader chooses */
static const double unsure_chance = 0.02;

static double chance_of(const struct evidence *evidence)
{
    const double best = evidence->best;
    const double mass = fmax(1, evidence->mass);
    const double lead = fmax(0, 1 - evidence->second / best);
    const double odds = intercept + per_log_score * log(best + 0.1) + per_log_mass * log(mass) +
                        per_off_topic * fmin(2, evidence->off_topic / best) +
                        per_unknown * evidence->unknown / mass +
                        per_fit * best / fmax(best, evidence->ceiling) +
                        per_log_lead * log(lead + 0.03);
    return 1 / (1 + exp(-odds));
}

enum confidence confidence_of(const struct evidence *evidence)
{
    const double chance = evidence->best > 0 ? chance_of(evidence) : 0;
    if (chance >= sure_chance && evidence->second <= (1 - sure_lead) * evidence->best)
        return CONFIDENCE_SURE;
    return chance >= unsure_chance ? CONFIDENCE_UNSURE : CONFIDENCE_NONE;
}
