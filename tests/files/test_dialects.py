import pytest

from foible.world.values import Advertisement, Capacity, Dispenser, Item, Memory, Place

ADA = "characters/ada/CHARACTER.yml"


def ada(world, body):
    return world.add({ADA: "character:\n  name: Ada\n  " + body.replace("\n", "\n  ") + "\n"}).view.character(
        "ada"
    )


@pytest.mark.parametrize(
    ("path", "text", "id"),
    [
        (ADA, "player:\n  name: Ada\n", "ada"),
        (ADA, "name: Ada\n", "ada"),
        (ADA, "inherits: [x]\ncard:\n  name: Ada\n", "ada"),
        (ADA, "\ufeffCharacter:\r\n  Name: Ada\r\n  ID: lovelace\r\n", "lovelace"),
        ("characters/mara/ada/character.yaml", "character: {name: Ada}", "ada"),
        ("quay/clerk.yml", "ontology: {tags: [x]}\ncharacter: {name: Ada}", "clerk"),
        ("quay/clerk.yml", "name: Ada\ntype: npc\n", "clerk"),
    ],
)
def test_a_character_is_found_whatever_its_file_and_root(world, path, text, id):
    assert [(one.id, one.name) for one in world.add({path: text}).view.characters_named("ADA")] == [
        (id, "Ada")
    ]


def test_namesakes_each_get_an_id(world):
    world.add({"quay/a.yml": "character: {name: A, id: mara}", "quay/mara.yml": "character: {name: B}"})
    view = world.view
    names = {id: view.character(id).name for id in view.character_ids()}
    assert names == {"jon": "Jon", "mara": "Mara Voss", "a": "A", "quay/mara.yml": "B"}


@pytest.mark.parametrize(
    "location",
    [
        *(
            "quay/",
            "quay",
            "QUAY",
            "/quay/",
            "./../../quay",
            "../../quay/",
            "quay/ROOM.yml",
            "quay\\",
            "The quay",
        ),
        *("quay/bench/", "quay/seats.yml#stool-4", "examples/harbour/quay/", "examples/harbour/quay/bench"),
        *("{current: quay/, home: tavern/}", "{current: null, primary: quay}", "{default: quay/}", "[quay/]"),
    ],
)
def test_every_way_to_write_a_location(world, location):
    assert ada(world, f"location: {location}").place == Place("quay/")
    assert [one.id for one in world.view.characters_in("quay/")] == ["ada"]


def test_a_location_that_names_no_room_falls_back_on_the_mirror(world):
    assert ada(world, "location: ../../../../etc/").place == Place()
    world.add({"CHARACTERS.yml": "solo:\n  ada: {location: quay/}\n  mara: {location: quay/}\n"})
    assert [one.id for one in world.view.characters_in("quay/")] == ["ada"]


def test_a_code_location_passes_through(world):
    assert ada(world, 'location: "@repo/f.py:42"').place == Place("@repo/f.py:42")


@pytest.mark.parametrize(
    ("written", "score"),
    [
        *(
            ("{score: '45'}", 45),
            ("{bond: 7}", 70),
            ("{bond: 7/10}", 70),
            ("{closeness: 8.5}", 85),
            ("45", 45),
        ),
        *(
            ("{trust: 3}", 30),
            ("{daily: 20, lifetime: 64}", 64),
            ("{lifetime: -30}", -30),
            ("{bond: deep}", 70),
        ),
        *(
            ("Owes me a coat", 30),
            ("{feeling: Fine.}", 30),
            ("{score: 400}", 100),
            ("{score: 0, bond: 9}", 0),
        ),
    ],
)
def test_every_way_to_write_a_relationship(world, written, score):
    assert ada(world, f"relationships:\n  Mara_Voss: {written}").relationships["mara"].score == score


def test_relationships_point_at_anything(world):
    found = ada(
        world, "relationships: {Tavern/: a, tavern/lamp.yml: b, the_guild: c, Self: {fears: Deep water}}"
    )
    assert list(found.relationships) == ["tavern/", "tavern/lamp.yml", "the_guild", "self"]
    assert found.relationships["self"].notes == ("fears: Deep water",)


def test_the_devoted_are_found_from_the_other_side(world):
    ada(world, "relationships: {characters/mara/: {bond: 10}, jon: {bond: 9}}")
    assert [one.id for one in world.view.devoted_to("mara", 91)] == ["ada"]
    assert world.view.devoted_to("jon", 91) == []


