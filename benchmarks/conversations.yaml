# Model-written and model-labelled. For measuring only.
- id: home-from-a-wet-commute
  start: {power: false}
  turns:
  - {say: "god it's pitch black in here", kind: indirect, power: true}
  - {say: "give us a nice log fire", kind: plain, shows: "fire|ember|hearth"}
  - {say: "don't leave your wellies on the carpet", kind: talk, still: true}
  - {say: "could it flicker a bit more slowly", kind: edit, motion: slower}
  - {say: "pie's going in so time twenty five minutes for me", kind: time, timers: [1500]}
  - {say: "how long's that got", kind: question, still: true, reply: "2[45]"}
  - {say: "better make it thirty it's from frozen", kind: context, timers: [1800]}
- id: taco-night
  turns:
  - {say: "let's go with orange tonight", kind: plain, colour: orange}
  - {say: "I can barely see what I'm chopping", kind: indirect, light: higher}
  - {say: "set a rice timer for eighteen minutes", kind: time, timers: [1080]}
  - {say: "and one for the shells five minutes", kind: context, timers: [1080, 300]}
  - {say: "honey did we ever buy more red salsa", kind: talk, still: true}
  - {say: "forget the shells one we're doing soft tortillas", kind: context, timers: [1080]}
  - {say: "make the color a little redder", kind: edit, any: [{more: red}, {tone: warmer}]}
- id: exchange-student-revising
  turns:
  - {say: "please make white light for the study", kind: plain, look: new, colour: [white, warm]}
  - {say: "is too weak I don't see the letters", kind: indirect, light: higher}
  - {say: "still little more", kind: context, light: higher}
  - {say: "after forty minutes remind me to make a pause", kind: time, timers: [2400]}
  - {say: "how many percent is the light now", kind: question, still: true, reply: '\d'}
  - {say: "how do you say homework in German", kind: talk, still: true}
  - {say: "make it more warm please", kind: edit, tone: warmer}
- id: toddler-wind-down
  turns:
  - {say: "can you show her a kitty cat", kind: plain, shows: "cat|kitt"}
  - {say: "look sweetheart can you see his ears", kind: talk, still: true}
  - {say: "now a heart", kind: context, shows: heart}
  - {say: "oh no she wants the cat back", kind: context, shows: "cat|kitt"}
  - {say: "it's a bit bright for little eyes", kind: indirect, light: lower}
  - {say: "switch yourself off in twenty minutes", kind: time, timers: [1200]}
  - {say: "one more story and then it's sleepy time", kind: talk, still: true}
- id: early-flight
  turns:
  - {say: "I have to be up at four forty five tomorrow morning", kind: time, alarms: ["04:45"]}
  - {say: "actually push that to five", kind: context, alarms: ["05:00"]}
  - {say: "what time did you set it for", kind: question, still: true, reply: "5|five"}
  - {say: "have you seen my passport anywhere", kind: talk, still: true}
  - {say: "full brightness while I pack", kind: plain, percent: [95, 100]}
  - {say: "whoa that's blinding", kind: indirect, light: lower}
  - {say: "a little less yellow", kind: edit, tone: cooler}
- id: bath-after-a-long-shift
  turns:
  - {say: "I'd love to feel like I'm by the sea", kind: indirect, shows: "ocean|sea|wave|beach"}
  - {say: "slow the waves right down", kind: edit, motion: slower}
  - {say: "twenty percent please", kind: plain, percent: [18, 22]}
  - {say: "that's heavenly", kind: talk, still: true}
  - {say: "save this as bath time", kind: plain, look: same, reply: "bath|sav"}
  - {say: "tell me in ten minutes to rinse this mask off", kind: time, timers: [600]}
  - {say: "what's this scene called", kind: question, still: true, reply: "bath|ocean|sea|wave|beach"}
- id: ninth-birthday
  turns:
  - {say: "party mode", kind: plain, look: new, motion: some}
  - {say: "faster faster", kind: edit, motion: faster}
  - {say: "boys get off the couch", kind: talk, still: true}
  - {say: "write happy birthday", kind: plain, shows: "[Hh]appy|HAPPY"}
  - {say: "we need it dark for the candles", kind: indirect, any: [{power: false}, {light: lower}]}
  - {say: "okay lights back up", kind: context, light: higher}
  - {say: "remind me at seven thirty to hand out the goodie bags", kind: time, alarms: ["19:30"]}
- id: grandmother-knitting
  turns:
  - {say: "my old eyes can't manage in this gloom dear", kind: indirect, light: higher}
  - {say: "a wee bit more if you would", kind: context, light: higher}
  - {say: "knit two purl two now where was I", kind: talk, still: true}
  - {say: "have you got the time pet", kind: question, look: any, reply: '6|18|six'}
  - {say: "I mustn't forget my tablets at eight tonight will you remind me", kind: time, alarms: ["20:00"]}
  - {say: "could I have the reading light please", kind: plain, look: new, light: any, colour: [warm, white]}
  - {say: "just a shade warmer", kind: edit, tone: warmer}
- id: pressure-cooker-dinner
  turns:
  - {say: "kindly put one timer of twelve minutes for the dal", kind: time, timers: [720]}
  - {say: "how much time is remaining", kind: question, still: true, reply: "1[12]"}
  - {say: "add three more minutes to it", kind: context, timers: [900]}
  - {say: "beta go and wash your hands first", kind: talk, still: true}
  - {say: "light is very less here", kind: indirect, light: higher}
  - {say: "put golden yellow colour na", kind: plain, colour: [yellow, orange, warm]}
  - {say: "make the ring alone red", kind: edit, ring: red}
- id: movie-on-the-sofa
  turns:
  - {say: "you're glaring off the TV screen", kind: indirect, light: lower}
  - {say: "go deep blue", kind: plain, colour: blue}
  - {say: "more toward purple", kind: edit, any: [{more: red}, {colour: purple}]}
  - {say: "nah it was better before", kind: context, look: 2}
  - {say: "wait is that the guy from the submarine movie", kind: talk, still: true}
  - {say: "shut off at eleven tonight in case we fall asleep", kind: time, alarms: ["23:00"]}
  - {say: "what have you got scheduled", kind: question, still: true, reply: "11|23"}
- id: migraine-evening
  start: {power: true, percent: 80}
  turns:
  - {say: "my head's splitting and this light isn't helping", kind: indirect, light: lower}
  - {say: "lower than that", kind: context, light: lower}
  - {say: "try plain green it's meant to help", kind: plain, colour: green}
  - {say: "as dim as you go without going off", kind: edit, percent: [1, 10]}
  - {say: "no thanks love I've already had two", kind: talk, still: true}
  - {say: "wake me in an hour", kind: time, any: [{timers: [3600]}, {alarms: any, reply: "7|19|hour"}]}
  - {say: "and off now", kind: plain, power: false}
