"""The words for the cells of a grid: "2,1", "the top left corner", "the second row"."""

import re
from itertools import product

from actions.language.matching import content_words, plain_words
from actions.language.numerals import is_numeral, numbers_in

Cell = tuple[int, int]

DIRECTIONS = {
    **dict.fromkeys(("north", "up", "above"), (0, -1)),
    **dict.fromkeys(("south", "down", "below"), (0, 1)),
    **dict.fromkeys(("west", "left"), (-1, 0)),
    **dict.fromkeys(("east", "right"), (1, 0)),
}
# For x and then y: the words for its low end, its high end, and a line of cells across it.
_AXES = (
    (r"\b(?:left|west|[ns]w\b)", r"\b(?:right|east|[ns]e\b)", r"col(?:umn)?s?|x"),
    (
        r"\b(?:top|upper|north|highest|n[we]\b)",
        r"\b(?:bottom|lower|lowest|south|s[we]\b)",
        r"rows?|lines?|y",
    ),
)
_KNOWN = re.compile(
    r"(?:left|right|west|east|top|upper|north|bottom|lower|south|[ns][we]|highest|lowest|middle|most"
    r"|col|column|row|line|x|y|corner|edge|side|border|rim|perimeter|outer|inner|interior|half"
    r"|last|far|hand|along|part|end|equal|ern|way)+"
)


def cell_in(text: str) -> Cell | None:
    """Two numbers are x and y, unless they are called a row and a column."""
    words = " ".join(plain_words(re.sub(r"(?<=\d)(?:st|nd|rd|th)", "", text)))
    numbers = [int(n) for word in words.split() if is_numeral(word) for n in numbers_in(word)]
    if len(numbers) != 2 or re.search(r"(?i)first|second|third|th\b|\d(?:st|nd|rd)", text):
        return None
    row, column = (re.search(rf"\b(?:{line})\b", words) for *_, line in reversed(_AXES))
    if row and column and row.start() < column.start():
        numbers.reverse()
    return numbers[0], numbers[1]


def region_in(text: str, width: int, height: int) -> list[Cell]:
    """Empty unless every word is understood."""
    text = re.sub(r"\bup(?= (?:left|right))|(?<=left )up\b|(?<=right )up\b", "top", text)
    text = re.sub(r"\bdown(?= (?:left|right))|(?<=left )down\b|(?<=right )down\b", "bottom", text)
    text = re.sub(r"\b(north|south|top|bottom)(?=west|east|left|right)", r"\1 ", text)
    text = (
        re.sub(r"(?<=\d) (?=(?:st|nd|rd|th)\b)", "", text)
        .replace("centre", "middle")
        .replace("center", "middle")
    )
    text = re.sub(
        r"\b\w+(?= (?:squares|cells|tiles|corners|spots|positions)\b)",
        lambda m: "" if is_numeral(m[0]) else m[0],
        text,
    )
    words = content_words(re.sub(r"(?<=\d)(?:st|nd|rd|th)", "", text))
    if not words or not all(is_numeral(word) or _KNOWN.fullmatch(word) for word in words):
        return []
    lines = [_lines(text, size, *axis) for size, axis in zip((width, height), _AXES, strict=True)]
    if any(map(is_numeral, words)) and not re.search(r"\b(?:rows?|col\w*|lines?|x|y)\b", text):
        return []
    xs, ys = lines
    if "corner" in words:
        xs, ys = xs or [0, width - 1], ys or [0, height - 1]
    elif "middle" in words and not re.search(r"middle (?:row|col|line)", text):
        xs, ys = xs or _middle(width), ys or _middle(height)
    elif xs is None and ys is None:
        if words & {"inner", "interior"}:
            return list(product(range(1, width - 1), range(1, height - 1)))
        if not words & {"edge", "border", "rim", "perimeter", "side"}:
            return []
        across, down = (
            product(range(width), (0, height - 1)),
            product((0, width - 1), range(height)),
        )
        return list(dict.fromkeys([*across, *down]))
    xs, ys = list(range(width)) if xs is None else xs, list(range(height)) if ys is None else ys
    return list(dict.fromkeys((x, y) for y in ys for x in xs if 0 <= x < width and 0 <= y < height))


def _lines(text: str, size: int, low: str, high: str, line: str) -> list[int] | None:
    """The columns, or the rows, that the words pick out. None if they say nothing of that axis."""
    # "Row 2" counts from 0, as the pictures do, and "the second row" from 1.
    if (
        found := re.search(rf"\b(?:{line}) (?:number |equals |is |[xy] )?(\w+)", text)
    ) and is_numeral(found[1]):
        return [int(numbers_in(found[1])[0])]
    if found := re.search(rf"(\w+) (?:(?:to |from )?(last) )?(?:{line})\b", text):
        if is_numeral(found[1]):
            number = int(numbers_in(found[1])[0])
            if found[0].endswith("s"):  # "the top two rows"
                return list(
                    range(size - number, size) if re.search(f"{high}|last", text) else range(number)
                )
            return [size - number if found[2] or re.search(high, text) else number - 1]
        if found[1] in ("last", "middle") or found[2]:
            return _middle(size) if found[1] == "middle" else [size - 1]
    reach = size // 2 if "half" in text else 1
    if re.search(low, text):
        return list(range(reach))
    return list(range(size - reach, size)) if re.search(high, text) else None


def _middle(size: int) -> list[int]:
    return sorted({(size - 1) // 2, size // 2})
