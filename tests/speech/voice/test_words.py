import pytest

from lampd.speech.voice.words import for_the_voice, pieces_of


@pytest.mark.parametrize(
    ("reply", "spoken"),
    [
        ('Learnt that "den" means "blue".', "Learned that den means blue."),
        ("Alarm set for 07:00 tomorrow.", "Alarm set for seven a.m. tomorrow."),
        ("It is 19:05.", "It is seven oh five p.m."),
        ("It is 0:45. Go.", "It is twelve forty-five a.m. Go."),
        ("Off at 00:00 and on at 12:00.", "Off at midnight and on at noon."),
        ("It is 12:00 p.m.", "It is noon."),
        ('Say "at 7:30 pm".', "Say at seven thirty p.m."),
        ("It is 11:15 p.m. now.", "It is eleven fifteen p.m. now."),
        ("It is Monday 22 March 2027.", "It is Monday the 22nd of March 2027."),
        ("Up to 100%, not 140%.", "Up to 100 percent, not 140 percent."),
        (
            "Showing -5° in 2700K and #ff00aa.",
            "Showing minus 5 degrees in 2700 kelvin and that colour.",
        ),
        ("Run `lampd unmute`.", "Run lamp D unmute."),
        ("LAMPD_WAKE_WORD is off.", "wake word is off."),
        ("None at http://127.0.0.1:11434.", "None at its address."),
        ("The tea (1 left) or the egg (2 left)?", "The tea, 1 left, or the egg, 2 left?"),
        ("Saved as [[a]] 🔥\x1b b.", "Saved as a b."),
    ],
)
def test_a_reply_is_rewritten_for_the_ear(reply, spoken):
    assert (for_the_voice(reply), for_the_voice(spoken)) == (spoken, spoken)


def test_the_first_piece_is_short_and_no_word_is_lost():
    text = "Alarm set for seven a.m. tomorrow, with a sunrise. Off at ten p.m. It will ring."
    assert pieces_of(text) == [
        "Alarm set,",
        "for seven a.m. tomorrow, with a sunrise.",
        "Off at ten p.m.",
        "It will ring.",
    ]
    assert max(map(len, pieces_of("a" * 900))) == 160
    assert pieces_of("?! ...") == []
