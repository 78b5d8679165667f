import ember.weights


def test_draft():
    """Draft."""
    assert ember.weights
