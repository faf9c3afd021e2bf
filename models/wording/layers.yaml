# The words for the parts of the lamp, and for the things that can lie over a look.
#
# Each is a template: (one|other), [optional]. "The", "some", "half", "side" and "bit" do not count.

places:
  ring:
    - (ring|halo|rim|edge|edges|border|outline|surround|perimeter|outside|outer|rear|back|wall|frame|aura|wring|backside|exterior|contour|around|round)
    - (backlight|backlighting|backglow|underglow|ambient|ambilight|behind (glow|light|circle)|(glow|light|circle) behind)
    - (round|circle|circular) (light|glow)
  panel: [(panel|screen|display|grid|front|matrix|face|square|inside|inner|interior|main)]
  middle: [(middle|centre|center)]
  top: [(top|upper|up|above|up high|upstairs)]
  bottom: [(bottom|lower|down|under|underneath|below|base|down low|downstairs)]
  left: ["left [hand]"]
  right: ["right [hand]"]
  background: [(background|backdrop|back ground|bg|behind|ground|sky|scenery)]
  rest: [(rest|remainder|everything else|other)]
# These may stand beside a place and add nothing to it, as in "the glow round the back".
beside_a_place: [glow, glowing, him, light, lighting, led, circle, at, on, in, round, around, along, across, very, big, area, zone, section, row, strip, color, colour, lamp, it, them, from, which, is, out, onto, comes, coming, shines, shining, goes]

whole: [it, them, him, everything, thing, both, two, halves, light, lighting, lamp, led, color, colour, animation, pattern, scene, look, movement, motion, transition]
figure: [picture, image, drawing, shape, figure, emoji, icon, foreground, animal, character, creature, critter, cartoon, pic, guy, fella, fellow, chap]
text: [text, word, letter, lettering, message, name, writing, scroll, scrolling, number, numeral, digit, caption, greeting, score, type, font, sign, banner, wording, sentence, phrase, inscription, title, slogan, headline, subtitle, figure, character]
clock: ["[digital|little|small|current] (clock|time) [face|digits|numbers|display]", time of day, hour, (numbers|digits|numerals|hours|minutes)]
effect: [effect, effects, weather, particles, extras, decorations, overlay, layers]
latest: ["(last|latest|new) [thing|layer|addition]"]
# What follows one of these is written as it stands.
quoting: ["[the|a|some|my|her|his] (word|words|text|letter|letters|number|name|message|phrase|caption|greeting|initials|score) [saying|that says]", (saying|that says|say|write)]
# Words that begin with one of these are written too, with the name that follows.
greetings:
  - (happy|merry) (birthday|anniversary|christmas|xmas|new year|easter|halloween|diwali|hanukkah|holidays|retirement|thanksgiving|valentines|mothers day|fathers day)
  - (hello|hi|hey|welcome|goodbye|bye|goodnight|good (night|morning|luck)|night night|sweet dreams|sleep tight|eid mubarak|bon voyage)
  - (congratulations|congrats|well done|thank you|thanks|sorry|get well|[i|we] (love|miss) you|come on|do not disturb|on air)

# Each effect has its line in the compact form, and its other names. A name in the singular, such
# as "a star", asks for the picture if there is one.
effects:
  snow: {line: "snow #000 #fff #cdf", names: [(snowing|snowy|snowfall|snowflakes|snow flakes|flakes|flurries|flurry|sleet)]}
  blizzard: {line: "snow #000 #fff #cdf rapid dense", names: [(snowstorm|snow storm)]}
  rain: {line: "rain #000 #8cf #def", names: [(raining|rainy|rainfall|raindrops|rain drops|drops|droplets|drips|showers|shower|downpour)]}
  drizzle: {line: "rain #000 #9bd #def slow sparse", names: [drizzling]}
  hail: {line: "confetti #000 #fff #cef rapid", names: [hailstones]}
  lightning: {line: "lightning #000 #46e #dcf dense", names: [(thunder|thunder and lightning|lightning and thunder|storm|thunderstorm|thunderbolts|bolts|lightning (bolts|flashes|strikes))]}
  fog: {line: "fog #000 #789 #eee level 0.7", names: [(foggy|mist|misty|haze|hazy|smog)]}
  clouds: {line: "clouds #000 #789 #fff sparse", names: [cloudy], leaning: top}
  smoke: {line: "top soft clear fog #000 #556 #aab fast level 0.8", names: [smoky]}
  steam: {line: "top soft clear fog #000 #778 #eee fast level 0.7", names: [(steamy|vapour|vapor)]}
  wind: {line: "clouds #000 #567 #def rapid sparse level 0.4", names: [(windy|breeze|breezy|gusts)]}
  sunbeams: {line: "forest #000 #a60 #fe9 sparse level 0.7", names: [(sunlight|sunshine|sun (beams|rays)|sunrays|rays|light rays|dappled light)]}
  stars: {line: "stars #000 #fff #fda #acf", names: [(starry|starlight|starfield|constellations)], leaning: top}
  shooting stars: {line: "meteors #000 #bdf #fda", names: [(a shooting star|falling stars|meteors|a meteor|meteor shower|comets)]}
  fireworks: {line: "fireworks #000 #f24 #fb2 #2df #c4f #4f6", names: [fire works], leaning: top}
  fireflies: {line: "fireflies #000 #df2 #fd2", names: [(fire flies|lightning bugs|glow worms|glowworms|plankton)]}
  bubbles: {line: "bubbles #000 #8ef #dff #abf", names: [(bubbly|fizz)]}
  confetti: {line: "confetti #000 #f26 #fd0 #1df #4f5 #b4f", names: [(sprinkles|streamers|ticker tape)]}
  leaves: {line: "leaves #000 #f71 #e31 #fb1", names: [(autumn|fall) leaves]}
  petals: {line: "leaves #000 #f8b #fcd #f59 slow", names: ["[cherry] (blossom|blossoms)"]}
  flames: {line: "fire #000 #c20 #f70 #fd6 sparse", names: [(fire|fiery)]}
  sparks: {line: "confetti #000 #f60 #fb3 #fe9 fast sparse reverse", names: [(embers|cinders)]}
  dust: {line: "fireflies #000 #fdb #edc slow dense level 0.7", names: [(specks|motes|ash|pollen|particles|flecks)]}
  dots: {line: "stars #000 #fff dense", names: [(polka dots|speckles|freckles)]}
  waves: {line: "bottom soft clear surf #000 #05c #0bd #fff", names: [(surf|foam|spray)]}
  ripples: {line: "ripples #000 #29e #dff level 0.8", names: [(puddles|splashes)]}
  fairy lights: {line: "twinkle #000 #fb4 #fd9 #f92", names: [(string|twinkle|twinkly|christmas|party) lights]}
  spotlights: {line: "disco #000 #f19 #1cf #fc1 #83f sparse", names: [(disco lights|disco|lasers|laser beams|beams|searchlights)]}
  stripes: {line: "stripes #000 #fff slow level 0.6", names: [bands]}
  swirls: {line: "swirl #000 #83f #fdf level 0.8", names: [(swirl|swirling|spirals)]}
  code: {line: "code #000 #0f4", names: [(matrix (code|rain)|digital rain)]}
  blobs: {line: "lava #000 #f22 #f70 #fc3", names: [lava]}

