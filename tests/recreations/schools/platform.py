"""A small platform on loopback that can misbehave. It keeps Moodle's rules for scores.

The test against a platform that others wrote is tests/browser/test_schools.py.
"""

import http.server
import json
import threading
import time
from datetime import datetime
from functools import cache
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client

from recreations.schools.lti.claims import (
    COLUMN_SCOPE,
    COURSE_ROLE,
    DEEP_LINKING,
    GRADES,
    LTI,
    ROSTER,
    SCORE_SCOPE,
)
from recreations.schools.models import Key

TEACHER, PUPIL = f"{COURSE_ROLE}#Instructor", f"{COURSE_ROLE}#Learner"
PAGE = 2


@cache
def private_key(name):
    return rsa.generate_private_key(65537, 2048)


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        url, lms = urlsplit(self.path), self.server
        lms.calls.append(url.path)
        view = getattr(lms, "on_" + url.path.rpartition("/")[2])
        reply = lms.faults.get(url.path) or view(self, url, body)
        status, content, headers = (*reply, {})[:3]
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *arguments):
        pass


class Lms(http.server.ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls, self.faults, self.key = [], {}, "first"
        self.people = {"t1": ("Ms King", TEACHER), "p1": ("Ann Lee", PUPIL), "p2": ("Bo", PUPIL)}
        self.maximum, self.scores, self.grades, self.refuses = None, [], {}, set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def on_keys(self, request, url, body):
        public = private_key(self.key).public_key()
        jwk = jwt.algorithms.RSAAlgorithm.to_jwk(public, as_dict=True)
        return 200, {"keys": [jwk | {"kid": self.key}]}

    def on_token(self, request, url, body):
        sent = dict(parse_qsl(body))
        jwt.decode(sent["client_assertion"], self.tool_key, ["RS256"], audience=f"{self.url}/token")
        return 200, {"access_token": sent["scope"], "expires_in": 3600}

    def on_members(self, request, url, body):
        first = int(url.query or 0)
        members = [
            {"user_id": id, "name": name, "roles": [role.rpartition("#")[2]]}
            for id, (name, role) in self.people.items()
        ]
        more = {"Link": f'<{self.url}/members?{first + PAGE}>; rel="next"'}
        page = {"members": members[first : first + PAGE]}
        return 200, page, more if members[first + PAGE :] else {}

    def on_column(self, request, url, body):
        if request.command == "PUT":
            self.maximum = json.loads(body)["scoreMaximum"]
        return 200, {"label": "Homework", "scoreMaximum": self.maximum}

    def on_scores(self, request, url, body):
        assert (request.headers["Authorization"], url.query) == (f"Bearer {SCORE_SCOPE}", "type=1")
        score = json.loads(body)
        score["second"] = int(datetime.fromisoformat(score["timestamp"]).timestamp())
        earlier = [each["second"] for each in self.scores if each["userId"] == score["userId"]]
        if score["userId"] in self.refuses:
            return 500, "The grade is locked"
        if earlier and earlier[-1] >= score["second"]:
            return 409, "Refusing a score with an earlier timestamp"
        self.scores.append(score)
        counts = "scoreGiven" in score and score["gradingProgress"] == "FullyGraded"
        share = score["scoreGiven"] / score["scoreMaximum"] if counts else None
        self.grades[score["userId"]] = share and share * self.maximum
        return 200, {}

    def on_configuration(self, request, url, body):
        return 200, {
            "issuer": self.url,
            "jwks_uri": f"{self.url}/keys",
            "token_endpoint": f"{self.url}/token",
            "authorization_endpoint": f"{self.url}/auth",
            "registration_endpoint": f"{self.url}/register",
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {},
        }

    def on_register(self, request, url, body):
        assert request.headers["Authorization"] == "Bearer once"
        self.registered = json.loads(body)
        tool = {"https://purl.imsglobal.org/spec/lti-tool-configuration": {"deployment_id": "1"}}
        return 200, {"client_id": "site"} | tool

    def signed(self, browser, who, changes=None, *, key=None, course="c1"):
        """Begins a launch in that browser, and gives the form that the platform would post."""
        self.tool_key = Key.objects.get().public
        login = browser.post("/lti/login/", {"iss": self.url, "login_hint": who})
        asked = dict(parse_qsl(urlsplit(login["Location"]).query))
        name, role = self.people[who]
        claims = {
            "iss": self.url,
            "aud": asked["client_id"],
            "nonce": asked["nonce"],
            "exp": time.time() + 60,
            "iat": time.time() + 5,
            "sub": who,
            "name": name,
            f"{LTI}version": "1.3.0",
            f"{LTI}deployment_id": "1",
            f"{LTI}roles": [role],
            f"{LTI}message_type": "LtiResourceLinkRequest",
            f"{LTI}context": {"id": course, "title": "Maths 7"},
            f"{LTI}resource_link": {"id": "r1"},
            f"{LTI}custom": getattr(self, "item", {}).get("custom"),
            ROSTER: {"context_memberships_url": f"{self.url}/members"},
            GRADES: {"scope": [SCORE_SCOPE, COLUMN_SCOPE], "lineitem": f"{self.url}/column?type=1"},
        } | (changes or {})
        claims = {name: value for name, value in claims.items() if value is not None}
        token = jwt.encode(claims, private_key(key or self.key), "RS256", {"kid": self.key})
        return {"id_token": token, "state": asked["state"]}

    def launch(self, who, changes=None, browser=None, **options):
        browser = browser or Client()
        form = self.signed(browser, who, changes, **options)
        return browser.post("/lti/launch/", form, follow=True)

    def picker(self, who="t1", **options):
        settings = {
            "deep_link_return_url": f"{self.url}/return",
            "accept_types": ["ltiResourceLink"],
            "accept_presentation_document_targets": ["window"],
            "data": "opaque",
        }
        changes = {
            f"{LTI}message_type": "LtiDeepLinkingRequest",
            f"{DEEP_LINKING}deep_linking_settings": settings,
        }
        # A frame has no cookies.
        return Client().post("/lti/launch/", self.signed(Client(), who, changes, **options))

    def pick(self, **choice):
        page = Client().post("/lti/choose/", {"ticket": self.picker().context["ticket"]} | choice)
        reply = jwt.decode(page.context["token"], self.tool_key, ["RS256"], audience=self.url)
        assert reply[f"{DEEP_LINKING}data"] == "opaque"
        [self.item] = reply[f"{DEEP_LINKING}content_items"]
        self.maximum = self.item.get("lineItem", {}).get("scoreMaximum")
