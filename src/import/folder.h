/* The pages in a folder, or in one file. */
#ifndef HPCHELP_IMPORT_FOLDER_H
#define HPCHELP_IMPORT_FOLDER_H

#include "import/import.h"

int folder_import(struct import *import, const struct import_source *source, struct error *error);

#endif
