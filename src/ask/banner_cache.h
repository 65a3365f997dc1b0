/* The banner's private folder on this node. Nothing here follows a link, blocks or reports. */
#ifndef HPCHELP_ASK_BANNER_CACHE_H
#define HPCHELP_ASK_BANNER_CACHE_H

#include "ask/session.h"

#define BANNER_REFRESH_PERIOD (10 * MINUTE)

struct banner_cache {
    struct arena *arena;
    int folder;      /* -1 if there is none that is safe: then every read and write fails */
    const char *key; /* all that makes one banner differ from another, but the language */
    const char *stem;
};

enum banner_file { BANNER_FACTS, BANNER_VISITS, BANNER_STAMP };

struct banner_cache banner_cache_open(const struct session *session);
void banner_cache_close(struct banner_cache *cache);
/* NULL if the file is not there; "" if it is not the user's own regular file. */
const char *banner_cache_read(const struct banner_cache *cache, enum banner_file file);
/* All or nothing. */
void banner_cache_write(const struct banner_cache *cache, enum banner_file file, const char *text);
/* True for one caller in each period, who may then refresh. If `is_damaged`, it is also true for
 * the one that gets to remove the facts. */
bool banner_cache_claim(const struct banner_cache *cache, bool is_damaged);
/* Seconds since the last claim, or UNLIMITED. */
int64_t banner_cache_age(const struct banner_cache *cache);
/* Makes the next banner on this node read the user's choices again. */
void banner_cache_forget(struct arena *arena);

#endif
