# Times of day, and the seasons.

Sunrise:
  steps: ["horizon #48d #f9b #f73 #fb3 #fe9 dense"]
  names: [sunrise, sun rise, sunup, daybreak, rising sun]
  cues:
    - the sun coming up over the hills
    - the east turning gold
    - a new day beginning
    - first rays on the rooftops
    - the cock crows
    - morning has broken

Slow dawn:
  steps: ["sunrise #800 #d30 #f71 #fc6 #fed fast"]
  names: [slow dawn, dawn simulator, gentle awakening]
  cues:
    - ease me out of sleep
    - slowly growing from dark to day
    - start faint and end bright
    - coming round little by little
    - a kinder alarm clock
    - night turning into day

Sunset:
  steps: ["horizon #317 #a27 #f43 #f92 #fc4"]
  names: [sunset, sun set, sundown, setting sun, sunsets, horizon]
  cues:
    - the sun sinking into the sea
    - the evening sky on fire
    - red sky at night
    - riding off into the west
    - orange and pink over the rooftops
    - saying a fond goodbye

Dawn:
  steps: ["horizon #236 #77b #e9a #fca slow"]
  names: [dawn, first light, early morning, crack of dawn, dawn chorus]
  cues:
    - up before everyone else
    - the birds are just starting
    - pale pink in the east
    - five in the morning and quiet
    - an early flight to catch
    - the world not yet awake

Morning:
  steps: ["horizon #7bf #def #fea #fc7"]
  names: [morning, morning sun, sunny morning, wake up, waking up]
  cues:
    - just got out of bed
    - ready to start the day
    - opening the curtains
    - getting the kids ready for school
    - a big stretch and a yawn
    - up and at them

Midday:
  steps: ["gradient #ffe #7bf"]
  names: [midday, noon, high noon, daytime, lunchtime]
  cues:
    - the sun straight overhead
    - twelve o'clock
    - broad day with no shadows
    - as if there were a skylight
    - this room has no windows
    - beat the winter blues

Afternoon:
  steps: ["forest #a62 #ea5 #fd9 #ffd slow"]
  names: [afternoon, lazy afternoon, good afternoon, late afternoon]
  cues:
    - dust motes in slanting rays
    - long shadows on the floorboards
    - swinging in a hammock
    - the slow hours after lunch
    - sun through the blinds
    - home from school at four

Golden hour:
  steps: ["horizon #e94 #fb4 #f91 #d50"]
  names: [golden hour, magic hour, golden glow, evening sun]
  cues:
    - everything dipped in honey
    - low sun on old brick
    - the photographer's favourite time
    - long warm rays before dusk
    - a flattering amber wash
    - drinks on the terrace at seven

Dusk:
  steps: ["horizon #114 #427 #a48 #e75 slow"]
  names: [dusk, twilight, nightfall, gloaming, afterglow]
  cues:
    - the last colour leaving the sky
    - bats coming out
    - street lamps flickering on
    - between day and night
    - the first star appears
    - the day is done

Blue hour:
  steps: ["horizon #014 #03a #26d #c98 slow"]
  names: [blue hour, early evening, indigo sky, predawn]
  cues:
    - deep cobalt over the town
    - windows beginning to shine
    - walking home as it gets dark
    - a cold clear hush after sundown
    - silhouettes against ultramarine
    - a Nordic winter afternoon

Evening:
  steps: ["glow #413 #b42 #f94 crawl"]
  names: [evening, good evening, evening glow, quiet evening, night in]
  cues:
    - dinner is done and the dishes are away
    - drawing the curtains
    - the kids are finally asleep
    - slippers and a crossword
    - a couple of hours before bed
    - pottering about the house

Midnight:
  steps: ["stars #002 #45b #88d crawl sparse"]
  names: [midnight, night, nighttime, night time, late night, witching hour]
  cues:
    - the whole town is asleep
    - the clock strikes twelve
    - the small hours
    - a night owl still up
    - velvet darkness
    - dead silence at three

Night light:
  steps: ["gradient #930 #300"]
  names: [night light, nightlight, night lamp, night lite]
  cues:
    - my child is afraid of the dark
    - just enough to find the bathroom
    - don't wake the baby
    - feeding at three in the morning
    - a faint glimmer until morning
    - no monsters under the bed
    - sneaking in without waking anyone