- id: new-job-alarms
  turns:
  - {say: "wake me at half six on weekdays", kind: time, alarms: ["06:30 weekdays"]}
  - {say: "and nine at weekends", kind: context, alarms: ["06:30 weekdays", "09:00 weekends"]}
  - {say: "read me back my alarms", kind: question, still: true, reply: "6.30"}
  - {say: "skip tomorrow's I don't start till Monday", kind: time, skipped: true}
  - {say: "do you reckon this shirt needs ironing", kind: talk, still: true}
  - {say: "I could do with something calming", kind: indirect, any: [{look: new}, {light: lower}]}
  - {say: "knock ten percent off the brightness", kind: edit, light: lower}
- id: northern-lights-holiday-plans
  turns:
  - {say: "show to us the northern lights", kind: plain, shows: "aurora|northern"}
  - {say: "can be more green", kind: edit, more: green}
  - {say: "in Norway it was moving not so fast", kind: indirect, motion: slower}
  - {say: "amore the flights in February are cheaper", kind: talk, still: true}
  - {say: "now we try the snow", kind: plain, shows: snow}
  - {say: "no return to the one of before", kind: context, shows: "aurora|northern"}
  - {say: "what you are showing now", kind: question, still: true, reply: "[Aa]urora|orthern"}
- id: living-room-workout
  turns:
  - {say: "I need something to get me pumped up", kind: indirect, any: [{look: new, light: any}, {light: higher}]}
  - {say: "solid red", kind: plain, colour: red}
  - {say: "make it pulse", kind: edit, motion: some}
  - {say: "quicker than that", kind: context, motion: faster}
  - {say: "fifteen minutes on the timer", kind: time, timers: [900]}
  - {say: "hang on pause it my shoe's untied", kind: context, paused: true, timers: any}
  - {say: "okay resume", kind: context, paused: false, timers: any}
  - {say: "come on three more reps", kind: talk, still: true}
- id: anniversary-supper
  turns:
  - {say: "she'll be home any minute and I want it romantic in here", kind: indirect, look: new}
  - {say: "maybe just candlelight", kind: plain, shows: "candle|flame"}
  - {say: "a touch dimmer", kind: edit, light: lower}
  - {say: "eight minutes for the salmon no sorry eleven", kind: time, timers: [660]}
  - {say: "hello darling you're early", kind: talk, still: true}
  - {say: "put up a pink heart", kind: plain, shows: heart}
  - {say: "is the salmon nearly done", kind: question, still: true, reply: "1[01]|9"}
- id: teen-gaming-session
  turns:
  - {say: "yo make it purple", kind: plain, colour: purple}
  - {say: "with the ring in cyan", kind: edit, ring: [teal, blue]}
  - {say: "save that as gamer cave", kind: plain, look: same, reply: "amer|[Ss]av"}
  - {say: "bro he's behind you turn around", kind: talk, still: true}
  - {say: "mom's coming go back to normal white", kind: plain, colour: [white, warm]}
  - {say: "okay gamer cave", kind: context, look: 2}
  - {say: "remind me in forty five minutes to start my essay", kind: time, timers: [2700]}
- id: night-nurse-nap
  turns:
  - {say: "I'm on nights so get me up at quarter to nine this evening", kind: time, alarms: ["20:45"]}
  - {say: "is that morning or evening you've got", kind: question, still: true, reply: "20.45|8.45"}
  - {say: "ten minutes earlier I need petrol", kind: context, alarms: ["20:35"]}
  - {say: "some gentle rain would be nice", kind: plain, shows: "rain|drizzle"}
  - {say: "fewer drops or slower or something", kind: edit, look: new, shows: "rain|drizzle"}
  - {say: "I'll never drop off with it this bright", kind: indirect, light: lower}
  - {say: "right lights out", kind: plain, power: false}
- id: unboxing-with-a-neighbor
  turns:
  - {say: "so what all can you do", kind: question, still: true, reply: "."}
  - {say: "my daughter got it for me off the internet", kind: talk, still: true}
  - {say: "show Barb the rainbow", kind: plain, shows: rainbow}
  - {say: "speed it up some", kind: edit, motion: faster}
  - {say: "oh that's making me dizzy", kind: indirect, any: [{motion: slower}, {motion: none}]}
  - {say: "show us a different one", kind: context, look: new}
  - {say: "order me some paper towels", kind: talk, still: true}
- id: bread-baking
  turns:
  - {say: "the dough must rest one hour and half make a timer", kind: time, timers: [5400]}
  - {say: "also twenty minutes for the soup", kind: context, timers: [5400, 1200]}
  - {say: "which timers are running", kind: question, still: true, reply: "oup"}
  - {say: "my mother always did it without recipe", kind: talk, still: true}
  - {say: "the soup is ready already you can delete this one", kind: context, timers: [5400]}
  - {say: "here it is a bit dark for me", kind: indirect, light: higher}
  - {say: "make the white colder", kind: edit, tone: cooler}
- id: match-night
  turns:
  - {say: "go red for the match", kind: plain, colour: red}
  - {say: "keep the top red and make the bottom white", kind: edit, top: red, bottom: white}
  - {say: "that's never a yellow ref", kind: talk, still: true}
  - {say: "give us a shout at quarter to eight for kick off", kind: time, alarms: ["19:45"]}
  - {say: "get in let's have fireworks", kind: plain, shows: firework}
  - {say: "it's been disallowed put it back how it was", kind: context, look: 2}
  - {say: "what's the score in the other game", kind: talk, still: true}
- id: newborn-feed
  start: {power: false}
  turns:
  - {say: "come on really low she's almost asleep", kind: plain, percent: [1, 25]}
  - {say: "as warm as you can make it", kind: edit, tone: warmer}
  - {say: "please don't beep or make any sounds", kind: indirect, any: [{muted: true}, {still: true}]}
  - {say: "shh shh I know baby I know", kind: talk, still: true}
  - {say: "remind me in three hours for the next bottle", kind: time, timers: [10800]}
  - {say: "no two and a half", kind: context, timers: [9000]}
  - {say: "I can't quite see the snaps on her onesie", kind: indirect, light: higher}
