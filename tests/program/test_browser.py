"""The web copy in a real browser, from a server on loopback and from disk."""

import csv
import json

import pytest
from browser import chromium, served
from product import LANGUAGES, ROOT, admin, write_files
from web_pack import HOSTILE_TITLE, PACK

pytestmark = pytest.mark.content


@pytest.fixture(scope="module")
def driver():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def folder(driver, tmp_path_factory):
    work = tmp_path_factory.mktemp("browser")
    docs = write_files(work / "docs", {"samovar.md": "# Booking the samovar\n\nAsk first.\n"})
    for command in (["build", write_files(work / "pack", PACK), "--docs", docs, "--docs-lang", "en",
                     "--docs-url", "https://docs.example.org/", "-o", work / "site.db"],
                    ["export", "--db", work / "site.db", "-o", work / "a b"]):
        done = admin(*command)
        assert done.returncode == 0, done.stderr
    return work / "a b"


@pytest.fixture(scope="module")
def server(folder):
    with served(folder) as address:
        yield address


@pytest.fixture(params=["http", "file"])
def base(request, driver, folder, server):
    """Where the site is. Afterwards: no page logged an error, or asked for anything elsewhere."""
    address = server if request.param == "http" else folder.as_uri()
    driver.get("about:blank")
    for log in ("browser", "performance"):
        driver.get_log(log)
    yield address
    assert [entry for entry in driver.get_log("browser") if entry["level"] == "SEVERE"] == []
    events = [json.loads(entry["message"])["message"] for entry in driver.get_log("performance")]
    asked = [event["params"]["request"]["url"] for event in events
             if event["method"] == "Network.requestWillBeSent"]
    assert asked and [url for url in asked if not url.startswith((address, "data:"))] == []


def wait(driver, condition):
    from selenium.webdriver.support.wait import WebDriverWait
    return WebDriverWait(driver, 60, poll_frequency=0.05).until(lambda _: condition())


def find(driver, selector):
    return driver.find_element("css selector", selector)


def results(driver):
    return driver.execute_script(
        "return [...document.querySelectorAll('.results:not([hidden]) a')].map(a => a.href)")


@pytest.mark.parametrize("wishes, start, end", [
    ("pt-BR,en", "tea/index.html#top", "pt/tea/index.html#top"),
    ("de,ja", "old-tea/index.html", "ja/tea/index.html"),
    ("de", "index.html", "fr/index.html"),
    ("es", "sk/old-tea/index.html", "sk/tea/index.html"),
    ("es", "dependency-never/index.html", "es/job-dependencies/index.html"),
    ("en", "held-user/index.html", "en/findings.html#held-user")])
def test_an_address_leads_on(driver, base, wishes, start, end):
    driver.execute_cdp_cmd("Emulation.setUserAgentOverride",
                           {"userAgent": "test", "acceptLanguage": wishes})
    driver.get(f"{base}/{start}")
    wait(driver, lambda: driver.current_url == f"{base}/{end}")


def test_a_page_reads_without_javascript(driver, base):
    driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        driver.get(f"{base}/job-pending/index.html")
        find(driver, "a[hreflang=en]").click()
        text = find(driver, "main").text
        assert "squeue --me" in text and "qstat -fw" in text and "Show for" not in text
        assert not find(driver, ".search").is_displayed()
        find(driver, ".languages a[hreflang=ja]").click()
        assert driver.current_url == f"{base}/ja/job-pending/index.html"
        driver.get(f"{base}/en/old-tea/index.html")
        wait(driver, lambda: driver.current_url == f"{base}/en/tea/index.html")
    finally:
        driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})


@pytest.mark.parametrize("has_clipboard", [True, False])
@pytest.mark.parametrize("base", ["file"], indirect=True)
def test_the_copy_button_copies_the_command_alone(driver, base, has_clipboard):
    from selenium.webdriver import Keys
    driver.get(f"{base}/en/job-pending/index.html")
    if not has_clipboard:  # as on plain http
        driver.execute_script("delete Navigator.prototype.clipboard")
    block = driver.find_elements("css selector", ".copyable")[has_clipboard]
    button = find(block, "button")
    driver.execute_script("window.setTimeout = () => 0")  # the button keeps its "Copied"
    button.click()
    wait(driver, lambda: button.text == "Copied")
    find(driver, "input").send_keys(Keys.CONTROL, "v")
    assert find(driver, "input").get_property("value") == find(block, "pre").text


