/* One login: choosing the few lines that deserve attention, and remembering that they were seen. */
#ifndef HPCHELP_ASK_BANNER_H
#define HPCHELP_ASK_BANNER_H

#include "ask/banner_refresh.h"
#include "report/banner.h"

struct banner {
    struct banner_lines lines;
    /* Private. */
    struct banner_cache cache;
    struct banner_visits before;
    struct banner_visits after;
    int child;
};

/* Chooses the lines by `deadline`, on the clock of run_clock_ms, and puts their findings and
 * notices in the report. Unless it replays a snapshot, it touches no path that may hang. */
struct banner banner_begin(struct session *session, int64_t deadline);
/* Counts the visit if the lines reached the reader. */
void banner_end(struct banner *banner, bool was_shown);

#endif