@pytest.mark.parametrize(
    "inventory",
    [
        *("[tavern/lamp.yml]", "[Tavern/Lamp]", "[../../tavern/lamp.yml]", "[repo/harbour/tavern/lamp.yml]"),
        *("tavern/lamp.yml", "{objects: [tavern/lamp.yml], refs: []}", "[{source: tavern/lamp.yml}]"),
    ],
)
def test_a_thing_that_an_inventory_lists_is_in_no_room(world, inventory):
    assert ada(world, f"inventory: {inventory}").inventory == (
        Item("Brass lamp", thing="tavern/lamp.yml", weight=2),
    )
    assert world.view.thing("tavern/lamp.yml").place == Place(holder="ada")
    assert world.view.things_in("tavern/") == []


def test_names_refs_and_groups(world):
    found = ada(
        world,
        "inventory:\n  refs: [tavern/lamp.yml]\n  pockets: [string, {ref: almanac}, gone/oar.yml]\n"
        "  fungibles: {gold: '1,200', nails: 3}",
    )
    assert found.gold == 1200
    assert found.inventory == (
        Item("Brass lamp", "ref", prototype="tavern/lamp.yml"),
        Item("string"),
        Item("almanac", "ref", prototype="almanac"),
        Item("oar", extra={"source": "gone/oar.yml"}),
        Item("nails", extra={"count": 3}),
    )


def test_a_bare_name_is_the_thing_that_says_it_is_carried(world):
    world.add({"tavern/lamp.yml": "object: {name: Brass lamp, location: characters/ada/inventory}"})
    assert world.view.thing("tavern/lamp.yml").place == Place("tavern/")
    assert ada(world, "inventory: [lamp]").inventory[0].thing == "tavern/lamp.yml"
    assert world.view.things_in("tavern/") == []


def test_one_thing_is_in_one_inventory_and_nothing_holds_itself(world):
    world.add({
        "quay/a.yml": "character: {name: A, inventory: [tavern/lamp.yml, quay/b.yml]}",
        "quay/b.yml": "character: {name: B, inventory: [tavern/lamp.yml, quay/a.yml]}",
    })  # fmt: skip
    assert {one.id: [item.name for item in one.inventory] for one in world.view.characters_in("quay/")} == {
        "a": ["Brass lamp"],
        "b": [],
    }


def test_stats_in_each_form_and_scale(world):
    found = ada(
        world,
        "age: 6 months\nsims: {traits: {Neat: '8', nice: 14}, needs: {hunger: -60}}\n"
        "mind_mirror: {emotional: {timid: 6}, easy-going: 2}\n"
        "inventory_capacity: {max_weight: 45, refs_free: no}",
    )
    assert (found.age, found.sims_traits, found.needs) == (0, {"neat": 8, "nice": 10}, {"hunger": 2})
    assert (found.mind_mirror, found.capacity) == ({"timid": 6, "easy_going": 2}, Capacity(45, None, False))
    assert ada(world, "needs: {hunger: 3}").needs == {"hunger": 3}


def test_free_fields_are_ordered_and_private_ones_stay_private(world):
    found = ada(
        world,
        "hat_size: Large\nguard_js: 'return 1'\nportrait: images/a/b.png\nbackstory: Born at sea.\n"
        "secret: She sank it.\npersonality: Dry.\nphysical: {hair: grey, hidden_tattoo: an anchor}\n"
        "role: {secret: spy, official: clerk}\nmemories: {the_wreck: {summary: It sank.}}",
    )
    assert (found.look, found.roles) == ("hair: grey", ("clerk",))
    assert [label for label, _ in found.about] == [
        "personality",
        "secret",
        "backstory",
        "physical",
        "hat size",
        "role",
    ]
    assert found.memories == (Memory("the wreck: It sank."),)


def test_a_date_or_a_creed_is_not_taken_for_machine_noise(world):
    found = ada(world, "born: 02/01/1871\nmoral_code: Never lie.")
    assert dict(found.about) == {"born": "02/01/1871", "moral code": "Never lie."}


def test_comments_are_thoughts_and_headings_are_not(world):
    found = ada(
        world,
        "# ═══ NEEDS ═══\n\nneeds:\n  hunger: 3\n  # I could eat.\n  # But no.\nnote: 'a # b'\n# gold: 5",
    )
    assert found.thoughts == ("I could eat. But no.",)


