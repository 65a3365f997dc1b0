/* The draft has a fixed name and is its own lock, so a killed run leaves nothing that the next
 * does not reuse. */
#include "admin/replace.h"

#include "base/file.h"
#include "kb/documents.h"
#include "kb/kb.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READABLE = 0644 };

static int fail(const char *path, struct error *error)
{
    return error_set(error, ERROR_FILE, "%s: %s", path, strerror(errno));
}

static const char *draft_of(struct arena *arena, const char *path)
{
    return arena_printf(arena, "%s.draft", path);
}

/* Whoever held the lock before may have renamed or removed the file. */
static bool is_still_at(int fd, const char *path)
{
    struct stat held;
    struct stat named;
    return fstat(fd, &held) == 0 && lstat(path, &named) == 0 && held.st_ino == named.st_ino;
}

/* Opens the draft and sets *draft to its name; -1 leaves errno. */
static int take_draft(struct arena *arena, const char *path, const char **draft)
{
    *draft = draft_of(arena, path);
    for (;;) {
        const int fd = open(*draft, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
        if (fd < 0)
            return -1;
        const bool is_locked = flock(fd, LOCK_EX) == 0;
        if (is_locked && is_still_at(fd, *draft))
            return fd;
        close(fd);
        if (!is_locked) { /* as on Lustre without its flock option: a name of our own is safe */
            unlink(*draft);
            char *own = arena_printf(arena, "%s.XXXXXX", *draft);
            *draft = own;
            return mkostemp(own, O_CLOEXEC);
        }
    }
}

void replace_sweep(struct arena *arena, const char *path)
{
    const char *draft = draft_of(arena, path);
    const int fd = open(draft, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return;
    if (flock(fd, LOCK_EX | LOCK_NB) == 0 && is_still_at(fd, draft))
        unlink(draft);
    close(fd);
}

/* Writes the file whole, with the mode and, where allowed, the owner of the one at `model`. */
static int fill(int fd, const char *model, const char *bytes, size_t length)
{
    if (ftruncate(fd, 0) < 0)
        return -1;
    for (size_t written = 0; written < length;) {
        const ssize_t count = write(fd, bytes + written, length - written);
        if (count < 0)
            return -1;
        written += (size_t)count;
    }
    struct stat old = {.st_mode = READABLE};
    if (stat(model, &old) == 0 && fchown(fd, old.st_uid, old.st_gid) < 0 &&
        fchown(fd, (uid_t)-1, old.st_gid) < 0 && (old.st_mode & S_IRGRP))
        old.st_mode |= S_IROTH; /* or the group that could read it would be shut out */
    return fchmod(fd, (old.st_mode & 0777) | S_IWUSR) < 0 ? -1 : fsync(fd);
}

/* NULL if this release can serve the index at `path`; else why not. */
static const char *fault_of(struct arena *arena, const char *path)
{
    struct kb kb;
    struct error error = {0};
    struct arena scratch = {0};
    if (kb_open(&scratch, path, &kb, &error) == 0) {
        if (!str_eq(db_value(&kb.db, "PRAGMA integrity_check(1)", NULL), "ok"))
            db_fail(&kb.db, "it fails SQLite's integrity check");
        struct library library = {0};
        documents_read(&kb.db, &library);
        if (!library.entries.count)
            db_fail(&kb.db, "it holds no answers");
    }
    const char *fault = kb.db.failure ? kb.db.failure : *error.detail ? error.detail : NULL;
    if (error.kind == ERROR_INDEX_NEWER)
        fault = "a newer hpchelp built it; upgrade hpchelp here first";
    fault = arena_strdup(arena, fault);
    kb_close(&kb);
    arena_release(&scratch);
    return fault;
}

/* A hard link takes no room, and keeps the file alive for those who read it over NFS. */
static int keep_previous(struct replacement *replacement, struct buf *old, struct error *error)
{
    struct arena *arena = replacement->arena;
    const char *path = replacement->path;
    const char *previous = arena_printf(arena, "%s.previous", path);
    if (file_exists(previous) && fault_of(arena, path))
        return 0; /* a damaged index is nothing to go back to */
    const char *draft = draft_of(arena, previous);
    unlink(draft);
    int result = link(path, draft);
    if (result < 0) {
        const int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        result = fd < 0 ? -1 : fill(fd, path, old->bytes, old->length);
        if (fd >= 0)
            close(fd);
    }
    if (result < 0 || rename(draft, previous) < 0)
        result = fail(previous, error);
    unlink(draft); /* rename leaves it if both names are links to one file */
    replacement->previous = previous;
    return result;
}

static void sync_folder(struct arena *arena, const char *path)
{
    const int fd = open(dirname(arena_strdup(arena, path)), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

static int install(struct replacement *replacement, int fd, const char *draft, struct error *error)
{
    struct arena *arena = replacement->arena;
    const char *path = replacement->path;
    const bool has_old = file_exists(path);
    struct buf old = {.arena = arena, .limit = SIZE_MAX / 4};
    if (has_old && file_read(path, &old, error) < 0)
        return -1;
    if (fill(fd, path, replacement->bytes, replacement->length) < 0)
        return fail(path, error);
    const char *fault = fault_of(arena, draft);
    if (fault)
        return error_set(error, ERROR_INDEX_DAMAGED, "%s: %s", replacement->origin, fault);
    replacement->was_same = old.length == replacement->length &&
                            memcmp(buf_text(&old), replacement->bytes, old.length) == 0;
    if (replacement->was_same)
        return 0;
    if (has_old && keep_previous(replacement, &old, error) < 0)
        return -1;
    if (rename(draft, path) < 0)
        return fail(path, error);
    sync_folder(arena, path);
    return 0;
}

int replace_index(struct replacement *replacement, struct error *error)
{
    const char *draft = NULL;
    const int fd = take_draft(replacement->arena, replacement->path, &draft);
    if (fd < 0)
        return fail(draft, error);
    const int result = install(replacement, fd, draft, error);
    if (is_still_at(fd, draft))
        unlink(draft);
    close(fd);
    return result;
}
