"""Open a published chat model, or say why it cannot be used."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ember.chatting import END, START
from ember.llama import Llama
from ember.pretrained import load_adapter, load_pretrained
from ember.published import build_tokenizer, sizes_of
from ember.tokens import BytePairTokenizer
from ember_cli.kit.milestone import Refusal

TRIAL = [("user", "a"), ("assistant", "b"), ("user", "c")]
DESIGN = "ember runs chat models of SmolLM2's design, such as HuggingFaceTB/SmolLM2-360M-Instruct."


@contextmanager
def refusing(what: str, advice: str) -> Iterator[None]:
    """Files from elsewhere can be wrong in any way."""
    try:
        yield
    except FileNotFoundError as error:
        raise Refusal(f"{what} has no {Path(error.filename).name}. {advice}") from error
    except KeyError as error:
        raise Refusal(f"{what} cannot be used: its files lack {error}. {advice}") from error
    except (ValueError, TypeError, AttributeError, EOFError, BadZipFile, TemplateError) as error:
        raise Refusal(f"{what} cannot be used. {str(error).rstrip('.')}. {advice}") from error


def inspect(folder: str) -> int:
    """About how many bytes the model takes while it loads. The weights need not be there yet."""
    with refusing("This model", DESIGN):
        sizes = sizes_of(json.loads(Path(folder, "config.json").read_bytes()))
        described = json.loads(Path(folder, "tokenizer.json").read_bytes())
        described["model"] |= {"vocab": {"a": 0}, "merges": []}  # Slow, and no part of its design.
        if not {START, END} <= build_tokenizer(described).controls.keys():
            raise ValueError(f"Its tokenizer lacks {START} or {END}")
        system_message(folder)
    attention = 2 * (sizes.heads + sizes.groups) * sizes.head_size
    rows = sizes.layers * (attention + 3 * sizes.hidden) + sizes.vocab_size * (2 - sizes.tied)
    return 6 * rows * sizes.width  # Four bytes for each knob, and two more in the file.


def system_message(folder: str) -> str | None:
    """What the model's own template puts first. The rest of it must be the layout of `chat_ids`."""
    own, settings = Path(folder, "chat_template.jinja"), Path(folder, "tokenizer_config.json")
    if own.is_file():
        template = own.read_text(encoding="utf-8")
    elif not (
        settings.is_file() and (template := json.loads(settings.read_bytes()).get("chat_template"))
    ):
        return None
    sandbox = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
    messages = [{"role": role, "content": text} for role, text in TRIAL]
    theirs = sandbox.from_string(template).render(messages=messages, add_generation_prompt=True)
    ours = "".join(f"{START}{role}\n{text}{END}\n" for role, text in TRIAL) + f"{START}assistant\n"
    if theirs == ours:
        return None
    system = theirs.removeprefix(f"{START}system\n").removesuffix(f"{END}\n{ours}")
    if theirs != f"{START}system\n{system}{END}\n{ours}":
        raise ValueError("Its chat template lays a conversation out in another way")
    return system


def open_model(folder: str, adapter: str | None = None) -> tuple[Llama, BytePairTokenizer]:
    if not any(Path(folder).glob("model*.safetensors")):
        raise Refusal("This model has no model.safetensors. ember opens no pickled weights.")
    with refusing("This model", f"If it is damaged, delete it from {folder} and fetch it again."):
        model, tokenizer = load_pretrained(folder)
    if adapter:
        with refusing(
            "This adapter", "Name a file that `ember train finetune` saved for this model."
        ):
            load_adapter(model, adapter)
    return model, tokenizer
