#include "ask/config.h"

#include "base/file.h"
#include "base/units.h"
#include "model/check.h"
#include "model/ssh.h"
#include "text/encoding.h"
#include "text/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { SIZE_LIMIT = 64 * 1024, MAX_DEADLINE_MS = 600 * 1000 };

static const char *const setting_keys[] = {"format",
                                           "index",
                                           "cluster",
                                           "scheduler_path",
                                           "deadline",
                                           "ssh_deadline",
                                           "off",
                                           "notices",
                                           "history",
                                           "gaps",
                                           "gaps_socket",
                                           "mail",
                                           "mail_domain",
                                           "banner",
                                           "banner_groups",
                                           "banner_scheduler",
                                           "banner_tips",
                                           "banner_deadline",
                                           "banner_refresh_deadline",
                                           NULL};

struct assignment {
    size_t line;
    const char *key;
    const char *value; /* NULL if the line has no "=" */
};

struct assignments {
    struct assignment *items;
    size_t count;
};

static int read_assignments(struct arena *arena, const char *path, struct assignments *found,
                            struct error *error)
{
    struct buf content = {.arena = arena, .limit = SIZE_LIMIT};
    if (!file_exists(path))
        return 0;
    if (file_read(path, &content, error) < 0)
        return -1;
    const char *text = encoding_decode(arena, buf_text(&content), content.length, NULL);
    if (!text)
        return error_set(error, ERROR_FILE, "%s: not a text file", path);
    const struct strings lines = str_lines(arena, unicode_plain_spaces(arena, text));
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = str_trim(arena, str_until(arena, lines.items[i], "#"));
        const char *equals = strchr(line, '=');
        if (*line)
            *VEC_ADD(arena, found) =
                (struct assignment){i + 1, str_trim(arena, str_until(arena, line, "=")),
                                    equals ? str_trim(arena, equals + 1) : NULL};
    }
    return 0;
}

static const char *set_deadline(struct arena *arena, const struct assignment *line,
                                int64_t *deadline)
{
    int64_t count = 0;
    const char *value = line->value;
    const char *unit = value;
    const int64_t milliseconds =
        str_scan_number(&unit, &count) && str_eq(unit + strspn(unit, " "), "ms")
            ? count
            : units_multiply(units_parse_duration(value), 1000);
    if (milliseconds <= 0 || milliseconds > MAX_DEADLINE_MS)
        return arena_printf(arena, "'%s' must be a time up to 10 min, such as 500 ms or 3 s",
                            line->key);
    *deadline = milliseconds;
    return NULL;
}

static const char *switch_off(struct arena *arena, struct settings *settings, const char *value)
{
    const struct strings names = str_split(arena, value, ", \t");
    const struct strings valid = strings_of(arena, probe_names);
    settings->probes_off |= strings_has(&names, "all") ? ALL_BITS : check_set(probe_names, &names);
    VEC_EACH (name, &names)
        if (!str_eq(*name, "all") && !strings_has(&valid, *name))
            return arena_printf(arena, "unknown check '%s'; the nearest is '%s'", *name,
                                str_nearest(*name, &valid));
    return NULL;
}

/* A relative one would be looked for wherever the reader stands, perhaps in another's folder. */
static const char *set_path(struct arena *arena, const struct assignment *line, const char **path)
{
    if (*line->value && *line->value != '/')
        return arena_printf(arena, "'%s' must be an absolute path", line->key);
    *path = *line->value ? line->value : NULL;
    return NULL;
}

static const char *set_gaps(struct settings *settings, const struct assignment *line)
{
    if (str_eq(line->key, "gaps_socket")) {
        settings->gaps_socket = line->value;
        return *line->value == '/' ? NULL : "'gaps_socket' must be an absolute path";
    }
    settings->logs_gaps = str_eq(line->value, "on");
    return settings->logs_gaps || str_eq(line->value, "off") ? NULL : "'gaps' must be on or off";
}

