#include "import/website.h"

#include "base/run.h"
#include "base/sha256.h"
#include "base/units.h"
#include "import/draft.h"
#include "import/frontier.h"
#include "import/html.h"
#include "import/path.h"
#include "text/encoding.h"
#include "text/unicode.h"
#include "web/client.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    BATCH = 32,
    MAX_SITEMAPS = 50,
    MAX_MINUTES = 20,
    MAX_MIB = 1024,
    MAX_SILENCES = 8, /* addresses in a row that get no reply */
    PROGRESS_STEP = 100,
};

static const struct web_request request = {
    .seconds = 60, .limit = IMPORT_FILE_LIMIT, .stays_on_host = true};

struct crawl {
    struct import *import;
    const struct import_source *source;
    struct arena *scratch; /* lasts for one batch */
    struct frontier frontier;
    struct map digests; /* of the pages so far, since one may have several addresses */
    int64_t deadline;
    int64_t bytes;
    size_t silences;
};

static const char *text_of(struct crawl *crawl, const struct web_reply *reply)
{
    return html_decode(crawl->scratch, reply->body, reply->length, reply->type,
                       crawl->source->lang);
}

static bool is_spent(const struct crawl *crawl)
{
    return run_clock_ms() > crawl->deadline || crawl->bytes > MAX_MIB * MIB;
}

/* The addresses of the links and frames in a page. */
static void each_link(struct crawl *crawl, const struct element *document, struct address base,
                      void (*take)(struct crawl *, struct visit), int hops)
{
    struct elements links = {0};
    element_collect(crawl->scratch, document, " base a area frame iframe ", &links);
    struct visit visit = {.hops = hops};
    VEC_EACH (link, &links) {
        const char *target =
            element_attribute(*link, element_is(*link, " frame iframe ") ? "src" : "href");
        if (!target || !address_read(crawl->scratch, &base, target, &visit.address))
            continue;
        if (element_is(*link, " base "))
            base = visit.address;
        else
            take(crawl, visit);
    }
    const char *next = html_redirect(crawl->scratch, document);
    if (next && address_read(crawl->scratch, &base, next, &visit.address))
        take(crawl, visit);
}

static void queue_link(struct crawl *crawl, struct visit visit)
{
    frontier_add(&crawl->frontier, visit);
}

static struct draft draft_for(struct crawl *crawl, const struct address *address)
{
    struct arena *arena = crawl->import->arena;
    const char *relative = str_after(address->path, crawl->frontier.folder);
    relative = arena_printf(arena, "%s%s", relative ? relative : "", address->query);
    const char *name = address_unescape(arena, relative);
    const char *path = encoding_decode(arena, name, strlen(name), crawl->source->lang);
    path = path ? unicode_printable(arena, path) : relative;
    if (!*path || str_ends(path, "/"))
        path = path_join(arena, path, "index.html");
    struct draft draft = draft_new(crawl->import, NULL, path, crawl->source->lang);
    draft.url = crawl->source->url ? path_join(arena, crawl->source->url, relative)
                                   : address_shown(arena, address);
    return draft;
}

static void read_page(struct crawl *crawl, const struct visit *visit, const struct web_reply *reply)
{
    const struct dialect *dialect = dialect_of(path_name(visit->address.path));
    const bool is_html = reply->type ? strcasestr(reply->type, "html") != NULL : !dialect;
    struct map_entry *digest =
        map_put(&crawl->digests, sha256_hex(crawl->import->arena, reply->body, reply->length));
    if (digest->value || (!is_html && !dialect))
        return;
    digest->value = crawl;
    struct draft draft = draft_for(crawl, &visit->address);
    const char *text = text_of(crawl, reply);
    const char *cause = text ? draft_refusal(&draft, text) : "not a text file";
    if (cause) {
        import_skip(crawl->import, reply->url, cause);
        return;
    }
    if (is_html || dialect->read == html_import) {
        struct element *document = html_parse(crawl->scratch, text);
        each_link(crawl, document, visit->address, queue_link, visit->hops + 1);
        html_import_document(&draft, document);
    } else {
        dialect->read(&draft, arena_strdup(draft.arena, text));
    }
    draft_finish(&draft);
}

static void follow(struct crawl *crawl, const struct visit *visit, const struct address *target)
{
    struct arena *arena = crawl->scratch;
    const char *shown = address_shown(arena, target);
    const char *from = address_shown(arena, &visit->address);
    const struct visit next = {*target, visit->hops, visit};
    int count = 0;
    for (const struct visit *step = visit; step; step = step->cause) {
        if (++count > WEB_MAX_REDIRECTS || str_eq(address_shown(arena, &step->address), shown)) {
            import_skip(crawl->import, from, "too many redirects");
            return;
        }
    }
    if (!frontier_add(&crawl->frontier, next))
        import_skip(crawl->import, from,
                    arena_printf(arena, "it redirects outside the site, to %s", shown));
}

