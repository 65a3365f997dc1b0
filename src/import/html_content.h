/* Telling the content of a web page from what its theme puts around it. */
#ifndef HPCHELP_IMPORT_HTML_CONTENT_H
#define HPCHELP_IMPORT_HTML_CONTENT_H

#include "import/html_element.h"

#define HTML_TAB_LISTS " role=tablist .tabbed-labels .nav-tabs "
#define HTML_TAB_PANELS " role=tabpanel .tabbed-block .tab-pane "

/* The element that holds the page's own text, with menus, footers and the like taken out. */
struct element *html_content(struct arena *arena, struct element *document);
/* Takes out only what is never text: scripts, buttons, permalink signs, line numbers. */
void html_drop_controls(struct element *element);

#endif
