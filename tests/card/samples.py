from foible.card import CharacterCard

FIELDS = {
    "name": "Ilse Brandt",
    "roles": ["mentor", "clockmaker"],
    "activated_role": "clockmaker",
    "look": "A loupe on a cord & ink on her <left> cuff",
    "act": "Taps the bench twice before she speaks",
    "want": "To finish the tower clock",
    "flaw": "Cannot admit a mistake",
    "where": "At her bench",
    "condition": "Sore-eyed",
    "mood": "impatient",
}


def card(**changes):
    return CharacterCard(**FIELDS | changes)
