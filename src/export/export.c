#include "export/export.h"

#include "base/file.h"
#include "export/folder.h"
#include "export/frame.h"
#include "export/pages.h"
#include "export/redirect.h"
#include "export/words.h"

/* The first to claim a path keeps it: a language before an id, an id before a finding's code. */
static void add(struct map *files, const char *folder, const char *name, const char *text)
{
    struct map_entry *file =
        map_put(files, folder ? arena_printf(files->arena, "%s/%s", folder, name) : name);
    if (!file->value)
        file->value = (void *)text;
}

static int add_assets(struct map *files, struct error *error)
{
    const char *folder = file_installed(files->arena, "share/hpchelp/web");
    struct strings names = {0};
    if (file_list(files->arena, folder, &names, error) < 0)
        return -1;
    VEC_EACH (name, &names) {
        struct buf content = {.arena = files->arena};
        if (file_read(arena_printf(files->arena, "%s/%s", folder, *name), &content, error) < 0)
            return -1;
        add(files, FRAME_ASSETS, *name, buf_text(&content));
    }
    return 0;
}

static void add_edition(struct map *files, const struct edition *edition)
{
    const char *lang = edition->catalog.lang;
    add(files, lang, "index.html", pages_home(edition));
    add(files, lang, "findings.html", pages_findings(edition));
    add(files, lang, "words.js", words_script(edition));
    VEC_EACH (answer, &edition->answers)
        add(files, lang, arena_printf(files->arena, "%s/index.html", answer->id),
            pages_answer(edition, answer));
}

/* The addresses of `name`, with and without a language. `id` may be NULL. */
static void add_name(struct map *files, const struct website *web, const char *name, const char *id)
{
    add(files, name, "index.html", redirect_to_language(web, name, id));
    VEC_EACH (edition, &web->editions)
        add(files, edition->catalog.lang, arena_printf(files->arena, "%s/index.html", name),
            redirect_to_answer(edition, name, id));
}

int export_write(const struct website *web, const char *folder, struct error *error)
{
    struct map files = {.arena = web->arena};
    if (add_assets(&files, error) < 0)
        return -1;
    add(&files, NULL, "index.html", redirect_to_language(web, NULL, NULL));
    VEC_EACH (edition, &web->editions)
        add_edition(&files, edition);
    VEC_EACH (answer, &web->usual->answers) {
        const struct strings aliases = website_aliases(web, answer->id);
        add_name(&files, web, answer->id, answer->id);
        VEC_EACH (alias, &aliases)
            add_name(&files, web, *alias, answer->id);
    }
    VEC_EACH (code, &web->codes) {
        const struct answer *answer = edition_answer(web->usual, code->answer);
        add_name(&files, web, code->name, answer ? answer->id : NULL);
    }
    return folder_write(folder, &files, error);
}
