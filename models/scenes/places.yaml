# Cities, rooms, travel and space.

Beach:
  steps: ["horizon #2af #9df #0bb #fd9 #eb6"]
  names: [beach, beach day, at the beach, coast, shore]
  cues:
    - sand between my toes
    - a towel and a parasol
    - building sandcastles
    - a day by the sea
    - working on my tan
    - collecting shells

Tropical island:
  steps: ["horizon #f58 #f94 #fd5 #0cb #078"]
  names: ["tropical [island]", tropics, hawaii, island, paradise, tiki, luau]
  cues:
    - palm trees and coconuts
    - a hula and a ukulele
    - hibiscus behind my ear
    - aloha from Maui
    - a pina colada in Bali
    - cast away somewhere warm

Swimming pool:
  steps: ["water #08d #3cf #fff fast"]
  names: [swimming pool, pool, poolside, pool party, swimming]
  cues:
    - the smell of chlorine
    - doing lengths
    - wobbling lines on blue tiles
    - drifting on a lilo
    - a Hockney splash
    - off the diving board

Aquarium:
  steps: ["bubbles #035 #6df #cff"]
  names: [aquarium, fish tank, fishtank, fishbowl]
  cues:
    - goldfish going round and round
    - air rising from the filter
    - guppies among the weeds
    - a glass tunnel with sharks
    - feeding the fish
    - a tiny plastic castle

Lighthouse:
  steps: ["beacon #fe9 #013 slow"]
  names: [lighthouse, light house, beacon, searchlight, "(harbor|harbour)"]
  cues:
    - a beam sweeping the sea
    - guiding ships home
    - a keeper on a lonely rock
    - show me the way
    - boats moored for the night
    - a safe port in the dark

Tokyo:
  steps: ["rain #103 #f2a #2df #fd4 slow dense"]
  names: [tokyo, "tokyo (night|nights)", shibuya, shinjuku, seoul, hong kong]
  cues:
    - signs stacked up every building
    - a crowded crossing at night
    - ramen in a back alley
    - vending machines humming
    - lost in translation
    - an Asian megacity

Paris:
  steps: ["twinkle #326 #fc6 #f9b dense"]
  names: [paris, parisian, montmartre]
  cues:
    - strolling along the Seine
    - an accordion outside a bistro
    - la vie en rose
    - a baguette and a beret
    - the Eiffel Tower sparkling
    - a kiss on a bridge

New York:
  steps: ["code #012 #fc5 #fed crawl dense"]
  names: [new york, manhattan, nyc, city, city lights, skyline, downtown]
  cues:
    - skyscraper windows at night
    - the city that never sleeps
    - yellow cabs far below
    - a penthouse view
    - urban hustle and bustle
    - a rooftop in Brooklyn

London:
  steps: ["rain #124 #f23 #fc7 #f23 dense"]
  names: [london, england, britain, british, piccadilly]
  cues:
    - red buses on wet streets
    - Big Ben in the drizzle
    - mind the gap
    - black cabs by the Thames
    - a phone box on the corner
    - the West End after a show

Las Vegas:
  steps: ["twinkle #501 #fd2 #fff #f22 rapid dense"]
  names: [las vegas, vegas, casino, jackpot, "poker [night]", marquee]
  cues:
    - slot machines paying out
    - all in on red
    - the Strip at midnight
    - roulette and blackjack
    - I won the lottery
    - an Elvis chapel

Miami:
  steps: ["horizon #0cd #7de #f8b #f39 #fa6"]
  names: [miami, south beach, miami vice, california, los angeles, malibu]
  cues:
    - art deco hotels in pastel
    - a convertible under the palms
    - cruising Ocean Drive
    - roller skates on the boardwalk
    - white suits and speedboats
    - west coast dreaming

Santorini:
  steps: ["flag #3af #fff #eef #05d #029 slow sparse"]
  names: [santorini, greece, "greek island[s]", mediterranean, aegean]
  cues:
    - whitewashed walls and blue domes
    - a ferry between islands
    - feta and olives by the water
    - Mamma Mia
    - a village on a cliff
    - sailing the Amalfi coast

Tuscany:
  steps: ["horizon #fc8 #fa5 #a92 #561 #731"]
  names: [tuscany, italy, italian, vineyard, rome, tuscan]
  cues:
    - cypresses on golden hills
    - pasta on a villa terrace
    - olive groves and terracotta
    - la dolce vita
    - pizza from a stone oven
    - grapes ripening on the vine

