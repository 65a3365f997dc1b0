#include "export/pages.h"

#include "export/frame.h"
#include "export/variants.h"
#include "report/areas.h"
#include "report/document.h"
#include "report/html.h"
#include "report/link.h"
#include "text/message.h"

static const char *area_heading(const struct edition *edition, const char *area)
{
    const char *heading = areas_heading(&edition->catalog, area);
    const char *site = edition->web->site.name;
    if (!heading)
        heading = site && str_eq(area, "site") ? site : area;
    return html_escape(edition->web->arena, heading);
}

/* `home` leads to the language's folder. */
static void add_link(struct buf *out, const char *home, const struct answer *answer, bool is_here)
{
    buf_printf(out, "<a href=\"%s%s/index.html\"%s>%s</a>", home,
               html_escape(out->arena, answer->id), is_here ? " aria-current=\"page\"" : "",
               html_escape(out->arena, answer->title));
}

/* `here` is the answer on whose page the list stands, or NULL on the home page. */
static void add_topics(struct buf *out, const struct edition *edition, const char *area,
                       const struct answer *here)
{
    buf_printf(out, "<h2>%s</h2>\n<ul>\n", area_heading(edition, area));
    VEC_EACH (answer, &edition->answers) {
        if (!str_eq(answer->area, area))
            continue;
        buf_puts(out, "<li>");
        add_link(out, here ? "../" : "", answer, answer == here);
        buf_puts(out, "</li>\n");
    }
    buf_puts(out, "</ul>\n");
}

const char *pages_home(const struct edition *edition)
{
    struct frame frame = {edition, "index.html", NULL, {.arena = edition->web->arena}};
    struct buf *out = &frame.body;
    const struct strings areas = areas_of(out->arena, &edition->answers);
    buf_printf(out, "<div class=\"hero\">\n<h1>%s</h1>\n%s<p>%s</p>\n</div>\n",
               frame_say(edition, SAY("What do you need?")), frame_search(&frame),
               frame_say(edition, SAY("On the cluster, the hpchelp command gives these answers and "
                                      "also looks at your own jobs and quota.")));
    buf_puts(out, "<nav class=\"areas\">\n");
    VEC_EACH (area, &areas)
        buf_printf(out, "<a href=\"#%s\">%s</a>\n", html_escape(out->arena, *area),
                   area_heading(edition, *area));
    buf_puts(out, "</nav>\n<div class=\"topics\">\n");
    VEC_EACH (area, &areas) {
        buf_printf(out, "<section id=\"%s\">\n", html_escape(out->arena, *area));
        add_topics(out, edition, *area, NULL);
        buf_puts(out, "</section>\n");
    }
    buf_puts(out, "</div>\n");
    return frame_page(&frame);
}

/* True if it has variants. */
static bool add_text(struct buf *out, const struct edition *edition, const struct answer *answer,
                     const struct text *text)
{
    struct buf body = {.arena = out->arena};
    const bool differs = variants_write(&body, edition, text->body);
    if (!body.length)
        return false;
    const struct line label = document_label(edition->facts.items, answer, text);
    buf_printf(out, "<div class=\"%s\">\n", text == answer->note ? "note" : "text");
    if (label.text.length)
        buf_printf(out, "<h2 class=\"label\">%s</h2>\n",
                   html_escape(out->arena, line_text(&label)));
    buf_printf(out, "<div lang=\"%s\">\n%s</div>\n</div>\n", html_escape(out->arena, text->lang),
               buf_text(&body));
    return differs;
}

static void add_audience_choice(struct buf *out, const struct edition *edition)
{
    const struct website *web = edition->web;
    buf_printf(out,
               "<div class=\"audiences\" role=\"group\"><span>%s</span>\n"
               "<button type=\"button\" value=\"\">%s</button>\n",
               frame_say(edition, SAY("Show for:")),
               /* TRANSLATORS: all clusters or schedulers; it follows "Show for:". */
               frame_say(edition, SAY("All")));
    VEC_EACH (audience, &web->audiences)
        buf_printf(out, "<button type=\"button\" value=\"%zu\">%s</button>\n",
                   (size_t)(audience - web->audiences.items),
                   html_escape(out->arena, audience->name));
    buf_puts(out, "</div>\n");
}

static void add_related(struct buf *out, const struct edition *edition, const struct answer *answer)
{
    struct buf items = {.arena = out->arena};
    VEC_EACH (id, &answer->related) {
        const struct answer *other = edition_answer(edition, *id);
        if (!other)
            continue;
        buf_puts(&items, "<li>");
        add_link(&items, "../", other, false);
        buf_puts(&items, "</li>\n");
    }
    if (items.length)
        buf_printf(out, "<h2 class=\"label\">%s</h2>\n<ul class=\"related\">\n%s</ul>\n",
                   frame_say(edition, SAY("See also")), buf_text(&items));
}

