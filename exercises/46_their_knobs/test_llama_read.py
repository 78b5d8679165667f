import ember.llama


def test_draft():
    """Draft."""
    assert ember.llama
