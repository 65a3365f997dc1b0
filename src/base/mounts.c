#include "base/mounts.h"

#include "base/file.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINKS = 16, POINT_FIELD = 4 };

static const char *const local_types[] = {"ext2",    "ext3",  "ext4",     "xfs",      "btrfs",
                                          "zfs",     "f2fs",  "tmpfs",    "ramfs",    "rootfs",
                                          "overlay", "erofs", "squashfs", "devtmpfs", NULL};

struct mount {
    const char *point;
    bool is_local;
};

struct mounts {
    struct mount *items;
    size_t count;
};

/* The kernel writes white space and backslashes as three octal digits. */
static const char *unescape(struct arena *arena, const char *text)
{
    struct buf plain = {.arena = arena};
    for (; *text; text++) {
        if (*text == '\\' && strspn(text + 1, "01234567") >= 3) {
            buf_putc(&plain, (char)((text[1] - '0') << 6 | (text[2] - '0') << 3 | (text[3] - '0')));
            text += 3;
        } else {
            buf_putc(&plain, *text);
        }
    }
    return buf_text(&plain);
}

static struct mounts read_mounts(struct arena *arena)
{
    struct mounts mounts = {0};
    struct buf table = {.arena = arena};
    file_read("/proc/self/mountinfo", &table, &(struct error){0});
    const struct strings lines = str_lines(arena, buf_text(&table));
    VEC_EACH (line, &lines) {
        const char *type = str_after(strstr(*line, " - "), " - ");
        const char *point = *line;
        for (int i = 0; i < POINT_FIELD && point; i++)
            point = str_after(strchr(point, ' '), " ");
        if (type && point)
            *VEC_ADD(arena, &mounts) =
                (struct mount){unescape(arena, str_until(arena, point, " ")),
                               str_listed(local_types, str_until(arena, type, " "))};
    }
    return mounts;
}

/* Of several at one point, the last covers the others. */
static const struct mount *mount_of(const struct mounts *mounts, const char *path)
{
    const struct mount *found = NULL;
    VEC_EACH (mount, mounts) {
        const char *rest = str_after(path, mount->point);
        if (rest && (!*rest || *rest == '/' || !mount->point[1]) &&
            (!found || strlen(mount->point) >= strlen(found->point)))
            found = mount;
    }
    return found;
}

static bool is_risky(const struct mounts *mounts, const char *path, const char *program)
{
    const struct mount *mount = mount_of(mounts, path);
    if (!mount || mount->is_local)
        return false;
    /* The program was reached through every mount above it. */
    const char *rest = str_after(program, mount->point);
    return !(rest && (*rest == '/' || !mount->point[1]));
}

bool mounts_may_hang(struct arena *arena, const char *path)
{
    const struct mounts mounts = read_mounts(arena);
    const char *program = file_installed(arena, "bin");
    char target[PATH_MAX] = "";
    if (*path != '/' && getcwd(target, sizeof target))
        path = arena_printf(arena, "%s/%s", target, path);
    const char *walked = "";
    for (int links = 0; *(path += strspn(path, "/"));) {
        const char *name = str_until(arena, path, "/");
        path += strlen(name);
        if (str_eq(name, "..") && *walked)
            walked = arena_copy(arena, walked, (size_t)(strrchr(walked, '/') - walked));
        if (str_eq(name, ".") || str_eq(name, ".."))
            continue;
        const char *next = arena_printf(arena, "%s/%s", walked, name);
        if (is_risky(&mounts, next, program))
            return true;
        const ssize_t length = readlink(next, target, sizeof target);
        if (length <= 0) {
            walked = next;
        } else if (links++ < MAX_LINKS) {
            path = arena_printf(arena, "%.*s/%s", (int)length, target, path);
            walked = *path == '/' ? "" : walked;
        } else {
            break;
        }
    }
    return false;
}
