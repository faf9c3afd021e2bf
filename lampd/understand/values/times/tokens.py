"""Cuts the words of a time into tokens.

Each kind of token is one letter, so that the shapes of a time are regular expressions.
"""

import math
import re
from typing import NamedTuple

from text_to_num import alpha2digit

from lampd.understand.time_values import SUN_WORDS
from lampd.words import number_of, request_words

MINUTE_S = 60
HOUR_S = 3600
DAY_S = 86_400
_MOST_WORDS = 80

_DAY_NAMES = (
    "mon(?:day)?", "tue(?:s|sday)?", "wed(?:s|nesday)?", "thu(?:r|rs|rsday)?", "fri(?:day)?",
    "sat(?:urday)?", "sun(?:day)?",
)  # fmt: skip
_LATE = "(?:afternoon|arvo|evening)"
_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_ORDINAL = r"(?:[23]0 )?(?:first|second|third|(?:four|fif|six|seven|eigh|nin|\w+(?:en|lf|tie))th)"
_AFTER_A_MONTH = "|".join(f"(?<={name} )" for name in _MONTHS.split("|") if name != "may")
_SUN = f"(?:{'|'.join(SUN_WORDS.values())})"
_SHORTLY = r"just|shortly|soon|a (?:little )?(?:bit|little|while)"
_THAT = r"(?: (?:of )?(?:that|it|then|this|he|she|they|we|(?:my )?usual)\b[a-z ]*?)?(?= ,|$)"

