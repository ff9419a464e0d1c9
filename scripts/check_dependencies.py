"""Hold pyproject.toml to its word. It needs the `dev` extra and the network.

python scripts/check_dependencies.py wheels           every laptop gets wheels
python scripts/check_dependencies.py lowest [TEST…]   tests pass on the lower bounds
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
UV = (sys.executable, "-m", "uv", "--quiet")

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
#: By uv's name for a platform, the Pythons for which numba has wheels there.
PLATFORMS = {
    "x86_64-manylinux_2_28": PYTHONS,
    "aarch64-manylinux_2_28": PYTHONS,
    "aarch64-apple-darwin": PYTHONS,
    "x86_64-apple-darwin": ("3.11", "3.12", "3.13"),
    "x86_64-pc-windows-msvc": PYTHONS,
    "aarch64-pc-windows-msvc": ("3.13", "3.14"),
}
TEST_TOOLS = ("hypothesis", "jsonschema", "pypdf", "pytest", "pytest-xdist", "psutil")
#: A few for each dependency.
TESTS = (
    "tests/schemas",
    "tests/recorder/solver",
    "tests/tutorials/decks/test_exif.py",
    "tests/tutorials/decks/test_photos.py",
    "tests/tutorials/paper/test_documents.py",
    "tests/tutorials/test_fonts.py",
    "tests/tutorials/test_lettering.py",
    "tests/replay_web/cli/test_commands.py",
    "tests/replay_web/games/viewer/test_notes.py",
    "tests/replay_web/learn/trainer/test_schedule.py",
    "tests/replay_web/platform/http",
    "tests/replay_web/platform/storage/test_faults.py",
    "tests/replay_web/ui/test_frame.py",
)


def resolve(source: str, *options: str, pins: str = "") -> subprocess.CompletedProcess[str]:
    command = [*UV, "pip", "compile", source, "--no-header", "--no-annotate", *options]
    return subprocess.run(command, input=pins, cwd=ROOT, capture_output=True, text=True)


def missing_wheels(platform: str, python: str) -> str:
    """Why a plain `pip install .` would need a compiler there, or nothing."""
    target = ("--python-platform", platform, "--python-version", python)
    # In two steps, since pip takes the newest version whether or not it has a wheel.
    done = resolve("pyproject.toml", *target)
    if not done.returncode:
        done = resolve("-", *target, "--no-deps", "--only-binary", ":all:", pins=done.stdout)
    return done.stderr if done.returncode else ""


def check_wheels() -> int:
    targets = [(platform, python) for platform, pythons in PLATFORMS.items() for python in pythons]
    failed = 0
    with ThreadPoolExecutor(8) as threads:  # Each mostly waits for the index.
        problems = list(threads.map(lambda target: missing_wheels(*target), targets))
    for (platform, python), problem in zip(targets, problems, strict=True):
        if problem:
            print(f"Python {python} on {platform}:\n{problem}", file=sys.stderr)
            failed += 1
    print(f"{len(targets) - failed} of {len(targets)} platforms and Pythons get only wheels.")
    return bool(failed)


def check_lowest(tests: list[str]) -> int:
    lowest = ("--resolution", "lowest-direct", "--only-binary", ":all:")
    pins = resolve("pyproject.toml", "--extra", "postgres", "--python", sys.executable, *lowest)
    if pins.returncode:
        sys.exit(pins.stderr)
    with TemporaryDirectory() as folder:
        venv = Path(folder, "venv")
        subprocess.run([*UV, "venv", "--python", sys.executable, venv], check=True)
        install = [*UV, "pip", "install", "--python", venv, "-r", "-", "-e", ROOT, *TEST_TOOLS]
        subprocess.run(install, input=pins.stdout, text=True, check=True)
        # Another numba would overwrite the checkout's compiled solver.
        env = {"NUMBA_CACHE_DIR": f"{folder}/numba"} | os.environ
        python = venv / "bin/python"
        warm_up = "from recorder import coach; coach.warm_up()"
        subprocess.run([python, "-c", warm_up], env=env, cwd=ROOT, check=True)
        pytest = [python, "-m", "pytest", "-q", "--numprocesses", "auto", *(tests or TESTS)]
        return subprocess.run(pytest, env=env, cwd=ROOT).returncode


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["wheels"]:
            sys.exit(check_wheels())
        case ["lowest", *chosen]:
            sys.exit(check_lowest(chosen))
    sys.exit(__doc__)
