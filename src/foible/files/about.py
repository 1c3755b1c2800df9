"""Who a character is, from whatever fields its author made up."""

import re
from collections.abc import Iterable
from typing import Any

from foible.files.fields import (
    amount,
    first,
    flag,
    key_name,
    leaves,
    listed,
    mapping,
    number,
    numbers,
    text,
    texts,
)
from foible.files.prose import is_for_machines, label, prose, sentence, shown
from foible.world.secrecy import is_private
from foible.world.values import Capacity

STATE_KEYS = frozenset({
    "location", "elsewhere", "home", "home_room", "inventory", "gold", "relationships", "memories", "mind",
    "mood", "metric", "needs_at",
})  # fmt: skip
"""What turns change. Everything else is read once for as long as the author leaves it."""

_READ_BY_RULE = STATE_KEYS | {
    "name", "type", "age", "pronouns", "aliases", "alias", "nickname", "nicknames", "aka", "also_called",
    "roles", "activated_role", "where", "condition", "portable", "weight", "bulk", "real_person", "ontology",
    "prototype", "extends", "sims", "sims_traits", "mind_mirror", "inventory_capacity", "tavern", "about",
    "advertisements", "advertisements_extended", "actions", "card", "state", "moves", "score", "deaths",
    "gold_note", "sayings", "quotes", "catchphrases", "catchphrase", "metrics",
}  # fmt: skip
LOOK_KEYS = ("look", "description", "appearance", "visual_description", "physical_description", "physical")
_ACT_KEYS = ("act", "mannerisms", "examine")
_WANT_KEYS = ("want", "wants", "motivation", "motivations", "goal", "goals")
_FLAW_KEYS = ("flaw", "flaws", "weakness", "weaknesses")

_TELLING_FIRST = [
    re.compile(rf"(?:^|_)(?:{words})(?:_|$)")
    for words in (
        "description|summary|tagline|subtitle|species|occupation",
        "personality|temperament|character|persona|nature",
        "secrets?|private|hidden",
        "motivations?|goals?|wants?|aspirations?|hopes?|fears?|values|beliefs?|needs",
        "speech|voice|speaks|accent|manner|quirks?|habits?",
        "backstory|background|bio|biography|history|origin|story|identity",
        "knows|knowledge|likes|dislikes|loves|hates|traits|philosophy|dialogue|behaviou?r",
        "appearance|physical|skills|abilities|powers|family|limitations",
    )
]
_LONG_FIELD = 1500
_SMALL_CREATURES = frozenset({
    "kitten", "cat", "puppy", "rabbit", "bunny", "mouse", "rat", "hamster", "ferret", "frog", "duckling",
})  # fmt: skip
_REAL = re.compile(r"real[-_ ](?:being|person|people|human)", re.IGNORECASE)
_COMMENTED_OUT = re.compile(r"^(?:- )?[a-z_-]+:(?: \S+)?$|^yaml-language-server|\.(?:ya?ml|md|py|js)\b")
_EMOJI_LEGEND = re.compile(r"[^\w\x00-\x7f]{1,12} +[—=] ")


def read_profile(values: dict[str, Any], own_name: str) -> dict[str, Any]:
    """The fields of `Character` that are not state."""
    ontology, sims = mapping(values.get("ontology")), mapping(values.get("sims"))
    name = text(values.get("name")) or label(own_name.replace("-", " ")).title()
    look, act = _first_key(values, LOOK_KEYS), _first_key(values, _ACT_KEYS)
    want, flaw = _first_key(values, _WANT_KEYS), _first_key(values, _FLAW_KEYS)
    told = {look, act} | {key for key in (want, flaw) if len(list(leaves(values.get(key)))) <= 3}
    told |= {"role"} if isinstance(values.get("role"), str) and "roles" not in values else set()
    told -= {key for key in (look, act) if prose(values.get(key)) != prose(values.get(key), public=True)}
    if isinstance(values.get("needs"), dict) and numbers(values["needs"], -100, 100):
        told.add("needs")
    roles = texts(values.get("roles")) or _roles(
        first(values, "roles", "role", "occupation") or ontology.get("role")
    )
    capacity, portable = mapping(values.get("inventory_capacity")), flag(values.get("portable"))
    kinds = " ".join(leaves([own_name, values.get("species"), values.get("type"), ontology.get("species")]))
    return {
        "name": name,
        "age": _age(first(values, "age") if "age" in values else mapping(sims.get("identity")).get("age")),
        "pronouns": text(values.get("pronouns")) or "/".join(texts(values.get("pronouns"))),
        "portable": _is_small(kinds) if portable is None else portable,
        "weight": size(values.get("weight")),
        "bulk": size(values.get("bulk")),
        "real_person": _is_real(values, ontology),
        "roles": roles,
        "activated_role": text(values.get("activated_role", roles[0] if roles else "")),
        "look": shown(values.get(look)),
        "act": shown(values.get(act)),
        "where": shown(values.get("where")),
        "condition": shown(values.get("condition")),
        "want": _chief(values.get(want)),
        "flaw": _chief(values.get(flaw)),
        "about": _about(values, told),
        "sayings": _sayings(values),
        "tavern": values["tavern"] if isinstance(values.get("tavern"), dict) else {},
        "capacity": Capacity(
            number(capacity.get("max_weight")),
            number(capacity.get("max_bulk")),
            flag(capacity.get("refs_free")) is not False,
        ),
        "sims_traits": numbers(values.get("sims_traits") or sims.get("traits"), 0, 10),
        "mind_mirror": numbers(flat_mirror(values.get("mind_mirror")), 0, 7),
    }


