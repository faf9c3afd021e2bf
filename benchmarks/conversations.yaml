# Model-written and model-labelled. For measuring only.
- id: lorry-driver-home-before-an-early-run
  start: {power: true, percent: 75}
  turns:
    - {say: "I've had headlights in my face for nine hours, go easy", kind: indirect, light: lower, look: any}
    - {say: "stick the fireplace on", kind: plain, shows: 'fire|hearth'}
    - {say: "calm them flames down a bit", kind: edit, any: [{motion: slower}, {light: lower, look: any}]}
    - {say: "I need waking up tomorrow", kind: time, still: true, reply: '\?'}
    - {say: "ten to four, god help me", kind: context, alarms: ["03:50"]}
    - {say: "that's morning, yeah, not afternoon?", kind: question, still: true, reply: '3:50'}
    - {say: "every light was red from Stoke to Carlisle, love, every one", kind: talk, still: true}
    - {say: "I'll be spark out in a quarter of an hour, turn off then", kind: time, timers: [900]}
- id: grandfather-babysitting-a-five-year-old
  turns:
    - {say: "go on poppet, tell it what you'd like", kind: talk, still: true}
    - {say: "um um can I have a a kitty cat", kind: plain, shows: 'cat|kitt'}
    - {say: "now do a heart", kind: plain, shows: heart}
    - {say: "I want it to be a blue one", kind: edit, shows: heart, more: blue}
    - {say: "where did the kitty go, I want him back", kind: context, shows: 'cat|kitt'}
    - {say: "two minutes for brushing teeth, lamp, if you would", kind: time, timers: [120]}
    - {say: "she's done, after a fashion, you can stop counting", kind: context, timers: []}
    - {say: "she won't sleep in the dark but this is far too much", kind: indirect, light: lower, look: any}
    - {say: "twinkle twinkle little star, how I wonder what you are", kind: talk, still: true}
- id: doctoral-student-rehearsing-a-defence
  turns:
    - {say: "I'm nodding off here, I need light that'll keep me awake", kind: indirect, any: [{light: higher, look: any}, {tone: cooler, light: any}]}
    - {say: "daylight white at eighty percent", kind: plain, colour: white, percent: [78, 82]}
    - {say: "the talk has to fit in eighteen minutes, clock me", kind: time, timers: [1080]}
    - {say: "as you can see the red curve gets lower as the temperature increases", kind: talk, still: true}
    - {say: "wait, freeze the timer, my slides have crashed", kind: time, timers: any, paused: true}
    - {say: "where did it stop", kind: question, still: true, reply: '1[678]|seventeen|eighteen'}
    - {say: "okay, resume", kind: context, timers: [1080], paused: false}
    - {say: "it's a bit clinical, take the edge off", kind: edit, any: [{tone: warmer}, {light: lower, look: any}]}
    - {say: "next slide please", kind: talk, still: true}
- id: irish-family-making-the-dinner
  start: {power: true, percent: 30}
  turns:
    - {say: "it's fierce dark in here altogether", kind: indirect, light: higher}
    - {say: "ah go on, a small bit more", kind: context, light: higher}
    - {say: "would you ever give me twenty minutes for the spuds", kind: time, timers: [1200]}
    - {say: "Cian, did you leave the immersion on, go up and turn it off", kind: talk, still: true}
    - {say: "and eight for the carrots", kind: context, timers: [1200, 480]}
    - {say: "what's left on the spuds", kind: question, still: true, reply: '1[89]|20|nineteen|twenty'}
    - {say: "turn green there", kind: plain, colour: green}
    - {say: "Jesus, we all look seasick, put it back", kind: context, look: 0}
    - {say: "that's grand, leave it so", kind: talk, still: true}
- id: japanese-exchange-student-feeling-homesick
  turns:
    - {say: "excuse me, can you show cherry blossom", kind: plain, shows: 'cherry|blossom|sakura|petal'}
    - {say: "if possible, a little more slowly is good", kind: edit, motion: slower}
    - {say: "maybe it is a little bit dazzling for me", kind: indirect, light: lower}
    - {say: "please memorize this, the name is home", kind: context, still: true, reply: '[Hh]ome'}
    - {say: "I will call to my mother at eleven pm, please tell me that time", kind: time, alarms: ["23:00"]}
    - {say: "now I do homework so I want normal white", kind: indirect, colour: [white, warm], light: any}
    - {say: "how do you say natsukashii in English", kind: talk, still: true}
    - {say: "finished. home, one more time please", kind: context, look: 3, light: any}
