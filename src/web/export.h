/* A static web site of an index's answers. docs/web.md describes it. */
#ifndef HPCHELP_WEB_EXPORT_H
#define HPCHELP_WEB_EXPORT_H

#include "base/error.h"
#include "web/edition.h"

int export_write(const struct web *web, const char *folder, struct error *error);

#endif