# The first that fits is taken. A day's value is its marks: weekdays from 0, and words.
_KINDS: tuple[tuple[str, float | str, str], ...] = (
    ("J", "", rf"(?:{_SHORTLY})(?= (?:before|after) {_SUN})"),
    ("U", "", r"between now and|^from now (?:to|until|till)"),
    # These ask for no time at all.
    ("_", "", r"(?:right |starting |just )?(?<!from )now|straight away|immediately|at once"),
    ("_", "", r"for (?:a (?:little )?(?:bit|while|moment|sec)|now)|(?<=day )including \w+"),
    ("_", "", r"for the (?:rest of the )?(?:night|evening|day)(?! after)|some(?= \d)|of the month"),
    ("_", "", r"all (?:night|evening|day)(?: long)?|overnight|for the time being|from now on"),
    ("R", "", r"(?:every|each) (?:other|second|2nd|third)|alternat\w+|monthly|\w+nightly"),
    ("R", "", r"(?:every|each) (?:month|year|first)"),
    ("d", "w0 every", r"all this week|(?:the )?rest of (?:the|this) week(?! end)"),
    ("d", "w1 every", r"all (?:of )?next week(?! end)"),
    ("d", "w0", r"this week(?! end)"),
    ("d", "w1", r"next week(?! end)"),
    ("d", "#", rf"\d\d?(?:st|nd|rd|th)|the {_ORDINAL}(?= (?:of|at|to|till|until|,) |$)"),
    ("d", "#", rf"(?:{_AFTER_A_MONTH}){_ORDINAL}"),
    *(("d", f"m{at}", name) for at, name in enumerate(_MONTHS.split("|"), 1) if name != "may"),
    ("d", "m5", r"(?<=of )may|may(?= the| \d)"),
    ("d", "m12 #25", r"(?:christmas|xmas) (?:day|morning)"),
    ("D", "", r"christmas|xmas|easter|new years?|(?:next|this|last) (?:month|year)|holidays?"),
    ("N", 7, r"(?:(?<=till )|(?<=until ))(?:the |its? )?morning"),
    ("?", "", r"(?:in|after) a (?:little )?(?:bit|while|moment|mo|sec|tick|jiffy)"),
    ("?", "", r"shortly|soon|sometime|at some point|eventually"),
    ("s", "", r"slow(?:ly|er)?|gradual(?:ly)?|gent(?:ly|le)|smoothly|bit by bit|little by little"),
    *(("S", event, words) for event, words in SUN_WORDS.items()),
    ("b", "", rf"(?:ahead of|prior to)(?= {_SUN})"),
    ("d", "+2", r"(?:the )?day after tomorrow|overtomorrow"),
    ("d", "+1", r"tomm?orr?ows?|tmrw?"),
    ("d", "+0", r"todays?"),
    ("d", "+0 am", r"this mornings?"),
    ("d", "+0 pm", rf"this {_LATE}s?"),
    ("d", "+0 night", r"toni(?:ght|te)s?"),
    ("d", "every", r"(?:every|each) (?:single )?(?:day(?: of the week)?|week)|everyday|daily"),
    ("d", "every", r"all (?:the )?days"),
    ("d", "every 0 1 2 3 4", r"the days of (?:work|week|school)"),
    ("%", "", r"the days?|day (?:after|before)"),
    ("d", "every", r"all week|7 days a week|weekly|repeating|recurring"),
    ("d", "every", r"once a (?:day|week)|the whole week"),
    ("d", "every am", r"(?:in the )?mornings"),
    ("d", "every pm", rf"(?:in the )?{_LATE}s"),
    ("d", "every night", r"nightly|nights"),
    ("d", "every 6 0 1 2 3 night", r"(?:school|work) nights?"),
    ("d", "every 0 1 2 3 4 am", r"(?:school|work) mornings?"),
    ("d", "every 0 1 2 3 4 night", r"week ?nights?"),
    ("d", "every 0 1 2 3 4", r"(?:week|work|working|school|business) ?days?"),
    ("d", "every 0 1 2 3 4", r"(?:during|in) the (?:work |working )?week"),
    ("d", "once 5 6", r"(?:this|next) week ?end"),
    ("d", "every 5 6", r"week ?ends?"),
    ("d", "am", r"(?:(?:in|of) (?:the )?)?mornin[g]?|in the am"),
    ("d", "pm", rf"(?:(?:in|of) (?:the )?)?{_LATE}|in the pm|lunch ?time"),
    ("d", "night", r"(?:at |in the )?night"),
    *(("d", str(day), name) for day, name in enumerate(_DAY_NAMES)),
    *(("d", f"every {day}", f"{name}s") for day, name in enumerate(_DAY_NAMES)),
    ("j", "only", r"only|once(?! it)|this time"),
    ("j", "extra", r"too$|also|as well"),
    ("j", "once", rf"(?:just(?: for| on)?|this|next|coming)(?= (?:{'|'.join(_DAY_NAMES)})\b)"),
    ("E", "", r"every|each"),
    ("e", "", r"except(?: for)?|but not|but|not|apart from|other than|excluding|bar|besides|never"),
    ("N", 12, r"(?:12 )?(?:noon|mid ?day)"),
    ("N", 0, r"(?:12 )?mid ?night"),
    ("M", "am", r"am|a (?:, )?m"),
    ("M", "pm", r"pm|p (?:, )?m"),
    ("D", "", r"\w{3,}days?"),  # one that we do not know
    ("O", "", r"(?:o ?)?clock|sharp|on the dot"),
    ("k", 6, r"half (?:a )?dozen"),
    ("k", 12, r"dozen"),
    ("k", 2, r"couple(?: of)?|coupla"),
    ("F", "", r"^4(?= \d+ minutes\b| \d+:)"),  # a recogniser's "for"
    ("k", math.nan, r"few|several|umpteen|some|many|lots of"),
    ("f", 0.75, r"3 quarters?|3/4"),
    ("f", 0.5, r"half|1/2"),
    ("f", 0.25, r"(?:1 )?quarter|1/4"),
    ("f", 1 / 3, r"1/3|(?:1 )?third(?= of)"),
    ("f", 2 / 3, r"2/3|2 thirds"),
    ("u", 0.001, r"ms|milliseconds?"),
    ("u", 1, r"s|secs?|seconds?"),
    ("u", MINUTE_S, r"mn?|mins?|minu(?:te|et|ite|t)s?"),
    ("u", HOUR_S, r"h|hrs?|hours?|(?<=an )our"),
    ("u", DAY_S, r"days?"),
    ("u", 7 * DAY_S, r"weeks?"),
    ("u", 14 * DAY_S, r"fortnight"),
    ("u", 30 * DAY_S, r"months?"),
    ("u", 365 * DAY_S, r"years?"),
    ("V", "", r"(?:over|in) (?:the|a) (?:course|space|span|period) of"),
    ("V", "", r"over|across|within|during|throughout|taking"),
    # The number of these is the way in which they lead from another time.
    ("H", 0, r"from now|later on"),
    ("H", 1, rf"later(?! than)|longer|afterwards|(?<=[a-z] )(?<!quarter )after(?! {_SUN}){_THAT}"),
    ("H", -1, r"earlier|early|sooner|shorter|beforehand|in advance"),
    ("H", -1, rf"(?<=[a-z] )(?<!quarter )(?:before|ahead)(?! {_SUN}){_THAT}"),
    # As those with another first language say "at".
    ("A", "", rf"in(?= [\d:]+ (?:[ap]m|o ?clock|(?:in|of) (?:the )?(?:morning|{_LATE}))\b)"),
    ("I", "", r"in"),
    ("F", "", r"for|lasting"),
    ("A", "", r"(?:starting |beginning )?at|no later than"),
    ("A", "", r"(?:when|once) (?:its|it is|is|it gets to|it hits)(?= \d| noon| mid)"),
    ("U", "", r"(?:up )?(?:until|untill|till|til)|up to"),
    ("B", "", r"(?:starting|beginning)(?: from)?|from|between"),
    ("p", "", r"past|passed|after"),
    ("b", "", r"(?:through|thru)(?: to)?|too?|before"),
    ("a", "", r"an?"),
    ("&", "", r"and|(?<=day )or|(?<=morrow )or"),
    ("o", "", r"of"),
    ("z", "", r"oh?"),
    ("-", "", r"minus|negative"),
    (",", "", r","),
    ("%", "", r"percent|if|unless|when|while|or(?! so)"),
    ("_", "", r"the|on|by|about|around|roughly|approximately|exactly|precisely|like|just|maybe"),
    ("_", "", r"or so|ish|long|time|more|extra|additional|further|another|next|whole|full|this"),
    ("_", "", r"please|thanks|thank you|um+|uh+|er+m?|say|very|really|single|ok|okay|lamp|wait"),
)
_TOKEN = re.compile("(?:" + "|".join(f"({words})" for _, _, words in _KINDS) + r"|(\S+))(?: |$)")
_COLONS = re.compile(r"[0-9]{1,4}(?::[0-9]{1,4}){1,2}")
_POSSESSIVE = re.compile(r"(?<=[a-z]{3})['’]s\b", re.IGNORECASE)