Marrakech:
  steps: ["twinkle #610 #f91 #0aa #e25 slow dense"]
  names: [marrakech, marrakesh, morocco, moroccan, bazaar, souk, arabian nights]
  cues:
    - heaps of saffron and cumin
    - pierced brass lanterns
    - haggling over carpets
    - mint tea in a riad
    - a genie and a flying carpet
    - a market in Istanbul

Ancient Egypt:
  steps: ["horizon #028 #14b #fb3 #d81 #952"]
  names: ["[ancient] egypt", egyptian, pharaoh, cairo]
  cues:
    - pyramids beside the Nile
    - lapis and gold in a tomb
    - hieroglyphs on the wall
    - Cleopatra's palace
    - a mummy's curse
    - digging up a lost civilisation

Havana:
  steps: ["stripes #0bb #fc4 #f66 #7c6 slow"]
  names: [havana, cuba, cuban, salsa, latin]
  cues:
    - vintage cars and peeling paint
    - mojitos and cigars
    - congas and trumpets
    - hips swaying to a rumba
    - a street in Cartagena
    - reggaeton from a balcony

Highlands:
  steps: ["clouds #153 #375 #a9c slow"]
  names: [highlands, scotland, scottish, moors, glen]
  cues:
    - bagpipes across the hills
    - tartan and peat smoke
    - a ruined castle in the mist
    - Celtic legends
    - a stag among the bracken
    - a wild, windswept heath

Log cabin:
  steps: ["embers #520 #941 #e82 #fc6 slow"]
  names: [log cabin, cabin, chalet, ski lodge, rustic, cottage, cottagecore]
  cues:
    - timber walls and a kerosene lantern
    - a hut deep in the woods
    - thawing out after skiing
    - a patchwork quilt
    - off the grid
    - fondue up in the mountains

Library:
  steps: ["glow #052 #a82 #fc7 crawl"]
  names: [library, old library, bookshop, bookstore, dark academia]
  cues:
    - shelves of leather spines
    - the smell of old books
    - a green banker's shade
    - whispers between the stacks
    - an Oxford reading room
    - dusty manuscripts

Coffee shop:
  steps: ["swirl #310 #742 #c85 #fdb crawl"]
  names: [coffee shop, cafe, coffee, espresso, latte, cappuccino, coffee break]
  cues:
    - milk swirling into a dark roast
    - freshly ground beans
    - a barista's hiss of steam
    - a corner table and a pastry
    - my first cup of the day
    - I need caffeine

Pub:
  steps: ["glow #310 #830 #d82"]
  names: [pub, tavern, inn, bar, saloon]
  cues:
    - a pint at the local
    - dark wood and brass taps
    - last orders
    - darts with the regulars
    - tankards and a bard
    - where everybody knows your name

Speakeasy:
  steps: ["fog #100 #512 #d72 #fd8 slow +sparkle"]
  names: [speakeasy, "cocktail (bar|lounge)", gatsby, roaring twenties, art deco]
  cues:
    - a password at a hidden door
    - flappers and feathers
    - an old fashioned in a leather booth
    - prohibition gin
    - doing the Charleston
    - a martini, shaken not stirred

Nightclub:
  steps: ["scanner #103 #f0c #0ef #70f fast"]
  names: [nightclub, night club, club, clubbing, ibiza]
  cues:
    - beams cutting through dry ice
    - the DJ takes over
    - past the velvet rope
    - bass I can feel in my ribs
    - a sweaty basement at 2am
    - bottle service in the VIP area

Diner:
  steps: ["stripes #e13 #fee #2cc #fee slow"]
  names: [diner, fifties, rock and roll, rockabilly, jukebox]
  cues:
    - milkshakes and chrome stools
    - a booth with red vinyl seats
    - burgers at the drive-in
    - Grease and poodle skirts
    - doing the twist
    - cherry pie at a truck stop

Cathedral:
  steps: ["disco #114 #d12 #15e #fb2 #1a5 crawl dense"]
  names: [cathedral, stained glass, chapel, mosaic]
  cues:
    - a rose window in the sun
    - jewel colours on a stone floor
    - a church organ under high vaults
    - Gregorian chant
    - Notre Dame
    - a Tiffany shade

Sauna:
  steps: ["fog #410 #a41 #e96 slow"]
  names: [sauna, steam room, "hot spring[s]", onsen, hot tub, steamy]
  cues:
    - water hissing on hot rocks
    - cedar benches and birch twigs
    - sweating it out
    - a Finnish evening
    - a Turkish hammam
    - steam rising around me

