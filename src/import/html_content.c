#include "import/html_content.h"

#include <string.h>

enum { FEWEST_MENU_LINKS = 2 };

/* The most exact first. */
static const char *const landmarks[] = {
    " itemprop=articleBody .bd-article .md-content__inner .theme-doc-markdown .td-content "
    "#quarto-document-content .sl-markdown-content .vp-doc .book-article #furo-main-content ",
    " #mw-content-text #dokuwiki__content #wikitext .wiki-content #wikipage ",
    " main role=main ",
};
/* These are believed only if they hold most of the text. */
static const char likely[] = " article #content #main #main-content #maincontent #page-content "
                             ".content .main .main-content .page-content .entry-content .body ";

static const char controls[] =
    " head script style noscript template svg iframe object video audio canvas select textarea "
    "button dialog rt rp annotation .headerlink .hash-link .anchor-link .header-anchor "
    ".anchorjs-link "
    ".heading-anchor .permalink .sl-anchor-link .copybtn .copy-button .md-clipboard .linenos "
    ".lineno "
    ".linenodiv .lnt .ln .gutter .rouge-gutter .line-numbers-rows .sr-only .visually-hidden "
    ".screen-reader-text .mw-editsection .editsection .secedit .viewcode-link .fn-bracket "
    ".backrefs .footnote-backref .mw-cite-backlink .material-icons .mermaid ";

/* What a click unfolds, and the button for it. */
static const char folded[] = HTML_TAB_PANELS
    "role=tab role=region pre .collapse .collapsible .accordion "
    ".accordion-button .accordion-content .panel .answer .faq-answer .faq-question ";

static const char furniture[] =
    " nav footer role=navigation role=banner role=contentinfo role=search role=complementary "
    "role=dialog #toc .toc #TOC #dw__toc .table-of-contents .toctree-wrapper .toc-macro "
    ".md-content__button .md-source-file .md-feedback .prev-next-area .prev-next-bottom "
    ".rst-footer-buttons .sphinxsidebar .theme-doc-footer .pagination-nav .page-meta .td-page-meta "
    ".printfooter .catlinks .navbox .noprint .pageId .docInfo #jb-print-docs-body .skip-link "
    ".breadcrumb .breadcrumbs #breadcrumb #breadcrumbs .cookie-banner #cookie-banner "
    ".cookie-notice ";

/* Names that a wrapper of the whole page, or a heading's id, may have too. */
static const char likely_furniture[] =
    " aside #sidebar .sidebar #footer .footer .site-footer #menu .menu #nav .nav #navbar .navbar "
    "#navigation .navigation .topnav #topnav .sidenav #sidenav #topbar .topbar .related "
    ".copyright #copyright .pager .pagination ";
static const char page_headers[] = " header #header .header .site-header #masthead #banner ";

static bool is_hidden(const struct element *element)
{
    const char *style = element_attribute(element, "style");
    const char *display = style ? strstr(style, "display:") : NULL;
    if (display)
        display += strlen("display:") + strspn(display + strlen("display:"), " ");
    return element_attribute(element, "hidden") || str_after(display, "none") ||
           str_eq(element_attribute(element, "aria-hidden"), "true");
}

static bool is_permalink(const struct element *element)
{
    static const char *const signs[] = {"#", "¶", "§", "🔗", "⚓", "↩", NULL};
    return str_after(element_attribute(element, "href"), "#") && element->children.count == 1 &&
           str_listed(signs, element->children.items[0]->text);
}

static bool is_control(const struct element *element, const struct element *top)
{
    (void)top;
    if (element_is(element, folded) ||
        (element_is(element, " button ") && element_is_heading(element->parent)))
        return false;
    /* Pygments marks a block that has line numbers with the class of the numbers themselves. */
    if (element_is(element, " div ") && element_is(element, " .linenos "))
        return false;
    return element_is(element, controls) || is_hidden(element) || is_permalink(element);
}

static size_t prose_of(const struct element *element)
{
    return element->letters - element->link_letters;
}

static bool is_furniture(const struct element *element, const struct element *top)
{
    if (element_is_heading(element) ||
        element_is(element, HTML_TAB_LISTS "section .section span code tr th ") ||
        element_find(element, " role=tab "))
        return element_is(element, " role=navigation ");
    if (element_is(element, furniture))
        return true;
    if (element_is(element, " .contents "))
        return element->link_letters > prose_of(element);
    return element_is(element, likely_furniture) && 3 * prose_of(element) < 2 * prose_of(top) &&
           !element_is(
               element,
               " .admonition .footnote .footnote-list .topic .starlight-aside .note .warning ") &&
           !element_find(element, " .sidebar-title ");
}

static size_t count_links(const struct element *element)
{
    size_t count = element_is(element, " a ");
    VEC_EACH (child, &element->children)
        count += count_links(*child);
    return count;
}

/* On a page without landmarks: the site's header, or a block that is nearly all links. */
static bool is_bare_furniture(const struct element *element, const struct element *top)
{
    if (element_is(element, page_headers) && !element_is(element, " tr th a ") &&
        !element_is_heading(element) && !element_is(element->parent, " section article "))
        return 3 * prose_of(element) < 2 * prose_of(top) &&
               (!element_find(element, " h1 ") || count_links(element) > 0);
    const bool is_data_cell =
        element_is(element, " td ") && !element_find(element->parent, " h1 h2 h3 ");
    return element_is(element, " div td ul p center table ") && !is_data_cell &&
           !element_is(element->parent, " td li ") && !element_is(element, HTML_TAB_LISTS) &&
           3 * prose_of(element) < element->link_letters &&
           count_links(element) >= FEWEST_MENU_LINKS && !element_find(element, " h1 h2 th ");
}

static void drop(struct element *element, const struct element *top,
                 bool (*is_unwanted)(const struct element *, const struct element *))
{
    size_t kept = 0;
    VEC_EACH (child, &element->children) {
        if ((*child)->name && is_unwanted(*child, top))
            continue;
        if (is_unwanted == is_control || !element_is(*child, " pre "))
            drop(*child, top, is_unwanted);
        element->children.items[kept++] = *child;
    }
    element->children.count = kept;
}

static void recount(struct element *element)
{
    if (!element->name)
        return;
    const bool is_link = element_is(element, " a ") && element->link_letters;
    element->letters = element->link_letters = 0;
    VEC_EACH (child, &element->children) {
        recount(*child);
        element->letters += (*child)->letters;
        element->link_letters += is_link ? (*child)->letters : (*child)->link_letters;
    }
}

void html_drop_controls(struct element *element)
{
    drop(element, element, is_control);
}

/* The descendant that fits and has the most text, or NULL. */
static struct element *largest(struct arena *arena, const struct element *element,
                               const char *selectors)
{
    struct elements found = {0};
    struct element *best = NULL;
    element_collect(arena, element, selectors, &found);
    VEC_EACH (candidate, &found)
        if ((*candidate)->letters > (best ? best->letters : 0))
            best = *candidate;
    return best;
}

struct element *html_content(struct arena *arena, struct element *document)
{
    struct element *content = NULL;
    for (size_t i = 0; i < COUNT_OF(landmarks) && !content; i++)
        content = largest(arena, document, landmarks[i]);
    const bool has_landmark = content;
    content = content ? content : document;
    drop(content, content, is_control);
    drop(content, content, is_furniture);
    recount(content);
    struct element *inner = largest(arena, content, has_landmark ? " article " : likely);
    if (inner && !element_is_heading(inner) && 5 * prose_of(inner) > 4 * prose_of(content))
        return inner;
    if (!has_landmark)
        drop(content, content, is_bare_furniture);
    return content;
}
