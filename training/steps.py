"""A large teacher learns from labelled data and labels a pool of texts. A small student learns from both."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch

from foible.appraisal.local_scores import EMOTION, EMOTIONS, INTENSITY
from training import envent, pool
from training.examples import Example
from training.export import write_encoder
from training.fiction_lines import fiction_lines
from training.network import STUDENT, TEACHER, Network, Recipe, fit, predict
from training.retelling import retellings, retold_public
from training.word_lists import write_word_lists

_POOL_PARTS = 2
_STUDENT_PASSES = 4


@dataclass(frozen=True)
class Run:
    data: Path
    work: Path
    with_envent: bool

    def steps(self) -> Iterator[tuple[str, Callable[[], object]]]:
        """The name of each checkpoint, and what makes it."""
        yield "teacher-1.pt", self._start_teacher
        yield "teacher-2.pt", self._finish_teacher
        for part in range(_POOL_PARTS):
            yield f"pool-{part + 1}.pt", partial(self._label_pool, part)
        yield "student-0.pt", self._start_student
        for done in range(_STUDENT_PASSES):
            yield f"student-{done + 1}.pt", partial(self._teach_student, done)
        yield "student.pt", self._finish_student

    def export(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        write_encoder(self._load(STUDENT, "student.pt"), folder)
        chance = random.Random(0)
        sources = [source(self.data, chance) for source in (pool.situations, pool.deeds, pool.remarks)]
        sources.append(self._fiction(each=3))
        write_word_lists((example.text for source in sources for example in source), folder)

    def _start_teacher(self) -> object:
        teacher = Network(TEACHER)
        fit(teacher, self._envent() or self._situations(5000), 1, 0.8)
        return self._checked(teacher)

    def _finish_teacher(self) -> object:
        teacher = self._load(TEACHER, "teacher-1.pt")
        events = self._envent()
        events = random.sample(events, len(events) * 2 // 3)
        fit(teacher, [*events, *self._situations(500), *self._fiction(each=2)], 1, 0.05)
        return self._checked(teacher)

    def _label_pool(self, part: int) -> object:
        chance = random.Random(0)
        examples = [
            *self._envent(),
            *chance.sample(pool.situations(self.data, chance), 17_000),
            *chance.sample(pool.deeds(self.data, chance), 10_000),
            *chance.sample(pool.remarks(self.data, chance), 6000),
        ][part::_POOL_PARTS]
        texts = [example.text for example in examples]
        taught = predict(self._load(TEACHER, "teacher-2.pt"), texts)
        known = np.stack([example.targets for example in examples])
        return texts, torch.from_numpy(np.where(np.isnan(known), taught, 0.75 * taught + 0.25 * known))

    def _start_student(self) -> object:
        student = Network(STUDENT)
        for first_rate, last_rate in ((1, 0.7), (0.7, 0.35), (0.35, 0)):
            fit(student, [*self._envent(), *self._fiction(each=2)], first_rate, last_rate)
        return self._checked(student)

    def _teach_student(self, done: int) -> object:
        student, chance = self._load(STUDENT, f"student-{done}.pt"), random.Random(done)
        taught = (retold_public(example, chance) for example in self._pool(done % _POOL_PARTS))
        rates = (1 - done / _STUDENT_PASSES, 1 - (done + 1) / _STUDENT_PASSES)
        fit(student, [*taught, *self._fiction(each=4)], *rates)
        return self._checked(student)

    def _finish_student(self) -> object:
        """A last, gentle pass over the texts that have labels of their own."""
        student = self._load(STUDENT, f"student-{_STUDENT_PASSES}.pt")
        labelled = {example.text for example in self._envent()}
        events = [one for part in range(_POOL_PARTS) for one in self._pool(part) if one.text in labelled]
        fit(student, [*events, *events, *self._fiction(each=4)], 0.4, 0)
        return self._checked(student)

    def _pool(self, part: int) -> list[Example]:
        texts, targets = torch.load(self.work / f"pool-{part + 1}.pt")
        return list(map(Example, texts, targets.numpy()))

    def _envent(self) -> list[Example]:
        return list(map(envent.example_of, envent.rows(self.data, "train"))) if self.with_envent else []

    def _situations(self, count: int) -> list[Example]:
        examples = pool.situations(self.data, random.Random(0))
        return random.sample([one for one in examples if not np.isnan(one.targets).all()], count)

    def _fiction(self, each: int) -> list[Example]:
        lines = [line for line in fiction_lines() if not line.held_out]
        return list(retellings(lines, each, random.Random(random.random())))

    def _load(self, recipe: Recipe, checkpoint: str) -> Network:
        network = Network(recipe)
        network.load_state_dict(torch.load(self.work / checkpoint))
        return network

    def _checked(self, network: Network) -> object:
        if self.with_envent:
            rows = envent.rows_to_choose_on(self.data)
            scores = predict(network, [row["hidden_emo_text"] for row in rows])
            f1 = envent.macro_f1(rows, [EMOTIONS[at] for at in scores[:, EMOTION].argmax(1)])
            r = np.corrcoef(scores[:, INTENSITY], [float(row["intensity"]) for row in rows])[0, 1]
            print(f"macro-F1 {f1:.3f}, intensity r {r:.3f}", flush=True)
        return network.state_dict()