- id: book-club-arriving
  turns:
    - {say: "I've six ladies coming and I'd like it to feel inviting", kind: indirect, look: new, light: any}
    - {say: "try peach", kind: plain, colour: [orange, pink, warm]}
    - {say: "a shade rosier", kind: edit, any: [{more: red}, {less: green}, {more: blue}]}
    - {say: "red or white, Pauline?", kind: talk, still: true}
    - {say: "I thought it was much darker than her first one, and slower", kind: talk, still: true}
    - {say: "Jean's forgotten her glasses and she's squinting at the page, lamp", kind: indirect, light: higher, look: any}
    - {say: "nudge me in twelve minutes about the sausage rolls", kind: time, timers: [720]}
    - {say: "what did I ask you to nudge me about", kind: question, still: true, reply: '[Ss]ausage'}
- id: recogniser-hearing-a-man-with-a-cold
  turns:
    - {say: "dim the the light to twenty five per cent", kind: plain, percent: [23, 27]}
    - {say: "show me the a roarer borealis", kind: plain, shows: aurora}
    - {say: "not so fast its making me dizzy", kind: edit, motion: slower}
    - {say: "oh excuse me ugh where are the tissues", kind: talk, still: true}
    - {say: "remind me at 10 p.m. to take more para seat a mole", kind: time, alarms: ["22:00"]}
    - {say: "no make that 10 30", kind: context, alarms: ["22:30"]}
    - {say: "turn of in for tea minutes", kind: time, timers: [2400]}
    - {say: "wot time was the reminder again", kind: question, still: true, reply: '10:30|22:30|half past ten'}
- id: couple-bickering-on-their-anniversary
  turns:
    - {say: "twenty years married tonight, set the mood", kind: indirect, look: new}
    - {say: "deep red", kind: plain, colour: red}
    - {say: "it looks like a butcher's window, warm it towards orange", kind: edit, any: [{more: green}, {colour: orange}]}
    - {say: "you always do this, Graham, you can never leave anything alone", kind: talk, still: true}
    - {say: "fine, put it back how he had it", kind: context, look: 2}
    - {say: "lower, we look better in the dark at our age", kind: indirect, light: lower}
    - {say: "the steaks want resting for five minutes, keep track for me", kind: time, timers: [300]}
    - {say: "you still light up a room, you know", kind: talk, still: true}
- id: home-workout-in-the-garage
  turns:
    - {say: "I need hyping up, give me something with some energy", kind: indirect, look: new, light: any}
    - {say: "max brightness", kind: plain, percent: [95, 100]}
    - {say: "rainbow", kind: plain, shows: rainbow}
    - {say: "double time", kind: edit, motion: faster}
    - {say: "twelve minute amrap, start the clock", kind: time, timers: [720]}
    - {say: "come on, up, down, up, three more", kind: talk, still: true}
    - {say: "how much longer, I'm dying", kind: question, still: true, reply: '1[012]|eleven|twelve'}
    - {say: "knock four minutes off that, I'm not a hero", kind: context, timers: [480]}
    - {say: "stop the timer and go something chill for stretching", kind: time, timers: [], look: new}
- id: family-waiting-to-break-the-fast
  turns:
    - {say: "iftar is at seven forty two, let us know when it's time", kind: time, alarms: ["19:42"]}
    - {say: "show the moon", kind: plain, shows: 'moon|crescent'}
    - {say: "can it be more golden", kind: edit, any: [{tone: warmer}, {less: blue}]}
    - {say: "habibi, bring the dates and the big blue plate", kind: talk, still: true}
    - {say: "and we have to be up at quarter past four for suhoor", kind: time, alarms: ["19:42", "04:15"]}
    - {say: "what time is it now, I'm starving", kind: question, still: true, reply: '\d|six'}
    - {say: "Teta can't see to pour the tea", kind: indirect, light: higher, look: any}
    - {say: "the morning one should be every day, not just tomorrow", kind: context, alarms: ["19:42", "04:15 daily"]}
