"""A web server on loopback whose replies a test sets. Addressed in full, it is also a proxy."""

import select
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from socketserver import TCPServer, ThreadingMixIn
from typing import Callable, Iterator, Optional, Union
from urllib.parse import urlsplit

Route = Union[bytes, str, Callable[["Handler"], None]]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args: object) -> None:
        pass

    def reply(self, status: int, body: bytes = b"", **headers: str) -> None:
        self.server.statuses.append(status)
        self.send_response(status)
        for name, value in {"Content_Length": str(len(body)), **headers}.items():
            if value:
                self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        self.server.seen.append(self.path)
        path = urlsplit(self.path).path if self.path.startswith("http:") else self.path
        route = self.server.routes.get(path, self.server.routes.get("*"))
        if route is None:
            self.reply(404)
        elif callable(route):
            route(self)
        elif isinstance(route, str):
            self.reply(200, route.encode(), Content_Type="text/html")
        else:
            self.reply(200, route)

    def do_CONNECT(self) -> None:
        self.server.seen.append(self.path)
        self.reply(self.server.proxy_status, Content_Length="")
        if self.server.proxy_status != 200:
            return
        with socket.create_connection(("127.0.0.1", int(self.path.split(":")[1]))) as far:
            other = {far: self.connection, self.connection: far}
            while True:
                ready = select.select(list(other), [], [])[0][0]
                data = ready.recv(65536)
                if not data:
                    return
                other[ready].sendall(data)


class Server(ThreadingMixIn, HTTPServer):
    """`routes` maps a path, or "*", to bytes, to an HTML page, or to a function that replies."""

    daemon_threads = True
    request_queue_size = 64
    proxy_status = 200
    server_bind = TCPServer.server_bind  # HTTPServer's own looks its name up

    def __init__(self, routes: dict[str, Route], certificate: Optional[Path], host: str) -> None:
        super().__init__((host, 0), Handler)
        self.routes, self.seen, self.statuses = routes, [], []
        self.url = f"http{'s' if certificate else ''}://{host}:{self.server_address[1]}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_name("key"))
            self.socket = context.wrap_socket(self.socket, server_side=True)

    def handle_error(self, *args: object) -> None:
        pass


@contextmanager
def serving(routes: dict[str, Route], certificate: Optional[Path] = None,
            host: str = "127.0.0.1") -> Iterator[Server]:
    server = Server(routes, certificate, host)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()


def redirect(location: str) -> Route:
    return lambda handler: handler.reply(302, Location=location)


def status(code: int) -> Route:
    return lambda handler: handler.reply(code)


def make_certificate(folder: Path, address: str = "127.0.0.1") -> Path:
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-subj", "/CN=test", "-addext",
                    f"subjectAltName=IP:{address}", "-keyout", "key", "-out", "cert"],
                   check=True, cwd=folder, stderr=subprocess.DEVNULL)
    return folder / "cert"
