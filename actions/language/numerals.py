"""Numbers as people write and say them: counts, ordinals and shares."""

import re

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_VALUES = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
    **{"once": 1, "single": 1, "twice": 2, "couple": 2, "pair": 2, "thrice": 3, "dozen": 12},
}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6}
_RANKS = {word: value for value, word in enumerate(_ORDINALS.split(), start=1)}
_PARTS = {"half": 2, "quarter": 4, **{word: n for word, n in _RANKS.items() if n > 2}}
_WORD = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d*\.\d+|\d+(?:st|nd|rd|th)?|[a-z]+|[%/]")


def is_numeral(word: str) -> bool:
    return word[0].isdecimal() or word in _VALUES or word in _SCALES or word in _RANKS


def numbers_in(text: str) -> list[float]:
    """Each number of a text, in order. Ordinals count: "the third" is 3."""
    found: list[float] = []
    last = ""
    for word in _WORD.findall(text.casefold()):
        value = _VALUES.get(word, _RANKS.get(word))
        if word[-1].isdecimal() or word[0].isdecimal():
            found.append(float(word.rstrip("stndrh").replace(",", "")[:15]))
        elif word in _SCALES:
            found.append((found.pop() if last and is_numeral(last) else 1) * _SCALES[word])
        elif value is not None and (last in _SCALES or (last in _TENS.split() and value < 10)):
            found[-1] += value
        elif value is not None:
            found.append(value)
        last = last if word == "and" and last in _SCALES else word
    return found


def count_in(text: str) -> int | None:
    """The one whole number that a text names, if it names just one."""
    numbers = list(set(numbers_in(text)))
    if re.search(r"(?i)half an? dozen", text):
        return 6
    whole = len(numbers) == 1 and numbers[0] % 1 == 0 and not re.search(r"(?i)-\d|minus|half", text)
    return int(numbers[0]) if whole else None


def share_in(text: str) -> float | None:
    """A chance: "30%", "0.3", "a third", "two fifths", "one time in five", "every other move"."""
    text = re.sub(r"(?<=\d),(?=\d)", ".", text.casefold())
    text = re.sub(r"(?:zero |nought )?point (\w+)", lambda m: f"0.{count_in(m[1])}", text)
    numbers = numbers_in(text)
    part = re.search(rf"\b({'|'.join(_PARTS)})s?\b", text)
    if re.search(r"fifty.fifty|50.50|every (?:other|second)|coin", text):
        return 0.5
    if re.search(r"%|per ?cent", text) and len(numbers) == 1:
        return numbers[0] / 100
    if re.search(r"\b(?:in|on|of|from|every|per)\b|/", text) and len(numbers) == 2 and not part:
        return numbers[0] / numbers[1] if numbers[1] else None
    if part:
        times = numbers_in(text[: part.start()])
        return (times[0] if times else 1) / _PARTS[part[1]]
    if len(numbers) == 1 and "every" in text:
        return 1 / numbers[0] if numbers[0] else None
    if len(numbers) == 1:
        return numbers[0] if numbers[0] <= 1 else numbers[0] / 100
    return None
