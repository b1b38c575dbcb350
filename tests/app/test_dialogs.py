"""The base screen and the dialogs, on a screen made for the purpose."""

from pathlib import Path

import pytest
from textual.widgets import Static

from support.pilot import running
from topout.choices import Choice
from topout.controls.control import COMMON, Control
from topout.settings import settings_path
from topout.ui.dialogs.base import PathDialog, TextDialog
from topout.ui.dialogs.form import Form
from topout.ui.dialogs.picker import Picker
from topout.ui.screens.base import BaseScreen, bindings
from topout_rules import Refusal, default_rules, limits
from topout_rules.core.wall import Section
from topout_rules.fields.catalogue import fields_for
from topout_rules.fields.values import texts_of


class Asking(BaseScreen):
    CONTROLS = {
        "Asking": (
            Control("note", "n", "Write a line"),
            Control("choose", "c", "Choose a fruit", "Fruit"),
            Control("edit", "e", "Fill in a form"),
            Control("open", "o", "Name a file"),
            Control("wall", "w", "Ask from a worker"),
            *COMMON,
        )
    }
    BINDINGS = bindings(CONTROLS)

    def compose_body(self):
        self.answers = []
        yield Static("Body")

    def action_note(self):
        self.ask(TextDialog("A [/] line", self._not_no, about="[/]"), self.answers.append)

    def _not_no(self, text):
        if text == "no":
            raise Refusal("[/] will not do.")
        return text

    def action_choose(self):
        choices = [Choice(name, name, "[/]") for name in ("pineapple", "apple", "[/] pear")]
        self.ask(Picker("Fruit", choices), self.answers.append)

    def action_edit(self):
        known = {field.key: field for field in fields_for(default_rules(), "section", "scene")}
        fields = [known[key] for key in ("length", "angle", "holds", "conditions", "ledge", "name")]
        self.ask(Form("Section", fields, texts_of(Section(5), fields), dict), self.answers.append)

    def action_open(self):
        self.ask(PathDialog("File", Path), self.answers.append)

    def action_wall(self):
        async def twice():
            for _ in range(2):
                self.answers.append(await self.app.push_screen_wait(TextDialog("Line", str)))

        self.run_worker(twice())


@pytest.mark.parametrize(
    ("keys", "answers"),
    [
        ("none<enter>ntwo<enter><enter>nlost<escape>", ["one", "two"]),
        ("nac<left>b<enter>", ["abc"]),
        ("none two<alt+b>x<alt+f>y<alt+b><alt+b><alt+d><enter>", ["xtwoy"]),
        ("nno<enter>w<enter>", ["now"]),
        ("capp<enter>c<up><enter>cpnpl<enter>czzz<enter><escape>", ["apple", "[/] pear", "pineapple"]),
        ("e7<tab>over<tab>l<down>wet<tab><right><enter>", [
            {"length": "7", "angle": "overhang", "holds": "large", "conditions": "wet", "ledge": "yes"}
        ]),
        ("e<tab><right><tab> <down><enter><enter>", [{"angle": "overhang", "holds": "large"}]),
        ("ex<tab><enter>8<enter>e<enter>", [{"length": "8"}]),
        ("wone<enter>two<enter>nthree<enter>", ["one", "two", "three"]),
        ("/fruit<enter>pear<enter>/note<enter>hi<enter>", ["[/] pear", "hi"]),
        ("?<tab><escape>nhi<enter>", ["hi"]),
    ],
)  # fmt: skip
async def test_a_burst_acts_as_if_typed_slowly(keys, answers):
    async with running(Asking) as gm:
        await gm.type(keys)
        assert gm.screen.answers == answers


async def test_a_refusal_is_shown_as_text_in_the_open_dialog():
    async with running(Asking) as gm:
        await gm.type("nno<enter>")
        assert "A [/] line" in gm.text
        assert "[/] will not do." in gm.text


async def test_a_paste_past_the_limit_loses_no_field():
    async with running(Asking) as gm:
        await gm.type("e9" + "<down>" * 5)
        await gm.paste("x" * (limits.LINE + 1))
        assert "A line can hold at most" in gm.text
        await gm.paste("Two\nlines")
        await gm.type("<enter>")
        assert gm.screen.answers == [{"length": "9", "name": "Two lines"}]


async def test_tab_completes_a_path():
    Path("wall of ice.toml").touch()
    async with running(Asking) as gm:
        await gm.type("owa<tab><enter>")
        assert gm.screen.answers == [Path("wall of ice.toml")]


async def test_a_remapped_key_takes_the_place_of_the_old_ones():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('[keys]\nchoose = [",", "n"]')
    async with running(Asking) as gm:
        await gm.type("c,<enter>n<down><enter>")
        assert gm.screen.answers == ["pineapple", "apple"]
        assert ", Fruit" in gm.text


async def test_a_click_on_the_footer_performs_its_action():
    async with running(Asking) as gm:
        await gm.click("Fruit")
        await gm.click("[/] pear")
        assert gm.screen.answers == ["[/] pear"]


@pytest.mark.parametrize("size", [(80, 24), (20, 3)])
async def test_paging_a_list_that_has_only_just_opened_or_has_no_room(size):
    async with running(Asking, size) as gm:
        await gm.type("/<pagedown><escape>/zzz<pageup><escape>c<pageup><enter>")
        assert gm.screen.answers == ["pineapple"]


@pytest.mark.parametrize(
    ("keys", "changed"),
    [
        (" lar<enter><enter>", {"holds": "large"}),
        ("lump<backspace><backspace><backspace><enter>", {"holds": "large"}),
        ("lump<enter>large<enter>", {"holds": "large"}),
        ("lump<right><enter>", {"holds": "large"}),
        (" <down><enter><enter>", {"holds": "large"}),
        ("<tab><tab>true<enter>", {"ledge": "yes"}),
    ],
)
async def test_a_choice_is_what_the_whole_of_the_typing_means(keys, changed):
    async with running(Asking) as gm:
        await gm.type(f"e<tab><tab>{keys}")
        assert gm.screen.answers == [changed]


@pytest.mark.parametrize("keys", ["lump<enter>", "lump<tab><enter>", "xl<enter><enter>"])
async def test_a_word_that_is_no_choice_holds_the_form_open(keys):
    async with running(Asking) as gm:
        await gm.type(f"e<tab><tab>{keys}")
        assert "is not one of: small, large." in gm.text


async def test_a_list_of_choices_takes_only_a_choice_and_can_be_left():
    async with running(Asking) as gm:
        assert "Nothing matches." in (await gm.type("e<tab><tab><right> lump<enter><enter>")).text
        await gm.type("<escape><enter>")
        assert gm.screen.answers == [{"holds": "large"}]


async def test_a_page_of_help_is_reached_by_its_title_or_by_tab():
    async with running(Asking) as gm:
        assert "Write a line" in (await gm.type("?")).text
        await gm.click("Credits")
        await gm.until(lambda: "Our rulings" in gm.text or "Unbound Tales" in gm.text)
        await gm.type("<tab>")
        await gm.until(lambda: "Write a line" in gm.text)