static void take_reply(struct crawl *crawl, const struct visit *visit,
                       const struct web_reply *reply)
{
    const char *problem = web_reply_problem(crawl->scratch, reply);
    const bool is_download =
        reply->status == WEB_OK && reply->type && !strcasestr(reply->type, "html");
    struct address target;
    crawl->bytes += reply->is_too_large ? IMPORT_FILE_LIMIT : (int64_t)reply->length;
    crawl->silences = reply->status ? 0 : crawl->silences + 1;
    if (web_redirect(crawl->scratch, reply, &visit->address, &target))
        follow(crawl, visit, &target);
    else if (!problem)
        read_page(crawl, visit, reply);
    else if (!is_download)
        import_skip(crawl->import, address_shown(crawl->scratch, &visit->address), problem);
}

static void add_sitemap(struct crawl *crawl, const char *url, struct strings *sitemaps)
{
    struct address address;
    if (sitemaps->count < MAX_SITEMAPS &&
        address_read(crawl->scratch, &crawl->frontier.start, url, &address) &&
        frontier_owns(&crawl->frontier, &address))
        strings_add_new(crawl->import->arena, sitemaps,
                        address_text(crawl->import->arena, &address));
}

/* A site need not have one, so a sitemap that cannot be had is no fault. */
static void read_sitemaps(struct crawl *crawl)
{
    struct arena *arena = crawl->scratch;
    struct frontier *frontier = &crawl->frontier;
    struct strings sitemaps = {0};
    if (str_ends(frontier->start.path, ".xml"))
        add_sitemap(crawl, frontier->start.path, &sitemaps);
    add_sitemap(crawl, path_join(arena, frontier->folder, "sitemap.xml"), &sitemaps);
    VEC_EACH (url, &frontier->robots.sitemaps)
        add_sitemap(crawl, *url, &sitemaps);
    add_sitemap(crawl, "/sitemap.xml", &sitemaps);
    for (size_t i = 0; i < sitemaps.count && !is_spent(crawl); i++, arena_release(arena)) {
        struct address address;
        address_read(arena, NULL, sitemaps.items[i], &address);
        const struct web_reply reply = web_get(arena, &request, &address);
        const char *text = web_reply_problem(arena, &reply) ? NULL : text_of(crawl, &reply);
        struct elements places = {0};
        element_collect(arena, html_parse(arena, text ? text : ""), " loc ", &places);
        VEC_EACH (place, &places) {
            struct visit visit = {0};
            if (element_is((*place)->parent, " sitemap "))
                add_sitemap(crawl, element_text(arena, *place), &sitemaps);
            else if (address_read(arena, &address, element_text(arena, *place), &visit.address))
                frontier_add(frontier, visit);
        }
    }
}

static int fail(const struct crawl *crawl, const char *subject, const char *why,
                struct error *error)
{
    return error_set(error, ERROR_FILE, "%s: %s", subject, unicode_printable(crawl->scratch, why));
}

static int read_robots(struct crawl *crawl, struct error *error)
{
    struct frontier *frontier = &crawl->frontier;
    struct address address;
    address_read(crawl->scratch, &frontier->start, "/robots.txt", &address);
    const struct web_reply reply = web_get(crawl->scratch, &request, &address);
    const char *problem = web_reply_problem(crawl->scratch, &reply);
    if (!reply.status || reply.status >= WEB_SERVER_ERROR)
        return fail(crawl, reply.status ? reply.url : crawl->source->location, problem, error);
    frontier->robots = robots_read(frontier->arena, problem ? NULL : text_of(crawl, &reply));
    if (!robots_allow(&frontier->robots, frontier->start.path))
        return fail(crawl, crawl->source->location,
                    "robots.txt forbids it; allow `User-agent: hpchelp` there, or name the "
                    "folder of built pages",
                    error);
    return 0;
}

static void note_child(struct crawl *crawl, struct visit visit)
{
    struct frontier *frontier = &crawl->frontier;
    const char *below = arena_printf(crawl->scratch, "%s/", frontier->start.path);
    if (frontier_owns(frontier, &visit.address) && str_after(visit.address.path, below))
        frontier->folder = arena_strdup(frontier->arena, below);
}

/* /docs/ and /docs/start.html mean /docs/. So does /docs, but /wiki/Main_Page means /wiki/ unless
 * it has pages below it. A redirect within the folder, as to /docs/en/, does not narrow it. */
