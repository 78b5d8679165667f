import ember.rotary


def test_draft():
    """Draft."""
    assert ember.rotary
