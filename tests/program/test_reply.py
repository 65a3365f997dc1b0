"""hpchelp reply, on mail made by Python's own mail library."""

import getpass
from email.message import EmailMessage

import pytest

import tickets
from product import ask, build_pack, hpchelp

BODIES = {
    "es": "Hola:\n\n¿Cómo puedo cancelar un trabajo que envié por error?\n\nSaludos,\nA.\n",
    "pt": "Olá,\n\nComo faço para cancelar um job? Não sei o comando.\n\nObrigada\n",
    "sk": "Dobrý deň,\n\nako môžem zrušiť svoju úlohu?\n\nS pozdravom\nA.\n",
    "fr": "Bonjour,\n\nComment annuler un job lancé par erreur ?\n\nCordialement\n",
    "en": "Hello,\n\nHow do I cancel a job that I sent by mistake?\n\nRegards\n",
    "ja": "お世話になっております。\n\nジョブをキャンセルするにはどうすればよいですか。\n",
}
QUOTA = "cp: error writing 'out.dat': Disk quota exceeded\n"


def mail(body: str, subject: str = "x", **options: str) -> EmailMessage:
    message = EmailMessage()
    message["From"] = "A <a@example.org>"
    message["Subject"] = subject
    message.set_content(body, **options)
    return message


def reply(ticket: EmailMessage | str | bytes, *args: object, **options: object) -> dict:
    data = ticket.encode() if isinstance(ticket, str) else bytes(ticket)
    return ask("--no-probe", *args, "reply", "-", input=data, **options)


@pytest.mark.parametrize("lang, charset, coding", [
    ("es", "iso-8859-1", "quoted-printable"), ("pt", "utf-8", "base64"),
    ("sk", "iso-8859-2", "8bit"), ("sk", "windows-1250", "quoted-printable"),
    ("fr", "iso-8859-15", "base64"), ("en", "us-ascii", "7bit"), ("ja", "iso-2022-jp", "7bit"),
    ("ja", "shift_jis", "base64"), ("ja", "utf-8", "quoted-printable")])
def test_the_draft_is_in_the_senders_language(lang, charset, coding):
    got = reply(mail(BODIES[lang], charset=charset, cte=coding))
    assert (got["exit"], got["lang"], got["ids"][0]) == (0, lang, "cancel-job")
    assert got["answers"][0]["title"] in got["text"] and "hpchelp show cancel-job" in got["text"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [BODIES["es"], mail(BODIES["es"]).as_bytes().decode()],
                         ids=["text", "mail"])
def test_a_file_saved_on_windows_gives_the_same(encoding, text):
    assert reply(text.replace("\n", "\r\n").encode(encoding)) == reply(text)


def test_html_alone_and_an_encoded_subject():
    html = "<p>Comment annuler un job lanc&eacute; par erreur&nbsp;?</p>"
    assert reply(mail(html, subtype="html"))["ids"][0] == "cancel-job"
    got = reply(mail("", subject="Re: [hpc #1] ako zrušiť úlohu, ktorá už beží?"))
    assert (got["lang"], got["status"], got["ids"][0]) == ("sk", "answered", "cancel-job")


def test_a_forwarded_ticket_is_answered_to_its_first_sender():
    outer = mail("Can you take this one?", subject="Fwd: x")
    outer.add_attachment(mail(BODIES["ja"], charset="iso-2022-jp"))
    got = reply(outer)
    assert (got["lang"], got["ids"][0]) == ("ja", "cancel-job")


def test_an_attached_log_is_explained_and_a_picture_is_named():
    message = mail("Bonjour, cela ne marche plus depuis hier, voir le fichier joint.")
    message.add_attachment(f"start\n{QUOTA}".encode(), "application", "octet-stream",
                           filename="résultat.out")
    message.add_attachment(b"\x89PNG\0", "image", "png", filename="screen.png")
    got = reply(message)
    assert (got["lang"], got["status"], got["ids"][0]) == ("fr", "answered", "disk-quota")
    assert "résultat.out:2" in got["text"]
    assert "screen.png" in got["staff"]["text"] and "screen.png" not in got["text"]


def test_an_error_in_quoted_history_is_not_the_question():
    got = reply(f"{BODIES['en']}\nOn 2 March 2026, B wrote:\n> {QUOTA}")
    assert got["ids"][0] == "cancel-job" and not got["findings"]
    assert reply(f"Any news?\n\nOn 2 March 2026, B wrote:\n> {QUOTA}")["text"] is None


