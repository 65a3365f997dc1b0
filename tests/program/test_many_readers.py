"""Readers of an index that hpchelp-admin keeps replacing."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from product import admin, ask, build_pack
from web_server import serving

pytestmark = pytest.mark.content
READERS = 64
REPLACEMENTS = 100


def edition(folder, number):
    text = f"---\ntitle: Zebras {number}\nphrasings:\n  - feed zebras\n---\n" \
        + f"Give them {number} bales.\n\n" * (1 + 500 * number)
    return build_pack(folder / str(number), {"site.yaml": f"name: Site {number}\n",
                                             "zebra/answer.yaml": "area: jobs\n",
                                             "zebra/en.md": text}).read_bytes()


def test_each_reader_sees_one_whole_edition(tmp_path):
    editions = [edition(tmp_path, number) for number in (0, 1)]
    index = tmp_path / "site.db"
    index.write_bytes(editions[0])
    is_over = threading.Event()

    def read():
        seen = set()
        while not is_over.is_set():
            reply = ask("--no-probe", "--db", index, "feed zebras")
            assert reply["exit"] == 0 and reply["ids"][0] == "zebra", reply["error"]
            answer = reply["answers"][0]
            seen.add((answer["title"], answer["text"].count("Give them"), answer["text"][-9:]))
            is_over.wait(random.random() * 5)  # or they starve the writer on a small machine
        return seen

    with serving({"/0": editions[0], "/1": editions[1]}) as server, \
            ThreadPoolExecutor(READERS) as pool:
        readers = [pool.submit(read) for _ in range(READERS)]
        try:
            for turn in range(REPLACEMENTS):
                done = admin("update", f"{server.url}/{(turn + 1) % 2}", "-o", index)
                assert ": updated" in done.stdout, done.stderr
        finally:
            is_over.set()
        seen = set().union(*(reader.result() for reader in readers))
    assert sorted((title, count, end.split()[0]) for title, count, end in seen) == [
        ("Zebras 0", 1, "0"), ("Zebras 1", 501, "1")]
