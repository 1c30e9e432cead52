from types import SimpleNamespace

from grader.site.turns import Turn, Turns


def lined_up(new="", regrades=""):
    """Each letter is one submission by that learner."""
    turns = Turns()
    for number, letter in enumerate(regrades + new):
        turns.add(Turn(SimpleNamespace(id=number, student_id=letter), number >= len(regrades)))
    return turns


def one_at_a_time(turns):
    order = ""
    while turn := turns.take(slots=1):
        order += turn.submission.student_id
        turns.finish(turn)
    return order


def all_at_once(turns, slots):
    return "".join(turn.submission.student_id for turn in iter(lambda: turns.take(slots), None))


def test_learners_take_turns_and_regrades_come_last():
    assert one_at_a_time(lined_up("aaabbc", regrades="xy")) == "abcabaxy"


def test_no_learner_holds_two_slots():
    assert all_at_once(lined_up("aaab", regrades="a"), slots=8) == "ab"


def test_regrades_leave_a_slot_free():
    assert all_at_once(lined_up(regrades="wxyz"), slots=3) == "wx"


def test_a_submission_is_lined_up_once():
    turns = lined_up("a")
    turns.add(Turn(SimpleNamespace(id=0, student_id="a"), is_new=False))
    assert one_at_a_time(turns) == "a"
