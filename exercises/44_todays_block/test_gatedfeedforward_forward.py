import ember.blocks


def test_draft():
    """Draft."""
    assert ember.blocks
