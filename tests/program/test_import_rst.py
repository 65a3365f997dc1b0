"""Sphinx's reStructuredText into pages."""

from textwrap import dedent

import pytest

from imported import pages_of
from product import admin, write_files

# Each is a page of its own: its source, and its text as `imported.show` gives it.
CASES = {
    "inline": (
        r"""
        Use ``--mem=4G``, **not** *more*; `squeue` is :command:`quick`. 2*3*4, a_b_ and * stay.
        Press :kbd:`q`, :guilabel:`Save` or :fas:`bolt` :site-role:`that <x>`. 10\ :sup:`6` \*.
        **Run ``make``**, see `the list <https://example.org/
        list>`__, Slurm_ and `Open MPI`_ [#mpi]_.

        .. _Slurm: https://example.org/slurm
        .. _open mpi:
           https://example.org/mpi
        .. [#mpi] Version 4.
        """, "Use `--mem=4G`, *not* more; `squeue` is `quick`. 2*3*4, a_b_ and * stay. Press `q`, "
        "Save or that. 10^6 *. *Run `make`*, see the list<https://example.org/list>, "
        "Slurm<https://example.org/slurm> and Open MPI<https://example.org/mpi> [mpi].\n"
        "[mpi] Version 4."),
    "japanese": ("ジョブを\n投入するには``sbatch``を**必ず**使う。",
                 "ジョブを投入するには`sbatch`を*必ず*使う。"),
    "code": (
        """
        .. highlight:: console

        Submit::

        \t$ sbatch *.sh
        \t  # ``kept``

        Or ::

          srun a

        .. code-block:: slurm
           :caption: job.sh
           :linenos:

           #!/bin/bash
           #SBATCH -t 5

           Title
           =====
        .. code:: python
           print(1)
        """, "Submit:\n[sh]\n$ sbatch *.sh\n  # ``kept``\n[/]\nOr\n[sh]\nsrun a\n[/]\n*job.sh*\n"
        "[sh]\n#!/bin/bash\n#SBATCH -t 5\n\nTitle\n=====\n[/]\n[python]\nprint(1)\n[/]"),
    "lists": (
        """
        * one
          goes on

          3. three::

               code

          #. four
        * two
            - sloppy

        A. Student wrote
        this line.

        Term
           Its meaning.

        :Cores: 128

        | line one
        | line two
        """, "- one goes on\n  - three:\n    []\n    code\n    [/]\n  - four\n- *two*\n  - sloppy\n"
        "A. Student wrote this line.\n*Term*\n> Its meaning.\n- *Cores:* 128\nline one\nline two"),
    "hidden": (
        """
        :orphan:

        .. an old remark
           over two lines
        .. toctree::
           :maxdepth: 1

           other
        .. image:: plan.png
           :alt: plan
        .. only:: latex

           In print.
        .. figure:: rack.png
           :width: 50%

           The rack.

        ----

        .. raw:: html

           <script>x()</script><b>Raw</b> text
        """, "The rack.\n*Raw* text"),
    "boxes": (
        """
        .. Warning:: Scratch is purged
           after 30 days.
        .. admonition:: Before *you* start
           :class: tip

           Get an account.
        .. exercise:: Arrays

           Try it.

           .. solution::

              Done.
        .. our-own:: Local rule
           :colour: red

           Be kind.
        .. tabs::

           .. group-tab:: Linux

              Use ssh.
           .. code-tab:: r

              q()
        """, "> *Warning*\n> Scratch is purged after 30 days.\n> *Before you start*\n"
        "> Get an account.\n> *Arrays*\n> Try it.\n> > *Solution*\n> > Done.\n*Local rule*\n"
        "Be kind.\n*Linux*\nUse ssh.\n*r*\n[r]\nq()\n[/]"),
    "grid": (
        """
        +--------+-----------------+
        | 名前   | Limits          |
        |        +--------+--------+
        |        | Time   | Nodes  |
        +========+========+========+
        | gpu    | ``a|b``| - 1    |
        |        |        | - 2    |
        |        +--------+--------+
        |        | none for now    |
        +--------+-----------------+
        """, "名前 | Limits Time | Limits Nodes\ngpu | `a|b` | 1; 2\n"
        "gpu | none for now | none for now"),
    "simple": (
        """
        =====  =====  ====
        Área   Quota  Note
        =====  =====  ====
        home   10 GB  backed up
                      nightly
        work   -      \\-
        =====  =====  ====

        After.
        """, "Área | Quota | Note\nhome | 10 GB | backed up nightly\nwork | - | -\nAfter."),
    "csv": (
        '''
        .. csv-table:: Queues
           :header: "Name", "Use"

           short, "tests, ""quick""
           ones"
        .. csv-table::
           :delim: |

           Home | ``$HOME``, small
        .. csv-table::
           :file: parts/nodes.csv
           :header-rows: 1
        ''', '*Queues*\nName | Use\nshort | tests, "quick" ones\n- Home: `$HOME`, small\n'
        "Node | Cores\nn1 | 64"),
    "list-table": (
        """
        .. list-table::
           :header-rows: 1

           * - Queue
             - Limit
           * - long
             -
        .. list-table::
           :header-rows: 1

           * - Tool
             - Script
           * - R
             - ::

                 module load r
                 Rscript a.R
        """, "Queue | Limit\nlong | \n- *Tool*\n  R\n  *Script*\n  []\n  module load r\n"
        "  Rscript a.R\n  [/]"),
    "substitutions": (
        """
        |cluster| at |centre| |copy| |yes| |Undefined|, not a | b | c. |loop|

        .. |cluster| replace:: **Vega**
        .. |copy| unicode:: U+A9 .. sign
        .. |yes| image:: tick.png
           :alt: yes
        .. |loop| replace:: |loop|
        """, "*Vega* at Our Centre © yes Undefined, not a | b | c. |loop|"),
    "includes": (
        """
        .. include:: /parts/shared.rst
           :start-after: .. begin
        .. literalinclude:: parts/job.sh
           :language: bash
           :lines: 1,3-
        .. literalinclude:: parts/job.sh
           :start-after: two
           :end-before: four
        .. include:: <isonum.txt>
        .. include:: missing.rst
        .. include:: ../private.rst
        .. include:: includes.rst
        """, "Shared.\n[bash]\none\nthree\nfour\n[/]\n[]\nthree\n[/]"),
    "references": (
        ":doc:`jobs/faq`, :doc:`that </jobs/faq>`, :ref:`Long_Jobs`, :ref:`not-here`, "
        ":download:`/parts/job.sh`.",
        "Job questions<https://docs.example/jobs/faq.html>, "
        "that<https://docs.example/jobs/faq.html>, "
        "Running for days<https://docs.example/jobs/faq.html#long-jobs>, not here, job.sh."),
}

