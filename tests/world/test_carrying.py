from dataclasses import replace

from foible.world.invariants import total_gold, violations
from foible.world.values import Item, Place


def test_taking_records_both_directions_and_moves_no_file(game):
    game.do("take lamp")
    assert game.touched == ["characters/jon/CHARACTER.yml", "pub/lamp.yml"]
    assert game.data("pub/lamp.yml")["location"] == "characters/jon/inventory"
    assert game.carried("jon") == ["Brass Lamp"]
    game.do("east", "drop lamp")
    assert game.carried("jon") == []
    assert [thing.path for thing in game.view.things_in("lane/")] == ["pub/lamp.yml"]


def test_an_entrys_own_fields_survive_being_dropped(game):
    lantern = {"item": "Brass Lamp", "type": "object", "source": "pub/lamp.yml", "weight": 3, "fuel": 80}
    game.edit("jon", inventory=[lantern, {"item": "flask", "weight": 1, "sips": 3}, "string"])
    before = game["jon"].inventory
    game.do("drop lamp", "drop flask", "drop string", "take lamp", "take flask", "take string")
    assert game["jon"].inventory == before
    assert not (game.root / "pub/string.yml").exists()


def test_capacity_counts_objects_and_not_free_refs(game):
    assert "too heavy" in game.refusal("take anvil")
    assert "too bulky" in game.refusal("take guide")
    assert "weight 0 of 45" in game.do("tear off catalog", "inventory").text
    game.edit("jon", inventory=[], inventory_capacity={"max_weight": 45, "refs_free": False})
    assert "too heavy" in game.refusal("tear off")
    game.edit("mara", inventory_capacity={"max_weight": 1})
    game.do("take lamp")
    assert "too heavy for Mara" in game.refusal("give lamp to mara")


def test_a_dispenser_makes_numbered_copies_that_inherit(game):
    game.do("take cookie", "take cookie from the jar", "take cookie jar")
    assert [item.thing for item in game["jon"].inventory] == [
        f"characters/jon/cookie-{n}.yml" for n in (1, 2, 3)
    ]
    assert "Ginger." in game.do("look at cookie-2").text
    assert "description" not in game.data("characters/jon/cookie-1.yml")
    assert game.view.thing("pub/cookie-jar.yml").place == Place("pub/")


def test_the_drop_protocol(game):
    game.write("lane/acme-catalog.yml", "object: {name: bollard}\n")
    game.do("TEAR OFF", "annotate catalog: DO NOT ORDER: skates", "mark catalog: damp", "east")
    [ref] = game["jon"].inventory
    assert (ref.kind, ref.prototype, ref.weight) == ("ref", "stock/catalog.yml", 0)
    game.do("drop catalog")
    pointer = game.data("lane/acme-catalog-2.yml")
    assert pointer["prototype"] == "../stock/catalog.yml"
    assert (pointer["dropped_by"], pointer["condition"]) == ("jon", "damp")
    assert pointer["annotations"] == ["DO NOT ORDER: skates"]
    assert game.data("lane/acme-catalog.yml") == {"name": "bollard"}
    seen = game.do("examine ACME Catalog").text
    assert "Anvils by post." in seen and "skates" in seen
    game.do("take ACME Catalog")
    assert game["jon"].inventory == (ref,)
    assert not (game.root / "lane/acme-catalog-2.yml").exists()


def test_a_dropped_name_never_becomes_a_special_file_or_a_path(game):
    game.edit("jon", inventory=[{"item": "Card"}, {"item": "../../Room"}])
    game.do("drop card", "drop room")
    assert {"pub/card-2.yml", "pub/room-2.yml"} <= {thing.path for thing in game.view.things_in("pub/")}


def test_a_kitten_is_carried_given_and_reset(game):
    game.do("take kitten", "take lamp", "east")
    assert game.data("pub/kitten.yml")["location"] == "characters/jon/inventory"
    assert "carried by Jon Reed, in the Wet Lane" in game.do("where is myrcene").text
    game.do("north", "give kitten to don", "drop lamp")
    assert game["kitten"].place == Place(holder="don")
    game.do("reset")
    assert game["kitten"].place == game.view.thing("pub/lamp.yml").place == Place("pub/")
    assert (game.carried("don"), game["jon"].place.room) == ([], "quay/")
    assert game.do("reset").changes == ()


def test_nothing_contains_itself(game):
    game.edit("jon", portable=True)
    game.do("take kitten")
    assert "contain itself" in game.refusal("give kitten to kitten")
    assert "contain itself" in game.refusal("take jon", player="kitten")
    game.do("east", player="kitten")
    assert (game.carried("jon"), violations(game.view)) == ([], [])


def test_gold_changes_hands_and_is_conserved(game):
    game.do("give 5 gold to mara", "pay mara 2", "Give Mara Voss three coins.")
    assert (game["jon"].gold, game["mara"].gold, total_gold(game.view)) == (10, 22, 32)


def test_eating_removes_a_copy_but_never_an_authors_file(game):
    game.do("take cookie", "eat cookie", "eat pie")
    assert not (game.root / "characters/jon/cookie-1.yml").exists()
    assert "pork pie" not in game.do("look").text
    assert "pork pie" in game.do("reset", "look").text


def test_the_checker_sees_a_broken_world(game, monkeypatch):
    """The files settle such conflicts as they are read, so the damage is done to what was read."""
    view, read = game.view, game.view.character
    lamp, herself = Item("lamp", thing="pub/lamp.yml"), Item("Mara", character="mara")
    broken = replace(read("mara"), inventory=(lamp, herself), place=Place(holder="mara"))
    monkeypatch.setattr(view, "character", lambda id: broken if id == "mara" else read(id))
    found = violations(view)
    assert "mara is carried by itself" in found
    assert any("lists pub/lamp.yml" in violation for violation in found)
