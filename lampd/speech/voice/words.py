"""Rewrites a reply so that a voice reads it well, and cuts it into pieces to speak in turn."""

import re
import textwrap
import unicodedata

# The voice starts once the first piece is made, so that one is kept short.
_FIRST_PIECE_CHARS = 32
_PIECE_CHARS = 160
_LEAST_PIECE_CHARS = 8

_SMALL = (
    *("twelve", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = {2: "twenty", 3: "thirty", 4: "forty", 5: "fifty"}
_CLOCK = re.compile(
    r"(?<![\w:.])([01]?\d|2[0-3]):([0-5]\d)(?![\d:])(?: ?([ap])(?:\.m\.|m\b))?", re.IGNORECASE
)
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_DATE = re.compile(rf"\b(?:the )?([12]?\d|3[01]) ({_MONTHS})\b")
_REWRITES = (
    (r"\b[a-z]+://[^\s`\"]*[^\s`\".,;)]", "its address"),
    (r"#[0-9a-fA-F]{6}\b", "that colour"),
    (r"\b(?:LAMPD_)?([A-Z]+(?:_[A-Z]+)+|(?<=LAMPD_)[A-Z]+)\b", lambda name: name[1].lower()),
    (r"\blampd\b", "lamp D"),
    (r"\b([Ll])earnt\b", r"\1earned"),  # an American voice makes "learnt" hard to catch
    (r" ?%", " percent"),
    (r" ?°", " degrees"),
    (r"(?<=\d) ?K\b", " kelvin"),
    (r"\b1 s\b", "1 second"),
    (r"(?<=\d) s\b", " seconds"),
    (r"(?<![\w-])[-−](?=\d)", "minus "),
    (r" ?& ?", " and "),
    (r" ?\(([^()]*)\)", r", \1,"),
    (r"…|\.\.\.", "."),
    (r"[`\"“”]", ""),
    (r"[_*#<>\[\]{}|\\^~()\s]+", " "),
    (r" ?,(?: ?,)* ?(?=[.;:?!]|$)|(?<=,) ?,| (?=[.,;:?!](?: |$))", ""),
    (r"\.\.+", "."),
)
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<![ap]\.m\.) |(?<=[ap]\.m\.) (?=[A-Z])")
_CLAUSE_END = re.compile(r"(?<=[,;:]) | (?=(?:and|or|but|with|for|until|so|on) )")


def for_the_voice(text: str) -> str:
    """Spells out times, signs and units, and drops what only the eye needs."""
    text = _DATE.sub(_date, _CLOCK.sub(_clock, text))
    for pattern, spoken in _REWRITES:
        text = re.sub(pattern, spoken, text)
    kept = "".join(sign for sign in text if unicodedata.category(sign)[0] != "C")
    # Piper would read out the name of every emoji.
    return " ".join("".join(s for s in kept if unicodedata.category(s) != "So").split())


def pieces_of(text: str) -> list[str]:
    """Cuts at the ends of sentences, and cuts a long first sentence at a clause as well."""
    first, *others = _SENTENCE_END.split(text)
    cut = len(first) > _FIRST_PIECE_CHARS and _CLAUSE_END.search(first, _LEAST_PIECE_CHARS)
    if cut and len(first) - cut.end() >= _LEAST_PIECE_CHARS:
        head = first[: cut.start()]
        first, others = head + "," * head[-1].isalnum(), [first[cut.end() :], *others]
    lines = (line for piece in (first, *others) for line in textwrap.wrap(piece, _PIECE_CHARS))
    return [line for line in lines if any(map(str.isalnum, line))]


def _clock(time: re.Match[str]) -> str:
    hour, minute = int(time[1]), int(time[2])
    half = time[3].lower() if time[3] else "ap"[hour >= 12]
    if hour % 12 == minute == 0:
        said = "midnight" if half == "a" else "noon"
        ends_sentence = time[0].endswith(".") and re.match(r"$| [A-Z]", time.string[time.end() :])
        return said + "." * bool(ends_sentence)
    tens, ones = divmod(minute, 10)
    if minute < 20:
        minutes = f"{'oh ' * (minute < 10)}{_SMALL[minute]} " if minute else ""
    else:
        minutes = f"{_TENS[tens]}-{_SMALL[ones]} " if ones else f"{_TENS[tens]} "
    return f"{_SMALL[hour % 12]} {minutes}{half}.m."


def _date(date: re.Match[str]) -> str:
    day = int(date[1])
    ending = "th" if day // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return f"the {day}{ending} of {date[2]}"
