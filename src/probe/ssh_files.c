/* The files that ssh and sshd inspect. Of a private key only the heading is read. */
#include "probe/environment.h"
#include "probe/home.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_ENTRIES = 256, HEADING_SIZE = 40 };

static const char *const default_keys[] = {"id_ed25519",  "id_ecdsa",      "id_rsa", "id_dsa",
                                           "id_ecdsa_sk", "id_ed25519_sk", NULL};

struct survey {
    const struct resident *resident;
    struct arena *arena;
    struct home home;
    struct strings authorised;
};

static bool is_private_group(const struct resident *resident, gid_t gid)
{
    const struct group *group = getgrgid(gid);
    if (!group || !str_eq(group->gr_name, resident->name))
        return false;
    for (char *const *member = group->gr_mem; *member; member++)
        if (!str_eq(*member, resident->name))
            return false;
    return true;
}

/* NULL if it is not there or cannot be seen. Valid until the next addition. */
static struct home_file *add_file(struct survey *survey, enum home_role role, const char *path)
{
    struct stat status;
    if (stat(path, &status) < 0) {
        survey->home.is_partly_hidden |= errno != ENOENT && errno != ENOTDIR;
        return NULL;
    }
    if (role > ROLE_FOLDER ? !S_ISREG(status.st_mode) : !S_ISDIR(status.st_mode))
        return NULL;
    struct home_file *file = VEC_ADD(survey->arena, &survey->home.files);
    *file = (struct home_file){.role = role, .path = path, .mode = status.st_mode & 0777};
    if (status.st_uid != survey->resident->uid)
        file->owner = status.st_uid ? OWNED_BY_OTHER : OWNED_BY_ROOT;
    file->has_private_group =
        status.st_mode & S_IWGRP && is_private_group(survey->resident, status.st_gid);
    return file;
}

static char *resolve(struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) ? arena_strdup(arena, real) : NULL;
}

/* sshd follows links, then inspects each folder upwards until the home or the root. */
static void add_folders_above(struct survey *survey, const char *path)
{
    struct arena *arena = survey->arena;
    const char *home = resolve(arena, survey->home.path);
    char *folder = resolve(arena, path);
    for (char *slash; folder && !str_eq(folder, home) && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        const char *real = *folder ? arena_strdup(arena, folder) : "/";
        struct home_file *file = NULL;
        VEC_EACH (known, &survey->home.files)
            if (str_eq(resolve(arena, known->path), real))
                file = known;
        file = file ? file : add_file(survey, ROLE_FOLDER, real);
        if (file)
            file->leads_to_keys = true;
    }
}

/* The encoded part of a line that holds a public key, or NULL. */
static const char *key_in(struct arena *arena, const char *line)
{
    const struct strings words = str_split(arena, line, " \t\r\n");
    for (size_t i = 1; i < words.count && *words.items[0] != '#'; i++)
        if (str_after(words.items[i], "AAAA"))
            return words.items[i];
    return NULL;
}

static void add_authorised(struct survey *survey, const char *path)
{
    struct home_file *file = add_file(survey, ROLE_AUTHORISED, path);
    if (!file)
        return;
    file->leads_to_keys = true;
    const char *text = home_read(survey->arena, path);
    survey->home.is_partly_hidden |= !text;
    const struct strings lines = str_lines(survey->arena, text ? text : "");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        const char *key = key_in(survey->arena, line);
        if (key)
            strings_add(survey->arena, &survey->authorised, key);
        else if (!file->foreign_line &&
                 (str_after(line, "---- BEGIN ") || str_after(line, "-----BEGIN ") ||
                  str_after(line, "PuTTY-User-Key-File")))
            file->foreign_line = (int64_t)i + 1;
    }
    add_folders_above(survey, path);
}

static bool has_key_heading(const char *path)
{
    char heading[HEADING_SIZE + 1] = "";
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode))
        return false;
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    const bool was_read = read(fd, heading, HEADING_SIZE) > 0;
    close(fd);
    return was_read && str_after(heading, "-----BEGIN ") && strstr(heading, "PRIVATE KEY");
}

