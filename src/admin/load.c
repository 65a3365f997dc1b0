#include "admin/admin.h"

#include "base/file.h"
#include "kb/documents.h"
#include "kb/kb.h"
#include "pack/pack.h"

int admin_open_session(const struct admin_call *call, const char *index, struct session *session)
{
    const struct options options = {.index = index,
                                    .cluster = call->cluster,
                                    .scheduler = call->scheduler,
                                    .no_probe = call->no_probe};
    return session_start(session, call->arena, &options) < 0 ? -1 : session_open(session);
}

int admin_load_index(struct arena *arena, const char *path, struct library *library,
                     struct error *error)
{
    struct kb kb;
    int result = kb_open(arena, path, &kb, error);
    if (result == 0) {
        documents_read(&kb.db, library);
        result = kb_check(&kb, error);
    }
    kb_close(&kb);
    return result;
}

int admin_load_layer(struct arena *arena, const char *path, enum layer layer,
                     struct library *library, struct error *error)
{
    struct library stored = {0};
    const int result = admin_load_index(arena, path, &stored, error);
    if (layer == LAYER_SITE) {
        library->site = stored.site;
        library->pages = stored.pages;
    } else {
        library->off_topic = stored.off_topic;
        library->concepts = stored.concepts;
    }
    VEC_EACH (file, &stored.chat)
        if (file->is_site == (layer == LAYER_SITE))
            *VEC_ADD(arena, &library->chat) = *file;
    VEC_EACH (entry, &stored.entries) {
        if (entry->layer != layer)
            continue;
        /* A note follows its core answer to a new id. */
        const struct entry *core = library_find(library, LAYER_CORE, entry->id);
        entry->id = core ? core->id : entry->id;
        *VEC_ADD(arena, &library->entries) = *entry;
    }
    return result;
}

const char *admin_core_index(struct arena *arena, const char *pack)
{
    return pack && pack_is_core(arena, pack) ? NULL
                                             : file_installed(arena, "share/hpchelp/core.db");
}

int admin_load_pack(struct reader *reader, const char *pack, struct library *library,
                    struct error *error)
{
    struct arena *arena = reader->arena;
    const char *core = admin_core_index(arena, pack);
    if (core && admin_load_layer(arena, core, LAYER_CORE, library, error) < 0)
        return -1;
    if (pack)
        pack_read(reader, pack, library);
    return 0;
}
