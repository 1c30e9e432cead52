"""Installing a build into an environment of its own, which borrows only the libraries."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path


def environment(folder, python=sys.executable):
    subprocess.run([python, "-m", "venv", "--without-pip", folder], check=True)
    (packages,) = Path(folder).glob("lib/python*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return Path(folder)


def install(project, folder, python=sys.executable):
    pip = [environment(folder, python) / "bin" / "python", "-m", "pip", "install", "--quiet"]
    options = ["--no-deps", "--no-build-isolation", "--ignore-installed", "--no-index"]
    subprocess.run([*pip, *options, project], check=True)
    return Path(folder)


def run_grade(installed, *args, cwd, env=None, **options):
    return subprocess.run(
        [installed / "bin" / "grade", *map(str, args)],
        cwd=cwd,
        env={"PATH": os.environ["PATH"], "HOME": str(cwd), **(env or {})},
        capture_output=True,
        text=True,
        timeout=300,
        **options,
    )
