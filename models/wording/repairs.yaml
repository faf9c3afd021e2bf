# Words with a part in the repair of misheard requests.

# Left out before a request is read.
hesitations: [um, umm, ummm, uhm, uh, uhh, er, err, erm, ehm, hm, hmm]
# After a hesitation, these begin a new clause.
fresh_starts: ["no", not, actually, sorry, wait, i mean, make that, or, never mind]
# No repair removes one of these: it would turn the request round, or take it from another device.
kept: ["on", "off", "no", not, dont, never, up, down, am, pm, half, quarter, sound, volume, music]
# No repair brings these in: they darken the lamp as "off" does.
never: [black]
# A repair brings one of these in only for what sounds almost the same.
grave: ["on", "off", out, "no", not, dont, never, all]
# Heard beside a doubtful word, these show that the lamp is meant.
anchors: [
  light, lights, lamp, brightness, color, colour, percent, timer, timers, alarm, seconds, minutes, hour,
]
# Without an anchor, a repair brings in "off" only after one of these.
switching: [turn, switch, shut]
# Before one of the greetings, these are "write".
like_write: [right, rite, wright]
greetings: [
  hello, happy birthday, happy anniversary, happy new year, merry christmas, congratulations,
  welcome home, i love you, game over,
]
# Beside these, any word may stand as a name.
after_a_name: [timer, alarm]
before_a_name: [as, called, named]
numbers: [
  one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, fifteen, twenty, thirty,
  forty, fifty, sixty, seventy, eighty, ninety,
]
# A word becomes a number only before one of these.
units: [percent, second, seconds, minute, minutes, hour, hours, oclock, am, pm]
# These fit almost anywhere, so a word that the lamp does not know is never taken for them.
small: [
  a, an, the, it, its, is, are, in, im, i, we, you, they, them, this, that, to, too, so, as, of, by,
  my, our, be, do, and, or, at, some, any, please, well, may, maybe, now, here, there, have, bit, way,
  should, could, would, will, can, oh, ah, yes, yeah, hey, hi, ok, okay, just, only, all, go, get, let,
]

# The shapes of everyday commands, as hassil templates. With the short requests of the intent corpus,
# they say which words go together. "Blue" stands for any colour and 5 for any number.
usual:
  - (turn|switch|put|shut) (on|off) the (light|lights|lamp)
  - (turn|switch|put) (it|the (light|lights|lamp)) [back] (on|off)
  - (light|lights|lamp) (on|off|out|up|down|blue|to blue|to 5 percent) [please]
  - (dim|brighten|kill|lower|raise|darken) (it|the (light|lights|lamp)) [a (bit|little)|to 5 percent]
  - (turn|bring) (it|the (lights|brightness)) (up|down) [a (bit|little)]
  - (turn|make) (it|the (light|lights|lamp)) (blue|brighter|dimmer|darker|warmer|cooler)
  - (set|change|switch) (it|the (light|lights|lamp|color)) to blue
  - (set|raise|lower|increase|decrease|reduce) [the] brightness [to 5 percent]
  - "[brightness [to|at]|blue at|set it to] 5 percent [please]"
  - (full|half|maximum|minimum|lowest|highest|more|less) brightness
  - "[a (bit|little|lot)|much|make it] (brighter|dimmer|darker|warmer|cooler|faster|slower) [please]"
  - (more|less|no|add [some]|light|dark|pale|deep|bright|soft|id like|i want|fade to) blue
  - (warm|cool|soft|daylight) white [please]
  - (its|it is) [a bit] too (bright|dim|dark|fast|slow)
  - (slow it down|speed it up|brighten it up|calm it down|warm it up) [a bit]
  - (stop|pause|resume|undo|redo|snooze|reverse|freeze|cancel|go back|surprise me) [it|that]
  - (set|start) a timer for 5 (seconds|minutes|hours)
  - "[a] timer [for] 5 (seconds|minutes|hours) [please]"
  - "[set a|start a|a] 5 (second|minute|hour) timer"
  - (cancel|stop|pause|resume|restart|delete) (the|my) (timer|alarm)
  - (cancel|stop|delete) all [the] (timers|alarms)
  - how (long is|much time is) left [on the timer]
  - add 5 minutes [to the timer]
  - (wake me [up] at|set an alarm for|alarm at|come on at) 5 [am|in the (morning|evening)]
  - ((turn|switch) off in|fade out over|blue for|remind me in) (5 minutes|half an hour|an hour)
  - start a pomodoro
  - save (this|it) as
