#include "pack/markdown.h"
#include "report/document.h"
#include "support/unit.h"

static struct reader reader;

static struct doc *parse(const char *text)
{
    reader = (struct reader){.arena = arena};
    return markdown_read(&reader, (struct place){"en.md", 10}, text);
}

/* Through the stored form, as a reader gets it. */
static const char *shown(const char *markdown, enum scheduler scheduler, size_t width)
{
    const struct text text = {.lang = "en",
                              .body = doc_decode(arena, doc_encode(arena, parse(markdown)))};
    assert_string_equal(strings_join(arena, &reader.problems, "\n"), "");
    const struct catalog english = unit_catalog("en");
    struct snapshot *snapshot = unit_snapshot();
    snapshot->scheduler = scheduler;
    const struct facts facts = facts_of(&english, snapshot);
    struct page page = page_new(arena, width, false);
    document_print(&page, &facts, &(struct answer){.text = &text});
    return buf_text(&page.out);
}

TEST(a_variant_may_stand_in_a_list_item)
{
    const char *text =
        "1. Look:\n   ::: slurm\n   ```sh\n   squeue -u {{user}}\n   ```\n   ::: else\n"
        "   Use `qstat`.\n   :::\n2. ::x <jobid>\n";
    assert_string_equal(shown(text, SCHEDULER_SLURM, 80),
                        "1. Look:\n       squeue -u alice\n2. ::x <jobid>\n");
    assert_string_equal(shown(text, SCHEDULER_PBS, 80),
                        "1. Look:\n   Use qstat.\n2. ::x <jobid>\n");
}

TEST(an_unknown_fact_shows_its_placeholder_or_nothing)
{
    assert_string_equal(shown("{{ssh}} {{login_host}} {{.Id}}\n\n::: max_time\n{{max_time}}\n:::\n",
                              SCHEDULER_SLURM, 80),
                        "ssh <login-host> {{.Id}}\n");
}

TEST(a_script_starts_in_the_first_column)
{
    assert_string_equal(
        shown("- Save:\n  ```sh\n  #!/bin/sh\n  #SBATCH -t 5\n  ```\n", SCHEDULER_SLURM, 80),
        "- Save:\n#!/bin/sh\n#SBATCH -t 5\n");
}

TEST(a_table_wraps_and_then_becomes_a_list)
{
    const char *text =
        "| A | B |\n|---|---|\n| `a\\|b` | one two three four five six |\n| - | 1. |\n";
    assert_string_equal(
        shown(text, SCHEDULER_SLURM, 24),
        "A    B\n---  ------------------\na|b  one two three four\n     five six\n-    1.\n");
    assert_string_equal(
        shown("| A | B |\n|-|-|\n| PartitionTimeLimit | DependencyNever |\n", SCHEDULER_SLURM, 24),
        "PartitionTimeLimit\n  DependencyNever\n");
}

TEST(a_link_keeps_its_address)
{
    assert_string_equal(
        shown("[docs](https://example.org) <https://example.org>", SCHEDULER_SLURM, 80),
        "docs <https://example.org> https://example.org\n");
}

TEST(mistakes_have_their_line)
{
    static const char *const vectors[][2] = {
        {"a\n\n{{usr}}\n", "en.md:12: unknown fact 'usr'; the nearest is 'user'"},
        {"{{max_time}}\n", "en.md:10: {{max_time}} may be unknown"},
        {"::: not portal\n{{portal}}\n:::\n", "en.md:11: {{portal}} may be unknown"},
        {"a\n::: slurm\nb\n", "en.md:11: '::: slurm' is never closed"},
        {"a\n:::\n", "en.md:11: ':::' closes nothing"},
        {"::: slrum\n:::\n", "the nearest is 'slurm'"},
        {"::: docker=maybe\n:::\n", "unknown value 'maybe'"},
        {"a\n\n```sh\nls\n", "en.md:12: this block is never closed"},
        {"| a | b |\n|-|-|\n| c |\n", "en.md:12: this row has 1 cells"},
        {"::: nodes\nsee {{nodes}}\n:::\n", "needs a paragraph of its own"},
    };
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        parse(vectors[i][0]);
        assert_holds(strings_join(arena, &reader.problems, "\n"), vectors[i][1]);
    }
    struct buf deep = {.arena = arena};
    buf_repeat(&deep, "> ", 5000);
    parse(buf_text(&deep));
    assert_holds(strings_join(arena, &reader.problems, "\n"), "nested more than");
}

RUN(T(a_variant_may_stand_in_a_list_item), T(an_unknown_fact_shows_its_placeholder_or_nothing),
    T(a_script_starts_in_the_first_column), T(a_table_wraps_and_then_becomes_a_list),
    T(a_link_keeps_its_address), T(mistakes_have_their_line))
