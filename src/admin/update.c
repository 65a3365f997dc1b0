/* hpchelp-admin update URL. The download stays in memory until its checksum is known to be right.
 */
#include "admin/admin.h"

#include "admin/print.h"
#include "admin/replace.h"
#include "ask/config.h"
#include "base/file.h"
#include "base/sha256.h"
#include "base/units.h"
#include "model/json.h"
#include "text/encoding.h"
#include "text/unicode.h"
#include "web/client.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 600, CHECKSUM_LIMIT = 64 * 1024, SOURCE_FORMAT = 1 };
#define DEFAULT_LIMIT (256 * MIB)

struct update {
    struct arena *arena;
    const char *path;
    const char *source_path; /* where the server's validators for the file at `path` are kept */
    struct address address;
    const char *shown;
    struct web_request request;
    const char *published; /* the checksum, or NULL */
    struct error error;
};

static int refuse(struct update *update, const char *subject, const char *why)
{
    return error_set(&update->error, ERROR_FILE, "%s: %s", subject,
                     unicode_printable(update->arena, why));
}

static const char *output_path(const struct admin_call *call)
{
    struct strings problems = {0};
    const char *path = call->output ? call->output : getenv("HPCHELP_DB");
    if (str_empty(path))
        path = config_settings(call->arena, &problems).index;
    if (!path)
        path = file_installed(call->arena, "share/hpchelp/site.db");
    return file_target(call->arena, path);
}

/* The digest in a line of sha256sum or of `sha256sum --tag`; of several, the one for `name`. */
static const char *digest_in(struct arena *arena, const char *text, const char *name)
{
    const char *only = NULL;
    const struct strings lines = str_split(arena, text, "\n");
    VEC_EACH (line, &lines) {
        const struct strings words = str_split(arena, *line, " \t*()=/");
        VEC_EACH (word, &words) {
            if (strspn(*word, "0123456789abcdefABCDEF") != SHA256_DIGITS || (*word)[SHA256_DIGITS])
                continue;
            only = unicode_fold(arena, *word);
            if (strings_has(&words, name))
                return only;
            break;
        }
    }
    return lines.count == 1 ? only : NULL;
}

/* Some servers answer every address with a page, or with the one file that they have. */
static bool is_absent(struct arena *arena, const struct web_reply *reply)
{
    if (reply->status != WEB_OK)
        return reply->status == WEB_NOT_FOUND || reply->status == WEB_GONE ||
               reply->status == WEB_FORBIDDEN;
    return reply->is_too_large ||
           (reply->length &&
            *str_trim(arena, arena_copy(arena, reply->body, reply->length)) == '<');
}

static int fetch_checksum(struct update *update, bool is_required)
{
    struct arena *arena = update->arena;
    struct address address = update->address;
    const char *name = address_unescape(arena, strrchr(address.path, '/') + 1);
    address.path = arena_printf(arena, "%s.sha256", address.path);
    const char *shown = address_shown(arena, &address);
    const struct web_request request = {.seconds = update->request.seconds,
                                        .limit = CHECKSUM_LIMIT};
    const struct web_reply reply = web_get(arena, &request, &address);
    if (is_absent(arena, &reply))
        return is_required ? refuse(update, shown, "no checksum is published there") : 0;
    if (web_reply_problem(arena, &reply))
        return refuse(update, shown, web_reply_problem(arena, &reply));
    update->published =
        digest_in(arena, encoding_decode(arena, reply.body, reply.length, NULL), name);
    return update->published ? 0 : refuse(update, shown, "not a checksum as sha256sum writes it");
}

/* The address is stored as a digest, since it may hold a password or a token. */
static const char *address_digest(const struct update *update)
{
    const char *url = address_text(update->arena, &update->address);
    return sha256_hex(update->arena, url, strlen(url));
}

/* Only while the file is the very one that this address gave, and no other is announced. */
static void make_conditional(struct update *update)
{
    struct arena *arena = update->arena;
    struct arena scratch = {0};
    struct buf current = {.arena = &scratch};
    struct error ignored;
    const char *digest = file_read(update->path, &current, &ignored) < 0
                             ? NULL
                             : sha256_hex(arena, current.bytes, current.length);
    arena_release(&scratch);
    json_t *source = json_load_file(update->source_path, 0, NULL);
    if (digest && json_integer_value(json_object_get(source, "format")) == SOURCE_FORMAT &&
        str_eq(json_get_text(arena, source, "sha256"), digest) &&
        str_eq(json_get_text(arena, source, "address"), address_digest(update)) &&
        (!update->published || str_eq(update->published, digest))) {
        update->request.etag = json_get_text(arena, source, "etag");
        update->request.modified = json_get_text(arena, source, "modified");
    }
    json_decref(source);
}

