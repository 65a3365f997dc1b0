/* What every output form says about findings, failed probes and errors. */
#ifndef HPCHELP_REPORT_WORDING_H
#define HPCHELP_REPORT_WORDING_H

#include "report/report.h"
#include "text/line.h"

struct error_type {
    const char *code; /* permanent */
    int exit_status;
    const char *source;
    const char *hint_source;
};

const struct error_type *wording_error_type(enum error_kind kind);
struct line wording_error(const struct catalog *catalog, const struct error *error);
/* The finding's sentences from `first` up to `end`, run together. */
struct line wording_sentences(const struct catalog *catalog, const struct finding *finding,
                              size_t first, size_t end);
/* Why the probe's facts are missing; an empty line if they are not. */
struct line wording_probe(const struct catalog *catalog, const struct snapshot *snapshot,
                          enum probe probe);
/* A line for each distinct thing that could not be checked. */
struct lines wording_unchecked(const struct catalog *catalog, const struct snapshot *snapshot);

#endif