static const char *set_banner(struct arena *arena, struct settings *settings,
                              const struct assignment *line)
{
    struct banner_settings *banner = &settings->banner;
    const bool is_on = str_eq(line->value, "on");
    if (str_eq(line->key, "banner_deadline"))
        return set_deadline(arena, line, &banner->deadline_ms);
    if (str_eq(line->key, "banner_refresh_deadline"))
        return set_deadline(arena, line, &banner->refresh_deadline_ms);
    if (str_eq(line->key, "banner_groups")) {
        banner->groups = *line->value ? line->value : NULL;
        return NULL;
    }
    /* Whatever is not "on" does the least harm as "off". */
    if (str_eq(line->key, "banner_tips")) {
        banner->has_tips = is_on;
    } else if (str_eq(line->key, "banner_scheduler")) {
        banner->spares_scheduler |= !is_on;
    } else {
        banner->is_on = is_on;
        banner->is_off |= !is_on;
    }
    return is_on || str_eq(line->value, "off")
               ? NULL
               : arena_printf(arena, "'%s' must be on or off", line->key);
}

static const char *set_mail(struct settings *settings, const struct assignment *line)
{
    static const char *const starts[] = {"/", "smtp://", "smtps://", "smtp+starttls://"};
    if (str_eq(line->key, "mail_domain")) {
        settings->mail_domain = line->value;
        return host_is_valid(line->value) ? NULL : "'mail_domain' must be a domain name";
    }
    bool is_valid = str_eq(line->value, "off") || str_eq(line->value, "sendmail");
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        is_valid |= !str_empty(str_after(line->value, starts[i]));
    settings->mail = is_valid ? line->value : "off";
    return is_valid ? NULL
                    : "'mail' must be sendmail, its path, smtp://HOST, smtps://HOST, "
                      "smtp+starttls://HOST or off";
}

/* Gives what is wrong with the line, or NULL. */
static const char *apply(struct arena *arena, struct settings *settings,
                         const struct assignment *line)
{
    const char *value = str_empty(line->value) ? NULL : line->value;
    if (!line->value)
        return "expected 'key = value'";
    if (!str_listed(setting_keys, line->key)) {
        const struct strings valid = strings_of(arena, setting_keys);
        return arena_printf(arena, "unknown key '%s'; the nearest is '%s'", line->key,
                            str_nearest(line->key, &valid));
    }
    if (str_eq(line->key, "gaps") || str_eq(line->key, "gaps_socket"))
        return set_gaps(settings, line);
    if (str_eq(line->key, "mail") || str_eq(line->key, "mail_domain"))
        return set_mail(settings, line);
    if (str_eq(line->key, "history")) {
        settings->forbids_history |= !str_eq(value, "on");
        return str_eq(value, "on") || str_eq(value, "off") ? NULL : "'history' must be on or off";
    }
    if (str_after(line->key, "banner"))
        return set_banner(arena, settings, line);
    if (str_eq(line->key, "notices"))
        return set_path(arena, line, &settings->notices);
    if (str_eq(line->key, "index"))
        return set_path(arena, line, &settings->index);
    if (str_eq(line->key, "scheduler_path"))
        return set_path(arena, line, &settings->scheduler_path);
    if (str_eq(line->key, "cluster"))
        settings->cluster = value;
    else if (str_eq(line->key, "deadline"))
        return set_deadline(arena, line, &settings->deadline_ms);
    else if (str_eq(line->key, "ssh_deadline"))
        return set_deadline(arena, line, &settings->ssh_deadline_ms);
    else if (str_eq(line->key, "off"))
        return switch_off(arena, settings, line->value);
    else if (units_parse_count(value) != SETTINGS_FORMAT)
        return "this hpchelp knows only format 1";
    return NULL;
}

