# Fire, water, land and the night sky.

Campfire:
  steps: ["fire #200 #c20 #f70 #fd6"]
  names: [campfire, camp fire, bonfire, fire, flames, flame]
  cues:
    - toasting marshmallows under the trees
    - crackling logs and dancing flames
    - songs and stories outside the tent
    - the smell of woodsmoke
    - a night of camping
    - something burning

Fireplace:
  steps: ["fire #510 #a20 #e50 #fa3 slow sparse"]
  names: [fireplace, fire place, hearth, fireside, "(wood|log) fire[s]", wood stove, yule log]
  cues:
    - an armchair by the chimney
    - warming my toes at the grate
    - the dog asleep on the rug
    - chestnuts roasting
    - a whisky on a cold evening
    - put another log on

Candle:
  steps: ["candle #200 #b40 #f92 #fd8"]
  names: [candle, candles, candlelight, candlelit, candle flame]
  cues:
    - a single wick burning
    - melting beeswax
    - the power has gone out
    - a taper in a brass holder
    - tea lights on the table
    - how evenings were before electricity

Embers:
  steps: ["embers #100 #700 #e30 #f92"]
  names: [embers, ember, coals, "glowing (coals|embers)", dying fire, smoldering, smouldering]
  cues:
    - the last of the fire
    - charcoal under grey ash
    - heat that lingers after everyone has left
    - a slow burn
    - cinders in the dark
    - a blacksmith's forge cooling

Volcano:
  steps: ["lava #300 #d10 #f50 #fc2 fast dense"]
  names: [volcano, lava, magma, volcanic, eruption, molten]
  cues:
    - rock melting deep underground
    - the floor is lava
    - a crater about to blow
    - the centre of the earth
    - rivers of fire down a mountain
    - the last day of Pompeii

Ocean:
  steps: ["surf #024 #05a #1ac #dff"]
  names: [ocean, sea, waves, ocean waves, surf, seaside, the tide]
  cues:
    - breakers rolling onto the shore
    - salt spray on my face
    - sailing far from land
    - the sound inside a seashell
    - catching a wave on a board
    - gulls over the swell

Underwater:
  steps: ["water #025 #07b #4de #cff"]
  names: [underwater, under water, water, under the sea, caustics, diving, scuba]
  cues:
    - sunbeams dancing on the seabed
    - swimming with dolphins
    - sinking beneath the surface
    - holding my breath in the blue
    - a turtle gliding past
    - a sunken shipwreck

Deep sea:
  steps: ["fireflies #002 #04f #0cd slow"]
  names: [deep sea, deep ocean, abyss, ocean floor, the deep]
  cues:
    - miles below where no sun reaches
    - whale song in the dark
    - a submarine in the Mariana Trench
    - anglerfish and giant squid
    - crushing silent depths
    - twenty thousand leagues down

Coral reef:
  steps: ["water #048 #0ac #3dc #f86 #fd5 dense"]
  names: [coral reef, reef, great barrier reef, snorkeling, snorkelling]
  cues:
    - clownfish among the anemones
    - shoals of bright little fish
    - finding Nemo
    - an octopus's garden
    - mask and flippers in warm shallows
    - seahorses and starfish

Lagoon:
  steps: ["water #087 #1cb #8fd #ffd slow"]
  names: [lagoon, blue lagoon, tropical water, caribbean, maldives]
  cues:
    - clear turquoise shallows over white sand
    - a hut on stilts above the sea
    - floating on my back in paradise
    - a faraway atoll
    - honeymoon in Bora Bora
    - I need a vacation

Bioluminescence:
  steps: ["surf #001 #013 #06c #2fe slow"]
  names: [bioluminescence, bioluminescent, "glowing (sea|plankton|waves)", moonlit sea]
  cues:
    - plankton sparkling in a night tide
    - a midnight swim
    - electric blue surf in the dark
    - the glowing jungle of Pandora
    - paddles leaving shining trails
    - living things that shine

Jellyfish tank:
  steps: ["lava #014 #43d #b5e #fbf dense"]
  names: [jellies, jellyfish tank, drifting jellyfish]
  cues:
    - translucent bells drifting by
    - trailing tentacles
    - going with the flow
    - soft bodies pulsing in the current
    - graceful and boneless
    - aimlessly adrift

Pond:
  steps: ["ripples #032 #187 #bfd dense"]
  names: [pond, ripples, ripple, rippling, lily pond, koi pond]
  cues:
    - a pebble dropped in still water
    - frogs on lily pads
    - dragonflies over the reeds
    - rings spreading outward
    - feeding the ducks
    - Monet's water lilies

Mountain lake:
  steps: ["horizon #27d #9cf #164 #08b #036 sparse"]
  names: [mountain lake, lake, lakeside, fjord, loch]
  cues:
    - peaks mirrored in still water
    - a canoe at the end of the jetty
    - fishing on a quiet morning
    - skimming stones from the shore
    - a loon calling across the bay
    - summer at the cottage

