from hypothesis import given
from hypothesis import strategies as st

from foible.files.store import FileEdit
from foible.history.edits import pack, unpack
from foible.history.tree import Tree

contents = st.none() | st.binary(max_size=12).map(lambda tail: b"same start " + tail) | st.binary(max_size=4)


@given(st.lists(st.builds(FileEdit, st.text("ab/é中 ", min_size=1), contents, contents), max_size=4))
def test_edits_come_back_as_they_went_in(edits):
    assert list(unpack(pack(edits))) == edits


@given(
    st.lists(st.integers(0, 99), min_size=1, max_size=25),
    st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99))),
)
def test_a_storyline_holds_exactly_its_ancestors(choices, visits):
    parents = [0, *(choice % turn for turn, choice in enumerate(choices, 1))]
    tree = Tree()
    tree.grow(len(choices), [(turn, up) for turn, up in enumerate(parents) if turn and up != turn - 1])
    for head, tip in visits:
        ancestors = [tip % len(parents)]
        while ancestors[-1]:
            ancestors.append(parents[ancestors[-1]])
        line = tree.storyline(head % len(parents), ancestors[0])
        assert {turn for turn in range(len(parents)) if turn in line} == set(ancestors)
