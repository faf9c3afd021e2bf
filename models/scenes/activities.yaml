# What people are doing. Close work gets bright whites, and rest gets dark, warm colours.

Reading:
  steps: ["solid #fc9"]
  names: [reading, read, read a book, reading a book, book time]
  cues:
    - lost in a good novel
    - one more chapter
    - enough to see the page
    - settling down with a paperback
    - leafing through a magazine
    - a bookworm's armchair

Focus:
  steps: ["gradient #fff #bdf"]
  names: [focus, concentrate, concentration, focused, deep work, productive, productivity]
  cues:
    - no distractions please
    - a deadline tomorrow
    - I need to get this done
    - stop me procrastinating
    - in the zone
    - heads down on a hard problem

Study:
  steps: ["gradient #ffd #fe9"]
  names: [study, studying, homework, revision, revising, learning]
  cues:
    - exams next week
    - cramming with flashcards
    - an essay due on Monday
    - maths problems at my desk
    - going over lecture notes
    - finishing my thesis

Work:
  steps: ["solid #eef"]
  names: [work, working, work from home, office work, paperwork, admin]
  cues:
    - answering emails
    - spreadsheets all afternoon
    - doing my taxes
    - nine to five
    - paying the bills
    - back to the grind
    - filling in forms
    - writing up a report

Coding:
  steps: ["code #012 #2af #7fd slow sparse"]
  names: [coding, programming, developer, debugging, software]
  cues:
    - chasing a bug at midnight
    - waiting for it to compile
    - a dark editor and a clicky keyboard
    - shipping to production
    - writing Python
    - an all night hackathon

Writing:
  steps: ["candle #531 #c84 #fc8 #fec slow"]
  names: [writing, write, journaling, journalling, poetry]
  cues:
    - pen and ink on a blank page
    - working on my novel
    - a letter to an old friend
    - clattering typewriter keys
    - putting the day into words
    - composing a sonnet

Video call:
  steps: ["gradient #fed #fb9"]
  names: [video call, "zoom [call]", meeting, webcam, selfie, conference call, on camera]
  cues:
    - I need to look good on screen
    - an online interview in five minutes
    - FaceTime with the family
    - presenting to the team
    - flatter my face
    - recording a vlog

Cooking:
  steps: ["solid #fed"]
  names: [cooking, cook, meal prep, "(make|making) dinner"]
  cues:
    - chopping onions
    - trying a new recipe
    - pots bubbling on the stove
    - garlic sizzling in the pan
    - I'm hungry
    - getting supper ready

Baking:
  steps: ["embers #830 #c61 #f94 #fda slow dense"]
  names: [baking, bake, bakery, fresh bread]
  cues:
    - a loaf rising in the oven
    - flour all over the counter
    - the smell of warm croissants
    - golden crust and butter
    - cinnamon rolls
    - grandma's apple pie

Dinner:
  steps: ["gradient #fb7 #d52"]
  names: [dinner, dining, supper, dinner time, eating, mealtime]
  cues:
    - food is on the table
    - sitting down to eat together
    - a family meal
    - pass the potatoes
    - the takeaway has arrived
    - a Sunday roast

Dinner party:
  steps: ["twinkle #712 #fb5 #fd9 slow"]
  names: [dinner party, guests, entertaining, hosting, welcoming, inviting]
  cues:
    - guests arrive in an hour
    - friends are coming round
    - clinking glasses and conversation
    - the good plates are out
    - my parents are visiting
    - having the neighbours over

Breakfast:
  steps: ["gradient #fe9 #f93"]
  names: [breakfast, brunch, breakfast time]
  cues:
    - eggs sunny side up
    - orange juice and toast
    - a bowl of cereal
    - waffles with maple syrup
    - bacon frying
    - marmalade at the kitchen table

Movie night:
  steps: ["gradient #316 #002"]
  names: ["movie[s]", movie night, "film [night]", cinema, "(watch|watching) a (movie|film)",
    "home (theater|theatre)"]
  cues:
    - the popcorn is ready
    - the trailers are starting
    - no glare on the screen
    - a double feature on the projector
    - back row at the pictures
    - a blockbuster on the sofa

