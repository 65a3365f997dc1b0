"""Each piece of Markdown that generators add, and plain text, as it reads after an import."""

import pytest

from imported import pages_of
from product import admin, write_files

CASES = {
    "placeholders.md": ("<pre>rm -r /scratch/<user>/<b>a</b> <dir> <job id></pre>\n\n"
                        "Or rm /tmp/*/a/* and *this*.",
                        "[]\nrm -r /scratch/<user>/a <dir> <job id>\n[/]\n"
                        "Or rm /tmp/*/a/* and this."),
    "fumadocs.mdx": ("<include>\n  ./_part.mdx\n</include>\n\n$$\nx\n$$", "Shared.\nx"),
    "unclosed.mdx": (":::tip\n```sh\nls\n:::\n\nAfter.", "> *Tip*\n> [sh]\n> ls\n> [/]\nAfter."),
    "admonition.md": ('!!! warning\n    Purged **weekly**.\n\n    ```sh\n    # no heading\n'
                      '    ```\n!!! tip "Own title"\nLazy body.\n\nAfter.',
                      "> *Warning*\n> Purged *weekly*.\n> [sh]\n> # no heading\n> [/]\n"
                      "> *Own title*\n> Lazy body.\nAfter."),
    "colons.md": ("::::note[Outer]\nA\n:::tip\nB\n:::\n::::\n/// danger | Mind\nC\n///",
                  "> *Outer*\n> A\n> > *Tip*\n> > B\n> *Mind*\n> C"),
    "admonish.md": ('```admonish note title="Key"\nUse `ssh`.\n```', "> *Key*\n> Use `ssh`."),
    "alert.md": ("> [!CAUTION]\n> Hot.\n> ```\n> # code\n> ```",
                 "> *Warning*\n> Hot.\n> []\n> # code\n> [/]"),
    "tabs.md": ('=== "Linux"\n\n    Use ssh.\n\n=== "Windows"\n    Use PuTTY.',
                "*Linux*\nUse ssh.\n*Windows*\nUse PuTTY."),
    "tabs.mdx": ("import Tabs from '@theme/Tabs';\nimport Part from './_part.mdx';\n\n{/* old */}\n"
                 "<Tabs\n  values={[{label: 'a>b'}]}>\n  <TabItem value=\"l\" label=\"Linux\">\n"
                 "      Use ssh.\n  </TabItem>\n</Tabs>\n\n<Part />\n\n<Chart data={x} />",
                 "*Linux*\nUse ssh.\nShared."),
    "quarto.qmd": ("::: {.callout-tip}\n## Short\nBe brief.\n:::\n::: {.panel-tabset}\n## R\n"
                   "```{r}\n#| echo: false\nq()\n```\n:::\n[Marked]{.mark} {{< kbd Ctrl-C >}}",
                   "> *Short*\n> Be brief.\n*R*\n[r]\nq()\n[/]\nMarked Ctrl-C"),
    "myst.md": ("```{warning}\n:class: wide\nSee {doc}`the guide <a>` and {file}`~/x`.\n```\n"
                "```{code-block} bash\n:linenos:\nls\n```\n```{toctree}\na\n```\n"
                "```{list-table}\n* - A\n  - B\n* - 1\n  - 2\n```",
                "> *Warning*\n> See the guide and `~/x`.\n[bash]\nls\n[/]\nA | B\n1 | 2"),
    "hugo.md": ('{{% notice warning %}}\nFull.\n{{% /notice %}}\n{{< figure src="a.png" >}}\n'
                "{{< highlight bash >}}\n# list\nls\n{{< /highlight >}}",
                "> *Warning*\n> Full.\n[bash]\n# list\nls\n[/]"),
    "macros.md": ("---\nquota: 50 GB\n---\n{% if x %}Up to {{ quota }} or {{ other() }}."
                  "{% endif %}\n{# hidden #}\n\n`{{ .Names }}`",
                  "Up to 50 GB or ….\n`{{ .Names }}`"),
    "includes.md": ('- Run:\n\n    ```sh\n    --8<-- "job.sh:run"\n    ```\n\n'
                    "{{#include _part.mdx}}\n\n```\n{{#include job.sh:1}}\n```",
                    "- Run:\n  [sh]\n  srun a\n  [/]\nShared.\n[]\n#!/bin/sh\n[/]"),
    "pipes.md": ("Limits:\nName | GPU\n--|:-:\n`a|b` | :white_check_mark:\nc<br>d | :x:\n| e |",
                 "Limits:\nName | GPU\n`a|b` | ✓\nc d | ✗\ne | "),
    "grid.md": ("+-------+-------+\n| State | Means |\n+=======+=======+\n| compl | it is |\n"
                "| eting | done  |\n+-------+-------+\n| up    | fine  |\n+-------+-------+",
                "State | Means\ncompleting | it is done\nup | fine"),
    "html.md": ('<!-- stale\n# Old -->\n<div class="x">\n    Log in as <user>, <b>now</b>.\n</div>'
                "\n\n<table><tr><th>A</th><th>B</th></tr>\n\n<tr><td>**1**</td><td>2</td></tr>"
                "</table>\n<script>alert(1)</script>\n<kbd>q</kbd>&nbsp;&amp;\u200b <img src=a>",
                "Log in as <user>, *now*.\nA | B\n*1* | 2\n`q` &"),
    "spans.md": ("[Portal](https://example.org){ .button target=_blank } [ref][r] ++ctrl+c++ "
                 "~~old~~ ==new== --gres=gpu:a100:1 ${HOME} :material-home: ![x](y.png)\n\n"
                 "[r]: https://example.org/r\n*[HPC]: Computing",
                 "Portal<https://example.org> ref<https://example.org/r> Ctrl+C new "
                 "--gres=gpu:a100:1 ${HOME}"),
    "notes.md": ("# A\nQuota[^q].\n\nTerm\n:   Its meaning.\n\n# B\nText.\n\n[^q]: Per group.",
                 "# A\nQuota[q].\n[q] Per group.\n*Term*\n> Its meaning.\n# B\nText."),
    "folded.md": ('# Help\n??? question "Why wait?"\n    Queue.\n\n<details>\n<summary>My job was '
                  '<b>killed</b></summary>\n\nMemory.\n</details>\n\n??? note "Output"\n    42',
                  "# Help\n> *Output*\n> 42\n## Why wait?\nQueue.\n## My job was killed\nMemory."),
    "loose.md": ("Title\n=====\n##Tight\nSteps:\n1. One\n\n    More.\n```\n#SBATCH -n 1\n```\n\n"
                 "ジョブを\n投入する。**「重要」**です。",
                 "# Title\n## Tight\nSteps:\n- One\n  More.\n[]\n#SBATCH -n 1\n[/]\n"
                 "ジョブを投入する。「重要」です。"),
    "faq.txt": ("Cluster questions\n\nAccess\n\n1-. How do I log in?\n\nUse ssh -p 22 <you>@host "
                "from home.\n\n2) Is there a quota? Yes, 10 GB.\n\nQ: Who helps?\nA: Staff do.",
                "# Cluster questions\n## Access\n### How do I log in?\n"
                "Use `ssh -p 22 <you>@host` from home.\n### Is there a quota?\nYes, 10 GB.\n"
                "### Who helps?\nStaff do."),
    "guide.txt": ("Guide\n=====\n\n1. Jobs\n\nsbatch puts a script in the\nqueue.\n\n1. Write it.\n"
                  "2. Send it.\n\n1.1 A script\n\n#!/bin/bash\n#SBATCH -n 1\n\n# go\nsrun ./a\n\n"
                  "Then:\n\n[me@login ~]$ qstat\nNo jobs.\n\nDone.",
                  "# Guide\n## 1. Jobs\n`sbatch` puts a script in the queue.\n- Write it.\n"
                  "- Send it.\n### 1.1 A script\n[]\n#!/bin/bash\n#SBATCH -n 1\n\n# go\nsrun ./a\n"
                  "[/]\nThen:\n[]\n[me@login ~]$ qstat\nNo jobs.\n[/]\nDone."),
}
PARTS = {"_part.mdx": "Shared.\n",
         "job.sh": "#!/bin/sh\n# --8<-- [start:run]\nsrun a\n# --8<-- [end:run]\n"}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dialects")
    files = {name: source + "\n" for name, (source, _) in CASES.items()}
    done = admin("build", "--docs", write_files(folder / "docs", {**files, **PARTS}),
                 "--docs-lang", "en", "-o", folder / "site.db")
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("\n") == 1 and "macros.md: the macro 'other()'" in done.stderr
    return pages_of(folder / "site.db")


@pytest.mark.parametrize("name", CASES)
def test_markup_becomes_what_it_means(pages, name):
    assert pages[name].text == CASES[name][1]


def test_parts_are_no_pages(pages):
    assert pages.keys() == CASES.keys()