/* If this fails, the next run merely downloads again. */
static void remember(const struct update *update, const struct web_reply *reply, const char *digest)
{
    const bool date_tells = update->published || !reply->is_modified_now;
    json_t *source = json_pack("{si ss ss ss? ss?}", "format", SOURCE_FORMAT, "address",
                               address_digest(update), "sha256", digest, "etag", reply->etag,
                               "modified", date_tells ? reply->modified : NULL);
    struct error ignored;
    if (source)
        file_replace(update->arena, update->source_path, json_finish(update->arena, source),
                     &ignored);
}

static int fetch_index(struct update *update, struct replacement *replacement)
{
    struct arena *arena = update->arena;
    struct address address = update->address;
    const struct web_reply reply = web_get(arena, &update->request, &address);
    replacement->was_same =
        reply.status == WEB_NOT_MODIFIED && (update->request.etag || update->request.modified);
    if (replacement->was_same)
        return 0;
    if (web_reply_problem(arena, &reply))
        return refuse(update, update->shown, web_reply_problem(arena, &reply));
    const char *digest = sha256_hex(arena, reply.body, reply.length);
    if (update->published && !str_eq(update->published, digest))
        return error_set(&update->error, ERROR_INDEX_DAMAGED,
                         "%s: its checksum is %s, but %s is published", update->shown, digest,
                         update->published);
    replacement->bytes = reply.body;
    replacement->length = reply.length;
    if (replace_index(replacement, &update->error) < 0)
        return -1;
    remember(update, &reply, digest);
    return 0;
}

static int check_folder(struct update *update)
{
    const char *folder = dirname(arena_strdup(update->arena, update->path));
    if (file_is_folder(update->path))
        return refuse(update, update->path, "is a folder; -o names the file");
    return access(folder, W_OK) < 0 ? refuse(update, folder, strerror(errno)) : 0;
}

static void report(const struct update *update, const struct replacement *replacement)
{
    if (!update->published)
        admin_print(stderr, "hpchelp-admin: warning: %s has no checksum (.sha256) beside it\n",
                    update->shown);
    if (!update->address.is_secure && !address_is_loopback(&update->address))
        fputs("hpchelp-admin: warning: over plain http the index can be changed on its way; "
              "use https\n",
              stderr);
    if (replacement->was_same)
        admin_print(stdout, "%s: already up to date\n", update->path);
    else if (replacement->previous)
        admin_print(stdout, "%s: updated; the previous index is %s\n", update->path,
                    replacement->previous);
    else
        admin_print(stdout, "%s: updated\n", update->path);
}

enum admin_status admin_update(const struct admin_call *call)
{
    struct arena *arena = call->arena;
    struct update update = {.arena = arena, .path = output_path(call)};
    if (call->operands.count != 1 ||
        !address_read(arena, NULL, call->operands.items[0], &update.address))
        return admin_usage("update takes one https:// or http:// address");
    int64_t seconds = DEFAULT_SECONDS;
    if (call->timeout && (!str_to_number(call->timeout, &seconds) || !seconds || seconds > DAY))
        return admin_usage("--timeout takes seconds, from 1 to 86400");
    const int64_t limit = call->max_size ? units_parse_size(call->max_size, 1) : DEFAULT_LIMIT;
    if (limit <= 0 || limit > TIB)
        return admin_usage("--max-size takes a size such as 500M");
    update.request = (struct web_request){.seconds = seconds, .limit = (size_t)limit};
    update.shown = address_shown(arena, &update.address);
    update.source_path = arena_printf(arena, "%s.source", update.path);

    replace_sweep(arena, update.path);
    struct replacement replacement = {.arena = arena, .path = update.path, .origin = update.shown};
    if (check_folder(&update) == 0 && fetch_checksum(&update, call->requires_checksum) == 0) {
        make_conditional(&update);
        if (fetch_index(&update, &replacement) == 0) {
            report(&update, &replacement);
            return ADMIN_OK;
        }
    }
    const enum admin_status status = admin_fail(&update.error);
    admin_print(stderr, "hpchelp-admin: %s was not changed\n", update.path);
    return status;
}
