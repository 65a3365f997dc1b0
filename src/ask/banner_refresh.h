/* Getting the banner's facts: from the cache, or from a detached child that renews it. */
#ifndef HPCHELP_ASK_BANNER_REFRESH_H
#define HPCHELP_ASK_BANNER_REFRESH_H

#include "ask/banner_cache.h"
#include "ask/banner_facts.h"

/* The best facts there are by `deadline`, on the clock of run_clock_ms. `*child` is -1, or a
 * descriptor to close once this visit is in the cache: the child then copies it to the home
 * directory. From a fresh cache no process is started. */
struct banner_facts banner_refresh(const struct session *session, const struct banner_cache *cache,
                                   int64_t deadline, int *child);

#endif
