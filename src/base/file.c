#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char latest_draft[PATH_MAX]; /* not in an arena, for a signal handler to read */

static int fail(const char *path, struct error *error)
{
    return error_set(error, ERROR_FILE, "%s: %s", path, strerror(errno));
}

int file_drain(int fd, struct buf *content)
{
    char block[16 * 1024];
    while (!content->overflow) {
        const ssize_t got = read(fd, block, sizeof block);
        if (got == 0)
            break;
        if (got > 0)
            buf_add(content, block, (size_t)got);
        else if (errno != EINTR)
            return -1;
    }
    return 0;
}

int file_write_all(int fd, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        const ssize_t written = write(fd, bytes + at, length - at);
        if (written < 0 && errno != EINTR)
            return -1;
        at += written > 0 ? (size_t)written : 0;
    }
    return 0;
}

const char *file_map(struct arena *arena, const char *path, size_t *length)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return NULL;
    struct stat status;
    *length = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    const char *bytes = arena_map(arena, fd, *length);
    close(fd);
    return bytes;
}

int file_read(const char *path, struct buf *content, struct error *error)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return fail(path, error);
    struct stat status;
    int result = 0;
    if (fstat(fd, &status) == 0 && !S_ISREG(status.st_mode))
        result = error_set(error, ERROR_FILE, "%s: not a regular file", path);
    else if (file_drain(fd, content) < 0)
        result = fail(path, error);
    else if (content->overflow)
        result = error_set(error, ERROR_FILE, "%s: larger than %zu bytes", path, content->length);
    close(fd);
    return result;
}

int file_list(struct arena *arena, const char *folder, struct strings *names, struct error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return fail(folder, error);
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            strings_add(arena, names, arena_strdup(arena, entry->d_name));
    closedir(listing);
    strings_sort(names);
    return 0;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

int file_make_parents(struct arena *arena, const char *path, struct error *error)
{
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));) {
        const char *folder = arena_copy(arena, path, (size_t)(slash - path));
        if (!file_is_folder(folder) && mkdir(folder, 0777) < 0)
            return fail(folder, error);
    }
    return 0;
}

const char *file_target(struct arena *arena, const char *path)
{
    char target[PATH_MAX];
    const bool is_link = readlink(path, target, sizeof target) > 0;
    return is_link && realpath(path, target) ? arena_strdup(arena, target) : path;
}

void file_discard_draft(void)
{
    if (*latest_draft)
        unlink(latest_draft);
}

const char *file_begin(struct arena *arena, const char *path, struct error *error)
{
    struct stat old;
    const bool replacing = stat(path, &old) == 0;
    if (replacing && !S_ISREG(old.st_mode)) {
        error_set(error, ERROR_FILE, "%s: not a regular file", path);
        return NULL;
    }
    char *draft = arena_printf(arena, "%s.XXXXXX", path);
    const int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0) {
        fail(path, error);
        return NULL;
    }
    snprintf(latest_draft, sizeof latest_draft, "%s", draft);
    const mode_t mask = umask(0);
    umask(mask);
    mode_t mode = replacing ? (old.st_mode & 0777) | S_IWUSR : 0666 & ~mask;
    if (replacing && fchown(fd, (uid_t)-1, old.st_gid) < 0)
        mode &= ~(mode_t)S_IRWXG | (mode & S_IRWXO) << 3; /* another group gains nothing */
    fchmod(fd, mode);
    close(fd);
    return draft;
}

int file_commit(const char *draft, const char *path, struct error *error)
{
    const int fd = open(draft, O_WRONLY | O_CLOEXEC);
    int result = 0;
    if (fd < 0 || fsync(fd) < 0 || rename(draft, path) < 0) {
        result = fail(path, error);
        unlink(draft);
    }
    if (fd >= 0)
        close(fd);
    return result;
}

int file_replace(struct arena *arena, const char *path, const char *text, struct error *error)
{
    const char *draft = file_begin(arena, path, error);
    if (!draft)
        return -1;
    FILE *file = fopen(draft, "we");
    const bool written = file && fputs(text, file) >= 0;
    if (!file || fclose(file) != 0 || !written) {
        fail(path, error);
        unlink(draft);
        return -1;
    }
    return file_commit(draft, path, error);
}

const char *file_installed(struct arena *arena, const char *relative)
{
    char prefix[PATH_MAX] = "";
    if (readlink("/proc/self/exe", prefix, sizeof prefix - 1) < 0)
        return relative;
    for (int level = 0; level < 2; level++) {
        char *slash = strrchr(prefix, '/');
        if (slash)
            *slash = '\0';
    }
    return arena_printf(arena, "%s/%s", prefix, relative);
}

static bool is_program(const char *path)
{
    return access(path, X_OK) == 0 && !file_is_folder(path);
}

const char *file_find_program(struct arena *arena, const char *name, const char *search_path)
{
    if (name[0] == '/')
        return is_program(name) ? name : NULL;
    const struct strings folders = str_split(arena, search_path, ":");
    VEC_EACH (folder, &folders) {
        const char *path = arena_printf(arena, "%s/%s", *folder, name);
        if (path[0] == '/' && is_program(path))
            return path;
    }
    return NULL;
}
