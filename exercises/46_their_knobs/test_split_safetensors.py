from ember import weights
from ember_cli.kit.checks import call, require
from ember_cli.kit.generated import generated


def split_safetensors(numbers):
    """The student's function, with lists for memoryviews, so that a message can show the bytes."""
    parts = weights.split_safetensors(memoryview(bytes(numbers)))
    if not isinstance(parts, tuple | list) or len(parts) != 2:
        return parts
    header, body = parts
    if isinstance(header, memoryview):
        header = bytes(header)
    return header, list(body) if isinstance(body, memoryview | bytes) else body


def file_of(header, body):
    spelt = header.encode()
    return [*len(spelt).to_bytes(8, "little"), *spelt, *body]


def expect_split(header, body):
    call(split_safetensors, file_of(header, body)).gives((header, body))


def test_smallest():
    """A length of 2 gives the header "{}", and the rest is the body."""
    expect_split("{}", [9, 9])


def test_long_header():
    """The bytes 44, 1 stand for a length of 300."""
    expect_split("{" + " " * 298 + "}", [1, 2, 3])


def test_utf8():
    """The length counts bytes, and the header is in UTF-8."""
    expect_split('{"é": 1} ', [125, 0, 255])


def test_empty_body():
    """A file may end exactly where its header does."""
    expect_split("{}", [])


def test_cut_short():
    """A file that ends before its header does raises a ValueError."""
    for numbers in file_of("{}", [])[:-1], [2, 0, 0], [0] * 7, []:
        call(split_safetensors, numbers).raises(ValueError)


def test_every_byte_counts():
    """All 8 bytes count towards the length, however large they make it."""
    for place in range(1, 8):
        numbers = file_of("{}", [9, 9])
        numbers[place] = 128
        call(split_safetensors, numbers).raises(ValueError)


def test_no_copy():
    """The body is a slice of the file, and not a copy."""
    file = memoryview(bytes(file_of("{}", [9, 9])))
    _, body = weights.split_safetensors(file)
    require(
        isinstance(body, memoryview) and body.obj is file.obj,
        "The body should be a slice of the memoryview `file`, and it is a copy.",
    )


@generated(cases=30)
def test_generated(draw):
    """It is right on many more files, whole or cut short."""
    header = "".join(draw.choice('{}a" é€\n') for _ in range(draw.count(0)))
    body = [draw.choice([0, 0, 32, 125, 200, 255]) for _ in range(draw.count(0))]
    expect_split(header, body)
    start = file_of(header, [])
    call(split_safetensors, start[: draw.whole(0, len(start) - 1)]).raises(ValueError)
