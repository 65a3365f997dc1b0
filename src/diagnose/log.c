/* Which line of a log is the root cause, and which others deserve a word. */
#include "diagnose/log.h"

#include "text/unicode.h"

enum {
    MAX_FINDINGS = 3,
    MAX_EVIDENCE_WIDTH = 300,
    MAX_REMARK_WIDTH = 100,
    EPISODE_LINES = 200, /* errors further apart than this are separate events */
    NEARBY_LINES = 30,
};

static bool is_failure(const struct log_clue *clue)
{
    return clue->role > ROLE_WARNING;
}

/* Where the last run of failures starts. The program outlived whatever came before it. */
static size_t last_episode(const struct log_clues *clues)
{
    size_t start = 0;
    const struct log_clue *previous = NULL;
    VEC_EACH (clue, clues) {
        if (!is_failure(clue))
            continue;
        if (clue->role > ROLE_CLOSING && clue->role != ROLE_CANCELLED &&
            (!previous || (clue->position - previous->position > EPISODE_LINES &&
                           clue->pattern != previous->pattern)))
            start = clue->position;
        previous = clue;
    }
    return start;
}

/* The strongest, and of those the first: the rest may follow from it. Of failures with no known
 * cause, the last, which ended the program. */
static const struct log_clue *find_root(const struct log_clues *clues)
{
    const size_t start = last_episode(clues);
    const struct log_clue *root = NULL;
    VEC_EACH (clue, clues) {
        if (!is_failure(clue) || (clue->position < start && clue->role <= ROLE_CAUSE))
            continue;
        /* A cancellation after a failure is the tidying up. */
        if (root && clue->role == ROLE_CANCELLED && root->role > ROLE_CLOSING)
            continue;
        /* And whatever dies after a cancellation died of it. */
        if (root && root->role == ROLE_CANCELLED && clue->role <= ROLE_EFFECT)
            continue;
        if (!root || clue->role > root->role ||
            (clue->role == root->role && !clue->answer && clue->role == ROLE_FAILURE))
            root = clue;
    }
    return root;
}

/* A warning just before a mere consequence says more than it does. */
static const struct log_clue *find_lead(const struct log_clues *clues, const struct log_clue *root)
{
    if (root->role != ROLE_EFFECT && root->role != ROLE_CLOSING)
        return root;
    VEC_EACH (clue, clues)
        if (clue < root && clue->answer && root->position - clue->position <= NEARBY_LINES &&
            (clue->role == ROLE_WARNING ||
             (clue->role == ROLE_HINT && clue->pattern->role >= ROLE_ERROR)))
            return clue;
    return root;
}

struct finding *log_cite(struct diagnosis *d, enum finding_kind kind, const struct log_clue *clue)
{
    struct finding *finding = diagnosis_add(d, kind, NULL, SAY(log_cause(clue)));
    finding->answer = clue->answer ? clue->answer : finding->answer;
    finding->file = d->snapshot->given_log->name;
    finding->line = clue->line.number;
    finding->evidence = unicode_shorten(d->arena, clue->line.text, MAX_EVIDENCE_WIDTH);
    return finding;
}

static bool is_cited(const struct diagnosis *d, const char *answer)
{
    VEC_EACH (finding, &d->findings)
        if (str_eq((*finding)->answer, answer))
            return true;
    return false;
}

/* What cannot be put down to `lead`, which may be NULL. */
static void cite_others(struct diagnosis *d, const struct log_clues *clues,
                        const struct log_clue *lead)
{
    VEC_EACH (clue, clues) {
        const bool stands_alone = clue->role >= ROLE_CAUSE ||
                                  (clue->role == ROLE_ERROR && lead && clue < lead) ||
                                  (clue->role == ROLE_WARNING && (!lead || !lead->answer));
        if (!stands_alone || !clue->answer || is_cited(d, clue->answer) ||
            d->findings.count >= MAX_FINDINGS)
            continue;
        struct finding *finding = log_cite(d, FINDING_LOG_WARNING, clue);
        diagnosis_say(d, finding,
                      lead ? SAY("This is in the log too, and may be related.")
                           : SAY("The log does not show that the program failed."));
    }
}

static void cite_lead(struct diagnosis *d, const struct log_clue *lead)
{
    const bool is_known = lead->answer || lead->sign > SIGN_ERROR;
    struct finding *finding = log_cite(d, is_known ? FINDING_LOG_ERROR : FINDING_LOG_UNKNOWN, lead);
    if (lead->answer && lead->role <= ROLE_EFFECT)
        diagnosis_say(d, finding, SAY("The line may also follow from another problem."));
}

/* Without a failure: the last doubtful line, else the first harmless one. */
static void remark(struct diagnosis *d, const struct log_clues *clues)
{
    const struct log_clue *noted = NULL;
    VEC_EACH (clue, clues)
        if (clue->line.number &&
            (clue->role == ROLE_HARMLESS ? clue->answer && !noted : clue->role == ROLE_HINT))
            noted = clue;
    if (!noted)
        return;
    const struct value line =
        TEXT("line", arena_printf(d->arena, "%lld", (long long)noted->line.number));
    const char *words = unicode_shorten(d->arena, noted->line.text, MAX_REMARK_WIDTH);
    d->log_remark = phrase_keep(
        d->arena, noted->role == ROLE_HARMLESS
                      ? SAY("The message on line {line} is usually harmless: `hpchelp show {id}`",
                            line, TEXT("id", noted->answer))
                      : SAY("If something did go wrong, look at line {line}: `{words}`", line,
                            TEXT("words", words)));
}

/* What ssh says in such a log is about the copy, and not about logging in. */
static const struct log_clue *find_failed_copy(const struct log_clues *clues)
{
    VEC_EACH (clue, clues)
        if (clue->role == ROLE_CAUSE && str_eq(clue->answer, "pbs-post-job-error"))
            return clue;
    return NULL;
}

void check_given_log(struct diagnosis *d)
{
    const struct given_log *log = d->snapshot->given_log;
    if (!log)
        return;
    const struct log_clues clues = log_scan_clues(d->arena, &d->snapshot->patterns, &log->bytes);
    const struct log_clue *root = find_root(&clues);
    const struct log_clue *copy = find_failed_copy(&clues);
    if (copy) {
        if (root && root->role > ROLE_CAUSE)
            cite_lead(d, root);
        log_explain_copy_back(d, copy);
        return;
    }
    const struct log_clue *lead = root ? find_lead(&clues, root) : NULL;
    if (lead && log_shows_trial_copy(d, lead)) {
        log_explain_copy_back(d, lead);
        return;
    }
    if (lead)
        cite_lead(d, lead);
    cite_others(d, &clues, lead);
    if (!d->findings.count)
        remark(d, &clues);
}
