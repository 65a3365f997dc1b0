/* A static web site of an index's answers. docs/web.md describes it. */
#ifndef HPCHELP_EXPORT_EXPORT_H
#define HPCHELP_EXPORT_EXPORT_H

#include "base/error.h"
#include "export/edition.h"

int export_write(const struct website *web, const char *folder, struct error *error);

#endif
