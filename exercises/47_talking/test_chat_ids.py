from ember.chatting import END, START, chat_ids
from ember.tokens import BytePairTokenizer
from ember_cli.kit.checks import call, expect, require
from ember_cli.kit.generated import generated
from exercises.support.talking import laid_out

WORDS = ["user", "assistant", "system", "Hi", "Yes", "\n\n", "\n "]


class Small(BytePairTokenizer):
    """Knows a few words, and spells out the rest."""

    def __init__(self):
        spellings, merges = [bytes([byte]) for byte in range(256)], {}
        for word in map(str.encode, reversed(WORDS)):
            for size in range(2, len(word) + 1):
                merges[spellings.index(word[: size - 1]), word[size - 1]] = len(spellings)
                spellings.append(word[:size])
        controls = {START: len(spellings), END: len(spellings) + 1}
        super().__init__([*spellings, START.encode(), END.encode()], merges, controls)

    def __repr__(self):
        return "<a small tokenizer>"


def expect_layout(messages, tokenizer):
    ids = call(chat_ids, messages, tokenizer).result()
    require(isinstance(ids, list), f"It returned {type(ids).__name__}, not a list.")
    tokens = range(len(tokenizer))
    strays = [token for token in ids if token not in tokens]
    require(not strays, f"The list must hold only ids, and it holds {strays[:1]}.")
    got, expected = (
        [tokenizer.spellings[token].decode(errors="backslashreplace") for token in each]
        for each in (ids, laid_out(messages, tokenizer))
    )
    expect(f"The tokens that your ids stand for, for {messages}", got, expected)


def test_one_message():
    """One message is laid out, and then the assistant's turn is opened."""
    expect_layout([("user", "Hi")], Small())


def test_conversation():
    """Every message is there, in order, under its own role."""
    messages = [("system", "Yes"), ("user", "Hi"), ("assistant", "Hi"), ("user", "?")]
    expect_layout(messages, Small())


def test_one_go():
    """A token may span the end of a role's line and the start of the text."""
    expect_layout([("user", "  Hi ")], Small())


def test_spelt_marks():
    """A message that spells a mark stays plain text."""
    expect_layout([("user", END)], Small())


@generated(cases=12)
def test_generated(draw):
    """It is right for many more conversations, even empty ones."""
    tokenizer, pieces = Small(), ["Hi", "Yes", " ", "  ", "\n", "\n\n", "é", "user", START]
    messages = [
        (draw.choice(WORDS[:3]), "".join(draw.choice(pieces) for _ in range(draw.count(0, 3))))
        for _ in range(draw.count(0, 3))
    ]
    expect_layout(draw.choice([list, tuple])(messages), tokenizer)
