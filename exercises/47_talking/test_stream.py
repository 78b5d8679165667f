import ember.chatting


def test_draft():
    """Draft."""
    assert ember.chatting
