"""A dendrogram drawn with box characters, one text to a line and the root on the left."""

from collections.abc import Sequence

_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_BOXES = " ───│┘└┴│┐┌┬│┤├┼"


def draw(merges: Sequence[Sequence[float]], order: Sequence[int], width: int) -> list[str]:
    """The lines for the texts in `order`. A join is drawn at its height, but always left of those below it."""
    rows = {text: row for row, text in enumerate(order)}
    depths, top = dict.fromkeys(order, 0), merges[-1][2] or 1
    strokes: list[dict[int, int]] = [{} for _ in order]

    def stroke(row: int, depth: int, directions: int) -> None:
        strokes[row][depth] = strokes[row].get(depth, 0) | directions

    for node, (*children, height, _) in enumerate(merges, len(order)):
        upper, lower = sorted(map(int, children), key=rows.__getitem__)
        depth = depths[node] = max(round(width * height / top), depths[upper] + 1, depths[lower] + 1)
        for child in (upper, lower):
            for place in range(depths[child], depth):
                stroke(rows[child], place, _LEFT)
                stroke(rows[child], place + 1, _RIGHT)
        for row in range(rows[upper], rows[lower]):
            stroke(row, depth, _DOWN)
            stroke(row + 1, depth, _UP)
        rows[node] = (rows[upper] + rows[lower]) // 2
    return ["".join(_BOXES[line.get(depth, 0)] for depth in range(max(depths.values()), -1, -1)) for line in strokes]
