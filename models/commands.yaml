# Requests that need no model, as hassil templates: (one|other), [optional], <rule>, {list}.
# They are matched against lower-case words with no punctuation or apostrophes, and "%" written as
# "percent". A template must account for the whole request. The first that matches wins.
language: en

skip_words: [
  please, kindly, can you, could you, would you, will you, can we, could we, would you mind,
  i want you to, i need you to, id like you to, i would like you to, go ahead and, lets, for me,
  for us, right now, now, just, hey, ok, okay, alright, oh, um, uh, er, hmm, actually, thanks,
  thank you, again, do you mind, is it possible to, you can, i said, instead, "yes", yeah, mate,
  ta, cheers, bloody, damn,
]

lists:
  percent: {range: {from: 0, to: 200, words: true}}
  # With no unit, a number up to ten is more likely a mark out of ten.
  bare: {range: {from: 11, to: 100, words: true}}
  # {color} is any name in colors.yaml or CSS, or #rrggbb.
  room:
    values: [
      room, bedroom, bed room, living room, livingroom, sitting room, dining room, lounge, kitchen,
      bathroom, office, study, hall, hallway, nursery, den, garage, basement, porch, house, home,
      desk, bedside, table, floor, upstairs, downstairs, kids room, guest room, playroom, corridor,
    ]
  the:
    values: [the, a, my, our, this, that, these, those, every, all, all the, all my, all of the, all of my]
  amount:
    values:
      - {in: "([a] [little|tiny|wee] bit|a (little|touch|tad|shade|notch|smidge|hair)|slightly|somewhat)", out: small}
      - {in: "(much|a lot|way|far|right|lots)", out: large}
      - {in: "(even|some)", out: usual}

expansion_rules:
  room: "[upstairs|downstairs] {room}"
  where: "((in|of|at|for) [{the}] <room>|[in] here)"
  light: "(light[s]|lamp[s]|lighting|led[s]|bulb[s])"
  it: "(it|them|this|that|everything|things|yourself|(this|that|the) thing|[{the}] <room>)"
  named_lamp: "({the} [<room>]|<room>) <light> [<where>]"
  lamp: "(<named_lamp>|<light> [<where>]|<it>)"
  level: "([the|its] [<room>] [<light>] (brightness [level]|intensity|light level) [(of|on|for) <lamp>]|<lamp>)"
  switch: "[no] (turn[ing]|switch[ing]|put[ting]|power|shut[ting]|flip|flick|pop|stick)"
  want: "((i|we) (want|need|would like)|id like|(can|could|may) (i|we) (have|get)|give (me|us)|(how|what) about|have|i fancy)"
  set: "[no] (set[ting]|change|changing|turn[ing]|make|making|switch|put|go|adjust|bring|get|use|try|<want>)"
  percent: "{percent} (percent|per cent)"
  by: "({amount} [more]|[by] <percent>|more|further)"
  color_word: "(color[s]|colour[s])"
  to_color: "[to|into|to be|in|go|glow|shine] [a|an|the] [nice|bright] [<color_word>] {color}"
  brighter: "(brighter|lighter|more bright|less (dim|dark))"
  dimmer: "(dimmer|darker|less bright|more dim)"
  its: "(its|it is|thats|that is|this is|<lamp> (is|are))"

