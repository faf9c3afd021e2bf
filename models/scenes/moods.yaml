# Feelings, and how a room should feel.

Cozy:
  steps: ["glow #820 #e61 #fa4 slow"]
  names: [cozy, cosy, snug, comfy, comfortable, hygge, homely]
  cues:
    - curled up under a thick blanket
    - woolly socks and a cold night outside
    - like being wrapped in a hug
    - staying in and snuggling on the sofa
    - I'm freezing and need warming up
    - a soft old sweater
    - I'm so cold
    - somewhere safe and sheltered

Relax:
  steps: ["glow #a42 #e85 #c68 slow"]
  names: [relax, relaxing, relaxed, relaxation, unwind, unwinding, take it easy]
  cues:
    - feet up after a long day
    - finally home from work
    - time to switch my brain off
    - nothing left to do this evening
    - help me decompress
    - that shift wore me out
    - letting my shoulders drop

Calm:
  steps: ["glow #047 #18a #7cc slow"]
  names: [calm, calming, peaceful, tranquil, serene, soothing]
  cues:
    - I'm stressed and overwhelmed
    - my mind won't stop racing
    - a moment of peace and quiet
    - settle my nerves
    - everything is too much today
    - stillness inside
    - worried about tomorrow
    - help the children settle down

Chill:
  steps: ["plasma #114 #52a #28c #5cc crawl"]
  names: [chill, chilled, chill out, chilling, chillout, laid back, mellow]
  cues:
    - just hanging out doing nothing
    - kicking back with my mates
    - no plans and no worries
    - lounging on a beanbag
    - easygoing and unhurried
    - zoning out with headphones

Romantic:
  steps: ["glow #501 #c13 #f66 slow"]
  names: [romantic, romance, date night, in love, loving]
  cues:
    - my date is coming over
    - an evening for just the two of us
    - red roses and slow dancing
    - I'm going to propose tonight
    - head over heels for someone
    - whispering sweet nothings
    - my girlfriend is coming to stay
    - my boyfriend is on his way
    - an evening alone with my wife

Passion:
  steps: ["lava #203 #803 #e03 #f46 slow"]
  names: [passion, passionate, sensual, sexy, seductive, sultry, intimate]
  cues:
    - things are heating up in the bedroom
    - silk sheets and perfume
    - burning with desire
    - a slow smouldering tango
    - lipstick and lace
    - Netflix and chill

Happy:
  steps: ["glow #f80 #fc1 #fe7"]
  names: [happy, cheerful, joy, joyful, happiness, upbeat, cheery]
  cues:
    - what a wonderful day
    - I can't stop smiling
    - walking on sunshine
    - I just got good news
    - everything is going my way
    - laughing until it hurts
    - in a really good place
    - I feel fantastic

Cheer up:
  steps: ["confetti #e71 #fe4 #f49 #fff slow"]
  names: [cheer up, cheer me up, uplifting, pick me up, lift my spirits]
  cues:
    - I had a rotten day
    - I could use a smile
    - chase the blues away
    - nothing went right at work
    - help me feel better
    - I could do with some good news
    - turn this frown upside down

Energize:
  steps: ["swirl #04f #0cf #fff fast"]
  names: [energize, energise, energetic, energizing, energising, energy, invigorating, stay awake]
  cues:
    - I can't keep my eyes open
    - need a boost to get going
    - beat the afternoon slump
    - like a double espresso
    - recharge my batteries
    - shake off the grogginess
    - I can't wake up
    - I need to stay awake
    - wide awake and buzzing

Melancholy:
  steps: ["rain #113 #46a #78b slow sparse"]
  names: [melancholy, sad, sadness, "feeling (blue|down|low)", melancholic, sorrow, unhappy]
  cues:
    - I just want to cry
    - tears running down my face
    - a heavy heart
    - down in the dumps
    - let me wallow for a while
    - depressed and empty inside
    - a sad song on repeat
    - I'm not feeling happy at all

Heartbreak:
  steps: ["heartbeat #013 #228 #86e crawl"]
  names: [heartbreak, heartbroken, broken hearted, breakup, break up]
  cues:
    - she left me
    - I just got dumped
    - can't stop thinking about my ex
    - love that was never returned
    - the divorce papers came
    - an ache in my chest

