import math

import pytest

from ngramstudio.base.rounding import hundredths, two_digits


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.04, "0.040"), (0.0996, "0.10"), (-7.66, "−7.7"), (1234.5, "1,234"), (3.21e-9, "3.2e-9")],
)
def test_two_digits(value, text):
    assert two_digits(value) == text


@pytest.mark.parametrize("rounded", [two_digits, hundredths])
def test_what_is_no_finite_number_reads_as_elsewhere(rounded):
    assert [rounded(math.nan), rounded(-math.inf)] == ["–", "−∞"]
