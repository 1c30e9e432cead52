"""The worker's loop: run the cells, then answer calls."""

import gc
import os
import random
import sys
import warnings
from collections.abc import Callable
from pickle import loads
from typing import Any, BinaryIO

import numpy as np
import numpy.random.bit_generator
from numpy import ndarray

import grader
from grader.core import wire
from grader.core.text import printable
from grader.core.values import encode_value
from grader.worker.cells import Notebook
from grader.worker.counting.meter import Meter
from grader.worker.counting.tally import Enough
from grader.worker.course_helpers import Helpers
from grader.worker.printing import Output
from grader.worker.quiet import Pauses, Plots
from grader.worker.ready_made import Guard
from grader.worker.sources import Sources

_KEPT_OUTPUT = 1000
# Deep enough for a solution that recurses once for each of a few thousand items.
_RECURSION_LIMIT = 10_000

Outcome = tuple[wire.Returned | wire.Raised | wire.ReadyMade, bytes]


class Session:
    def __init__(self, send: Callable[..., None]) -> None:
        self.send = send
        self.sources = Sources()
        self.meter = Meter(self.sources)
        self.output = Output()
        self.plots = Plots()
        self.pauses = Pauses()

    def load(self, request: wire.Load) -> None:
        self.guard = Guard(request.program.forbidden, request.program.allowed)
        self.notebook = Notebook(request, self.sources, self.send)
        # With `check` false, cells under `if ready:` only explore, and need not run.
        vars(grader).update(check=lambda *_, **__: False, helpers=Helpers(request.program.helpers))
        self.output.install()
        self.sources.follow_compiling()
        try:
            loaded = self.notebook.load()
        except MemoryError as error:
            self.send(wire.Raised(self.sources.describe(error)))
        else:
            self.guard.arm(self.notebook.namespace)
            self.pauses.skipped = True
            self.send(loaded)

    def call(self, request: wire.Call) -> None:
        if request.seed is not None:
            _seed(request.seed)
        for payload in request.payloads:
            reply, arrays = self._outcome(request.function, payload, request.observe)
            self.send(reply, arrays)
            if not isinstance(reply, wire.Returned):
                break

    def count(self, request: wire.CountedCall) -> None:
        _seed(0)
        with self.meter.running(request, self.notebook.functions[request.function]):
            outcome = self._outcome(request.function, request.payload, observe=False)
        counts = self.meter.counts()
        self.send(counts)
        if not counts.cut_short:
            self.send(*outcome)

    def _outcome(self, function: str, payload: bytes, observe: bool) -> Outcome:
        arguments = loads(payload)
        before = {name: _snapshot(value) for name, value in arguments.items()} if observe else {}
        self.output.reset(_KEPT_OUTPUT if observe else 0)
        self.plots.mute()
        failure = value = None
        try:
            value = self.notebook.functions[function](*arguments.values())
        except Enough as stop:
            return wire.Raised(self.sources.describe(stop)), b""
        except BaseException as error:
            failure = self.sources.describe(error)
            if isinstance(error, ModuleNotFoundError) and self.guard.broken_rule is None:
                self.guard.broken_rule = self.guard.rule_for(error.name or "")
        if self.guard.broken_rule is not None:
            return wire.ReadyMade(self.guard.broken_rule), b""
        # An import inside the function was not gated yet; a stand-in for a plot may have failed.
        if self.guard.arm(self.notebook.namespace) or (failure and self.plots.unmute_if_used()):
            return self._outcome(function, payload, observe)
        printed = printable("".join(self.output.kept))
        if failure:
            return wire.Raised(failure, printed), b""
        changed = [name for name, old in before.items() if _snapshot(arguments[name]) != old]
        structure, arrays = encode_value(value)
        return wire.Returned(structure, changed, printed), arrays


def _snapshot(value: Any) -> object:
    if type(value) is ndarray:
        return value.shape, value.dtype, value.tobytes()
    return encode_value(value) if isinstance(value, (list, dict, set)) else None


def _seed(seed: int) -> None:
    """So that a notebook which draws at random gets the same score on every run."""
    random.seed(seed)
    np.random.seed(seed)
    vars(numpy.random.bit_generator)["randbits"] = random.getrandbits


def _prepare() -> None:
    _seed(0)
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(_RECURSION_LIMIT)
    sys.argv = ["notebook"]
    sys.path.append(os.getcwd())
    # Frequent collections would bend the times of solutions that hold many small objects.
    gc.set_threshold(50_000, 20, 100)
    gc.enable()


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    def send(reply: wire.Reply, arrays: bytes = b"") -> None:
        replies.write(wire.encode_reply(reply, arrays))
        replies.flush()

    _prepare()
    session = Session(send)
    handlers: dict[type, Callable[[Any], None]] = {
        wire.Load: session.load,
        wire.Call: session.call,
        wire.CountedCall: session.count,
    }
    send(wire.Ready())
    while header := requests.read(wire.REQUEST_HEADER.size):
        request = loads(requests.read(*wire.REQUEST_HEADER.unpack(header)))
        handlers[type(request)](request)


def serve_standard_streams() -> None:
    """The portable start: talk over the pipes that began as standard input and output."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    serve(requests, replies)
