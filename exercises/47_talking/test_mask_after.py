import ember.caching


def test_draft():
    """Draft."""
    assert ember.caching
