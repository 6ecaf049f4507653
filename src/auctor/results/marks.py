"""How auctor knows its own reports and figures, which it may replace and must not take for texts."""

FIGURE_MARK = "auctor figure"


def is_report(data: bytes) -> bool:
    return b'<meta name="generator" content="auctor ' in data[:500]


def is_figure(data: bytes) -> bool:
    return FIGURE_MARK.encode() in data
