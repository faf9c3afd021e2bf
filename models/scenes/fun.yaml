# Music, film, fantasy, games, signals, food and drink, and materials.

Disco:
  steps: ["disco #102 #f22 #fc0 #2d4 #26f #f2c"]
  names: [disco, disco ball, dance floor, seventies, boogie, funk, funky]
  cues:
    - Saturday Night Fever
    - flares and platform shoes
    - ABBA on the turntable
    - lit squares under my feet
    - get down and groove
    - staying alive

Rave:
  steps: ["tunnel #001 #0f4 #f0e #0ff"]
  names: [rave, techno, edm, trance, lasers, dubstep, electronic]
  cues:
    - glow sticks in a warehouse
    - wait for the drop
    - four to the floor until sunrise
    - drum and bass
    - a festival main stage
    - hands in the air

Synthwave:
  steps: ["horizon #104 #609 #f1a #f82 #20a"]
  names: [synthwave, retrowave, outrun, eighties, retro]
  cues:
    - a neon grid to the horizon
    - a DeLorean at sundown
    - analogue synthesizers
    - VHS tapes and leg warmers
    - a chrome sports car
    - it's 1985 again

Vaporwave:
  steps: ["plasma #63d #f6c #4ee #fdf slow"]
  names: [vaporwave, vapourwave, aesthetic, y2k, nineties]
  cues:
    - marble busts and old computers
    - an empty shopping mall
    - slowed down elevator music
    - a Windows screensaver
    - dial-up internet
    - ironic pink and teal

Lo-fi:
  steps: ["rain #426 #fa7 #c9f slow"]
  names: [lofi, lo fi, lofi beats, chillhop, downtempo]
  cues:
    - beats to study to
    - vinyl crackle and soft piano
    - a cat on an anime windowsill
    - a hoodie and a mug
    - mellow loops in the background
    - bedroom pop on cassette

Jazz:
  steps: ["fog #002 #219 #d72 #fd8 slow"]
  names: [jazz, jazzy, jazz club, smooth jazz, soul music]
  cues:
    - a saxophone in a smoky room
    - Miles Davis after midnight
    - a walking double bass
    - brushes on a snare
    - Sinatra crooning
    - a piano in the corner

Blues:
  steps: ["glow #002 #018 #24d slow"]
  names: [blues, the blues, "blues (bar|music)", rhythm and blues]
  cues:
    - a harmonica wailing
    - a gravelly voice and a worn guitar
    - slide guitar in the Delta
    - twelve bars and a bottle
    - B.B. King
    - hard times in Memphis

Rock concert:
  steps: ["equalizer #100 #f20 #f90 #fff fast"]
  names: ["rock [concert]", rock music, concert, gig, punk, live music]
  cues:
    - a screaming guitar solo
    - amps and drum kits
    - the crowd wants an encore
    - front row at the arena
    - band practice in the garage
    - air guitar to Queen

Heavy metal:
  steps: ["lightning #200 #f00 #f50 fast dense"]
  names: [heavy metal, metal, death metal, headbanging, mosh pit]
  cues:
    - distorted riffs and double kick drums
    - Metallica at full volume
    - black leather and studs
    - throwing the horns
    - growling vocals
    - loud and brutal

Hip hop:
  steps: ["equalizer #203 #81e #fb0 #fe8"]
  names: [hip hop, hiphop, rap, trap, rnb]
  cues:
    - gold chains and heavy beats
    - spitting bars
    - a boombox on the block
    - graffiti and breakdancing
    - scratching records
    - a freestyle battle

Pop:
  steps: ["equalizer #315 #f3a #f9d #6ef fast"]
  names: [pop, pop music, kpop, k pop, pop star]
  cues:
    - a catchy chorus
    - top of the charts
    - Taylor Swift on repeat
    - learning the choreography
    - screaming for a boy band
    - the Eurovision final

Reggae:
  steps: ["flag #d11 #fc0 #093 slow"]
  names: [reggae, rasta, jamaica, dub, ska]
  cues:
    - Bob Marley playing
    - one love
    - every little thing is gonna be all right
    - an offbeat groove in Kingston
    - dreadlocks and sound systems
    - feeling irie

