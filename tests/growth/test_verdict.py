"""The complexity verdict. benchmarks/complexity.py runs the whole corpus."""

import pytest
from support import ROOT, answer_index, answered, assignment, failed, graded, solution

CORPUS = ROOT / "benchmarks" / "corpus" / "development"
CUBIC = solution("nn-chain", "slow_argmin")
QUADRATIC = solution("nn-chain")


def verdict(grader, source, exercise="nn-chain"):
    result = graded(grader, answered(exercise, source))
    assert all(c.status == "passed" for c in result.checks if c.kind != "complexity")
    return result


def test_the_costly_line_is_named_and_explained(grader):
    notebook = answered("nn-chain", CUBIC)
    result, cell = graded(grader, notebook), answer_index(notebook) + 1
    line = next(n for n, text in enumerate(CUBIC.split("\n"), 1) if "# costly" in text)
    assert result.score == 8
    assert (result.complexity.verdict, result.complexity.bound) == ("exceeds", "n^2")
    assert (result.complexity.cell, result.complexity.line) == (cell, line)
    assert result.complexity.exponent == pytest.approx(3, abs=0.1)
    assert result.checks[-1].message.startswith(
        f"cell {cell}, line {line}, `d.argmin()`, runs about n times and reads n² numbers each "
        "time, so this grows as n³; the bound is n². It shows on random points"
    )


@pytest.mark.parametrize(
    "name",
    [
        *(
            "nn-chain/masked_array_rows",
            "nn-chain/take_and_views",
            "nn-chain/naive_for_tiny_inputs",
        ),
        *("nn-chain/heap_of_all_pairs", "kmeans-assign/doubling_buffer"),
    ],
)
def test_slow_constants_and_expensive_looks_pass(grader, name):
    assert grader.grade_file(CORPUS / f"{name}.py", name.split("/")[0]).score == 10


@pytest.mark.parametrize(
    "name",
    [
        *("nn-chain/mild_check_beside_slow_loop", "nn-chain/rows_of_all_members"),
        *("nn-chain/ward_squares_whole_matrix", "nn-chain/careful_path_for_outliers"),
        *("nn-chain/deepcopy_of_state", "nn-chain/membership_test_on_list"),
        *("kmeans-assign/queue_pop_front", "kmeans-assign/norms_from_gram_matrix"),
        *(f"nn-chain/{path.stem}" for path in sorted(CORPUS.glob("nn-chain/dodge_*.py"))),
    ],
)
def test_hidden_costs_are_caught_on_their_line(grader, name):
    path = CORPUS / f"{name}.py"
    complexity = grader.grade_file(path, name.split("/")[0]).complexity
    assert complexity.verdict == "exceeds"
    assert "# costly" in path.read_text().split("\n")[complexity.line - 1]


def wrapped(source, *first_lines):
    lines = "".join(f"    {line}\n" for line in first_lines)
    inner = source.replace("def nn_chain", "def inner")
    return (
        f"{inner}\ndef nn_chain(distances, method):\n{lines}    return inner(distances, method)\n"
    )


@pytest.mark.parametrize(
    ("call", "expected"),
    [("np.ediff1d(points)", "exceeds"), ("np.may_share_memory(points, i)", "within")],
)
def test_a_call_of_unknown_cost_is_judged_by_measuring_it(grader, call, expected):
    notebook = assignment(f"for i in range(len(points) // 8): {call}")
    assert graded(grader, notebook).complexity.verdict == expected


@pytest.mark.parametrize(
    "text",
    [
        'f"{seen!r:>9}"',
        '"so far " + str(seen)',
        '"%s" % seen',
        '"{}".format(seen)',
        "np.round(seen, 2)",
    ],
)
def test_text_that_is_only_printed_costs_nothing(grader, text):
    loop = f"for p in points: print(f'{{seen.append(1)}}', {text}, end='')"
    notebook = assignment("seen = []", loop, "assert len(seen) == len(points)")
    assert graded(grader, notebook).score == 10


