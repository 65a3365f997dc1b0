/* The pages of a site, fetched from its address: those in its sitemaps and those that its pages
 * link to, on the same host and under the same path. Progress goes to standard error. */
#ifndef HPCHELP_IMPORT_WEBSITE_H
#define HPCHELP_IMPORT_WEBSITE_H

#include "import/import.h"

int website_import(struct import *import, const struct import_source *source, struct error *error);

#endif
