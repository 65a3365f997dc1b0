/* Each folder has a child of its own, so that a dead mount spoils only itself. */
#include "probe/volume.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { EXIT_BROKEN = 1, EXIT_ABSENT = 2, MOUNT_POINT_FIELD = 4, TYPE_SIZE = 64 };

struct errand {
    struct snapshot *snapshot;
    struct fetch *fetch;
};

/* The child writes the path and a NUL before it touches the file system, and then this. */
struct reply {
    char real_path[PATH_MAX];
    char point[PATH_MAX];
    char device[PATH_MAX];
    char type[TYPE_SIZE];
    gid_t group;
    struct statvfs figures;
};

static const struct {
    const char *type;
    enum quota_tool tool;
} tools[] = {
    {"lustre", TOOL_LUSTRE}, {"gpfs", TOOL_GPFS},           {"beegfs", TOOL_BEEGFS},
    {"ceph", TOOL_CEPH},     {"fuse.ceph-fuse", TOOL_CEPH}, {"fuse.ceph", TOOL_CEPH},
    {"zfs", TOOL_ZFS},
};

enum quota_tool volume_tool(const char *named, const char *type)
{
    for (enum quota_tool tool = 0; tool < TOOL_COUNT; tool++)
        if (str_eq(named, quota_tool_names[tool]))
            return tool;
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        if (str_eq(type, tools[i].type))
            return tools[i].tool;
    return TOOL_LINUX;
}

/* The kernel writes a space as \040. */
static const char *unescape(struct arena *arena, const char *text)
{
    struct buf plain = {.arena = arena};
    for (; *text; text++) {
        if (*text == '\\' && strspn(text + 1, "01234567") >= 3) {
            buf_putc(&plain, (char)((text[1] - '0') * 64 + (text[2] - '0') * 8 + text[3] - '0'));
            text += 3;
        } else {
            buf_putc(&plain, *text);
        }
    }
    return buf_text(&plain);
}

struct mount volume_find_mount(struct arena *arena, const char *mountinfo, int64_t id,
                               const char *path)
{
    struct mount best = {0};
    const struct strings lines = str_split(arena, mountinfo, "\n");
    VEC_EACH (line, &lines) {
        const struct strings head = str_split(arena, *line, " ");
        const struct strings tail = str_split(arena, strstr(*line, " - "), " ");
        if (head.count <= MOUNT_POINT_FIELD || tail.count < 3)
            continue;
        const struct mount mount = {unescape(arena, head.items[MOUNT_POINT_FIELD]), tail.items[1],
                                    unescape(arena, tail.items[2])};
        if (id != UNKNOWN && units_parse_count(head.items[0]) == id)
            return mount;
        if (storage_is_under(path, mount.point) &&
            (!best.point || strlen(mount.point) >= strlen(best.point)))
            best = mount;
    }
    return best;
}

static const char *read_proc(struct arena *arena, const char *path)
{
    struct buf content = {.arena = arena};
    struct error ignored = {0};
    file_read(path, &content, &ignored);
    return buf_text(&content);
}

static struct mount mount_of(struct arena *arena, int fd, const char *path)
{
    const char *info = read_proc(arena, arena_printf(arena, "/proc/self/fdinfo/%d", fd));
    const char *digits = str_after(strstr(info, "mnt_id:\t"), "mnt_id:\t");
    int64_t id = UNKNOWN;
    if (digits && !str_scan_number(&digits, &id))
        id = UNKNOWN;
    return volume_find_mount(arena, read_proc(arena, "/proc/self/mountinfo"), id, path);
}

/* NULL if the user is not known. $HOME is never another user's. */
static const char *home_of(const struct snapshot *snapshot)
{
    const char *home = snapshot->is_for_other ? NULL : getenv("HOME");
    if (home && *home == '/')
        return home;
    const struct passwd *account = snapshot->user ? getpwnam(snapshot->user) : NULL;
    return account ? account->pw_dir : NULL;
}

static int complain(int number)
{
    fputs(strerror(number), stderr);
    return number == ENOENT || number == ENOTDIR || number == EACCES ? EXIT_ABSENT : EXIT_BROKEN;
}

