/* Asks hpchelp-net whether an address answers. Only that program links libcurl. */
#include "probe/environment.h"

#include "base/file.h"
#include "web/client.h"

/* It gives up this long before the deadline, so that it can say how far it got. */
enum { MARGIN_MS = 150, OUTPUT_LIMIT = 4096 };

struct request {
    struct snapshot *snapshot;
    struct fetch *fetch;
};

static bool parse(struct arena *arena, const char *output, struct http_reply *reply)
{
    enum { OUTCOME, STATUS, PROXIED, FIELD_COUNT };
    int64_t fields[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++)
        if (!str_scan_number(&output, &fields[i]) || *output++ != ' ')
            return false;
    if (fields[OUTCOME] >= HTTP_OUTCOME_COUNT)
        return false;
    const char *detail = str_trim(arena, output);
    reply->outcome = (enum http_outcome)fields[OUTCOME];
    reply->status = fields[STATUS];
    reply->is_proxied = fields[PROXIED];
    reply->detail = *detail ? detail : NULL;
    return true;
}

static void done(struct task *task)
{
    const struct request *request = task->context;
    struct arena *arena = request->snapshot->arena;
    struct fetch *fetch = request->fetch;
    struct http_reply reply = {.url = fetch->key};
    probe_settle(fetch, task);
    if (parse(arena, buf_text(&task->out), &reply)) {
        *VEC_ADD(arena, &request->snapshot->http_replies) = reply;
        fetch->status = reply.outcome == HTTP_TIMED_OUT ? STATUS_TIMEOUT : STATUS_OK;
    } else if (fetch->status <= STATUS_OK) {
        fetch->status = STATUS_FAILED;
        fetch->detail = task->outcome == RUN_NOT_FOUND ? "libexec/hpchelp-net is missing" : NULL;
    }
}

void http_start(struct prober *prober, struct fetch *fetch)
{
    struct arena *arena = prober->snapshot->arena;
    if (!fetch->key) {
        fetch->status = STATUS_UNAVAILABLE;
        return;
    }
    const int64_t left = prober->runner.deadline - run_clock_ms();
    const int64_t patience = left > 2 * MARGIN_MS ? left - MARGIN_MS : MARGIN_MS;
    const char *const argv[] = {file_installed(arena, "libexec/hpchelp-net"), "reach",
                                arena_printf(arena, "%lld", (long long)patience), fetch->key, NULL};
    struct request *request = arena_alloc(arena, sizeof *request);
    *request = (struct request){prober->snapshot, fetch};
    runner_start(&prober->runner, &(struct task){.argv = argv,
                                                 .variables = web_variables(arena),
                                                 .output_limit = OUTPUT_LIMIT,
                                                 .done = done,
                                                 .context = request});
}