- id: video-interview
  turns:
  - {say: "my face looks really dark on camera", kind: indirect, light: higher}
  - {say: "and kind of orange too", kind: indirect, tone: cooler}
  - {say: "set it to seventy five percent", kind: plain, percent: [73, 77]}
  - {say: "remind me at five to seven to join the call", kind: time, alarms: ["18:55"]}
  - {say: "hi yes can you hear me okay", kind: talk, still: true}
  - {say: "they've rescheduled so drop that reminder", kind: context, alarms: []}
  - {say: "anything else still set", kind: question, still: true, reply: "[Nn]o|0"}
- id: space-project
  turns:
  - {say: "can we have stars like in space", kind: plain, shows: "star|space|galaxy"}
  - {say: "make them twinkle faster", kind: edit, motion: faster}
  - {say: "how far away is Jupiter", kind: talk, still: true}
  - {say: "can you do a rocket", kind: plain, shows: rocket}
  - {say: "and the moon", kind: context, shows: moon}
  - {say: "mum says ten more minutes so do a timer", kind: time, timers: [600]}
  - {say: "I can't see my colouring in", kind: indirect, light: higher}
- id: yoga-on-the-rug
  turns:
  - {say: "sunset please", kind: plain, shows: "sunset|dusk"}
  - {say: "soften it a bit", kind: edit, any: [{light: lower}, {look: new}]}
  - {say: "breathe in for four and out for six", kind: talk, still: true}
  - {say: "in half an hour change to blue", kind: time, timers: [1800]}
  - {say: "when's it going to change", kind: question, still: true, reply: '\d'}
  - {say: "on second thoughts cancel that", kind: context, timers: []}
  - {say: "it's right in my eyes when I lie down", kind: indirect, light: lower}
- id: shared-flat-laundry
  turns:
  - {say: "washing machine finish in fifty minutes you remind me okay", kind: time, timers: [3000]}
  - {say: "who take my blue towel", kind: talk, still: true}
  - {say: "this colour is boring for me", kind: indirect, look: new}
  - {say: "not this one another", kind: context, look: new}
  - {say: "okay just give pink", kind: plain, colour: pink}
  - {say: "little bit less strong", kind: edit, any: [{light: lower}, {look: new}]}
  - {say: "washing still how long", kind: question, still: true, reply: "4[89]|50"}
- id: board-game-night
  turns:
  - {say: "we can't read the cards over here", kind: indirect, light: higher}
  - {say: "I'll trade you two sheep for a brick", kind: talk, still: true}
  - {say: "give him three minutes on a timer he takes forever", kind: time, timers: [180]}
  - {say: "he's done kill it", kind: context, timers: []}
  - {say: "put the word winner up", kind: plain, shows: "inner|WINNER"}
  - {say: "in green letters", kind: edit, shows: "inner|WINNER", more: green}
  - {say: "back to what we had at the very start", kind: context, look: 0, light: any}
- id: ghost-story-sleepover
  turns:
  - {say: "we're telling ghost stories so set the mood", kind: indirect, any: [{look: new}, {light: lower}]}
  - {say: "do a thunderstorm", kind: plain, shows: "storm|thunder|lightning"}
  - {say: "and then the door slowly creaked open", kind: talk, still: true}
  - {say: "the flashing is scaring my little sister", kind: indirect, any: [{look: new}, {light: lower}]}
  - {say: "show a smiley face", kind: plain, shows: "smil|happy"}
  - {say: "make him smaller", kind: edit, look: new, shows: "smil|happy"}
  - {say: "wake us up at eight tomorrow", kind: time, alarms: ["08:00"]}
- id: bin-night
  turns:
  - {say: "every Thursday at eight pm remind me about the bins", kind: time, alarms: ["20:00 thu"]}
  - {say: "is it the green one or the black one this week love", kind: talk, still: true}
  - {say: "make that half past eight", kind: context, alarms: ["20:30 thu"]}
  - {say: "what reminders have I got", kind: question, still: true, reply: "[Bb]in"}
  - {say: "stick the clock on", kind: plain, shows: "clock|time"}
  - {say: "can the numbers be blue", kind: edit, shows: "clock|time", more: blue}
  - {say: "we're off to the pub so you needn't stay on", kind: indirect, power: false}
- id: watercolor-hour
  turns:
  - {say: "I need daylight white to judge these colors", kind: plain, colour: white, light: any}
  - {say: "crank it all the way", kind: edit, percent: [95, 100]}
  - {say: "hmm that sky needs more ultramarine", kind: talk, still: true}
  - {say: "are you at max", kind: question, still: true, reply: "100|[Yy]es|full|max"}
  - {say: "let this wash dry for seven minutes and tell me", kind: time, timers: [420]}
  - {say: "I don't need so much light while I wait", kind: indirect, light: lower}
  - {say: "okay back up where it was", kind: context, percent: [95, 100]}
- id: farm-kitchen-tea
  start: {power: false}
  turns:
  - {say: "turn on the light there like a good lamp", kind: plain, power: true}
  - {say: "it's fierce dim altogether", kind: indirect, light: higher}
  - {say: "alarm for half five every morning for the milking", kind: time, alarms: ["05:30 daily"]}
  - {say: "not tomorrow though the young lad's doing it", kind: context, skipped: true}
  - {say: "will it rain tomorrow do you know", kind: talk, still: true}
  - {say: "warm the colour up a small bit", kind: edit, tone: warmer}
  - {say: "what day is it today", kind: question, still: true, reply: "Thu|thu"}
- id: fish-mad-preschooler
  turns:
  - {say: "I want fishies", kind: indirect, shows: "fish|aquarium"}
  - {say: "make them swim really fast", kind: edit, motion: faster}
  - {say: "not that fast silly", kind: context, motion: slower}
  - {say: "daddy come look what I did", kind: talk, still: true}
  - {say: "two minute timer for brushing teeth", kind: time, timers: [120]}
  - {say: "start it over he wasn't brushing", kind: context, timers: [120]}
  - {say: "night light please", kind: plain, any: [{look: new}, {light: lower}]}
- id: tax-return
  turns:
  - {say: "I'm nodding off over these receipts help me stay awake", kind: indirect, any: [{light: higher}, {tone: cooler, light: any}]}
  - {say: "cooler", kind: edit, tone: cooler}
  - {say: "too far it's like a dentist's now", kind: context, tone: warmer}
  - {say: "forty percent of twelve hundred is what four eighty", kind: talk, still: true}
  - {say: "remind me tomorrow at ten am to ring the accountant", kind: time, alarms: ["10:00"]}
  - {say: "how bright are you at the moment", kind: question, still: true, reply: '\d'}
  - {say: "that's me done switch off", kind: plain, power: false}
