# What the sky is doing.

Rain:
  steps: ["rain #013 #48d #9cf"]
  names: [rain, rainy, raining, rainy day, rainfall, raindrops, showers]
  cues:
    - drops running down the window
    - pattering on the roof
    - puddles and umbrellas
    - wet weather outside
    - wellies and a raincoat
    - a good day to stay indoors

Drizzle:
  steps: ["rain #345 #9ab #cde slow sparse"]
  names: [drizzle, drizzly, drizzling, gentle rain, soft rain, damp]
  cues:
    - a typical British afternoon
    - barely spitting outside
    - grey and a bit wet
    - fine droplets on my glasses
    - waiting for the bus in Seattle
    - a soft day in Galway

Monsoon:
  steps: ["rain #022 #2a9 #aed fast dense"]
  names: [monsoon, downpour, heavy rain, "pouring [rain]", "tropical (rain|storm)", deluge]
  cues:
    - it's bucketing down
    - raining cats and dogs
    - soaked to the skin
    - the streets are flooding
    - the wet season in Mumbai
    - gutters overflowing

Thunderstorm:
  steps: ["lightning #114 #ccf #fff"]
  names: [thunderstorm, thunder storm, storm, stormy, lightning, thunder, thunder and lightning]
  cues:
    - flashes and rumbles in the night
    - counting seconds until the boom
    - a bolt splitting the sky
    - Thor swinging his hammer
    - the wrath of Zeus
    - a dark and violent night

Distant storm:
  steps: ["lightning #213 #c8e #fca slow sparse"]
  names: ["distant (storm|thunder)", heat lightning, gathering storm, brewing storm]
  cues:
    - flickers beyond the hills
    - the air is heavy and close
    - trouble on the horizon
    - bruised purple clouds
    - the calm before it breaks
    - a muggy, ominous evening

Stormy sea:
  steps: ["surf #012 #134 #477 #dee fast dense"]
  names: ["stormy sea[s]", "rough sea[s]", tempest, storm at sea, high seas]
  cues:
    - a ship tossed by huge waves
    - batten down the hatches
    - the North Atlantic in a gale
    - whitecaps smashing on rocks
    - feeling seasick
    - hunting the white whale

Hurricane:
  steps: ["swirl #123 #467 #cde fast"]
  names: [hurricane, tornado, cyclone, typhoon, twister, whirlwind]
  cues:
    - the eye of the storm
    - a funnel cloud touching down
    - we're not in Kansas any more
    - spinning out of control
    - roofs torn away
    - my life is in turmoil

Snowfall:
  steps: ["snow #124 #fff #cdf"]
  names: [snow, snowfall, snowing, snowy, falling snow, snow day, snowflakes]
  cues:
    - big soft flakes drifting down
    - the hush of a white world
    - sledging and snowball fights
    - inside a snow globe
    - school is closed today
    - footprints in fresh powder

Blizzard:
  steps: ["snow #468 #fff #def rapid dense"]
  names: [blizzard, snowstorm, snow storm, whiteout, snowed in]
  cues:
    - howling wind and driving flakes
    - can't see my hand in front of me
    - a Siberian gale
    - the roads are buried
    - an avalanche
    - huskies pulling through the drifts

Frost:
  steps: ["twinkle #59c #fff #cef slow"]
  names: [frost, frosty, frozen, freezing, icicles, hoarfrost]
  cues:
    - ferns of ice on the pane
    - my breath hangs in the air
    - crunchy white grass at dawn
    - scraping the windscreen
    - ten below zero
    - skating on a glittering pond

Hail:
  steps: ["confetti #235 #fff #cdf rapid"]
  names: [hail, hailstorm, hailstones, sleet, freezing rain]
  cues:
    - ice pellets bouncing off the car
    - rattling on a tin roof
    - stinging my cheeks
    - slush and foul weather
    - run for cover
    - a bitter squall

