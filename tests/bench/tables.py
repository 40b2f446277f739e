"""Markdown tables."""

from collections.abc import Sequence


def figure(value: float) -> str:
    """Three significant digits, and no exponent."""
    return (
        f"{value:.0f}"
        if value >= 999.5
        else f"{float(f'{value:.3g}'):.10f}".rstrip("0").rstrip(".")
    )


def table(heading: Sequence[str], rows: Sequence[Sequence[str]], text_columns: int) -> str:
    """The first `text_columns` columns are aligned left and the others right."""
    widths = [max(len(row[n]) for row in [heading, *rows]) for n in range(len(heading))]

    def line(cells: Sequence[str]) -> str:
        padded = (
            cell.ljust(width) if n < text_columns else cell.rjust(width)
            for n, (cell, width) in enumerate(zip(cells, widths, strict=True))
        )
        return "| " + " | ".join(padded) + " |\n"

    rule = [
        "-" * (width - 1) + ("-" if n < text_columns else ":") for n, width in enumerate(widths)
    ]
    return "".join(line(cells) for cells in [heading, rule, *rows])