- id: owner-of-a-dog-scared-of-bangs
  turns:
    - {say: "there's fireworks going off outside and the dog's terrified, something calm please", kind: indirect, look: new, hides: firework}
    - {say: "nothing that moves, he's watching it", kind: edit, any: [{motion: none}]}
    - {say: "it's all right, Biscuit, lie down, settle, good boy", kind: talk, still: true}
    - {say: "your voice is setting him off too", kind: indirect, muted: true}
    - {say: "soft orange", kind: plain, colour: [orange, warm]}
    - {say: "turn it up so the flashes don't show so much", kind: edit, light: higher}
    - {say: "he can have his other calming chew in an hour, remind me", kind: time, timers: [3600]}
    - {say: "he's gone under the bed, you can speak again", kind: context, muted: false}
- id: programmer-on-call
  turns:
    - {say: "do the matrix thing", kind: plain, shows: 'matrix|code'}
    - {say: "it keeps catching my eye, slow it way down", kind: edit, motion: slower}
    - {say: "the build's red again, can you revert your last commit, Tom", kind: talk, still: true}
    - {say: "you're brighter than my monitor", kind: indirect, light: lower}
    - {say: "deploy takes thirty five minutes, poke me when it should be done", kind: time, timers: [2100]}
    - {say: "if I turned you off would the timer survive", kind: question, still: true, reply: '\w'}
    - {say: "off", kind: plain, power: false}
    - {say: "nope, can't find the keyboard", kind: context, power: true}
    - {say: "deploy failed, we won't be needing that countdown", kind: time, timers: []}
- id: french-neighbour-hosting-drinks
  turns:
    - {say: "put a light more soft, it is for the apéro", kind: indirect, any: [{light: lower, look: any}, {look: new}]}
    - {say: "I would like a sunset", kind: plain, shows: 'sunset|dusk'}
    - {say: "with a little more of violet, it's possible?", kind: edit, more: blue}
    - {say: "ah no, it's not pretty, annul that", kind: context, look: 2}
    - {say: "entrez, entrez, put your coats on the bed", kind: talk, still: true}
    - {say: "the quiche, she must go out in twenty-five minutes, prevent me", kind: time, timers: [1500]}
    - {say: "it rests how much time", kind: question, still: true, reply: '2[345]|twenty'}
    - {say: "at midnight you switch off, like this they understand to go home", kind: time, alarms: ["00:00"]}
- id: single-mother-planning-school-mornings
  turns:
    - {say: "right, term starts, so quarter to seven Monday to Friday", kind: time, alarms: ["06:45 weekdays"]}
    - {say: "and Saturday he's got swimming, so eight", kind: context, alarms: ["06:45 weekdays", "08:00 sat"]}
    - {say: "Kai, tablet off, five minutes, I mean it", kind: talk, still: true}
    - {say: "I'm sewing name tapes on by feel here", kind: indirect, light: higher, look: any}
    - {say: "swimming's been moved, make the Saturday one half nine", kind: time, alarms: ["06:45 weekdays", "09:30 sat"]}
    - {say: "what does that leave me with, alarm wise", kind: question, still: true, reply: '6:45'}
    - {say: "oh the first day's an inset day, skip the next weekday alarm", kind: time, skipped: true}
    - {say: "lavender please", kind: plain, colour: [purple, pink, blue]}
    - {say: "and down a bit, it's wine time", kind: edit, light: lower}
- id: retired-sailor-in-a-landlocked-flat
  turns:
    - {say: "forty years at sea and now I look at a car park, show me some water", kind: indirect, shows: 'ocean|wave|sea|water'}
    - {say: "that's a millpond, liven it up", kind: edit, motion: faster}
    - {say: "the Atlantic's greener than that", kind: edit, more: green}
    - {say: "that's her. log that as Biscay", kind: context, still: true, reply: '[Bb]iscay'}
    - {say: "red sky at night, sailor's delight, my old skipper used to say", kind: talk, still: true}
    - {say: "show me the clock", kind: plain, shows: 'clock|time'}
    - {say: "Biscay again", kind: context, look: 3, light: any}
    - {say: "call me at oh five twenty for the shipping forecast", kind: time, alarms: ["05:20"]}
    - {say: "belay that, I'll have a lie in", kind: context, alarms: []}
