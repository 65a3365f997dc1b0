/* Which values sbatch takes, and what it makes of them. */
#include "read/sbatch.h"
#include "text/unicode.h"

#include <ctype.h>
#include <string.h>

/* Digits, and the k or m that counts 1024 or its square. */
static int64_t scan_count(const char **at)
{
    int64_t number = 0;
    *at += strspn(*at, " ");
    *at += **at == '+';
    if (!str_scan_number(at, &number))
        return UNKNOWN;
    const int unit = tolower((unsigned char)**at);
    *at += unit == 'k' || unit == 'm';
    return units_multiply(number, unit == 'k' ? KIB : unit == 'm' ? MIB : 1);
}

int64_t sbatch_count(const char *value)
{
    int64_t number = UNKNOWN;
    return value && str_to_number(value + (*value == '+'), &number) && number <= INT32_MAX
               ? number
               : UNKNOWN;
}

int64_t sbatch_nodes(const char *value, int64_t *most)
{
    const int64_t least = *most = value ? scan_count(&value) : UNKNOWN;
    if (least != UNKNOWN && *value == '-') {
        value++;
        *most = scan_count(&value);
    }
    return least == UNKNOWN || *value || *most < least || *most > INT32_MAX ? UNKNOWN : least;
}

int64_t sbatch_time(const char *value)
{
    if (!value)
        return UNKNOWN;
    if (str_eq(value, "-1") || !strcasecmp(value, "infinite") || !strcasecmp(value, "unlimited"))
        return UNLIMITED;
    int64_t seconds = UNKNOWN;
    int64_t days = 0;
    const char *rest = value;
    if (str_scan_number(&rest, &days) && str_eq(rest, "-"))
        seconds = units_multiply(days, DAY);
    else if (!value[strspn(value, "0123456789:-")])
        seconds = units_parse_clock(value);
    if (seconds == UNKNOWN || seconds > INT32_MAX)
        return seconds;
    return seconds ? (seconds + MINUTE - 1) / MINUTE * MINUTE : UNLIMITED;
}

int64_t sbatch_memory(const char *value)
{
    int64_t number = 0;
    if (str_after(value, "+"))
        value++;
    if (!value || !str_scan_number(&value, &number))
        return UNKNOWN;
    if (*value && !script_matches("[kKmMgGtT] [kKmMgGtT][bB]", value))
        return UNKNOWN;
    const int unit = tolower((unsigned char)*value);
    if (unit == 'k')
        return units_multiply((number + KIB - 1) / KIB, MIB);
    return units_multiply(number, unit == 'g' ? GIB : unit == 't' ? TIB : MIB);
}

struct gres sbatch_gres(struct arena *arena, const char *item)
{
    item += script_matches("gres[:/]*", item) ? strlen("gres:") : 0;
    struct strings parts = str_split(arena, item, ":");
    struct gres gres = {parts.count ? parts.items[0] : "", NULL, 1};
    const char *last = parts.count > 1 ? parts.items[parts.count - 1] : "";
    const int64_t count = strchr(last, '.') ? UNKNOWN : units_parse_size(last, 1);
    if (count != UNKNOWN) {
        gres.count = count;
        parts.count--;
    }
    gres.type = parts.count > 1 ? parts.items[1] : NULL;
    if (!isalpha((unsigned char)*gres.name) || parts.count > 2 || str_ends(item, ":") ||
        strpbrk(item, "= ") ||
        (gres.type && !gres.type[strspn(gres.type, "-.0123456789")] && count == UNKNOWN))
        gres.count = UNKNOWN;
    return gres;
}

static bool is_array_item(struct arena *arena, const char *item)
{
    (void)arena;
    int64_t first = 0;
    int64_t last = 0;
    int64_t step = 1;
    if (!str_scan_number(&item, &first))
        return false;
    if (*item == '-' && (item++, !str_scan_number(&item, &last) || last < first))
        return false;
    if (*item == ':' && (item++, !str_scan_number(&item, &step)))
        return false;
    return step > 0 && (!*item || (*item == '%' && sbatch_count(item + 1) != UNKNOWN));
}

static bool is_gres_item(struct arena *arena, const char *item)
{
    return sbatch_gres(arena, item).count != UNKNOWN;
}

static bool is_gpus_item(struct arena *arena, const char *item)
{
    return is_gres_item(arena, arena_printf(arena, "gpu:%s", item));
}

static bool is_dependency_item(struct arena *arena, const char *item)
{
    const char *ids = strchr(item, ':');
    if (!ids)
        return str_eq(item, "singleton") || sbatch_count(item) != UNKNOWN;
    return script_matches("after afterany afterok afternotok aftercorr afterburstbuffer expand",
                          str_until(arena, item, ":")) &&
           isdigit((unsigned char)ids[1]) && !ids[strspn(ids, "0123456789:_+*")];
}

static bool is_unknown_mail(struct arena *arena, const char *item)
{
    (void)arena;
    return !script_matches("none all begin end fail requeue invalid_depend stage_out array_tasks "
                           "time_limit time_limit_[589]0",
                           item);
}

static bool all_items(struct arena *arena, const char *value, const char *separators,
                      bool (*holds)(struct arena *, const char *))
{
    const struct strings items = str_split(arena, value, separators);
    VEC_EACH (item, &items)
        if (!holds(arena, *item))
            return false;
    return true;
}

static bool is_signal(struct arena *arena, const char *value)
{
    const char *name = script_matches("[br]:* br:* rb:*", value) ? strchr(value, ':') + 1 : value;
    const char *delay = strchr(name, '@');
    name = str_until(arena, str_after(name, "sig") ? name + strlen("sig") : name, "@");
    return (!delay || sbatch_count(delay + 1) != UNKNOWN) &&
           (sbatch_count(name) > 0 ||
            script_matches("hup int quit abrt kill alrm term chld usr[12] urg "
                           "cont stop tstp ttin ttou xcpu pipe",
                           name));
}

bool sbatch_accepts(struct arena *arena, const struct sbatch_option *option, const char *value)
{
    const char *lower = unicode_fold(arena, value);
    int64_t most = 0;
    switch (option->type) {
    case OPTION_TIME:
        return sbatch_time(value) != UNKNOWN;
    case OPTION_MEMORY:
        return sbatch_memory(value) != UNKNOWN;
    case OPTION_NUMBER:
        return sbatch_count(value) != UNKNOWN;
    case OPTION_POSITIVE:
        return sbatch_count(value) > 0;
    case OPTION_NODES: /* later releases also take a list of sizes, or a range with a step */
        return sbatch_nodes(value, &most) > 0 ||
               (strpbrk(value, ",:") && all_items(arena, value, ",", is_array_item));
    case OPTION_ARRAY:
        return *value && all_items(arena, value, ",[]", is_array_item);
    case OPTION_GRES:
        return all_items(arena, value, ",", is_gres_item);
    case OPTION_GPUS:
        return *value && all_items(arena, value, ",", is_gpus_item);
    case OPTION_MAIL: /* one known word is enough */
        return !all_items(arena, lower, ",", is_unknown_mail);
    case OPTION_DEPENDENCY:
        return all_items(arena, lower, ",?", is_dependency_item);
    case OPTION_SIGNAL:
        return is_signal(arena, lower);
    default:
        return !option->choices || script_matches(option->choices, lower);
    }
}
