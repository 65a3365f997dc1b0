#include "admin/admin.h"

#include "admin/print.h"
#include "ask/config.h"
#include "export/export.h"

#include <stdio.h>

static int load(struct arena *arena, const char *path, struct library *library, struct website *web,
                struct error *error)
{
    if (admin_load_index(arena, path, library, error) < 0)
        return -1;
    return website_load(arena, library, web)
               ? 0
               : error_set(error, ERROR_INDEX_DAMAGED, "%s: the site's facts cannot be decoded",
                           path);
}

enum admin_status admin_export(const struct admin_call *call)
{
    if (str_empty(call->output) || call->operands.count)
        return admin_usage("export takes [--db INDEX] -o DIR");
    const struct settings settings = config_settings(call->arena, &(struct strings){0});
    const char *index = config_index(call->arena, &settings, call->index);
    struct library library = {0};
    struct website web;
    struct error error = {0};
    if (load(call->arena, index, &library, &web, &error) < 0 ||
        export_write(&web, call->output, &error) < 0)
        return admin_fail(&error);
    admin_print(stdout, "%s: %zu answers in %zu languages, from %s\n", call->output,
                web.usual->answers.count, web.editions.count, index);
    if (web.site.base_url)
        admin_print(stdout, "Publish it at %s\n", web.site.base_url);
    else
        puts("Once it is published, set base_url in site.yaml, so that hpchelp links to it.");
    return ADMIN_OK;
}