intents:
  "off":
    data:
      - sentences:
          - "[<lamp>] [<switch>] [back] off [<lamp>] [<where>]"
          - "(<switch>|<want>|set|make|get) <lamp> [to|to be|go] [switched|turned] [back] off [<where>]"
          - "[<switch>] [{the}] [<room>] <light> out"
          - "(<switch> out|kill|cut|disable|deactivate|extinguish|power down|shut down) (<named_lamp>|<light>)"
          - "(power down|shut down|go dark|go to sleep|no [more] <light>|stop {the} <light>)"
          - "(good night|goodnight) [<light>]"
          - "(turn|switch) of (<named_lamp>|<light>)"
  "on":
    data:
      - sentences:
          - "[<lamp>] [<switch>] [back] on [<lamp>] [<where>]"
          - "(<switch>|<want>|set|get) <lamp> [to|to be] [switched|turned] [back] on [<where>]"
          - "(enable|activate|power up|light up) [<lamp>]"
          - "[<want> [some]|let there be] light[s] [<where>]"
          - "(wake up|<light> come [back] on)"
  level:
    data:
      - sentences:
          - "[<set>|dim|brighten|lower|raise|increase|decrease|reduce|<switch> on] [<level>] [up|down|on] (to|at) <percent> [brightness] [<where>]"
          - "[<set>] [<level>] <percent> [brightness] [<where>]"
          - "[<set>] [the] [<light>] brightness [to|at] {percent}"
          - "(<set>|dim|brighten|lower|raise) [<level>] [up|down] to {bare:percent}"
      - sentences:
          - "[<set>|raise|increase|brighten] [<level>] [up] [to|at] (full|max|maximum) [brightness|power|blast]"
          - "[<set>] [<level>] [up] [to|at] [a] hundred (percent|per cent)"
          - "[<set>] [<level>] (all the way up|up all the way|as bright as (possible|it goes))"
        slots: {percent: 100}
      - sentences:
          - "[<set>|dim|lower] [<level>] [down] [to|at] half [brightness|power|way]"
        slots: {percent: 50}
      - sentences:
          - "[<set>|dim|lower] [<level>] [down] [to|at] [the] (min|minimum|lowest) [brightness]"
          - "[<set>] [<level>] (all the way down|down all the way|as dim as (possible|it goes))"
        slots: {percent: 1}
  brighter:
    data:
      - sentences:
          - "[<set>|can|could] [<lamp>] [[to] be|go] [{amount}|<percent>] <brighter> [<light>|still] [<by>] [<where>]"
          - "(brighten|lighten) [up] [<level>] [up] [<by>] [<where>]"
          - "(increase|raise|boost|(turn|bring|crank|bump) up) <level> [<by>] [<where>]"
          - "[turn|bring|crank|bump] [<level>] [{amount}] up [<by>] [<where>]"
          - "[<want>] [{amount}] more (light[s]|brightness) [<where>]"
          - "[<its>] [still] [{amount}] (too (dark|dim)|not bright enough) [<where>]"
          - "<its> (a bit|a little|rather|quite|so|very) (dark|dim) [<where>]"
          - "[make|turn] <lamp> bright"
      - sentences:
          - "[<set>] [<lamp>] twice as bright"
        slots: {amount: half}
  dimmer:
    data:
      - sentences:
          - "[<set>|can|could] [<lamp>] [[to] be|go] [{amount}|<percent>] <dimmer> [<light>|still] [<by>] [<where>]"
          - "(dim[ming]|darken) [down] [<level>] [down] [<by>] [<where>]"
          - "(decrease|lower|reduce|(turn|bring) down) <level> [<by>] [<where>]"
          - "[turn|bring|knock] [<level>] [{amount}] down [low|<by>] [<where>]"
          - "[<want>] [{amount}] less (light[s]|brightness) [<where>]"
          - "[<its>] [still] [{amount}] (too|not [quite] (so|as)) (bright|light) [<where>]"
          - "<its> (a bit|a little|rather|quite|so|very) bright [<where>]"
          - "[make|turn] <lamp> (dim|dark)"
      - sentences:
          - "([<set>] [<lamp>] half as bright|dim [<lamp>] by half)"
        slots: {amount: half}
  leave:
    data:
      - sentences:
          - "(dont|do not|never) (<switch>|dim|brighten|change|touch) [on|off|up|down] [<lamp>] [on|off|up|down] [yet]"
          - "(dont|do not|never) (make|turn|set|change) <lamp> ([to] {color}|<brighter>|<dimmer>)"
          - "(leave|keep) <lamp> (on|off|alone|as it is|like (this|that))"
          - "(never mind|nevermind|forget it)"
  # Reasons and false starts. They may stand beside a command, and mean something else alone.
  aside:
    data:
      - sentences:
          - "(no|nope|wait|sorry|right|well|and|<light>)"
          - "(im|i am|were|we are) (going (to (bed|sleep)|out)|off to bed|leaving|home|back|done|tired)"
          - "((its|it is) [getting] (dark|late|bedtime|morning) [in here]|i cant see [anything|a thing])"
  # Praise, and the phrases that Whisper learnt from subtitles and hears in noise.
  talk:
    data:
      - sentences:
          - "[ok|okay|oh] (thanks|thank you|cheers) [so much|very much|a lot|all] [for (watching|listening) [this video|my video]]"
          - "[thats|that is|its|this is|[that|it] looks] [very|so|really] (perfect|great|good|nice|lovely|beautiful|wonderful|awesome|brilliant|excellent)"
          - "[i] (love|like) (it|that|this)"
          - "(you|the|bye|bye bye|goodbye|oh|um|uh|hmm|mm|ok|okay|yeah|yes|so|well done|come on)"
          - "[dont forget to] [like and] subscribe [to (my|the|our) channel]"
          - "[ill|well] see you (next time|in the next (one|video))"
          - "subtitles by the amara org community"
  # "The light blue" is blue, and "light blue" is not: the order of these decides.
  color:
    data:
      - sentences:
          - "[<set>|<switch> on] <named_lamp> [on] [<color_word>] [back] <to_color> [<color_word>] [[at] <percent>] [<where>]"
          - "[<set>] [the] <color_word> [of <lamp>] [to] {color} [<where>]"
      - sentences:
          - "[<set>|paint|<switch> on] [<it>] [all] [back] [to|into|to be|in|go|glow] [solid|plain|bright|a nice] {color} [[at] <percent>] [<where>]"
          - "[<set>|<switch> on] [<it>] [to|into] [a|an|the|some] {color} (<light>|<color_word>) [on] [<where>]"
      - sentences:
          - "[<set>|<switch> on] <light> [<where>] [<color_word>] <to_color> [<color_word>] [<where>]"
      # Whisper's spellings, where no other meaning is likely.
      - sentences: ["(make|turn) <lamp> read"]
        slots: {color: red}
      - sentences: ["[(make|turn) <lamp>] blew"]
        slots: {color: blue}
