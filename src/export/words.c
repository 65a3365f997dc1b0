#include "export/words.h"

#include "report/resolve.h"
#include "text/terms.h"
#include "text/unicode.h"

#include <math.h>
#include <string.h>

enum { FORMAT = 1, LEVELS = 26, SUMMARY_WIDTH = 130 };

/* What one use of a word counts for. */
static const double title_weight = 3, keyword_weight = 2, phrasing_weight = 1, prose_weight = 0.5,
                    code_weight = 0.125;
/* People mix English into any language, and paste it. */
static const double english_share = 0.5;

/* The uses of one word. Answers are counted in turn, so only the last one is open. */
struct uses {
    struct buf closed;
    size_t last_closed;
    size_t answer;
    double weight;
};

struct counter {
    struct arena *arena;
    struct map words;
    size_t answer;
};

/* The step from the previous answer in decimal, then the weight as a letter. */
static void close_uses(struct uses *uses)
{
    if (uses->weight <= 0)
        return;
    const double level = fmin(fmax(round(2 * log2(uses->weight / code_weight)), 0), LEVELS - 1);
    if (uses->answer - uses->last_closed != 1)
        buf_printf(&uses->closed, "%zu", uses->answer - uses->last_closed);
    buf_putc(&uses->closed, (char)('a' + (int)level));
    uses->last_closed = uses->answer;
    uses->weight = 0;
}

static void count_word(struct counter *counter, const char *word, double weight)
{
    struct uses *uses = map_get(&counter->words, word);
    if (!uses) {
        uses = arena_alloc(counter->arena, sizeof *uses);
        uses->closed.arena = counter->arena;
        map_put(&counter->words, arena_strdup(counter->arena, word))->value = uses;
    }
    if (uses->answer != counter->answer)
        close_uses(uses);
    uses->answer = counter->answer;
    uses->weight += weight;
}

static void count_text(struct counter *counter, const char *text, double weight)
{
    struct arena scratch = {0};
    const struct words words = terms_words(&scratch, text ? text : "");
    VEC_EACH (word, &words) {
        count_word(counter, word->text, weight);
        /* A stem and its ending belong together. */
        if (word->joined && word->script == SCRIPT_HIRAGANA && word[-1].script == SCRIPT_KANJI) {
            struct buf joint = {.arena = &scratch};
            const char *ending = word->text;
            unicode_put(&joint, unicode_last(word[-1].text));
            unicode_put(&joint, unicode_next(&ending));
            count_word(counter, buf_text(&joint), weight);
        }
    }
    arena_release(&scratch);
}

static void count_all(struct counter *counter, const struct strings *texts, double weight)
{
    VEC_EACH (text, texts)
        count_text(counter, *text, weight);
}

static void count_file(struct counter *counter, const struct text *text, double share)
{
    count_text(counter, text->title, share * title_weight);
    count_all(counter, &text->keywords, share * keyword_weight);
    count_all(counter, &text->phrasings, share * phrasing_weight);
}

static void count_body(struct counter *counter, const struct text *text)
{
    struct buf prose = {.arena = counter->arena};
    struct buf code = {.arena = counter->arena};
    if (text)
        doc_flatten(text->body, &prose, &code);
    count_text(counter, buf_text(&prose), prose_weight);
    count_text(counter, buf_text(&code), code_weight);
}

/* Gives the answer's error messages, each as its words. */
static struct strings count_answer(struct counter *counter, const struct edition *edition,
                                   const struct answer *answer)
{
    struct strings errors = {0};
    count_text(counter, answer->id, keyword_weight);
    count_body(counter, answer->note);
    count_body(counter, answer->text);
    VEC_EACH (entry, &edition->web->library->entries) {
        if (!str_eq(entry->id, answer->id))
            continue;
        count_all(counter, &entry->keywords, keyword_weight);
        count_all(counter, &entry->errors, keyword_weight);
        VEC_EACH (text, &entry->texts)
            if (str_eq(text->lang, edition->catalog.lang) || text == answer->text ||
                text == answer->note)
                count_file(counter, text, 1);
            else if (str_eq(text->lang, "en"))
                count_file(counter, text, english_share);
        VEC_EACH (error, &entry->errors) {
            const struct words words = terms_words(counter->arena, *error);
            if (entry->error_priority != ERRORS_LOW && words.count)
                strings_add(counter->arena, &errors, terms_skeleton(counter->arena, &words));
        }
    }
    return errors;
}

