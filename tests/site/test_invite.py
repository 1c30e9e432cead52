import csv
import subprocess
import sys

from site_support import Site
from support import ROOT, grade


def links(run):
    assert run.returncode == 0, run.stderr
    assert run.stdout.splitlines()[0] == "student,token,link"
    return {row["student"]: row for row in csv.DictReader(run.stdout.splitlines())}


def without_the_extra(*args):
    script = (
        "import sys; sys.modules.update(fastapi=None, starlette=None, uvicorn=None); "
        "from grader.cli import main; main()"
    )
    command = [sys.executable, "-c", script, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True)


def test_each_learner_is_invited_once_and_a_revoked_one_stays_out(site, tmp_path):
    def status(row):
        headers = {"Authorization": f"Bearer {row['token']}"}
        return site.client().get("/api/me", headers=headers).status_code

    roster = tmp_path / "roster.csv"
    roster.write_text("student\nada\nbob\n")
    first = links(grade("invite", site.folder, "--roster", roster))
    assert list(first) == ["ada", "bob"]
    assert first["ada"]["link"] == f"{site.url}/sign-in#{first['ada']['token']}"
    assert grade("invite", site.folder, "--student", "bob", "--revoke").returncode == 0
    roster.write_text("student\nada\nbob\ncy\n")
    assert list(links(grade("invite", site.folder, "--roster", roster))) == ["cy"]
    assert (status(first["ada"]), status(first["bob"])) == (200, 401)
    again = links(grade("invite", site.folder, "--roster", roster, "--reissue"))
    assert list(again) == ["ada", "cy"]
    assert (status(first["ada"]), status(again["ada"])) == (401, 200)


def test_without_the_extra_invite_works_and_serve_says_how_to_install_it(tmp_path):
    options = ["--instructor", "=Grace", "--url", "Grades.example.edu/"]
    [row] = links(without_the_extra("invite", tmp_path / "class", *options)).values()
    assert row["student"] == "'=Grace"
    assert row["link"].startswith("https://grades.example.edu/sign-in#")
    run = without_the_extra("serve", tmp_path / "class")
    assert run.returncode == 2 and "[site]" in run.stderr


def test_serving_elsewhere_than_the_links_point_is_warned_of(tmp_path):
    site = Site(tmp_path, ROOT)
    links(grade("invite", site.folder, "--instructor", "Grace"))
    with site:
        site.client().get("/")
    assert f"point to http://127.0.0.1:8000, not {site.url}" in site.log.read_text()


def test_links_that_could_not_be_printed_are_not_counted_as_issued(site):
    options = ["invite", str(site.folder), "--instructor", "Unlucky"]
    with open("/dev/full", "w") as full:
        run = subprocess.run([sys.executable, "-m", "grader", *options], stdout=full)
    assert run.returncode != 0
    assert list(links(grade(*options))) == ["Unlucky"]