Fog:
  steps: ["fog #334 #889 #ccd"]
  names: [fog, foggy, mist, misty, haze, hazy]
  cues:
    - can't see the end of the street
    - a real pea souper
    - shapes looming out of the grey
    - a horn sounding in the harbour
    - my brain feels fuzzy
    - lost and confused

Blue sky:
  steps: ["clouds #17e #5af #fff sparse"]
  names: ["blue (sky|skies)", sky, clouds, fluffy clouds, clear sky, fair weather]
  cues:
    - finding shapes in the cumulus
    - flying a kite
    - not a care in the world
    - free as a bird
    - looking out of an aeroplane window
    - wide open air

Overcast:
  steps: ["clouds #456 #89a #bcc slow dense"]
  names: [overcast, cloudy, "(grey|gray) (day|sky|skies)", dull day]
  cues:
    - no sun all week
    - a flat blanket of cloud
    - just an ordinary Tuesday
    - meh, nothing special
    - looks like it might rain
    - bland and uneventful

Sunshine:
  steps: ["gradient #ffc #fb1"]
  names: [sunshine, sunny, sunny day, sunlight, "sunbeam[s]", sunlit]
  cues:
    - rays pouring through the window
    - warmth on my face
    - a cat basking on the floor
    - here comes the sun
    - I haven't been outside in days
    - glorious weather

Heatwave:
  steps: ["surf #d20 #f60 #fb1 #fe8 slow reverse"]
  names: [heatwave, heat wave, scorching, sweltering, heat, scorcher]
  cues:
    - shimmering over the tarmac
    - forty degrees in the shade
    - hot enough to fry an egg
    - a long drought
    - like an oven out there
    - the dog days

Rainbow:
  steps: ["rainbow"]
  names: [rainbow, rainbows, spectrum, colorful, colourful,
    "(multicolor|multicolour|multicolored|multicoloured)", "all the (colors|colours)"]
  cues:
    - every hue at once
    - an arc after the shower
    - white split by a prism
    - a box of crayons
    - a pot of gold at the end
    - red, orange, yellow, green, blue and violet

Sun shower:
  steps: ["rain #d92 #fff #ffb"]
  names: [sun shower, sunshower, "(summer|spring) rain", april showers, after the rain, petrichor]
  cues:
    - the smell of wet earth
    - golden drops while the sun is out
    - everything washed clean
    - dancing in a warm shower
    - the sprinkler on the lawn
    - relief when the clouds break

Breeze:
  steps: ["clouds #4aa #9dc #eff fast sparse"]
  names: [breeze, breezy, sea breeze, fresh air, gentle wind]
  cues:
    - curtains lifting by an open window
    - wind chimes tinkling
    - washing flapping on the line
    - dandelion seeds floating away
    - air through my hair
    - a feather on the air

Gale:
  steps: ["leaves #245 #ad4 #eb5 #dee rapid dense"]
  names: [gale, wind, windy, gusty, blustery]
  cues:
    - hold on to your hat
    - branches thrashing about
    - whistling down the chimney
    - blown off my feet
    - my umbrella turned inside out
    - a wuthering hilltop

Sandstorm:
  steps: ["fog #531 #b62 #eb7 rapid"]
  names: [sandstorm, sand storm, dust storm, dusty, sirocco]
  cues:
    - grit in my teeth
    - a wall of dust rolling in
    - an ochre sky
    - tumbleweed racing by
    - a scarf over my face
    - the wasteland of Mad Max

Morning dew:
  steps: ["twinkle #275 #dff #aea slow sparse"]
  names: [morning dew, dew, dewdrops, dewy]
  cues:
    - beads of water on a cobweb
    - wet grass under bare feet
    - the garden before anyone is up
    - droplets on a leaf
    - pure and new
    - snails out early

Eclipse:
  steps: ["tunnel #000 #101 #a51 #ffd crawl sparse"]
  names: [eclipse, solar eclipse, totality, ring of fire, corona]
  cues:
    - the moon swallowing the sun
    - darkness at midday
    - a burning halo round a shadow
    - the birds fall silent
    - once in a lifetime alignment
    - an omen in the sky
