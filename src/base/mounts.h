/* Telling, without touching it, whether a path could hang. No signal frees a process that waits
 * for some network file systems, so a timer is no defence. */
#ifndef HPCHELP_BASE_MOUNTS_H
#define HPCHELP_BASE_MOUNTS_H

#include "base/arena.h"

#include <stdbool.h>

/* Whether `path`, or a link on the way to it, is on a file system that is neither local nor the
 * one that this program was started from. A path that does not exist cannot hang. */
bool mounts_may_hang(struct arena *arena, const char *path);

#endif