- id: hotpot-with-classmates
  turns:
  - {say: "open the red light for good luck", kind: plain, colour: red}
  - {say: "too dark cannot see the meat is cooked or not", kind: indirect, any: [{light: higher}, {colour: [white, warm], light: any}]}
  - {say: "help me count six minutes for dumplings", kind: time, timers: [360]}
  - {say: "eat more eat more don't be shy", kind: talk, still: true}
  - {say: "change to orange", kind: plain, colour: orange}
  - {say: "outside ring change to yellow", kind: edit, ring: yellow}
  - {say: "dumplings have how many minutes left", kind: question, still: true, reply: "[456]"}
- id: vinyl-and-whisky
  turns:
  - {say: "let's have the lava lamp", kind: plain, shows: lava}
  - {say: "lazier slower", kind: edit, motion: slower}
  - {say: "even more", kind: context, motion: slower}
  - {say: "play some Miles Davis", kind: talk, still: true}
  - {say: "it's still a tad bright for this time of night", kind: indirect, light: lower}
  - {say: "remember this one as jazz club", kind: plain, look: same, reply: "azz|[Ss]av"}
  - {say: "which scenes have I saved", kind: question, still: true, reply: "azz"}
- id: leaving-the-dog
  turns:
  - {say: "don't turn off the dog hates the dark", kind: indirect, power: true, look: same}
  - {say: "go to thirty percent", kind: plain, percent: [28, 32]}
  - {say: "you can turn off at ten thirty tonight", kind: time, alarms: ["22:30"]}
  - {say: "make it eleven thirty we might get drinks", kind: context, alarms: ["23:30"]}
  - {say: "who's a good boy stay off the bed", kind: talk, still: true}
  - {say: "put a dog picture up for him", kind: plain, shows: "dog|pupp"}
  - {say: "so when are you turning off", kind: question, still: true, reply: "11.30|23.30"}
- id: off-school-with-a-cold
  turns:
  - {say: "his eyes are sore from the light poor lamb", kind: indirect, light: lower}
  - {say: "have a forest on for him", kind: plain, shows: "forest|wood|tree|leaf|leaves"}
  - {say: "keep it but stop it moving", kind: edit, motion: none}
  - {say: "his temperature's gone down a bit", kind: talk, still: true}
  - {say: "next Calpol's in four hours remind me", kind: time, timers: [14400]}
  - {say: "let it move again he liked that", kind: context, motion: some}
  - {say: "how long until the Calpol", kind: question, still: true, reply: "[34]"}
- id: barbecue-coming-indoors
  turns:
  - {say: "chuck on something tropical mate", kind: plain, look: new}
  - {say: "bump it up a couple of notches", kind: edit, light: higher}
  - {say: "snags need nine minutes", kind: time, timers: [540]}
  - {say: "can someone turn the gas down out there", kind: talk, still: true}
  - {say: "take two minutes off that timer", kind: context, timers: [420]}
  - {say: "yeah nah I'm over this scene", kind: indirect, look: new}
  - {say: "just teal thanks", kind: plain, colour: teal}
- id: choosing-bedroom-paint
  turns:
  - {say: "let me see green no wait blue", kind: plain, colour: blue}
  - {say: "a bit greener", kind: edit, more: green}
  - {say: "undo", kind: context, look: 1}
  - {say: "your sister painted hers yellow and hated it", kind: talk, still: true}
  - {say: "how about lavender", kind: context, colour: [purple, pink, blue], look: new}
  - {say: "what color is that exactly", kind: question, still: true, reply: "avender|urple|iolet"}
  - {say: "hard to tell when it's so faint", kind: indirect, any: [{light: higher}, {look: new}]}
- id: homesick-phone-call
  turns:
  - {say: "I miss the sun so much in this country", kind: indirect, any: [{look: new, light: any}, {light: higher}]}
  - {say: "put for me a beach", kind: plain, shows: "beach|ocean|sea|wave"}
  - {say: "more slow the water", kind: edit, motion: slower}
  - {say: "remember me to call my mother at nine of the night", kind: time, alarms: ["21:00"]}
  - {say: "no better at nine and a half", kind: context, alarms: ["21:30"]}
  - {say: "what hour is it now", kind: question, look: any, reply: "6|18"}
  - {say: "yes Carlos I am coming one moment", kind: talk, still: true}
- id: piano-practice
  turns:
  - {say: "she can't make out the sheet music", kind: indirect, light: higher}
  - {say: "start a practice timer for half an hour", kind: time, timers: [1800]}
  - {say: "slower on the left hand poppet you're rushing", kind: talk, still: true}
  - {say: "hold the timer she's gone to the loo", kind: time, paused: true, timers: any}
  - {say: "she's back carry on", kind: context, paused: false, timers: any}
  - {say: "give her a gold star", kind: plain, shows: star}
  - {say: "bigger", kind: edit, look: new, shows: star}
- id: snowed-in-cabin
  turns:
  - {say: "wish we had a fireplace in here", kind: indirect, shows: "fire|hearth|ember"}
  - {say: "make the flames taller", kind: edit, look: new, shows: "fire|hearth|ember"}
  - {say: "can y'all believe it's still snowing out", kind: talk, still: true}
  - {say: "turn the flames blue just for fun", kind: edit, more: blue}
  - {say: "ew no change it back", kind: context, look: 2}
  - {say: "sunrise alarm at seven fifteen please", kind: time, alarms: ["07:15"]}
  - {say: "do you need wifi to work", kind: question, still: true, reply: "."}
- id: moving-in-boxes
  start: {power: true, percent: 20}
  turns:
  - {say: "what's your brightness set to", kind: question, still: true, reply: "20|wenty"}
  - {say: "double it", kind: context, percent: [37, 43]}
  - {say: "I still can't find the screws on this floor", kind: indirect, light: higher}
  - {say: "lift your end up a bit higher Tom", kind: talk, still: true}
  - {say: "pizza's coming in thirty five minutes set a timer", kind: time, timers: [2100]}
  - {say: "scroll welcome home", kind: plain, shows: "elcome|WELCOME"}
  - {say: "it goes by too quick to read", kind: indirect, motion: slower}
- id: parking-and-errands
  turns:
  - {say: "abeg remind me in one hour to move the car", kind: time, timers: [3600]}
  - {say: "and in fifteen minutes to check the stew", kind: context, timers: [3600, 900]}
  - {say: "this light is too much o", kind: indirect, light: lower}
  - {say: "my brother I will call you back", kind: talk, still: true}
  - {say: "cancel both I'm going out now now", kind: context, timers: []}
  - {say: "any timer left", kind: question, still: true, reply: "[Nn]o|0"}
  - {say: "off the light", kind: plain, power: false}