- id: friends-getting-ready-to-go-out
  turns:
    - {say: "I cannot do eyeliner in this lighting", kind: indirect, light: higher, look: any}
    - {say: "whiter, it's making my foundation look orange", kind: edit, tone: cooler}
    - {say: "babes do the green dress, the pink one washes you out", kind: talk, still: true}
    - {say: "cab's at quarter past eight so scream at us at eight", kind: time, alarms: ["20:00"]}
    - {say: "disco", kind: plain, look: new, motion: some}
    - {say: "Alexa play Dua Lipa", kind: talk, still: true}
    - {say: "wait I've only done one eye, go back", kind: context, look: 2, light: any}
    - {say: "leave a little bit on for when we stumble in, like ten percent", kind: indirect, percent: [8, 12]}
- id: toddler-and-mother-learning-colours
  turns:
    - {say: "lamp, go yellow", kind: plain, colour: yellow}
    - {say: "what colour's that, Theo, can you tell mummy", kind: talk, still: true}
    - {say: "now the colour of grass", kind: indirect, colour: green}
    - {say: "and a fire engine", kind: context, colour: red}
    - {say: "nee naw nee naw", kind: talk, still: true}
    - {say: "wainbow, wainbow pease", kind: plain, shows: rainbow}
    - {say: "he's got his nose right up against you, dim down a bit", kind: edit, light: lower}
    - {say: "three more minutes of this and then go off by yourself", kind: time, timers: [180]}
- id: wheelchair-user-settled-for-the-evening
  start: {power: false, percent: 60}
  turns:
    - {say: "carer's left and she's forgotten the lights again", kind: indirect, power: true}
    - {say: "could you close the curtains as well", kind: talk, still: true}
    - {say: "worth a try. forest, please", kind: plain, shows: 'forest|tree|wood|leaves'}
    - {say: "I'm meant to shift position in half an hour, prompt me", kind: time, timers: [1800]}
    - {say: "a fraction darker", kind: edit, light: lower}
    - {say: "same again", kind: context, light: lower}
    - {say: "she's back at half nine tonight, so go to full brightness then", kind: time, alarms: ["21:30"]}
    - {say: "what's happening at half nine, just so I know you've got it", kind: question, still: true, reply: '9:30|21:30|100|[Bb]right'}
- id: teenager-sulking-in-his-room
  turns:
    - {say: "red", kind: plain, colour: red}
    - {say: "darker", kind: edit, light: lower}
    - {say: "I SAID in a MINUTE", kind: talk, still: true}
    - {say: "you don't have to answer me every single time, it's so cringe", kind: indirect, muted: true}
    - {say: "put GO AWAY on it", kind: plain, shows: 'GO AWAY|[Gg]o [Aa]way'}
    - {say: "ok she's actually coming upstairs get rid of that", kind: context, any: [{look: 2}, {look: 0}, {power: false}], light: any}
    - {say: "alarm for like seven fifty, no, seven fifty five tomorrow morning", kind: time, alarms: ["07:55"]}
    - {say: "nah bro that game's fire, I'll be on at nine", kind: talk, still: true}
- id: nigerian-auntie-cooking-for-visitors
  turns:
    - {say: "abeg increase this light, I'm picking beans", kind: plain, light: higher}
    - {say: "add small", kind: context, light: higher}
    - {say: "time this jollof for me, thirty five minutes", kind: time, timers: [2100]}
    - {say: "Tunde, reduce that fire before my stew burns", kind: talk, still: true}
    - {say: "it's remaining how many minutes", kind: question, still: true, reply: '3[345]|thirty'}
    - {say: "visitors are coming, do something fine, let them know we have arrived", kind: indirect, look: new}
    - {say: "ah ah, it's too much, return it to how it was", kind: context, look: 2, light: any}
    - {say: "put ten minutes on top of that timer, the rice is still hard", kind: time, timers: [2700]}
    - {say: "oya off the light, we are going to the parlour", kind: plain, power: false}
- id: photographer-shooting-a-still-life
  turns:
    - {say: "solid blue", kind: plain, colour: blue}
    - {say: "keep that on the panel and give me orange from the ring", kind: edit, panel: blue, ring: orange}
    - {say: "now the other way round", kind: context, panel: orange, ring: blue}
    - {say: "my highlights are clipping", kind: indirect, light: lower}
    - {say: "what percentage is that, for my notes", kind: question, still: true, reply: '\d'}
    - {say: "f eight, two seconds, ISO one hundred", kind: talk, still: true}
    - {say: "store this setup under bottle shot", kind: context, still: true, reply: '[Bb]ottle [Ss]hot'}
    - {say: "plain warm white", kind: plain, colour: [warm, white]}
    - {say: "damn, it's out of focus, I need bottle shot again", kind: context, look: 4, light: any}
