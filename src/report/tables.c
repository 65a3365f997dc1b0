#include "report/tables.h"

#include "text/message.h"

enum { MAX_COLUMNS = 8, MAX_NAMED_NODES = 2 };

struct grid {
    const struct catalog *catalog;
    const char *const *headings;   /* source texts; NULL-terminated */
    VEC(const char *const *) rows; /* a cell is NULL where nothing is known */
};

static const char **add_row(struct grid *grid)
{
    const char **cells = arena_array(grid->catalog->arena, MAX_COLUMNS, sizeof *cells);
    *VEC_ADD(grid->catalog->arena, &grid->rows) = cells;
    return cells;
}

static const char *amount(const struct grid *grid, enum value_kind kind, int64_t number)
{
    return number == UNKNOWN ? NULL : message_value(grid->catalog, AMOUNT("", kind, number));
}

static void fill_table(struct table *table, const struct grid *grid)
{
    struct arena *arena = grid->catalog->arena;
    for (size_t r = 0; r <= grid->rows.count; r++)
        VEC_ADD(arena, &table->rows);
    for (size_t column = 0; grid->headings[column]; column++) {
        bool is_used = false;
        VEC_EACH (row, &grid->rows)
            is_used |= (*row)[column] != NULL;
        for (size_t r = 0; is_used && r <= grid->rows.count; r++) {
            const char *cell = r ? grid->rows.items[r - 1][column]
                                 : message_of(grid->catalog, grid->headings[column]);
            *VEC_ADD(arena, &table->rows.items[r]) =
                line_of(arena, r ? STYLE_PLAIN : STYLE_STRONG, cell ? cell : "");
        }
    }
}

static const char *gpus_text(struct arena *arena, const struct gpu_sets *sets)
{
    struct buf text = {.arena = arena};
    VEC_EACH (set, sets) {
        buf_join(&text, " ", set->type ? set->type : "");
        if (set->count > 0)
            buf_printf(&text, "%s%lld", set->type ? ":" : "", (long long)set->count);
    }
    return text.length ? buf_text(&text) : NULL;
}

static const char *free_text(const struct grid *grid, const struct offer *offer)
{
    if (!offer->partition->is_up)
        return offer->partition->state;
    if (offer->free_cpus == UNKNOWN)
        return NULL;
    return message_text(grid->catalog,
                        offer->gpus.count
                            ? SAY_COUNT("{count} GPU", "{count} GPUs", offer->free_gpus)
                            : SAY_COUNT("{count} CPU", "{count} CPUs", offer->free_cpus));
}

static void make_partitions(struct fact_table *made, const struct facts *facts)
{
    struct arena *arena = facts->catalog->arena;
    /* TRANSLATORS: table headings; keep each word short. */
    const char *const headings[] = {facts->snapshot->scheduler == SCHEDULER_PBS ? N_("Queue")
                                                                                : N_("Partition"),
                                    N_("Max time"),
                                    N_("Default time"),
                                    N_("Nodes"),
                                    N_("CPUs"),
                                    N_("Memory"),
                                    N_("GPUs"),
                                    N_("Free now"),
                                    NULL};
    struct grid grid = {.catalog = facts->catalog, .headings = headings};
    bool has_sizes = false;
    VEC_EACH (offer, &facts->offers) {
        const char **cell = add_row(&grid);
        *cell++ = arena_printf(arena, "%s%s", offer->partition->name,
                               offer->partition->is_default ? "*" : "");
        *cell++ = amount(&grid, VALUE_DURATION, offer->max_time);
        *cell++ = amount(&grid, VALUE_DURATION, offer->default_time);
        *cell++ = amount(&grid, VALUE_NUMBER, offer->nodes);
        *cell++ = amount(&grid, VALUE_NUMBER, offer->cpus);
        *cell++ = amount(&grid, VALUE_SIZE, offer->memory);
        *cell++ = gpus_text(arena, &offer->gpus);
        *cell = free_text(&grid, offer);
        has_sizes |= offer->cpus != UNKNOWN || offer->memory != UNKNOWN || offer->gpus.count;
    }
    fill_table(&made->table, &grid);
    const struct phrase *const remarks[] = {
        offer_default(&facts->offers) ? SAY("* is the default.") : NULL,
        has_sizes ? SAY("CPUs, memory and GPUs are per node.") : NULL};
    for (size_t i = 0; i < COUNT_OF(remarks); i++) {
        if (!remarks[i])
            continue;
        const struct line remark = message_line(facts->catalog, STYLE_FAINT, remarks[i]);
        line_continue(&made->caption, &remark);
    }
}

