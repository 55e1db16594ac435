"""What users' folders hold besides recipes and metrics."""

from msgspec import Struct

from ...engine.changes.definitions import SavedAdjustment, WhatIf
from ...engine.core.peers import PeerGroup


class FolderEntries(Struct, frozen=True):
    """A field for each key that `engine/files/sections.py` reads."""

    adjustments: tuple[SavedAdjustment, ...] = ()
    scenarios: dict[str, WhatIf] = {}
    peer_groups: dict[str, PeerGroup] = {}
