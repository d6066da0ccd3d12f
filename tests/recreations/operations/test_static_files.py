import gzip
from pathlib import Path
from wsgiref.util import setup_testing_defaults

from django.contrib.staticfiles import finders
from django.core.wsgi import get_wsgi_application
from django.templatetags.static import static

from recreations.operations.static_files import remembering


def test_a_file_is_made_once_for_each_encoding_and_special_requests_pass_through(db, monkeypatch):
    monkeypatch.setattr("django.db.connection.close_if_unusable_or_obsolete", lambda: None)
    site, asked = get_wsgi_application(), []
    remembered = remembering(lambda *request: asked.append(1) or site(*request))

    def get(name, **headers):
        environ, started = {"PATH_INFO": static(name), "HTTP_HOST": "testserver", **headers}, []
        setup_testing_defaults(environ)
        body = b"".join(remembered(environ, lambda *reply: started.extend(reply)))
        assert dict(started[1])["Content-Length"] == str(len(body))
        return started[0][:3], body

    _, plain = get("site.js")
    for _ in range(2):
        assert gzip.decompress(get("site.js", HTTP_ACCEPT_ENCODING="gzip, br")[1]) == plain
    assert (get("site.js"), len(asked)) == (("200", plain), 2)
    assert get("site.js", HTTP_RANGE="bytes=0-9") == ("200", plain)
    assert len(get("css/tokens.css", HTTP_RANGE="bytes=0-9")[1]) == 10
    assert (get("none.js")[0], get("none.js")[0], len(asked)) == ("404", "404", 6)


def test_our_scripts_lose_only_their_doc_comments(client):
    def both(name):
        return client.get(static(name)).getvalue().decode(), Path(finders.find(name)).read_text()

    sent, written = (text.splitlines() for text in both("lib/storage.js"))
    assert sent == ["" if line.startswith("/**") else line for line in written] != written
    sent, written = both("admin/js/vendor/xregexp/xregexp.js")
    assert sent == written
    assert "\n/**" in sent
