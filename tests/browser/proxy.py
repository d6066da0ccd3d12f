"""A loopback proxy in front of the test site, whose connection a test can cut.

Playwright's `set_offline` lets a request made on `pagehide` through, and so hides lost answers.
"""

import contextlib
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HOP_BY_HOP = {"connection", "keep-alive", "transfer-encoding", "content-length"}


class Proxy(ThreadingHTTPServer):
    """Each fault applies to the addresses that contain `only`, until `restore` or the next one."""

    request_queue_size = 128

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Relay)
        self.site_port = site.port
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        """The method and address of each request, whether or not it was let through."""
        self.restore()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def cut(self, only=""):
        """Requests do not reach the site."""
        self.fault = ("cut", only)

    def lose_replies(self, only=""):
        """Requests reach the site, but its replies do not come back."""
        self.fault = ("lose", only)

    def fail(self, status, only=""):
        """Requests get this status and an empty body, as from a gateway."""
        self.fault = (status, only)

    def restore(self):
        self.fault = (None, "")

    def rewrite(self, path, content):
        """For a subclass that changes the site's replies."""
        return content


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault, only = self.server.fault
        self.server.requests.append((self.command, self.path))
        if only not in self.path:
            fault = None
        if fault == "cut":
            return
        reply = (fault, [], b"") if isinstance(fault, int) else self.forward(body)
        if fault != "lose":
            with contextlib.suppress(ConnectionError):  # the page has gone
                self.reply(*reply)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def forward(self, body):
        with contextlib.closing(HTTPConnection("127.0.0.1", self.server.site_port)) as site:
            headers = dict(self.headers) | {"Accept-Encoding": "identity"}
            site.request(self.command, self.path, body or None, headers)
            response = site.getresponse()
            content = self.server.rewrite(self.path, response.read())
            return response.status, response.getheaders(), content

    def reply(self, status, headers, content):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in HOP_BY_HOP:
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass
