# Light that follows the sound in the room. A request that names no look takes these in turn.

Music:
  steps: ["music_bars #001 #0e5 #fe0 #f21"]
  names: [music, "[graphic] (equalizer|equaliser)", "[music] (visualizer|visualiser)",
    listening to music, "spectrum (analyzer|analyser)", "(music|spectrum) bars",
    music spectrum]
  cues:
    - bars bouncing to the beat
    - my favourite playlist
    - an old hi-fi display
    - a new album on the speakers
    - a column for each frequency
    - sound reactive lights

Beat ripples:
  steps: ["music_ripples #013 #1cf #f2a #fc2 #84f #2f9"]
  names: [beat ripples, "(music|sound) ripples", beat rings]
  cues:
    - a ring for every drum hit
    - rings spreading on each beat
    - every note drops into a pond
    - circles in time with the song
    - the rhythm makes ripples
    - splashes of percussion

Bass plasma:
  steps: ["music_plasma #10b #90e #f17 #f71 #fd4"]
  names: [bass plasma, music plasma, subwoofer, bass boost]
  cues:
    - turn up the bass
    - a loudspeaker cone pumping
    - colours pushed by the bassline
    - deep dubstep wobble
    - melting shapes that follow the track
    - low frequencies shaking the floor

Bass fire:
  steps: ["music_fire #300 #a10 #f40 #f91 #fe7"]
  names: [bass fire, "(music|musical) fire", dancing fire, rubens tube]
  cues:
    - a fire that roars with the bass
    - flames leaping to the drums
    - pyrotechnics timed to the song
    - a blaze fed by the music
    - flames that jump on the beat
    - a red hot rhythm section

Sound flower:
  steps: ["music_flower #012 #51b #f28 #fa2 #ffc"]
  names: [sound flower, music flower, "(music|sound) mandala"]
  cues:
    - petals that open to the melody
    - a blossom that dances to songs
    - a round visualiser
    - a mandala that hears the music
    - a tune in full bloom
    - a star swelling with the sound

Beat colours:
  steps: ["music_colors #f16 #f80 #1db #15f #a1f"]
  names: ["beat (colours|colors)", "(colour|color) organ", sound to light]
  cues:
    - a new colour on every beat
    - colours stepping with the rhythm
    - a mobile DJ's light box
    - change colour with the drums
    - washes of colour in tempo
    - lights synced to the playlist

Sound tunnel:
  steps: ["music_tunnel #102 #f15 #b2f #18f #2fd"]
  names: [sound tunnel, music tunnel, sound waves]
  cues:
    - sound radiating from a speaker
    - rings coloured by pitch
    - flying through the song
    - echoes flowing outward
    - a wormhole made of music
    - pulses of audio spreading out

Treble sparks:
  steps: ["music_sparks #102 #82f #f6c #6df #fd8"]
  names: [treble sparks, "(music|musical) (sparks|glitter)", hi hats]
  cues:
    - glitter on the cymbals
    - glints for the high notes
    - sparkles that follow the song
    - a shimmering tambourine
    - sequins shaken by the rhythm
    - crisp percussion twinkling

Spectrogram:
  steps: ["music_spectrogram #103 #51a #e27 #f82 #ffa"]
  names: [spectrogram, sonogram, voiceprint]
  cues:
    - see the sound scroll by
    - frequencies drawn over time
    - a picture of my voice
    - a heat map of the audio
    - a pianola roll of the song
    - the melody leaving a trail

Level meter:
  steps: ["music_meter #001 #16f #b2f #f26 #fb2"]
  names: [level meter, "(volume|sound|noise|music) meter", clapometer]
  cues:
    - how loud the room is
    - a column that rises with the volume
    - measure the applause
    - show the decibels
    - a gauge for our cheering
    - the louder the higher

VU meter:
  steps: ["music_meter #010 #0d3 #4e0 #fd0 #f10"]
  names: [vu meter, peak meter, mixing desk]
  cues:
    - levels in a recording studio
    - a tape deck's display
    - peaking into the red
    - sound check one two
    - an amplifier's front panel
    - on air in the radio booth

Neon bars:
  steps: ["music_bars #203 #0cf #a3f #f2a dense"]
  names: [neon bars, "neon (equalizer|equaliser)", "neon (visualizer|visualiser)"]
  cues:
    - a car stereo's glowing display
    - pink and cyan frequency bars
    - an equaliser for synth music
    - a media player from the nineties
    - electric bars jumping to the track
    - a jukebox display

Rainbow bars:
  steps: ["music_bars #002 #a1f #15f #0dd #2e2 #fe0 #f70 #f12 dense"]
  names: [rainbow bars, "rainbow (equalizer|equaliser)", "rainbow (visualizer|visualiser)"]
  cues:
    - frequency bars in every colour
    - a multicoloured spectrum display
    - a gaming keyboard's audio mode
    - violet to red as it gets louder
    - colourful columns jumping to the song
    - a party speaker's light show

Blue bass fire:
  steps: ["music_fire #003 #01a #06f #3cf #dff"]
  names: [blue bass fire, cold bass fire, blue music fire]
  cues:
    - gas jets pulsing to the beat
    - cold flames that follow the bass
    - a burner driven by the music
    - icy pyrotechnics on the drop
    - blue fire for electronic tracks
    - a jet engine revving in rhythm

Mellow music:
  steps: ["music_plasma #610 #c30 #f61 #fa4 #fd9 slow sparse"]
  names: [mellow music, "(gentle|soft) music", music glow]
  cues:
    - a warm glow that follows the song
    - swaying gently with a ballad
    - an acoustic record on the turntable
    - amber light moving with the tune
    - quiet songs after dinner
    - a subtle response to the sound

Rainbow beat:
  steps: ["spectrum #f11 #f90 #ee0 #0d4 #0bf #33f #c1f slow +music"]
  names: [rainbow beat, music rainbow, dancing rainbow]
  cues:
    - every colour pulsing to the music
    - a rainbow thumping in time
    - bright hues bouncing to a song
    - musical bumps at a children's disco
    - multicoloured throbbing to the tempo
    - a cheerful tune in all colours