def size(value: object) -> float:
    return max(0.0, float(number(value) or 0))


def flat_mirror(value: object) -> dict[str, Any]:
    """Mind Mirror's traits, whether or not they are nested by plane."""
    flat: dict[str, Any] = {}
    for name, item in mapping(value).items():
        flat |= mapping(item) if isinstance(item, dict) else {name: item}
    return flat


def read_thoughts(comments: Iterable[str]) -> tuple[str, ...]:
    """Comments, without headings, rules, paths, keys to emoji and YAML that was commented out."""
    thoughts = []
    for comment in comments:
        written = comment.split("\n")
        lines = (
            sentence(one) for one in written if not (_COMMENTED_OUT.search(one) or _EMOJI_LEGEND.match(one))
        )
        thoughts.append(" ".join(line for line in lines if line and not _is_heading(line)))
    return tuple(dict.fromkeys(filter(None, thoughts)))


def _is_heading(line: str) -> bool:
    title, dash, _ = line.partition(" — ")
    shouted = title.endswith(("!", ".", "?")) and not dash
    return title.isupper() and len(title) > 3 and not shouted and not any(map(str.isdigit, title))


def _first_key(values: dict[str, Any], keys: tuple[str, ...]) -> str:
    return next((key for key in keys if values.get(key)), "")


def _chief(value: object) -> str:
    if isinstance(value, dict | list):
        return prose([label(leaf) for leaf in leaves(value)][:3])
    return text(value)


def _roles(value: object) -> tuple[str, ...]:
    if isinstance(value, dict):
        value = next((said for key, said in value.items() if not is_private(key)), None)
    return tuple(label(role.partition("\n")[0]) for role in texts(value))


def _age(value: object) -> int | None:
    found = amount(value)
    if found is None or found[0] < 0:
        return None
    per_year = {"mon": 12, "wee": 52, "day": 365}.get(found[1][:3].casefold(), 1)
    return int(found[0] // per_year)


def _is_small(kinds: str) -> bool:
    return not _SMALL_CREATURES.isdisjoint(re.findall(r"[a-z]+", kinds.casefold()))


def _is_real(values: dict[str, Any], ontology: dict[str, Any]) -> bool:
    if flag(values.get("real_person")) or "consent" in ontology:
        return True
    said = [values.get(key) for key in ("inherits", "inherits_from", "type", "tags")]
    return bool(_REAL.search(str([said, ontology.get("tags"), ontology.get("inherits")])))


def _sayings(values: dict[str, Any]) -> tuple[str, ...]:
    quoted = leaves([values.get(key) for key in ("catchphrase", "catchphrases", "quotes")])
    return (*leaves(values.get("sayings")), *filter(None, map(sentence, quoted)))


def _about(values: dict[str, Any], told: set[str]) -> tuple[tuple[str, str], ...]:
    """What stands under `about` comes first, word for word."""
    stated = [
        (name, said if isinstance(said, str) else prose(said))
        for item in listed(values.get("about"))
        for name, said in (item.items() if isinstance(item, dict) else [("about", item)])
    ]
    free = [
        (key, said)
        for key, value in values.items()
        if key not in _READ_BY_RULE
        and key not in told
        and not is_for_machines(key)
        and (said := prose(value))
    ]
    free.sort(key=lambda field: _rank(*field))
    return (*(field for field in stated if field[1]), *((label(key), said) for key, said in free))


def _rank(key: str, said: str) -> tuple[int, int]:
    """One long field must not crowd out the short ones, nor a table of numbers the words."""
    name = key_name(key)
    rank = next(
        (rank for rank, words in enumerate(_TELLING_FIRST) if words.search(name)), len(_TELLING_FIRST)
    )
    mostly_numbers = 12 * len(re.findall(r": -?\d", said)) > len(said) / 2
    made_up = rank == len(_TELLING_FIRST) or ("_" in name and rank != 2)
    return (2 if mostly_numbers else int(made_up or len(said) > _LONG_FIELD), rank)
