import warnings

import pytest

from passgo.tui.widgets.keys import KeyClashWarning


@pytest.fixture(autouse=True)
def fail_on_a_key_clash():
    warnings.simplefilter("error", KeyClashWarning)  # pytest restores the filters after each test
