# Requests about timers and alarms, as phrases that may come in any order. Durations, times and
# days are taken out first. Words that are not here can be a timer's name.
rules:
  lamp: "[the|my] (lamp|light|lights)"
  room: (kitchen|bedroom|bedside|living room|lounge|office|study|hall|hallway|bathroom|nursery|desk)
  timer: (timer|timers|timmer|timor|tymer)
  gently: (slowly|gradually|gently)
  ring: (go off|goes off|going off|ring|rings|sound)
  whats: (whats|what is)
  dont: (dont|do not)
  done: (up|done|over|finished|ready)
phrases:
  timer:
    one:
      - "[kitchen|cooking|countdown|count down] (timer|timmer|timor|tymer|time her)"
      - (timer|time) (thing|thingy)
      - (on the clock|light timer|start the clock|keep (track|time) (of|for))
    many: [timers, countdowns]
    new: ["(1 more|a second|a third|a new|new|an extra|an additional|a separate) timer"]
  alarm:
    one: [alarm, alarm clock, alarm call, "(wake up|wakeup|wake) (call|alarm|light|time)", larm]
    many: [alarms, alarm clocks, "(wake up|wakeup) (calls|alarms|times)"]
    new: ["(1 more|a second|a new|new|an extra) alarm"]
  wake:
    - (wake|awaken|rouse) [me|us] [up]
    - (wakeup|waking up|waking me [up]|get (me|us) (up|out of bed))
    - let me (sleep|nap|rest|doze) (for|until|till)
    - (get|be|getting) (up|awake|out of bed)
    - "[be] woken [up]"
  remind:
    one:
      - (remind|alert|ping|nudge|notify|buzz|warn|signal) (me|us)
      - (reminder|alert|remind)
      - give (me|us) a (shout|nudge|heads up|buzz|signal)
      - <dont> let me forget
    many: [reminders, alerts]
  # "Let me know in ten minutes", but "let me know how long is left".
  tell: ["(tell|flash|call) (me|us)", let (me|us) know]
  elapsed: ["(is|are|has|have) (up|passed|elapsed|gone by|gone|over)", "(its|it has) been", "times up"]
  time: [time, timing, "time (me|us|this)"]
  pomodoro:
    - (pomodoro|pomodoros|pomadoro|pomodora|pommodoro|pomidoro|pomo doro|pomo) [timer|session|technique|mode|cycle]
  countdown: [countdown, count down, counting down, count (me|us) down, count (backwards|back)]
  fade:
    named: ["(sleep|bedtime|fade out|fade) timer", sleep fade, sleep fader, wind down timer]
    described:
      - (fade|fading) [it|<lamp>] (out|away|off|down|to (black|off|nothing|dark|darkness|sleep|0))
      - dim [it|<lamp>] [down] (out|to (black|off|nothing|dark|darkness|0)|until (off|its off|dark))
      - "[<gently>] (dim|fade) [it|<lamp>] [down] (and|then|and then) (turn|switch|go) [it] off"
      - <gently> (turn|switch|shut|go) [it|<lamp>] (off|out|dark)
      - (turn|switch|shut) [it|<lamp>] off [<lamp>] <gently>
      - (fadeout|the fade|fade me to sleep)
  sunrise:
    with: [sunrise, sun rise, dawn, sunrise (light|effect|simulation), fade in]
    without: ["(no|without|skip) [a|the|any] (sunrise|sun rise|dawn|fade in)"]
  lights_off:
    - (turn|turns|switch|switches|shut) (off <lamp>|<lamp> off)
    - <lamp> (off|out|to (go|turn|switch) off)
  off_timer: ["[auto|shut|switch|turn] off timer", shutoff timer, "(scheduled|auto) (off|switch off|shutoff)"]
  clock_question:
    time:
      - what time (is it|it is|do (you|we) (have|make it)|have you got|are we at)
      - (<whats>|got|have|know|say|show|display|check|give me|tell me|show me|tell us) the [current|exact|right|local] time
      - (the time|current time|the current time|time check|what the time is|what time of day is it)
      - (<whats> time|whats the time of day|how late is it|what hour is it|what does the clock say)
    date:
      - (<whats>|got|have|know|say|show|display|check|give me|tell me|show me) the [current] (date|day)
      - (what|which) (day|date|day of the (week|month)|month|year) (is it|it is|is|are we (on|in))
      - (the date|date|current date|what the date is)
    both: ["[<whats>|tell me] [the] (time and [the] date|date and [the] time|day and time)"]

  set:
    - (set|sets|setting|start|starting|begin|create|make|put|run|do|schedule|launch|initiate|program)
    - (set up|setup|start up|fire up|kick off|put on|turn on|switch on|activate|enable|get|going|use)
    - (stick|pop|chuck|throw|bung|whack|slap|spin up|sat|said a|said an|sit|count|book)
    - (give|gimme|get) [me|us]
    - (another|another 1|a second 1|1 more) (for|at)
  cancel:
    - (cancel|cancels|cancelled|canceled|cancelling|counsel|council|delete|remove|clear|erase)
    - (scrap|scratch|ditch|drop|bin|axe|nix|discard|abort|abandon|wipe|unset|trash|lose)
    - (get rid of|call off|do away with|throw (out|away))
    - (<dont>|no longer|wont) (need|want)
  # These are for the lamp itself unless a timer or an alarm is named.
  stop:
    - (stop|end|kill|quit|halt|exit|terminate|disable|deactivate|dismiss|silence|mute|shut up|enough)
    - (turn|switch|shut) off
    - (forget|forget about|never mind|nevermind|no more|no need for|done with|finished with)
  awake: ["(im|i am|were|we are) (up|awake)"]
  pause: [pause, paws, paused, hold, freeze, suspend, on hold, on pause, take a break from]
  resume:
    - (resume|unpause|un pause|continue|unfreeze|carry on [with]|keep going [with]|pick up|back on)
    - (back up|going again|running again)
  restart: [restart, re start, reset, redo, repeat, start over, over again, "from the (top|start|beginning)"]
  again: [again]
  briefly: ["[for] a (bit|while|moment|sec)", for now, temporarily]
  add: [add, ad, adding, another, tack, tack on]
  more:
    - (more|extra|additional|further|longer|plus|later|extend|extended|prolong|lengthen|increase|bump)
    - (delay|postpone|push|top up)
  less:
    - (less|fewer|shorter|earlier|sooner|subtract|deduct|shorten|reduce|decrease|minus)
    - (take|knock|shave|cut|trim|chop|lop) [off|away|down]
    - (forward|bring forward)
  change: [change, changed, move, adjust, update, edit, modify, alter, reschedule, shift, correct]
  correction:
    - (actually|instead|sorry|rather|oops|whoops|correction|make that|on second (thought|thoughts))
    - i (said|meant|mean|asked for)
    - should (be|have been)
    - (never mind|nevermind|forget (it|that)) ,
    - (scratch|scrap) that make it
  no: ["no", nope, nah]
  not: [not, instead of, rather than]
  dont: [<dont>, never, didnt, shouldnt, no need to, wont]
  keep: [keep, leave]
  snooze: [snooze, snoozed, "(hit|press) [the] snooze [button]", let me (sleep|doze|lie in)]
  skip: [skip]
  rename: [rename, relabel]
  how_long:
    - how (long|longs|much longer|much time|much times|muchs|much more time|far along)
    - how much [is] (left|remaining|remains)
    - how many [more] (seconds|minutes|mins|hours)
    - (time|minutes|<whats>) (left|remaining|to go)
    - (remaining time|is (it|the time|time) [nearly|almost] <done>|when (is it|will it be) <done>)
    - (when|what time) (does|will) it (end|finish|go off|ring)
    - (what|when|what time) is it set for
    - (<whats>|why is|whys) (that|this|it|the light|the lamp) (flashing|blinking|ringing|going off) [for]
  left: [left, remaining, remains, remain, to go, how much]
  ask:
    - (what|whats|which|when|whens|list|status|check|any|how many|hows|how is|how are|where (is|are we)|read)
    - (what|which) (time|times|day|days)
    - (did (i|you)|have (i|you)|do (i|we) have|is there|are there|check on|confirm|review|see|view)
  show: [show, display, bring up, pull up]
  is: [is, are, has, was]
  all: [all, both, every, each, everything, all of them, every single]
  except: [except, except for, but not, all but, apart from, other than]
  it: [it, that, this, that 1, this 1, them, those]
  ordinal:
    1: [first, 1st, oldest]
    2: [second, 2nd]
    3: [third, 3rd]
    4: [fourth, 4th]
    5: [fifth, 5th]
    -1: [last, latest, newest, most recent]
  rank:
    next: [next, shortest, shorter 1, short 1, earliest, upcoming, soonest]
    longest: [longest, longer 1, long 1]
  # Whisper's ear for "two minutes" and "four minutes", in ms.
  misheard:
    120000: [to minutes]
    240000: [for minutes]
  called:
    - (called|named|labelled|labeled|titled|entitled|marked|tagged|name|label)
    - "[and] (call|name|label|title) (it|that|this) [as]"
    - (with|under|by) [the|a] (name|label|title) [of]
  # What follows these is background: "so that I don't burn it".
  because: [because, cause, cos, coz, since, so that, "so (i|we|the|my|it|they)", otherwise, while, as i]
  aside: ["(im|ive|i am|i have|were|weve|we are|we have|i just|i put|i got)"]

  the: [the, my, our, your, current, existing, active]
  a: [a, an, "[a] (new|fresh|separate)"]
  for: [for, fur]
  to: [to, onto, into, up to, down to]
  about: [about, that says, saying]
  in: [in, after, from now]
  at: [at, "when (its|it is|it gets to)"]
  over: [over, across, within, over the (course|space) of]
  by: [by]
  from: [from, off of, out of]
  until: [until, till, til, before]
  on: ["on"]
  off: ["off"]
  of: [of]
  and: [and, then, and then, also, and also, as well as, after that, but]
  with: [with]
  comma: [","]
  polite:
    - and (start|run) it
    - (let me know|(tell|remind|alert|wake) me) when (its|it is|times|time is|the time is) <done>
    - (please|pls|plz|kindly|thanks [a lot|a bunch|so much|very much]|many thanks|thank you [very much|so much|kindly]|cheers|ta|thx|mate|buddy|dear)
    - (for (me|us)|if you (can|could|would|will|please|dont mind)|when you (can|get a chance))
    - (will|would|can|could|wont) (you|ya|u)
    - (now|right now|right away|straight away|as well|too|ok|okay|alright|all right)
  filler:
    - (hey|oi|hiya|hi|hello|yo|oh|um|uh|er|erm|hmm|ah|well|so|right|yeah|yes|yep|wait|hang on|hold on|listen)
    - (ugh|urgh|argh|aw|aww|ooh|god|gosh|damn|oh no|noo|nooo|noooo)
    - (alexa|siri|google|computer|jarvis|olly|lampd|assistant|excuse me|good (morning|evening|night))
    - (goodnight|wait a (sec|second|minute)|(hang|hold) on a (sec|second|minute))
    - "[on the|on this|on my|the] [<room>] lamp"
    - (on|with|using) the [<room>] (light|lights|lamp)
    - (in the <room>|<room> (light|lights)|with light)
    - (i|id|ill|we|wed|me|us|you|youd|u|its|thats|be|can|could|would|will|shall|may|might|should|must)
    - (want|wanna|need|needs|like|love|have|got|gotta|gonna|lets|let|let us|go|does|try|think|guess|know)
    - (want|need|needs|like|love|have|got|going|able|possible|(am|is) going) to
    - (would you mind|do you mind|mind|is it possible to|any chance [of]|how about|what about|why dont you)
    - (do (me|us) a (favor|favour) [and]|go ahead [and]|make sure [to]|be sure to|be a dear and|help me)
    - (do you|have you got a|i was wondering if|i wonder if|if|whether|<dont> forget to|remember to)
    - (itd|it would|that would|thatd) be (great|nice|good|lovely)
    - i (<dont> suppose|was hoping|hope|reckon)
    - be so (kind|good) as to
    - (just|quick|quickly|real quick|little|simple|only|exactly|precisely|around|roughly|approximately)
    - (maybe|perhaps|say|or so|ish|long|total|in total|worth|really|still|yet|already|currently)
    - (anymore|any more|any longer|after all|at the moment|ever|there|here|up|back|down|out|away)
    - ([that|which] (runs|lasts|ends|expires)|started|created|ticking down|counting)
    - (running|scheduled|ticking|doing|due|lasting|that lasts|last for|duration|length|number|starting now)
    - "[to|that|which] <ring>"
    - (ringing|to 0|ends|finish|finishes|ending|<done>|gently|slowly|gradually|gentle|nice|early)
    - (turn|switch|shut|bring|am|been|as|same|usual|almost|nearly)
  unit: [seconds, secs, minutes, minute, mins, hours, hrs]
  or: [or]
  # Words of other requests. With one of these, the whole is not about timers.
  foreign:
    - (light|lights|lighting|brightness|bright|brighter|brighten|dim|dimmer|darker|percent|kelvin)
    - (color|colour|colors|colours|scene|pattern|effect|animation|picture|icon|emoji|mode|theme)
    - (spell|look|looks|pulse|pulsing|blink|blinking|flashing|flash|glow|fade|sparkle)
    - (warmer|cooler|faster|slower|undo|save|volume|weather)
    - (buy|order|price|cost|calendar|who|why|where|how|zone|timezone)
    - (<whats> (a|an)|how (do|does|to|can)|what does|meaning|mean|means|define|explain|invented)
    - (fire|smoke|car|burglar|house|home|security|intruder|false|red|door) (alarm|alarms|alert)
    - (too dark|gloomy|final countdown|turn (it|them) on|come on|comes on)
  # These can name a timer ("music timer"), and anywhere else are another request.
  pastime: [play, playing, music, song, radio, podcast, email, message, text, shopping, draw, write, paint]
  # These can name a timer ("green tea"), but are a light where they stand apart.
  hue: [red, orange, yellow, green, blue, purple, pink, white, teal, cyan, magenta, amber, rainbow]
  # A reminder of these at a time of day belongs in a calendar.
  event: [meeting, meetings, appointment, event, birthday, anniversary, party, conference, interview]
  # Only in a pomodoro; elsewhere these are names.
  part:
    work: [work, working, focus, focusing, study, studying]
    break: [break, breaks, rest, rests, resting]
    rounds: [rounds, round, cycles, sessions, times, blocks, reps]
