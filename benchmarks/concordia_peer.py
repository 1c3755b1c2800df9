"""Concordia's basic agent, in its own environment. It asks the parent process for each completion."""

import json
import sys
import threading


def main() -> None:
    import numpy as np
    from concordia.associative_memory.basic_associative_memory import AssociativeMemoryBank
    from concordia.language_model.language_model import LanguageModel
    from concordia.prefabs.entity.basic import Entity
    from concordia.typing.entity import DEFAULT_SPEECH_ACTION_SPEC

    one_at_a_time = threading.Lock()

    class Parent(LanguageModel):
        def sample_text(self, prompt, *, terminators=(), **_):
            with one_at_a_time:
                print(json.dumps({"prompt": prompt, "stop": list(terminators)}), flush=True)
                return json.loads(input())

        def sample_choice(self, prompt, responses, **_):
            raise NotImplementedError("a spoken turn makes no choice")

    story = json.loads(input())
    # This agent reads only its latest memories, so the embedder is never searched, and costs it nothing.
    memory = AssociativeMemoryBank(sentence_embedder=lambda _: np.ones(8))
    agent = Entity(params={"name": story["name"], "goal": story["goal"]}).build(Parent(), memory)
    agent.observe(story["about"])
    for line in story["lines"]:
        agent.observe(line)
        said = agent.act(DEFAULT_SPEECH_ACTION_SPEC)
        agent.observe(said)
        print(json.dumps({"said": said}), flush=True)


if __name__ == "__main__":
    sys.exit(main())