Lonely:
  steps: ["fireflies #013 #9bf crawl sparse"]
  names: [lonely, loneliness, alone, solitude, lonesome]
  cues:
    - nobody to talk to tonight
    - the house feels so empty
    - keep me company
    - I miss my friends
    - one lit window in a dark street
    - far away from everyone I love
    - a table for one

Comfort:
  steps: ["breathing #f85 crawl"]
  names: [comfort, comforting, reassuring, gentle, tender, kindness]
  cues:
    - tell me it will be all right
    - I'm scared and need a hand to hold
    - woke from a bad dream
    - a mother's embrace
    - go easy on me today
    - a shoulder to lean on
    - feeling fragile
    - the dog is frightened by the bangs

Angry:
  steps: ["fire #200 #900 #f00 #f41 fast dense"]
  names: [angry, anger, furious, rage, mad, fury, livid]
  cues:
    - I'm absolutely fuming
    - I could scream
    - seeing red
    - we just had a huge fight
    - so fed up with my boss
    - frustrated and about to explode
    - slamming doors

Grumpy:
  steps: ["clouds #213 #635 #b64 dense"]
  names: [grumpy, cranky, moody, sulky, irritated, annoyed]
  cues:
    - got out of the wrong side of bed
    - leave me alone
    - ugh, it's Monday again
    - not talking to anyone
    - everything gets on my nerves
    - a little black cloud over my head

Dreamy:
  steps: ["clouds #63b #d7c #fcd slow"]
  names: [dreamy, dream, daydream, dreaming, dreamlike, dreamscape]
  cues:
    - head in the clouds
    - drifting between sleep and waking
    - floating weightless on a pillow
    - lost in reverie
    - soft focus and faraway thoughts
    - building castles in the air

Mysterious:
  steps: ["fog #002 #308 #1ab #9fe slow"]
  names: [mysterious, mystery, enigmatic, secretive, intrigue]
  cues:
    - a secret behind a locked door
    - riddles and shadows
    - something hidden in the dark
    - a masked stranger
    - the unknown is calling
    - a whodunnit in an old manor

Nostalgia:
  steps: ["glow #531 #a63 #db8 crawl"]
  names: [nostalgia, nostalgic, vintage, wistful, old fashioned, memories]
  cues:
    - leafing through faded photographs
    - the good old days
    - my grandmother's house
    - thinking back to childhood
    - letters found in the attic
    - homesick for a time that's gone
    - bittersweet and long ago

Hopeful:
  steps: ["horizon #39d #9dd #fe9 #fb4 slow"]
  names: [hopeful, hope, optimistic, optimism, fresh start, "new beginning[s]"]
  cues:
    - better days are on the way
    - the end of the tunnel is in sight
    - first day at a new job
    - turning over a new leaf
    - moving to a new home
    - a silver lining
    - tomorrow will be better
    - anything is possible

Playful:
  steps: ["leaves #19e #f4a #fe3 #5f8 fast dense"]
  names: [playful, silly, fun, goofy, whimsical, cheeky]
  cues:
    - the kids are bouncing off the walls
    - giggles and tickle fights
    - up to no good
    - a puppy chasing its tail
    - jumping in a ball pit
    - clowning around

Excited:
  steps: ["twinkle #c16 #fd0 #fff #f80 rapid dense"]
  names: [excited, exciting, excitement, thrilled, hyped, ecstatic, euphoric]
  cues:
    - I can't wait
    - butterflies before the big day
    - jumping up and down
    - only one more sleep until the trip
    - over the moon
    - fizzing with anticipation

Confident:
  steps: ["tunnel #307 #a1a #fb1 slow"]
  names: [confident, confidence, bold, powerful, motivated, motivation, brave]
  cues:
    - psych me up for the interview
    - I can do this
    - ready to take on the world
    - heart of a lion
    - a pep talk before going on stage
    - unstoppable and fearless
    - nervous before my presentation