Bedtime:
  steps: ["gradient #d51 #510"]
  names: [bedtime, bed time, wind down, winding down, ready for bed, time for bed]
  cues:
    - pyjamas on and teeth brushed
    - turning in soon
    - no blue before I sleep
    - tucked under the duvet
    - calling it a day
    - about to hit the hay

Drift off:
  steps: ["fade #b40 #720 #400 #200 for 20m"]
  names: [drift off, drifting off, fall asleep, falling asleep, sleep, sleeping, insomnia]
  cues:
    - I can't sleep
    - tossing and turning for hours
    - counting sheep
    - slowly sinking into slumber
    - lull me to dreamland
    - lying awake staring at the ceiling

Slow fade:
  steps: ["fade #fb6 #f63 #b35 #317 #013"]
  names: [fade, slow fade, "end of [the] day", day to night]
  cues:
    - the day ebbing away
    - afternoon melting into night
    - watching the hours pass
    - a long slow farewell
    - all things come to an end
    - the closing credits

Sunday morning:
  steps: ["glow #e96 #fda #cde crawl"]
  names: [sunday morning, lazy sunday, sunday, lie in, lazy morning, weekend]
  cues:
    - no alarm today
    - papers and toast in bed
    - still in my dressing gown
    - nowhere to be
    - a slow start on my day off
    - five more minutes under the covers

Friday night:
  steps: ["plasma #306 #d17 #f71 #fd3"]
  names: ["friday [night]", saturday night, tgif, night out, happy hour]
  cues:
    - the working week is over
    - getting ready to hit the town
    - pre-drinks at ours
    - clocking off at last
    - it's payday
    - let's paint the town red

Spring:
  steps: ["leaves #3a4 #fbd #ff8 #fff slow dense"]
  names: [spring, springtime, spring time, spring day, spring equinox]
  cues:
    - buds bursting on the branches
    - lambs in the fields
    - crocuses after the thaw
    - the days are getting longer
    - everything coming back to life
    - March turning into April

Summer:
  steps: ["horizon #09f #5df #fe5 #fa2"]
  names: [summer, summertime, summer time, summer day, summery]
  cues:
    - school's out
    - flip flops and sunscreen
    - endless days in July
    - ice lollies in the garden
    - shorts and sunglasses
    - the living is easy

Summer night:
  steps: ["fireflies #114 #fb4 #f85 dense"]
  names: ["summer (night|nights|evening)", "balmy (night|evening)", patio, backyard]
  cues:
    - cicadas and jasmine
    - still warm at ten o'clock
    - sitting outside late with friends
    - moths around the porch
    - wine in the garden after dark
    - bare arms under the stars

Autumn:
  steps: ["leaves #410 #f60 #e20 #fb2 dense"]
  names: [autumn, fall, autumnal, leaves, "(autumn|fall|falling) leaves", foliage]
  cues:
    - maples turning red and gold
    - crunching through the park in October
    - sweater weather
    - conkers and acorns
    - raking the yard
    - New England after the first chill

Late autumn:
  steps: ["leaves #323 #c62 #a41 #d94 slow sparse"]
  names: ["late (autumn|fall)", november, autumn mist, bare trees]
  cues:
    - bare branches and damp air
    - the clocks have gone back
    - smoke from a garden heap
    - season of mists and mellow fruitfulness
    - the year growing old
    - crows over brown fields

Winter:
  steps: ["horizon #348 #8ad #ecd #fff +sparkle"]
  names: [winter, wintry, wintertime, winter time, winter wonderland, january]
  cues:
    - a pale low sun over white fields
    - scarves and mittens
    - short cold days
    - the land asleep under snow
    - a sleigh ride
    - through the wardrobe to Narnia

Winter night:
  steps: ["snow #014 #fda #cdf slow"]
  names: ["winter (night|evening)", "snowy (night|evening)", midwinter, polar night]
  cues:
    - flakes falling in a dark street
    - stopping by woods in the snow
    - a silent village in December
    - hibernating until spring
    - long dark months
    - walking home through the cold
