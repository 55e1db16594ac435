"""What `research` returns."""

import hashlib
import os
from pathlib import Path
from typing import Any

import msgspec

from ...sources.store.atomic import save, writing
from .contents import BriefContents
from .page import markdown


class Brief(BriefContents, frozen=True, kw_only=True):
    @property
    def text(self) -> str:
        """The page, in Markdown."""
        return markdown(self)

    @property
    def id(self) -> str:
        """The same for the same page, so that saving never overwrites a different one."""
        return f"{self.as_of}-{hashlib.sha256(self.text.encode()).hexdigest()[:8]}"

    def to_dict(self, *, trace: bool = False) -> dict[str, Any]:
        data = {"id": self.id, "text": self.text} | msgspec.json.decode(msgspec.json.encode(self))
        return {key: value for key, value in data.items() if trace or key != "trace"}

    def save(self, runs: str | os.PathLike[str] = "runs") -> Path:
        """Writes report.md, report.json and trace.json to a folder in `runs`, and returns that folder."""
        folder = Path(runs).expanduser() / self.id
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
        save(folder / "report.md", self.text.encode())
        for name, data in (("report", self.to_dict()), ("trace", {"plan": self.plan, "steps": self.trace})):
            save(folder / f"{name}.json", msgspec.json.format(msgspec.json.encode(data)) + b"\n")
        return folder

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Brief {self.outcome}: {self.title}>"
