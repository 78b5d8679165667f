import ember.tables


def test_draft():
    """Draft."""
    assert ember.tables
