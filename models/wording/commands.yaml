# Power, brightness, and requests about the lamp itself. common.yaml explains the format.
rules:
  before: (before|previously|earlier|a (second|moment|minute) ago|last time)
  scene: (scene|look|preset|light|lighting|setting|settings|setup|1|mood|effect|<color>)
  scenes: (scenes|looks|presets|lights|favorites|favourites|ones)
  showing: (showing|playing|running|doing|displaying|on)

phrases:
  "on":
    - (on|onn)
  "off":
    - (off|shutoff|turnoff|switchoff)
  # Verbs that switch by themselves. "The" and "lights" may follow.
  power:
    "on":
      - (power up|light [<it>] up|turnon|switchon|illuminate|wake up|good morning|rise and shine|light me up|lumos)
    "off":
      - (power [<it>] down|shut [<it>] down|shutdown|(kill|cut) the power|nox)
      - (go dark|go black|(completely|totally|fully|all) dark|blackout|black out|darkness|pitch (black|dark)|(total|complete) darkness|go to sleep|time to sleep|standby)
      - (good night|goodnight|night night|nighty night|call it a (night|day))
  # These switch only where the lamp is named: "kill the lights".
  lamp_power:
    "on": [(enable|activate|open|start|fire up|hit)]
    "off": [(kill|cut|disable|deactivate|extinguish|douse|shut|snuff|out|blow out|(turn|switch|shut|turning) of)]
  up:
    - (up|plus|higher|increase|increased|increasing|raise|raised|boost|upward|upwards|enhance|amp up|punch up|ramp up|pump up|bring out|amplify)
  down:
    - (down|minus|lower|lowered|lowering|decrease|decreased|reduce|reduced|downward|downwards|lessen|diminish|cut (down|back) [on]|knock off|ease (off|up) [on]|(go|take it) easy on)
  level:
    "100":
      - (full|max|maximum|maximize|maximise|highest|brightest|full blast|full whack|max [<it>] out|high|a 100)
    "75": [(3 quarters|3/4)]
    "67": [(2 thirds|2/3)]
    "50": [(half|halfway|half way|medium|mid|midway|moderate|1/2)]
    "33": [((a|1) third|1/3)]
    "25": [(quarter|1 quarter|1/4)]
    "20": [low]
    "1": [(min|minimum|minimize|minimise|lowest|dimmest|darkest|faintest|barely on)]
  white:
    "2000": [warmest]
    "8000": [(coolest|coldest)]
  noun:
    brightness:
      - (brightness|brightness level[s]|intensity|light level[s]|level|levels|luminosity|illumination|strength|output|capacity|dimness|brightnes|bright ness)
  color_noun: [(<color>|<color>s|<color>ed|shade of|hex|hex code|tone|tones|tint|looking|kind|solid|plain|pure|steady|static|nice|lovely|mode)]

  act:
    undo:
      - (undo|un do|revert|reverse that change|scratch that|cancel that|oops|whoops|take that [last] [change|edit] back|roll back|restore)
      - (undo|revert|cancel) (the|my|that) [last] (change|edit|step|command|thing|request|1)
      - (previous|last) <scene>
      - (previous|the 1 (from before|before [that])|(as|like) before|(undo|revert) what you [just] did)
      - (how|what|the way|as|like) (it was|they were|we had|i had|you had|you were) [<before>]
      - i (liked|preferred|prefer|like) the (last|previous|other|old) <scene> (better|more)
      - i (liked|preferred) (it <before>|the (last|previous|other|old) <scene>)
      - (it|that) (was|looked) (better|nicer) <before>
      - (thats|that is) not what i (wanted|meant|asked for)
    redo:
      - (redo|re do|undo the undo|redo (what|whatever) (i|you) [just] undid|reapply|go forward [again]|redo (the|that|my) [last] (change|edit|step))
    pause:
      - (pause|on pause|on hold|paws|freeze|frieze|hold (it|still|on|that|this|there)|hold it [right] there|(keep|stay|stand|be) still|(keep|make) <it> (still|static)|freeze frame|halt)
      - (stop|quit) [<it>|the] (moving|animating|scrolling|changing|animation|motion|movement)
      - (no [more]|without) (movement|motion|animation)
      - (pause|freeze|hold|stop) [<it>] (right there|there|for a (sec|second|moment|minute|bit))
      - (hold|freeze) (that|this|the) (frame|image|picture)
    resume:
      - (resume|unpause|un pause|unfreeze|un freeze|(continue|carry on|pick up) [from] where (you|it|we) (were|was|paused|stopped|left off)|(continue|carry on) [playing|moving]|go on|keep playing|start [<it>] moving [again]|(make|let|get) <it> (move|moving|going|play|run) again|play [it] again|play on)
    stop:
      - (stop|dismiss|silence|be quiet|quiet now|shut up|thats enough|enough already|cancel|quit|abort|i heard you|im (up|awake))
    surprise:
      - (surprise (me|us)|surprise|random|randomize|randomise|shuffle|dealers choice|you (choose|pick|decide)|your choice|(whatever|anything) you (like|want|fancy))
      - "[show (me|us)|do|pick|choose|play] (something|anything) [completely|totally] (different|else|new|random|unexpected|at random)"
      - (pick|choose|show me|do) (something|anything) [for me]
      - (anything|whatever|mix it up|(change|switch|shake) (it|things) up|change of scene|change of scenery|next|next (scene|look|1|effect))
      - (another|a different|different|a new|new|a random|random|(change|switch) the) (scene|look|effect|mood|pattern|animation|theme)
    any_color:
      - (another|different|new|random|any|other|next|some other) <color>[s]
      - (change|switch) [the|my|your] [<light>] <color>[s]
      - (pick|choose) a <color>
    retry:
      - (try|do) [<it>] (again|over|once more|1 more time|differently)
      - (retry|regenerate|another (take|try|go|shot|version|attempt|1)|different (take|version|1)|1 more try|have another (go|try)|try another [1]|not (that|this) [1]|i (dont|do not) like (it|this|that) [1]|not quite (it|right)|not it|(another|a different) take on <it>)
    again:
      - (keep going|go further|once more|1 more time|same again|more of (that|the same)|like that but more|more than that|not there yet)
    nearly:
      - (almost there|nearly there|almost|nearly|close|closer|getting there|getting closer|almost (right|perfect|it)|nearly (right|perfect))
    overshot:
      - (too far|overdid it|overdone|overdone it|overshot|over the top|overkill|went too far|(that|this) was too much|not [quite] (that|so|as) (much|far))
      - (back (it off|off)|halfway back|half way back|(somewhere|something) in between|in between|split the difference|meet in the middle)
    restart:
      - (start [<it>] (over|again|from the (start|beginning))|restart [<it>]|replay [<it>]|from the (top|start|beginning))
    reset:
      - (normal|default|usual|regular|standard|ordinary|reset)
    describe:
      - (what is|whats|what) (this|that|it) [called|1 called|scene called|scene|<color>|1|supposed to be|meant to be]
      - "[tell me] (what is|whats) [currently] <showing>"
      - what (are you|is it|is the <light>|are the <light>) [currently] (<showing>|set to|at)
      - what am i (looking at|seeing)
      - (what|which) <scene> (is|are) (this|that|it|on|<showing>|you|the <light>) [called|showing|on]
      - (what is|whats) the (name of (this|that) [<scene>]|[current] (scene|brightness [level]|status|<color> temperature))
      - how (bright|dim) (is|are) (it|you|this|the <light>) [set]
      - (did i leave|have i left) (it|the <light>) on
      - (status|describe (this|that|it|the scene)|tell me what (this is|is showing|youre showing))
    list:
      - "[list|show [me]|(tell|read) me|read out] [all] (my|the) [saved] (scenes|presets|favorites|favourites)"
      - (list [all] [saved] (scenes|presets)|saved <scenes>|(list|show [me]|(tell|read) me|what are) [all] (my|the) saved <scenes>)
      - (what|which) [saved] (scenes|presets|looks|ones|favorites|favourites) (do i have|have i [got]|are there|do you have|did i save|are) [saved|stored]
      - (what (have|did) i [got] (saved|save)|(tell me|what are) the names of my [saved] <scenes>|what (is|are) my [saved] (scenes|presets)|whats saved|(list|show me|tell me) (what|everything) (i|ive|i have) saved)
    help:
      - (help|what can you do|what can i (say|ask)|what do you do|how do (you work|i use you))

  # Whole requests that change nothing: praise, and what Whisper hears in noise.
  talk:
    - (thanks|thank you|cheers) (so much|very much|a lot|all|everyone)
    - (thanks|thank you) [so much|very much|all] for (watching|listening) [this video|my video]
    - (perfect|great|good|beautiful|wonderful|awesome|brilliant|excellent|amazing|gorgeous|fantastic|fine|better|spot on|just right|bravo|happy with (that|it|this)|thatll do|that will do|that works)
    - (well done|good job|great job|nice work|good work|nice 1|thats (it|the 1)|there we go|there you go)
    - (i (love|like) (it|that|this)|love (it|that|this)|like it)
    - (bye|bye bye|goodbye|mm|mm hmm|uh huh|(oh|ah|ugh) [,] come on)
    - "[dont forget to] [like and] subscribe [to (my|the|our) channel]"
    - "[ill|well] see you (next time|in the next (1|video))"
    - (subtitles|captions|transcribed) by [the] amara org [community]
    - (yay|hooray|yippee|(just|wait|hang on) a (minute|second|sec|moment)|hang on|nothing|no thanks|no thank you)
  leave: [(leave|keep|stay)]
  unchanged: [(alone|as (it is|is|they are)|like (this|that)|(how|the way) (it is|they are)|the same|there)]

  save:
    - (save|store|remember|keep|bookmark) [(this|that|it|these|(this|that|these|the|the current|current|my) (<scene>|<scenes>|<color>s))] (as|under|under the name|with the name|by the name|and (call|name) it|called|named)
    - (name|call|label) (this|that|it|(this|that|the current) <scene>) [as]
    - (save|create|make|add) [this as] [a] [new] (scene|preset) [from this] (called|named)
    - save (scene|preset)
  save_unnamed:
    - (save|bookmark) [(this|that|it|(this|that|the|the current) <scene>)] [for later]
  forget:
    - (forget|forget about|delete|erase|unsave|discard)
  recall:
    - (recall|load|bring back|pull up|apply|select|saved|preset|called|named)
