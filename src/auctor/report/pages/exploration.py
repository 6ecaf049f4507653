"""The report of `explore`."""

from collections.abc import Iterator

from auctor.report.blocks import Block, Chart, Page, Section, Table
from auctor.report.charts.bars import bars
from auctor.report.charts.maps import loadings_map, text_map
from auctor.report.charts.style import Groups, label
from auctor.report.charts.trees import MOST_LEAVES, MOST_LETTERS, tree
from auctor.report.phrases import decimal, listed, share, shortened, signed
from auctor.results.exploration import DISTANCES, Exploration, Projection, Zeta

_SOURCES = {
    "cosine": "burrows2002; evert2017",
    "burrows": "burrows2002",
    "eder": "burrows2002; eder2016",
    "argamon": "argamon2008",
    "minmax": "kestemont2016",
}
_LINKAGES = {"ward": "Ward's linkage (R's ward.D)", "ward2": "Ward's linkage (R's ward.D2)"}
_MARKERS, _AUTHOR_LETTERS = 15, 14


def page(result: Exploration) -> Page:
    groups, settings = Groups(result.groups), result.provenance.settings
    features, linkage = f"{len(result.features):,} most frequent {result.feature_kind}", str(settings["linkage"])
    consensus = result.consensus
    return Page(
        verb="explore",
        question="How do these texts group?",
        answer=_answer(result, features),
        trust=[
            "These pictures explore; they do not test. Texts also group by genre, period and subject, and every text "
            "lands beside some other, even if its author is not in the corpus.",
            "Trust the groups that the consensus tree keeps more than those of the one dendrogram." * bool(consensus),
        ],
        sections=[
            Section("Trees", _trees(result, groups, features)),
            Section("Maps", _maps(result, groups)),
            Section("Words that separate the two", _zeta(result.zeta) if result.zeta else ()),
            Section("Nearest neighbours", [_neighbours(result)]),
        ],
        method=[
            f"The {len(result):,} texts were compared by {DISTANCES[result.distance]} [{_SOURCES[result.distance]}] on "
            f"the {features}, and clustered by {_LINKAGES.get(linkage, f'{linkage} linkage')}.",
            f"The consensus tree [eder2017] keeps the groups found in more than half of {len(consensus.sizes)} trees, "
            f"made with {min(consensus.sizes):,} to {max(consensus.sizes):,} features."
            if consensus
            else "",
            "The maps are the principal components of the z-scores, and classical scaling of the distances.",
            f"Zeta [craig2009] used slices of {result.zeta.slice_words:,} words." if result.zeta else "",
        ],
    )


def _answer(result: Exploration, features: str) -> str:
    if (agreement := result.agreement) is None or not agreement.tested:
        return f"This is how {len(result):,} texts group by their {features}."
    tested = f"{agreement.tested:,} texts{' that could be tested' * (agreement.tested < len(result))}"
    return (
        f"For {agreement.matched:,} of the {tested}, the nearest text from another work has the same "
        f"{shortened(str(result.colour))}."
    )


def _names(result: Exploration, *, with_author: bool) -> list[str]:
    """In a long Author_Title, the author gives way first."""
    names = []
    for name, author in zip(result.labels, result.columns.get("author") or [None] * len(result), strict=True):
        if author and name.startswith(f"{author}_"):
            title = name[len(author) + 1 :]
            if not with_author:
                name = title
            elif len(name) > MOST_LETTERS and len(author) > _AUTHOR_LETTERS + 1:
                name = f"{author[:_AUTHOR_LETTERS]}…_{title}"
        names.append(name)
    return names


def _key(result: Exploration) -> str:
    return f" Colour and shape show the {result.colour}." * bool(result.colour)