Circus:
  steps: ["swirl #c01 #f22 #fed #fc2"]
  names: [circus, big top, funfair, fairground, carousel, amusement park]
  cues:
    - roll up, roll up
    - acrobats and jugglers
    - painted horses going round
    - the top of the Ferris wheel
    - a roller coaster ride
    - the greatest show on earth

Theatre:
  steps: ["beacon #fda #d01 #d01 slow"]
  names: [theatre, theater, spotlight, stage, broadway, opera, cabaret]
  cues:
    - the velvet curtain rises
    - all eyes on me
    - opening night
    - taking a bow
    - rehearsing my lines
    - stand-up comedy
    - walking the red carpet

Night drive:
  steps: ["meteors #102 #f21 #fb5 #fff dense"]
  names: [night drive, road trip, highway, motorway, traffic, driving]
  cues:
    - tail lights streaming past
    - an empty road and the radio
    - miles to go before morning
    - headlamps on the freeway
    - stuck in the evening commute
    - the open road

Night train:
  steps: ["scanner #112 #fb5 #c73 slow"]
  names: [night train, sleeper train, train ride, orient express, subway,
    "(travel|traveling|travelling)"]
  cues:
    - stations sliding past the window
    - the clatter of the rails
    - a bunk in a swaying carriage
    - packing for a long journey
    - waking in another country
    - a bad case of wanderlust

Above the clouds:
  steps: ["horizon #127 #48e #fb9 #fff #cce"]
  names: [above the clouds, flying, flight, window seat, stratosphere]
  cues:
    - cruising at thirty thousand feet
    - a hot air balloon at dawn
    - off to the airport
    - soaring like an eagle
    - the curve of the earth
    - a parachute jump

Laboratory:
  steps: ["scanner #acd #fff #4ef slow"]
  names: [laboratory, lab, clinical, sterile, science]
  cues:
    - white coats and test tubes
    - the dentist's waiting room
    - stainless steel and tiles
    - under the microscope
    - fluorescent tubes humming
    - a spotless clean room

Outer space:
  steps: ["stars #001 #fff #acf dense"]
  names: [outer space, space, cosmos, universe, deep space, cosmic]
  cues:
    - an astronaut adrift
    - zero gravity
    - infinite and silent
    - the view from the space station
    - billions of distant suns
    - to infinity and beyond

Galaxy:
  steps: ["swirl #002 #318 #a4d #fdf slow +sparkle"]
  names: [galaxy, milky way, andromeda, galactic, spiral galaxy]
  cues:
    - spiral arms slowly turning
    - a hundred billion suns
    - we are made of stardust
    - unimaginably far from Earth
    - an island universe
    - the whole of creation wheeling

Nebula:
  steps: ["clouds #205 #b18 #3bd slow dense +sparkle"]
  names: [nebula, stardust, interstellar, orion nebula, supernova]
  cues:
    - where stars are born
    - a picture from the Hubble telescope
    - glowing gas and dust
    - the pillars of creation
    - the big bang
    - awe and wonder

Mars:
  steps: ["horizon #b75 #e96 #c41 #720"]
  names: [mars, red planet, life on mars]
  cues:
    - a rover in rusty dust
    - a colony under a dome
    - craters and a butterscotch sky
    - stranded on another world
    - growing potatoes far from Earth
    - a barren alien plain

Jupiter:
  steps: ["flag #c73 #fdb #a42 #eb8 #843 crawl"]
  names: [jupiter, gas giant, solar system, planets]
  cues:
    - banded storms on a giant world
    - the great red spot
    - rings and many moons
    - Voyager flying past
    - layers of caramel and cream
    - orbiting something enormous

Black hole:
  steps: ["tunnel #000 #200 #d40 #fda reverse"]
  names: [black hole, event horizon, singularity, the void, gravity]
  cues:
    - nothing escapes
    - being pulled into the dark
    - a blazing accretion disc
    - time stretching to a stop
    - falling for ever
    - the end of the universe

Solar flare:
  steps: ["plasma #a10 #f50 #fb1 #ffc"]
  names: [solar flare, surface of the sun, solar, fusion, sunspots]
  cues:
    - a million degrees
    - a boiling ball of gas
    - flying too close like Icarus
    - the heart of a star
    - raw blazing power
    - too brilliant to look at
