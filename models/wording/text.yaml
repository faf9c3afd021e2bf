# How people ask for words on the lamp. These are regular expressions over the request as it was
# written, since the words to show keep their punctuation. Letter case does not count.

# All that follows is to be shown.
writing: >-
  (?:^|(?<=[,.!?] )|(?<=you )|(?<=please )|(?<=you to )|(?<=lamp to )|(?<=it to )|(?<=it )|(?<=and )|(?<=then )|(?<=now )|(?<=just )|(?<=lamp ))
  (?:write|spell|print|type|scroll|say)(?: out| me)?(?: the (?:word|words|text|message|name|phrase|letters?)| (?:my|his|her) name(?=[,:]))?
  |(?:the |a |some )?(?:scrolling )?(?:word|words|text|message|phrase|sign|banner|marquee)(?: that (?:says|reads)| saying| reading|:)
  |(?:show|display|put up|flash)(?: me)? (?:the|my|this) (?:word|words|text|message|name|phrase|letters)
  |scrolling (?:text|message)
# After one of these, words in capitals or in quotes are to be shown.
showing: show|display|flash|flashing|blink|blinking|typing|put|draw|render|text|word|sign|message|write|spell|scroll|scrolling|say|says|saying|print|type
# After "show", these are to be shown in any letter case.
greetings: >-
  hello(?: world| there)?|hi(?: there)?|hey|bye|goodbye|welcome(?: home| back)?|thanks|thank you|sorry|yes|no|ok|okay|wow|yay
  |good (?:luck|morning|night|job)|well done|congrats|congratulations|i love you|on air|do not disturb|busy|open|closed
  |happy (?:birthday|anniversary|new year)|merry christmas|game over|sos|lol
# Where the words to show end, and how to show them begins.
manner: >-
  on (?:the|my|your) (?:lamp|display|screen|grid|panel)|please|for me|slowly|quickly|scrolling|flashing|blinking
  |in (?:big|large|small) (?:\w+ )?letters|for (?:\S+ ){1,4}?(?:seconds?|minutes?|hours?)|(?:and )?then\b|followed by