Classical:
  steps: ["aurora #310 #e92 #fc7 #fed slow dense"]
  names: [classical, classical music, orchestra, symphony, ballet]
  cues:
    - violins in a gilded hall
    - Mozart and Beethoven
    - a cello suite by Bach
    - a Viennese waltz
    - the conductor lifts the baton
    - practising my scales

Wild West:
  steps: ["horizon #c52 #f93 #fc7 #842 #310"]
  names: [wild west, western, "country [music]", rodeo]
  cues:
    - a duel on a dusty street
    - a cowboy's boots and spurs
    - banjos on the porch
    - line dancing in Nashville
    - horses on the ranch
    - the sheriff rides into town

Psychedelic:
  steps: ["swirl #f0a #f80 #ef0 #0d8 #50f"]
  names: [psychedelic, trippy, tie dye, hippie, groovy, sixties, kaleidoscope]
  cues:
    - the walls are melting
    - Woodstock and flower power
    - Pink Floyd on headphones
    - down the rabbit hole
    - far out, man
    - fractals unfolding for ever

Lava lamp:
  steps: ["lava #305 #a16 #f51 #fb3"]
  names: [lava lamp, lavalamp, blobs, wax blobs]
  cues:
    - warm wax rising and sinking
    - a shag carpet bedsit
    - globs merging and splitting
    - slow and gooey
    - oddly satisfying to watch
    - oil floating in water

Plasma:
  steps: ["plasma #20a #c1d #f55 #fd4"]
  names: [plasma, plasma ball, demoscene, morphing, "liquid (color|colour)"]
  cues:
    - colours melting into each other
    - an Amiga demo
    - ink spreading through water
    - always shifting, never the same
    - a thermal camera
    - abstract flowing shapes

Hypnotic:
  steps: ["swirl #001 #50c #fff"]
  names: [hypnotic, swirl, swirling, spiral, hypnosis, "(mesmerizing|mesmerising)", vortex]
  cues:
    - you are getting very sleepy
    - round and round and round
    - an optical illusion
    - put me in a trance
    - I feel dizzy
    - a whirlpool pulling me in

Color cycle:
  steps: ["cycle #f00 #f90 #ee0 #0e3 #0cf #33f #d0f slow"]
  names: ["(color|colour) (cycle|loop|wheel)", cycle, "cycling (colors|colours)",
    "changing (colors|colours)"]
  cues:
    - one hue after another
    - keep changing colour
    - a bit of everything in turn
    - slowly going through them all
    - a mood ring
    - never stay the same

Neon:
  steps: ["stripes #f0a #205 #0ef #205"]
  names: [neon, "neon (sign|signs)", neon lights, fluorescent, day glo]
  cues:
    - buzzing glass tubes
    - open all night
    - a motel vacancy sign
    - loud electric colours
    - highlighter pens
    - a bowling alley after dark

Blacklight:
  steps: ["fireflies #308 #4f2 #f2d #0ff dense"]
  names: [blacklight, black light, ultraviolet, uv, glow in the dark, laser tag]
  cues:
    - white shirts glowing
    - luminous body paint
    - posters in a dark basement
    - invisible ink revealed
    - crazy golf indoors
    - phosphorescent splatters

Cyberpunk:
  steps: ["code #103 #f0a #0ef #fe0 fast"]
  names: [cyberpunk, cyber, blade runner, dystopia, dystopian, night city]
  cues:
    - androids in acid rain
    - holograms over a megacity
    - high tech and low life
    - chrome implants
    - the year 2077
    - a glitch in the system

Matrix:
  steps: ["code #010 #0f3 dense"]
  names: [matrix, the matrix, code, digital rain, hacker, hacking, code rain]
  cues:
    - green symbols pouring down
    - take the red pill
    - breaking into the mainframe
    - we live in a simulation
    - ones and zeros
    - an old terminal scrolling

Hyperspace:
  steps: ["tunnel #002 #13a #6bf #fff fast"]
  names: [hyperspace, "warp [speed]", warp drive, tunnel, wormhole, light speed, time travel]
  cues:
    - punch it, Chewie
    - stars stretching into lines
    - faster than anything
    - engage, Mr Sulu
    - the Tardis in the vortex
    - jumping to another galaxy