static void add_keys(struct survey *survey, const char *folder)
{
    struct arena *arena = survey->arena;
    struct strings names = {0};
    struct error error = {0};
    survey->home.is_partly_hidden |=
        file_list(arena, folder, &names, &error) < 0 || names.count > MAX_ENTRIES;
    for (size_t i = 0; i < names.count && i < MAX_ENTRIES; i++) {
        const char *path = arena_printf(arena, "%s/%s", folder, names.items[i]);
        const bool is_default = str_listed(default_keys, names.items[i]);
        if (str_after(names.items[i], "authorized_keys") ||
            !(is_default || has_key_heading(path)) || !add_file(survey, ROLE_PRIVATE_KEY, path))
            continue;
        const char *public_path = arena_printf(arena, "%s.pub", path);
        const char *key = key_in(arena, home_read(arena, public_path));
        survey->home.authorises_own_key |= key && strings_has(&survey->authorised, key);
        if (key && is_default && !survey->home.public_key)
            survey->home.public_key = public_path;
    }
}

static void put_home(const struct home *home)
{
    home_put(home->path);
    home_put(home->account_path);
    home_put(home->public_key);
    home_put_number(home->is_missing);
    home_put_number(home->is_roots);
    home_put_number(home->is_partly_hidden);
    home_put_number(home->allows_private_group);
    home_put_number(home->authorised_count);
    home_put_number(home->authorises_own_key);
    VEC_EACH (file, &home->files) {
        home_put(file->path);
        home_put_number(file->role);
        home_put_number(file->mode);
        home_put_number(file->owner);
        home_put_number(file->has_private_group);
        home_put_number(file->leads_to_keys);
        home_put_number(file->foreign_line);
    }
}

static void take(struct home_report *report, struct environment *environment)
{
    struct home *home = &environment->home;
    home->path = home_get(report);
    home->account_path = home_get(report);
    home->public_key = home_get(report);
    home->is_missing = home_get_number(report);
    home->is_roots = home_get_number(report);
    home->is_partly_hidden = home_get_number(report);
    home->allows_private_group = home_get_number(report);
    home->authorised_count = home_get_number(report);
    home->authorises_own_key = home_get_number(report);
    while (home_has_more(report)) {
        struct home_file *file = VEC_ADD(report->arena, &home->files);
        file->path = home_get(report);
        file->role = (enum home_role)home_get_number(report);
        file->mode = (unsigned)home_get_number(report);
        file->owner = (enum home_owner)home_get_number(report);
        file->has_private_group = home_get_number(report);
        file->leads_to_keys = home_get_number(report);
        file->foreign_line = home_get_number(report);
    }
}

static void look(const struct resident *resident)
{
    struct arena *arena = resident->arena;
    struct survey survey = {.resident = resident, .arena = arena};
    struct home *home = &survey.home;
    home->path = resident->home;
    home->account_path = resident->account_home;
    const char *real = home->account_path ? resolve(arena, home->account_path) : NULL;
    if (real && str_eq(real, resolve(arena, home->path)))
        home->account_path = home->path;
    home->is_roots = resident->uid == 0;
    home->allows_private_group = file_exists("/etc/debian_version");
    home->is_missing = !add_file(&survey, ROLE_HOME, home->path) && !home->is_partly_hidden;
    const char *folder = arena_printf(arena, "%s/.ssh", home->path);
    if (add_file(&survey, ROLE_FOLDER, folder)) {
        add_authorised(&survey, arena_printf(arena, "%s/authorized_keys", folder));
        add_file(&survey, ROLE_CONFIG, arena_printf(arena, "%s/config", folder));
        add_keys(&survey, folder);
    }
    home->authorised_count = (int64_t)survey.authorised.count;
    put_home(home);
}

void ssh_files_start(struct prober *prober, struct fetch *fetch)
{
    home_visit(prober, fetch, look, take);
}
