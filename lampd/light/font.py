"""lampd's own font: capitals, digits and punctuation, five rows tall."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

ROWS = 5

Glyphs = NDArray[np.bool_]

_SHEET = r"""
A    B    C    D    E    F    G    H    I    J    K    L    M
.#.  ##.  .##  ##.  ###  ###  .##  #.#  ###  ..#  #.#  #..  #.#
#.#  #.#  #..  #.#  #..  #..  #..  #.#  .#.  ..#  #.#  #..  ###
###  ##.  #..  #.#  ##.  ##.  #.#  ###  .#.  ..#  ##.  #..  ###
#.#  #.#  #..  #.#  #..  #..  #.#  #.#  .#.  #.#  #.#  #..  #.#
#.#  ##.  .##  ##.  ###  #..  .##  #.#  ###  .#.  #.#  ###  #.#

N    O    P    Q    R    S    T    U    V    W    X    Y    Z
###  .#.  ##.  .#.  ##.  .##  ###  #.#  #.#  #.#  #.#  #.#  ###
#.#  #.#  #.#  #.#  #.#  #..  .#.  #.#  #.#  #.#  #.#  #.#  ..#
#.#  #.#  ##.  #.#  ##.  .#.  .#.  #.#  #.#  ###  .#.  .#.  .#.
#.#  #.#  #..  ##.  #.#  ..#  .#.  #.#  #.#  ###  #.#  .#.  #..
#.#  .#.  #..  .##  #.#  ##.  .#.  ###  .#.  #.#  #.#  .#.  ###

0    1    2    3    4    5    6    7    8    9
###  .#.  ###  ###  #.#  ###  ###  ###  ###  ###
#.#  ##.  ..#  ..#  #.#  #..  #..  ..#  #.#  #.#
#.#  .#.  ###  .##  ###  ###  ###  .#.  ###  ###
#.#  .#.  #..  ..#  ..#  ..#  #.#  .#.  #.#  ..#
###  ###  ###  ###  ..#  ###  ###  .#.  ###  ###

+    -    :  .  !  ,   ;   ?    '  "    (   )   [   ]   /    \    _    =
...  ...  .  .  #  ..  ..  ##.  #  #.#  .#  #.  ##  ##  ..#  #..  ...  ...
.#.  ...  #  .  #  ..  .#  ..#  #  #.#  #.  .#  #.  .#  ..#  #..  ...  ###
###  ###  .  .  #  ..  ..  .#.  .  ...  #.  .#  #.  .#  .#.  .#.  ...  ...
.#.  ...  #  .  .  .#  .#  ...  .  ...  #.  .#  #.  .#  #..  ..#  ...  ###
...  ...  .  #  #  #.  #.  .#.  .  ...  .#  #.  ##  ##  #..  ..#  ###  ...

<    >    *    %    °   ^    |  ~     #      &     @     $    £    €     ♥
..#  #..  ...  #.#  ##  .#.  #  ....  .#.#.  .#..  .##.  .##  .##  ..##  .#.#.
.#.  .#.  #.#  ..#  ##  #.#  #  .#.#  #####  #.#.  #..#  ##.  .#.  .#..  #####
#..  ..#  .#.  .#.  ..  ...  #  #.#.  .#.#.  .#..  #.##  .#.  ###  ###.  #####
.#.  .#.  #.#  #..  ..  ...  #  ....  #####  #.#.  #...  .##  .#.  .#..  .###.
..#  #..  ...  #.#  ..  ...  #  ....  .#.#.  .#.#  .##.  ##.  ###  ..##  ..#..
"""

_LOOKALIKES = str.maketrans("‘’“”–—−×❤ØŁ", "''\"\"---X♥OL")


def _read_sheet() -> dict[str, Glyphs]:
    glyphs = {" ": np.zeros((ROWS, 2), dtype=bool)}
    for block in _SHEET.strip().split("\n\n"):
        for character, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            glyphs[character] = np.array([[dot == "#" for dot in row] for row in rows])
    return glyphs


_GLYPHS = _read_sheet()
_BLANK_COLUMN = np.zeros((ROWS, 1), dtype=bool)


def typeset(text: str, zoom: int = 1) -> Glyphs:
    """Returns the text as a bitmap of one line. A character with no glyph leaves two columns."""
    columns = [np.zeros((ROWS, 0), dtype=bool)]
    for character in unicodedata.normalize("NFKD", text).upper().translate(_LOOKALIKES):
        if unicodedata.category(character) != "Mn":  # there is no room for accents
            columns += [_GLYPHS.get(character, _BLANK_COLUMN), _BLANK_COLUMN]
    return np.hstack(columns).repeat(zoom, axis=0).repeat(zoom, axis=1)


def width_of(text: str, zoom: int = 1) -> int:
    """Returns the text's width in columns, without the gap that follows the last glyph."""
    return max(0, typeset(text, zoom).shape[1] - zoom)


def can_show(text: str) -> bool:
    """Whether every letter and digit has a glyph, and there is something to see."""
    signs = unicodedata.normalize("NFKD", text).upper().translate(_LOOKALIKES)
    return typeset(text).any().item() and all(c in _GLYPHS for c in signs if c.isalnum())