Waterfall:
  steps: ["rain #056 #6de #fff fast dense"]
  names: [waterfall, waterfalls, cascade, rapids, "niagara [falls]"]
  cues:
    - torrents crashing over a cliff
    - roaring spray and wet rocks
    - white water rafting
    - a fountain in full flow
    - tumbling endlessly down
    - a hidden plunge pool

River:
  steps: ["water #033 #187 #5cb #efd fast dense"]
  names: [river, stream, creek, brook, riverside]
  cues:
    - babbling over mossy pebbles
    - trout in the current
    - a boat drifting downstream
    - paddling barefoot
    - willows trailing along the bank
    - otters at play

Forest:
  steps: ["forest #020 #151 #4a2 #de6"]
  names: [forest, woods, woodland, nature, forest bathing]
  cues:
    - sun dappling through the leaves
    - a walk among old oaks
    - birdsong in the canopy
    - a deer in a clearing
    - hiking a shady trail
    - bring the outdoors in

Pine forest:
  steps: ["fog #010 #042 #285 #ced slow"]
  names: [pine forest, pines, "evergreen[s]", misty forest, redwoods, taiga]
  cues:
    - the scent of resin and fir needles
    - mist between tall conifers
    - wolves in the northern wilderness
    - cedar and spruce
    - the Pacific Northwest
    - giant trunks fading into grey

Jungle:
  steps: ["forest #020 #072 #1d4 #cf2 fast dense"]
  names: [jungle, rainforest, rain forest, amazon, tropical forest]
  cues:
    - parrots and monkeys in the vines
    - steamy tangled undergrowth
    - a tiger prowling
    - hacking through with a machete
    - huge dripping leaves
    - where dinosaurs roam

Bamboo:
  steps: ["stripes #261 #6b3 #bd7 #492 crawl"]
  names: [bamboo, "bamboo (forest|grove)", greenery, houseplants]
  cues:
    - tall stalks swaying and knocking
    - a panda having lunch
    - watering my plants
    - green shoots growing
    - a leafy greenhouse
    - ferns on the windowsill

Moss:
  steps: ["forest #110 #340 #681 #bc4 crawl sparse"]
  names: [moss, mossy, earthy, forest floor, earth tones]
  cues:
    - damp soil and mushrooms
    - lichen on old stones
    - down among the roots
    - feeling grounded
    - mud on my boots
    - compost and fallen bark

Meadow:
  steps: ["twinkle #281 #fe3 #fff #f7b slow"]
  names: [meadow, wildflowers, wild flowers, "field[s]", countryside, grass]
  cues:
    - daisies and buttercups
    - lying in long grass
    - bees humming in the clover
    - a freshly mown lawn
    - sheep on rolling hills
    - butterflies on a country walk

Cherry blossom:
  steps: ["leaves #a37 #fbd #fee #f8b slow dense"]
  names: ["cherry blossom[s]", sakura, "blossom[s]", hanami, petals]
  cues:
    - pink petals on the breeze
    - April in Kyoto
    - an orchard in bloom
    - beauty that doesn't last
    - a picnic under flowering branches
    - magnolias opening

Lavender field:
  steps: ["horizon #79f #fba #a6f #62c #316 sparse"]
  names: ["lavender field[s]", provence, wisteria, heather, bluebells]
  cues:
    - purple rows to the horizon
    - a fragrant evening in the south of France
    - dried herbs in a linen drawer
    - the moors in August
    - lilacs by the gate
    - a scented pillow

Sunflower field:
  steps: ["forest #250 #c80 #fb0 #fe4 sparse"]
  names: ["sunflower field[s]", daffodils, marigolds]
  cues:
    - tall yellow heads turning to the sun
    - a Van Gogh vase
    - fields of rapeseed
    - pollen and bumblebees
    - a bunch of yellow blooms
    - dandelions everywhere

Rose garden:
  steps: ["forest #021 #063 #e15 #f9b slow sparse"]
  names: [rose garden, garden, flower garden, floral]
  cues:
    - blooms climbing over a trellis
    - someone sent me flowers
    - peonies in a walled courtyard
    - pruning and weeding the borders
    - the smell of a florist's shop
    - a secret gate in the hedge

Tulip fields:
  steps: ["stripes #e12 #fc0 #f6a #2a3 #a3e crawl"]
  names: ["tulip field[s]", holland, netherlands, amsterdam]
  cues:
    - bands of flowers beside a windmill
    - Dutch bulbs in bloom
    - cycling past canals
    - a patchwork of bright rows
    - the flower market
    - Keukenhof in May

Desert:
  steps: ["horizon #4ad #fda #e93 #b51 sparse"]
  names: [desert, sahara, dunes, sand dunes]
  cues:
    - a camel caravan
    - miles of dry nothing
    - cactus under a blazing sky
    - a mirage on the horizon
    - searching for an oasis
    - the spice of Arrakis

