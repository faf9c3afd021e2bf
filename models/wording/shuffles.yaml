# What a shuffle draws on. Words that are not here go to the sentence search.
#
# The search cannot tell a word from its opposite, so it gives Angry for "calm" and Summer for
# "winter". The commonest sets are therefore listed. `words` are templates, as in looks.yaml.
# Scenes that flash or race are left out of a theme, unless it is `lively`.

# Any other tone, such as "pastel" or "deep", is put before each of `any`.
colors:
  any: [red, orange, gold, green, turquoise, blue, purple, pink]
  rainbow: [red, orange, yellow, green, blue, indigo, violet]
  warm: [red, orange, amber, gold, coral, peach]
  cool: [green, turquoise, sky blue, blue, purple]
  cold: [green, turquoise, sky blue, blue, purple]

pictures:
  any: [heart, star, rocket, cat, dog, sun, moon, rainbow, fish, butterfly, apple, balloon, tree, boat]
  animal: [cat, dog, rabbit, fox, owl, frog, penguin, elephant, lion, panda, pig, duck, fish, turtle]

themes:
  - words: [(any|anything|everything|nice|pretty|built in)]
    groups: [nature, weather, times, places]
  - {words: [(nature|natural|outdoor|outdoors|landscape|landscapes)], groups: [nature]}
  - {words: [weather], groups: [weather]}
  - {words: [(place|places|travel|world)], groups: [places]}
  - {words: ["(time|times) [day]"], groups: [times]}
  - {words: [(holiday|holidays|festival|festivals)], groups: [holidays]}
  - {words: [(mood|moods|feelings)], groups: [moods]}
  - {words: [(activity|activities)], groups: [activities]}
  - {words: [fun], groups: [fun]}
  - words: [(sea|seas|ocean|oceans|seaside|marine|beach|beaches|underwater)]
    scenes: [Ocean, Underwater, Deep sea, Coral reef, Lagoon, Beach, Bioluminescence, Jellyfish tank, Tropical island]
  - words: [(water|watery)]
    scenes: [Ocean, Underwater, Lagoon, Pond, Mountain lake, Coral reef, Aquarium, Rain, Spa]
  - words: [(calm|calming|relaxing|relaxed|relax|peaceful|gentle|soothing|chill|quiet|mellow|soft|slow|dreamy|zen|tranquil)]
    scenes: [Calm, Relax, Chill, Zen, Spa, Soft glow, Stillness, Dreamy, Pond, Moonlight, Dusk, Yoga]
  - words: [(cosy|cozy|warm|snug|hygge)]
    scenes: [Cozy, Fireplace, Candle, Embers, Log cabin, Fairy lights, Soft glow, Hot chocolate, Golden hour]
  - words: [(sleep|sleepy|bedtime|night light|lullaby)]
    scenes: [Sleepy, Nap, Night light, Lullaby, Midnight, Embers, Stillness]
  - words: [(night|nighttime|night time|dark|night sky|starry|star|stars)]
    scenes: [Midnight, Starry night, Moonlight, Summer night, Winter night, Northern lights, Fireflies, Meteor shower]
  - words: [(fire|fires|fiery|flame|flames)]
    scenes: [Campfire, Fireplace, Embers, Candle, Log cabin, Blue flame]
  - words: [(space|outer space|cosmic|planet|planets)]
    scenes: [Outer space, Galaxy, Nebula, Mars, Jupiter, Black hole, Starry night, Meteor shower]
  - words: [(forest|forests|wood|woods|woodland|tree|trees)]
    scenes: [Forest, Pine forest, Moss, Bamboo, Enchanted forest, Fireflies, Autumn]
  - words: [(sky|skies|sunset|sunsets)]
    scenes: [Sunset, Dusk, Golden hour, Blue hour, Dawn, Savanna, Above the clouds]
  - words: [(flower|flowers|floral|garden|gardens|spring)]
    scenes: [Spring, Cherry blossom, Meadow, Rose garden, Tulip fields, Lavender field, Sunflower field]
  - words: [(summer|summery|tropical)]
    scenes: [Summer, Beach, Tropical island, Lagoon, Sunflower field, Summer night, Midsummer]
  - words: [(autumn|autumnal|fall)]
    scenes: [Autumn, Late autumn, Thanksgiving, Pumpkin spice, Wheat field, Fireplace]
  - words: [(winter|wintry|wintery|snow|snowy|icy)]
    scenes: [Winter, Winter night, Snowfall, Frost, Glacier, Ice palace, Northern lights]
  - {words: [(season|seasons|seasonal)], scenes: [Spring, Summer, Autumn, Winter]}
  - {words: [(rain|rainy)], scenes: [Rain, Drizzle, Sun shower, London, Tokyo, Lo-fi]}
  - words: [(christmas|xmas|christmassy|festive)]
    scenes: [Christmas, Fairy lights, Candy cane, Advent, Yule, Snowfall, Fireplace]
  - words: [(romantic|romance|love)]
    scenes: [Romantic, Passion, Anniversary, Candle, Rose garden, Red wine]
  - words: [(kid|kids|child|children|childrens|cute|playful|happy|cheerful|colourful|colorful)]
    scenes: [Cute, Unicorn magic, Cotton candy, Candy shop, Mermaid lagoon, Rainbow, Happy, Cheer up, Aquarium]
  - words: [(magic|magical|fantasy|fairy tale|fairytale|enchanted)]
    scenes: [Magic, Enchanted forest, Unicorn magic, Mermaid lagoon, Ice palace, Crystal ball, Emerald city]
  - words: [(focus|work|study|concentration)]
    scenes: [Focus, Study, Work, Reading, Library, Midday]
  - words: [(sparkly|sparkling|glittery|twinkly|twinkling)]
    scenes: [Fairy lights, Frost, Geode, Elegant, Morning dew, Starry night, Paris]
  - words: [(abstract|trippy|psychedelic)]
    scenes: [Psychedelic, Plasma, Lava lamp, Hypnotic, Oil slick, Opal, Vaporwave, Liquid metal]
  - {words: [pastel], scenes: [Pastel, Cotton candy, Opal, Dreamy, Easter, New baby, Pink lake]}
  - words: [(spooky|halloween|scary|creepy)]
    scenes: [Halloween, Haunted house, Witch's brew, Mysterious, Crystal ball, Gothic, Dungeon]
    lively: yes
  - words: [(storm|storms|stormy|thunder|lightning)]
    scenes: [Thunderstorm, Distant storm, Stormy sea, Hurricane, Monsoon, Blizzard, Gale]
    lively: yes
  - words: [(party|club|funky|high energy|disco|dance|lively|energetic|upbeat|wild|fast|flashing|flashy)]
    scenes: [Party, Disco, Rave, Nightclub, Carnival, Celebration, Neon, Psychedelic, Fireworks]
    lively: yes
  - words: [(music|musical|sound reactive|visualiser|visualisers|visualizer|visualizers)]
    groups: [music]
    lively: yes