@pytest.mark.parametrize("how", [{"HPCHELP_LANG": "fr"}, {"LANG": "fr_FR.UTF-8", "LC_ALL": None}])
def test_staff_read_it_in_their_own_language(how):
    french = ask("--no-probe", "--lang", "fr", "show", "cancel-job")["answers"][0]["title"]
    got = reply(BODIES["ja"], env=how)
    assert (got["lang"], got["staff"]["lang"]) == ("ja", "fr")
    assert french in got["staff"]["text"] and french not in got["text"]
    shown = hpchelp("--no-probe", "reply", "-", input=BODIES["ja"].encode(), env=how).stdout
    assert french in shown and got["text"] in shown


def test_to_chooses_the_language_of_the_draft():
    assert reply(BODIES["es"], "--to", "pt")["lang"] == "pt"
    assert reply(BODIES["es"], "--to", "xx")["error"]["code"] == "unknown-language"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return build_pack(tmp_path_factory.mktemp("site"), {"site.yaml": (
        "name: X\nbase_url: https://help.example.org\nlogin:\n  host: login.example.org\n")})


def test_links_are_in_the_senders_language(index):
    assert "https://help.example.org/sk/cancel-job/" in reply(BODIES["sk"], "--db", index)["text"]
    bare = reply(BODIES["sk"])["text"]
    assert "http" not in bare and "hpchelp show cancel-job --lang sk" in bare


def test_symptoms_of_a_known_cause_add_no_links():
    got = reply("Hello,\n\nMy job is pending in the queue. Why?\n\n" + QUOTA)
    assert got["ids"][0] == "disk-quota" and "show job-pending" not in got["text"]


@pytest.mark.parametrize("lang", ["es", "ja"])
def test_of_hpchelps_own_ticket_the_description_is_the_question(lang):
    written = ask("--no-probe", "--lang", "en", "ticket", "--message", BODIES[lang])["text"]
    got = reply(written)
    assert (got["lang"], got["status"], got["ids"][0]) == (lang, "answered", "cancel-job")


@pytest.mark.parametrize("lang, head", [
    ("en", "To: {}\nHelpdesk: {}\n"), ("es", "Para: {}\nMesa de ayuda: {}\n"),
    ("ja", "宛先：{}\n問い合わせ窓口：{}\n")])
def test_its_addresses_are_not_part_of_the_question(lang, head):
    written = ask("--no-probe", "ticket", "--message", BODIES[lang])["text"]
    got = reply(head.format("help@example.org", "https://help.example.org/new") + written)
    assert (got["status"], got["ids"]) == ("answered", reply(written)["ids"])


def test_nothing_is_drafted_when_unsure():
    text = "Hello,\n\nSomething is odd with the GPU or maybe the memory.\n"
    got = reply(text)
    assert (got["exit"], got["status"], got["text"]) == (1, "unsure", None)
    assert f"hpchelp link --full --lang en {got['ids'][0]}" in got["staff"]["text"]


def test_the_name_in_commands_is_the_senders_never_the_operators(index):
    text = "How do I connect to the cluster with ssh?"
    assert "@login.example.org" in reply(text, "--db", index)["text"]
    assert f"{getpass.getuser()}@" not in reply(text, "--db", index)["text"]
    assert "carol@login.example.org" in reply(text, "--db", index, "--user", "carol")["text"]


def test_secrets_and_escapes_are_not_echoed():
    text = f"It fails:\n\x1b]0;x\x07curl https://me:hunter2pass@example.org/f {QUOTA}"
    shown = hpchelp("--no-probe", "reply", "-", input=text.encode()).stdout
    assert "Disk quota exceeded" in shown and "seems to hold a password" in shown
    assert "hunter2pass" not in shown and "\x1b" not in shown


@pytest.mark.parametrize("data, code", [(b"", "empty-ticket"), (b" \r\n", "empty-ticket"),
                                        (b"\xd0\xcf\x11\xe0" + bytes(range(256)), "binary-input")])
def test_bad_input(data, code):
    got = reply(data)
    assert (got["exit"], got["error"]["code"]) == (2, code)


def test_a_missing_file_is_named():
    done = hpchelp("--no-probe", "reply", "gone.eml")
    assert done.returncode == 2 and "gone.eml" in done.stderr


def test_size_and_nesting_are_bounded():
    nested = "Content-Type: message/rfc822\n\n" * 500 + BODIES["en"]
    assert "only a part was read" in reply(nested)["staff"]["text"]
    got = reply(BODIES["pt"] + "step 1 of the run is done\n" * 100_000 + QUOTA)
    assert got["lang"] == "pt" and got["findings"][0]["answer"] == "disk-quota"


@pytest.mark.content
@pytest.mark.parametrize("name", ["tune", "held", "blind"])
def test_long_tickets_find_their_answer(name):
    counts = tickets.score(name)
    assert counts["language"] == counts["tickets"]
    assert counts["in three"] >= 0.9 * counts["answerable"]
    assert counts["right draft"] >= 0.7 * counts["answerable"]
    assert counts["wrong draft"] <= 2
