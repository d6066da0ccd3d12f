"""A bound on the requests that are held in memory."""

import threading
from weakref import WeakKeyDictionary

from django.conf import settings
from waitress.parser import HTTPRequestParser

SMALL_BODY_BYTES = 64 * 1024

_in_memory: WeakKeyDictionary["Request", int] = WeakKeyDictionary()
_lock = threading.Lock()


class Request(HTTPRequestParser):
    """Large bodies stay in memory, so that a full disk does not cut the connection with no reason.

    Once they would take more than two of the largest, further ones go to temporary files.
    """

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        largest = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        size = largest if self.chunked else self.content_length
        if self.body_rcv is None or size < SMALL_BODY_BYTES:
            return
        with _lock:
            if sum(_in_memory.values()) + size <= 2 * largest:
                _in_memory[self] = size
                self.body_rcv.getbuf().overflow = size + 1

    def close(self) -> None:
        super().close()
        with _lock:
            _in_memory.pop(self, None)
