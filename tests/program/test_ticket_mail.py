"""`ticket --send`, to a real SMTP server on loopback and to a stand-in for sendmail."""

import email
import email.policy
import socket
import ssl
import subprocess

import pexpect
import pytest
from aiosmtpd.controller import Controller

from product import BUILD, ask
from ticket_cluster import ERROR, User


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Relay:
    def __init__(self, **options):
        self.envelopes, self.verdict = [], "250 OK"
        self.server = Controller(self, hostname="127.0.0.1", port=free_port(), ready_timeout=60,
                                 server_hostname="relay.test", **options)
        self.address = f"127.0.0.1:{self.server.port}"

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.verdict

    async def handle_DATA(self, server, session, envelope):
        self.envelopes.append(envelope)
        return "250 OK"

    def __enter__(self):
        self.server.start()
        return self

    def __exit__(self, *failure):
        self.server.stop()


def parsed(content):
    assert content.isascii() and max(map(len, content.splitlines())) <= 78
    message = email.message_from_bytes(content.replace(b"\r\n", b"\n"), policy=email.policy.default)
    assert not message.defects
    return message


@pytest.fixture
def relay():
    with Relay() as server:
        yield server


@pytest.fixture
def user(tmp_path, relay):
    made = User(tmp_path)
    made.settings(f"mail = smtp://{relay.address}\nmail_domain = users.example.org")
    return made


def send(user, *args, answer=b"y\n"):
    return user.ask("ticket", "4242", "--send", *args, input=answer)


@pytest.mark.parametrize("lang", ["es", "pt", "sk", "fr", "en", "ja"])
def test_what_is_said_before_the_question_fits_the_screen(user, relay, lang):
    user.env["COLUMNS"] = 50
    done = user.run("ticket", "4242", "--send", "--lang", lang, input=b"n\n")
    told = done.stderr.partition("\nhpchelp 0")[2]
    assert "EMAIL" in told and "。 " not in told
    assert max(len(line) for line in told.splitlines()) <= 50


def test_what_arrives_is_what_was_shown(user, relay):
    first = "ジョブがすぐに失敗します。どうすればよいか教えてください =?x?="
    user.env["EMAIL"] = "ana@example.org"
    reply = send(user, "--lang", "en", "--message", f"{first}\nBcc: x@example.org\n.\nend ")
    (envelope,) = relay.envelopes
    message = parsed(envelope.content)
    assert reply["exit"] == 0 and envelope.rcpt_tos == ["help@example.org"]
    assert envelope.mail_from.endswith("@users.example.org") and message["Date"].datetime
    assert message["Subject"] == f"[alpha] Job 4242: {first}" and "Bcc" not in message
    assert message["Reply-To"] == "ana@example.org" and not message.is_multipart()
    assert message.get_content() == reply["text"].split("\n\n", 1)[1]


def test_a_saved_snapshot_is_announced_and_attached(user, relay, tmp_path):
    user.env["EMAIL"] = "ana@example.org\nBcc: x@example.org"
    done = user.run("ticket", "4242", "--send", "--save", user.snapshot, input=b"yes\n")
    told = " ".join(done.stderr.split())
    assert told.index("will be attached") < told.index("[y/N]")
    message = parsed(relay.envelopes[0].content)
    assert "Bcc" not in message and "Reply-To" not in message
    (attachment,) = message.iter_attachments()
    assert attachment.get_content() == user.snapshot.read_bytes()
    assert ask("--replay", user.snapshot)["codes"] == ["job-failed"]


def test_nothing_is_sent_without_a_yes(user, relay):
    for answer in (b"", b"\n", b"n\n", b"yesterday\n"):
        reply = send(user, answer=answer)
        assert reply["exit"] == 1 and ERROR in reply["text"]
    assert user.ask("ticket", "4242", input=b"y\n")["exit"] == 0 and not relay.envelopes


def test_on_a_terminal_the_text_comes_once_and_before_the_question(user, relay):
    env = {name: str(value) for name, value in user.env.items()}
    child = pexpect.spawn(str(BUILD / "bin/hpchelp"), ["ticket", "4242", "--send"], env=env,
                          encoding="utf-8", timeout=60)
    child.expect_exact("Send this to help@example.org? [y/N]")
    assert ERROR in child.before and not relay.envelopes
    child.sendline("y")
    child.expect(pexpect.EOF)
    assert "has taken your ticket" in child.before and ERROR not in child.before
    assert child.wait() == 0 and len(relay.envelopes) == 1


def test_a_failure_keeps_the_draft(user, relay, tmp_path):
    relay.verdict = "554 5.7.1 Relay access denied"
    reply = send(user)
    (draft,) = tmp_path.glob("hpchelp-ticket-*.txt")
    assert (reply["exit"], reply["error"]["code"]) == (3, "not-sent")
    assert relay.verdict in reply["error"]["message"] and str(draft) in reply["error"]["message"]
    assert draft.read_text("utf-8") == reply["text"] and draft.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("scheme, option", [("smtp+starttls", "tls_context"),
                                            ("smtps", "ssl_context")])
def test_tls_is_required_and_verified(user, relay, tmp_path, scheme, option):
    user.settings(f"mail = {scheme}://{relay.address}")
    assert send(user)["exit"] == 3 and not relay.envelopes
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=127.0.0.1", "-addext",
                    "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate],
                   check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with Relay(**{option: context}, require_starttls=scheme != "smtps") as secure:
        user.settings(f"mail = {scheme}://{secure.address}")
        assert send(user)["exit"] == 3
        user.env["SSL_CERT_FILE"] = certificate
        assert send(user)["exit"] == 0 and len(secure.envelopes) == 1


def test_sendmail(user, tmp_path):
    user.tools(sendmail=f'echo "$*" >{tmp_path}/arguments; cat >{tmp_path}/message')
    user.settings("")
    assert send(user)["exit"] == 0
    assert (tmp_path / "arguments").read_text() == "-i help@example.org\n"
    assert ERROR in parsed((tmp_path / "message").read_bytes()).get_content()
    user.tools(sendmail="echo queue is full >&2; exit 75")
    assert "queue is full" in send(user)["error"]["message"]


def test_with_no_way_to_send_the_text_is_still_given(user, relay, tmp_path):
    for setting in ("mail = off", "mail = relay.test", f"mail = {tmp_path}/missing"):
        user.settings(setting)
        reply = send(user)
        assert (reply["exit"], reply["error"]["code"]) == (2, "no-mail") and ERROR in reply["text"]
    user.settings(f"mail = smtp://{relay.address}")
    del user.env["HPCHELP_DB"]
    assert "support email" in send(user)["error"]["message"] and not relay.envelopes
