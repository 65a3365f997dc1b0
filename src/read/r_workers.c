#include "read/r_workers.h"

#include "base/map.h"
#include "base/str.h"

#include <string.h>

/* What comes before the number, once spaces are gone. */
static const char *const leads[] = {
    "mc.cores=",           "makeCluster(",  "makeForkCluster(", "makePSOCKcluster(", "workers=",
    "registerDoParallel(", "registerDoMC(", "MulticoreParam(",  "SnowParam(",
};
static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

static int64_t evaluate(struct arena *arena, const struct map *variables, const char *expression)
{
    static const char *const wrappers[] = {"cores=", "spec=", "max(1,", "max(1L,", "parallel::"};
    for (size_t i = 0; i < COUNT_OF(wrappers); i++)
        expression += str_after(expression, wrappers[i]) ? strlen(wrappers[i]) : 0;
    if (str_after(expression, "detectCores("))
        return UNLIMITED;
    int64_t number = 0;
    const char *rest = expression;
    if (str_scan_number(&rest, &number))
        return strchr(",);", rest[*rest == 'L']) ? number : 0;
    const size_t length = strspn(expression, name_letters);
    const int64_t *known = map_get(variables, arena_copy(arena, expression, length));
    return known && (strchr(",);", expression[length]) || *known == UNLIMITED) ? *known : 0;
}

static const char *squeeze(struct arena *arena, const char *line)
{
    const struct strings pieces = str_split(arena, str_until(arena, line, "#"), " \t\r");
    return strings_join(arena, &pieces, "");
}

struct r_workers r_workers_read(struct arena *arena, const char *code)
{
    struct r_workers most = {0};
    struct map variables = {.arena = arena};
    const struct strings lines = str_lines(arena, code);
    for (size_t number = 0; number < lines.count; number++) {
        const char *line = squeeze(arena, lines.items[number]);
        const size_t length = strspn(line, name_letters);
        const char *value = str_after(line + length, line[length] == '=' ? "=" : "<-");
        if (length && value) {
            int64_t *known = arena_alloc(arena, sizeof *known);
            *known = evaluate(arena, &variables, value);
            map_put(&variables, arena_copy(arena, line, length))->value = known;
        }
        for (size_t i = 0; i < COUNT_OF(leads); i++) {
            const char *call = strstr(line, leads[i]);
            const int64_t count = call ? evaluate(arena, &variables, call + strlen(leads[i])) : 0;
            if (count > most.count)
                most = (struct r_workers){count, (int64_t)number + 1};
        }
    }
    return most;
}
