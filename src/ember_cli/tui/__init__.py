"""The full-terminal app. State changes in `update(event)`, and `render()` only draws."""
