"""The worker is held to what a real kernel makes of the same cells."""

import nbformat
from support import assign_clusters, graded

from grader.authoring.notebooks import run_in_kernel, to_bytes

CELLS = [
    "seen = [__name__]",
    "%%time\nseen.append('timed')",
    "%%capture\nprint('hidden')\nseen.append('captured')",
    "%time seen.append('line')\nvalue = %time 6 * 7\nseen.append(value)",
    "import asyncio\nasync def later():\n    return 'awaited'\nseen.append(await later())",
    "display(seen)\nfrom IPython.display import Markdown, display\ndisplay(Markdown('x'))",
    "    seen.append('indented')",
    "seen.append('before')\n1 / 0\nseen.append('after')",
    "seen.append('never'",
    "from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int\nseen.append(repr(P(1)))",
    "import pickle\nseen.append(pickle.loads(pickle.dumps(P(2))).x)",
    "%%writefile local.py\nWORD = 'imported'",
    "import local\nseen.append(local.WORD)",
]


def test_cells_leave_the_same_state(grader, course):
    sources = [*CELLS, assign_clusters("raise ValueError(seen)"), "print(seen)"]
    cells = [nbformat.v4.new_code_cell(s, metadata={"tags": ["raises-exception"]}) for s in sources]
    notebook = nbformat.v4.new_notebook(cells=cells)
    in_worker = graded(grader, to_bytes(notebook)).checks[0].message
    run_in_kernel(course, notebook)
    in_kernel = notebook.cells[-1].outputs[0].text.strip()
    assert "imported" in in_kernel
    assert f"ValueError: {in_kernel}\n" in in_worker
