from waitress.adjustments import Adjustments

from recreations.operations.server.bodies import SMALL_BODY_BYTES, Request

SIZE = 4 * SMALL_BODY_BYTES


def nearly_received():
    request = Request(Adjustments(inbuf_overflow=SMALL_BODY_BYTES))
    request.received(b"POST / HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % SIZE)
    request.received(bytes(SIZE - 1))
    return request


def is_on_disk(request):
    return request.body_rcv.getbuf().overflowed


def test_only_two_of_the_largest_bodies_are_held_in_memory(settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = SIZE
    requests = [nearly_received() for _ in range(3)]
    requests[0].close()
    requests.append(nearly_received())
    assert [is_on_disk(request) for request in requests] == [False, False, True, False]
    for request in requests:
        request.close()
