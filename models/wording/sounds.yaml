# How words sound, and which sounds are taken for each other. A sound is one letter:
#   i beat  I bit  e bait  E bet  A bat  a father  c bought  o boat  U book  u boot  V but  @ about
#   Y bite  W bout  O boy  C chip  J jam  S ship  Z vision  T thin  D this  N sing  y yes
# The other consonants are as they are written. Unlike sounds are 1 apart.

# Where each vowel lies: how far back, how open, and which way it glides.
vowels:
  i: [0, 0, 0]
  I: [0.2, 0.25, 0]
  e: [0.05, 0.4, 0.2]
  E: [0.2, 0.6, 0]
  A: [0.25, 0.9, 0]
  a: [0.7, 1, 0]
  c: [0.9, 0.75, 0]
  o: [0.9, 0.5, -0.2]
  U: [0.8, 0.25, 0]
  u: [0.9, 0, -0.1]
  V: [0.55, 0.7, 0]
  "@": [0.45, 0.45, 0]
  Y: [0.4, 0.85, 0.45]
  W: [0.6, 0.9, -0.4]
  O: [0.8, 0.55, 0.5]
# How far apart any two of a group are. The nearest that applies counts.
alike:
  0.25: [pb, td, kg, fv, sz, SZ, CJ, TD, mn, nN, fT]
  0.4: [ptk, bdg, vD, bv, dD, sS, zZ, SC, ZJ, mN, sT, lw, rw, uw, iy]
  0.55: [pbtdkg, tdCJ, fTsh, pf, lr, ln, lo, lU, zD, zd, tT, bm, dn, mw, vw, ph, kh, SZCJsz]
  0.75: [pbtdkgfvTDh, tdszTD, mnNlrwy, kgCJ, ld, lD, vm]
# What it costs to add or lose a sound.
faint:
  0.35: "@h"
  0.5: tdrwyID
  0.65: lszpbkgvfTnUVE
# Sounds of a kind, for a first rough comparison.
kinds: [pb, td, kg, fvTD, sz, SZCJ, mnN, l, r, w, hy, iIe, EAY, aVW@, coOUu]

# For words that the dictionary lacks: at each place, the first expression that matches.
spelling:
  - [tion|ssion, S@n]
  - [sion, Z@n]
  - [ture, C@r]
  - [eigh|ai|ay|ey(?=.), e]
  - [igh, Y]
  - [ough|augh|au|aw, c]
  - [t?ch, C]
  - [sh, S]
  - [th, T]
  - [ph, f]
  - [wh, w]
  - [^wr, r]
  - [^kn, n]
  - [ck, k]
  - [qu, kw]
  - [ng, N]
  - [dge|g(?=e$)|j, J]
  - ['c(?=[eiy])', s]
  - [c|q, k]
  - [x, ks]
  - [ee|ea|ie|ey$|(?<=..)y$|i$|i(?=o), i]
  - [oo|ew|ue|ui|u$, u]
  - [oa|oe|ow|o$, o]
  - [ou, W]
  - [oi|oy, O]
  - ['(?:[eiu]r|(?<=...)(?:ou?r|ar)$)(?!e$)', "@r"]
  - [ar, ar]
  - [or, cr]
  - ['(?<=[^aeiou])le$', "@l"]
  - ['a(?=[^aeiouwx](?:e[sdr]?|ing|or)$)', e]
  - ['[iy](?=[^aeiouwx](?:e[sdr]?|ing)$)|y(?=[^aeiou][aeiou])', Y]
  - ['o(?=[^aeiouwx](?:e[sdr]?|ing)$)', o]
  - ['u(?=[^aeiouwx](?:e[sdr]?|ing)$)', u]
  - ['(?<=..)e(?=[sd]?$)', ""]
  - [a$, "@"]
  - [a, A]
  - [e, E]
  - ['i|y(?![aeiou])', I]
  - [o, a]
  - [u, V]
