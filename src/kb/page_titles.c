#include "kb/page_titles.h"

#include <math.h>
#include <string.h>

enum { SHORTEST_STEM = 4 };

/* A word in the names of more pages than this is less of a name. */
static const double namesakes = 3;

const char *page_titles_names(struct arena *arena, const char *title, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *file = str_until(arena, slash ? slash + 1 : path, ".");
    const bool says_nothing = strstr(file, "index") || str_eq(file, "README");
    struct buf names = {.arena = arena};
    buf_printf(&names, "%s %s", title ? title : "", says_nothing ? "" : file);
    const struct strings words = str_split(arena, buf_text(&names), " _-");
    VEC_EACH (word, &words) { /* AlphaFold2 is asked for as AlphaFold */
        const char *stem = str_until(arena, *word, "0123456789");
        if (strlen(stem) >= SHORTEST_STEM && !str_eq(stem, *word))
            buf_join(&names, " ", stem);
    }
    return buf_text(&names);
}

const char *page_titles_name_term(struct arena *arena, const struct word *word)
{
    return arena_printf(arena, "@_%s", word->text);
}

const char *page_titles_heading_term(struct arena *arena, const struct words *words)
{
    struct words rest = *words;
    for (; rest.count > 1 && terms_is_number(rest.items->text); rest.count--)
        rest.items++; /* "2.1 Quotas" */
    return arena_printf(arena, "=%x", (unsigned)map_hash(terms_skeleton(arena, &rest)));
}

static void add_unit(struct page_terms *terms, const char *term, size_t unit)
{
    struct arena *arena = terms->terms.arena;
    struct map_entry *entry = map_put(&terms->terms, term);
    if (!entry->value)
        entry->value = arena_alloc(arena, sizeof(struct unit_weights));
    struct unit_weights *weights = entry->value;
    if (!weights->count || weights->items[weights->count - 1].unit != unit)
        *VEC_ADD(arena, weights) = (struct unit_weight){(uint32_t)unit, 1};
}

static void add_names(struct page_terms *terms, const struct site_pages *pages,
                      struct arena *scratch)
{
    const size_t first_name = terms->terms.entries.count;
    size_t unit = terms->sections;
    VEC_EACH (page, pages) {
        const struct words words =
            terms_words(scratch, page_titles_names(scratch, page->title, page->path));
        VEC_EACH (word, &words)
            if (word->script != SCRIPT_HIRAGANA && strlen(word->text) >= PAGE_SHORTEST_NAME &&
                !terms_is_number(word->text))
                add_unit(terms, page_titles_name_term(scratch, word), unit);
        unit++;
    }
    for (size_t i = first_name; i < terms->terms.entries.count; i++) {
        const struct unit_weights *weights = terms->terms.entries.items[i].value;
        VEC_EACH (at, weights)
            at->weight = (float)fmin(1, namesakes / (double)weights->count);
    }
}

void page_titles_add(struct page_terms *terms, const struct site_pages *pages)
{
    struct arena scratch = {0};
    size_t unit = 0;
    VEC_EACH (page, pages) {
        VEC_EACH (section, &page->sections) {
            const char *title = section->title ? section->title : page->title;
            const struct words words = terms_words(&scratch, title ? title : "");
            add_unit(terms, page_titles_heading_term(&scratch, &words), unit++);
        }
    }
    add_names(terms, pages, &scratch);
    arena_release(&scratch);
}