- id: expectant-parents-timing-things
  turns:
    - {say: "the midwife said to keep the room dim and cosy", kind: indirect, light: lower, look: any}
    - {say: "waves, please", kind: plain, shows: 'ocean|wave|sea|water'}
    - {say: "they're too quick to breathe along with", kind: indirect, motion: slower}
    - {say: "they're about seven minutes apart and lasting forty seconds", kind: talk, still: true}
    - {say: "they want us to ring back in an hour, set something for that", kind: time, timers: [3600]}
    - {say: "you're doing so well, sweetheart, nice and slow", kind: talk, still: true}
    - {say: "if I see one more wave I'll be sick", kind: indirect, any: [{look: new, hides: ocean}, {motion: none}, {power: false}]}
    - {say: "cancel the timer, we're going in now, and turn off", kind: time, timers: [], power: false}
- id: recogniser-with-the-television-on
  turns:
    - {say: "tonight on bake off things are getting warmer in the tent", kind: talk, still: true}
    - {say: "lamp make it blew", kind: plain, colour: blue}
    - {say: "bakers you have ten minutes left ten minutes", kind: talk, still: true}
    - {say: "bit more purple e than that", kind: edit, more: red}
    - {say: "un do", kind: context, look: 2}
    - {say: "theres a glare on the screen from you", kind: indirect, light: lower}
    - {say: "remind me at ate fifteen tonight to ring my sister", kind: time, alarms: ["20:15"]}
    - {say: "what reminders of i got", kind: question, still: true, reply: 'sister|8:15|20:15'}
- id: model-maker-at-the-workbench
  turns:
    - {say: "these parts are tiny, give me everything you've got", kind: indirect, percent: [90, 100], look: any}
    - {say: "a cooler white", kind: edit, tone: cooler}
    - {say: "start a glue timer", kind: time, still: true, reply: '\?'}
    - {say: "the tube says ten, let's say fifteen minutes", kind: context, timers: [900]}
    - {say: "and a paint timer, two hours", kind: time, timers: [900, 7200]}
    - {say: "now where's the olive green got to", kind: talk, still: true}
    - {say: "which one finishes first", kind: question, still: true, reply: '[Gg]lue|1[345]'}
    - {say: "get rid of the long one, I'll leave it overnight", kind: context, timers: [900]}
    - {say: "half brightness", kind: plain, percent: [45, 55]}
- id: southern-grandmother-on-the-porch
  turns:
    - {say: "sugar, I sure would love to see some lightning bugs", kind: indirect, shows: 'firefl|[Ll]ightning.bug|glow.?worm'}
    - {say: "they're in an awful big hurry, aren't they", kind: indirect, motion: slower}
    - {say: "well bless your heart", kind: talk, still: true}
    - {say: "holler at me in forty five minutes, I've got a cobbler in", kind: time, timers: [2700]}
    - {say: "y'all shut that screen door, you're letting the cool out", kind: talk, still: true}
    - {say: "brighten up some", kind: plain, light: higher}
    - {say: "get me up at seven thirty Sunday for church", kind: time, alarms: ["07:30 sun"]}
    - {say: "better make it seven, I've got to fix my hair", kind: context, alarms: ["07:00 sun"]}
    - {say: "cut the light off now", kind: plain, power: false}
- id: piano-teacher-with-a-young-pupil
  turns:
    - {say: "she can't see the left hand page", kind: indirect, light: higher, look: any}
    - {say: "we finish at ten past seven, do let me know", kind: time, alarms: ["19:10"]}
    - {say: "softer there, Amelia, and a little slower, it's a lullaby", kind: talk, still: true}
    - {say: "lamp, show her a star, she's earned it", kind: plain, shows: star}
    - {say: "can it do fireworks too miss, fireworks please", kind: plain, shows: firework}
    - {say: "that's quite enough excitement, ordinary light again", kind: context, colour: [warm, white], light: any}
    - {say: "her mother's running late, add ten minutes to that reminder", kind: time, alarms: ["19:20"]}
    - {say: "what time do you make it", kind: question, still: true, reply: '\d|six'}