static void make_filesystems(struct fact_table *made, const struct facts *facts)
{
    static const char *const headings[] = {N_("Role"),   N_("Path"),         N_("Quota"),
                                           N_("Backup"), N_("Purged after"), NULL};
    struct grid grid = {.catalog = facts->catalog, .headings = headings};
    VEC_EACH (filesystem, &facts->snapshot->site.filesystems) {
        const char **cell = add_row(&grid);
        *cell++ = filesystem->role;
        *cell++ = facts_path(facts, filesystem->path);
        *cell++ = amount(&grid, VALUE_SIZE, filesystem->quota);
        *cell++ = filesystem->is_backed_up == UNKNOWN
                      ? NULL
                      : message_of(facts->catalog, filesystem->is_backed_up ? N_("yes") : N_("no"));
        *cell = amount(&grid, VALUE_DURATION, filesystem->purge_after);
    }
    fill_table(&made->table, &grid);
}

/* One row for each kind of node. */
static void add_live_nodes(struct grid *grid, const struct snapshot *snapshot)
{
    struct arena *arena = grid->catalog->arena;
    struct map kinds = {.arena = arena};
    struct kind {
        const char **cells;
        struct strings names;
    };
    VEC_EACH (node, &snapshot->nodes) {
        const char *gpus = gpus_text(arena, &node->gpus);
        struct map_entry *entry =
            map_put(&kinds, arena_printf(arena, "%lld %lld %s", (long long)node->cpus,
                                         (long long)(node->memory / GIB), gpus ? gpus : ""));
        struct kind *kind = entry->value;
        if (!kind) {
            kind = entry->value = arena_alloc(arena, sizeof *kind);
            kind->cells = add_row(grid);
            kind->cells[2] = amount(grid, VALUE_NUMBER, node->cpus);
            kind->cells[3] = amount(grid, VALUE_SIZE, node->memory);
            kind->cells[4] = gpus;
        }
        strings_add(arena, &kind->names, node->name);
    }
    VEC_EACH (entry, &kinds.entries) {
        const struct kind *kind = entry->value;
        const struct strings *names = &kind->names;
        kind->cells[0] =
            names->count > MAX_NAMED_NODES
                ? arena_printf(arena, "%s, …, %s", names->items[0], names->items[names->count - 1])
                : strings_join(arena, names, ", ");
        kind->cells[1] = amount(grid, VALUE_NUMBER, (int64_t)names->count);
    }
}

static void add_site_nodes(struct grid *grid, const struct site *site)
{
    struct arena *arena = grid->catalog->arena;
    VEC_EACH (nodes, &site->nodes) {
        struct buf names = {.arena = arena};
        struct buf gpus = {.arena = arena};
        bool in_range = false;
        for (const char *at = nodes->names; *at; at++) {
            in_range = *at == '[' || (in_range && *at != ']');
            buf_putc(&names, *at);
            buf_puts(&names, *at == ',' && !in_range ? " " : "");
        }
        if (nodes->gpus > 0)
            buf_printf(&gpus, "%lld ×", (long long)nodes->gpus);
        if (nodes->gpu_vendor)
            buf_join(&gpus, " ",
                     str_eq(nodes->gpu_vendor, "intel") ? "Intel"
                     : str_eq(nodes->gpu_vendor, "amd") ? "AMD"
                                                        : "NVIDIA");
        if (nodes->gpu_type || (gpus.length && !nodes->gpu_vendor))
            buf_join(&gpus, " ", nodes->gpu_type ? nodes->gpu_type : "GPU");
        const char **cells = add_row(grid);
        cells[0] = names.length ? buf_text(&names) : NULL;
        cells[2] = amount(grid, VALUE_NUMBER, nodes->cpus);
        cells[3] = amount(grid, VALUE_SIZE, nodes->memory);
        cells[4] = gpus.length ? buf_text(&gpus) : NULL;
    }
}

static void make_nodes(struct fact_table *made, const struct facts *facts)
{
    static const char *const headings[] = {N_("Nodes"),  N_("Count"), N_("CPUs"),
                                           N_("Memory"), N_("GPUs"),  NULL};
    struct grid grid = {.catalog = facts->catalog, .headings = headings};
    if (facts->snapshot->nodes.count)
        add_live_nodes(&grid, facts->snapshot);
    else
        add_site_nodes(&grid, &facts->snapshot->site);
    fill_table(&made->table, &grid);
}

bool tables_make(const struct facts *facts, const char *name, struct fact_table *made)
{
    static const struct {
        const char *name;
        void (*make)(struct fact_table *, const struct facts *);
    } tables[] = {
        {"partitions", make_partitions},
        {"filesystems", make_filesystems},
        {"nodes", make_nodes},
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (str_eq(tables[i].name, name)) {
            *made = (struct fact_table){.caption = line_new(facts->catalog->arena)};
            tables[i].make(made, facts);
            return true;
        }
    }
    return false;
}

bool tables_print(struct page *page, const struct facts *facts, const char *name)
{
    struct fact_table made;
    if (!tables_make(facts, name, &made))
        return false;
    page_table(page, &made.table);
    if (made.caption.text.length)
        page_paragraph(page, &made.caption);
    return true;
}