static void add_plain(struct buf *out, const struct doc *doc)
{
    buf_puts(out, doc->text);
    VEC_EACH (child, &doc->children)
        add_plain(out, *child);
}

/* The text's first paragraph, unless it is not the same for every reader. */
static const char *summary_of(const struct edition *edition, const struct answer *answer)
{
    struct arena *arena = edition->web->arena;
    const struct doc *body = answer->text->body;
    if (!body->children.count || body->children.items[0]->kind != DOC_PARAGRAPH)
        return "";
    struct buf plain = {.arena = arena};
    add_plain(&plain, body->children.items[0]);
    if (strstr(buf_text(&plain), "{{"))
        return "";
    return unicode_shorten(arena, unicode_printable(arena, buf_text(&plain)), SUMMARY_WIDTH);
}

static json_t *describe(struct counter *counter, const struct edition *edition,
                        const struct answer *answer)
{
    const struct website *web = edition->web;
    const struct strings errors = count_answer(counter, edition, answer);
    struct strings names = website_aliases(web, answer->id);
    VEC_EACH (code, &web->codes)
        if (str_eq(code->answer, answer->id) && !edition_answer(edition, code->name))
            strings_add(web->arena, &names, code->name);
    strings_add(web->arena, &names, answer->id);
    return json_pack(
        "{ss ss ss so so}", "href",
        arena_printf(web->arena, "%s/index.html", unicode_printable(web->arena, answer->id)),
        "title", unicode_printable(web->arena, answer->title), "summary",
        summary_of(edition, answer), "names", json_from_texts(&names), "errors",
        json_from_texts(&errors));
}

/* One of the centre's pages, by its headings alone: its text could be of any size. */
static json_t *describe_page(struct counter *counter, const struct site_page *page)
{
    count_text(counter, page->title, title_weight);
    VEC_EACH (section, &page->sections)
        count_text(counter, section->title, phrasing_weight);
    const char *url = unicode_printable(counter->arena, page->url);
    return json_pack("{ss ss ss s[] s[]}", "href", url, "title",
                     unicode_printable(counter->arena, page->title), "summary", url, "names",
                     "errors");
}

const char *words_script(const struct edition *edition)
{
    struct arena scratch = {0};
    struct counter counter = {.arena = &scratch, .words.arena = &scratch};
    json_t *answers = json_array();
    VEC_EACH (answer, &edition->answers) {
        counter.answer++;
        json_array_append_new(answers, describe(&counter, edition, answer));
    }
    VEC_EACH (page, &edition->web->library->pages) {
        if (!page->url || !resolve_is_safe(page->url))
            continue;
        counter.answer++;
        json_array_append_new(answers, describe_page(&counter, page));
    }
    struct strings lines = {0};
    VEC_EACH (entry, &counter.words.entries) {
        struct uses *uses = entry->value;
        close_uses(uses);
        strings_add(&scratch, &lines,
                    arena_printf(&scratch, "%s:%s", entry->key, buf_text(&uses->closed)));
    }
    strings_sort(&lines);
    json_t *data = json_pack("{si so ss}", "format", FORMAT, "answers", answers, "words",
                             strings_join(&scratch, &lines, " "));
    struct buf script = {.arena = edition->web->arena};
    buf_puts(&script, "window.hpchelpWords = ");
    /* A title's markup must not look like any, to whatever reads the file. */
    for (const char *at = json_finish(&scratch, data); at && *at; at++)
        if (*at == '<')
            buf_puts(&script, "\\u003c");
        else
            buf_putc(&script, *at);
    buf_puts(&script, ";\n");
    arena_release(&scratch);
    return buf_text(&script);
}
