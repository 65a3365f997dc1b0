"""Runs the built programs and holds every JSON reply to the interface."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = (ROOT / os.environ.get("HPCHELP_BUILD", "build")).resolve()
LANGUAGES = ("es", "pt", "sk", "fr", "en", "ja")

REPLY_KEYS = {"schema", "lang", "status", "shown", "text", "error", "answers", "pages", "findings",
              "probes"}
FINDING_KEYS = {"code", "severity", "answer", "job", "file", "line", "message", "evidence", "fix",
                "replacement"}


def run(argv, **options):
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run([os.fsencode(word) for word in argv], stderr=subprocess.PIPE,
                          timeout=120, **options)
    done.stdout = (done.stdout or b"").decode("utf-8")
    done.stderr = done.stderr.decode("utf-8", "replace")
    assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
    return done


def reply_of(done):
    """The JSON object that a run printed, with its exit status under "exit"."""
    reply = json.loads(done.stdout)
    assert REPLY_KEYS <= reply.keys() and reply["schema"] == 1
    for answer in reply["answers"]:
        assert {"id", "title", "text", "url"} <= answer.keys()
    for finding in reply["findings"]:
        assert FINDING_KEYS <= finding.keys()
    severities = [("error", "warning", "info").index(f["severity"]) for f in reply["findings"]]
    assert severities == sorted(severities)
    reply["exit"] = done.returncode
    reply["ids"] = [answer["id"] for answer in reply["answers"]]
    reply["codes"] = [finding["code"] for finding in reply["findings"]]
    reply["statuses"] = {probe["name"]: probe["status"] for probe in reply["probes"]}
    return reply


def hpchelp(*args, env=None, **options):
    """Runs it with no scheduler on PATH, no home and no locale, unless `env` gives them."""
    base = {"PATH": "/nonexistent", "HOME": "/nonexistent", "LC_ALL": "C"}
    merged = {name: str(value) for name, value in {**base, **(env or {})}.items()
              if value is not None}
    return run([BUILD / "bin/hpchelp", *args], env=merged, **options)


def ask(*args, **options):
    return reply_of(hpchelp("--json", *args, **options))


def admin(*args, **options):
    """Runs it with no scheduler on PATH, unless `env` gives one."""
    options.setdefault("env", {**os.environ, "PATH": "/nonexistent"})
    return run([BUILD / "bin/hpchelp-admin", *args], **options)


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    return folder


def build_pack(folder, files):
    """Writes a site pack in `folder` and gives the index built from it."""
    done = admin("build", write_files(folder / "pack", files), "-o", folder / "site.db")
    assert done.returncode == 0, done.stderr
    return folder / "site.db"


def fake_tools(folder, **scripts):
    """A folder for PATH with these shell scripts, for faults that a real tool will not show."""
    for name, script in scripts.items():
        write_files(folder, {name: f"#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n"})
        (folder / name).chmod(0o755)
    return folder
