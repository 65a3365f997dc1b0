#include "import/dialect.h"

#include "import/html.h"
#include "import/markdown.h"
#include "import/plain.h"
#include "import/rst.h"

#include <string.h>
#include <strings.h>

static const struct dialect dialects[] = {
    {".html", GENERATOR_NONE, html_import},
    {".htm", GENERATOR_NONE, html_import},
    {".xhtml", GENERATOR_NONE, html_import},
    {".rst", GENERATOR_SPHINX, rst_import},
    {".md", GENERATOR_MKDOCS, markdown_import},
    {".markdown", GENERATOR_MKDOCS, markdown_import},
    {".mdx", GENERATOR_DOCUSAURUS, markdown_import},
    {".qmd", GENERATOR_QUARTO, markdown_import},
    {".txt", GENERATOR_NONE, plain_import},
    {".text", GENERATOR_NONE, plain_import},
};

const struct dialect *dialect_of(const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT_OF(dialects); i++)
        if (strcasecmp(extension, dialects[i].extension) == 0)
            return &dialects[i];
    return NULL;
}
