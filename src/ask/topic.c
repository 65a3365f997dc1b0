#include "ask/topic.h"

#include "text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PARTS = 48, MAX_PART_WIDTH = 2000, MIN_QUESTION_WIDTH = 20, RANKED = 3 };

enum part { PART_SENTENCE, PART_QUESTION, PART_PARAGRAPH, PART_WHOLE, PART_SUBJECT, PART_QUOTED };

static const struct {
    double weight;
    bool can_decide; /* a subject is often one word, and quoted mail is somebody else's */
} parts[] = {
    [PART_SENTENCE] = {1.0, true}, [PART_QUESTION] = {1.5, true}, [PART_PARAGRAPH] = {1.0, true},
    [PART_WHOLE] = {1.5, true},    [PART_SUBJECT] = {0.7, false}, [PART_QUOTED] = {0.5, false},
};

static const double unsure_share = 0.3;
static const double lower_rank_share = 0.6;
static const double deciding_lead = 1.4;

struct candidate {
    const char *id;
    double votes;
    bool is_certain;
    bool is_subject; /* the subject alone would be answered with it */
    bool leads_whole;
    bool fits_whole;
    bool is_asked; /* it is the sure answer to a question */
    double strongest;
    const char *question;
    struct matches matches;
};

struct ballot {
    struct db *db;
    size_t searches;
    VEC(struct candidate) candidates;
};

static struct candidate *candidate_for(struct ballot *ballot, const char *id)
{
    VEC_EACH (candidate, &ballot->candidates)
        if (str_eq(candidate->id, id))
            return candidate;
    struct candidate *candidate = VEC_ADD(ballot->db->arena, &ballot->candidates);
    candidate->id = id;
    return candidate;
}

static void vote(struct ballot *ballot, enum part part, const char *text)
{
    struct arena *arena = ballot->db->arena;
    if (!*text || ballot->searches >= MAX_PARTS)
        return;
    text = unicode_fold(arena, unicode_shorten(arena, text, MAX_PART_WIDTH));
    ballot->searches++;
    const struct matches matches = search_question(ballot->db, text, RANKED);
    const struct evidence *evidence = &matches.evidence;
    const bool is_sure = matches.confidence == CONFIDENCE_SURE;
    double weight = parts[part].weight * (is_sure ? 1 : unsure_share);
    for (size_t rank = 0; rank < matches.ids.count && matches.confidence != CONFIDENCE_NONE;
         rank++) {
        struct candidate *candidate = candidate_for(ballot, matches.ids.items[rank]);
        candidate->votes += weight;
        candidate->fits_whole |= part == PART_WHOLE;
        if (rank == 0) {
            candidate->is_asked |= is_sure && part == PART_QUESTION;
            candidate->is_certain |= is_sure && parts[part].can_decide;
            candidate->is_subject |= is_sure && part == PART_SUBJECT;
            candidate->leads_whole |= part == PART_WHOLE;
        }
        if (weight > candidate->strongest) {
            candidate->strongest = weight;
            candidate->question = text;
            candidate->matches = matches;
        }
        const bool is_close = !is_sure && evidence->second < evidence->best;
        weight *= lower_rank_share * (is_close ? evidence->second / evidence->best : unsure_share);
    }
}

/* A very short question, such as "What can I do?", only points at the sentences around it. */
static bool asks(const char *sentence)
{
    return unicode_width(sentence) >= MIN_QUESTION_WIDTH &&
           (strchr(sentence, '?') || str_ends(sentence, "？") || str_ends(sentence, "か。"));
}

static int most_votes_first(const void *a, const void *b)
{
    const struct candidate *x = a;
    const struct candidate *y = b;
    return x->votes != y->votes ? (x->votes < y->votes ? 1 : -1) : strcmp(x->id, y->id);
}

static void hold_vote(struct ballot *ballot, const struct letter *letter)
{
    struct arena *arena = ballot->db->arena;
    const struct strings sentences = letter_sentences(arena, letter);
    vote(ballot, PART_SUBJECT, letter->subject);
    vote(ballot, PART_WHOLE,
         sentences.count ? strings_join(arena, &sentences, " ") : letter->subject);
    /* Questions go first, so that those of a very long letter are heard. */
    VEC_EACH (sentence, &sentences)
        if (asks(*sentence))
            vote(ballot, PART_QUESTION, *sentence);
    VEC_EACH (sentence, &sentences)
        if (!asks(*sentence))
            vote(ballot, PART_SENTENCE, *sentence);
    VEC_EACH (paragraph, &letter->paragraphs) {
        const struct strings *own = &paragraph->sentences;
        for (size_t i = 1; i < own->count && sentences.count > 2; i++)
            vote(ballot, PART_PARAGRAPH,
                 arena_printf(arena, "%s %s", own->items[i - 1], own->items[i]));
    }
    vote(ballot, PART_QUOTED, letter->output);
    if (!ballot->candidates.count || sentences.count <= 1)
        vote(ballot, PART_QUOTED, letter->history);
}

struct topic topic_of(struct db *db, const struct letter *letter)
{
    struct ballot ballot = {.db = db};
    hold_vote(&ballot, letter);
    struct topic topic = {0};
    if (!ballot.candidates.count) {
        const struct strings sentences = letter_sentences(db->arena, letter);
        const char *all = arena_printf(db->arena, "%s %s", letter->subject,
                                       strings_join(db->arena, &sentences, " "));
        topic.question = unicode_fold(db->arena, unicode_shorten(db->arena, all, MAX_PART_WIDTH));
        topic.matches = search_question(db, topic.question, RANKED);
        return topic;
    }
    struct candidate *best = ballot.candidates.items;
    qsort(best, ballot.candidates.count, sizeof *best, most_votes_first);
    VEC_EACH (candidate, &ballot.candidates) {
        strings_add(db->arena, &topic.ids, candidate->id);
        if (candidate->is_asked)
            strings_add(db->arena, &topic.asked, candidate->id);
        if (candidate->is_asked || (candidate->is_certain && candidate->fits_whole))
            strings_add(db->arena, &topic.certain, candidate->id);
    }
    const bool leads = ballot.candidates.count == 1 || best->votes >= deciding_lead * best[1].votes;
    /* Among many statements, one may resemble an answer by chance. */
    const bool is_firm = best->is_asked || (best->is_certain && best->fits_whole) ||
                         (best->is_subject && best->leads_whole);
    topic.confidence = leads && is_firm ? CONFIDENCE_SURE : CONFIDENCE_UNSURE;
    topic.question = best->question;
    topic.matches = best->matches;
    return topic;
}
