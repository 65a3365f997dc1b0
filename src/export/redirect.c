#include "export/redirect.h"

#include "export/frame.h"
#include "report/html.h"

struct target {
    const char *path; /* under the language's folder, as HTML */
    const char *title;
};

static struct target target_of(const struct edition *edition, const char *name, const char *id)
{
    struct arena *arena = edition->web->arena;
    if (id)
        return (struct target){arena_printf(arena, "%s/index.html", html_escape(arena, id)),
                               edition_answer(edition, id)->title};
    if (name)
        return (struct target){arena_printf(arena, "findings.html#%s", html_escape(arena, name)),
                               name};
    return (struct target){"index.html", frame_site_title(edition)};
}

const char *redirect_to_answer(const struct edition *edition, const char *name, const char *id)
{
    struct arena *arena = edition->web->arena;
    const struct target target = target_of(edition, name, id);
    return frame_bare_page(edition, "../../", target.title,
                           arena_printf(arena,
                                        "<meta http-equiv=\"refresh\" content=\"0; url=../%s\">\n",
                                        target.path),
                           arena_printf(arena, "<p><a href=\"../%s\">%s</a></p>\n", target.path,
                                        html_escape(arena, target.title)));
}

const char *redirect_to_language(const struct website *web, const char *name, const char *id)
{
    const char *root = name ? "../" : "";
    struct buf body = {.arena = web->arena};
    buf_puts(&body, "<ul class=\"choices\">\n");
    VEC_EACH (edition, &web->editions) {
        const char *lang = edition->catalog.lang;
        const struct target target = target_of(edition, name, id);
        buf_printf(&body,
                   "<li><a href=\"%s%s/%s\" lang=\"%s\" hreflang=\"%s\"><span>%s</span> %s</a>"
                   "</li>\n",
                   root, lang, target.path, lang, lang, frame_language_name(lang),
                   html_escape(web->arena, target.title));
    }
    buf_printf(&body, "</ul>\n<script src=\"%s" FRAME_ASSETS "/language.js\"></script>\n", root);
    return frame_bare_page(web->usual, root, target_of(web->usual, name, id).title, "",
                           buf_text(&body));
}
