#include "export/folder.h"

#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char list_name[] = ".hpchelp-export";
static const char list_heading[] = "hpchelp export 1";

struct folder {
    struct arena *arena;
    const char *path;
    struct map owned; /* the paths in its list; no value is NULL */
    struct error *error;
};

static const char *path_of(const struct folder *folder, const char *name)
{
    return arena_printf(folder->arena, "%s/%s", folder->path, name);
}

static int refuse(const struct folder *folder, const char *path, const char *why)
{
    return error_set(folder->error, ERROR_FILE, "%s: %s", path, why);
}

static void own(struct folder *folder, const char *name)
{
    map_put(&folder->owned, name)->value = folder;
}

static bool stays_inside(const char *name)
{
    return *name && *name != '/' && *name != '.' && !strstr(name, "/.") && !strchr(name, '\n');
}

static int read_list(struct folder *folder)
{
    const char *path = path_of(folder, list_name);
    if (!file_exists(path)) {
        struct strings names = {0};
        if (file_exists(folder->path) &&
            file_list(folder->arena, folder->path, &names, folder->error) < 0)
            return -1;
        return names.count ? refuse(folder, folder->path,
                                    "it holds files that are no export; name a new or empty folder")
                           : 0;
    }
    struct buf content = {.arena = folder->arena};
    if (file_read(path, &content, folder->error) < 0)
        return -1;
    const struct strings lines = str_split(folder->arena, buf_text(&content), "\n");
    if (!lines.count || !str_eq(lines.items[0], list_heading))
        return refuse(folder, path, "damaged, or written by a newer hpchelp");
    for (size_t i = 1; i < lines.count; i++) {
        if (!stays_inside(lines.items[i]))
            return refuse(folder, path, "it lists a file outside the export");
        own(folder, lines.items[i]);
    }
    return 0;
}

static int write_list(const struct folder *folder, const struct map *names)
{
    struct buf list = {.arena = folder->arena};
    buf_printf(&list, "%s\n", list_heading);
    VEC_EACH (entry, &names->entries)
        buf_printf(&list, "%s\n", entry->key);
    const char *path = path_of(folder, list_name);
    if (file_make_parents(folder->arena, path, folder->error) < 0)
        return -1;
    return file_replace(folder->arena, path, buf_text(&list), folder->error);
}

/* What keeps `name` from being a plain file of ours, reached through no symbolic link; or NULL. */
static const char *obstacle(const struct folder *folder, const char *name)
{
    struct stat status;
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));) {
        const char *parent =
            path_of(folder, arena_copy(folder->arena, name, (size_t)(slash - name)));
        if (lstat(parent, &status) == 0 && !S_ISDIR(status.st_mode))
            return parent;
    }
    const char *path = path_of(folder, name);
    if (lstat(path, &status) < 0)
        return NULL;
    return S_ISREG(status.st_mode) && map_get(&folder->owned, name) ? NULL : path;
}

/* A file that is as it should be keeps its time, for caches and rsync. Any other is replaced by
 * rename, so a server never sends half of it; thousands of syncs would take too long. */
static int write_file(const struct folder *folder, const char *path, const char *text)
{
    struct arena scratch = {0};
    struct buf old = {.arena = &scratch};
    const bool is_same = file_read(path, &old, &(struct error){0}) == 0 &&
                         old.length == strlen(text) && str_eq(buf_text(&old), text);
    arena_release(&scratch);
    if (is_same)
        return 0;
    if (file_make_parents(folder->arena, path, folder->error) < 0)
        return -1;
    const char *draft = file_begin(folder->arena, path, folder->error);
    if (!draft)
        return -1;
    FILE *file = fopen(draft, "we");
    const bool is_written = file && fputs(text, file) >= 0;
    if (file && fclose(file) == 0 && is_written && rename(draft, path) == 0)
        return 0;
    refuse(folder, path, strerror(errno));
    unlink(draft);
    return -1;
}

/* And the folders that it leaves empty. */
static int remove_file(const struct folder *folder, const char *name)
{
    if (obstacle(folder, name))
        return 0;
    if (unlink(path_of(folder, name)) < 0 && errno != ENOENT)
        return refuse(folder, path_of(folder, name), strerror(errno));
    char *parent = arena_strdup(folder->arena, name);
    for (char *slash; (slash = strrchr(parent, '/'));) {
        *slash = '\0';
        if (rmdir(path_of(folder, parent)) < 0)
            break;
    }
    return 0;
}

int folder_write(const char *folder, const struct map *files, struct error *error)
{
    struct folder target = {files->arena, folder, {.arena = files->arena}, error};
    if (read_list(&target) < 0)
        return -1;
    VEC_EACH (file, &files->entries) {
        if (!stays_inside(file->key))
            return refuse(&target, file->key, "not a name for a page");
        const char *path = obstacle(&target, file->key);
        if (path)
            return refuse(&target, path, "it is in the way, and no export wrote it; move it");
        own(&target, file->key);
    }
    /* Old and new are listed first, so that the next run can finish one that is cut short. */
    if (write_list(&target, &target.owned) < 0)
        return -1;
    VEC_EACH (file, &files->entries)
        if (write_file(&target, path_of(&target, file->key), file->value) < 0)
            return -1;
    VEC_EACH (old, &target.owned.entries)
        if (!map_get(files, old->key) && remove_file(&target, old->key) < 0)
            return -1;
    return write_list(&target, files);
}
