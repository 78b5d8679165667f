import ember.tokens


def test_draft():
    """Draft."""
    assert ember.tokens