static int look(const void *argument)
{
    const struct errand *errand = argument;
    const struct snapshot *snapshot = errand->snapshot;
    struct arena *arena = snapshot->arena;
    const char *home = home_of(snapshot);
    if (!home) {
        fputs("no such user", stderr);
        return EXIT_ABSENT;
    }
    const char *path =
        site_expand_path(arena, errand->fetch->key, home, snapshot->user ? snapshot->user : "?");
    fwrite(path, 1, strlen(path) + 1, stdout);
    fflush(stdout);
    if (*path != '/')
        return complain(ENOENT);

    /* O_DIRECTORY sets off an automount, and O_PATH needs no right to read the folder. */
    const int fd = open(path, O_PATH | O_DIRECTORY);
    struct reply *reply = arena_alloc(arena, sizeof *reply);
    struct stat status;
    if (fd < 0 || !realpath(path, reply->real_path) || fstat(fd, &status) < 0 ||
        fstatvfs(fd, &reply->figures) < 0)
        return complain(errno);
    const struct mount mount = mount_of(arena, fd, reply->real_path);
    snprintf(reply->point, sizeof reply->point, "%s", mount.point ? mount.point : reply->real_path);
    snprintf(reply->device, sizeof reply->device, "%s", mount.point ? mount.device : "");
    snprintf(reply->type, sizeof reply->type, "%s", mount.point ? mount.type : "");
    reply->group = status.st_gid;
    return fwrite(reply, sizeof *reply, 1, stdout) == 1 ? 0 : EXIT_BROKEN;
}

/* As df counts: what is reserved for root is neither used nor free. */
static struct gauge capacity_of(uint64_t total, uint64_t unused, uint64_t available, uint64_t unit)
{
    if (total == 0 || total > INT64_MAX / 2 || unused > total || available > total)
        return gauge_of(UNKNOWN);
    struct gauge gauge = gauge_of(units_multiply((int64_t)(total - unused), (int64_t)unit));
    gauge.hard = units_multiply((int64_t)(total - unused + available), (int64_t)unit);
    return gauge.hard > 0 && gauge.hard != UNLIMITED ? gauge : gauge_of(UNKNOWN);
}

static void fill(struct snapshot *snapshot, const struct reply *reply, struct volume *volume)
{
    struct arena *arena = snapshot->arena;
    const struct statvfs *figures = &reply->figures;
    volume->real_path = arena_strdup(arena, reply->real_path);
    volume->mount = arena_strdup(arena, reply->point);
    volume->device = arena_strdup(arena, reply->device);
    volume->group = reply->group;
    volume->is_read_only = figures->f_flag & ST_RDONLY;
    volume->capacity[METRIC_SPACE] =
        capacity_of(figures->f_blocks, figures->f_bfree, figures->f_bavail, figures->f_frsize);
    volume->capacity[METRIC_FILES] =
        capacity_of(figures->f_files, figures->f_ffree, figures->f_favail, 1);
    const struct spots spots = storage_spots(arena, &snapshot->site);
    VEC_EACH (spot, &spots)
        if (str_eq(spot->pattern, volume->pattern))
            volume->tool = volume_tool(spot->tool, reply->type);
}

static void done(struct task *task)
{
    const struct errand *errand = task->context;
    struct snapshot *snapshot = errand->snapshot;
    struct fetch *fetch = errand->fetch;
    const char *path = buf_text(&task->out);
    struct volume *volume = arena_alloc(snapshot->arena, sizeof *volume);
    *volume = (struct volume){.pattern = fetch->key, .path = *path ? path : fetch->key};
    *VEC_ADD(snapshot->arena, &snapshot->storage.volumes) = volume;
    probe_settle(fetch, task);
    if (task->outcome == RUN_EXITED && task->exit_status == EXIT_ABSENT)
        fetch->status = STATUS_UNAVAILABLE;
    struct reply reply;
    if (fetch->status == STATUS_OK && task->out.length != strlen(path) + 1 + sizeof reply)
        fetch->status = STATUS_FAILED;
    if (fetch->status == STATUS_OK) {
        memcpy(&reply, path + strlen(path) + 1, sizeof reply);
        fill(snapshot, &reply, volume);
    }
}

void volume_start(struct prober *prober, struct fetch *fetch)
{
    struct errand *errand = arena_alloc(prober->snapshot->arena, sizeof *errand);
    *errand = (struct errand){prober->snapshot, fetch};
    runner_start(&prober->runner,
                 &(struct task){.call = look, .argument = errand, .done = done, .context = errand});
}
