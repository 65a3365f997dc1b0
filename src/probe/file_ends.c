#include "probe/file_ends.h"

#include "read/log.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEAD_BYTES = 32 * 1024, TAIL_BYTES = 96 * 1024 };

/* The child writes this, then the head, then the tail. */
struct header {
    int64_t access;
    int64_t modified;
    size_t head_length;
    size_t tail_length;
};

struct reading {
    struct arena *arena;
    const char *path;
    const char *owner;
    file_ends_done_fn *done;
    void *context;
};

static bool may_read(const struct reading *reading, const struct stat *file)
{
    int64_t owner = getuid();
    str_to_number(reading->owner, &owner);
    return S_ISREG(file->st_mode) && (owner == getuid() || owner == file->st_uid);
}

/* Opening a device or a pipe can have effects, so the type is checked before as well as after. */
static enum log_access open_regular(const struct reading *reading, int *fd, struct stat *file)
{
    if (stat(reading->path, file) < 0) {
        if (errno != ENOENT && errno != ENOTDIR)
            return LOG_REFUSED;
        const char *folder = dirname(arena_strdup(reading->arena, reading->path));
        return stat(folder, file) == 0 ? LOG_MISSING : LOG_NO_FOLDER;
    }
    *fd = may_read(reading, file) ? open(reading->path, O_RDONLY | O_NONBLOCK | O_NOCTTY) : -1;
    return *fd >= 0 && fstat(*fd, file) == 0 && may_read(reading, file) ? LOG_READ : LOG_REFUSED;
}

static int write_ends(const void *argument)
{
    const struct reading *reading = argument;
    char *bytes = arena_alloc(reading->arena, HEAD_BYTES + TAIL_BYTES);
    int fd = -1;
    struct stat file;
    struct header header = {.access = open_regular(reading, &fd, &file)};
    if (header.access == LOG_READ) {
        const bool is_whole = file.st_size <= HEAD_BYTES + TAIL_BYTES;
        const off_t tail_at = (file.st_size - TAIL_BYTES + 1) / 2 * 2;
        const ssize_t head = pread(fd, bytes, is_whole ? HEAD_BYTES + TAIL_BYTES : HEAD_BYTES, 0);
        const ssize_t tail =
            is_whole || head < 0 ? 0 : pread(fd, bytes + head, TAIL_BYTES, tail_at);
        if (head < 0 || tail < 0)
            header.access = LOG_REFUSED;
        else
            header = (struct header){LOG_READ, file.st_mtime, (size_t)head, (size_t)tail};
    }
    fwrite(&header, sizeof header, 1, stdout);
    fwrite(bytes, 1, header.head_length + header.tail_length, stdout);
    return 0;
}

static void task_done(struct task *task)
{
    const struct reading *reading = task->context;
    struct header header = {0};
    if (task->out.length >= sizeof header)
        memcpy(&header, task->out.bytes, sizeof header);
    if (task->outcome != RUN_EXITED ||
        task->out.length != sizeof header + header.head_length + header.tail_length) {
        reading->done(reading->context, NULL);
        return;
    }
    const char *head = task->out.bytes + sizeof header;
    const struct log_bytes bytes = {head, header.head_length, head + header.head_length,
                                    header.tail_length, 0};
    reading->done(reading->context, &(struct log_file){.path = reading->path,
                                                       .access = (enum log_access)header.access,
                                                       .modified = header.modified,
                                                       .is_partial = header.tail_length > 0,
                                                       .lines = log_read(reading->arena, &bytes)});
}

void file_ends_start(struct runner *runner, const char *path, const char *owner,
                     file_ends_done_fn *done, void *context)
{
    struct reading *reading = arena_alloc(runner->arena, sizeof *reading);
    *reading = (struct reading){runner->arena, path, owner, done, context};
    runner_start(runner, &(struct task){.call = write_ends,
                                        .argument = reading,
                                        .done = task_done,
                                        .context = reading});
}
