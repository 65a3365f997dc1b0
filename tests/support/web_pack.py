"""A site pack with an address, an alias, a note, a hidden answer, a rule, and hostile texts."""

from html.parser import HTMLParser
from typing import Dict, List, Optional, Tuple

BASE = "https://help.example.org/hpc"
HOSTILE_TITLE = 'Tea <script>alert("title")</script> & [x](javascript:alert(1))'
PACK = {
    "site.yaml": f"""format: 1
name: "Acme <img src=x onerror=alert(1)>"
language: fr
base_url: {BASE}
support: {{email: help@example.org}}
partitions:
  - {{name: tiny, default: true, max_time: 30 min}}
filesystems:
  - {{role: scratch, path: /scratch/$USER}}
script_rules:
  - code: no-brewing
    commands: [brew]
    answer: tea
    messages: [{{lang: en, text: Do not brew in a job.}}]
""",
    "tea/answer.yaml": "aliases: [old-tea]\n",
    "tea/en.md": f"""---
title: '{HOSTILE_TITLE}'
phrasings: |
  where is the kettle
---
Boil <script>alert(2)</script> water, [one](javascript:alert(3)), [two](JaVaScRiPt:alert(4)),
[three](data:text/html,hi), <javascript:alert(5)> and [four](<https://example.org/a" onclick="x>).
\\[five\\](javascript:alert(6)) \\!\\[six\\](https://example.org/i.png) &lt;b&gt; `` `<script>` ``.
Hello {{{{user}}}}, see https://example.org/tea_time.

<script>alert(7)</script>

1\\. is no list

````sh
echo '</code></pre><script>alert(8)</script>' && cd {{{{scratch}}}}
```
<script>alert(9)</script>
````

1. First
   - inner
2. Second

| Cup | Note |
|---|---|
| `a\\|b` | <script>alert(10)</script> |
""",
    "job-pending/answer.yaml": "mode: note\n",
    "job-pending/en.md": "Fridays are busy on `{{partition}}`.\n",
    "job-held/answer.yaml": "mode: hide\n",
}


class Page(HTMLParser):
    """The elements of some HTML, and its text."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.elements: List[Tuple[str, Dict[str, Optional[str]]]] = []
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: List[Tuple[str, Optional[str]]]) -> None:
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data: str) -> None:
        self.text += data

    def values(self, *names: str) -> List[str]:
        return [attrs[name] or "" for _, attrs in self.elements for name in names if name in attrs]

    def assert_harmless(self) -> None:
        for tag, attrs in self.elements:
            assert tag not in ("img", "iframe", "b") and (tag != "script" or "src" in attrs)
            assert not [name for name in attrs if name.startswith("on")]
        for address in self.values("href", "src"):
            assert ":" not in address or address.startswith(("https://", "http://", "mailto:"))