- id: couple-on-their-first-night-in-a-new-flat
  start: {power: false, percent: 50}
  turns:
    - {say: "you're the only light we've unpacked so do your thing", kind: indirect, power: true, light: any}
    - {say: "all the way up", kind: context, percent: [95, 100]}
    - {say: "I think this wall should be green, like a sage green, what do you reckon, Dan", kind: talk, still: true}
    - {say: "lamp, do green so we can see", kind: plain, colour: green}
    - {say: "not so radioactive, mix some white in", kind: edit, look: new, colour: [green, teal, white], light: any}
    - {say: "order us a pizza", kind: talk, still: true}
    - {say: "no sofa, no heating, we might as well be camping, all we need's the fire", kind: indirect, shows: fire}
    - {say: "the broadband man comes at eight tomorrow so wake us half an hour before", kind: time, alarms: ["07:30"]}
- id: brazilian-cleaner-relaxing-after-work
  turns:
    - {say: "ai, I am so tired, I want a light for relax", kind: indirect, any: [{look: new}, {light: lower, look: any}]}
    - {say: "you have beach?", kind: question, any: [{still: true, reply: '\w'}, {shows: 'beach|ocean|sea|wave'}]}
    - {say: "put the color yellow", kind: plain, colour: yellow}
    - {say: "and green in the part of down", kind: edit, top: yellow, bottom: green}
    - {say: "is very strong, can low a little", kind: edit, light: lower}
    - {say: "oi mãe, tudo bem, acabei de chegar", kind: talk, still: true}
    - {say: "wake me six and twenty of the morning, all the days", kind: time, alarms: ["06:20 daily"]}
    - {say: "no, Saturday and Sunday no, only the days of week", kind: context, alarms: ["06:20 weekdays"]}
- id: jet-lagged-traveller-just-home
  turns:
    - {say: "my body thinks it's three in the morning, what's the actual time", kind: question, still: true, reply: '\d|six'}
    - {say: "I mustn't fall asleep yet, make it feel like midday", kind: indirect, any: [{light: higher, look: any}, {tone: cooler, light: any}]}
    - {say: "who am I kidding, twenty minute nap, wake me after", kind: time, any: [{timers: [1200]}, {timers: [1200], light: lower, look: any}]}
    - {say: "fifteen percent", kind: plain, percent: [13, 17]}
    - {say: "and cosier than this", kind: edit, any: [{tone: warmer}, {look: new}]}
    - {say: "make the nap half an hour", kind: context, timers: [1800]}
    - {say: "landed safe, exclamation mark, will call tomorrow, send", kind: talk, still: true}
    - {say: "did I set anything for the morning", kind: question, still: true, reply: '[Nn]o|n.t'}
- id: board-game-night-with-a-slow-player
  turns:
    - {say: "we can't tell the blue pieces from the green ones in this light", kind: indirect, any: [{light: higher, look: any}, {tone: cooler, light: any}]}
    - {say: "I'll be yellow", kind: talk, still: true}
    - {say: "Martin's taking forever, put him on a three minute timer", kind: time, timers: [180]}
    - {say: "that's not fair, pause it, I'm checking a rule", kind: context, timers: any, paused: true}
    - {say: "oh he's moved, just ditch it", kind: context, timers: []}
    - {say: "no, you can't undo your move, your hand came off it", kind: talk, still: true}
    - {say: "display the word WINNER", kind: plain, shows: 'WINNER|[Ww]inner'}
    - {say: "scroll it quicker", kind: edit, motion: faster}
    - {say: "all right, enough gloating, give us the playing light back", kind: context, look: 1, light: any}
- id: widow-marking-an-anniversary
  turns:
    - {say: "it's a year today, I'd like to light a candle for him", kind: indirect, shows: 'candle|flame'}
    - {say: "steadier, if you can, as though there's no draught", kind: edit, any: [{motion: slower}, {motion: none}]}
    - {say: "and not quite so bright", kind: edit, light: lower}
    - {say: "you'd have laughed at me, Ron, talking to a lamp", kind: talk, still: true}
    - {say: "keep this one under the name Ron", kind: context, still: true, reply: '[Rr]on'}
    - {say: "let it burn until eleven and then put it out", kind: time, alarms: ["23:00"]}
    - {say: "white for a moment, please", kind: plain, colour: [white, warm], look: new, light: any}
    - {say: "there, I've found the photograph. his candle again", kind: context, look: 3, light: any}