Sci-fi:
  steps: ["scanner #013 #2cf #fff"]
  names: [sci fi, scifi, science fiction, futuristic, tron]
  cues:
    - on the bridge of a spaceship
    - the ship's computer is thinking
    - an artificial intelligence waking
    - sleek technology from tomorrow
    - airlocks and corridors
    - scanning for life signs

Scanner:
  steps: ["scanner #100 #f00"]
  names: [scanner, knight rider, cylon, larson scanner, kitt]
  cues:
    - a red eye sweeping side to side
    - a talking black car
    - robots on patrol
    - back and forth like a pendulum
    - reading a barcode
    - the machines are watching

Alien abduction:
  steps: ["tunnel #010 #072 #5f2 #dfb"]
  names: ["alien (invasion|abduction)", tractor beam, alien planet, close encounter]
  cues:
    - little green men
    - beamed up from a cornfield
    - the truth is out there
    - a UFO over Area 51
    - take me to your leader
    - a close encounter

Lightsaber duel:
  steps: ["beacon #f01 #05f #0f3 fast"]
  names: ["lightsaber[s]", lightsaber duel, star wars, jedi, space battle]
  cues:
    - may the force be with you
    - humming blades clashing
    - come to the dark side
    - rebels against the empire
    - Darth Vader approaches
    - blasters firing

Radioactive:
  steps: ["bubbles #130 #7f0 #ef2 fast dense"]
  names: [radioactive, toxic, nuclear, slime, poison, biohazard]
  cues:
    - a Geiger counter clicking
    - barrels of glowing ooze
    - a reactor meltdown
    - a mad scientist's experiment
    - mutants in the sewer
    - acid eating through the floor

Electric:
  steps: ["lightning #016 #3df #fff fast dense"]
  names: [electric, electricity, high voltage, tesla coil, sparks]
  cues:
    - arcs crackling between wires
    - it's alive, said Frankenstein
    - a short circuit
    - static making my hair stand up
    - a power surge
    - fully charged

Steampunk:
  steps: ["swirl #210 #731 #c72 #4a8 slow"]
  names: [steampunk, clockwork, victorian, industrial]
  cues:
    - cogs and gears turning
    - airships and goggles
    - copper pipes venting steam
    - an inventor's workshop
    - rust and verdigris
    - an Edison bulb in a factory loft

Arcade:
  steps: ["confetti #000 #ff0 #f11 #0ef #f8d fast"]
  names: [arcade, "retro (game|games|gaming)", "pixel[s]", pac man, tetris, chiptune]
  cues:
    - insert coin to continue
    - a new high score
    - falling blocks
    - eight bit bleeps
    - pinball flippers
    - Mario collecting power-ups

Block world:
  steps: ["flag #5af #7bf #3b1 #741 #555 crawl sparse"]
  names: [block world, minecraft, overworld, "voxel[s]"]
  cues:
    - mining for diamonds
    - watch out for creepers
    - grass on top of dirt
    - building with Lego bricks
    - a crafting table
    - a survival sandbox

Boss fight:
  steps: ["meteors #402 #f30 #fc2 #f06 rapid dense"]
  names: ["boss (fight|battle)", battle, combat, "action [movie]", war]
  cues:
    - my health bar is nearly empty
    - roll for initiative
    - swords clashing
    - a car chase with explosions
    - charge the enemy
    - pure adrenaline

Dungeon:
  steps: ["fire #001 #321 #b50 #fa4 sparse"]
  names: ["dungeon[s]", dungeons and dragons, dnd, medieval, torchlight, torches]
  cues:
    - a torch on a damp stone wall
    - our tabletop campaign
    - goblins round the corner
    - a castle's great hall
    - knights on a quest
    - a Viking longhouse

Dragon fire:
  steps: ["fire #010 #160 #8d1 #ff8 fast"]
  names: [dragon fire, dragonfire, "dragons (lair|breath)", "green (fire|flames)", wildfire]
  cues:
    - a scaly beast exhaling
    - Smaug waking on his hoard
    - Game of Thrones
    - cursed emerald flames
    - scorched by a wyvern
    - a sorceress in a rage