@pytest.mark.parametrize("base", ["file"], indirect=True)
def test_the_theme_and_the_scheduler_are_remembered(driver, base):
    def paper():
        return find(driver, "body").value_of_css_property("background-color")

    driver.get(f"{base}/en/job-pending/index.html")
    light = paper()
    find(driver, ".theme").click()
    find(driver, ".audiences button:last-child").click()
    dark = paper()
    driver.get(f"{base}/es/cancel-job/index.html")
    text, remembered = find(driver, "article").text, paper()
    driver.execute_script("localStorage.clear()")
    assert "qdel" in text and "scancel" not in text and remembered == dark != light
    driver.execute_cdp_cmd("Emulation.setEmulatedMedia",
                           {"features": [{"name": "prefers-color-scheme", "value": "dark"}]})
    driver.refresh()
    followed = paper()
    driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})
    assert followed == dark


@pytest.mark.parametrize("base", ["file"], indirect=True)
def test_no_page_is_wider_than_a_phone(driver, base):
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                           {"width": 340, "height": 700, "deviceScaleFactor": 1, "mobile": True})
    widths = []
    for path in ("sk/index.html", "en/job-pending/index.html", "ja/partitions/index.html",
                 "fr/findings.html"):
        driver.get(f"{base}/{path}")
        widths.append(driver.execute_script("return document.documentElement.scrollWidth"))
    driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert max(widths) <= 340


def test_typing_a_question_and_enter_open_its_answer(driver, base):
    from selenium.webdriver import Keys
    driver.get(f"{base}/en/partitions/index.html")
    find(driver, "body").send_keys("/")
    driver.switch_to.active_element.send_keys("where is the kettle", Keys.ENTER)
    wait(driver, lambda: driver.switch_to.active_element.tag_name == "a")
    assert HOSTILE_TITLE in driver.switch_to.active_element.text
    driver.switch_to.active_element.send_keys(Keys.ENTER)
    wait(driver, lambda: driver.current_url == f"{base}/en/tea/index.html")
    assert "<script>alert(2)</script>" in find(driver, "article").text


@pytest.mark.parametrize("lang, question, found", [
    ("es", "cancelar un trabajo", "es/cancel-job/"),
    ("pt", "como mudar minha senha", "pt/password-change/"),
    ("sk", "ako zrusim ulohu", "sk/cancel-job/"),
    ("fr", "ANNULER MON JOB", "fr/cancel-job/"),
    ("ja", "ﾊﾟｽﾜｰﾄﾞを変えたい", "ja/password-change/"),
    ("ja", "sbatch: error: Batch script contains DOS line breaks", "ja/script-format/"),
    ("en", "dependency-never", "en/job-dependencies/"),
    ("es", "samovar", "https://docs.example.org/samovar"),
    ("en", "qqqzzz xxjjww", None)])
def test_the_search_finds(driver, server, lang, question, found):
    driver.get(f"{server}/{lang}/index.html?q={question}")
    wait(driver, lambda: find(driver, "[role=status]").text)
    assert found in results(driver)[0] if found else results(driver) == []


def test_the_search_answers_everyday_questions(driver, tmp_path):
    """With -s it prints the figures of docs/web.md."""
    assert admin("export", "-o", tmp_path).returncode == 0
    with open(ROOT / "tests/questions/everyday.tune.tsv", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
                if row["accept"] != "-"]
    first = 0
    for lang in LANGUAGES:
        own = [row for row in rows if row["lang"] == lang]
        driver.get(f"{tmp_path.as_uri()}/{lang}/index.html?q=gpu")
        wait(driver, lambda: results(driver))
        lists = driver.execute_script(
            "return arguments[0].map(hpchelpRanker(hpchelpWords))"
            ".map(list => list.map(answer => answer.href.split('/')[0]))",
            [row["question"] for row in own])
        hits = [sum(bool(set(ids[:depth]) & set(row["accept"].split(",")))
                    for row, ids in zip(own, lists)) for depth in (1, 3)]
        print(f"{lang}: {len(own)} questions, {hits[0]} first, {hits[1]} in three, "
              f"{(tmp_path / lang / 'words.js').stat().st_size // 1000} kB")
        assert hits[1] >= 0.85 * len(own)
        first += hits[0]
    assert first >= 0.85 * len(rows)