Canyon:
  steps: ["flag #f95 #c41 #e73 #811 #b31 crawl sparse"]
  names: [canyon, grand canyon, "red rock[s]", outback, mesa]
  cues:
    - layers of sandstone cliffs
    - an echo across the gorge
    - Uluru at the end of the day
    - Arizona and Utah
    - rust and terracotta
    - an eagle over the ravine

Savanna:
  steps: ["horizon #812 #e40 #fa1 #fc4 #210"]
  names: [savanna, savannah, safari, serengeti, africa]
  cues:
    - lions under an acacia
    - giraffes against a huge red sun
    - elephants at the watering hole
    - the circle of life
    - dry golden plains
    - herds on the move

Mountains:
  steps: ["horizon #03a #5af #fff #68b #153 sparse"]
  names: [mountains, alps, alpine, summit, himalayas, mountain top]
  cues:
    - thin air above the tree line
    - snowy peaks in the distance
    - climbing Everest
    - the view from the top
    - on top of the world
    - a goat on a rocky ridge

Glacier:
  steps: ["water #38c #8df #eff crawl"]
  names: [glacier, ice, icy, arctic, antarctica, ice cave]
  cues:
    - penguins on a frozen shelf
    - polar bears at the North Pole
    - ancient blue crevasses
    - cold as a freezer
    - cool me down, I'm melting
    - inside an igloo

Northern lights:
  steps: ["aurora #012 #1f7 #1bc #a3f"]
  names: [northern lights, aurora, aurora borealis, polar lights, borealis]
  cues:
    - green curtains rippling across the sky
    - a winter night in Iceland
    - solar wind over Lapland
    - ribbons dancing above the tundra
    - Norway beyond the Arctic Circle
    - something breathtaking

Southern lights:
  steps: ["aurora #102 #f28 #f65 #a3f slow"]
  names: [southern lights, aurora australis, pink aurora, red aurora]
  cues:
    - magenta veils over Tasmania
    - the sky blushing at midnight
    - silk scarves waving slowly
    - a geomagnetic storm
    - rose coloured streamers overhead
    - the far south of New Zealand

Fireflies:
  steps: ["fireflies #010 #cf3 #fd4"]
  names: [fireflies, firefly, lightning bugs, glow worms, glowworms]
  cues:
    - tiny sparks drifting over the grass
    - crickets on a June night
    - catching them in a jar
    - the back porch after dark
    - little lanterns in the hedge
    - blinking insects at the wood's edge

Starry night:
  steps: ["stars #013 #fff #fe9 #9cf"]
  names: [starry night, stars, "starry [sky]", night sky, stargazing, starlight, constellations]
  cues:
    - lying on my back looking at the heavens
    - a telescope far from town
    - Orion and the Big Dipper
    - sleeping in the open air
    - feeling small under the sky
    - a clear moonless night

Meteor shower:
  steps: ["meteors #003 #8cf #fff #fc7"]
  names: [meteor shower, "meteor[s]", shooting stars, falling stars, "comet[s]"]
  cues:
    - streaks across the August sky
    - close your eyes and wish
    - the Perseids are tonight
    - burning up in the atmosphere
    - blink and you miss it
    - asteroids with long tails

Moonlight:
  steps: ["fog #002 #125 #46b #eef slow sparse"]
  names: [moonlight, moonlit, "moonbeam[s]", moonglow, lunar]
  cues:
    - silver shadows on the lawn
    - an owl hooting
    - clair de lune
    - pale beams through the curtains
    - werewolves howling
    - a nocturne on the piano

Cave:
  steps: ["ripples #001 #235 #5de slow"]
  names: [cave, cavern, grotto, underground, caving]
  cues:
    - water dripping from stalactites
    - bats in the darkness
    - deep in an old mine
    - a bear's den
    - echoes in hollow rock
    - hiding from the world

Swamp:
  steps: ["bubbles #130 #7b2 #bd4 slow"]
  names: [swamp, marsh, bog, bayou, "wetland[s]"]
  cues:
    - alligators in murky water
    - will o' the wisps
    - where an ogre lives
    - slimy green algae
    - mangroves and mosquitoes
    - something smells rotten

Wheat field:
  steps: ["surf #640 #b81 #eb4 #fe9 slow"]
  names: ["wheat field[s]", cornfield, harvest, prairie, farm, hay]
  cues:
    - barley rippling in the wind
    - bales stacked in the barn
    - amber waves of grain
    - a tractor bringing in the crop
    - straw hats and scarecrows
    - fields of gold

Peacock feathers:
  steps: ["swirl #027 #08a #0b5 #db2 slow"]
  names: [peacock feathers, plumage, jewel tones]
  cues:
    - a fan of shimmering feathers
    - showing off
    - a beetle's jewelled wing
    - exotic birds
    - teal and gold finery
    - strutting proudly

Pink lake:
  steps: ["glow #0bb #7ed #fbb #f58 slow"]
  names: [pink lake, palm springs, flamingo lake]
  cues:
    - flamingos on one leg
    - a salt lake full of waders
    - an inflatable by a motel pool
    - kitschy lawn ornaments
    - Florida in the fifties
    - shrimp pink and aqua