Blue flame:
  steps: ["fire #002 #02b #19f #cff"]
  names: ["blue (flame|flames|fire)", gas flame, ghost fire, soul fire, cold fire]
  cues:
    - a ring on the gas hob
    - a Bunsen burner
    - the Goblet of Fire
    - burning without heat
    - brandy lit on a pudding
    - a jet's afterburner

Inferno:
  steps: ["fire #600 #f20 #f90 #ffb fast dense"]
  names: [inferno, hell, hellfire, blaze, furnace]
  cues:
    - the devil's own kitchen
    - a phoenix rising from the ashes
    - brimstone and demons
    - the fires of Mordor
    - burn it all down
    - a wall of flame

Enchanted forest:
  steps: ["fireflies #032 #5fc #c7f #fe8 slow dense"]
  names: ["enchanted (forest|woods)", enchanted, "fairy[tale]", fairy tale, elven, fantasy]
  cues:
    - glowing toadstools in a glade
    - pixies among the ferns
    - the elves of Rivendell
    - spirits from a Ghibli film
    - a midsummer night's dream
    - a path to another realm

Magic:
  steps: ["meteors #205 #fd5 #e8f #fff"]
  names: [magic, magical, spell, sorcery, hogwarts, harry potter]
  cues:
    - a wizard's wand trailing sparks
    - abracadabra, hocus pocus
    - a school for witches
    - a sprinkle of pixie dust
    - pulling a rabbit from a hat
    - something wondrous

Witch's brew:
  steps: ["bubbles #203 #4e2 #b4f"]
  names: [witches brew, witchs brew, cauldron, "potion[s]", witchy, witchcraft, alchemy]
  cues:
    - double double toil and trouble
    - eye of newt
    - a coven at midnight
    - stirring something sinister
    - bottles in an apothecary
    - casting a hex

Crystal ball:
  steps: ["fog #204 #73c #9df +sparkle"]
  names: [crystal ball, mystic, mystical, tarot, fortune teller, seance, astrology]
  cues:
    - what does the future hold
    - reading my horoscope
    - cards laid out on velvet
    - visions in the smoke
    - speaking with spirits
    - fate and destiny

Unicorn magic:
  steps: ["swirl #f7c #b8f #7df #fea #fff +sparkle"]
  names: [unicorn magic, unicorn dreams, unicorn colors, princess party]
  cues:
    - a unicorn with a pastel mane
    - a princess in a tiara and tutu
    - my daughter's dress-up party
    - glittery ponies
    - a castle in the clouds
    - a fairy godmother

Doll house:
  steps: ["twinkle #e18 #fad #fff"]
  names: [doll house, dollhouse, barbie, barbiecore, sleepover, girls night]
  cues:
    - everything is pink and plastic
    - a dream house in Malibu
    - pillow fights and gossip
    - a hen party
    - lip gloss and sequins
    - absolutely fabulous

Mermaid lagoon:
  steps: ["water #318 #1ab #6fc #fbe +sparkle"]
  names: [atlantis, mermaid lagoon, sea nymph, mermaid cove]
  cues:
    - a mermaid's shimmering tail
    - a palace beneath the waves
    - Ariel's grotto
    - songs that lure sailors
    - pearls in her hair
    - a lost sunken city

Ice palace:
  steps: ["aurora #026 #6cf #fff #b9f +sparkle"]
  names: ["ice (palace|castle)", "(ice|snow) queen", elsa, ice magic]
  cues:
    - let it go
    - spires of frozen crystal
    - the cold never bothered me
    - a kingdom in eternal winter
    - a gown made of frost
    - a heart of ice

Heaven:
  steps: ["clouds #db6 #fea #fff slow +sparkle"]
  names: [heaven, heavenly, angelic, divine, ethereal, celestial]
  cues:
    - harps and halos
    - the pearly gates
    - a choir of angels
    - rays breaking through the clouds
    - pure bliss
    - a miracle

Haunted house:
  steps: ["lightning #203 #3e6 #a6f slow dense"]
  names: ["haunted [house]", spooky, ghostly, creepy, eerie, graveyard]
  cues:
    - creaking floors and cobwebs
    - telling ghost stories
    - something moved in the attic
    - tombstones in the mist
    - a chill down my spine
    - things that go bump in the night

