import ember.projects.assistant


def test_draft():
    """Draft."""
    assert ember.projects.assistant
