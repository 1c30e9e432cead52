"""One K-Means assignment with five fixed cases, set up for nbgrader, for otter and for `grade`."""

import shutil
import subprocess

import nbformat
from classes import ROOT, notebook
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

EXERCISE = "kmeans-assign"
# (points, centroids, labels)
CASES = [
    ([[0, 0], [1, 0], [9, 9], [8, 9]], [[0, 1], [9, 8]], [0, 0, 1, 1]),
    ([[0, 0]], [[3, 0], [2, 2]], [1]),
    ([[1], [3], [9]], [[8], [0]], [1, 1, 0]),
    ([[1, 1, 8], [1, 1, 0], [6, 1, 1]], [[7, 0, 0], [0, 0, 0], [0, 0, 9]], [2, 1, 0]),
    ([[2, -1], [2, -1]], [[5, 3]], [0, 0]),
]
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def run(*command, cwd, check=True):
    return subprocess.run(list(map(str, command)), cwd=cwd, check=check, capture_output=True)


def assertion(points, centroids, labels):
    arguments = f"np.array({points}, float), np.array({centroids}, float)"
    return f"assert list(assign_clusters({arguments})) == {labels}"


def plain_cells(source):
    """The handout's text and the answer. Leaving out the plots is to the peers' advantage."""
    prose = [
        c["source"] for c in notebook(EXERCISE, source)["cells"] if c["cell_type"] == "markdown"
    ]
    return [*(new_markdown_cell("".join(text)) for text in prose), new_code_cell(source)]


def write(cells, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), path)
    return path


def nbgrader_course(folder, peers, answers):
    """A released assignment `ps1`, and these answers submitted to it."""

    def marked(cell, name, **flags):
        defaults = {"grade": False, "solution": False, "locked": False, "task": False}
        cell.metadata["nbgrader"] = {**defaults, **flags, "grade_id": name, "schema_version": 3}
        return cell

    *prose, stub = plain_cells("### BEGIN SOLUTION\npass\n### END SOLUTION")
    tests = [
        marked(new_code_cell(assertion(*case)), f"test{i}", grade=True, locked=True, points=2)
        for i, case in enumerate(CASES)
    ]
    write([*prose, marked(stub, "answer", solution=True), *tests], folder / "source/ps1/work.ipynb")
    run(peers / "nbgrader", "generate_assignment", "ps1", cwd=folder)
    released = nbformat.read(folder / "release/ps1/work.ipynb", 4)
    for answer in answers:
        released.cells[len(prose)].source = answer.source
        write(released.cells, folder / "submitted" / answer.student / "ps1/work.ipynb")
    return folder


def otter_course(folder, peers, answers):
    """`tests/`, `autograder.zip`, and a notebook for each answer."""
    (folder / "tests").mkdir(parents=True)
    lines = ["from otter.test_files import test_case", "OK_FORMAT = False", "name = 'q1'"]
    for i, case in enumerate(CASES):
        lines += ["@test_case(points=2)", f"def test_{i}(assign_clusters, np):"]
        lines += [f"    {assertion(*case)}"]
    (folder / "tests/q1.py").write_text("\n".join(lines))
    run(peers / "otter", "generate", cwd=folder)
    for answer in answers:
        write(plain_cells(answer.source), folder / "submitted" / f"{answer.student}.ipynb")
    return folder


def five_case_course(folder):
    """The real handout, with the peers' cases as its only checks."""
    public, private = (folder / part / EXERCISE for part in ("exercises", "reference"))
    for target, name in ((public, f"{EXERCISE}.ipynb"), (private, "solution.py")):
        target.mkdir(parents=True)
        shutil.copy(ROOT / target.relative_to(folder) / name, target)
    (folder / "reference/seed.txt").write_text("benchmark")
    (folder / "course.yaml").write_text(
        f"title: Five cases\nexercises:\n"
        f"- {{id: {EXERCISE}, title: Assign, functions: [assign_clusters], points: 10}}\n"
    )
    (public / "checks.py").write_text(
        "from grader import Labels, Task\n"
        "task = Task('assign_clusters(points, centroids)', "
        "returns=lambda points: Labels((len(points),)))\n"
    )
    (private / "checks.py").write_text(
        "import numpy as np\nfrom grader import Key\nfrom .solution import assign_clusters\n"
        f"key = Key(assign_clusters)\nfor i, (points, centroids, _) in enumerate({CASES}):\n"
        "    key.case(f'case {i}', hint='', points=np.array(points, float), "
        "centroids=np.array(centroids, float))\n"
    )
    return folder
