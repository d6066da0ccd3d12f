"""A browser's requests without the browser, light enough for hundreds to share a core."""

import asyncio
import gzip
import re
import time
from dataclasses import dataclass
from urllib.parse import urljoin

CONNECTIONS = 6
PAGE = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}
JSON = {"Accept": "application/json"}
LINKED = re.compile(r'(?:src|href)="(/static/[^"#]+|/\w+/words\.js)|"widget": "([^"]+)"')
ELEMENT = re.compile(r"<([a-z]+-[a-z-]+)")
IMPORT = re.compile(r'^(?:import |export |\} )(?:[^"\n]*from )?"(\.[^"]+)"', re.MULTILINE)


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        is_zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if is_zipped else self.body).decode()


class Browser:
    """It starts with an empty cache. Each wait goes into `waits`, under the request's kind."""

    imports = {}
    """Of each module, found by whichever browser loads it first."""

    def __init__(self, port, waits):
        self.port, self.waits = port, waits
        self.cookies, self.fresh_until, self.idle = {}, {}, []
        self.room = asyncio.Semaphore(CONNECTIONS)

    async def send(self, kind, path, headers, body=None):
        lines = {
            "Host": f"127.0.0.1:{self.port}",
            "Accept-Encoding": "gzip, deflate",
            "Accept-Language": "en-GB,en;q=0.9",
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
            **headers,
        }
        if body is not None:
            lines |= {"Content-Length": len(body), "Origin": f"http://{lines['Host']}"}
            lines["X-CSRFToken"] = self.cookies["csrftoken"]
        head = "".join(f"{name}: {value}\r\n" for name, value in lines.items())
        request = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\n{head}\r\n{body or ''}"
        async with self.room:
            began = time.perf_counter()
            reply = await self._exchange(request.encode())
            self.waits[kind].append(time.perf_counter() - began)
        assert reply.status < 400, (path, reply.status, reply.text[:300])
        return reply

    async def open(self, path, form=None, kind="A page"):
        """Follows redirects, and fetches what the page needs. Gives its address and its text."""
        sent = {} if form is None else {"Content-Type": "application/x-www-form-urlencoded"}
        reply = await self.send(kind, path, PAGE | sent, form)
        if reply.status == 302:
            return await self.open(reply.headers["location"], kind=kind)
        page = reply.text
        files = ["".join(groups) for groups in LINKED.findall(page)]
        site = next(each for each in files if each.endswith("/site.js"))
        files += [urljoin(site, f"{tag.replace('-', '/', 1)}.js") for tag in ELEMENT.findall(page)]
        await self._fetch(files)
        return path, page

    async def _fetch(self, paths):
        now = time.monotonic()
        if missing := {path for path in paths if self.fresh_until.get(path, 0) < now}:
            self.fresh_until |= dict.fromkeys(missing, float("inf"))
            await asyncio.gather(*map(self._fetch_one, missing))

    async def _fetch_one(self, path):
        reply = await self.send("A script or style", path, {"Accept": "*/*"})
        age = re.search(r"max-age=(\d+)", reply.headers["cache-control"])
        self.fresh_until[path] = time.monotonic() + int(age[1])
        if path not in self.imports:
            self.imports[path] = [urljoin(path, each) for each in IMPORT.findall(reply.text)]
        await self._fetch(self.imports[path])

    async def _exchange(self, request):
        """As browsers do, it sends again if the server had closed a connection that was idle."""
        while True:
            is_reused = bool(self.idle)
            link = self.idle.pop() if is_reused else await self._connect()
            reader, writer = link
            try:
                writer.write(request)
                head = await reader.readuntil(b"\r\n\r\n")
                break
            except (ConnectionError, asyncio.IncompleteReadError):
                writer.close()
                if not is_reused:
                    raise
        status, *lines = head.decode().rstrip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = (part.strip() for part in line.partition(":"))
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                self.cookies.update([value.partition(";")[0].split("=", 1)])
        body = await _read_body(reader, headers)
        if headers.get("connection") == "close":
            writer.close()
        else:
            self.idle.append(link)
        return Reply(int(status.split()[1]), headers, body)

    async def _connect(self):
        return await asyncio.open_connection("127.0.0.1", self.port)

    def close(self):
        for _reader, writer in self.idle:
            writer.close()


async def _read_body(reader, headers):
    if headers.get("transfer-encoding") != "chunked":
        return await reader.readexactly(int(headers.get("content-length", 0)))
    chunks = []
    while size := int(await reader.readline(), 16):
        chunks.append((await reader.readexactly(size + 2))[:-2])
    await reader.readline()
    return b"".join(chunks)