- id: book-club-arrives
  turns:
  - {say: "people are coming round and I'd like it to feel cosy", kind: indirect, any: [{look: new}, {light: lower}]}
  - {say: "plain amber I think", kind: plain, colour: [orange, yellow, warm]}
  - {say: "bring it up ever so slightly", kind: edit, light: higher}
  - {say: "red or white Margaret", kind: talk, still: true}
  - {say: "the sausage rolls want fourteen minutes", kind: time, timers: [840]}
  - {say: "I thought the ending was terribly dark", kind: talk, still: true}
  - {say: "did I set a timer for those", kind: question, still: true, reply: "1[234]"}
- id: garage-bike-repair
  start: {power: false}
  turns:
  - {say: "lights on buddy", kind: plain, power: true}
  - {say: "gimme everything you've got", kind: indirect, percent: [90, 100]}
  - {say: "whiter", kind: edit, any: [{tone: cooler}, {colour: white, look: new}]}
  - {say: "hand me the five millimeter hex", kind: talk, still: true}
  - {say: "glue timer four minutes", kind: time, timers: [240]}
  - {say: "give it another two", kind: context, timers: [360]}
  - {say: "down to half now", kind: edit, percent: [45, 55]}
- id: fika-in-winter
  turns:
  - {say: "can you make like a living candle", kind: plain, shows: "candle|flame"}
  - {say: "it flickers a little too nervous", kind: indirect, any: [{motion: slower}, {motion: none}]}
  - {say: "take time on the buns twelve minutes", kind: time, timers: [720]}
  - {say: "at home it is dark already at three", kind: talk, still: true}
  - {say: "you can shine somewhat stronger", kind: edit, light: higher}
  - {say: "and once more", kind: context, light: higher}
  - {say: "how long is it left on the buns", kind: question, still: true, reply: "1[012]"}
- id: siblings-squabbling
  turns:
  - {say: "pink pink pink", kind: plain, colour: pink}
  - {say: "no not pink green", kind: context, colour: green}
  - {say: "stop it it's my turn", kind: talk, still: true}
  - {say: "right half and half pink on top and green underneath", kind: edit, top: [pink, purple], bottom: green}
  - {say: "five minutes on a timer and then you swap", kind: time, timers: [300]}
  - {say: "I'm telling dad", kind: talk, still: true}
  - {say: "you pick something lamp since they can't agree", kind: indirect, look: new}
- id: retirement-lie-ins
  turns:
  - {say: "I'd like an alarm for seven each weekday", kind: time, alarms: ["07:00 weekdays"]}
  - {say: "and Sundays at eight for church", kind: context, alarms: ["07:00 weekdays", "08:00 sun"]}
  - {say: "Harold you're retired what do you need to get up for", kind: talk, still: true}
  - {say: "she's right get rid of the weekday one", kind: context, alarms: ["08:00 sun"]}
  - {say: "so what does that leave", kind: question, still: true, reply: "8|eight"}
  - {say: "would you be so kind as to show the clock", kind: plain, shows: "clock|time"}
  - {say: "that would keep me awake at that brightness", kind: indirect, light: lower}
- id: getting-ready-to-go-out
  turns:
  - {say: "I can't do eyeliner in this light babe", kind: indirect, any: [{light: higher}, {tone: cooler, light: any}]}
  - {say: "taxi's at eight so remind me at ten to eight", kind: time, alarms: ["19:50"]}
  - {say: "should I wear the black or the gold", kind: talk, still: true}
  - {say: "disco time", kind: plain, look: new, motion: some}
  - {say: "can we get more pink in it", kind: edit, look: new}
  - {say: "move the reminder to half seven he's coming early", kind: context, alarms: ["19:30"]}
  - {say: "we're leaving night night lamp", kind: indirect, any: [{power: false}, {light: lower}]}
- id: thesis-sprint
  turns:
  - {say: "I really have to concentrate now", kind: indirect, any: [{look: new, light: any}, {light: higher}]}
  - {say: "twenty five minute timer called writing", kind: time, timers: [1500]}
  - {say: "sixty five percent", kind: plain, percent: [63, 67]}
  - {say: "why did I ever choose this topic", kind: talk, still: true}
  - {say: "mute your sounds", kind: plain, muted: true}
  - {say: "where am I on the writing timer", kind: question, still: true, reply: "2[345]"}
  - {say: "extend it by ten", kind: context, timers: [2100]}
- id: cherry-blossom-tea
  turns:
  - {say: "sorry could you show cherry blossom", kind: plain, any: [{shows: "blossom|sakura|cherry|petal"}, {colour: pink}]}
  - {say: "maybe it is a little bit bright I think", kind: indirect, light: lower}
  - {say: "green tea timer three minutes please", kind: time, timers: [180]}
  - {say: "please sit anywhere you like", kind: talk, still: true}
  - {say: "ring part only white please", kind: edit, ring: [white, warm]}
  - {say: "ah previous one was better", kind: context, look: 1}
  - {say: "tea is ready yet", kind: question, still: true, reply: '\d'}
- id: stormy-evening-with-a-nervous-pet
  turns:
  - {say: "the thunder's upsetting the dog can you do something soothing", kind: indirect, any: [{look: new}, {light: lower}]}
  - {say: "a soft blue maybe", kind: plain, colour: [blue, teal]}
  - {say: "have it breathe slowly in and out", kind: edit, motion: some}
  - {say: "it's okay Biscuit it's only a storm", kind: talk, still: true}
  - {say: "no hold it steady he's staring at it", kind: context, motion: none}
  - {say: "stay on for two hours and then go off", kind: time, timers: [7200]}
  - {say: "is the sleep timer on", kind: question, still: true, reply: '\d|[Yy]es'}
- id: holiday-decorating
  turns:
  - {say: "we've just got the tree up so make it festive", kind: indirect, look: new}
  - {say: "have you got a snowman", kind: plain, any: [{shows: snow}, {still: true, reply: "nowman"}]}
  - {say: "these fairy lights are all tangled again", kind: talk, still: true}
  - {say: "red and green stripes", kind: plain, look: new}
  - {say: "a bit brighter than that", kind: edit, light: higher}
  - {say: "keep that one and call it Christmas Eve", kind: context, look: same, reply: "hristmas|[Ss]av"}
  - {say: "turn off at midnight every night", kind: time, alarms: ["00:00 daily"]}
- id: roast-with-three-timers
  turns:
  - {say: "chicken an hour and ten minutes", kind: time, timers: [4200]}
  - {say: "potatoes forty five", kind: context, timers: [4200, 2700]}
  - {say: "and carrots twenty", kind: context, timers: [4200, 2700, 1200]}
  - {say: "how are the potatoes doing for time", kind: question, still: true, reply: "4[345]"}
  - {say: "turn the oven down a bit would you Pete", kind: talk, still: true}
  - {say: "put another ten minutes on the chicken", kind: time, timers: [4800, 2700, 1200]}
  - {say: "it's like cooking in a cave", kind: indirect, light: higher}
