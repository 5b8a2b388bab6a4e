"""What typed text is read as."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from confmat_lib import practice
from confmat_lib.practice.checker.typed import readings


def question(name, variant=0):
    return practice.EXERCISES[name].question(variant)


def full_width(text):
    return "".join(chr(ord(sign) + 0xFEE0) for sign in text)


ARITHMETIC = {
    "8/(8+9)": 8 / 17,
    "(8+2/2)/12": 0.75,
    "1-0.9": 0.1,
    "1 − 90%": 0.1,
    "sqrt(61)": 61**0.5,
    "np.sqrt(61)": 61**0.5,
    "√61": 61**0.5,
    "√(36 + 16 + 9)": 61**0.5,
    "6 + 0.5√16": 8,
    "3²": 9,
    "2² + (-6)² + 3²": 49,
    "10⁻²": 0.01,
    "150 × 3^2": 1350,
    "150x9": 1350,
    "2^3*2": 16,
    "126 ÷ 18": 7,
    "2(0.8)(0.2)/[0.8+0.2]": 0.32,
    "|6| + |-4| + |3|": 13,
    "49 000 * 7%": 3430,
    "0,9 · 0,02": 0.018,
    "(8/16*100)%": 0.5,
    "10½": 10.5,
    "10 1/2": 10.5,
    "¾": 0.75,
    "08/16": 0.5,
    "round(8/17,2)": 0.47,
    full_width("8/(8+9)"): 8 / 17,
    full_width("1-90%"): 0.1,
}


@pytest.mark.parametrize(("text", "value"), ARITHMETIC.items())
def test_arithmetic_is_worked_out(text, value):
    assert [reading.value for reading in readings(text)] == [pytest.approx(value)]


def test_commas_in_a_calculation_are_all_read_one_way():
    assert [reading.value for reading in readings("7,200 + 2,600")] == [9800, pytest.approx(9.8)]


IN_DOUBT = ["1/2(3)", "1/(2)(3)", "50 % 3", "8 9", "8/", "(8", "8)", "1/0", "√-1", "(-8)^0.5"]
IN_DOUBT += ["9^9^9", "1e99^9", "x + 1", "f(3)", "1, 2", "0.4 | 0.5", "1j", "max([1], [2])", "0b1"]


@pytest.mark.parametrize("text", IN_DOUBT)
def test_what_is_in_doubt_is_not_marked(text):
    assert question("forecast-mse").judge(text).verdict == "unclear"


def test_a_calculation_is_marked_as_its_result_would_be():
    precision = question("screening-precision")
    assert all(map(precision.judge, ["8/(8+9)", "1 - 0.53", "47/100"]))
    assert precision.judge("1/2").verdict == "wrong"
    assert "is the recall" in repr(precision.judge("8/(8+2)"))


def test_a_cell_of_a_matrix_may_be_a_calculation():
    assert question("complete-the-matrix").judge([["24", "30-6×4"], ["45−24", "200-(24+6+21)"]])
    assert question("crowd-from-rates").judge([["90%*100", "10"], ["1900*(1-96%)", "1,824"]])


@given(st.text("0123456789.,/%e-+*^()|√²½x ", max_size=14) | st.text(max_size=8))
def test_no_text_raises(text):
    assert question("screening-precision").judge(text).blocks
