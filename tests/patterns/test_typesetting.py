import numpy as np
import pytest
from bidi import get_display
from hypothesis import given
from hypothesis import strategies as st

from lifesaver.patterns.text.direction import visual_order
from lifesaver.patterns.text.lettering import fitted_ink, text_cells
from lifesaver.patterns.text.typesetting import clusters, drawable, typeset
from tests.support.needs import need

NO_FONT_HAS = "\U0010fffd"


def left_to_right(text):
    return "".join(letter for letter, _ in visual_order(clusters(text)))


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("abc אב 12 גד", "abc דג 12 בא"),
        ("אב 12:30 abc!", "!abc 12:30 בא"),
        ("abc אב (גד)", "abc )דג( בא"),  # The font mirrors the brackets.
        ("a \u2067אב b\u2069 c", None),
    ],
)
def test_mixed_directions(text, seen):
    shown = left_to_right(text)
    assert shown == seen if seen else shown.index("b") < shown.index("ב") < shown.index("א") < shown.index("c")


@given(st.text("abאבعر12٣ ()[],.:+%!", max_size=20).map(str.strip))
def test_the_order_is_that_of_the_bidirectional_algorithm(text):
    assert left_to_right(text) == get_display(text)


@given(st.text(st.sampled_from("aא1 \u202e\u202c\u2067\u2069\u200f\u0301\U000e0067"), max_size=12))
def test_no_control_character_loses_a_letter(text):
    assert sorted(left_to_right(text)) == sorted(text)


def test_words_are_drawn_in_that_order_with_brackets_mirrored():
    need("/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf", "fonts-dejavu-core")
    line, last_word = typeset("abc אב 12 גד", 40), typeset("אב", 40)
    assert np.array_equal(line[:, -last_word.shape[1] :].sum(axis=0), last_word.sum(axis=0))
    bracket = text_cells("(", 40)
    assert np.array_equal(text_cells("(אב)", 40)[:, : bracket.shape[1]].sum(axis=0), bracket.sum(axis=0))


def test_a_letter_that_no_font_has_costs_only_itself():
    assert drawable(f"Happy {NO_FONT_HAS}\ufe0f birth{NO_FONT_HAS}day {NO_FONT_HAS}") == "Happy birthday"
    assert np.array_equal(typeset(f"Hi {NO_FONT_HAS}", 20), typeset("Hi", 20))


def test_a_wrapped_line_keeps_the_direction_of_its_paragraph():
    """In a Hebrew sentence, the dots that end it stand at the left, also on a line of Latin letters."""
    need("/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf", "fonts-dejavu-core")
    ink, size = fitted_ink("אבגדהוזחט HHH......", 200, 200, 36)
    last_line = ink[-size * 3 // 4 :]
    dots, capitals = (np.flatnonzero(row) for row in (last_line[-2], last_line[size // 4]))
    assert len(ink) > 1.5 * size
    assert dots.min() < capitals.min() - size