Horror:
  steps: ["fog #000 #200 #700 #f10 +pulse"]
  names: [horror, "horror (movie|film)", scary, terrifying, nightmare, evil, sinister]
  cues:
    - don't go into the basement
    - a slasher behind the door
    - frighten my friends
    - the Upside Down
    - a villain's lair
    - pure dread

Gothic:
  steps: ["rain #202 #e01 #a04 crawl dense"]
  names: [gothic, goth, blood, transylvania]
  cues:
    - a vampire's fangs and velvet cape
    - Dracula's crypt
    - crimson dripping down the walls
    - black lace and ravens
    - a poem by Edgar Allan Poe
    - undead and elegant

Zombie apocalypse:
  steps: ["fog #100 #340 #8a1 #d42"]
  names: [zombie apocalypse, apocalypse, undead, wasteland]
  cues:
    - zombies shuffling after brains
    - the end of civilisation
    - barricade the doors
    - rot and decay
    - the last survivors
    - I feel like death warmed up

Film noir:
  steps: ["stripes #111 #aaa #222 crawl"]
  names: [film noir, noir, detective, "old (movie|film)", silent film]
  cues:
    - shadows of venetian blinds
    - a private eye in a trench coat
    - a femme fatale walks in
    - Bogart in Casablanca
    - a true crime case
    - Sherlock on the trail

Spy:
  steps: ["beacon #0d4 slow sparse"]
  names: [spy, secret agent, heist, stealth, james bond, mission impossible, radar]
  cues:
    - creeping past laser tripwires
    - cracking the safe
    - a top secret mission
    - a ninja in the shadows
    - a blip on the sonar
    - an escape room

Comic book:
  steps: ["tunnel #02b #15f #e11 #fd1"]
  names: [comic book, avengers, superman, heroic]
  cues:
    - superheroes in capes and masks
    - here to save the day
    - bam, kapow
    - Spider-Man swinging by
    - with great power
    - a Marvel marathon

Pirate treasure:
  steps: ["twinkle #310 #fb1 #fe7 #e13 dense"]
  names: [pirate treasure, treasure, gold rush, riches, pirate ship]
  cues:
    - a chest full of doubloons
    - X marks the spot
    - yo ho ho and a bottle of rum
    - rolling in money
    - ahoy, matey
    - everything Midas touched

Racing:
  steps: ["stripes #fff #000 #e00 #000 rapid"]
  names: [racing, race day, "formula (1|one)", grand prix, motorsport, nascar]
  cues:
    - the chequered flag
    - engines revving on the grid
    - pedal to the metal
    - the final lap
    - go-karts and burning rubber
    - hurry, we're running late

Police lights:
  steps: ["beacon #f00 #02f fast"]
  names: ["police [lights]", "siren[s]", emergency lights]
  cues:
    - pull over
    - you're under arrest
    - a high speed pursuit
    - call nine one one
    - cops and robbers
    - an ambulance rushing past

Red alert:
  steps: ["beacon #f00 #200"]
  names: [red alert, emergency, danger, intruder alert]
  cues:
    - all hands to battle stations
    - evacuate the building
    - self destruct sequence started
    - something has gone badly wrong
    - the server is down
    - mayday, mayday

Caution:
  steps: ["stripes #fc0 #110"]
  names: [caution, warning, hazard, construction, roadworks]
  cues:
    - men at work
    - black and yellow tape
    - mind the wet floor
    - diggers on a building site
    - watch your step
    - a wasp's jacket

Traffic light:
  steps: ["solid #0e3 for 6s", "solid #fa0 for 2s", "solid #f00 for 6s"]
  loop: "yes"
  names: ["traffic light[s]", traffic signal, stoplight, red light green light]
  cues:
    - stop, wait, go
    - playing cars with the kids
    - waiting at the junction
    - freeze when it changes
    - a pedestrian crossing
    - musical statues

All clear:
  steps: ["ripples #041 #1c4 #bfb"]
  names: [all clear, success, good to go]
  cues:
    - the tests are passing
    - you can come in now
    - everything is ticked off
    - thumbs up
    - that's the right answer
    - mission accomplished