Grateful:
  steps: ["glow #c35 #f84 #fd7 slow"]
  names: [grateful, gratitude, thankful, blessed, contentment]
  cues:
    - counting my blessings
    - my heart is full
    - lucky to have these people
    - life's small pleasures
    - a kind word from a stranger
    - quietly satisfied with it all

Sleepy:
  steps: ["glow #200 #610 #932 crawl"]
  names: [sleepy, drowsy, tired, exhausted, dozy, weary]
  cues:
    - my eyelids are getting heavy
    - can't stop yawning
    - completely worn out
    - nodding off on the couch
    - running on empty
    - jet lag has caught up with me

Bored:
  steps: ["cycle #f42 #fc0 #2d6 #2af #b4f rapid"]
  names: [bored, boredom, entertain me, restless]
  cues:
    - there's nothing to do
    - this day is dragging on
    - watching paint dry
    - stuck on hold for an hour
    - same old same old
    - anything for a change
    - twiddling my thumbs

Gloomy:
  steps: ["fog #112 #345 #678 crawl"]
  names: [gloomy, gloom, bleak, somber, sombre, dreary, numb]
  cues:
    - what is the point of anything
    - all the colour has drained away
    - existential dread
    - concrete and ashes
    - flat, dull and lifeless
    - staring into the void

Tense:
  steps: ["tunnel #100 #510 #e50 fast sparse reverse"]
  names: [tense, tension, suspense, suspenseful, nervous, on edge]
  cues:
    - waiting for the results
    - on the edge of my seat
    - the clock is ticking
    - biting my nails
    - a penalty shootout
    - something is about to happen

Heartbeat:
  steps: ["heartbeat #200 #a01 #f24"]
  names: [heartbeat, heart beat, beating heart, pulse rate]
  cues:
    - thump thump in my chest
    - blood pumping through veins
    - listening with a stethoscope
    - glad to be alive
    - the baby's first ultrasound
    - a steady living rhythm

Elegant:
  steps: ["twinkle #102 #fd9 #fff crawl dense"]
  names: [elegant, classy, sophisticated, fancy, posh, luxurious, glamorous]
  cues:
    - black tie and evening gowns
    - crystal chandeliers in a ballroom
    - impress the in-laws
    - a five star hotel lobby
    - understated good taste
    - feeling like a million dollars

Zen:
  steps: ["ripples #132 #597 #eec crawl"]
  names: [zen, zen garden, harmony, balance, inner peace]
  cues:
    - raked sand and smooth stones
    - a bonsai by a quiet temple
    - less is more
    - letting go of everything
    - one drop in a still bowl
    - simple and uncluttered

Inspired:
  steps: ["swirl #409 #e2a #fa2 #fe8"]
  names: [inspired, inspiration, inspiring, creative, creativity, imagination]
  cues:
    - get the ideas flowing
    - brainstorming something new
    - a eureka moment
    - I'm stuck and need a muse
    - thinking outside the box
    - a mind full of possibilities

Pensive:
  steps: ["ripples #013 #237 #88c slow sparse"]
  names: [pensive, thoughtful, contemplative, reflective, introspective, thinking]
  cues:
    - mulling over a hard decision
    - the meaning of life
    - deep conversation at two in the morning
    - alone with my thoughts
    - time slipping through my fingers
    - wondering what might have been

Fresh:
  steps: ["water #0a7 #5eb #eff"]
  names: [fresh, refreshing, refresh, refreshed, crisp, minty]
  cues:
    - windows thrown wide open
    - clean sheets off the line
    - peppermint and cucumber
    - it's so hot and stuffy in here
    - a splash of cold water
    - it's boiling hot today
    - clear my head

Chaos:
  steps: ["disco #101 #f00 #0f4 #f0f #ff0 #06f fast dense"]
  names: [chaos, chaotic, crazy, wild, insane, "go (crazy|wild|nuts)", mayhem]
  cues:
    - everything at once
    - total pandemonium
    - turn it up to eleven
    - a toddler full of sugar
    - all hell breaks loose
    - completely over the top

Cute:
  steps: ["bubbles #e59 #fdf #aef #fea slow"]
  names: [cute, kawaii, adorable, girly]
  cues:
    - a basket of kittens
    - plush toys and ribbons
    - tiny and fluffy
    - blushing cheeks
    - a crush on someone
    - bunnies and hair bows

