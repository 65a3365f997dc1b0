#include "admin/admin.h"

#include "admin/print.h"
#include "base/file.h"
#include "kb/kb.h"

#include <stdio.h>
#include <sys/stat.h>

static void print_summary(const struct library *library, const char *output)
{
    size_t core = 0;
    size_t site[MODE_HIDE + 1] = {0};
    VEC_EACH (entry, &library->entries) {
        if (entry->layer == LAYER_CORE)
            core++;
        else
            site[entry->mode]++;
    }
    admin_print(stdout, "%s: %zu core answers", output, core);
    if (library->site)
        admin_print(stdout, "; the site adds %zu, annotates %zu, replaces %zu and hides %zu",
                    site[MODE_OWN], site[MODE_NOTE], site[MODE_REPLACE], site[MODE_HIDE]);
    putchar('\n');
}

static void warn_if_private(const char *index)
{
    struct stat status;
    if (stat(index, &status) == 0 && !(status.st_mode & (S_IRGRP | S_IROTH)))
        admin_print(stderr, "hpchelp-admin: warning: only you can read %s; users need chmod a+r\n",
                    index);
}

enum admin_status admin_build(const struct admin_call *call)
{
    if (str_empty(call->output))
        return admin_usage("build needs -o INDEX");
    if (call->operands.count + (call->from != NULL) > 1)
        return admin_usage("build takes one PACK, or --from INDEX");
    struct reader reader = {.arena = call->arena,
                            .documentation = docs_locations(call->arena, &call->docs)};
    struct library library = {0};
    struct error error = {0};
    const char *pack = call->operands.count ? call->operands.items[0] : NULL;
    if (admin_load_pack(&reader, pack, &library, &error) < 0 ||
        (call->from && admin_load_layer(call->arena, call->from, LAYER_SITE, &library, &error) < 0))
        return admin_fail(&error);
    if (reader.problems.count) {
        admin_print_problems(&reader);
        admin_print(stderr, "hpchelp-admin: %s was not written\n", call->output);
        return ADMIN_BAD_INPUT;
    }
    struct import import = {.arena = call->arena};
    const int imported = docs_load(&import, pack, &call->docs, &library, &error);
    docs_print_warnings(&import);
    if (imported < 0 || kb_write(call->arena, &library, admin_core_index(call->arena, pack),
                                 file_target(call->arena, call->output), &error) < 0)
        return admin_fail(&error);
    warn_if_private(call->output);
    print_summary(&library, call->output);
    docs_print_summary(&import);
    return ADMIN_OK;
}
