# Everyday colour names, on top of the CSS ones. Spaces do not matter.
colors:
  # CSS has these six at half strength. Said to a lamp, they are as bright as red is.
  green: "#00ff00"
  maroon: "#ff0028"
  navy: "#0018ff"
  olive: "#d0ff00"
  purple: "#a000ff"
  teal: "#00ffd8"

  # These are so pale in CSS that LEDs show them as white.
  lavender: "#b478ff"
  pink: "#ff78b4"
  plum: "#c83cc8"

  acid green: "#8ffe09"
  amber: "#ffbf00"
  amethyst: "#9955dd"
  apple green: "#76cd26"
  apricot: "#fbb070"
  army green: "#5b6b1e"
  aubergine: "#5a1250"
  auburn: "#a5381a"
  baby blue: "#89cff0"
  baby pink: "#ff9cc3"
  berry: "#a8145a"
  blood orange: "#f03c02"
  blood red: "#980002"
  blush: "#f4a0a8"
  bordeaux: "#800020"
  bottle green: "#046a38"
  brass: "#c8a032"
  brick red: "#b42814"
  bronze: "#b0701e"
  bubblegum pink: "#ff69b9"
  burgundy: "#800020"
  burnt orange: "#cc5500"
  butter yellow: "#fff082"
  butterscotch: "#e6a03c"
  buttercup: "#ffdc1e"
  canary yellow: "#ffef1e"
  caramel: "#c87a28"
  carmine: "#c8002d"
  celadon: "#96e1aa"
  cerise: "#de2070"
  cerulean: "#0480d1"
  champagne: "#f7dfb4"
  charcoal: "#3a4044"
  cherry red: "#e6022a"
  claret: "#8c0a32"
  cobalt: "#0047ab"
  coffee brown: "#8c5a28"
  copper: "#b87333"
  cornflower: "#6495ed"
  cranberry: "#b40a37"
  cream: "#fff1c8"
  dark purple: "#4b0a6b"
  dark yellow: "#9b870c"
  deep blue: "#0010b0"
  deep purple: "#4b0a8b"
  deep red: "#a00008"
  denim: "#2f5f9e"
  duck egg blue: "#b4ebe1"
  dusty rose: "#c8737d"
  eau de nil: "#a5e1b4"
  electric blue: "#0a6cff"
  eggshell: "#fff0d7"
  emerald: "#10b060"
  fern: "#4f9a3c"
  fuschia: "#ff00ff"
  garnet: "#8c0a23"
  ginger: "#dc6e1e"
  golden: "#ffd700"
  grass green: "#28dc0a"
  honey: "#f0aa28"
  gunmetal: "#4b5a69"
  hunter green: "#1e5a28"
  ice blue: "#b4e6ff"
  jade: "#00a86b"
  kelly green: "#14aa32"
  lemon: "#fff44f"
  light orange: "#ffb866"
  light purple: "#c9a0ff"
  light red: "#ff7f7f"
  lilac: "#d291ff"
  magnolia: "#fff0d2"
  mahogany: "#821e0a"
  marigold: "#ffa514"
  mauve: "#d282e6"
  mint: "#98ffb8"
  mocha: "#96643c"
  moss green: "#648c32"
  mulberry: "#a01e64"
  mustard: "#e1ad01"
  neon green: "#39ff14"
  neon pink: "#ff2ea6"
  ocean blue: "#008cff"
  ochre: "#cc8614"
  off white: "#f8f0e3"
  oxblood: "#78080f"
  pale blue: "#b4d4ff"
  pale pink: "#ffaacd"
  pale yellow: "#ffffa8"
  peach: "#ffbe98"
  pearl: "#f0e6dc"
  periwinkle: "#a8a8ff"
  pine green: "#0a6e46"
  pistachio: "#aadc82"
  primrose: "#faf078"
  raspberry: "#d20a50"
  rose: "#ff5c8a"
  rose gold: "#f0a096"
  royal purple: "#5a14b4"
  ruby: "#e0115f"
  russet: "#a04619"
  rust: "#b4410e"
  saffron: "#ffb414"
  sage: "#91be6e"
  sand: "#e6c88c"
  sapphire: "#0f52ba"
  scarlet: "#ff2400"
  sea blue: "#008cff"
  seafoam: "#82f0be"
  sepia: "#a0692d"
  slate: "#5a7082"
  straw: "#f0d778"
  tangerine: "#ff8c0a"
  taupe: "#a08c78"
  terracotta: "#d2643c"
  ultramarine: "#2814e6"
  vanilla: "#ffebb4"
  vermilion: "#f03c14"
  viridian: "#14a078"
  watermelon pink: "#ff4b64"
  wine red: "#820a28"

# Whisper's spellings, where the lamp is being told a colour.
misheard: {read: red, rad: red, blew: blue, blu: blue, wight: white, sian: cyan, cyane: cyan, perple: purple, yello: yellow, screen: green, wait: white, lite: light, pail: pale}

# Words beside a colour's name that say nothing of it.
asides: [a, an, the, some, to, in, of, it, more, nice, lovely, plain, pure, solid, like, just, please, very, really, shade, color, colour, colors, colours, one, "1"]

# CSS names that, said to a lamp, ask for something else.
not_colors: [snow, peru, seashell, moccasin, thistle]

# In a longer wish these more often name a thing, so they do not colour its scene.
things: [
  fern, berry, chocolate, coral, cream, honey, lemon, lime, linen, mint, olive, orchid, peach, pearl,
  plum, raspberry, rose, rust, sage, salmon, sand, tomato, wheat, champagne, caramel, ivory, navy,
  buttercup, cranberry, ginger, magnolia, mocha, mulberry, primrose, straw, vanilla,
]

# Words before a colour: what each does to it.
tones:
  pale: [pale, paler, palest, light, lighter, pastel, soft, softer, baby, powder, ice, icy, arctic, frosty, faded, milky, gentle, delicate, misty]
  deep: [deep, deeper, deepest, rich, richer, royal, velvet, jewel]
  dark: [dark, darker, darkest, midnight, night, burnt, inky]
  vivid: [bright, brighter, vivid, vibrant, neon, electric, hot, intense, bold, strong, true, fluorescent, fiery, brilliant, shocking, saturated]
  muted: [muted, dusty, dustier, dull, smoky, dusky, subtle, subdued, mellow, greyish, grayish, earthy]
  warm: [warm, warmer, sunny, sunshine]
  cool: [cool, cooler, cold]
  # What it is like, which leaves it as it is: "grass green".
  plain: [grass, leaf, fern, pine, forest, jungle, sky, sunset, cherry, blood, wine, brick, apple, butter, canary, bubblegum, moss, lagoon, ocean, sea, pumpkin, fire engine, pillar box, banana, candy, flamingo, grape, strawberry, snow, sunflower, peacock, barbie]

# Whites by name, in kelvin.
whites:
  "2000": [candle white, candlelight white, (very|extra|ultra|really|super) warm white, amber white, warmest white]
  "2700": [(warm|worm) white, warm (light|lighting|lights), incandescent, tungsten, tungsten white, (cozy|cosy|yellow|yellowish|golden) white, white warm]
  "3000": [soft white, soft warm white, halogen, warmish white]
  "4000": [(neutral|natural) (white|light|lighting), neutral]
  "6500": [daylight, day light, daylight white, neutral daylight, day white]
  "7000": [(cool|crisp|crisp cool) white, cool (light|lighting|lights), white cool]
  "8000": [(cold|icy|ice|bluish|arctic) white, cold (light|lighting|lights), (coolest|coldest) white]
