# The words that durations, times of day and days are made of. lampd/understand/rules/timing/quantities.py
# joins them. Numbers arrive as digits, and apostrophes are gone.
rules:
  morning: (morning|mornin)
  late: (afternoon|arvo|evening)
phrases:
  unit: # in ms
    1: [ms, millisecond, milliseconds]
    1000: [s, sec, secs, second, seconds]
    60000: [m, min, mins, minute, minutes, minuet, minuets, minuite, minuites, minuts, mn]
    3600000: [h, hr, hrs, hour, hours]
    86400000: [day, days]
    604800000: [week, weeks]
    1209600000: [fortnight]
    2592000000: [month, months]
    31536000000: [year, years]
  fraction:
    0.5: [half, 1/2]
    0.25: [quarter, 1/4, 1 quarter]
    0.75: [3 quarter, 3 quarters, 3/4]
    0.333333333: [1/3, third of, 1 third of]
    0.666666667: [2/3, 2 thirds]
  count:
    2: ["couple [of]", coupla, too]
    # Whisper's ear for a number before its unit.
    1: [won]
    4: [fore]
    8: [ate]
    10: [tin]
    6: [half a dozen, half dozen]
    12: [dozen]
  vague: [few, several, umpteen, some, many, infinite, infinity, countless, x, n, lots of, zillion]
  a: [a, an]
  and: [and]
  of: [of]
  minus: [minus, negative]
  more: [more, extra, additional, further]
  less: [less, fewer]
  next: [the next, the coming, another]
  whole: [whole, full]
  # "Hour" alone is a duration only before these.
  timer: [timer, countdown, long]
  # A number before these is no time.
  measure: [percent, per cent, pct, k, kelvin, kelvins, degrees, times, bpm]
  # Phrases that only look like a time.
  plain:
    - a second (timer|alarm|1|countdown|reminder)
    - how many [more] (seconds|minutes|mins|hours)
    - (wait|hang on|hold on) a (second|minute)
    - a sec
    - good (morning|afternoon|evening|night)
    - (time of|what|which) day
    - (what|which) days
    - (every|each) [single] (timer|alarm)
  oh: [oh, o]
  past: [past, after]
  to: [to, till, til, before]
  through: [through, thru, through to]
  oclock: [oclock, o clock, sharp, on the dot, oclock sharp]
  noon:
    12: ["[12] (noon|midday|mid day)"]
    0: ["[12] (midnight|mid night)"]
  meridiem:
    am: [am, a m, "a , m"]
    pm: [pm, p m, "p , m"]
  # A day, then a part of the day: either may be absent.
  day:
    today: [today, todays]
    tomorrow: [tomorrow, tomorrows, tomorow, tommorow, tommorrow, tmrw, tmr]
    overmorrow: ["[the] day after tomorrow"]
    today am: [this <morning>, this mornings]
    today pm: [this <late>]
    today night: [tonight, tonite, tonights]
    am: ["[in the] <morning>", in the am]
    pm: ["[in the] <late>", in the pm]
    night: ["[at|in the] night"]
    every all: ["(every|each) [single] day [of the week]", everyday, daily, all week, 7 days a week]
    every all am: ["(every|each) <morning>", "[in the] mornings"]
    every all pm: ["(every|each) <late>", "[in the] (afternoons|evenings)"]
    every all night: ["(every|each) night", nightly]
    every mon tue wed thu fri:
      - (weekday|weekdays|workday|workdays|weeknights)
      - (week|work|working|school|business) (day|days)
      - (during|in) the [work|working] week
    every sat sun: [weekend, weekends, "week (end|ends)", "(at|on) the (weekend|weekends)", at weekends]
    sat sun: [this weekend]
    every: [every, each, weekly, every week, repeating, recurring]
    mon: [monday, mon]
    tue: [tuesday, tue, tues]
    wed: [wednesday, wed, weds]
    thu: [thursday, thu, thur, thurs]
    fri: [friday, fri]
    sat: [saturday]
    sun: [sunday]
    every mon: [mondays]
    every tue: [tuesdays]
    every wed: [wednesdays]
    every thu: [thursdays]
    every fri: [fridays]
    every sat: [saturdays]
    every sun: [sundays]
    # "Sat" and "sun" alone are other words.
    sun sat: ["sat [and] sun"]
  except: [except, "except (on|for)", "but not [on]", "apart from", but, excluding]
  on: ["on", this, next, this coming, on the]
