#include "import/import.h"

#include "import/folder.h"
#include "import/website.h"
#include "text/unicode.h"

#include <strings.h>

void import_warn(struct import *import, const char *path, const char *format, ...)
{
    struct arena *arena = import->arena;
    va_list args;
    va_start(args, format);
    const char *warning = arena_printf(arena, "%s: %s", path, arena_vprintf(arena, format, args));
    va_end(args);
    strings_add(arena, &import->warnings, unicode_printable(arena, warning));
}

void import_blame(struct import *import)
{
    strings_add(import->arena, &import->faults, import->warnings.items[import->warnings.count - 1]);
}

void import_skip(struct import *import, const char *path, const char *cause)
{
    import_warn(import, path, "skipped: %s", cause);
    import_blame(import);
    import->unreadable++;
}

bool import_is_address(const char *location)
{
    return strncasecmp(location, "http://", sizeof "http://" - 1) == 0 ||
           strncasecmp(location, "https://", sizeof "https://" - 1) == 0;
}

int import_read(struct import *import, const struct import_source *source, struct error *error)
{
    const size_t pages_before = import->pages.count;
    if ((import_is_address(source->location) ? website_import : folder_import)(import, source,
                                                                               error) < 0)
        return -1;
    if (import->pages.count == pages_before)
        return error_set(error, ERROR_FILE,
                         "%s: no page found; Markdown, reStructuredText, HTML and text are read",
                         source->location);
    return 0;
}
