"""The commands about level files."""

import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from bellman.cli.options import Jobs, Json, Out, Scheduler, swept
from bellman.cli.output import show
from bellman.errors import BadInput, quoted
from bellman.game.check import Check, CheckReport, Proof
from bellman.game.level import WORKBENCH, Level
from bellman.game.level_files import built_in_levels, find_setup, is_folder, level_from, read_levels
from bellman.tables import Block, Table


def levels(as_json: Json = False) -> None:
    """List the levels."""
    entries = [
        {
            "number": number,
            "id": level.id,
            "title": level.title,
            "world": level.kind.id,
            "goal": level.goal_text,
            "open": level.open,
        }
        for number, level in enumerate(built_in_levels(), 1)
    ]
    header = ["number", "id", "title", "world"]
    show(as_json, entries, [Table(header, [[str(e[key]) for key in header] for e in entries])])


def new(
    name: Annotated[str, typer.Argument(help="A name, or the path of the file to write.")],
    as_json: Json = False,
) -> None:
    """Write a working level file, to edit."""
    path = Path(name if name.lower().endswith(".toml") else f"{name}.toml")
    title = " ".join(re.split(r"[-_\s]+", path.name[: -len(".toml")])).strip(". ")
    if not title or not title.isprintable():
        raise BadInput(f"{quoted(name)} is not a name for a level.")
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    id = re.sub(r"^[^a-z]+", "", re.sub(r"[^a-z0-9]+", "-", plain))[:60].strip("-") or "my-level"
    in_quotes = json.dumps(title[0].upper() + title[1:], ensure_ascii=False)
    template = Path(__file__).with_name("new_level.toml").read_text(encoding="utf-8")
    source = template.replace('"my-level"', f'"{id}"', 1).replace('"My level"', in_quotes, 1)
    level_from(source, str(path))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(source)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
    advice = f'Wrote {path}. Edit it, then:\n  bellman check "{path}"\n  bellman play "{path}"'
    show(as_json, {"id": id, "file": str(path)}, [advice])


def check(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LEVEL]...", help="Levels, files or folders. By default, all."),
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="K", help="The first seed to use.")] = None,
    search: Annotated[
        bool, typer.Option("--search", help="Also look for repairs that are not listed.")
    ] = False,
    as_json: Json = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
) -> None:
    """Prove levels headlessly.

    A level's start must fail, each of its repairs must pass, and each decoy must fail.
    """
    found = [level for name in names for level in _levels_at(name)] if names else built_in_levels()
    reports = swept([Check(level, seed, search) for level in found], jobs, scheduler, out)
    ok = all(report.ok for report in reports)
    failed = [report.level for report in reports if not report.ok]
    ending = f"Failed: {', '.join(failed)}" if failed else f"{len(reports)} checked, all hold."
    blocks = [block for report in reports for block in _check_blocks(report)]
    show(as_json, {"ok": ok, "levels": reports}, [*blocks, ending])
    raise typer.Exit(0 if ok else 1)


def _levels_at(name: str) -> list[Level]:
    try:
        level = find_setup(name).level
    except BadInput:
        if not is_folder(name):
            raise
        return read_levels(Path(name))
    if level.id == WORKBENCH:
        raise BadInput("The workbench has no goal to check.")
    return [level]


def _check_blocks(report: CheckReport) -> Iterator[Block]:
    yield f"{report.level}: {'ok' if report.ok else 'FAILED'}"
    for proof in report.proofs:
        wanted = "pass" if proof.role == "repair" else "fail"
        yield _proof_line(proof) + ("" if proof.ok else f"  ← should {wanted}")
    if not any(proof.role in ("repair", "race") for proof in report.proofs):
        yield "  Nothing shows that it can be won. List a sentence that passes under [[repairs]]."
    if report.searched:
        count = len(report.unexpected)
        found = f"{count} unlisted repair{'s' * (count != 1)}"
        yield f"  Searched {report.searched} sentences, and found {found}."
        yield from map(_proof_line, report.unexpected)


def _proof_line(proof: Proof) -> str:
    words = " ".join(f"{key}={value}" for key, value in proof.words.items())
    return (
        f"  {proof.role:6} {proof.verdict:7} {proof.result} ({proof.seeds} seeds)  {words}".rstrip()
    )
