"""Talk with a published model, which runs on the student's library."""

import time

import numpy as np

from ember.conversation import Conversation, TooLong
from ember_cli.kit.chat import Answer, Chat
from exercises.support.chat_models import inspect, open_model, system_message
from exercises.support.cores import Cores

__all__ = ["inspect", "talk"]

TEMPERATURE, MAX_TOKENS = 0.3, 512
LONGEST_MESSAGE = 100_000


def talk(chat: Chat) -> None:
    cores = Cores()
    model, tokenizer = open_model(chat.model, chat.adapter)
    temperature = TEMPERATURE if chat.temperature is None else chat.temperature
    rng, system = np.random.default_rng(chat.seed), system_message(chat.model)
    conversation = Conversation(model, tokenizer, rng, system, temperature)
    last: Answer | str | None = None
    while (message := chat.listen(last)) is not None:
        try:
            last = answer(chat, conversation, message, cores)
        except TooLong as error:
            last = f"{error} Send a shorter message."


def answer(chat: Chat, conversation: Conversation, message: str, cores: Cores) -> Answer:
    if len(message) > LONGEST_MESSAGE:
        raise TooLong(f"That is over the limit of {LONGEST_MESSAGE:,} characters.")
    most, forgotten = chat.max_tokens or MAX_TOKENS, conversation.forgotten
    times = [time.perf_counter()]
    cores.adapt()
    for piece in conversation.reply(message.encode(errors="replace").decode(), most):
        if len(conversation.reply_ids) == len(times):
            times.append(time.perf_counter())
        if not chat.say(piece):
            break
        cores.adapt()

    ids, notes = conversation.reply_ids, []
    if conversation.forgotten > forgotten:
        notes.append("The conversation is too long for this model, so it has forgotten the start.")
    if len(ids) + len(conversation.prompt_ids) == conversation.model.context:
        notes.append("The reply is cut off, as the model can read no more.")
    elif len(ids) == most and not chat.max_tokens:
        notes.append(f"The reply is cut off at {most} tokens. `--max-tokens` allows more.")
    timed = times[1:] if len(ids) > 1 else times  # The wait for the first token is the prompt's.
    speed = (len(timed) - 1) / (timed[-1] - timed[0]) if ids else 0.0
    return Answer(
        conversation.messages[-1][1], conversation.prompt_ids, ids, speed, " ".join(notes)
    )
