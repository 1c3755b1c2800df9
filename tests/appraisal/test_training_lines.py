import random
import re

from training.fiction_lines import fiction_lines
from training.retelling import retellings


def test_every_line_is_retold_with_no_markup_left():
    examples = list(retellings(fiction_lines(), 1, random.Random(0)))
    assert len(examples) > 2000
    assert [example.text for example in examples if re.search("[{}<>~%]", example.text)] == []
