#include "admin/audit.h"

#include "admin/survey.h"
#include "model/offer.h"
#include "report/facts.h"
#include "text/unicode.h"

#include <string.h>

/* Headings of a table's column, folded and without accents. */
static const char *const partition_words[] = {"partic", "partit", "queue",  "cola",
                                              "fila",   "front",  "oddiel", "パーティション",
                                              "キュー", NULL};
static const char *const time_words[] = {"time",  "tiempo", "tempo", "temps", "duree", "durac",
                                         "durat", "cas",    "wall",  "時間",  NULL};
static const char *const default_words[] = {"default", "defecto",    "padrao", "predvol",
                                            "defaut",  "デフォルト", "既定",   NULL};

static const char *const no_limit_words[] = {"minim", "min ",   "min.",   "wait",    "grace",
                                             "typic", "averag", "espera", "attente", "cakan",
                                             "待ち",  "最小",   NULL};

struct visit {
    const struct audit *audit;
    struct facts facts;
    const char *where;
};

static const char *plain(struct arena *arena, const struct doc *cell)
{
    struct buf text = {.arena = arena};
    doc_flatten(cell, &text, &text);
    return str_trim(arena, buf_text(&text));
}

static bool heads(struct arena *arena, const struct doc *cell, const char *const *words)
{
    const char *heading = unicode_strip_accents(arena, unicode_fold(arena, plain(arena, cell)));
    for (; *words; words++)
        if (strstr(heading, *words))
            return true;
    return false;
}

/* A bare number has the unit that its heading gives in brackets. */
static int64_t duration_in(struct arena *arena, const struct doc *cell, const struct doc *heading)
{
    const char *text = plain(arena, cell);
    const char *unit = strpbrk(plain(arena, heading), "([");
    if (unit && str_to_number(text, &(int64_t){0}))
        text = arena_printf(arena, "%s %s", text, str_until(arena, unit + 1, ")]"));
    return units_parse_duration(text);
}

static void check_times(const struct visit *visit, const struct doc *header, const struct doc *row,
                        const struct partition *partition)
{
    struct arena *arena = visit->audit->reader->arena;
    const struct offer live = offer_of(arena, &visit->audit->session->snapshot, partition);
    for (size_t i = 1; i < row->children.count && i < header->children.count; i++) {
        const struct doc *heading = header->children.items[i];
        const int64_t stated = duration_in(arena, row->children.items[i], heading);
        const int64_t real =
            heads(arena, heading, default_words) ? live.default_time : live.max_time;
        if (heads(arena, heading, time_words) && !heads(arena, heading, no_limit_words) &&
            stated != UNKNOWN && real != UNKNOWN && real != UNLIMITED && stated != real)
            reader_problem(visit->audit->reader, (struct place){visit->where, 0},
                           "a table gives partition '%s' %s under '%s', but the cluster says %s",
                           partition->name, survey_duration(arena, stated), plain(arena, heading),
                           survey_duration(arena, real));
    }
}

/* A table is about this cluster's partitions if its first column says so, and names one. */
static void check_table(const struct visit *visit, const struct doc *table)
{
    struct arena *arena = visit->audit->reader->arena;
    const struct doc *header = table->children.count ? table->children.items[0] : NULL;
    if (!header || !header->children.count ||
        !heads(arena, *header->children.items, partition_words))
        return;
    struct strings gone = {0};
    bool is_ours = false;
    for (size_t i = 1; i < table->children.count; i++) {
        const struct doc *row = table->children.items[i];
        const char *cell = row->children.count ? plain(arena, row->children.items[0]) : "";
        const char *name = str_trim(arena, str_until(arena, cell, "(*"));
        const struct partition *partition =
            snapshot_partition(&visit->audit->session->snapshot, name);
        if (!partition) /* "Debug" */
            partition =
                snapshot_partition(&visit->audit->session->snapshot, unicode_fold(arena, name));
        is_ours |= partition != NULL;
        if (partition)
            check_times(visit, header, row, partition);
        else if (*name && str_shell_word(arena, name) == name &&
                 !audit_is_elsewhere(visit->audit, name))
            strings_add_new(arena, &gone, name);
    }
    VEC_EACH (name, &gone)
        if (is_ours)
            reader_problem(visit->audit->reader, (struct place){visit->where, 0},
                           "a table lists partition '%s', which is gone from the cluster", *name);
}

static void check_ids(const struct visit *visit, const char *text)
{
    static const char lead[] = "hpchelp show ";
    struct session *session = visit->audit->session;
    for (const char *at = text; (at = strstr(at, lead));) {
        at += strlen(lead);
        const size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789-");
        const char *id = arena_copy(session->arena, at, length);
        const struct strings codes = finding_codes(session->arena);
        const bool is_page = at[length] && strchr("/._", at[length]) && at[length + 1] > ' ';
        if (length && *id != '-' && !is_page && !kb_is_visible(&session->kb, id) &&
            !strings_has(&codes, id))
            reader_problem(visit->audit->reader, (struct place){visit->where, 0},
                           "'hpchelp show %s' names no answer that users can read", id);
    }
}

static void visit_doc(const struct visit *visit, const struct doc *doc)
{
    const bool is_code = doc->kind == DOC_BLOCK || doc->kind == DOC_CODE;
    if (is_code)
        audit_example(visit->audit, visit->where, facts_fill(&visit->facts, doc->text));
    if (doc->kind == DOC_TABLE && visit->audit->is_live)
        check_table(visit, doc);
    if (is_code)
        check_ids(visit, doc->text);
    const size_t branch = doc->kind == DOC_VARIANT && !facts_hold(&visit->facts, doc->info);
    for (size_t i = 0; i < doc->children.count; i++)
        if (doc->kind != DOC_VARIANT || i == branch)
            visit_doc(visit, doc->children.items[i]);
}

void audit_texts(const struct audit *audit)
{
    struct session *session = audit->session;
    struct visit visit = {audit, facts_of(&session->report.catalog, &session->snapshot), NULL};
    VEC_EACH (entry, &audit->library->entries) {
        VEC_EACH (text, &entry->texts) {
            visit.where = text->path;
            if (entry->layer == LAYER_SITE && text->body)
                visit_doc(&visit, text->body);
        }
    }
    visit.facts.is_foreign = true;
    VEC_EACH (page, &audit->library->pages) {
        VEC_EACH (section, &page->sections) {
            visit.where = section->anchor
                              ? arena_printf(session->arena, "%s#%s", page->path, section->anchor)
                              : page->path;
            const char *names = arena_printf(session->arena, "%s %s %s", page->path, page->title,
                                             section->title ? section->title : "");
            if (!audit_names_another(audit, names))
                visit_doc(&visit, section->body);
        }
    }
}
