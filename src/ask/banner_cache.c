#include "ask/banner_cache.h"

#include "base/file.h"
#include "base/map.h"
#include "base/mounts.h"
#include "text/unicode.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { SIZE_LIMIT = 1024 * 1024, SAFELY = O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC | O_NOCTTY };

static const char *const suffixes[] = {
    [BANNER_FACTS] = ".facts", [BANNER_VISITS] = ".visits", [BANNER_STAMP] = ".stamp"};
static const char *const deciding_variables[] = {"HOME",       "XDG_CONFIG_HOME",    "HPCHELP_DB",
                                                 "SLURM_CONF", "SLURM_CLUSTER_NAME", "PBS_SERVER"};

/* Many clusters point TMPDIR at a shared file system. */
static int open_folder(struct arena *arena, bool may_create)
{
    const char *parent = getenv("TMPDIR");
    if (!parent || *parent != '/' || mounts_may_hang(arena, parent) || !file_is_folder(parent))
        parent = "/tmp";
    const char *path = arena_printf(arena, "%s/hpchelp-%u", parent, geteuid());
    int folder = open(path, O_RDONLY | O_DIRECTORY | SAFELY);
    if (folder < 0 && errno == ENOENT && may_create) {
        const mode_t mask = umask(0);
        mkdir(path, S_IRWXU);
        umask(mask);
        folder = open(path, O_RDONLY | O_DIRECTORY | SAFELY);
    }
    struct stat status;
    if (folder >= 0 && (fstat(folder, &status) < 0 || status.st_uid != geteuid() ||
                        status.st_mode & (S_IRWXG | S_IRWXO))) {
        close(folder);
        return -1;
    }
    return folder;
}

static const char *key_of(const struct session *session)
{
    const struct options *options = &session->options;
    const struct settings *settings = &session->settings;
    const char *index = options->index ? options->index : getenv("HPCHELP_DB");
    char here[PATH_MAX] = "";
    if (index && *index != '/' && !getcwd(here, sizeof here))
        here[0] = '\0';
    const char *const parts[] = {session->snapshot.host,
                                 file_installed(session->arena, ""),
                                 here,
                                 options->index,
                                 options->cluster,
                                 options->scheduler,
                                 options->user,
                                 settings->index,
                                 settings->cluster,
                                 settings->notices,
                                 settings->banner.groups};
    struct buf key = {.arena = session->arena};
    buf_printf(&key, "%s|%x", HPCHELP_VERSION, settings->probes_off);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buf_join(&key, "|", parts[i] ? parts[i] : "");
    for (size_t i = 0; i < COUNT_OF(deciding_variables); i++) {
        const char *value = getenv(deciding_variables[i]);
        buf_join(&key, "|", value ? value : "");
    }
    return unicode_printable(session->arena, buf_text(&key));
}

struct banner_cache banner_cache_open(const struct session *session)
{
    struct arena *arena = session->arena;
    const char *key = key_of(session);
    return (struct banner_cache){arena, open_folder(arena, true), key,
                                 arena_printf(arena, "banner-%08x", map_hash(key))};
}

void banner_cache_close(struct banner_cache *cache)
{
    if (cache->folder >= 0)
        close(cache->folder);
    cache->folder = -1;
}

static const char *name_of(const struct banner_cache *cache, enum banner_file file)
{
    return arena_printf(cache->arena, "%s%s", cache->stem, suffixes[file]);
}

static bool is_own(const struct stat *status)
{
    return S_ISREG(status->st_mode) && status->st_uid == geteuid();
}

const char *banner_cache_read(const struct banner_cache *cache, enum banner_file file)
{
    if (cache->folder < 0)
        return NULL;
    const int fd = openat(cache->folder, name_of(cache, file), O_RDONLY | SAFELY);
    if (fd < 0)
        return errno == ENOENT ? NULL : "";
    struct buf content = {.arena = cache->arena, .limit = SIZE_LIMIT};
    struct stat status;
    const bool is_read =
        fstat(fd, &status) == 0 && is_own(&status) && file_drain(fd, &content) == 0;
    close(fd);
    return is_read ? buf_text(&content) : "";
}

static int create(const struct banner_cache *cache, const char *name)
{
    const mode_t mask = umask(0);
    const int fd =
        openat(cache->folder, name, O_WRONLY | O_CREAT | O_EXCL | SAFELY, S_IRUSR | S_IWUSR);
    umask(mask);
    return fd;
}

/* There is no fsync, which could hold up a login: what a crash tears is seen to be damaged. */
void banner_cache_write(const struct banner_cache *cache, enum banner_file file, const char *text)
{
    const char *name = name_of(cache, file);
    const char *draft = arena_printf(cache->arena, "%s.%d", name, getpid());
    const int fd = create(cache, draft);
    const bool is_written = fd >= 0 && write(fd, text, strlen(text)) == (ssize_t)strlen(text);
    if (fd < 0 || close(fd) < 0 || !is_written ||
        renameat(cache->folder, draft, cache->folder, name) < 0)
        unlinkat(cache->folder, draft, 0);
}

int64_t banner_cache_age(const struct banner_cache *cache)
{
    struct stat status;
    if (fstatat(cache->folder, name_of(cache, BANNER_STAMP), &status, AT_SYMLINK_NOFOLLOW) < 0 ||
        !is_own(&status))
        return UNLIMITED;
    const int64_t age = time(NULL) - status.st_mtime;
    return age < -MINUTE ? UNLIMITED : age < 0 ? 0 : age; /* the clock may have been set back */
}

/* The stamp is an empty file, which a full disk usually still allows. */
bool banner_cache_claim(const struct banner_cache *cache, bool is_damaged)
{
    if ((!is_damaged && banner_cache_age(cache) < BANNER_REFRESH_PERIOD) ||
        flock(cache->folder, LOCK_EX | LOCK_NB) < 0)
        return false;
    int stamp = -1;
    if ((is_damaged && unlinkat(cache->folder, name_of(cache, BANNER_FACTS), 0) == 0) ||
        banner_cache_age(cache) >= BANNER_REFRESH_PERIOD) {
        unlinkat(cache->folder, name_of(cache, BANNER_STAMP), 0);
        stamp = create(cache, name_of(cache, BANNER_STAMP));
    }
    flock(cache->folder, LOCK_UN);
    return stamp >= 0 && close(stamp) == 0;
}

void banner_cache_forget(struct arena *arena)
{
    const int folder = open_folder(arena, false);
    DIR *listing = folder < 0 ? NULL : fdopendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (str_ends(entry->d_name, suffixes[BANNER_FACTS]) ||
            str_ends(entry->d_name, suffixes[BANNER_STAMP]))
            unlinkat(folder, entry->d_name, 0);
    closedir(listing);
}
