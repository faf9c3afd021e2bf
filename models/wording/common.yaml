# The small words of every request, and the names of lamps and rooms.
#
# Phrases are hassil templates: (one|other), [optional], <rule>. They are matched against
# lower-case words with no punctuation or apostrophes, and with numbers as digits. The longest
# phrase at each place wins. A request is understood when every phrase in it has been used.
rules:
  it: (it|that|this|them)
  light: (light|lights|lamp|lamps|lighting)
  color: (color|colour)
  we: (i|we)
  im: (im|i am|we are|were)

phrases:
  polite:
    - (please|pls|plz|kindly|now|right now|right away|immediately|at once|quick quick|asap|just|only|simply)
    - (can|could|would|will|wont|cant|couldnt) (you|u|ya|we|someone|somebody)
    - (can|could|should|must|shall|shall we|may|would|do|possibly|maybe|perhaps|also|as well|too please)
    - (would|do) you mind
    - (if you (can|could|would|please|dont mind|wouldnt mind)|if possible|if thats (ok|okay)|for (me|us)|be so kind as to)
    - (<we> (want|need|would like)|id like|(can|could|may) i (ask|get|trouble)) you to
    - (go ahead and|lets|let us|is it possible to|you can|i said|i think|why dont (you|we)|be a dear and|do me a (favor|favour) and)
    - (is there any (way|chance)|any chance|i wonder if|i was wondering if|do you think) [(you|we) (can|could)]
    - (it would|itd) be (great|nice|good|lovely) if you (could|would)
    - (would|might) be (nice|good|great|better|lovely)
    - (hey|hi|hello|yo|ok|okay|alright|all right|oh|ah|um|umm|uh|er|erm|hmm|well|actually|anyway|sorry|wait|yes|yeah|yep|ugh|wow|whoa|woah|ooh)
    - (thanks|thank you|cheers|ta|mate|buddy|dear|love it but|bloody|damn|again please|anymore|any more|yet|today|tonight|for now|this time|altogether|than (that|this|before|now|it is [now])|already|for the (night|day|evening))
    - (alexa|siri|google|computer|assistant|lampd|system|robot|jarvis)
    - (make sure|ensure|be sure to|remember to|dont forget to) [that]
    - (time to|time for|its time (to|for)|it is time (to|for))
  verb:
    - (set|sets|setting|change|changing|changed|turn|turning|turned|make|making|made|switch|switching|switched)
    - (put|putting|go|going|adjust|adjusted|bring|get|use|try|flip|flick|pop|stick|power|powered|shift|have|let|be|become|come|run)
    - (paint|shine|crank|bump|knock|dial|take|convert|alter|modify|toggle|appear|change over|switch over|over to)
  want:
    - <we> [really] (want|need|would like|would love|wanna|fancy|prefer|would prefer|could use|could do with|wish|require)
    - (id|wed) (like|love|prefer|rather [have])
    - <we> feel like
    - (can|could|may) <we> [please] (have|get)
    - (give (me|us)|gimme|give|(how|what) about|want|wants|need|needs|provide|let me have|let there be)
  the:
    - (the|my|our|your|these|those|every|each|both|all|whole|entire|1 of)
  a: [(a|an|some|any)]
  it:
    - (it|them|this|that|everything|things|yourself|you|they|(this|that|the) (thing|1|ones)|(that|which) (is|are) [still] on)
  is: [(is|are|its|thats|(that|it|this) was|theyre|theres|there is|there are|looks|seem|seems|feels|sits|getting|gotten|got|has gotten|gone)]
  to: [(to|into|onto|to be|towards|till|up to about)]
  at: [(at|about|around|roughly|exactly)]
  by: [by]
  from: [from]
  in: [(in|inside|of|for|throughout)]
  with: [with]
  and: [and]
  but: [(but|though|although)]
  then: [(then|and then|followed by|after that|and after that|afterwards|and finally|finally)]
  break: [","]
  same: [(same|same thing|the same again)]
  back: [(back|again)]
  instead: [instead]
  dont: [(dont|do not|never|no need to|you (dont|do not) (need|have) to|<we> (didnt|did not) (say|ask for|ask you to)|id rather you didnt|must not|mustnt|should not|shouldnt|not to|(<we> (dont|do not) (want|need) you to))]
  unwanted:
    - <we> (dont|do not) [really] (want|need|like)
    - <we> (no longer (want|need)|hate|dislike|have had enough of)
    - (no need for|(<im> done|<im> finished) with|enough (of|with)|(dont|do not) (leave|keep))
  no: [(no|nope|nah)]
  not: [(not|not quite|not nearly|not really|nowhere near)]
  # What follows one of these explains a command, and asks for nothing more.
  reason:
    - (because|cause|cos|since|as (i|we|im|its|it)|so (that|i|we|im|the|my|it|he|she|they)|<im>|ive|i have|we have|my (eyes|head)|<we> (cant|cannot|can not|can barely|can hardly))
    - (<we> (want|need|have|would like)|id like) to (sleep|read|work|study|rest|relax|nap|watch|go|get|find|take)
    - (to|for) (sleep|bed)
    - to (read|see|make out|look at|watch|work|follow) [by]
    - for (my (eyes|taste|liking)|comfort|reading)
    - (its|it is) (late|bedtime|morning|night|daytime|time for bed)
    - (the (baby|kids|children|film|movie|sun) (is|are))
  # The lamp has no way to know these.
  condition:
    - (when|whenever|if|once|as soon as|unless|until|while|after|before|every time) (i|we|im|were|its|it|the|my|someone|anyone|nobody|you|there|theres|he|she|they)
  # Their words would pass for a command.
  idiom:
    - (get|come|pop|knock it) off
    - (get|set|make|take|come|stick|pop|run|use) up
    - (put|get|take|let|set) [it|that|this|them] down
    - (set|make|get) (it|that|this|them) up
    - (have a go|give it a try|get out|go out|you too|me too|the more)
  than: [than]
  unasked: [(by itself|by themselves|on its own|automatically)]
  person: [(he|she|hes|shes|do you (like|love|know|want|prefer))]
  correction: [(i mean|i meant|no wait|or rather|make that|no sorry|sorry i mean|no i mean)]
  retraction:
    - (actually [,] no|no [,] actually|actually dont|no dont|never mind|nevermind|forget (it|that)|on second thought[s] [,] (no|dont)|wait [,] no|just kidding)
  device:
    - (tv|telly|television|radio|stereo|speaker|speakers|music|song|volume|fan|heating|heater|heat|thermostat|ac|air con|air conditioning)
    - (blinds|shades|shutters|curtains|door|doors|window|windows|kettle|oven|stove|hob|microwave|dishwasher|washing machine|dryer)
    - (coffee (maker|machine)|vacuum|hoover|plug|socket|charger|wifi|laptop|printer|camera|humidity|humidifier|purifier|battery|sprinkler|sprinklers|tap|shower)
  # With a length of time after it, one of these is a timer.
  cooked:
    - (egg|eggs|pasta|spaghetti|noodles|rice|tea|coffee|pizza|bread|cake|cookies|biscuits|muffins|pie|chicken|steak|fish|turkey|roast)
    - (potatoes|chips|fries|soup|sauce|beans|veg|vegetables|broccoli|bacon|sausages|burger|toast|dough|popcorn|laundry|washing)
  question: [(why|who|when|where|how|what|whats|which|whether|did|does|was|has)]

  lamp:
    - (<light>|led|leds|bulb|bulbs|light bulb[s]|lite|lites|lightings|light switch|light fixture[s]|lamb|lump|lamplight|illuminations)
    - (chandelier|sconce|pendant|downlight|uplighter|floodlight|backlight|lampshade|fixture|luminaire|lightstrip)[s]
    - (spotlights|the spotlight|(led|light) (strip|strips|bar|panel)|strip <light>)
  anywhere:
    - (here|room|rooms|house|houses|home|flat|apartment|place|everywhere|space|area|smart|indoor|indoors|hue|current)
  room:
    - (bed|living|sitting|dining|family|guest|spare|play|laundry|utility|drawing|front|back|game|games|tv|bath|rest|wash|kids|childrens|babys|baby|sun|dressing|mud|media|music|craft|sewing|storage|powder|work|meeting|breakfast|rec|box|great|common) room[s]
    - (bedroom|livingroom|bathroom|playroom|washroom|restroom|mudroom|sunroom|guestroom|storeroom|workroom|classroom|diningroom|kitchen|office|hall|hallway|garage|basement|closet|nursery|porch|lounge)[s]
    - (study|den|cellar|attic|loft|toilet|loo|corridor|landing|stairs|staircase|stairway|entrance|entry|entryway|foyer|lobby|pantry|conservatory)
    - (patio|balcony|terrace|deck|garden|yard|backyard|back yard|front yard|driveway|shed|workshop|studio|veranda|wardrobe|counter|cupboard|dresser|mantel|mantelpiece|shelf|sofa|couch|dorm|atrium|vestibule|parlor|parlour|ensuite|en suite)
    - (upstairs|downstairs|outside|outdoor|master|main|overhead|ceiling|desk|bedside|table|floor|corner|wall|nightstand|guest|spare|(dining|kitchen|coffee|side|end|bedside) table|kitchen island|front porch|back porch|front door|back door|home office)
    - ((1st|first|2nd|second|ground|top) floor|(left|right) side)

  amount:
    small:
      - "[just] [a] [little|tiny|wee|teeny|small] bit"
      - "[just] a [little|tiny|wee] (touch|tad|shade|notch|smidge|smidgen|hair|fraction|step|hint|dash|splash|trifle|pinch)"
      - ([a] little|slightly|somewhat|ever so slightly|marginally|1 (notch|step|level|pixel|row|column)|kind of|kinda|sort of|tad)
    usual:
      - (even|still|rather|quite|pretty|some more|a (few|couple [of]) (notches|steps|levels))
    large:
      - (much|a lot|alot|way|far|lots|loads|tons|heaps|a whole lot|a good (bit|deal)|quite a (bit|lot)|a fair bit)
      - (very|really|super|extra|extremely|seriously|significantly|considerably|drastically|massively|awfully|terribly)
  factor:
    "0.5": [(half as|by half|in half|halve|half the|by 1/2)]
    "2":
      - (twice|twice as|double|doubled|2 times [as]|2 x)
    "3":
      - (triple|3 times [as]|3 x)
    "4":
      - (quadruple|4 times [as]|4 x)
    "10":
      - (10 times [as]|10 x)
  extreme:
    - (all the way|completely|fully|totally|entirely|as possible|as (it|they|you) (can|will) [go|be|get]|as (it goes|they go|it gets))
  right: [right]
  too: [(too|too much|too many|overly|excessively|overpowering|overwhelming)]
  so: [(so|as|so much|as much|quite so|quite so much|quite as|so many)]
  enough: [enough]
  more: [(more|further|lots of|additional)]
  less: [(less|fewer)]
  percent: [(percent|per cent|percentage|pct|pc|per sent)]
  tenths: [out of 10]
  kelvin: [(k|kelvin|kelvins|degrees kelvin|degrees k|calvin|kelven)]