FAQ = """\
=============
Job questions
=============

2. Úloha v 3.1
==============
Intro.

.. collapse:: Why is my job
   still ``PENDING``?

   It waits.

.. _ask-gpu:

.. dropdown:: Where are the GPUs?
   :color: info

   In gpu.

Outro.

.. _long_jobs:

Running for days
----------------
Ask.

Usage
=====
Usage
-----
容量
====
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rst")
    write_files(folder, {"private.rst": "Private."})
    write_files(folder / "docs", {
        **{f"{name}.rst": dedent(source) for name, (source, _) in CASES.items()},
        "conf.py": 'exclude_patterns = [\n  "old",  # not "jobs"\n]\n'
                   'rst_epilog = """.. |centre| replace:: Our Centre"""\n',
        "old/page.rst": "Old\n===\nText.",
        "jobs/faq.rst": FAQ,
        "saved/UTF 16.RST": FAQ.replace("\n", "\r\n").encode("utf-16"),
        "parts/shared.rst": "Not this.\n\n.. begin\n\nShared.",
        "parts/job.sh": "one\ntwo\nthree\nfour\n",
        "parts/nodes.csv": "Node,Cores\nn1,64\n",
        "deep.rst": "".join(f"{'  ' * level}* word{level}\n\n" for level in range(200)),
    })
    done = admin("build", "--docs", folder / "docs", "--docs-lang", "en", "--docs-url",
                 "https://docs.example/", "-o", folder / "site.db")
    assert done.returncode == 0, done.stderr
    return pages_of(folder / "site.db"), done.stderr


@pytest.mark.parametrize("name", CASES)
def test_markup_becomes_text(site, name):
    assert site[0][f"{name}.rst"].text == CASES[name][1]


def test_titles_and_folded_questions_are_sections_with_the_anchors_of_sphinx(site):
    page = site[0]["jobs/faq.rst"]
    assert (page.title, page.url) == ("Job questions", "https://docs.example/jobs/faq.html")
    assert [(part.level, part.title, part.anchor, part.text) for part in page.sections] == [
        (1, "Job questions", "job-questions", ""),
        (2, "2. Úloha v 3.1", "uloha-v-3-1", "Intro.\nOutro."),
        (3, "Why is my job still PENDING?", "uloha-v-3-1", "It waits."),
        (3, "Where are the GPUs?", "ask-gpu", "In gpu."),
        (3, "Running for days", "long-jobs", "Ask."),
        (2, "Usage", "usage", ""), (3, "Usage", "id1", ""), (2, "容量", "id2", "")]
    assert site[0]["saved/UTF 16.RST"].sections == page.sections


def test_partials_and_excluded_files_are_no_pages(site):
    assert not {"parts/shared.rst", "old/page.rst"} & site[0].keys()


def test_what_cannot_be_read_is_named(site):
    pages, warnings = site
    for cause in ("no such file", "outside the documentation folder", "would include itself",
                  "nested too deep"):
        assert cause in warnings
    assert "isonum" not in warnings and "word199" in pages["deep.rst"].text
