/* Each wording, the most frequent first, joins the group whose first wording is most like it: the
 * cosine of their search terms, each weighted by how few answers are asked for with it. */
#include "admin/gap_groups.h"

#include "text/terms.h"

#include <math.h>
#include <stdlib.h>

static const double least_likeness = 0.45;
static const double common_term_answers = 12; /* a term in this many answers counts half */

struct posting {
    size_t group;
    double weight;
};

struct feature {
    size_t answers;
    const char *last_answer;
    VEC(struct posting) postings;
};

struct component {
    struct feature *feature;
    double weight;
};

struct vector {
    struct component *items;
    size_t count;
};

void gap_groups_count(struct map *wordings, const struct gap *gap)
{
    struct arena *arena = wordings->arena;
    struct arena scratch = {0};
    const struct words words = terms_words(&scratch, gap->question);
    const char *key = terms_skeleton(&scratch, &words);
    struct wording *wording = map_get(wordings, key);
    if (!wording) {
        wording = arena_alloc(arena, sizeof *wording);
        *wording =
            (struct wording){arena_strdup(arena, gap->question), arena_strdup(arena, gap->lang),
                             .order = wordings->entries.count};
        map_put(wordings, arena_strdup(arena, key))->value = wording;
    }
    wording->counts.all++;
    wording->counts.by_kind[gap->kind]++;
    if (gap->kind == GAP_REJECTED && gap->answer && !strings_has(&wording->rejected, gap->answer))
        strings_add(arena, &wording->rejected, arena_strdup(arena, gap->answer));
    arena_release(&scratch);
}

static struct feature *feature_of(struct db *db, struct map *features, const char *term)
{
    struct map_entry *entry = map_put(features, term);
    if (!entry->value)
        entry->value = arena_alloc(db->arena, sizeof(struct feature));
    return entry->value;
}

/* Not by the search's own counts: its situations name a program beside many answers, which would
 * make the one telling word of a question look common. */
static void count_answers(struct db *db, struct map *features)
{
    sqlite3_stmt *select = db_prepare(
        db, "SELECT id, group_concat(ifnull(title, '') || ' ' || ifnull(phrasings, ''), ' ')"
            " FROM text GROUP BY id");
    while (db_step(db, select)) {
        const char *id = db_text(db, select, 0);
        const struct strings terms = terms_of_text(db->arena, db_text(db, select, 1));
        VEC_EACH (term, &terms) {
            struct feature *feature = feature_of(db, features, *term);
            feature->answers += feature->last_answer != id;
            feature->last_answer = id;
        }
    }
}

static struct vector vector_of(struct db *db, struct map *features, const char *text)
{
    const struct words all = terms_words(db->arena, text);
    struct words words = {0};
    VEC_EACH (word, &all)
        if (!terms_is_number(word->text) && word->script != SCRIPT_HIRAGANA) /* mostly grammar */
            *VEC_ADD(db->arena, &words) = *word;
    const struct terms terms = terms_distinct(db->arena, &words);
    struct vector vector = {0};
    double squares = 0;
    VEC_EACH (term, &terms) {
        if (term->is_pair)
            continue;
        struct feature *feature = feature_of(db, features, term->text);
        const double weight = term->share / (1 + (double)feature->answers / common_term_answers);
        *VEC_ADD(db->arena, &vector) = (struct component){feature, weight};
        squares += weight * weight;
    }
    VEC_EACH (component, &vector)
        component->weight /= sqrt(squares);
    return vector;
}

/* `count` if none is near enough. `likeness` is work space. */
static size_t nearest_group(const struct vector *vector, double *likeness, size_t count)
{
    for (size_t i = 0; i < count; i++)
        likeness[i] = 0;
    VEC_EACH (component, vector)
        VEC_EACH (posting, &component->feature->postings)
            likeness[posting->group] += posting->weight * component->weight;
    size_t best = count;
    likeness[count] = least_likeness;
    for (size_t i = 0; i < count; i++)
        best = likeness[i] > likeness[best] ? i : best;
    return best;
}

static int most_asked_first(const void *a, const void *b)
{
    const struct wording *x = *(const struct wording *const *)a;
    const struct wording *y = *(const struct wording *const *)b;
    if (x->counts.all != y->counts.all)
        return x->counts.all < y->counts.all ? 1 : -1;
    return x->order > y->order ? 1 : -1;
}

static int largest_first(const void *a, const void *b)
{
    const struct gap_group *x = a;
    const struct gap_group *y = b;
    if (x->counts.all != y->counts.all)
        return x->counts.all < y->counts.all ? 1 : -1;
    return x->wordings.items[0]->order > y->wordings.items[0]->order ? 1 : -1;
}

struct gap_groups gap_groups_make(struct db *db, const struct map *wordings)
{
    struct arena *arena = db->arena;
    const size_t count = wordings->entries.count;
    const void **sorted = arena_array(arena, count + 1, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = wordings->entries.items[i].value;
    qsort(sorted, count, sizeof *sorted, most_asked_first);
    struct map features = {.arena = arena};
    count_answers(db, &features);
    double *likeness = arena_array(arena, count + 1, sizeof *likeness);
    struct gap_groups groups = {arena_array(arena, count + 1, sizeof *groups.items), 0};
    for (size_t i = 0; i < count; i++) {
        const struct wording *wording = sorted[i];
        const struct vector vector = vector_of(db, &features, wording->text);
        const size_t at = nearest_group(&vector, likeness, groups.count);
        if (at == groups.count) {
            groups.count++;
            VEC_EACH (component, &vector)
                *VEC_ADD(arena, &component->feature->postings) =
                    (struct posting){at, component->weight};
        }
        struct gap_group *group = &groups.items[at];
        *VEC_ADD(arena, &group->wordings) = wording;
        group->counts.all += wording->counts.all;
        for (size_t kind = 0; kind < GAP_KIND_COUNT; kind++)
            group->counts.by_kind[kind] += wording->counts.by_kind[kind];
    }
    qsort(groups.items, groups.count, sizeof *groups.items, largest_first);
    return groups;
}
