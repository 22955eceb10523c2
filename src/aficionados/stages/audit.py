from collections import Counter

from aficionados.dataset import frozen
from aficionados.dataset.audit import audit
from aficionados.dataset.catalog import read_catalog
from aficionados.plumbing.progress import notice, progress
from aficionados.stages import STATISTICS, write_metrics
from aficionados.stages.annotate import books, fresh_works
from aficionados.stages.params import Params


def run(params: Params) -> None:
    """Check the fresh annotation, and count how far it has drifted from the frozen one."""
    annotated = books(params)
    pairs = progress(zip(fresh_works(annotated), annotated, strict=True), "Audit", len(annotated))
    checked = audit((work, book.novel, book.page) for work, book in pairs)

    pinned = [entry.info for entry in read_catalog()]
    comparable = [book for book in annotated if book.info in pinned]
    drift: Counter[str] = Counter()
    for work, book in zip(fresh_works(comparable), comparable, strict=True):
        thawed = frozen.thaw("novel_aficionados", book.info, book.novel, book.page)
        drift.update(frozen.drift(work, thawed))
    if drift.total():
        notice(f"The fresh annotation differs from version {frozen.VERSION}: {dict(drift)}.")
    write_metrics(STATISTICS / "audit.json", {**checked, "drift": drift})
