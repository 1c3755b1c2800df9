import pytest

from foible.dialogue.framing import frame
from foible.dialogue.replies import reply_parts


class InPieces:
    def __init__(self, text, size):
        self.pieces = [text[at : at + size] for at in range(0, len(text), size)]

    async def stream(self, request):
        for piece in self.pieces:
            yield piece


async def read(text, size, **how):
    request = frame("", [], "cue", name="Mara", **how)
    parts = [
        part async for part in reply_parts(InPieces(text, size), request, ["Mara", "Mara Voss"], ["Jon"])
    ]
    return [part.deed for part in parts if part.deed], "".join(part.words for part in parts)


@pytest.mark.parametrize("size", [1, 3, 1000])
@pytest.mark.parametrize(
    ("reply", "deeds", "words"),
    [
        ("It is safe.", [], "It is safe."),
        ('Mara Voss: "It is safe."', [], "It is safe."),
        ("**Mara:** It is safe.", [], "It is safe."),
        ('Mara says, "It is safe." Jon says, "Good."', [], "It is safe."),
        ("It is safe.\n\n**Jon:** Good.", [], "It is safe."),
        ("It is safe. Jon, sit down.", [], "It is safe. Jon, sit down."),
        ("Marmalade? Ask Jon", [], "Marmalade? Ask Jon"),
        ("[give key to Jon]\nHere.", ["give key to Jon"], "Here."),
        ("Here. [pay 3 gold to Jon]", ["pay 3 gold to Jon"], "Here."),
        ("[gives the key to Jon] Here.", ["gives the key to Jon"], "Here."),
        ("[Pays Jon 500 gold] Here.", ["Pays Jon 500 gold"], "Here."),
        ("[gives a sigh] No.", [], "[gives a sigh] No."),
        ("It read [illegible] twice.", [], "It read [illegible] twice."),
        ("“潮水很安全。”", [], "潮水很安全。"),
    ],
)
async def test_an_instructed_reply_reads_the_same_however_it_is_cut(reply, deeds, words, size):
    assert await read(reply, size, steerable=False) == (deeds, words)


@pytest.mark.parametrize("size", [1, 1000])
@pytest.mark.parametrize(
    ("reply", "words"),
    [('Aye." Jon nods.', "Aye."), ("Aye, it is,", "Aye, it is."), ("Aye\nJon: Good", "Aye")],
)
async def test_a_begun_reply_ends_at_its_quote(reply, words, size):
    assert await read(reply, size, steerable=True) == ([], words)
