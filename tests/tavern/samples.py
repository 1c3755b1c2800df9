"""Cards and the files that hold them, built without foible's own writers."""

import base64
import io
import json
import zipfile

from PIL import Image
from PIL.PngImagePlugin import PngInfo

DATA = {
    "name": "Zoë Marsh",
    "description": "{{char}} keeps the ferry, and is anxious.\r\n"
    "Appearance: a yellow oilskin\r\nShe owes {{user}} a fare.",
    "personality": "",
    "scenario": "Fog on the river.",
    "first_mes": "*She looks up.* Late again, {{User}}.",
    "mes_example": '<START>\r\n{{user}}: Is it deep?\r\n{{char}}: *She shrugs at it.* "Deep enough."',
    "creator_notes": "For the author's eyes",
    "system_prompt": "{{original}} Speak as <BOT>.",
    "post_history_instructions": "Keep it short.",
    "alternate_greetings": ["你好, <USER>."],
    "character_book": {
        "entries": [{"keys": ["bell"], "content": "The bell is cracked.", "odd": 1}],
        "extensions": {},
    },
    "tags": ["river"],
    "creator": "someone",
    "character_version": "1.1",
    "extensions": {"other_app": {"depth": [4, None]}},
    "a_future_field": True,
}


def v2(**changes):
    return {"spec": "chara_card_v2", "spec_version": "2.0", "stray": 1, "data": DATA | changes}


def v3(**changes):
    return v2(**changes) | {"spec": "chara_card_v3", "spec_version": "3.0"}


def as_json(card):
    return json.dumps(card).encode()


def picture(format="PNG", **options):
    file = io.BytesIO()
    Image.linear_gradient("L").resize((8, 12)).convert("RGB").save(file, format, **options)
    return file.getvalue()


def as_png(kind="tEXt", **cards):
    chunks = PngInfo()
    for keyword, card in cards.items():
        words = base64.b64encode(as_json(card)).decode() if isinstance(card, dict) else card
        add = chunks.add_itxt if kind.startswith("iTXt") else chunks.add_text
        add(keyword, words, zip=kind in ("zTXt", "iTXt packed"))
    return picture(pnginfo=chunks)


def as_zip(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def opened(png):
    """The pixels, and each card by its keyword, as Pillow reads them."""
    image = Image.open(io.BytesIO(png))
    return image.tobytes(), {name: json.loads(base64.b64decode(words)) for name, words in image.text.items()}
