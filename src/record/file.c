#include "base/file.h"

#include "record/record.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPENING_BYTES = 64 };

int record_load(struct arena *arena, const char *path, struct record *record, struct error *error)
{
    struct buf content = {.arena = arena, .limit = RECORD_SIZE_LIMIT};
    if (file_read(path, &content, error) < 0)
        return -1;
    return record_decode(arena, path, buf_text(&content), content.length, record, error);
}

/* Why `path` must stay as it is, or NULL. `--save job.sh` is an easy slip. */
static const char *objection(struct arena *arena, const char *path)
{
    struct stat old;
    if (lstat(path, &old) < 0)
        return NULL;
    if (!S_ISREG(old.st_mode))
        return S_ISLNK(old.st_mode) ? "it is a symbolic link" : "not a regular file";
    struct buf content = {.arena = arena, .limit = RECORD_SIZE_LIMIT};
    file_read(path, &content, &(struct error){0});
    const char *mark = strstr(buf_text(&content), "\"hpchelp_snapshot\"");
    const bool is_snapshot = mark && mark - content.bytes < OPENING_BYTES;
    return is_snapshot || !old.st_size ? NULL : "it exists, and is not a snapshot";
}

int record_save(struct arena *arena, const char *path, const char *text, struct error *error)
{
    const char *reason = objection(arena, path);
    if (reason)
        return error_set(error, ERROR_FILE, "%s: %s", path, reason);
    char *draft = arena_printf(arena, "%s.XXXXXX", path);
    const int fd = mkostemp(draft, O_CLOEXEC);
    if (fd < 0)
        return error_set(error, ERROR_FILE, "%s: %s", path, strerror(errno));
    const bool is_written = file_write_all(fd, text, strlen(text)) == 0 && fsync(fd) == 0;
    const int cause = errno;
    close(fd);
    if (is_written && rename(draft, path) == 0)
        return 0;
    error_set(error, ERROR_FILE, "%s: %s", path, strerror(is_written ? errno : cause));
    unlink(draft);
    return -1;
}
