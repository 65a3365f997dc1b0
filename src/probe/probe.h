/* Fetching facts into a snapshot. Probes gather and do not judge. */
#ifndef HPCHELP_PROBE_PROBE_H
#define HPCHELP_PROBE_PROBE_H

#include "base/run.h"
#include "model/settings.h"
#include "model/snapshot.h"

struct prober {
    struct snapshot *snapshot;
    const struct settings *settings;
    struct runner runner;
    /* Ends each field of a tool's output. It is random, so that no job name can imitate it. */
    const char *separator;
    struct pbs_client *pbs; /* NULL until PBS is first asked */
};

/* Starts a fetch, and sets its status now or when its tasks are done. */
typedef void probe_start_fn(struct prober *prober, struct fetch *fetch);
/* Adds a tool's output to the snapshot. False, with nothing added, if it cannot be understood. */
typedef bool probe_parse_fn(struct snapshot *snapshot, const struct fetch *fetch,
                            const char *output, const char *separator);

/* The deadline starts to run here. */
struct prober prober_new(struct snapshot *snapshot, const struct settings *settings);
/* Adds a fetch to the snapshot and starts it; runner_wait completes it. */
void probe_start(struct prober *prober, enum source source, const char *key);

enum probe probe_of(enum source source);
/* Whether it only looks at a path that the user's own script names, which `--no-probe` allows. */
bool probe_is_local(enum source source);

/* The status that a task's outcome and exit status mean, with its complaint as the detail. */
void probe_settle(struct fetch *fetch, struct task *task);
/* Where programs are looked for: the site's scheduler path, then PATH. */
const char *probe_search_path(struct arena *arena, const struct settings *settings);
/* Sets the scheduler whose commands come first on that path; Slurm if there is none. */
void probe_scheduler(struct snapshot *snapshot, const struct settings *settings);

#endif
