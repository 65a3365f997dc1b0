#include "admin/admin.h"

#include "admin/draft.h"
#include "admin/print.h"
#include "admin/survey.h"
#include "base/file.h"
#include "import/path.h"
#include "text/unicode.h"

#include <errno.h>
#include <fcntl.h>
#include <mntent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const shared_types[] = {"lustre", "gpfs",  "nfs",    "nfs4",           "beegfs",
                                           "ceph",   "panfs", "wekafs", "fuse.glusterfs", NULL};
static const char *const system_folders[] = {"dev", "etc", "proc", "run",
                                             "sys", "usr", "var",  NULL};
static const struct {
    const char *word;
    const char *role;
} role_words[] = {{"home", "home"},
                  {"scratch", "scratch"},
                  {"proj", "project"},
                  {"group", "project"},
                  {"archiv", "archive"}};

static void add_filesystem(struct draft *draft, const char *role, const char *path)
{
    VEC_EACH (known, &draft->filesystems) {
        if (storage_is_under(known->path, path))
            return;
        role = str_eq(known->role, role) ? NULL : role;
    }
    *VEC_ADD(draft->snapshot->arena, &draft->filesystems) =
        (struct site_filesystem){.role = role, .path = path};
}

/* Only the table of mounts is read, so a dead mount holds nothing up. */
static void find_filesystems(struct draft *draft)
{
    struct arena *arena = draft->snapshot->arena;
    add_filesystem(draft, "home", "$HOME");
    FILE *mounts = setmntent("/proc/self/mounts", "r");
    for (const struct mntent *mount; mounts && (mount = getmntent(mounts));) {
        const char *path = arena_strdup(arena, mount->mnt_dir);
        const char *role = NULL;
        for (size_t i = 0; i < COUNT_OF(role_words); i++)
            if (strcasestr(strrchr(path, '/') ? strrchr(path, '/') : path, role_words[i].word))
                role = role_words[i].role;
        const bool is_home = str_eq(role, "home") || strstr(path, "/home/") ||
                             storage_is_under(getenv("HOME"), path);
        if (!is_home && str_shell_word(arena, path) == path &&
            !str_listed(system_folders, str_until(arena, path + 1, "/")) &&
            (role || str_listed(shared_types, mount->mnt_type)))
            add_filesystem(draft, role,
                           str_eq(role, "scratch") ? arena_printf(arena, "%s/$USER", path) : path);
    }
    if (mounts)
        endmntent(mounts);
}

/* `path` as seen from `folder`. Both are absolute and without links. */
static const char *seen_from(struct arena *arena, const char *folder, const char *path)
{
    struct buf way = {.arena = arena};
    for (; *folder && !storage_is_under(path, folder); folder = path_folder(arena, folder))
        buf_join(&way, "/", "..");
    const char *rest = path + strlen(folder);
    const char *relative = path_join(arena, buf_text(&way), rest + (*rest == '/'));
    return *relative ? relative : ".";
}

/* Those that were named relatively stay so, and a pack works in any checkout of its repository. */
static void relate_docs(struct draft *draft, const struct docs_sources *given, const char *pack)
{
    struct arena *arena = draft->snapshot->arena;
    const char *folder = path_real(arena, pack);
    for (size_t i = 0; folder && i < given->count; i++) {
        const char **location = &draft->docs.items[i].location;
        if (*given->items[i].location != '/' && !import_is_address(*location))
            *location = seen_from(arena, folder, *location);
    }
}

static int add_docs(struct draft *draft, const struct docs_sources *given, struct error *error)
{
    struct arena *arena = draft->snapshot->arena;
    VEC_EACH (source, given) {
        struct import_source *added = VEC_ADD(arena, &draft->docs);
        *added = *source;
        if (str_empty(source->location))
            return error_set(error, ERROR_FILE, "--docs needs a folder, a file or an address");
        if (!import_is_address(source->location))
            added->location = path_real(arena, source->location);
        if (!added->location)
            return error_set(error, ERROR_FILE, "%s: %s", source->location, strerror(ENOENT));
    }
    return 0;
}

static int refuse_existing(struct arena *arena, const char *pack, struct error *error)
{
    struct strings names = {0};
    if (file_exists(pack) && file_list(arena, pack, &names, error) < 0)
        return -1;
    VEC_EACH (name, &names)
        if (!strcasecmp(*name, "site.yaml") || !strcasecmp(*name, "site.yml"))
            return error_set(error, ERROR_FILE, "%s/%s exists, and init overwrites nothing", pack,
                             *name);
    return 0;
}

static int write_new(const char *path, const char *text, struct error *error)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return error_set(error, ERROR_FILE, "%s: %s", path, strerror(errno));
    const int written = file_write_all(fd, text, strlen(text));
    if (close(fd) == 0 && written == 0)
        return 0;
    error_set(error, ERROR_FILE, "%s: %s", path, strerror(errno));
    unlink(path);
    return -1;
}

static enum admin_status draft_pack(struct session *session, const struct admin_call *call)
{
    struct arena *arena = call->arena;
    const struct snapshot *snapshot = &session->snapshot;
    struct error *error = &session->report.error;
    const char *pack = call->operands.items[0];
    const char *docs_lang = call->docs.count ? call->docs.items->lang : NULL;
    struct draft draft = {.snapshot = snapshot, .language = session_language(session, docs_lang)};
    draft.language = draft.language ? draft.language : session->report.catalog.lang;
    if (refuse_existing(arena, pack, error) < 0 || add_docs(&draft, &call->docs, error) < 0)
        return admin_fail(error);
    const char *why = NULL;
    const enum survey_result survey = survey_cluster(session, &why);
    if (survey == SURVEY_FAILED) {
        admin_print(stderr,
                    "hpchelp-admin: %s, so nothing was written; --no-probe drafts without it\n",
                    why);
        return ADMIN_UNCHECKED;
    }
    draft.unasked = survey == SURVEY_MADE ? NULL : why;
    draft.name = snapshot->cluster ? snapshot->cluster : snapshot->host;
    find_filesystems(&draft);
    const char *path = arena_printf(arena, "%s/site.yaml", pack);
    if (file_make_parents(arena, path, error) < 0)
        return admin_fail(error);
    relate_docs(&draft, &call->docs, pack);
    if (write_new(path, draft_site_file(&draft), error) < 0)
        return admin_fail(error);
    if (draft.unasked)
        admin_print(stdout, "%s: drafted without partitions and nodes, because %s\n", path, why);
    else
        admin_print(stdout, "%s: drafted with %zu partitions and %zu nodes\n", path,
                    snapshot->partitions.count, snapshot->nodes.count);
    admin_print(stdout, "Read it%s, then run: hpchelp-admin build %s -o site.db\n",
                draft.docs.count ? "" : ", name your documentation under `docs`",
                str_shell_word(arena, unicode_printable(arena, pack)));
    return ADMIN_OK;
}

enum admin_status admin_init(const struct admin_call *call)
{
    if (call->operands.count != 1 || !*call->operands.items[0])
        return admin_usage("init takes one PACK, the folder to draft site.yaml in");
    struct session session;
    const enum admin_status status =
        admin_open_session(call, admin_core_index(call->arena, NULL), &session) < 0
            ? admin_fail(&session.report.error)
            : draft_pack(&session, call);
    session_close(&session);
    return status;
}