- id: guest-room-first-night
  start: {power: false}
  turns:
  - {say: "hello excuse me light please", kind: plain, power: true}
  - {say: "how I can change your colour", kind: question, still: true, reply: "."}
  - {say: "okay be yellow", kind: plain, colour: yellow}
  - {say: "not so much light please", kind: edit, light: lower}
  - {say: "tomorrow I have train wake me six twenty", kind: time, alarms: ["06:20"]}
  - {say: "and second one six thirty for be safe", kind: context, alarms: ["06:20", "06:30"]}
  - {say: "what is password of the wifi", kind: talk, still: true}
- id: stream-setup
  turns:
  - {say: "display the words on air", kind: plain, shows: "[Oo]n [Aa]ir|ON AIR"}
  - {say: "make the text red", kind: edit, shows: "[Aa]ir|AIR", more: red}
  - {say: "scroll it slower", kind: edit, motion: slower}
  - {say: "what's up chat thanks for the follow", kind: talk, still: true}
  - {say: "you're blowing out my webcam", kind: indirect, light: lower}
  - {say: "ping me in ninety minutes to stretch", kind: time, timers: [5400]}
  - {say: "change the words to back soon", kind: context, shows: "[Ss]oon|SOON"}
- id: rough-day-at-work
  turns:
  - {say: "I've had a rotten day cheer me up", kind: indirect, look: new}
  - {say: "not really feeling that one", kind: context, look: new}
  - {say: "do the ocean", kind: plain, shows: "ocean|sea|wave"}
  - {say: "a deeper blue", kind: edit, look: new, colour: [blue, teal, dark]}
  - {say: "and then she says it in front of the whole team", kind: talk, still: true}
  - {say: "thanks you're a good little lamp", kind: talk, still: true}
  - {say: "don't let me sleep past seven thirty tomorrow", kind: time, alarms: ["07:30"]}
- id: apero-with-friends
  turns:
  - {say: "it makes a bit hospital here no", kind: indirect, any: [{tone: warmer, light: any}, {light: lower}, {look: new}]}
  - {say: "put a colour like the red wine", kind: plain, colour: [red, purple, pink]}
  - {say: "lower the light of twenty percent", kind: edit, light: lower}
  - {say: "ah no it's too much go up a little", kind: context, light: higher}
  - {say: "you want some olives Camille", kind: talk, still: true}
  - {say: "the quiche must go out in twenty two minutes warn me", kind: time, timers: [1320]}
  - {say: "it rests how much time", kind: question, still: true, reply: "2[012]"}
- id: school-night-routine
  turns:
  - {say: "turn red at eight pm so the kids know it's bedtime", kind: time, alarms: ["20:00"]}
  - {say: "hmm let's say eight fifteen", kind: context, alarms: ["20:15"]}
  - {say: "did everybody pack their lunch boxes", kind: talk, still: true}
  - {say: "Maya wants a butterfly", kind: indirect, shows: butterfl}
  - {say: "can it be purple", kind: edit, shows: butterfl, look: new}
  - {say: "now her brother wants a dinosaur", kind: context, shows: "dino|rex"}
  - {say: "what other pictures do you know", kind: question, still: true, reply: "."}
- id: jigsaw-table
  turns:
  - {say: "all these sky pieces look the same in this light", kind: indirect, any: [{light: higher}, {tone: cooler, light: any}]}
  - {say: "cool white ninety percent", kind: plain, percent: [88, 92], colour: [white, blue]}
  - {say: "I'm after a blue one with a straight edge", kind: talk, still: true}
  - {say: "take the chill off it a little", kind: edit, tone: warmer}
  - {say: "bit more", kind: context, tone: warmer}
  - {say: "our programme's on at nine tonight give us a nudge", kind: time, alarms: ["21:00"]}
  - {say: "don't change a thing that's just right", kind: talk, still: true}
- id: meditation-beginner
  turns:
  - {say: "I'm going to meditate for a bit", kind: indirect, any: [{look: new}, {light: lower}]}
  - {say: "indigo please", kind: plain, colour: [blue, purple]}
  - {say: "just the ring turn the front off", kind: edit, panel: dark, ring: lit}
  - {say: "a quarter of an hour on the timer", kind: time, timers: [900]}
  - {say: "who am I kidding make it five minutes", kind: context, timers: [300]}
  - {say: "I'll be out in a minute start without me", kind: talk, still: true}
  - {say: "how much longer", kind: question, still: true, reply: "[345]"}
- id: blanket-fort-camping
  turns:
  - {say: "we're pretending to camp and we need a campfire", kind: plain, shows: fire}
  - {say: "put another log on", kind: indirect, any: [{light: higher}, {look: new, shows: fire, light: any}]}
  - {say: "pass the marshmallows", kind: talk, still: true}
  - {say: "now it's raining on our tent", kind: indirect, shows: "rain|storm"}
  - {say: "heavier", kind: edit, look: new, shows: "rain|storm"}
  - {say: "fire again", kind: context, shows: fire}
  - {say: "go dark in thirty minutes", kind: time, timers: [1800]}
- id: iftar-preparation
  turns:
  - {say: "please show the moon for the children", kind: plain, shows: "moon|crescent"}
  - {say: "make it gold colour", kind: edit, look: new, shows: "moon|crescent"}
  - {say: "habibi bring the dates from kitchen", kind: talk, still: true}
  - {say: "I need wake up four fifteen in the morning every day", kind: time, alarms: ["04:15 daily"]}
  - {say: "make it earlier by fifteen minutes", kind: context, alarms: ["04:00 daily"]}
  - {say: "tell me when is my alarm", kind: question, still: true, reply: "4|four"}
  - {say: "my father he cannot see his plate", kind: indirect, light: higher}
- id: sceptical-uncle-visits
  turns:
  - {say: "are you recording everything we say", kind: question, still: true, reply: "."}
  - {say: "in my day a lamp had a switch", kind: talk, still: true}
  - {say: "go on then turn green", kind: plain, colour: green}
  - {say: "any colour but that", kind: context, look: new}
  - {say: "dimmer no I mean brighter", kind: edit, light: higher}
  - {say: "put the heating on", kind: talk, still: true}
  - {say: "bet you can't time an egg six and a half minutes", kind: time, timers: [390]}