Television:
  steps: ["glow #013 #236 #458 slow"]
  names: [television, tv, "(watch|watching) (tv|television|telly)", telly, netflix, binge watching]
  cues:
    - just one more episode
    - my show is on
    - flicking through channels
    - a new season just dropped
    - couch potato
    - catching up on YouTube

Gaming:
  steps: ["swirl #104 #60f #f0a #0df fast"]
  names: [gaming, gamer, "video game[s]", "(play|playing) games", rgb, esports]
  cues:
    - controller in hand
    - one more round with the squad
    - a ranked match
    - firing up the PlayStation
    - my battlestation
    - streaming on Twitch

Game night:
  steps: ["disco #b62 #f43 #4c6 #4af #fe5 crawl sparse"]
  names: [game night, "board game[s]", "card game[s]", quiz night, "puzzle[s]", jigsaw]
  cues:
    - roll the dice
    - Monopoly with the family
    - whose turn is it
    - a game of chess
    - piecing a jigsaw puzzle together
    - Scrabble tiles on the table
    - charades and trivia

Party:
  steps: ["disco #102 #f08 #0cf #fd0 #80f fast"]
  names: [party, partying, party time, house party, dance, dancing, dance party]
  cues:
    - everybody on the floor
    - crank up the music
    - the place is packed
    - let's get this started
    - shake it all night
    - going till the neighbours complain

Karaoke:
  steps: ["disco #304 #f4c #fd5 #5df slow +sparkle"]
  names: [karaoke, singing, sing, sing along, singalong]
  cues:
    - hand me the microphone
    - belting out a power ballad
    - a hairbrush and a mirror
    - gloriously out of tune
    - our duet is next
    - a talent show

Workout:
  steps: ["tunnel #400 #f20 #fa0 fast"]
  names: [workout, work out, working out, exercise, gym, training, cardio]
  cues:
    - lifting heavy weights
    - one more rep
    - sweating through burpees
    - push-ups and squats
    - pump me up
    - boxing the heavy bag

Running:
  steps: ["tunnel #032 #0b6 #df3 fast"]
  names: [running, run, jogging, treadmill, cycling, spin class]
  cues:
    - pounding out the miles
    - training for a marathon
    - pedalling up a hill
    - a sprint to the finish
    - keeping my pace
    - a new personal best

Yoga:
  steps: ["horizon #86b #d8a #fb8 #fd9 crawl"]
  names: [yoga, stretching, stretch, pilates, tai chi]
  cues:
    - rolling out my mat
    - sun salutations
    - downward dog
    - slow flowing poses
    - ending class with namaste
    - loosening stiff muscles

Meditation:
  steps: ["tunnel #103 #427 #a6c crawl"]
  names: [meditation, meditate, meditating, mindfulness, mindful]
  cues:
    - sitting cross legged in silence
    - emptying my mind
    - being in the present moment
    - chanting om
    - a singing bowl fading
    - opening the third eye

Deep breaths:
  steps: ["breathing #2ab crawl"]
  names: ["deep breath[s]", breathwork, "breathing exercise[s]", anxious, anxiety]
  cues:
    - in through the nose, out through the mouth
    - I'm having a panic attack
    - slow my pounding heart
    - inhale and exhale with me
    - my chest feels tight
    - help me count to ten

Prayer:
  steps: ["candle #213 #748 #fb6 #fec slow"]
  names: [prayer, pray, praying, worship, spiritual, devotion]
  cues:
    - hands folded and head bowed
    - a quiet word with God
    - incense at the altar
    - reading scripture
    - something sacred
    - saying grace

Bath:
  steps: ["bubbles #28a #dff #fce slow dense"]
  names: [bath, bath time, bathtime, bubble bath, bubbles, bathing]
  cues:
    - a long hot soak
    - foam up to my chin
    - rubber ducks in the tub
    - soap and shampoo
    - blowing them through a wand
    - a fizzing bath bomb

Spa:
  steps: ["water #254 #6a8 #dec crawl"]
  names: [spa, spa day, massage, pampering, self care, wellness]
  cues:
    - cucumber slices on my eyes
    - eucalyptus and fluffy towels
    - hot stones and scented oil
    - a face mask and a robe
    - treating myself
    - lavender oil and aromatherapy