static void add_codes(struct buf *out, const struct edition *edition, const struct answer *answer)
{
    struct buf items = {.arena = out->arena};
    VEC_EACH (code, &edition->web->codes) {
        const char *name = html_escape(out->arena, code->name);
        if (edition_answer(edition, code->answer) == answer)
            buf_printf(&items, "<code id=\"%s\">%s</code>\n", name, name);
    }
    if (items.length)
        buf_printf(out, "<h2 class=\"label\">%s</h2>\n<p class=\"codes\">\n%s</p>\n",
                   frame_say(edition, SAY("Findings that this answer explains")), buf_text(&items));
}

static void add_names(struct buf *out, const struct edition *edition, const struct answer *answer)
{
    const char *url = document_url(edition->facts.items, answer);
    buf_printf(out, "<h2 class=\"label\">%s</h2>\n<pre><code>%s</code></pre>\n",
               frame_say(edition, SAY("On the cluster, with your own details filled in")),
               html_escape(out->arena, link_command(edition->facts.items, answer->id)));
    if (url)
        buf_printf(out, "<h2 class=\"label\">%s</h2>\n<pre><code>%s</code></pre>\n",
                   frame_say(edition, SAY("Permanent address")), html_escape(out->arena, url));
}

const char *pages_answer(const struct edition *edition, const struct answer *answer)
{
    struct arena *arena = edition->web->arena;
    struct frame frame = {
        edition, arena_printf(arena, "%s/index.html", answer->id), answer->title, {.arena = arena}};
    struct buf *out = &frame.body;
    struct buf texts = {.arena = arena};
    bool differs = answer->note && add_text(&texts, edition, answer, answer->note);
    differs |= add_text(&texts, edition, answer, answer->text);

    buf_printf(out, "<article>\n<p class=\"trail\"><a href=\"../index.html\">%s</a>",
               frame_say(edition, SAY("All topics")));
    if (answer->area)
        buf_printf(out, " / <a href=\"../index.html#%s\">%s</a>", html_escape(arena, answer->area),
                   area_heading(edition, answer->area));
    buf_printf(out, "</p>\n<h1>%s</h1>\n", html_escape(arena, answer->title));
    if (differs)
        add_audience_choice(out, edition);
    buf_printf(out, "%s<div class=\"after\">\n", buf_text(&texts));
    add_related(out, edition, answer);
    add_names(out, edition, answer);
    add_codes(out, edition, answer);
    buf_puts(out, "</div>\n</article>\n");
    if (answer->area) {
        buf_puts(out, "<nav class=\"siblings\">\n");
        add_topics(out, edition, answer->area, answer);
        buf_puts(out, "</nav>\n");
    }
    return frame_page(&frame);
}

const char *pages_findings(const struct edition *edition)
{
    const struct website *web = edition->web;
    const char *title = message_of(&edition->catalog, N_("Finding codes"));
    struct frame frame = {edition, "findings.html", title, {.arena = web->arena}};
    struct buf *out = &frame.body;
    buf_printf(out,
               "<article class=\"wide\">\n<h1>%s</h1>\n<p>%s</p>\n<div class=\"table\"><table>\n"
               "<tr><th scope=\"col\">%s</th><th scope=\"col\">%s</th></tr>\n",
               html_escape(web->arena, title),
               frame_say(edition, SAY("Whatever hpchelp finds in a job, a script or a log has a "
                                      "code that never changes.")),
               frame_say(edition, SAY("Code")), frame_say(edition, SAY("Explained in")));
    struct strings names = {0};
    VEC_EACH (code, &web->codes)
        strings_add(web->arena, &names, code->name);
    strings_sort(&names);
    VEC_EACH (name, &names) {
        const struct code *code = codes_find(&web->codes, *name);
        const struct answer *answer = edition_answer(edition, code->answer);
        const char *message = code_message(code, edition->catalog.lang);
        const char *shown = html_escape(web->arena, *name);
        buf_printf(out, "<tr id=\"%s\"><td><code>%s</code></td><td>", shown, shown);
        if (message)
            buf_printf(out, "%s<br>", html_escape(web->arena, message));
        if (answer)
            add_link(out, "", answer, false);
        else
            buf_puts(out, frame_say(edition, SAY("Ask support")));
        buf_puts(out, "</td></tr>\n");
    }
    buf_puts(out, "</table></div>\n</article>\n");
    return frame_page(&frame);
}
