#include "kb/page_terms.h"

#include "text/terms.h"

#include <math.h>
#include <string.h>

/* What one occurrence of a term counts. */
static const double in_heading = 3;
static const double in_page_title = 8;
static const double in_path = 4;
static const double in_prose = 1;
static const double in_code = 0.3;

/* BM25's k1 and b. */
static const double section_saturation = 3;
static const double page_saturation = 8;
static const double length_effect = 0.8;
/* A section of one line is seldom the better answer for being short. */
static const double least_relative_length = 0.3;

enum level { IN_SECTION, IN_PAGE, LEVELS };

struct term_count {
    struct unit_weights weights; /* first, as the map's value */
    size_t units;
    float frequency[LEVELS];         /* in the section and the page that are being read */
    struct term_count *next[LEVELS]; /* of the terms that they hold */
};

struct term_list {
    struct term_count **items;
    size_t count;
};

struct tally {
    struct term_count *term;
    float frequency;
};

struct unit {
    struct tally *tallies;
    size_t count;
    double length;
};

struct counter {
    struct page_terms *result;
    struct map chunks; /* from text between spaces to its struct term_list: most of them recur */
    struct buf chunk;
    struct term_count *held[LEVELS];
    size_t held_count[LEVELS];
    struct unit *units;
};

static const struct term_list *terms_of_chunk(struct counter *counter, const char *chunk)
{
    struct arena *arena = counter->chunks.arena;
    struct map_entry *known = map_put(&counter->chunks, chunk);
    if (known->value)
        return known->value;
    struct term_list *list = known->value = arena_alloc(arena, sizeof *list);
    const struct strings terms = terms_of_text(arena, chunk);
    VEC_EACH (text, &terms) {
        struct map_entry *entry = map_put(&counter->result->terms, *text);
        if (!entry->value)
            entry->value = arena_alloc(counter->result->terms.arena, sizeof(struct term_count));
        *VEC_ADD(arena, list) = entry->value;
    }
    return list;
}

static void count_term(struct counter *counter, struct term_count *term, enum level level,
                       double weight)
{
    if (weight > 0 && term->frequency[level] == 0) {
        term->next[level] = counter->held[level];
        counter->held[level] = term;
        counter->held_count[level]++;
    }
    term->frequency[level] += (float)weight;
}

static void count_text(struct counter *counter, const char *text, double for_section,
                       double for_page)
{
    for (size_t length; text && *text; text += length ? length : 1) {
        length = strcspn(text, " \n\t/.,=");
        if (!length)
            continue;
        buf_truncate(&counter->chunk, 0);
        buf_add(&counter->chunk, text, length);
        const struct term_list *terms = terms_of_chunk(counter, buf_text(&counter->chunk));
        VEC_EACH (term, terms) {
            count_term(counter, *term, IN_SECTION, for_section);
            count_term(counter, *term, IN_PAGE, for_page);
        }
    }
}

static void count_body(struct counter *counter, const struct doc *doc)
{
    const double weight = doc->kind == DOC_BLOCK ? in_code : in_prose;
    count_text(counter, doc->text, weight, weight);
    VEC_EACH (child, &doc->children)
        count_body(counter, *child);
}

/* Moves what was counted into the unit. */
static void close_unit(struct counter *counter, size_t number, size_t language)
{
    const enum level level = number < counter->result->sections ? IN_SECTION : IN_PAGE;
    struct unit *unit = &counter->units[number];
    counter->result->language_of[number] = language;
    unit->tallies =
        arena_array(counter->chunks.arena, counter->held_count[level] + 1, sizeof *unit->tallies);
    for (struct term_count *term = counter->held[level]; term; term = term->next[level]) {
        unit->tallies[unit->count++] = (struct tally){term, term->frequency[level]};
        unit->length += term->frequency[level];
        term->units++;
        term->frequency[level] = 0;
    }
    counter->held[level] = NULL;
    counter->held_count[level] = 0;
}