struct settings config_settings(struct arena *arena, struct strings *problems)
{
    struct settings settings = {.deadline_ms = DEFAULT_DEADLINE_MS,
                                .ssh_deadline_ms = DEFAULT_SSH_DEADLINE_MS};
    settings.banner.deadline_ms = DEFAULT_BANNER_DEADLINE_MS;
    settings.banner.refresh_deadline_ms = DEFAULT_BANNER_REFRESH_DEADLINE_MS;
    struct strings paths = {0};
    strings_add(arena, &paths, "/etc/hpchelp.conf");
    strings_add_new(arena, &paths, file_installed(arena, "etc/hpchelp.conf"));
    const char *extra = getenv("HPCHELP_CONF");
    if (!str_empty(extra) && file_exists(extra))
        strings_add_new(arena, &paths, extra);
    else if (!str_empty(extra))
        strings_add(arena, problems, arena_printf(arena, "%s: no such file", extra));
    VEC_EACH (path, &paths) {
        struct assignments lines = {0};
        struct error error = {0};
        if (read_assignments(arena, *path, &lines, &error) < 0)
            strings_add(arena, problems, arena_strdup(arena, error.detail));
        VEC_EACH (line, &lines) {
            const char *problem = apply(arena, &settings, line);
            if (problem)
                strings_add(arena, problems,
                            arena_printf(arena, "%s:%zu: %s", *path, line->line, problem));
        }
    }
    return settings;
}

static const struct {
    const char *variable;
    const char *usual_folder;
    const char *name;
} user_files[] = {
    [USER_CHOICES] = {"XDG_CONFIG_HOME", ".config", "hpchelp/config"},
    [USER_STATE] = {"XDG_STATE_HOME", ".local/state", "hpchelp/state"},
};

const char *config_user_path(struct arena *arena, enum user_file file)
{
    const char *folder = getenv(user_files[file].variable);
    const char *home = getenv("HOME");
    if (folder && *folder == '/')
        return arena_printf(arena, "%s/%s", folder, user_files[file].name);
    return str_empty(home) ? NULL
                           : arena_printf(arena, "%s/%s/%s", home, user_files[file].usual_folder,
                                          user_files[file].name);
}

const char *config_index(struct arena *arena, const struct settings *settings, const char *given)
{
    const char *variable = getenv("HPCHELP_DB");
    if (given || !str_empty(variable))
        return given ? given : variable;
    if (settings->index)
        return settings->index;
    const char *path = file_installed(arena, "share/hpchelp/site.db");
    return file_exists(path) ? path : file_installed(arena, "share/hpchelp/core.db");
}

const char *config_user(struct arena *arena, enum user_file file, const char *key)
{
    const char *path = config_user_path(arena, file);
    struct assignments lines = {0};
    struct error ignored = {0};
    if (path)
        read_assignments(arena, path, &lines, &ignored);
    VEC_EACH (line, &lines)
        if (str_eq(line->key, key))
            return line->value;
    return NULL;
}

const char *config_language(struct arena *arena)
{
    return config_user(arena, USER_CHOICES, "lang");
}

bool config_refuses_gaps(struct arena *arena)
{
    const char *path = config_user_path(arena, USER_CHOICES);
    struct assignments lines = {0};
    if (path && read_assignments(arena, path, &lines, &(struct error){0}) < 0)
        return true;
    VEC_EACH (line, &lines)
        if (str_eq(line->key, "gaps") && !str_eq(line->value, "on"))
            return true;
    return false;
}

int config_save_user(struct arena *arena, enum user_file file, const char *key, const char *value,
                     struct error *error)
{
    const char *path = config_user_path(arena, file);
    struct assignments lines = {0};
    if (!path)
        return error_set(error, ERROR_FILE, "~/%s/%s: HOME is not set",
                         user_files[file].usual_folder, user_files[file].name);
    if (file_make_parents(arena, path, error) < 0 ||
        read_assignments(arena, path, &lines, error) < 0)
        return -1;
    struct buf text = {.arena = arena};
    buf_printf(&text, "format = %d\n%s = %s\n", SETTINGS_FORMAT, key, value);
    VEC_EACH (line, &lines)
        if (line->value && !str_eq(line->key, key) && !str_eq(line->key, "format"))
            buf_printf(&text, "%s = %s\n", line->key, line->value);
    return file_replace(arena, path, buf_text(&text), error);
}
