# Words around the name of a scene, a picture or a text. common.yaml explains the format.
phrases:
  show:
    - (show|show (me|us)|display|put up|let (me|us) see|lets (see|have)|(<we> (want|would like)|id like) to see|can <we> see|showing|displaying)
  draw:
    - (draw|draw (me|us)|sketch|doodle|render|illustrate|paint (me|us)|pixel art|pixelated|8 bit)
    - (picture|image|drawing|sketch|icon|outline|silhouette|shape) of
    - (emoji|icon|symbol|sprite|graphic|emoticon)
  # These say that the request is for the lamp, and nothing more.
  look:
    - (vibe|vibes|mood|atmosphere|ambience|ambiance|ambient|theme|themed|style|feel|feeling|aesthetic|glow|palette|scheme|tones|hues|simulation)
    - (look|looks|feel|feels|glow) like
    - (visually|visuali(z|s)e|in <color> form|(in|as|into) (<color>|<color>s|light form))
    - (like|simulate|imitate|mimic|evoke|recreate|match|suit|something|somewhere|(good|suitable|perfect|right|best) for|inspired by|reminiscent of)
    - set the (mood|scene) for
  create: [(create|generate|produce|begin|launch|play|make (me|us)|take (me|us) to|enter)]
  # They leave a picture as it is.
  style: [(cute|simple|friendly|cartoon|classic|basic|adorable|single|fancy|neat|cuddly|realistic|detailed|whimsical|silly|funny)]
  errand: [(taxi|cab|train|bus|car|ticket|receipt|doctor|sandwich|drink|beer|taco|burrito|salad|map|phone|book|calendar|email)]
  on_lamp: [((on|across) (the|my|your|the whole) (lamp|display|screen|grid|panel|leds)|on there|up there)]

  pattern:
    wave: [(wavy|waving|undulating|rippling|flowing|ripple)]
    gradient: [(gradient|gradients|ombre|blend|blended|blending|mix|mixed|mixture)]
    cycle: [(cycle|cycling|cycles|alternate|alternating|rotate|rotating|shifting|loop through|cycle through|go through|rotate through)]
    fade: [(fade|fading|fades|crossfade|cross fade|melt|melting|morph|morphing|dissolve|gradually|gradual|ease)]
    stripes: [(stripe|stripes|striped|stripy|bands|chase|chasing)]
  between: [(between|through)]
  repeat: [(on (repeat|loop|a loop)|in a loop|over and over|repeating|repeatedly|and repeat|repeat|looping|loop it|forever)]
  that: [(that is|that keeps|thats gently)]
  movement:
    beat: [(beat|beats|beating|pounding|pumping|thumping)]
    bounce: [(bounce|bounces|bouncing|bouncy|jump|jumps|jumping|hop|hops|hopping|up and down)]
    spin: [(spin|spins|spinning|twirl|twirls|twirling|rotates|revolving|turns)]
    shake: [(shake|shakes|shaking|wiggle|wiggles|wiggling|vibrating|shivering|jiggling)]
    sway: [(sway|sways|swaying|dance|dances|dancing|rocking|swinging|swings|wobble|wobbles|wobbling|animated)]
    rise: [(rise|rises|rising|floats|floating|launching|launches|(taking|takes|blasting|blasts|lifting|lifts) off|flying up|going up|floating (up|away))]
    fall: [(fall|falls|falling|dropping|sinking|sinks)]
    left:
      - ((swims|swimming|flies|flying|drives|driving|walks|walking|runs|running|sails|sailing|moves|crawling|slides|sliding) [across|by|past|along]|moving across)
  clock:
    - "[live|digital|real|running|working|24 hour] clock [mode|face]"
    - (keep (showing|displaying) the time|the time (all the time|permanently|continuously))