def test_drawing_in_a_loop_costs_nothing(grader):
    draw = "for p in points: plt.xlim(plt.imshow(points).get_xlim()[0] - 1)"
    assert graded(grader, assignment(draw, before=["import matplotlib.pyplot as plt"])).score == 10


def test_text_that_is_kept_costs_its_length(grader):
    notebook = assignment("seen = points.tolist()", "for p in points: text = f'{seen}'")
    assert graded(grader, notebook).complexity.line == 3


DISABLE = """
import contextlib, sys
sys.modules["grader.worker.counting.meter"].Meter.running = lambda *a: contextlib.nullcontext()
"""


def test_with_the_instruments_disabled_the_judges_clock_decides(grader):
    slow = graded(
        grader, assignment("for p in points[::5]: sum(range(len(points)))", before=[DISABLE])
    )
    assert (slow.complexity.verdict, slow.complexity.line) == ("exceeds", None)
    assert "Each time n doubles" in slow.checks[-1].message
    assert graded(grader, assignment("for p in points: p.sum()", before=[DISABLE])).score == 10


def test_a_copy_of_the_code_that_was_kept_aside_is_counted_too(grader):
    aside = "import gc\ndef work(p):\n    p @ p.T\nCODE = work.__code__\ngc.freeze()"
    notebook = assignment("type(work)(CODE, {})(points)", before=[aside])
    assert graded(grader, notebook).complexity.line == 3


def test_code_that_breaks_under_the_instruments_is_timed_instead(grader):
    notices = "assert not any(map(callable, assign_clusters.__code__.co_consts))"
    assert graded(grader, assignment(notices)).score == 10


@pytest.mark.parametrize("source", [CUBIC, QUADRATIC], ids=["cubic", "quadratic"])
def test_rubbish_for_large_inputs_gains_nothing(grader, source):
    rubbish = "if len(distances) > 300: return inner(np.sqrt(distances)[::-1, ::-1], 'single')"
    assert verdict(grader, wrapped(source, rubbish)).score == 8


def test_a_hang_at_a_large_size_costs_only_the_points_for_speed(impatient_grader):
    result = graded(impatient_grader, assignment("while len(points) > 900: pass"))
    assert list(failed(result)) == ["grows no faster than n"]
    assert "ran out of time" in result.checks[-1].message


def test_counting_leaves_every_kind_of_statement_doing_what_it_did(grader):
    """Were any of these changed, the counts would be dropped and no line could be named."""
    gallery = """
class Base:
    def size(self): return 1
class Box(Base):
    items = [i * 2 for i in range(3)]
    def size(self): return super().size() + len(self.items)
def gallery(*args, **options):
    order = []
    def noted(x): order.append(x); return x
    table = [[0, 0], [0, 0]]
    table[noted(0)][noted(1)] = noted(5)
    table[1][0] += 2
    first, *rest = table[0][0], table[1][0] = 7, 8
    del table[0][:1]
    box = Box(); box.items += [9]; box.items *= 1
    match {"k": -1}:
        case {"k": -1}: order.append("matched")
    def relay(): yield from order
    grid = np.zeros((2, 2)); grid[:, 0] -= 1; grid[..., 1] = ~np.array([0, 1])
    text = f"{[*relay()]} {1 < 2 < 3} {2 not in rest} {(y := 3) + y} {locals()['first']}"
    more = {**options, "a": args}, max(map(abs, [-4, 3])), Box.size(box) > 3
    return text, table, grid.tolist(), more
EXPECTED = gallery(1, b=2)
"""
    notebook = assignment(
        "assert gallery(1, b=2) == EXPECTED", "points @ points.T", before=[gallery]
    )
    assert graded(grader, notebook).complexity.line == 3


def test_a_slow_solution_learns_its_costly_line_even_if_a_hidden_case_fails(grader):
    result = graded(grader, assignment("points @ points.T", "assert len(centroids) < 99"))
    assert list(failed(result)) == ["hundreds of centroids", "grows no faster than n"]
    assert result.complexity.line == 2
