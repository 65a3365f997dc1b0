/* A folder's file system: where it is mounted, its type and its free space. */
#ifndef HPCHELP_PROBE_VOLUME_H
#define HPCHELP_PROBE_VOLUME_H

#include "probe/probe.h"

struct mount {
    const char *point;
    const char *type;
    const char *device;
};

probe_start_fn volume_start;

/* From the text of /proc/self/mountinfo: the mount with that id, else the deepest above `path`.
 * All NULL if there is none. */
struct mount volume_find_mount(struct arena *arena, const char *mountinfo, int64_t id,
                               const char *path);
/* The tool that the site names, which may be NULL, else the one for that type. */
enum quota_tool volume_tool(const char *named, const char *type);

#endif