Soft glow:
  steps: ["glow #c63 #fa6 #fdb crawl"]
  names: [glow, soft glow, glowing, soft, subtle, mellow glow]
  cues:
    - easy on the eyes
    - something nice in the background
    - nothing too distracting
    - pleasant for an ordinary evening
    - take the harsh edge off the room
    - a paper shade in the corner

Pastel:
  steps: ["glow #f9b #b9f #8df #bfb #fe9 slow"]
  names: [pastel, pastels, "pastel (colors|colours)", "soft (colors|colours)"]
  cues:
    - macarons in a shop window
    - sugared almonds
    - delicate washes of watercolour
    - chalk drawings on the pavement
    - pale and pretty
    - sorbet shades

Dramatic:
  steps: ["aurora #101 #f12 #80c #fa2 dense"]
  names: [dramatic, drama, epic, intense, theatrical]
  cues:
    - a grand entrance
    - the final showdown
    - an orchestra swelling to a climax
    - the fate of the world at stake
    - a shocking plot twist
    - larger than life

Headache:
  steps: ["solid #241"]
  names: [headache, migraine, hangover, hungover, sore eyes]
  cues:
    - my head is pounding
    - I drank too much last night
    - everything hurts my eyes
    - throbbing temples
    - sensory overload
    - staring at screens all day

Get well:
  steps: ["glow #3a7 #bd6 #fd9 crawl"]
  names: ["get well [soon]", healing, recovery, unwell, sick day, poorly]
  cues:
    - in bed with the flu
    - chicken soup and tissues
    - coughing and sneezing
    - resting after the operation
    - a fever and a sore throat
    - on the mend
    - stomach cramps and feeling sick
    - someone I love is in hospital
    - my back is aching

Bad day:
  steps: ["horizon #224 #546 #b66 #fa6 crawl sparse"]
  names: [bad day, rough day, setback, disappointed, disappointment]
  cues:
    - I lost my job
    - I didn't get the job
    - I got fired
    - I failed my exam
    - I failed my driving test
    - they rejected my application
    - our team lost the game
    - the trip has been cancelled
    - I got some bad news

Burnout:
  steps: ["clouds #312 #843 #d96 crawl"]
  names: [burnout, "(burned|burnt) out", drained, overworked, frazzled]
  cues:
    - I'm completely burned out
    - such a long, exhausting day
    - I can't cope any more
    - too much on my plate
    - worried sick about money
    - no energy left for anything
    - working late yet again

Forgiveness:
  steps: ["ripples #424 #a67 #fdc crawl"]
  names: [forgiveness, apology, regret, remorse, guilty]
  cues:
    - I feel guilty
    - saying sorry and meaning it
    - I made a terrible mistake
    - making up after an argument
    - ashamed of what I said
    - I let everybody down
    - forgive and forget

Embarrassed:
  steps: ["gradient #fba #e35"]
  names: [embarrassed, blushing, shy, awkward, bashful]
  cues:
    - that was so embarrassing
    - my cheeks are burning
    - I made a fool of myself
    - wishing the ground would swallow me
    - tongue tied and flustered
    - cringing at the memory

Jealous:
  steps: ["embers #020 #160 #5b1 #df5 slow"]
  names: [jealous, jealousy, envy, envious, resentful]
  cues:
    - I'm so jealous of her
    - the green eyed monster
    - why do they get everything
    - bitter and betrayed
    - he lied to me
    - plotting my revenge

Stillness:
  steps: ["glow #113 #336 #779 crawl sparse"]
  names: [stillness, hush, emptiness, minimalist]
  cues:
    - the sound of silence
    - not a whisper anywhere
    - nothing at all
    - the pause between two notes
    - an empty room
    - barely there

Curious:
  steps: ["plasma #0b9 #fd2 #f38 #63f dense"]
  names: [curious, curiosity, intrigued]
  cues:
    - you choose for me
    - something I haven't seen before
    - show me what you can do
    - anything you like
    - impress me
    - expect the unexpected
