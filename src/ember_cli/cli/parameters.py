"""Where ember treats a command's parameters differently from Typer."""

from functools import partial
from typing import Any

from typer.core import TyperArgument, TyperGroup, TyperOption

TEXT = (str, list[str])


class Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for command in (self, *(self.commands[word] for word in args if word in self.commands)):
            for parameter in command.get_params(ctx):
                if isinstance(parameter, TyperArgument | TyperOption):
                    vars(parameter)["process_value"] = partial(_process_value, parameter)
                if isinstance(parameter, TyperOption) and parameter.is_flag:
                    parameter.metavar = ""  # Help would say `--all <bool>`, which is not typed.
        return super().parse_args(ctx, args)


def _process_value(parameter: TyperArgument | TyperOption, context: Any, value: Any) -> Any:
    """Typer would have pydantic look at text and at what was left out, and importing it is slow."""
    if parameter.value_is_missing(value) and not parameter.required:
        return None
    is_text = bool(value) and parameter.type_descriptor.annotation in TEXT
    if is_text or (value is parameter.default and not parameter.required):
        return value
    return type(parameter).process_value(parameter, context, value)
