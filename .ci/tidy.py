"""tidy.py JOBS SOURCE...: runs clang-tidy on the sources, with build/'s compile commands.

Most of clang-tidy's time goes into library headers: seven seconds a file for LibTorch's,
even precompiled. So sources with the same flags are checked together, as one unit.
A batch that does not pass is checked again file by file, and only that is reported.
"""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

BATCH_SIZE = 10

# A type, constant or free function that is declared at the start of a line.
DECLARED_NAME = re.compile(
    r"^(?:(?:struct|class|enum class) (\w+)|(?!namespace)\w[^(={\n]*[ &*](\w+)(?:\(| =|\{|;))",
    re.MULTILINE,
)


@dataclass
class Batch:
    flags: str
    sources: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def make_batches(sources: list[Path]) -> list[Batch]:
    """Keeps apart the sources whose private names would clash."""
    commands = json.loads(Path("build/compile_commands.json").read_text())
    flags_of: dict[Path, str] = {}
    for entry in commands:
        flags_of.setdefault(Path(entry["file"]), entry["command"].split(" -o ")[0])

    batches: list[Batch] = []
    for source in sources:
        flags = flags_of.get(source, str(source))
        names = {a or b for a, b in DECLARED_NAME.findall(source.read_text())}
        for batch in batches:
            has_room = len(batch.sources) < BATCH_SIZE
            if batch.flags == flags and has_room and not batch.names & names:
                break
        else:
            batch = Batch(flags)
            batches.append(batch)
        batch.sources.append(source)
        batch.names |= names
    return batches


def findings(sources: list[Path]) -> str:
    """Empty if the sources pass."""
    first, *others = sources
    command = ["clang-tidy-22", "-p", "build", "--quiet", str(first)]
    if others:
        command.append("--checks=-bugprone-suspicious-include")
        command += [f"--extra-arg=-include{source}" for source in others]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        return ""
    if others:
        return "".join(findings([source]) for source in sources)
    return f"{result.stdout}{result.stderr}{first} does not pass\n"


def main() -> int:
    batches = make_batches([Path(name).resolve() for name in sys.argv[2:]])
    batches.sort(key=lambda batch: len(batch.sources), reverse=True)
    failed = False
    with ThreadPoolExecutor(int(sys.argv[1])) as pool:
        for report in pool.map(findings, [batch.sources for batch in batches]):
            print(report, end="", flush=True)
            failed = failed or bool(report)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