- id: girl-who-loves-space-avoiding-bed
  turns:
    - {say: "do outer space", kind: plain, shows: 'space|star|galaxy|nebula|planet'}
    - {say: "go warp speed", kind: edit, any: [{motion: faster}, {shows: 'warp|hyper'}]}
    - {say: "how far away is Saturn", kind: talk, still: true}
    - {say: "do you have a favourite colour", kind: question, still: true, reply: '\w'}
    - {say: "show a rocket", kind: plain, shows: rocket}
    - {say: "ten nine eight seven six five four three two one blast off", kind: talk, still: true}
    - {say: "okay astronaut, bed. lamp, something sleepy", kind: indirect, any: [{look: new}, {light: lower, look: any}]}
    - {say: "fade out over the next twenty minutes", kind: time, timers: [1200], light: any}
    - {say: "daddy said I can have five more minutes on it", kind: context, timers: [1500], light: any}
- id: hairdresser-doing-colour-at-home
  turns:
    - {say: "turn it up to eighty five", kind: plain, percent: [83, 87]}
    - {say: "so are we going warmer this time, Sue, bit more copper?", kind: talk, still: true}
    - {say: "lamp, you're too yellow, I can't see her true shade", kind: edit, tone: cooler}
    - {say: "roots need thirty five minutes", kind: time, timers: [2100]}
    - {say: "she's a bit stubborn on the grey, call it forty", kind: context, timers: [2400]}
    - {say: "give her something pretty to look at while it takes", kind: indirect, look: new}
    - {say: "not that, a different one", kind: context, look: new}
    - {say: "how long before I rinse", kind: question, still: true, reply: '3[89]|40|thirty|forty'}
- id: mandarin-speaking-grandfather-with-tea
  turns:
    - {say: "open the light big a little", kind: plain, light: higher}
    - {say: "too big already", kind: context, light: lower}
    - {say: "new year coming, I want lucky colour, red one", kind: indirect, colour: red}
    - {say: "behind that circle, give me gold colour", kind: edit, panel: red, ring: [yellow, orange, warm]}
    - {say: "tea need four minute, you help me count", kind: time, timers: [240]}
    - {say: "you eat already or not, come sit, come sit", kind: talk, still: true}
    - {say: "still have how long", kind: question, still: true, reply: '[234]|three|four'}
    - {say: "every day morning six o'clock call me, I go park exercise", kind: time, alarms: ["06:00 daily"]}
- id: novelist-dictating-a-chapter
  turns:
    - {say: "I write best when it's chucking it down outside, can you oblige", kind: indirect, shows: 'rain(?!bow)|storm'}
    - {say: "moodier, take it down a few notches", kind: edit, light: lower, look: any}
    - {say: "she turned off the lamp and waited in the dark, full stop, new paragraph", kind: talk, still: true}
    - {say: "don't let me get up for fifty minutes", kind: time, timers: [3000]}
    - {say: "what's another word for crimson", kind: talk, still: true}
    - {say: "switch to the campfire, no, sorry, the candle", kind: plain, shows: candle}
    - {say: "hm. the weather was better", kind: context, shows: 'rain(?!bow)|storm', light: any}
    - {say: "surely that's been fifty minutes by now?", kind: question, still: true, reply: '4[789]|50|forty|fifty'}
- id: roommates-on-opposite-schedules
  start: {power: true, percent: 65}
  turns:
    - {say: "my roommate's trying to sleep like four feet from you", kind: indirect, any: [{light: lower, look: any}, {muted: true, light: any}]}
    - {say: "mute yourself", kind: plain, muted: true}
    - {say: "kill the back ring, it's bouncing off her wall", kind: edit, ring: dark, panel: lit}
    - {say: "sorry, sorry, go back to sleep, I'll be like ten minutes", kind: talk, still: true}
    - {say: "she has to be up at nine thirty tonight for her shift, set that", kind: time, alarms: ["21:30"]}
    - {say: "and mine's eight a.m.", kind: context, alarms: ["21:30", "08:00"]}
    - {say: "oh she's called in sick, delete hers and keep mine", kind: context, alarms: ["08:00"]}
    - {say: "I'll just go to the library, you can shut down", kind: indirect, power: false}
