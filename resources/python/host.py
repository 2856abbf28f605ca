"""Runs one Python plug-in for Outrider, over the JSON Lines protocol of docs/plug-ins.md.

Usage: python3 host.py PLUG_IN.py. It needs only the standard library.
"""

from __future__ import annotations

import faulthandler
import json
import os
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, TypeVar

T = TypeVar("T")

SIGNATURES = {
    "generator": "generate(tile, random, params)",
    "detector": "detect(stretch, world, params)",
    "metric": "measure(tile, world, params)",
}
DECLARED_NAMES = {
    "apiVersion": "API_VERSION",
    "name": "NAME",
    "params": "PARAMS",
    "files": "FILES",
    "unit": "UNIT",
    "help": "HELP",
}
HOST_FILE = os.path.abspath(__file__)
TYPES_FOLDER = os.path.normpath(os.path.join(HOST_FILE, "../../../types"))
# Where the standard library and installed packages are, before a plug-in adds to the path.
LIBRARY_FOLDERS = tuple(os.path.join(os.path.abspath(folder), "") for folder in [*sys.path[1:], TYPES_FOLDER])
STARTED_AT = time.time()
WORD = 0xFFFFFFFF


class PlugInError(Exception):
    """Its text completes a sentence that starts with the plug-in's name."""


def plain(value: Any) -> Any:
    """Converts what JSON lacks: numpy's arrays and numbers, tensors, fractions and decimals."""
    if hasattr(value, "tolist") and not isinstance(converted := value.tolist(), type(value)):
        return converted
    if hasattr(value, "__float__"):
        return float(value)
    raise TypeError(f"found a {type(value).__name__}")


class Channel:
    """Takes over standard input and output, so that nothing a plug-in prints or reads, even in C, can touch them."""

    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._encode = json.JSONEncoder(default=plain, separators=(",", ":")).encode

    def write(self, message: dict[str, Any]) -> None:
        self._output.write(self._encode(message).encode() + b"\n")
        self._output.flush()

    def read(self) -> Any:
        line = self._input.readline()
        if not line:
            os._exit(0)
        return json.loads(line)


class World:
    """Asks Outrider, which holds the colliders. types/outrider.py describes the methods."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._lock = threading.Lock()

    def _ask(self, query: str, *arguments: object) -> Any:
        with self._lock:
            self._channel.write({"query": query, "arguments": arguments})
            reply = self._channel.read()
        if "error" in reply:
            raise ValueError(reply["error"].rstrip("."))
        return reply["result"]

    def raycast(self, origin: Sequence[float], direction: Sequence[float], max_distance: float | None = None) -> Any:
        return self._ask("raycast", origin, direction, max_distance)

    def overlap(self, center: Sequence[float], size: Sequence[float]) -> Any:
        return self._ask("overlap", center, size)

    def shape(self, name: str) -> Any:
        return self._ask("shape", name)


def sfc32(key: str) -> Iterator[float]:
    """Gives the same numbers as randomStream in src/core/math/random.ts."""
    a, b, c, counter = 0x9E3779B9, 0x243F6A88, 0xB7E15162, 1

    def next_word() -> int:
        nonlocal a, b, c, counter
        word = (a + b + counter) & WORD
        a, b, c, counter = b ^ (b >> 9), (c + (c << 3)) & WORD, ((c << 21 | c >> 11) + word) & WORD, counter + 1
        return word

    for character in key:
        a ^= (ord(character) * 0x85EBCA6B) & WORD
        next_word()
        next_word()
    for _ in range(15):
        next_word()
    while True:
        yield next_word() / (WORD + 1)


class TileRandom(random.Random):
    """JavaScript's `random`. As it hides the module of that name, it has the module's methods too."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._stream = sfc32(key)

    def random(self) -> float:
        return next(self._stream)

    def __call__(self) -> float:
        return self.random()

    def between(self, low: float, high: float) -> float:
        return low + self() * (high - low)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self() * len(items))]

    def int(self, low: int, high: int) -> int:
        return low + int(self() * (high - low + 1) // 1)


class Seeder:
    """Seeds the global generators. It also watches imports, so that numpy is seeded only if and when it is loaded."""

    def __init__(self) -> None:
        self._seed = 0

    def seed(self, seed: int) -> None:
        self._seed = seed
        random.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(seed)

    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None, /) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_seed(module: ModuleType) -> None:
                load(module)
                module.seed(self._seed)

            spec.loader.exec_module = load_and_seed  # type: ignore[method-assign]
        return spec


def place(file: str, line: int | None) -> str:
    return f"{os.path.basename(file)}, line {line}"