static size_t language_number(struct page_terms *result, const char *lang)
{
    size_t number = 0;
    strings_add_new(result->terms.arena, &result->languages, lang);
    while (!str_eq(result->languages.items[number], lang))
        number++;
    return number;
}

static void count_page(struct counter *counter, const struct site_page *page, size_t number,
                       size_t first_section)
{
    const size_t language = language_number(counter->result, page->lang);
    const char *extension = strrchr(page->path, '.');
    const size_t stem = extension ? (size_t)(extension - page->path) : strlen(page->path);
    count_text(counter, arena_copy(counter->chunks.arena, page->path, stem), 0, in_path);
    count_text(counter, page->title, in_heading, in_page_title); /* it heads the first section */
    for (size_t i = 0; i < page->sections.count; i++) {
        const struct section *section = &page->sections.items[i];
        count_text(counter, section->title, in_heading, in_heading);
        count_body(counter, section->body);
        close_unit(counter, first_section + i, language);
    }
    close_unit(counter, counter->result->sections + number, language);
}

/* Gives units `first` to `end` their saturated frequencies. */
static void saturate(struct counter *counter, size_t first, size_t end, double saturation)
{
    double total = 1;
    for (size_t i = first; i < end; i++)
        total += counter->units[i].length;
    for (size_t i = first; i < end; i++) {
        const struct unit *unit = &counter->units[i];
        const double relative =
            fmax(least_relative_length, unit->length * (double)(end - first) / total);
        const double half = saturation * (1 + length_effect * (relative - 1));
        for (const struct tally *at = unit->tallies; at < unit->tallies + unit->count; at++) {
            struct unit_weights *weights = &at->term->weights;
            if (!weights->items)
                weights->items = arena_array(counter->result->terms.arena, at->term->units,
                                             sizeof *weights->items);
            weights->items[weights->count++] =
                (struct unit_weight){(uint32_t)i, (float)(at->frequency / (at->frequency + half))};
        }
    }
}

/* The sections of a language are one group, and its pages another. */
static size_t group_of(const struct page_terms *result, size_t unit)
{
    return 2 * result->language_of[unit] + (unit >= result->sections);
}

static void weigh_by_rarity(struct page_terms *result, struct arena *scratch)
{
    const size_t groups = 2 * result->languages.count;
    double *sizes = arena_array(scratch, groups + 1, sizeof *sizes);
    double *rarities = arena_array(scratch, groups + 1, sizeof *rarities);
    for (size_t unit = 0; unit < result->units; unit++)
        sizes[group_of(result, unit)]++;
    VEC_EACH (entry, &result->terms.entries) {
        const struct unit_weights *weights = entry->value;
        memset(rarities, 0, groups * sizeof *rarities);
        VEC_EACH (at, weights)
            rarities[group_of(result, at->unit)]++;
        for (size_t i = 0; i < groups; i++)
            rarities[i] = log((sizes[i] + 1) / (rarities[i] + 0.5)) / log(2 * sizes[i] + 2);
        VEC_EACH (at, weights)
            at->weight *= (float)rarities[group_of(result, at->unit)];
    }
}

struct page_terms page_terms_of(struct arena *arena, const struct site_pages *pages)
{
    struct arena scratch = {0};
    struct page_terms result = {.terms.arena = arena};
    VEC_EACH (page, pages)
        result.sections += page->sections.count;
    result.units = result.sections + pages->count;
    result.language_of = arena_array(arena, result.units + 1, sizeof *result.language_of);
    struct counter counter = {.result = &result, .chunks.arena = &scratch, .chunk.arena = &scratch};
    counter.units = arena_array(&scratch, result.units + 1, sizeof *counter.units);
    size_t first_section = 0;
    VEC_EACH (page, pages) {
        count_page(&counter, page, (size_t)(page - pages->items), first_section);
        first_section += page->sections.count;
    }
    saturate(&counter, 0, result.sections, section_saturation);
    saturate(&counter, result.sections, result.units, page_saturation);
    weigh_by_rarity(&result, &scratch);
    arena_release(&scratch);
    return result;
}