class Token(NamedTuple):
    letter: str
    """Besides those of the table, "n" is a number, "c" one with colons and "." any other word."""
    words: str
    number: float = 0
    meaning: str = ""


def tokens_of(text: str) -> list[Token]:
    """The tokens that matter. Words such as "about" and "please" are left out."""
    # "Friday's" is one day, where "Fridays" is every week.
    words = request_words(_POSSESSIVE.sub("", text))
    if len(words) > _MOST_WORDS:
        return [Token("%", text)]
    found = [_token(match) for match in _TOKEN.finditer(" ".join(words))]
    for at, token in enumerate(found[1:], 1):
        if token.letter == "." and found[at - 1].words == "on":  # a day that we do not know
            found[at] = token._replace(letter="%")
    return [token for token in found if token.letter != "_"]


def letters_of(tokens: list[Token]) -> str:
    return "".join(token.letter for token in tokens)


def _token(match: re.Match[str]) -> Token:
    words, place = match[0].strip(), (match.lastindex or 0) - 1
    if place < len(_KINDS):
        letter, value, _ = _KINDS[place]
        if value == "#":  # a day of the month, which may be in two parts: "20 first"
            value += str(sum(map(int, re.findall("[0-9]+", alpha2digit(words, "en", 0)))))
        if isinstance(value, str):
            return Token(letter, words, meaning=value)
        return Token(letter, words, value)
    if (number := number_of(words)) is not None:
        return Token("-" if number < 0 else "n", words, number)
    return Token("c" if _COLONS.fullmatch(words) else ".", words)