static void choose_folder(struct crawl *crawl, const char *given, const struct web_reply *reply)
{
    struct frontier *frontier = &crawl->frontier;
    struct arena *arena = frontier->arena;
    const char *path = frontier->start.path;
    const char *parent = arena_copy(arena, path, (size_t)(path_name(path) - path));
    given = str_ends(given, "/") ? given : arena_printf(arena, "%s/", given);
    frontier->folder = str_after(path, given) ? given : parent;
    if (frontier->folder == given || !*path_name(path) || strchr(path_name(path), '.'))
        return;
    const char *text = text_of(crawl, reply);
    if (str_eq(parent, "/"))
        frontier->folder = arena_printf(arena, "%s/", path);
    else if (text)
        each_link(crawl, html_parse(crawl->scratch, text), frontier->start, note_child, 0);
}

static int read_start(struct crawl *crawl, struct error *error)
{
    struct frontier *frontier = &crawl->frontier;
    struct arena *arena = frontier->arena;
    const char *given = frontier->start.path;
    const struct web_reply reply = web_get(arena, &request, &frontier->start);
    const char *problem = web_reply_problem(arena, &reply);
    if (reply.failure)
        return fail(crawl, crawl->source->location, problem, error);
    choose_folder(crawl, given, &reply);
    map_put(&frontier->seen,
            arena_printf(arena, "%s%s", frontier->start.path, frontier->start.query))
        ->value = frontier;
    if (!problem)
        read_page(crawl, &(struct visit){.address = frontier->start}, &reply);
    const struct dialect *dialect = dialect_of(path_name(frontier->start.path));
    if (!dialect || dialect->read == html_import) /* one source file is no site */
        read_sitemaps(crawl);
    return problem && !frontier->queue.count ? fail(crawl, crawl->source->location, problem, error)
                                             : 0;
}

static void show_progress(size_t before, size_t done, size_t known)
{
    const bool is_terminal = isatty(STDERR_FILENO);
    if (is_terminal || done == known || before / PROGRESS_STEP != done / PROGRESS_STEP)
        fprintf(stderr, "hpchelp-admin: fetched %zu of %zu addresses%c", done + 1, known + 1,
                is_terminal && done < known ? '\r' : '\n');
}

static int read_queue(struct crawl *crawl, struct error *error)
{
    struct frontier *frontier = &crawl->frontier;
    size_t done = 0;
    while (done < frontier->queue.count && !is_spent(crawl)) {
        struct web_reply replies[BATCH];
        struct strings urls = {0};
        arena_release(crawl->scratch);
        while (urls.count < BATCH && done + urls.count < frontier->queue.count)
            strings_add(
                crawl->scratch, &urls,
                address_text(crawl->scratch, &frontier->queue.items[done + urls.count]->address));
        web_get_all(crawl->scratch, &request, &urls, replies);
        for (size_t i = 0; i < urls.count; i++)
            take_reply(crawl, frontier->queue.items[done++], &replies[i]);
        show_progress(done - urls.count, done, frontier->queue.count);
        if (crawl->silences >= MAX_SILENCES)
            return fail(crawl, crawl->source->location, "the server has stopped replying", error);
    }
    if (frontier->is_cut || done < frontier->queue.count)
        import_warn(crawl->import, crawl->source->location,
                    "not all was fetched: the limits are %d addresses, %d links in a row, %d MiB "
                    "and %d minutes; name a narrower address",
                    FRONTIER_LIMIT, FRONTIER_MAX_HOPS, MAX_MIB, MAX_MINUTES);
    if (frontier->forbidden)
        import_warn(crawl->import, crawl->source->location, "robots.txt forbids %zu of its pages",
                    frontier->forbidden);
    return 0;
}

int website_import(struct import *import, const struct import_source *source, struct error *error)
{
    struct arena *arena = import->arena;
    struct arena scratch = {0};
    struct crawl crawl = {.import = import,
                          .source = source,
                          .scratch = &scratch,
                          .frontier = {.arena = arena, .seen.arena = arena},
                          .digests.arena = arena,
                          .deadline = run_clock_ms() + MAX_MINUTES * MINUTE * 1000};
    if (!address_read(arena, NULL, source->location, &crawl.frontier.start))
        return error_set(error, ERROR_FILE, "%s: not a valid address", source->location);
    if (*crawl.frontier.start.login)
        return error_set(error, ERROR_FILE,
                         "%s: a site that needs a login cannot be fetched; name the folder of "
                         "built pages",
                         address_shown(arena, &crawl.frontier.start));
    fprintf(stderr, "hpchelp-admin: fetching %s\n", address_shown(arena, &crawl.frontier.start));
    const bool failed = read_robots(&crawl, error) < 0 || read_start(&crawl, error) < 0 ||
                        read_queue(&crawl, error) < 0;
    arena_release(&scratch);
    return failed ? -1 : 0;
}
