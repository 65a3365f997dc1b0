#include "support/unit.h"

#include "base/file.h"
#include "report/wording.h"

#include <stdlib.h>

static struct arena storage;
struct arena *const arena = &storage;

__attribute__((destructor)) static void release(void)
{
    arena_release(&storage);
}

void unit_assert_holds(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (!text || (strstr(text, part) != NULL) != wanted) {
        print_error("\"%s\" %s \"%s\"\n", text ? text : "NULL", wanted ? "lacks" : "holds", part);
        _fail(file, line);
    }
}

struct catalog unit_catalog(const char *lang)
{
    const char *build = getenv("HPCHELP_BUILD");
    return catalog_open(
        arena, arena_printf(arena, "%s/share/hpchelp/locale", build ? build : "build"), lang);
}

const char *unit_capture(const char *name)
{
    struct buf content = {.arena = arena};
    struct buf output = {.arena = arena};
    struct error error = {0};
    if (file_read(arena_printf(arena, "tests/captures/%s", name), &content, &error) < 0)
        fail_msg("%s", error.detail);
    const struct strings lines = str_lines(arena, buf_text(&content));
    VEC_EACH (line, &lines)
        if (!str_after(*line, "$ ") && !str_after(*line, "[exit "))
            buf_printf(&output, "%s\n", *line);
    return buf_text(&output);
}

struct snapshot *unit_snapshot(void)
{
    struct snapshot *snapshot = arena_alloc(arena, sizeof *snapshot);
    *snapshot =
        (struct snapshot){.arena = arena, .now = 1800000000, .host = "login01", .user = "alice"};
    site_load(arena, NULL, NULL, NULL, &snapshot->site);
    return snapshot;
}

struct fetch *unit_fetched(struct snapshot *snapshot, enum source source, const char *key)
{
    struct fetch *fetch = arena_alloc(arena, sizeof *fetch);
    *fetch = (struct fetch){.source = source, .key = key, .status = STATUS_OK};
    *VEC_ADD(arena, &snapshot->fetches) = fetch;
    return fetch;
}

const char *unit_message(const struct finding *finding)
{
    const struct catalog english = unit_catalog("en");
    const struct line message = wording_sentences(&english, finding, 0, SIZE_MAX);
    return line_text(&message);
}
