"""The tools of a brief's specialists, offered to other hosts as a set."""

from ..research.tools import SPECIALISTS

TOOLS, DEFAULT = SPECIALISTS.tools, SPECIALISTS.default
