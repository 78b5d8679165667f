import ember.lora


def test_draft():
    """Draft."""
    assert ember.lora
