/* Imported pages, and stored trees. */
#include "fuzz/fuzz.h"

#include "import/dialect.h"
#include "import/links.h"

static void import_as(const struct input *input, const char *name)
{
    struct import import = {.arena = input->arena};
    struct draft draft = draft_new(&import, NULL, name, "en");
    const struct dialect *dialect = dialect_of(name);
    draft.generator = dialect->generator;
    draft.url = "https://docs.invalid/page/";
    dialect->read(&draft, input->text);
    draft_finish(&draft);
    links_resolve(input->arena, &import.pages);
    VEC_EACH (warning, &import.warnings)
        fuzz_require_printable(*warning);
    VEC_EACH (page, &import.pages)
        VEC_EACH (section, &page->sections)
            fuzz_render(input, section->body, true);
}

void fuzz_markdown(const struct input *input)
{
    static const char *const names[] = {"page.md", "page.mdx", "page.qmd"};
    import_as(input, names[input->length % COUNT_OF(names)]);
}

void fuzz_rst(const struct input *input)
{
    import_as(input, "page.rst");
}

void fuzz_html(const struct input *input)
{
    import_as(input, "page.html");
}

void fuzz_text(const struct input *input)
{
    import_as(input, "page.txt");
}

void fuzz_doc(const struct input *input)
{
    const struct doc *doc = doc_decode(input->arena, input->bytes);
    if (doc)
        fuzz_render(input, doc, input->length % 2);
}