@pytest.mark.parametrize("mark", ["inherits: [skills/real-being]", "ontology: {consent: given}"])
def test_a_portrait_of_a_real_person_is_known(world, mark):
    assert ada(world, mark).real_person
    assert not world.view.character("mara").real_person


@pytest.mark.parametrize(
    "card",
    [
        "card:\n  advertisements:\n    SUMMON: {description: Come.}\n",
        "advertisements:\n  - {action: SUMMON, description: Come.}\n",
    ],
)
def test_a_sidecar_card_advertises(world, card):
    assert world.view.character("mara").advertisements == ()
    world.add({"characters/mara/CARD.yml": card})
    assert world.view.character("mara").advertisements == (Advertisement("SUMMON", "Come."),)


def test_a_copy_inherits_a_life_and_a_relative_does_not(world):
    world.add({"quay/old.yml": "character: {name: Old, backstory: Long., gold: 9, sims_traits: {neat: 2}}"})
    copy = ada(world, "inherits: quay/old.yml")
    assert (copy.about, copy.gold) == ((("backstory", "Long."),), 0)
    child = ada(world, "inherits: quay/old.yml\ndescription: Young.")
    assert (child.about, child.sims_traits) == ((), {"neat": 2})


def test_exits_and_their_gates(world):
    room = """\
        name: Loft
        exits:
          down: {destination: ../tavern, aliases: d}
          hatch: {to: quay/, hidden: yes, lock: {key: brass_key}}
          guarded: {to: ../quay/ROOM.yml, guard_js: "throw 1"}
          out: ../../../../etc/
        """
    exits = world.add({"loft/ROOM.yml": room}).view.room("loft/").exits
    assert [(exit.to, exit.locked) for exit in exits] == [
        ("tavern/", False), ("quay/", True), ("quay/", False), (None, False),
    ]  # fmt: skip
    assert (exits[0].aliases, exits[1].hidden, exits[1].key) == (("d",), True, "brass_key")


@pytest.mark.parametrize(
    "written",
    ["../kinds/bun.yml", "kinds/bun", "repo/harbour/kinds/bun.yml", "[skills/x, bun]", "{source: bun}"],
)
def test_a_prototype_gives_all_but_state(world, written):
    world.add({
        "kinds/bun.yml": "object: {name: Bun, weight: 1, condition: stale, location: gone/}",
        "quay/b.yml": f"object: {{prototype: {written}}}",
    })  # fmt: skip
    (bun,) = world.view.things_in("quay/")
    assert (bun.name, bun.weight, bun.condition) == ("Bun", 1, "")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("type: [dispenser], prototype: ../kinds/bun.yml", Dispenser("ref", "Bun", "kinds/bun.yml")),
        ("dispenser: true, instance_template: bun", Dispenser("object", "Bun", "kinds/bun.yml")),
        ("dispenser: {item: ice-cubes}", Dispenser("object", "ice cubes", "ice-cubes")),
    ],
)
def test_dispensers(world, written, expected):
    world.add({"kinds/bun.yml": "object: {name: Bun}", "quay/jar.yml": f"object: {{name: Jar, {written}}}"})
    assert world.view.thing("quay/jar.yml").dispenser == expected


def test_the_player_and_the_story(world, folder):
    assert (world.files.player, world.files.start, world.view.title) == ("jon", "tavern/", "The harbour")
    story = "adventure: {name: Tour, description: A port.}\nplayer: {character: gone/}\nstory_minutes: '90'"
    world.add({"ADVENTURE.yml": story, "quay/hero.yml": "player: {name: Hero}"})
    view = world.view
    assert (world.files.player, view.title, view.setting, view.now) == ("hero", "Tour", "A port.", 90)
    assert folder("bare", {"a/ROOM.yml": ""}).files.player is None


def test_the_whole_of_a_real_world_reads(adventure):
    view = adventure.view
    everyone = [view.character(id) for id in view.character_ids()]
    assert sum(one.file.endswith("CHARACTER.yml") for one in everyone) == 48
    assert len([view.room(path).name for path in view.room_paths()]) == 106
    assert all(view.room(one.place.room) for one in everyone)
    assert view.character("marieke").relationships["terpie"].score == 90
    assert view.character("henk").place == Place("pub/")
    assert "Jordaan" not in str(view.character("myrcene").about)
