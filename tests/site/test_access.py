"""Every route, as each kind of visitor. A new route is covered without being listed here."""

import subprocess
import time

import pytest
from site_support import EXERCISE, WRONG, notebook

from grader.site.app import ROUTERS

ROUTES = [
    (method, route.path)
    for router in ROUTERS
    for route in router.routes
    for method in sorted(route.methods)
]
OPEN = {"/", "/sign-in", "/static/{name}"}
PRIVATE = [(method, path) for method, path in ROUTES if path not in OPEN]
FORMS = [path for method, path in PRIVATE if method == "POST" and not path.startswith("/api")]


@pytest.fixture(scope="module")
def owner(site):
    """A learner whose name, file, code and comment nobody else may see."""
    person = site.learner("Private Name")
    person.number = person.submit(WRONG + "print(private_code)", filename="private-file.ipynb")
    assert "private_code" in str(person.result(person.number))
    site.book.set_override(person.student.id, EXERCISE, 4.321, "private comment")
    return person


@pytest.fixture(scope="module")
def other(site):
    return site.learner()


def address(path, owner):
    return path.format(
        submission_id=owner.number,
        student_id=owner.student.id,
        exercise_id=EXERCISE,
        name="site.css",
    )


def assert_no_trace(response, owner):
    traces = ["Private Name", "private-file", "private_code", "private comment", "4.321"]
    for trace in (*traces, owner.student.key, owner.token):
        assert trace not in response.text


@pytest.mark.parametrize(("method", "path"), PRIVATE)
def test_a_stranger_is_refused(site, owner, method, path):
    with site.client(headers={"Authorization": "Bearer " + "0" * 40}) as stranger:
        response = stranger.request(method, address(path, owner))
    assert response.status_code == 401
    assert_no_trace(response, owner)


@pytest.mark.parametrize(("method", "path"), [r for r in ROUTES if r != ("POST", "/sign-out")])
def test_a_learner_sees_nothing_of_another(owner, other, method, path):
    client = other.api if path.startswith("/api") else other.web
    form = {"key": other.key, "score": 10, "comment": "mine"} if method == "POST" else None
    wanted = {"student": owner.student.key, "student_id": owner.student.id}
    response = client.request(method, address(path, owner), data=form, params=wanted)
    assert_no_trace(response, owner)
    if path.startswith("/class"):
        assert response.status_code == 403
    elif "{submission_id}" in path:
        assert response.status_code == 404
        assert response.text == client.get(path.format(submission_id=10**9)).text
    elif method == "GET":
        assert response.status_code == 200


@pytest.mark.parametrize("path", [path for method, path in ROUTES if method == "GET"])
def test_those_who_may_see_a_page_get_it_with_a_strict_policy(site, owner, path):
    client = site.instructor().web if path.startswith("/class") else owner.web
    response = (owner.api if path.startswith("/api") else client).get(address(path, owner))
    assert response.status_code == 200
    policy = dict(
        part.strip().partition(" ")[::2]
        for part in response.headers["content-security-policy"].split(";")
    )
    assert policy["default-src"] == "'none'"
    assert policy.get("script-src", "'self'") == "'self'"
    assert response.headers["x-content-type-options"] == "nosniff"
    assert path.startswith("/static") or response.headers["cache-control"] == "no-store"


@pytest.mark.parametrize("path", FORMS)
def test_a_form_needs_its_own_key_and_origin(site, owner, other, path):
    person = site.instructor() if path.startswith("/class") else site.learner()
    attempts = [
        ({}, {}),
        ({"key": other.key}, {}),
        ({"key": "é"}, {}),
        ({"key": person.key}, {"Origin": "https://elsewhere.example"}),
        ({"key": person.key}, {"Origin": "null"}),
        ({"key": person.key}, {"Sec-Fetch-Site": "same-site"}),
    ]
    for form, headers in attempts:
        response = person.web.post(address(path, owner), data=form, headers=headers)
        assert response.status_code == 403
        assert "came from another site" in response.text


def test_another_site_cannot_sign_a_browser_in(site, other):
    headers = {"Sec-Fetch-Site": "cross-site"}
    response = site.client().post("/sign-in", data={"token": other.token}, headers=headers)
    assert response.status_code == 403
    assert "set-cookie" not in response.headers


def test_the_api_ignores_cookies(other):
    assert other.web.post("/api/submissions", content=notebook()).status_code == 401


def test_the_cookie_is_closed_to_scripts_and_secure_behind_https(site, other):
    def cookie(**headers):
        response = site.client().post("/sign-in", data={"token": other.link}, headers=headers)
        return response.headers["set-cookie"]

    plain, secure = cookie(), cookie(**{"X-Forwarded-Proto": "https"})
    assert "HttpOnly" in plain and "SameSite=lax" in plain and other.token not in plain
    assert secure.startswith("__Host-") and "Secure" in secure


def test_signing_out_ends_the_session_on_the_server(site):
    person = site.learner()
    copy = site.client(cookies=dict(person.web.cookies))
    assert copy.get("/kit").status_code == 200
    person.post("/sign-out")
    assert copy.get("/kit").status_code == 401


def test_a_session_expires(site):
    person = site.learner()
    with site.book.write() as connection:
        connection.exec_driver_sql(
            "UPDATE site_sessions SET expires_at = ? WHERE link_id IN "
            "(SELECT id FROM site_links WHERE student_id = ?)",
            (time.time() - 1, person.student.id),
        )
    assert person.web.get("/kit").status_code == 401


def test_no_token_or_cookie_is_stored_or_logged(site, owner):
    owner.web.get(f"/sign-in/{owner.token}?token={owner.token}")
    # By another process: closing a database's file here would drop this one's locks on it.
    files = [site.log, *(path for path in site.folder.rglob("*") if path.is_file())]
    written = subprocess.run(["cat", *files], capture_output=True, check=True).stdout
    assert owner.student.key.encode() in site.log.read_bytes()
    for secret in (owner.token, *owner.web.cookies.values()):
        assert secret.encode() not in written


@pytest.mark.parametrize("number", ["x", "-1", "9" * 30])
def test_an_impossible_number_is_not_found(other, number):
    assert other.web.get(f"/submissions/{number}").status_code == 404
    assert other.api.get(f"/api/submissions/{number}").status_code == 404


def test_learners_code_reaches_neither_the_site_nor_the_gradebook(site):
    source = f"""
import socket
def attempt(action):
    try:
        action()
        return "reached"
    except OSError:
        return "stopped"
def assign_clusters(points, centroids):
    site = attempt(lambda: socket.create_connection(("127.0.0.1", {site.port}), 1))
    book = attempt(lambda: open({str(site.book.path)!r}, "rb"))
    raise ValueError(site + " and " + book)
"""
    person = site.learner()
    assert "stopped and stopped" in str(person.result(person.submit(source)))
