from tests.promises.surface import FILE, surface


def test_nothing_that_was_offered_has_gone():
    assert not set(FILE.read_text().splitlines()) - surface()


def test_all_that_is_offered_is_listed():
    assert not surface() - set(FILE.read_text().splitlines()), "Run: python -m tests.promises.surface"
