"""Make prompt_toolkit, which wraps a long line at any letter, wrap it between words."""

from bisect import bisect_right

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.layout.utils import explode_text_fragments


class WordWrap(Processor):
    """It pads each row to its end, and indents the next. Only the picture changes, not the text."""

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        letters = explode_text_fragments(transformation_input.fragments)
        text, width = "".join(letter[1] for letter in letters), max(1, transformation_input.width)
        margin = min(len(text) - len(text.lstrip()) + 2, width // 2)
        shown: StyleAndTextTuples = []
        places = []
        for at, letter in enumerate(letters):
            begins_a_word = text[at - 1 : at] == " " != text[at]
            if begins_a_word and (column := len(shown) % width or width) > margin:
                length = len(text[at : at + width].partition(" ")[0])
                if width - column < length <= width - margin:
                    shown += [("", " ")] * (width - column + margin)
            places.append(len(shown))
            shown.append(letter)
        places += [len(shown), len(shown) + 1]
        return Transformation(
            shown,
            source_to_display=lambda at: places[min(at, len(places) - 1)],
            display_to_source=lambda at: max(0, bisect_right(places, at) - 1),
        )