- id: gardener-in-a-long-winter
  turns:
    - {say: "I'm that sick of grey, I could do with a bit of spring", kind: indirect, look: new, light: any}
    - {say: "show a flower", kind: plain, shows: 'flower|blossom|tulip|daisy|rose'}
    - {say: "are you any good for growing seedlings under", kind: question, still: true, reply: '\w'}
    - {say: "purple sprouting, red cabbage, and I'll try them yellow courgettes again", kind: talk, still: true}
    - {say: "the print on these seed packets gets smaller every year, I can't read a word", kind: indirect, light: higher, look: any}
    - {say: "there's a frost due, remind me to fleece the beans", kind: time, still: true, reply: '\?'}
    - {say: "oh, in about three quarters of an hour", kind: context, timers: [2700]}
    - {say: "on second thoughts I'll do it now, never mind the reminder", kind: time, timers: []}
- id: recogniser-hearing-a-fast-talker
  turns:
    - {say: "ok so can you like go teal or whatever", kind: plain, colour: teal}
    - {say: "yeah no bluer", kind: edit, more: blue}
    - {say: "bit brighter no wait dimmer sorry dimmer", kind: edit, light: lower}
    - {say: "timer 15 minutes no 50 five zero", kind: time, timers: [3000]}
    - {say: "so i was like turn it off then and he was like no you turn it off", kind: talk, still: true}
    - {say: "paws the timer", kind: time, timers: any, paused: true}
    - {say: "is it paused did that work", kind: question, still: true, reply: '[Pp]ause|[Yy]es'}
    - {say: "k un pause", kind: context, timers: [3000], paused: false}
    - {say: "im kinda over this color tbh surprise me", kind: indirect, look: new}
- id: counsellor-between-evening-clients
  start: {power: true, percent: 70}
  turns:
    - {say: "my next client finds bright rooms difficult", kind: indirect, light: lower, look: any}
    - {say: "a little warmer too", kind: edit, tone: warmer}
    - {say: "rather than a noise, just turn blue in fifty minutes so I know we're at time", kind: time, timers: [3000]}
    - {say: "you haven't changed yet, have you, when will that be", kind: question, still: true, reply: '4[89]|50|:\d\d|forty|fifty'}
    - {say: "and when things feel darker, what do you notice in your body", kind: talk, still: true}
    - {say: "I just can't switch off in the evenings, that's the trouble", kind: talk, still: true}
    - {say: "lamp, we've ended early, so no need for the blue", kind: context, timers: []}
    - {say: "back up to seventy percent", kind: plain, percent: [68, 72]}
- id: welsh-family-on-a-rainy-caravan-holiday
  turns:
    - {say: "three days of rain we've had, give us a bit of sunshine, mun", kind: indirect, look: new, hides: 'rain(?!bow)', light: any}
    - {say: "campfire", kind: plain, shows: fire}
    - {say: "can the fire be green like a dragon did it", kind: edit, shows: fire, more: green}
    - {say: "no Rhys, you can't toast a marshmallow on it", kind: talk, still: true}
    - {say: "proper colour again now please", kind: context, look: 2}
    - {say: "do the party one for five minutes and then go back", kind: time, look: new, timers: [300]}
    - {say: "Mam's getting a headache off that", kind: indirect, any: [{light: lower}, {motion: slower}, {look: new}], timers: any}
    - {say: "what time's high tide tomorrow", kind: talk, still: true}
- id: online-seller-packing-orders
  turns:
    - {say: "brighter", kind: plain, light: higher}
    - {say: "two medium navy, one large pink, one small white", kind: talk, still: true}
    - {say: "parcel shop shuts at eight, I need to be out the door by twenty past seven, warn me", kind: time, alarms: ["19:20"]}
    - {say: "it'd help if I could see the time without picking up my phone", kind: indirect, shows: 'clock|time'}
    - {say: "green numbers instead", kind: edit, shows: 'clock|time', more: green}
    - {say: "move my reminder", kind: time, still: true, reply: '\?'}
    - {say: "to twenty five to eight, he's giving me a lift", kind: context, alarms: ["19:35"]}
    - {say: "that's my hundredth order, I think that calls for a celebration", kind: indirect, look: new, light: any}
