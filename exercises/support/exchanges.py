"""Read examples of a prompt and its reply: from a table, a JSON list, or JSON on each line."""

import json
from typing import Any, NamedTuple

from ember_cli.kit.milestone import File, Refusal
from exercises.support.sheets import listed, plain_name, read_sheet

PROMPTS = ("prompt", "question", "user", "instruction", "input")
REPLIES = ("reply", "answer", "assistant", "response", "completion", "output")
FEWEST_PROMPTS, LONGEST = 5, 5_000


class Exchange(NamedTuple):
    prompt: str
    reply: str
    place: str
    """Such as "Line 4"."""


def read_exchanges(file: File) -> list[Exchange]:
    is_named_so = file.name.lower().endswith((".json", ".jsonl"))
    is_json = is_named_so or file.text.lstrip().startswith(("{", "["))
    exchanges = _from_json(file) if is_json else _from_table(file)
    for prompt, reply, place in exchanges:
        if not (prompt and reply):
            raise Refusal(f"{place} of {file.name} has no {'reply' if prompt else 'prompt'}.")
        if len(prompt + reply) > LONGEST:
            raise Refusal(f"{place} of {file.name} has over {LONGEST:,} characters. Shorten it.")
    if (count := len({exchange.prompt for exchange in exchanges})) < FEWEST_PROMPTS:
        raise Refusal(f"It takes {FEWEST_PROMPTS} different prompts, and {file.name} has {count}.")
    return exchanges


def _named(names: list[str], where: str) -> tuple[list[str], str]:
    """The names that hold the prompt, which may be in parts, and the one that holds the reply."""
    prompts, replies = (
        [it for it in names if plain_name(it) in kind] for kind in (PROMPTS, REPLIES)
    )
    if not prompts or len(replies) != 1:
        raise Refusal(f"{where} needs one `prompt` and one `reply`. It has: {listed(names)}.")
    return prompts, replies[0]


def _joined(parts: Any) -> str:
    return "\n\n".join(filter(None, map(str.strip, parts))).encode(errors="replace").decode()


def _from_table(file: File) -> list[Exchange]:
    sheet = read_sheet(file, PROMPTS + REPLIES)
    prompts, reply = _named(sheet.header, f"The header of {file.name}")
    rows = zip(sheet.lines, sheet.column(reply), *map(sheet.column, prompts))
    return [Exchange(_joined(parts), said, f"Line {line}") for line, said, *parts in rows]


def _from_json(file: File) -> list[Exchange]:
    records: list[Any] = []
    decoder, text, start = json.JSONDecoder(), file.text, 0
    try:
        while start < len(text):
            if text[start].isspace():
                start += 1
            else:
                found, start = decoder.raw_decode(text, start)
                records += found if isinstance(found, list) else [found]
    except json.JSONDecodeError as error:
        raise Refusal(f"Line {error.lineno} of {file.name} is not JSON: {error.msg}.") from error
    return [_from_record(it, f"Example {n}", file.name) for n, it in enumerate(records, 1)]


def _from_record(record: Any, place: str, name: str) -> Exchange:
    try:
        if "messages" in record:
            turns = [(turn["role"], turn["content"]) for turn in record["messages"]]
            if [role for role, _ in turns] != ["user", "assistant"]:
                raise Refusal(f"{place} of {name} needs just a user's message and an assistant's.")
            record = dict(turns)
        prompts, reply = _named(list(record.keys()), f"{place} of {name}")
        return Exchange(_joined(record[it] for it in prompts), _joined([record[reply]]), place)
    except (TypeError, KeyError, AttributeError) as error:
        shape = '{"prompt": "Hi", "reply": "Hello"}'
        raise Refusal(f"{place} of {name} is not like {shape}.") from error