class PlugIn:
    def __init__(self, file: str, channel: Channel) -> None:
        self._file = file
        self._folder = os.path.join(os.path.dirname(file), "")
        self._world = World(channel)
        self._seen_modules = set(sys.modules)
        self._module_count = 0

    def _is_local(self, file: str) -> bool:
        if file == HOST_FILE or not os.path.isfile(file) or "site-packages" in file or "dist-packages" in file:
            return False
        # The nearer folder decides: PYTHONPATH may hold the plug-in, and the plug-in's folder may hold a Python.
        nearest = max((len(folder) for folder in LIBRARY_FOLDERS if file.startswith(folder)), default=0)
        return nearest == 0 or (file.startswith(self._folder) and len(self._folder) >= nearest)

    def _new_local_modules(self) -> list[str]:
        if len(sys.modules) == self._module_count:
            return []
        self._module_count = len(sys.modules)
        names = set(sys.modules) - self._seen_modules
        self._seen_modules |= names
        given = [getattr(sys.modules[name], "__dict__", {}).get("__file__") for name in names]
        files = sorted(os.path.abspath(file) for file in given if isinstance(file, str))
        # A module that a library has just written, as PyTorch does, is not part of the plug-in.
        return [
            file for file in files if self._is_local(file) and not STARTED_AT < os.path.getmtime(file) <= time.time()
        ]

    def _explain(self, error: BaseException) -> str:
        """The exception, with the last line of the user's own code that led to it."""
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != HOST_FILE]
        places = [place(frame.filename, frame.lineno) for frame in frames if self._is_local(frame.filename)]
        text = str(error)
        if isinstance(error, SyntaxError) and error.filename and os.path.isfile(error.filename):
            places.append(place(error.filename, error.lineno))
            text = error.msg
        if len(frames) > 1:
            print("Traceback (most recent call last):\n", *traceback.format_list(frames), sep="", end="")
        name = type(error).__name__
        return (f"{name}: {text}" if text else name) + (f" ({places[-1]})" if places else "")

    def _load(self) -> ModuleType:
        sys.path[0] = os.path.dirname(self._file)
        sys.path.append(TYPES_FOLDER)
        sys.argv = [self._file]
        name = os.path.splitext(os.path.basename(self._file))[0]
        module = ModuleType("plug_in" if name in sys.modules else name)
        module.__file__ = self._file
        sys.modules[module.__name__] = module
        # Compiled here, since a cached copy is checked only by its size and its time to the second.
        with open(self._file, "rb") as source:
            exec(compile(source.read(), self._file, "exec", dont_inherit=True), module.__dict__)
        return module

    def _describe(self, kind: str, session_seed: int) -> dict[str, Any]:
        declared = vars(self._load())
        name = SIGNATURES[kind].split("(")[0]
        if not callable(declared.get(name)):
            raise PlugInError(f'has no {name} function, expected "def {SIGNATURES[kind]}:"')
        self._function = declared[name]
        self._session_seed = session_seed
        code = getattr(self._function, "__code__", None)
        return {
            "result": {key: declared[name] for key, name in DECLARED_NAMES.items() if declared.get(name) is not None},
            **({"place": place(code.co_filename, code.co_firstlineno)} if code else {}),
        }

    def _call(self, request: dict[str, Any]) -> dict[str, Any]:
        content = request["stretch" if request["call"] == "detect" else "tile"]
        second: World | TileRandom = self._world
        if request["call"] == "generate":
            second = TileRandom(f'[{self._session_seed},"tile",{content["index"]}]')
        start = time.perf_counter()
        result = self._function(content, second, request["params"])
        return {"result": result, "micros": 1e6 * (time.perf_counter() - start)}

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        is_loading = request["call"] == "describe"
        try:
            reply = self._describe(request["kind"], request["sessionSeed"]) if is_loading else self._call(request)
        except PlugInError as error:
            return {"error": str(error)}
        except BaseException as error:  # With SystemExit, so that a call of sys.exit is named too.
            return {"error": f"{'could not be loaded:' if is_loading else 'raised'} {self._explain(error)}"}
        return {**reply, "imported": self._new_local_modules()}


def handle_signals() -> None:
    # These print the stack, from which Outrider reads the line of a crash or a hang.
    faulthandler.enable(all_threads=False)
    stops = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, all_threads=False)
        # A multiprocessing pool ends its workers with SIGTERM.
        os.register_at_fork(after_in_child=lambda: [signal.signal(stop, signal.SIG_DFL) for stop in stops])
    # Slurm and Windows signal every process. Outrider decides when this one ends, so that its log says "stopped".
    for stop in stops:
        signal.signal(stop, lambda *_: None)


def main() -> None:
    channel = Channel()
    handle_signals()
    seeder = Seeder()
    sys.meta_path.insert(0, seeder)
    plug_in = PlugIn(sys.argv[1], channel)
    while True:
        request = channel.read()
        seeder.seed(request["seed"])
        reply = plug_in.answer(request)
        try:
            channel.write(reply)
        except (TypeError, ValueError, RecursionError) as error:
            channel.write({"error": f"gave something that is not plain data: {error}"})


if __name__ == "__main__":
    main()