# What each pattern is made of, beside its own name.
made_of:
  fire candle embers: [flame, fire, ember, spark, coal, campfire, bonfire, fireplace, blaze]
  wave surf water ripples: [wave, crest, water, ripple, sea, ocean, tide, surf]
  rain lightning code: [rain, drop, raindrop]
  lightning: [storm, bolt, thunder]
  rain lightning snow fog: [weather]
  snow: [flake, snowflake, snowfall]
  stars meteors: [star, starfield, meteor, comet, shooting star]
  clouds fog: [cloud, fog, mist, haze]
  leaves forest: [leave, leaf, petal]
  lava plasma: [blob]
  fireworks: [burst]
  fireflies: [firefly, fireflie, bug]
  aurora: [curtain, northern]
  horizon: [sun, sunset, sunrise]
  rainbow spectrum: [rainbow]
  glow gradient: [gradient, blend]
  breathing: [pulse, pulsing]
  sparkle twinkle: [sparkle, twinkle, twinkling, twinkly, glitter, glittery, shimmer, shimmering, sparkly, sparkling, glint, glimmer, spark]
  sparkle twinkle stars snow confetti bubbles fireflies: [dot, particle]

# Pictures that belong high or low in a scene.
leaning:
  top:
    - (sun|smiling sun|moon|full moon|moon and stars|star|cloud|rainbow|shooting star|lightning bolt|planet|comet|snowflake)
    - (bird|dove|bat|butterfly|bee|eagle|owl|angel|aeroplane|helicopter|ufo|satellite|kite|balloon|hot air balloon)
    - (crown|top hat|party hat|santa hat|witch hat|umbrella)
  bottom:
    - (boat|ship|pirate ship|canoe|car|bus|train|tractor|bicycle|house|castle|tent|igloo|lighthouse|mountain|sandcastle)
    - (tree|pine tree|palm tree|christmas tree|cactus|flower|mushroom|grass|snowman|crab|snail|frog|duck|hedgehog|campfire)
# The first two of each row may be said of any picture in it.
kin:
  - [boat, ship, pirate ship, canoe]
  - [bird, robin, dove, duck, parrot, owl, eagle, penguin, chicken]
  - [fish, clownfish, shark]
  - [flower, daisy, sunflower, rose, tulip, daffodil, poppy]
  - [pumpkin, jack o lantern]
  - [rocket, ufo]
  - [cat, sitting cat]
  - [planet, mars, jupiter]
  - [fire, flame, fireplace, campfire, candle]
# These are also names of pictures, but whoever adds one means the scene.
settings: [sea, ocean, water, beach, forest, jungle, desert, sunset, sunrise, night, night sky, sky, space, galaxy, city, mountains, northern lights, aurora, campfire, bonfire]
# These are parts of a picture, or are worn on one. Only the lamp model can draw them in their place.
features:
  - (eye|ear|nose|mouth|smile|tooth|teeth|tongue|hair|face|beard|moustache|arm|hand|leg|foot|feet|tail|wing|horn|shell|spot|stripe|feather|petal|leaf|leave)
  - (glasse|sunglasse|scarf|tie|bow tie|dress|cape|shoe|door|window|roof|chimney|wheel|sail|button|flame|light)