TV static:
  steps: ["twinkle #222 #fff #888 rapid dense"]
  names: [tv static, white noise, no signal, glitch, interference]
  cues:
    - an untuned television
    - hiss between stations
    - my mind has gone blank
    - the wifi is down
    - a broken transmission
    - fuzz on an old screen

Cotton candy:
  steps: ["clouds #f6b #fbe #8df"]
  names: [cotton candy, candy floss, candyfloss, bubblegum, bubble gum, fairy floss]
  cues:
    - spun sugar on a stick
    - melting on my tongue
    - fluffy pink and blue
    - sickly sweet
    - a bag of marshmallows
    - blowing a big pink bubble

Candy shop:
  steps: ["confetti #d48 #ff4 #4f9 #5cf #fff dense"]
  names: ["candy [shop]", sweet shop, sweets, sprinkles, jelly beans, candyland]
  cues:
    - jars of gumdrops and lollipops
    - Willy Wonka's factory
    - a sugar rush
    - frosted doughnuts
    - pick and mix
    - cupcakes with hundreds and thousands

Neapolitan:
  steps: ["flag #f8a #fec #843 crawl"]
  names: [gelato, neapolitan, dessert, ice cream parlor, ice cream parlour]
  cues:
    - three scoops of ice cream
    - strawberry, vanilla and chocolate
    - the van's jingle down the street
    - a tub and a spoon
    - what's for pudding
    - a banana split

Hot chocolate:
  steps: ["lava #310 #842 #c85 #fdb slow dense"]
  names: [hot chocolate, cocoa, hot cocoa, chocolatey, brownies]
  cues:
    - a steaming mug with whipped cream
    - rich, dark and melting
    - fudge and truffles
    - sticky toffee
    - a bedtime drink
    - a craving for something sweet

Tea time:
  steps: ["ripples #530 #b72 #fc8 slow sparse"]
  names: ["tea [time]", teatime, afternoon tea, cup of tea, cuppa, chai]
  cues:
    - put the kettle on
    - scones and china cups
    - Earl Grey steeping
    - a biscuit and a sit down
    - chamomile with a spoon of sugar
    - a natter over a brew

Matcha:
  steps: ["swirl #240 #592 #9c5 #efc crawl"]
  names: [matcha, green tea, tea ceremony]
  cues:
    - a bamboo whisk and a bowl
    - tatami and paper screens
    - eating healthy
    - a fresh salad
    - basil and pesto
    - sushi with wasabi

Red wine:
  steps: ["swirl #201 #602 #a14 #d46 crawl"]
  names: [red wine, wine, "wine (night|tasting)", merlot, mulled wine, sangria]
  cues:
    - uncorking a good Bordeaux
    - a glass and a cheese board
    - oak barrels in the cellar
    - dark cherries and plums
    - pour me another
    - a little tipsy

Bubbly:
  steps: ["confetti #c93 #fea #fff fast dense reverse"]
  names: [prosecco, bubbly, sparkling wine, fizz, fizzy, champagne bubbles]
  cues:
    - pop the cork
    - raising our flutes
    - effervescent and golden
    - mimosas all round
    - here's to us
    - tickling my nose

Beer:
  steps: ["bubbles #c60 #fd7 #fed"]
  names: [beer, lager, ale, cider, brewery]
  cues:
    - a cold one with a foamy head
    - hops and barley
    - cracking open a can
    - a frosty glass after mowing
    - a six pack with the lads
    - home brew

Tequila sunrise:
  steps: ["horizon #fd3 #f91 #f41 #c02"]
  names: [tequila sunrise, "cocktail[s]", "aperol [spritz]", aperitivo, cocktail hour]
  cues:
    - grenadine sinking through orange juice
    - a little paper umbrella
    - shaking drinks for friends
    - it's five o'clock somewhere
    - a negroni on ice
    - fruit punch

Lemonade:
  steps: ["bubbles #ed1 #ffc #af5 dense"]
  names: [lemonade, citrus, zesty, lemon and lime, sherbet]
  cues:
    - freshly squeezed over ice
    - sharp and sour
    - when life gives you lemons
    - a tangy gin and tonic
    - grapefruit peel
    - a stand on the sidewalk

