# The words of a description, apart from the names of colours, scenes and pictures.
#
# Each is a template: (one|other), [optional]. They are matched against lower-case words with no
# punctuation or apostrophes, and the longest at each place wins.

# These ask for nothing.
filler:
  plain:
    - (the|my|our|your|some|any|that|this|it|its|is|are|thats|be|me|us|of|for|at|all|just|please|kind of|sort of|now|again|one|1|thing|um|uh|er|erm)
    - (show|showing|display|put|make|do|go|turn|set|use|play|give|get|start|try|lets|be|time for|time to|like)
    - (light|lights|lighting|lamp|color|colors|colour|colours|colored|coloured|mode|effect|scene|pattern|animation|solid|plain)
    - (vibe|vibes|mood|atmosphere|ambience|ambiance|ambient|theme|themed|style|feel|feeling|look|aesthetic|scheme|simulation)
    - (good|proper|cute|simple|friendly|cartoon|classic|basic|adorable|single|fancy|cuddly|realistic|silly|funny|little|wee)
    - (on|across) the (lamp|display|screen|grid|panel)
  # These leave the choice to the lamp.
  open: [(something|somewhere|anything|whatever|nice|lovely|pretty|beautiful|gorgeous|special|interesting|to (look at|watch))]
  # The wish itself follows these, and what comes before them is its reason.
  asking: [(give|show) (me|us), (i|we) (want|need), make it, lets have, can (i|we) have]
because: [(because|cos|cause|since)]
a: [(a|an)]
and: [(and|but), ","]
to: [(to|into)]
from: [from]
"on": ["on"]
within: [(in|with|under|over|against|among|by)]
not: [(no|not|without|less|too|instead of|rather than)]
then: [(then|and then|followed by|after that|and after that|afterwards|and finally|finally)]
first: [(first|1st|start with|begin with|end with|finish with|lastly)]
"off": ["[turn|switch|go] [it] off"]
repeat: [(on (repeat|loop|a loop)|in a loop|over and over|repeating|repeatedly|and repeat|repeat|looping|loop it|forever)]
between: [(between|through)]
drawn: [(draw|sketch|doodle|pixel art|picture|image|drawing|outline|silhouette|emoji|icon|symbol|sprite|emoticon|shape)]
background: [(background|backdrop|back ground|behind it)]
clock: ["[live|digital|real|running|working|24 hour] clock [face]", the hour]
glow: [(glow|glowing|tones|hues|palette|shades)]

amount:
  "0.5": [(a (bit|little bit|touch|tad)|slightly|somewhat|fairly)]
  "2": [(very|really|super|extra|extremely)]
level:
  dim: [(dim|dimmed|dimly|dark|low light)]
  bright: [(bright|brightly|full brightness)]
quality:
  speed+: [(fast|faster|quick|quickly|rapid|rapidly|speedy|frantic|intense|lively|energetic|wild|dramatic|crazy)]
  speed-: [(slow|slower|slowly|slow motion|lazy|calm|gentle|gently|subtle|soft|softly|relaxed|relaxing|mellow|peaceful|quiet|smooth)]
  warmth+: [(warm|warmer)]
  warmth-: [(cool|cooler|cold|chilly)]
  saturation+: [(vivid|saturated|vibrant|colorful|colourful|rich|bold|neon)]
  saturation-: [(pale|muted|desaturated|pastel|washed out|faded)]
  size+: [(big|large|huge|giant|tall|enormous|massive)]
  size-: [(small|tiny|mini)]
  density+: [(heavy|dense|thick|lots of)]
  density-: [(sparse|thin|a few)]
pattern:
  gradient: [(gradient|gradients|ombre|blend|blended|blending|mix|mixed|mixture)]
  wave: [(wavy|waving|undulating|rippling|flowing|ripple)]
  stripes: [(stripe|stripes|striped|stripy|bands|chase|chasing|chasing each other)]
  cycle: [(cycle|cycling|cycles|alternate|alternating|rotate|rotating|shifting|(loop|cycle|go|rotate) through)]
  fade: [(fade|fading|fades|crossfade|cross fade|melt|melting|morph|morphing|dissolve|gradually|gradual|ease|transition)]
decoration:
  sparkle: [(sparkle|sparkles|sparkly|sparkling|glitter|glittery|glittering|twinkle|twinkles|twinkly|twinkling|shimmer|shimmers|shimmering|shimmery|glimmer|glints)]
  pulse: [(pulse|pulses|pulsing|pulsate|pulsating|breathe|breathes|breathing|breath|throb|throbs|throbbing|(fade|fading|fades) in and out)]
  flash: [(flash|flashes|flashing|blink|blinks|blinking|strobe|strobing|flicker|flickers|flickering|on and off)]
movement:
  beat: [(beat|beats|beating|pounding|pumping|thumping)]
  bounce: [(bounce|bounces|bouncing|bouncy|jump|jumps|jumping|hop|hops|hopping|up and down)]
  spin: [(spin|spins|spinning|twirl|twirls|twirling|rotates|revolving|turns)]
  shake: [(shake|shakes|shaking|wiggle|wiggles|wiggling|vibrating|shivering|jiggling)]
  sway: [(sway|sways|swaying|dance|dances|dancing|rocking|swinging|swings|wobble|wobbles|wobbling|animated)]
  rise: [(rise|rises|rising|floats|floating|launching|launches|(taking|takes|blasting|blasts|lifting|lifts) off|(flying|going|floating) up|floating away)]
  fall: [(fall|falls|falling|dropping|sinking|sinks)]
  left:
    - ((swims|swimming|flies|flying|drives|driving|walks|walking|runs|running|sails|sailing|moves|crawling|slides|sliding) [across|by|past|along]|moving across)
turn:
  reverse: [(reversed|in reverse|backward|backwards)]
  down: [upside down]
  across: [(mirrored|facing the other way)]
edge:
  top: [(at|on) the top]
  bottom: [(at|on) the bottom]
  centre: [(in the (middle|centre|center)|centred|centered)]