Nap:
  steps: ["glow #302 #723 #a53 crawl"]
  names: [nap, napping, power nap, siesta, rest, resting]
  cues:
    - forty winks
    - shutting my eyes for a bit
    - a quick lie down
    - dozing after a big lunch
    - the toddler's quiet time
    - food coma

Lullaby:
  steps: ["stars #213 #fc8 #f9b slow"]
  names: [lullaby, baby sleep, rock a bye, hush little baby, cradle]
  cues:
    - rocking the baby to sleep
    - a mobile turning over the cot
    - twinkle twinkle little star
    - a music box winding down
    - the little one won't settle
    - the baby won't stop crying
    - sweet dreams, darling

Story time:
  steps: ["twinkle #a41 #fd8 #fb5 crawl"]
  names: [story time, storytime, bedtime story, storybook, blanket fort]
  cues:
    - once upon a time
    - picture books with the kids
    - a torch under the covers
    - a den made of cushions
    - read it again, daddy
    - happily ever after

Cleaning:
  steps: ["bubbles #8de #fff #dff fast"]
  names: [cleaning, clean, chores, housework, tidying, tidy up, laundry]
  cues:
    - vacuuming and mopping
    - this place is a mess
    - doing the dishes
    - scrubbed until it gleams
    - ironing and folding shirts
    - taking out the bins

Crafts:
  steps: ["solid #fff"]
  names: [crafts, crafting, sewing, knitting, diy, workshop, task]
  cues:
    - threading a needle
    - fiddly little screws
    - I dropped an earring and can't find it
    - building a model kit
    - soldering a circuit board
    - repairing something broken
    - I need to see every detail
    - putting flat pack furniture together

Painting:
  steps: ["swirl #13c #19d #fd2 #e23 slow sparse"]
  names: [painting, art, artistic, sketching, art studio]
  cues:
    - brushes and a wet canvas
    - oils smeared on a palette
    - an abstract masterpiece
    - finger paints with the kids
    - a modern gallery
    - splashes like Kandinsky

Makeup:
  steps: ["gradient #fff #fcc"]
  names: [makeup, make up, vanity, getting ready, getting dressed, shaving]
  cues:
    - mascara in the mirror
    - doing my hair
    - choosing an outfit
    - a dressing room backstage
    - painting my nails
    - my skincare routine

Barbecue:
  steps: ["embers #210 #a20 #f60 #fd5 fast dense"]
  names: [barbecue, barbeque, bbq, grill, grilling, cookout]
  cues:
    - burgers and sausages sizzling
    - smoky ribs
    - tongs and a cold drink
    - steaks over charcoal
    - kebabs on skewers
    - a braai with friends

Picnic:
  steps: ["forest #271 #5b3 #fec #f44 slow sparse"]
  names: [picnic, gingham, picnic blanket, day in the park]
  cues:
    - sandwiches in a wicker basket
    - a checked cloth on the grass
    - lunch outdoors
    - ants in the jam
    - deckchairs and a flask
    - a village fete

Match day:
  steps: ["scanner #061 #fff #bf8 slow"]
  names: [match day, game day, football, soccer, "sport[s]", stadium, super bowl]
  cues:
    - kickoff is in ten minutes
    - cheering for our team
    - a floodlit pitch
    - the World Cup final
    - the roar of the crowd
    - tennis on the grass courts

Welcome home:
  steps: ["fade #a30 #e72 #fa5 rapid"]
  names: [welcome home, homecoming, coming home, home sweet home, "welcome [back]"]
  cues:
    - keys in the door
    - back after a long trip
    - someone left the porch lit for me
    - so good to see you again
    - shoes off in the hallway
    - the family reunited

Do not disturb:
  steps: ["gradient #f00 #500"]
  names: [do not disturb, on air, busy, recording, keep out]
  cues:
    - nobody come in
    - taping a podcast
    - I'm on an important call
    - quiet on set
    - the room is occupied
    - don't interrupt me

Darkroom:
  steps: ["solid #600"]
  names: [darkroom, night vision, safelight, astronomy]
  cues:
    - developing photographs
    - keep my eyes adjusted to the dark
    - prints in trays of chemicals
    - rolls of film hanging to dry
    - checking a star chart
    - rigged for silent running
