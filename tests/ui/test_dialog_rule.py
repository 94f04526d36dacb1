from lifesaver.rules.parsing import NAMED_RULES, parse_rule
from lifesaver.settings.ini import format_ini
from lifesaver.settings.layers import settings_in
from lifesaver.settings.schema import Settings
from lifesaver.show.scenes.rule_starts import RULE_STARTS
from lifesaver.system import places
from tests.support.dialog import open_dialog, page, saved
from tests.support.tk import press, prompt, retype

BORN, SURVIVES = 0, 1


def type_number(box, text):
    retype(box, text)
    press(box, "KeyRelease")
    box.update()


def pick(rules, name):
    rules.named.set(name)
    rules.named.event_generate("<<ComboboxSelected>>")


def test_the_ways_to_say_a_rule_stay_in_step(app):
    dialog = open_dialog(app, "lonely = 1\n")
    rules = page(dialog, "Rule")
    spelled = rules.fields["rule"].entry

    def shown():
        ticked = ["".join(str(n) for n in range(9) if row[n].instate(["selected"])) for row in rules.near.buttons]
        numbers = "".join(box.get() for box in rules.numbers.boxes.values())
        return rules.named.get(), numbers, "/".join(ticked), spelled.get()

    assert shown() == ("Your own", "133", "3/123", "B3/S123")
    type_number(rules.numbers.boxes["lonely"], "7")
    assert "0 to 3" in rules.numbers.note
    type_number(rules.numbers.boxes["lonely"], "1")
    type_number(rules.numbers.boxes["crowd"], "5")
    assert shown() == ("Maze", "135", "3/12345", "B3/S12345")
    pick(rules, "Life")
    rules.near.buttons[BORN][6].invoke()
    assert shown() == ("HighLife", "", "36/23", "B36/S23")
    retype(spelled, "238/3")
    rules.neighbors["HEXAGONAL"].invoke()
    assert shown() == ("Your own", "233", "3/23", "B3/S23H")
    dialog.buttons["Apply"].invoke()
    assert "lonely" not in places.settings_file().read_text()
    assert str(saved().life_rule) == "B3/S23H"


def test_a_rule_picked_by_name_brings_its_own_start(app):
    dialog = open_dialog(app)
    rules = page(dialog, "Rule")
    pick(rules, "Diamoeba")
    assert dialog.draft.settings == Settings(**RULE_STARTS["Diamoeba"].settings())
    for name in rules.named["values"]:
        pick(rules, name)
        assert settings_in(format_ini(dialog.draft.settings)) == dialog.draft.settings
    pick(rules, "Serviettes")
    assert dialog.draft.settings.soups == ("seeds",)
    pick(rules, "Life")
    assert dialog.draft.settings == Settings()


def test_a_rule_picked_by_name_leaves_the_shape_that_the_user_chose(app):
    dialog = open_dialog(app, "form = outlined\nscenes = patterns")
    rules = page(dialog, "Rule")
    pick(rules, "Diamoeba")
    assert (dialog.draft.settings.form, dialog.draft.settings.soups) == ("outlined", ("islands",))
    assert "No scene uses this rule" in rules.fields["rule"].note


def test_the_users_shape_outlasts_a_rule_that_brings_the_same(app):
    dialog = open_dialog(app, f"form = {RULE_STARTS['Anneal'].form}")
    rules = page(dialog, "Rule")
    for name in "Anneal", "Life":
        pick(rules, name)
        assert dialog.draft.settings.form == RULE_STARTS["Anneal"].form != Settings().form


def test_every_family_is_edited_with_its_own_controls(app):
    dialog = open_dialog(app)
    rules = page(dialog, "Rule")

    def rule():
        return str(dialog.draft.settings.rule)

    rules.near.arrangements.invoke()
    editor = prompt(app)
    editor.parts["S"].invoke()
    editor.boxes[2, "i"].invoke()
    editor.boxes[4, "q"].invoke()
    editor.buttons["Done"].invoke()
    assert (rule(), rules.named.get()) == ("B3/S2-i34q", "tlife")
    type_number(rules.decay, "2")
    assert rule() == "2-i34q/3/4"

    rules.neighbors["WIDE"].invoke()
    type_number(rules.wide.reach, "6")
    type_number(rules.wide.limits[1], "4")
    assert "wrong way round" in dialog.draft.errors["rule"]
    type_number(rules.wide.limits[1], "47")
    assert (rule(), dialog.draft.errors) == ("R6,C0,M1,S34..58,B34..47,NM", {})
    rules.neighbors["MOORE"].invoke()
    assert rule() == "B3/S23"


def test_a_rule_of_any_family_is_shown_unchanged(app):
    dialog = open_dialog(app)
    rules = page(dialog, "Rule")
    for spelling in *NAMED_RULES.values(), "W30", "B0/S8", "R2,C0,S2-3,5-6,B3,NN", "MAP" + "A" * 85 + "g":
        retype(rules.fields["rule"].entry, spelling)
        assert (dialog.draft.settings.rule, dialog.draft.errors) == (parse_rule(spelling), {})
