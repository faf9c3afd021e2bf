# Changes to what is showing. common.yaml explains the format.
#
# A quality is an axis and a direction. Under `is_now` it describes ("fast"), so "too" and "not"
# turn it round. Under `become` it asks for a change ("faster", "speed up"). Under `either` it
# describes, and alone it asks.
phrases:
  either:
    brightness+: [(bright|brite|brightly)]
    brightness-: [(dim|dark|dem|dimly)]
    speed+: [(fast|quick|quickly|rapid|rapidly)]
    speed-: [(slow|slowly)]
    saturation+: [(vivid|saturated)]
    saturation-: [(pale|muted|desaturated)]
    size+: [(big|large|huge|giant)]
    size-: [(small|tiny|mini)]
  is_now:
    brightness+: [(harsh|glaring|blinding|dazzling|strong|well lit)]
    brightness-: [(gloomy|dingy|faint|weak|murky)]
    speed+: [(speedy|hectic|frantic|jittery)]
    speed-: [(sluggish|lazy)]
    warmth+: [(warm|yellowy|orangey|yellowish)]
    warmth-: [(cool|cold|clinical|sterile|chilly|stark)]
    saturation+: [(vibrant|<color>ful|rich|bold|garish|neon|punchy|loud)]
    saturation-: [(pastel|washed out|faded|dull|drab|bland)]
    energy+: [(intense|lively|energetic|wild|busy|chaotic|dramatic|exciting|aggressive|distracting|flashy|crazy|active|dynamic)]
    energy-: [(calm|gentle|gently|subtle|soft|softly|relaxed|relaxing|mellow|peaceful|boring|tame|chill|quiet|smooth)]
    size+: [(tall|enormous|massive)]
    size-: [short]
    density+: [(heavy|dense|thick|crowded)]
    density-: [(sparse|thin|empty)]
  become:
    brightness+: [(brighter|brighten|brightened|brightening|brighting|brighton|lighter|lighten|stronger|undim|briter)]
    brightness-:
      - (dimmer|dimmed|dimming|darker|darken|darkened|fainter|weaker|softer|soften|dimer|(hurts|hurting|burns|burning) my eyes|(blinding|dazzling) me|(tone|dial) [<it>] (down|back))
    speed+:
      - (faster|quicker|quicken|speed [<it>|things] up|accelerate|hurry|speedier|pick up the pace|sped up)
    speed-:
      - (slower|slower down|slow [<it>|things] down|take (its|their|your) time|slowed down|decelerate|slow mo|slow motion)
    warmth+:
      - (warmer|warm [<it>|things|the <color>s|the <light>] up|cozier|cosier|toastier)
    warmth-:
      - (cooler|colder|cool [<it>|things|the <color>s|the <light>] (down|off)|crisper|icier)
    saturation+: [((stronger|more strong|brighter|more intense) <color>s|richer|deeper|bolder|saturate|deepen|punchier|(make|let) the <color>s pop|make <it> pop)]
    saturation-: [(paler|desaturate|mute the <color>s|duller|wash (<it>|the <color>s) out|softer <color>s|soften the <color>s|tone down the <color>s|whiter)]
    energy+:
      - (livelier|wilder|busier|crazier|intensify|liven [<it>|things] up|spice <it> up)
    energy-:
      - (calmer|gentler|subtler|mellower|smoother|quieter|steadier|calm [<it>|things] down|settle [<it>] down|(giving|gives) me a headache|(making|makes) me (dizzy|feel sick))
    size+:
      - (bigger|larger|enlarge|grow|zoom in|taller|scale [<it>] up|blow (<it>|the picture) up|expand|magnify|fill the (screen|grid|display))
    size-:
      - (smaller|shrink|tinier|zoom out|shorter|scale [<it>] down)
    density+: [(heavier|denser|thicker|harder)]
    density-:
      - (sparser|thinner|thin [<it>] out)
  noun:
    speed: [(speed|pace|tempo|rate)]
    warmth: [warmth]
    temperature: [(<color> temp|<color> temperature|temperature|temp|white temperature|<light> temperature)]
    saturation: [(saturation|vibrancy|vibrance|vividness)]
    size: [size]
    density: [density]
    energy: [(energy|movement|motion|action)]
  more_of:
    red: [redder]
    blue: [bluer]
    green: [greener]
    pink: [pinker]
    yellow: [yellower]
    purple: [purpler]
    orange: [oranger]

  add:
    - (add|adding|put in|throw in|mix in|include|sprinkle [in]|introduce|work in|blend in)
  remove:
    - (remove|without|get rid of|lose|drop|ditch|take (out|away|off)|leave out|cut out|eliminate|no more|none of|(has|have|[has] got) to go|skip|away|except|anything but)
  swap: [(swap|swap (over|round|around|out)|swap the <color>s (over|round|around)|exchange|(trade|swap|change|switch) places|switch (around|round)|trade|invert|interchange)]
  replace: [(replace|substitute|recolor|recolour|re <color>|tint it|<color> it)]
  instead_of: [(instead of|rather than|in place of)]
  where: [(where (its|it is|theres|there is)|parts|part|bits|bit of it|areas|ones|stuff)]
  reverse:
    - (reverse|reversed|in reverse|backward|backwards|rewind)
    - "[the] (other|opposite|wrong) (way|direction) [round|around]"
    - (change|switch|reverse|flip|swap) [the] direction[s]
  flip:
    down: [(upside down|flip <it> (over|vertically)|vertically|on its head)]
    across: [(mirror|mirrored|mirror image|flip <it> (horizontally|around|round)|horizontally|(face|point|facing) the other way)]
  greyscale:
    - (black and white|greyscale|grayscale|monochrome|(no|without) <color>[s])

  decoration:
    sparkle:
      - (sparkle|sparkles|sparkly|sparkling|glitter|glittery|glittering|twinkle|twinkles|twinkly|twinkling|shimmer|shimmers|shimmering|shimmery|glimmer|glints)
    pulse:
      - (pulse|pulses|pulsing|pulsate|pulsating|breathe|breathes|breathing|breath|throb|throbs|throbbing|(fade|fading|fades) in and out)
    flash:
      - (flash|flashes|flashing|blink|blinks|blinking|strobe|strobing|flicker|flickers|flickering|on and off|off and on)
  steady:
    - (keep|make|hold) <it> (steady|solid|constant)
  more_decoration:
    sparkle: [sparklier]
  # "Around it", "on top": where a decoration goes, which is everywhere.
  all_over:
    - ((around|over|round|on) <it>|on top [of <it>]|all over [<it>]|to the mix|effect|effects)

  move: [(move|moved|moving|nudge|slide|push|scoot|budge|position|place it|drag)]
  side:
    left: [(left|leftward|leftwards)]
    right: [((to|on) the right|rightward|rightwards|over right)]
  edge:
    up: [top]
    down: [bottom]
    centre: [(center|centre|centered|centred|middle|recenter|recentre)]
  background: [(background|backdrop|back ground|behind <it>)]
  # Ways to point at whatever is showing.
  showing:
    - (animation|pattern|picture|image|drawing|shape|scene|screen|foreground|transition|transitions|flow|roll|rolling|drift|drifting)
  # Parts that only some lights have, by the pattern or element that has them.
  part:
    text: [(text|words|word|letters|message|writing|scrolling|scroll|number|numbers|digits)]
    fire candle embers: [(flame|flames|fire|embers|sparks|coals)]
    wave surf water ripples: [(wave|waves|water|ripples|sea|ocean)]
    rain lightning code: [(rain|drops|raindrops)]
    lightning: [(lightning|storm|bolts)]
    snow: [(snow|flakes|snowflakes)]
    stars meteors: [(stars|meteors)]
    clouds fog: [(clouds|fog|mist)]
    leaves forest: [(leaves|petals)]
    lava: [(blobs|lava)]
    bubbles: [bubbles]
    fireworks: [(fireworks|bursts)]
    fireflies: [fireflies]
    confetti: [confetti]
    aurora: [(aurora|curtains)]
    rainbow spectrum: [rainbow]
