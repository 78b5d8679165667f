import ember.binary


def test_draft():
    """Draft."""
    assert ember.binary
