/* What does not stop a build but makes content worse: gaps and drift between languages. */
#ifndef HPCHELP_PACK_LINT_H
#define HPCHELP_PACK_LINT_H

#include "model/library.h"
#include "pack/source.h"

/* Reports on the entries that were read from a pack. Core answers must be in all `languages`. */
void lint_library(struct reader *reader, const struct library *library,
                  const struct strings *languages);

#endif
