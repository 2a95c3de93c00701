"""Splitting prose."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rigidcat.text.prose import split_text, unsplit_word


def split(text, **options):
    return " | ".join(" ".join(sentence.words) for sentence in split_text(text, **options))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The badger waited quietly.", "The badger waited quietly ."),
        ("I can't, won't and cannot.", "I ca n't , wo n't and can not ."),
        ("It’s the dogs’ bone, isn’t it?!", "It 's the dogs ' bone , is n't it ?!"),
        ("You shouldn't've. O'Neil's here.", "You should n't 've . | O'Neil 's here ."),
        ('"Go," he said. “Now.”', "`` Go , '' he said . | `` Now . ''"),
        ("She said 'no' in the '90s.", "She said ` no ' in the '90s ."),
        ("It is (so [far]) new.", "It is ( so [ far ] ) new ."),
        ("Pay $1,000.50, or 5%, by 3:30.", "Pay $ 1,000.50 , or 5 % , by 3:30 ."),
        ("It fell to -3.5 from .5 in 1999.", "It fell to -3.5 from .5 in 1999 ."),
        ("Dr. J. Li et al. saw Fig. 2. Fine.", "Dr. J. Li et al. saw Fig. 2 . | Fine ."),
        ("They left the U.S. The end.", "They left the U.S. . | The end ."),
        ("Wait... a well-fed owl—or two--flew…", "Wait ... a well-fed owl -- or two -- flew ..."),
        ("See https://a.org/b?c=1, or a.b@c.org.", "See https://a.org/b?c=1 , or a.b@c.org ."),
        ("Come on Tue. and see Roe v. Wade.", "Come on Tue. and see Roe v. Wade ."),
        ("1. Go home.\n2. Rest.", "1. Go home . | 2. Rest ."),
        ("Go. (See the notes.) It ends.", "Go . | ( See the notes . ) | It ends ."),
        ("Owls (and others etc.) I saw.", "Owls ( and others etc. ) I saw ."),
        ('It is 5" long. "Hi" she said.', "It is 5 '' long . | `` Hi '' she said ."),
        ("He left.[1]", "He left . [ 1 ]"),
        ("'Tis so, and I'm gonna go.", "'T is so , and I 'm gon na go ."),
        ("AT&T uses C++.", "AT&T uses C++ ."),
        ("\ufeffCafe\u0301s shut. Ünï 猫 too.", "Cafe\u0301s shut . | Ünï 猫 too ."),
        (
            "The owl that we saw near\r\nLondon flew off.",
            "The owl that we saw near London flew off .",
        ),
        ("Results\nThe owls hunt at night.", "Results | The owls hunt at night ."),
        ("owls\n\nfoxes", "owls | foxes"),
        ("# Owls\nthey hunt", "# Owls | they hunt"),
        ("We need:\n- eggs\n- milk", "We need : | - eggs | - milk"),
        (" \n\t", ""),
        (
            'He said: "Go home. It is late." So I did.',
            "He said : `` Go home . | It is late . '' | So I did .",
        ),
        (
            '"Why?" asked Ms. Li. (Applause.) "Go."',
            "`` Why ? '' asked Ms. Li . | ( Applause . ) | `` Go . ''",
        ),
        (
            "Li et al. [12] saw it (Fig. 2. Top). Go.",
            "Li et al. [ 12 ] saw it ( Fig. 2 . Top ) . | Go .",
        ),
        ("He left.[1] She came.", "He left . [ 1 ] | She came ."),
        ("• Owls hunt. Mice run • Bats fly", "• Owls hunt . | Mice run | • Bats fly"),
    ],
)
def test_penn_conventions(text, expected):
    assert split(text) == expected


@pytest.mark.parametrize(
    "stray", ["the 5 ' end", "p < 0.05", 'an " inch', "( nothing", "(a) Owls", "1) Owls", "« this"]
)
def test_a_stray_mark_does_not_join_the_rest_of_a_paragraph(stray):
    text = f"We saw {stray} there. {'The owls hunt. ' * 20}We saw {stray} (or this ») again."
    assert len(list(split_text(text))) == 22


def test_words_follow_the_model():
    knows = {'"', "'s", "—"}.__contains__
    assert split("“Al’s”—so…", knows=knows) == '" Al \'s " — so ...'
    assert split("A wild-type and/or -5", split_hyphens=True) == "A wild - type and / or -5"


@settings(max_examples=60)
@given(st.text("aB1 .,'\"’-(\n\r?é猫😀n/t") | st.text(), st.booleans())
def test_offsets_cover_the_text_in_order(text, split_hyphens):
    covered = []
    for sentence in split_text(text, split_hyphens=split_hyphens):
        assert sentence.words
        for word, (start, end) in zip(sentence.words, sentence.offsets, strict=True):
            assert word.split() == [word]
            assert word == text[start:end] or set(text[start:end]) & set("\"'“”‘’…—–")
            covered += range(start, end)
    assert covered == sorted(covered)
    assert set(covered) == {at for at, c in enumerate(text) if c.strip().strip("\u200b\ufeff")}


@pytest.mark.parametrize(
    ("line", "suspect"),
    [
        ("It waited quietly.", "quietly."),
        ("Well, no", "Well,"),
        ("It doesn't", "doesn't"),
        ('He said "no."', '"no."'),
        ("See Fig. 2", None),
        ("Acme Inc.", None),
        ("by Jones et al. .", None),
        ("It does n't", None),
    ],
)
def test_unsplit_lines(line, suspect):
    assert unsplit_word(line.split(), {"Inc."}.__contains__) == suspect
