#include "admin/admin.h"

#include "base/file.h"
#include "pack/lint.h"
#include "text/catalog.h"

#include <stdio.h>

enum admin_status admin_lint(const struct admin_call *call)
{
    if (call->operands.count != 1 || call->output || call->from)
        return admin_usage("lint takes one PACK");
    struct reader reader = {.arena = call->arena};
    struct library library = {0};
    struct error error = {0};
    if (admin_load_pack(&reader, call->operands.items[0], &library, &error) < 0)
        return admin_fail(&error);
    const bool builds = reader.problems.count == 0;
    const struct strings languages =
        catalog_languages(call->arena, file_installed(call->arena, "share/hpchelp/locale"));
    lint_library(&reader, &library, &languages);
    if (reader.problems.count) {
        admin_print_problems(&reader);
        return builds ? ADMIN_PROBLEMS : ADMIN_BAD_INPUT;
    }
    printf("%s: no problems\n", call->operands.items[0]);
    return ADMIN_OK;
}