Fruity:
  steps: ["flag #f24 #f35 #f46 #efc #192 crawl sparse"]
  names: [fruity, fruit salad, juicy]
  cues:
    - a slice of watermelon
    - spitting out the seeds
    - pink flesh and green rind
    - a bowl of ripe fruit
    - sticky chins
    - a market stall in summer

Berries:
  steps: ["lava #204 #519 #b16 #f48 dense"]
  names: [berries, smoothie, wild berries]
  cues:
    - brambles staining my fingers
    - homemade jam
    - raspberries and blackcurrants
    - whizzed in the blender
    - a warm fruit crumble
    - purple juice

Tropical fruit:
  steps: ["lava #d40 #f80 #fb1 #ce3 slow"]
  names: [papaya, tropical fruit, mango lassi, orange grove]
  cues:
    - a ripe mango dripping
    - peeling a clementine
    - a lassi on a hot street
    - pineapple and passion fruit
    - apricots in the sun
    - an orange grove in Seville

Spicy:
  steps: ["embers #400 #d00 #f40 #fc0 fast"]
  names: [spicy, hot sauce, curry, spicy food]
  cues:
    - my mouth is on fire
    - jalapenos and habaneros
    - an extra hot vindaloo
    - paprika and cayenne
    - Sichuan hotpot
    - a bit of a kick

Pumpkin spice:
  steps: ["swirl #410 #a30 #e71 #fc8 slow"]
  names: [pumpkin spice, cinnamon, apple cider, spiced]
  cues:
    - nutmeg and cloves
    - a latte in October
    - a scented candle from the autumn range
    - ginger biscuits cooling
    - butternut soup
    - orange peel on the stove

Honeycomb:
  steps: ["lava #630 #c70 #fa1 #fd6 crawl"]
  names: [honeycomb, syrup, beehive, "(whiskey|whisky)"]
  cues:
    - honey dripping off the spoon
    - thick, sweet and golden
    - Winnie the Pooh's jar
    - a dram of single malt
    - an insect caught in resin
    - slow as treacle

Diamonds:
  steps: ["stars #236 #fff #cef #fdf rapid dense"]
  names: [diamonds, bling, crystals]
  cues:
    - a jeweller's window
    - facets catching the sun
    - dripping with jewels
    - rhinestones and sequins
    - flawless and brilliant
    - dazzle me

Opal:
  steps: ["plasma #8ce #cbf #fcd #cfd #fff slow"]
  names: [opal, iridescent, pearlescent, holographic, mother of pearl]
  cues:
    - the inside of an abalone shell
    - the skin of a soap bubble
    - milky with flashes of colour
    - the back of a CD
    - a moonstone ring
    - a sheen that shifts as it turns

Geode:
  steps: ["twinkle #306 #94e #dbf slow dense"]
  names: [geode, crystal cave, "gemstone[s]", quartz]
  cues:
    - a rock split open on violet points
    - healing stones
    - a February birthstone
    - minerals glinting underground
    - purple amethyst facets
    - a dwarven mine

Emerald city:
  steps: ["code #031 #1c6 #afc slow dense reverse"]
  names: [emerald city, oz, wizard of oz, malachite]
  cues:
    - follow the yellow brick road
    - towers of green glass
    - off to see the wizard
    - defying gravity
    - polished jade carvings
    - a May birthstone

Royal:
  steps: ["glow #204 #519 #82b #fb2 slow"]
  names: [royal, regal, royalty, majestic, velvet, coronation]
  cues:
    - fit for a king
    - a crown and a throne room
    - purple robes trimmed with gold
    - treat me like a queen
    - pomp and ceremony
    - the halls of Versailles

Liquid metal:
  steps: ["plasma #112 #567 #bcd #fff"]
  names: [liquid metal, chrome, mercury, metallic, steel, quicksilver]
  cues:
    - a polished mirror finish
    - the shapeshifting Terminator
    - molten silver
    - cold, hard and shiny
    - a suit of armour
    - crumpled tin foil

Oil slick:
  steps: ["plasma #001 #407 #078 #5a2 #c38 slow"]
  names: [oil slick, petrol, obsidian, dark rainbow, bismuth]
  cues:
    - a sheen on a black puddle
    - a starling's feathers
    - dark and glossy
    - volcanic glass
    - a garage forecourt after rain
    - beauty in the gutter