def _trees(result: Exploration, groups: Groups, features: str) -> Iterator[Block]:
    key = _key(result) + " The texts are too many to name." * (len(result) > MOST_LEAVES)
    nearest = "The table of nearest neighbours, below, lists the closest texts."
    names = _names(result, with_author=True)
    children, heights = result.linkage[:, :2].astype(int).tolist(), result.linkage[:, 2].tolist()
    yield Chart(
        "dendrogram",
        f"Dendrogram from the {features}: the further right two texts join, the more alike they are.{key}",
        f"Dendrogram of {len(result):,} texts. {nearest}",
        tree(names, groups, children, heights, measure=f"height ({DISTANCES[result.distance]})"),
    )
    if consensus := result.consensus:
        count, branches = len(result), consensus.branches
        levels = [0.0] * count
        for branch in branches:
            levels.append(1 + max(levels[child] for child in branch.children))
        notes = {node: f"{100 * branch.support:.0f}" for node, branch in enumerate(branches[:-1], count)}
        yield Chart(
            "consensus",
            f"Consensus of {len(consensus.sizes)} trees. A number is the percentage of them that have that group; the "
            f"lengths of the branches mean nothing.{key}",
            f"Consensus tree with {len(notes):,} groups, "
            f"{sum(one.support == 1 for one in branches[:-1]):,} of them in every tree.",
            tree(names, groups, [branch.children for branch in branches], levels[count:], notes=notes),
        )


def _axis_names(projection: Projection, name: str) -> list[str]:
    return [f"{name} {at} ({share(part, 1)})" for at, part in enumerate(projection.variance[:2], 1)]


def _maps(result: Exploration, groups: Groups) -> Iterator[Block]:
    pca, components = result.pca, _axis_names(result.pca, "component")
    names = _names(result, with_author=result.colour != "author" or not groups.has_all)
    maps = (("pca", "Principal components", pca, components), ("mds", "Multidimensional scaling", result.mds, None))
    for name, title, projection, axes in maps:
        held = f"The two axes hold {share(min(sum(projection.variance[:2]), 1))} of the variation."
        yield Chart(
            name,
            f"{title}: texts that lie close are alike. {held}{_key(result)}",
            f"{title} of {len(result):,} texts. {held}",
            text_map(names, groups, projection.scores, axes or _axis_names(projection, "dimension")),
        )
        if (loadings := projection.loadings) is not None:
            order = loadings[:, 0].argsort()
            ends = (listed(f"“{result.features[at]}”" for at in end) for end in (order[:5], order[:-6:-1]))
            yield Chart(
                "loadings",
                f"Loadings: texts on one side of the plot above use more of the {result.feature_kind} "
                "on that side here.",
                "Loadings. The first component runs from {} to {}.".format(*ends),
                loadings_map(result.features, loadings, components),
            )


def _zeta(zeta: Zeta) -> Iterator[Block]:
    first, second = shortened(zeta.first, 30), shortened(zeta.second, 30)
    markers = [*zeta.preferred[:_MARKERS], *zeta.avoided[:_MARKERS][::-1]]
    sides = f"← {label(second, 18)} · Zeta · {label(first, 18)} →"
    if not markers:
        yield f"No word clearly separates {first} from {second}."
        return
    yield Chart(
        "zeta",
        f"Zeta: the words that {first} (+) and {second} (−) favour, from {zeta.slices[0]:,} and {zeta.slices[1]:,} "
        f"slices of {zeta.slice_words:,} words. Names and subject words tell of the works, not of a style.",
        f"Zeta. {first} favours {listed(one.word for one in zeta.preferred[:5]) or 'no word'}; {second} favours "
        f"{listed(one.word for one in zeta.avoided[:5]) or 'no word'}.",
        bars([(one.word, one.zeta, signed(one.zeta)) for one in markers], sides),
    )
    rows = ((word, signed(value), *map(share, shares)) for word, value, *shares in markers)
    yield Table("The share of each side's slices that have the word.", ("Word", "Zeta", first, second), rows)


def _neighbours(result: Exploration) -> Table:
    shown = result.neighbours[:, :2]
    rows = (
        (name, *(cell for other in near for cell in (result.labels[other], decimal(result.distances[at, other]))))
        for at, (name, near) in enumerate(zip(result.labels, shown, strict=True))
    )
    header = ("Text", "Nearest", "Distance", "Next", "Distance")[: 1 + 2 * shown.shape[1]]
    return Table(f"By {DISTANCES[result.distance]}.", header, rows, len(result))
