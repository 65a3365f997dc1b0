#include "export/frame.h"

#include "report/html.h"
#include "report/resolve.h"
#include "text/message.h"

#include <string.h>

const char *frame_language_name(const char *lang)
{
    static const char *const names[][2] = {
        {"en", "English"}, {"es", "Español"},   {"fr", "Français"},
        {"ja", "日本語"},  {"pt", "Português"}, {"sk", "Slovenčina"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_eq(names[i][0], lang))
            return names[i][1];
    return lang;
}

const char *frame_say(const struct edition *edition, const struct phrase *phrase)
{
    return html_escape(edition->web->arena, message_text(&edition->catalog, phrase));
}

const char *frame_site_title(const struct edition *edition)
{
    const char *name = edition->web->site.name;
    return message_text(&edition->catalog,
                        name ? SAY("Help at {site}", TEXT("site", name)) : SAY("Cluster help"));
}

/* From the page to its language's folder. */
static const char *home_of(const struct frame *frame)
{
    return strchr(frame->path, '/') ? "../" : "";
}

const char *frame_search(const struct frame *frame)
{
    const struct edition *edition = frame->edition;
    const char *hint = frame_say(edition, SAY("Ask a question, or paste an error"));
    return arena_printf(
        edition->web->arena,
        "<form class=\"search\" role=\"search\" data-home=\"%s\" data-found=\"%s\" "
        "data-none=\"%s\" data-failed=\"%s\">\n"
        "<input type=\"search\" name=\"q\" placeholder=\"%s\" aria-label=\"%s\" "
        "autocomplete=\"off\" autocapitalize=\"off\" spellcheck=\"false\">\n"
        "<div class=\"results\" hidden><p role=\"status\"></p><ol></ol></div>\n</form>\n",
        home_of(frame), frame_say(edition, SAY("The closest answers")),
        frame_say(edition, SAY("Nothing found. Try other words or the exact error.")),
        frame_say(edition, SAY("The search could not be loaded.")), hint, hint);
}

static void add_head(struct buf *out, const struct edition *edition, const char *root,
                     const char *title)
{
    buf_printf(out,
               "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<title>%s</title>\n"
               "<link rel=\"icon\" href=\"%s" FRAME_ASSETS "/icon.svg\">\n"
               "<link rel=\"stylesheet\" href=\"%s" FRAME_ASSETS "/style.css\">\n",
               edition->catalog.lang, html_escape(out->arena, title), root, root);
}

const char *frame_bare_page(const struct edition *edition, const char *root, const char *title,
                            const char *head, const char *body)
{
    struct buf out = {.arena = edition->web->arena};
    add_head(&out, edition, root, title);
    buf_printf(&out, "%s</head>\n<body>\n<main class=\"bare\">\n%s</main>\n</body>\n</html>\n",
               head, body);
    return buf_text(&out);
}

static void add_header(struct buf *out, const struct frame *frame, const char *root)
{
    const struct edition *edition = frame->edition;
    buf_printf(out,
               "<a class=\"skip\" href=\"#_main\">%s</a>\n<header>\n"
               "<a class=\"brand\" href=\"%sindex.html\">%s</a>\n%s",
               frame_say(edition, SAY("Skip to the text")), home_of(frame),
               html_escape(out->arena, frame_site_title(edition)),
               frame->title ? frame_search(frame) : "");
    buf_printf(out, "<nav class=\"languages\" aria-label=\"%s\">\n",
               frame_say(edition, SAY("Language")));
    VEC_EACH (other, &edition->web->editions) {
        const char *lang = other->catalog.lang;
        buf_printf(out,
                   "<a href=\"%s%s/%s\" lang=\"%s\" hreflang=\"%s\" title=\"%s\" "
                   "aria-label=\"%s\"%s>%s</a>\n",
                   root, lang, html_escape(out->arena, frame->path), lang, lang,
                   frame_language_name(lang), frame_language_name(lang),
                   other == edition ? " aria-current=\"page\"" : "",
                   str_eq(lang, "ja") ? frame_language_name(lang) : lang);
    }
    buf_printf(out,
               "</nav>\n<button class=\"theme\" type=\"button\" title=\"%s\" aria-label=\"%s\">"
               "</button>\n</header>\n",
               frame_say(edition, SAY("Dark mode")), frame_say(edition, SAY("Dark mode")));
}

static void add_footer(struct buf *out, const struct frame *frame)
{
    const struct edition *edition = frame->edition;
    const struct site *site = &edition->web->site;
    buf_printf(out,
               "<footer>\n<a href=\"%sindex.html\">%s</a>\n<a href=\"%sfindings.html\">%s</a>\n",
               home_of(frame), frame_say(edition, SAY("All topics")), home_of(frame),
               frame_say(edition, SAY("Finding codes")));
    if (site->support_url && resolve_is_safe(site->support_url))
        buf_printf(out, "<a href=\"%s\">%s</a>\n", html_escape(out->arena, site->support_url),
                   frame_say(edition, SAY("Ask support")));
    if (site->support_email) {
        const char *address = html_escape(out->arena, site->support_email);
        buf_printf(out, "<a href=\"mailto:%s\">%s</a>\n", address, address);
    }
    buf_puts(out, "<span>hpchelp</span>\n</footer>\n");
}

const char *frame_page(struct frame *frame)
{
    const struct edition *edition = frame->edition;
    struct buf out = {.arena = edition->web->arena};
    const char *root = arena_printf(out.arena, "%s../", home_of(frame));
    const char *site = frame_site_title(edition);
    add_head(&out, edition, root,
             frame->title ? arena_printf(out.arena, "%s · %s", frame->title, site) : site);
    buf_printf(&out,
               "<script src=\"%s" FRAME_ASSETS "/page.js\"></script>\n"
               "<script src=\"%s" FRAME_ASSETS "/rank.js\" defer></script>\n"
               "<script src=\"%s" FRAME_ASSETS "/search.js\" defer></script>\n"
               "</head>\n<body data-copy=\"%s\" data-copied=\"%s\">\n",
               root, root, root, frame_say(edition, SAY("Copy")),
               frame_say(edition, SAY("Copied")));
    add_header(&out, frame, root);
    buf_printf(&out, "<main id=\"_main\">\n%s</main>\n", buf_text(&frame->body));
    add_footer(&out, frame);
    buf_puts(&out, "</body>\n</html>\n");
    return buf_text(&out);
}
