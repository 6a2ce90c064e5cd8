"""Neural translation that puts your terms in the right place."""

from . import choices, errors
from ._calls import Cancellation
from ._command import fetch
from ._editor import Editor, Placement, Vocabulary
from ._etm import Etm, EtmPhrase, EtmScores, EtmSentence, EtmState
from ._files import FileOptions, FileResult, Unit
from ._glossary import Glossary, GlossaryOptions
from ._library import version as __version__
from ._memory import Memory, MemoryOptions
from ._model import Likelihood, Model, ModelOptions, check_file, import_checkpoint
from ._request import RequestOptions
from ._spans import Link, Span
from ._term import Target, TargetOptions, Term, TermOptions
from ._translation import Finding, Hypothesis, Match, TermReport, Translation
from .errors import Error

__all__ = [
    "Cancellation",
    "Editor",
    "Error",
    "Etm",
    "EtmPhrase",
    "EtmScores",
    "EtmSentence",
    "EtmState",
    "FileOptions",
    "FileResult",
    "Finding",
    "Glossary",
    "GlossaryOptions",
    "Hypothesis",
    "Likelihood",
    "Link",
    "Match",
    "Memory",
    "MemoryOptions",
    "Model",
    "ModelOptions",
    "Placement",
    "RequestOptions",
    "Span",
    "Target",
    "TargetOptions",
    "Term",
    "TermOptions",
    "TermReport",
    "Translation",
    "Unit",
    "Vocabulary",
    "__version__",
    "check_file",
    "choices",
    "errors",
    "fetch",
    "import_checkpoint",
]
