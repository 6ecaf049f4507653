"""`auctor explore`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from auctor.cli import options
from auctor.cli.dendrogram import draw
from auctor.cli.output import columns, describe_changes, emit, wrapped
from auctor.results.exploration import DISTANCES, JOINS, LINKAGES, SAMPLINGS, UNITS, Exploration, Zeta
from auctor.wording import counted, first_few

_MOST_DRAWN, _MOST_LISTED, _TREE_WIDTH, _LONGEST_NAME, _MARKERS = 200, 40, 24, 36, 15


@click.command(short_help="How do these texts group?")
@click.argument("corpus")
@click.option("--words", type=int, default=500, metavar="N", help="Most frequent features to use. Default: 500.")
@click.option("--distance", type=click.Choice(list(DISTANCES)), default="cosine", help="Default: cosine.")
@click.option("--unit", type=click.Choice(UNITS), default=UNITS[0], help=f"What to count. Default: {UNITS[0]}.")
@click.option("--ngram", type=int, default=1, metavar="N", help="Count runs of N units. Default: 1.")
@click.option("--culling", type=float, default=0, metavar="P", help="Keep features that P% of texts have. Default: 0.")
@click.option("--drop-pronouns", is_flag=True, help="Leave personal pronouns out of the features.")
@click.option("--join", type=click.Choice(JOINS), help="Make one text of each work, or of each author.")
@click.option("--sample", type=int, default=0, metavar="N", help="Cut texts into samples of N words. Default: whole.")
@click.option(
    "--sampling",
    type=click.Choice(SAMPLINGS),
    default=SAMPLINGS[0],
    help="As many runs of words as fit (the default), or one random bag from each text.",
)
@click.option("--linkage", type=click.Choice(LINKAGES), default=LINKAGES[0], help="Default: ward, which is R's ward.D.")
@click.option("--colour", metavar="COLUMN", help="The column that groups the texts. Default: author.")
@click.option("--zeta", nargs=2, metavar="A B", help="List the words that separate two authors, or colour groups.")
@click.option("--export", metavar="FOLDER", help="Write Newick trees, Gephi files and stylo's table of frequencies.")
@options.output_format
@options.seed
@options.threads
@options.texts
def explore(output_format: str, **arguments: Any) -> None:
    """Show which texts of CORPUS are alike in style: a dendrogram and each text's nearest neighbour.

    CORPUS is a folder or a table of texts, which need no authors, or stylo's table_with_frequencies.txt.
    """
    from auctor.tasks.explore import explore

    result = explore(**arguments)
    emit(result, output_format, lambda: _table(result))


def _table(result: Exploration) -> Iterator[str]:
    yield from _tree(result) if len(result) <= _MOST_DRAWN else _groups(result)
    yield ""
    features = f"the {len(result.features):,} most frequent {result.feature_kind}"
    lines = [f"{counted(len(result), 'text')}, by {DISTANCES[result.distance]} on {features}."]
    if agreement := result.agreement:
        share = f"{agreement.matched:,} of the {agreement.tested:,} texts where it could"
        lines.append(f"The nearest text from another work has the same {result.colour} for {share}.")
    if len(result) > _MOST_DRAWN:
        lines.append(f"Over {_MOST_DRAWN} texts are not drawn here: try --join work, or --export FOLDER for the tree.")
    yield from wrapped([" ".join(lines)], "")
    yield from describe_changes(result.changes)
    if result.zeta:
        yield from ("", *_zeta(result.zeta))


def _short(name: str) -> str:
    half = _LONGEST_NAME // 2
    if len(name) <= _LONGEST_NAME:
        return name
    author, _, title = name.partition("_")
    if title and len(author) > half:
        return _short(f"{author[: half - 2]}…_{title}")
    return f"{name[: _LONGEST_NAME - 7]}…{name[-6:]}"


def _tree(result: Exploration) -> Iterator[str]:
    names = list(map(_short, result.labels))
    if len(set(names)) < len(names):
        names = list(result.labels)
    extra = [] if result.colour in (None, "author") else [result.colour or ""]
    lines = draw(result.linkage.tolist(), result.order, _TREE_WIDTH)
    rows = [(" " * len(lines[0]) + " text", *extra, "nearest", "distance")]
    for line, text in zip(lines, result.order, strict=True):
        other, group = result.neighbours[text, 0], [result.groups[text] or ""] * len(extra)
        rows.append((f"{line} {names[text]}", *group, names[other], f"{result.distances[text, other]:#.3g}"))
    return columns(rows)


def _groups(result: Exploration) -> Iterator[str]:
    """For each group, the groups in which its texts' nearest neighbours lie; without groups, the closest pairs."""
    groups, nearest = result.groups, result.neighbours[:, 0].tolist()
    rows: list[tuple[str, ...]]
    if result.colour:
        found: dict[str, Counter[str]] = {}
        for group, other in zip(groups, nearest, strict=True):
            found.setdefault(_short(group or "(none)"), Counter())[_short(groups[other] or "(none)")] += 1
        rows = [(result.colour, "texts", "their nearest texts")]
        for name, near in sorted(found.items(), key=lambda item: -item[1].total()):
            listed = [f"{other} ×{number:,}" for other, number in near.most_common()]
            rows.append((name, f"{near.total():,}", first_few(listed, 2, "; ")))
    else:
        pairs = sorted({(result.distances[text, other], *sorted((text, other))) for text, other in enumerate(nearest)})
        rows = [("text", "nearest", "distance")]
        rows += [
            (_short(result.labels[text]), _short(result.labels[other]), f"{gap:#.3g}") for gap, text, other in pairs
        ]
    yield from columns(rows[: _MOST_LISTED + 1])
    if (hidden := len(rows) - 1 - _MOST_LISTED) > 0:
        yield f"and {hidden:,} more"


def _zeta(zeta: Zeta) -> Iterator[str]:
    yield f"Zeta, on {zeta.slices[0]:,} and {zeta.slices[1]:,} slices of {counted(zeta.slice_words, 'word')}:"
    for name, markers in ((zeta.first, zeta.preferred), (zeta.second, zeta.avoided)):
        listed = ", ".join(f"{marker.word}\xa0{abs(marker.zeta):.2f}" for marker in markers[:_MARKERS])
        yield from (line.replace("\xa0", " ") for line in wrapped([f"{name} prefers: {listed or 'no word'}"]))