- id: hair-dye-evening
  turns:
  - {say: "this dye has to sit thirty five minutes can you keep track", kind: time, timers: [2100]}
  - {say: "oh the box says twenty five", kind: context, timers: [1500]}
  - {say: "if it comes out orange I'm gonna cry", kind: talk, still: true}
  - {say: "give me something pretty to look at", kind: indirect, look: new}
  - {say: "ooh what's that one", kind: question, still: true, reply: "."}
  - {say: "let me get the aurora", kind: plain, shows: "aurora|northern"}
  - {say: "like half that speed", kind: edit, motion: slower}
- id: carer-evening-visit
  start: {power: true, percent: 30}
  turns:
  - {say: "I need to see better for changing the bandage", kind: indirect, light: higher}
  - {say: "lift your arm for me Mister Evans", kind: talk, still: true}
  - {say: "finished already you can go back to how it was", kind: context, percent: [27, 33]}
  - {say: "remind him every day at nine pm to take the medicine", kind: time, alarms: ["21:00 daily"]}
  - {say: "is that for every day", kind: question, still: true, reply: "aily|very|[Yy]es"}
  - {say: "he likes to see the time on you", kind: indirect, shows: "clock|time"}
  - {say: "make it orange so it's gentle", kind: edit, look: new, shows: "clock|time"}
- id: spooky-costume-party
  turns:
  - {say: "make this place look haunted", kind: indirect, look: new}
  - {say: "got a pumpkin you can put up", kind: plain, shows: "pumpkin|lantern"}
  - {say: "with a purple glow behind it", kind: edit, ring: [purple, pink], shows: "pumpkin|lantern"}
  - {say: "oh my god your costume is amazing", kind: talk, still: true}
  - {say: "swap the pumpkin for a ghost", kind: context, shows: ghost}
  - {say: "make him blink", kind: edit, motion: some, shows: ghost}
  - {say: "costume contest is at nine fifteen tonight remind me", kind: time, alarms: ["21:15"]}
- id: parkrun-resolution
  turns:
  - {say: "get me up at eight on Saturdays for parkrun", kind: time, alarms: ["08:00 sat"]}
  - {say: "och I'm away this Saturday skip that one", kind: context, skipped: true}
  - {say: "when's it next going off then", kind: question, still: true, reply: "Sat|sat|8"}
  - {say: "my knees are going to hate me", kind: talk, still: true}
  - {say: "let's see a sunset the now", kind: plain, shows: "sunset|dusk"}
  - {say: "a wee bit more red in it", kind: edit, more: red}
  - {say: "it's awful bright mind", kind: indirect, light: lower}
- id: precise-engineer-at-home
  turns:
  - {say: "set the brightness on forty two percent", kind: plain, percent: [41, 43]}
  - {say: "increase it by ten", kind: edit, percent: [45, 54]}
  - {say: "five thousand kelvin please", kind: plain, tone: cooler}
  - {say: "make that undone", kind: context, look: 0}
  - {say: "I become a parcel at nineteen forty please remember me", kind: time, alarms: ["19:40"]}
  - {say: "which settings do you have at the moment", kind: question, still: true, reply: '\d|hite'}
  - {say: "Katrin have you closed the window upstairs", kind: talk, still: true}
- id: partner-asleep-on-the-couch
  start: {power: true, percent: 70}
  turns:
  - {say: "shh he just dozed off", kind: indirect, any: [{light: lower}, {muted: true}, {light: lower, muted: true}]}
  - {say: "fifteen percent", kind: plain, percent: [13, 17]}
  - {say: "get rid of the blue in the light", kind: edit, any: [{less: blue}, {tone: warmer}]}
  - {say: "I can't read my book now though", kind: indirect, light: higher}
  - {say: "nothing babe go back to sleep", kind: talk, still: true}
  - {say: "fade out over the next forty minutes", kind: time, timers: any, light: any, look: any, reply: "40|orty"}
- id: good-news-from-the-university
  turns:
  - {say: "she got in we have to celebrate", kind: indirect, look: new, light: any}
  - {say: "spell out well done Priya", kind: plain, shows: "riya|RIYA"}
  - {say: "in rainbow colours", kind: edit, look: new, shows: "riya|RIYA"}
  - {say: "somebody ring your nan", kind: talk, still: true}
  - {say: "fizz is in the freezer don't let me forget it in twenty minutes", kind: time, timers: [1200]}
  - {say: "fireworks now", kind: plain, shows: firework}
  - {say: "put her message back for the photo", kind: context, shows: "riya|RIYA"}
- id: ramen-after-class
  turns:
  - {say: "ramyeon timer four minute thirty second", kind: time, timers: [270]}
  - {say: "I want cafe feeling in my room", kind: indirect, look: new}
  - {say: "hmm other one please", kind: context, look: new}
  - {say: "mint colour is possible", kind: plain, colour: [green, teal]}
  - {say: "more bright little bit", kind: edit, light: higher}
  - {say: "ah hot hot hot", kind: talk, still: true}
  - {say: "timer I don't need anymore", kind: context, timers: []}
- id: spelling-homework
  turns:
  - {say: "homework time so no more messing just a plain bright white", kind: plain, colour: [white, warm], light: higher}
  - {say: "what's seven times eight", kind: talk, still: true}
  - {say: "show the word because", kind: plain, shows: "ecause|BECAUSE"}
  - {say: "slower so he can copy it", kind: edit, motion: slower}
  - {say: "now do friend", kind: context, shows: "riend|FRIEND"}
  - {say: "he gets a ten minute break starting now", kind: time, timers: [600]}
  - {say: "how long have I got left", kind: question, still: true, reply: "10|9|8"}
- id: heatwave-flat
  turns:
  - {say: "it's boiling in here give me something icy to look at", kind: indirect, look: new, tone: cooler}
  - {say: "falling snow", kind: plain, shows: snow}
  - {say: "let it drift more gently", kind: edit, motion: slower}
  - {say: "turn the fan on", kind: talk, still: true}
  - {say: "the moths are coming in because of you", kind: indirect, any: [{light: lower}, {power: false}]}
  - {say: "lollies will be set in two hours tell me then", kind: time, timers: [7200]}
  - {say: "actually don't bother", kind: context, timers: []}
- id: salsa-practice
  turns:
  - {say: "we gonna dance so give some energy", kind: indirect, any: [{look: new, light: any}, {light: higher}]}
  - {say: "put the rainbow that moves", kind: plain, shows: rainbow, motion: some}
  - {say: "more fast", kind: edit, motion: faster}
  - {say: "one two three turn no the other side", kind: talk, still: true}
  - {say: "this I like save with the name salsa", kind: plain, look: same, reply: "alsa|[Ss]av"}
  - {say: "now only white for we rest", kind: plain, colour: [white, warm]}
  - {say: "okay again the salsa one", kind: context, look: 3}
