# What makes a duration or a time of day into a clause of some other request: "off in ten minutes".
rules:
  about: (about|around|roughly|approximately|exactly|precisely|like|just|only|maybe|say|another)
phrases:
  after: ["(in|after) [<about>]", "wait [for] [<about>]", "give it [<about>]"]
  for: ["[just|only] for [<about>]", "lasting [for] [<about>]", for a (period|duration) of]
  over:
    - (over|across|within|during|throughout|taking|spread over) [<about>]
    - (over|in) (the|a) (course|space|span|period) of [<about>]
    - that takes [<about>]
  at: ["[starting] at [<about>]", when (its|it is|it gets to|it hits|the clock strikes)]
  # These lead a time only where it can be nothing else: "by 7 pm", not "by 7".
  by: [by, around, about, from, come]
  until: ["[up] (until|till|til|untill) [<about>]"]
  to: [to]
  hence: [from now, time]
  tail: [or so, ish, long]
  # After only these, the "on" of "on weekdays" is also the command.
  switch: [turn, switch, come, "[the|my] (lamp|light|lights)", it, please]
  article: [a, an]
  unit: [seconds, secs, minutes, mins, hours, hrs]
  # No lamp can tell when these are.
  vague:
    - "[a (bit|little)] later [on]"
    - in a [little] (bit|while)
    - in a (moment|mo|sec|tick|jiffy)
    - after a [little] (bit|while)
    - (shortly|sometime|at some point)
    - next (week|month|year)
  # These may as well describe a scene: "a lake at dusk".
  scenery:
    - (at|until|till|after|before) (sunset|sunrise|sundown|sunup|dusk|dawn|daybreak|nightfall|dark)
    - (at|until|till|after|before) (bedtime|bed time|dinner|dinnertime|lunch|lunchtime|breakfast)
    - (when|until|once|after) (i|we) (get|come|am|are) (home|back|up|in)
    - (when|until|once|after) (i|we) (leave|wake up|go to bed|go to sleep|fall asleep)
    - (when|until|once) (it gets|its|it is) (dark|light)
    - (when|until|once) the sun (sets|rises|goes down|comes up)
    - (when|until|once|after) (the|my) (timer|alarm) (ends|rings|goes off|is up|is done|finishes)
    - (soon|eventually)
  # No end is asked for, so there is nothing to schedule.
  open: ["for a [little] (bit|while)", for now, for the time being]