- id: quilting-bee
  turns:
  - {say: "sugar I can't thread this needle to save my life it's so dim", kind: indirect, light: higher}
  - {say: "is that as high as you go", kind: question, any: [{still: true, reply: '\d|[Nn]o|[Yy]es'}, {light: higher}]}
  - {say: "well go on up to a hundred", kind: context, percent: [98, 100]}
  - {say: "that yellow border is just precious Loretta", kind: talk, still: true}
  - {say: "holler at me in forty minutes about the cobbler", kind: time, timers: [2400]}
  - {say: "show the ladies a flower", kind: plain, shows: "flower|tulip|rose|daisy"}
  - {say: "ease off the brightness a hair", kind: edit, light: lower}
- id: taxi-driver-split-shift
  turns:
  - {say: "I sleep now twenty minutes only then you wake me", kind: time, any: [{timers: [1200]}, {alarms: any, reply: '20|\d:\d'}]}
  - {say: "switch off light", kind: plain, power: false}
  - {say: "no boss I start at eight today", kind: talk, still: true}
  - {say: "now I can't find my keys it's all dark", kind: indirect, power: true}
  - {say: "less less", kind: context, light: lower}
  - {say: "okay found off again", kind: context, power: false}
- id: anniversary-of-a-loss
  turns:
  - {say: "would you light a candle for my dad", kind: plain, shows: "candle|flame"}
  - {say: "a smaller flame", kind: edit, any: [{look: new, shows: "candle|flame"}, {light: lower}]}
  - {say: "he'd have been eighty today", kind: talk, still: true}
  - {say: "leave it burning until ten tonight then switch off", kind: time, alarms: ["22:00"]}
  - {say: "make it eleven he was always a night owl", kind: context, alarms: ["23:00"]}
  - {say: "it doesn't need to be quite so bright", kind: indirect, light: lower}
  - {say: "thank you that's lovely", kind: talk, still: true}
- id: dungeon-master-table
  turns:
  - {say: "the party's entering a forest so give me that", kind: plain, shows: "forest|wood|tree|jungle"}
  - {say: "darker it's nighttime", kind: edit, light: lower}
  - {say: "everybody roll for initiative", kind: talk, still: true}
  - {say: "now I need lava", kind: plain, shows: "lava|volcan|magma"}
  - {say: "I cast light on my shield", kind: talk, still: true}
  - {say: "back to the woods", kind: context, shows: "forest|wood|tree|jungle"}
  - {say: "they've got three minutes to solve the riddle start the countdown", kind: time, timers: [180]}
  - {say: "nobody can read their dice", kind: indirect, light: higher}
- id: babysitter-first-visit
  turns:
  - {say: "are there any alarms I should know about", kind: question, still: true, reply: "[Nn]o|0"}
  - {say: "he says he's scared of the dark corners", kind: indirect, any: [{light: higher}, {look: new}]}
  - {say: "can you do like a starry sky", kind: plain, shows: star}
  - {say: "tone it down just a smidge", kind: edit, any: [{light: lower}, {motion: slower}]}
  - {say: "remind me to text his mom at eight thirty pm", kind: time, alarms: ["20:30"]}
  - {say: "and to check on him at nine", kind: context, alarms: ["20:30", "21:00"]}
  - {say: "no you already had a glass of water mister", kind: talk, still: true}
- id: selling-a-jumper-online
  turns:
  - {say: "everything's coming out yellow in my photos", kind: indirect, tone: cooler}
  - {say: "eighty percent", kind: plain, percent: [78, 82]}
  - {say: "would you call this navy or black Jess", kind: talk, still: true}
  - {say: "try a peachy colour for the background", kind: plain, look: new, colour: [orange, pink, warm]}
  - {say: "paler", kind: edit, look: new, light: any}
  - {say: "go back two steps", kind: context, look: 1}
  - {say: "the auction ends at twenty past nine tonight remind me", kind: time, alarms: ["21:20"]}
- id: braai-rained-off
  start: {power: false}
  turns:
  - {say: "howzit lamp wake up", kind: plain, power: true}
  - {say: "the braai's rained out so you'll have to be the fire", kind: indirect, shows: "fire|flame|ember"}
  - {say: "make it a bit livelier hey", kind: edit, any: [{motion: faster}, {light: higher}]}
  - {say: "ag shame the chairs are all soaked", kind: talk, still: true}
  - {say: "chops under the grill for seven minutes", kind: time, timers: [420]}
  - {say: "no man I said eleven", kind: context, timers: [660]}
  - {say: "what's on the timer now", kind: question, still: true, reply: "1[01]"}
- id: cycling-commuter-morning-plan
  turns:
  - {say: "I want to wake up with the sunrise thing at quarter past seven", kind: time, alarms: ["07:15"]}
  - {say: "can you do that all working days", kind: context, alarms: ["07:15 weekdays"]}
  - {say: "does it go also on Saturday", kind: question, still: true, reply: "eekday|[Nn]o|Mon"}
  - {say: "my back light of the bike is broken again", kind: talk, still: true}
  - {say: "do but orange", kind: plain, colour: orange}
  - {say: "it may be a bit softer", kind: edit, any: [{light: lower}, {look: new}]}
  - {say: "I go to the shower so no light is needed", kind: indirect, power: false}
- id: cat-on-the-shelf
  turns:
  - {say: "put a fish on for the cat to watch", kind: plain, shows: "fish|aquarium"}
  - {say: "Mabel get down from there", kind: talk, still: true}
  - {say: "she's going for it freeze the picture", kind: edit, motion: none}
  - {say: "all right no more fish just ordinary light", kind: context, colour: [warm, white], hides: fish}
  - {say: "feels a bit dingy now", kind: indirect, light: higher}
  - {say: "remind me to feed her at seven every morning", kind: time, alarms: ["07:00 daily"]}
  - {say: "can you meow", kind: talk, still: true}
- id: pho-for-the-family
  turns:
  - {say: "broth need two hour more you set timer for me", kind: time, timers: [7200]}
  - {say: "noodle eight minute", kind: context, timers: [7200, 480]}
  - {say: "stop the noodle one keep the broth", kind: context, timers: [7200]}
  - {say: "grandma say the light hurt her eye", kind: indirect, light: lower}
  - {say: "make warm more", kind: edit, tone: warmer}
  - {say: "everybody come eat now", kind: talk, still: true}
  - {say: "show heart for grandma", kind: plain, shows: heart}
