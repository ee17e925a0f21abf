"""Running a table: mooks, settling, leaving, tapping and secrets."""

import tomllib

import pytest

from dantian import SPECTATOR, Refusal, Seat, Table
from dantian.games.lone_wolf.game import GAME
from tests.support import SCRIPTS, Play

PLAYER = Seat("player", "Guest")


def owed(play):
    return [prompt.text for prompt in play.table.prompts() if " must " in prompt.text]


@pytest.mark.parametrize("name", ["fight", "recovery"])
def test_the_worked_scripts(name):
    Play("lone-wolf", (SCRIPTS / f"lone-wolf-{name}.txt").read_text(encoding="utf-8"))


@pytest.mark.parametrize("seed", range(5))
def test_the_example_ends_on_a_move_to_tap(seed):
    play = Play("lone-wolf", GAME.resource("example.txt").read_text(encoding="utf-8"), seed)
    assert play.table.prompts()[0].character == "Nuke"
    assert play.table.options("Nuke")[0].line == "Nuke: defend 39"


@pytest.mark.parametrize("seed", range(10))
def test_the_first_steps_can_be_followed(seed):
    Play("lone-wolf", "\n".join(line for _, line in GAME.first_steps), seed)


def test_the_starter_pack_passes_its_own_checks():
    table, pack = Table("lone-wolf"), GAME.resource("starter.toml").read_text(encoding="utf-8")
    library = table.state.library
    table.load_pack(pack)
    assert table.state.library == library
    assert set(tomllib.loads(pack)) == set(GAME.definitions)


def test_mooks_come_from_a_template_and_answer_by_themselves(fight):
    fight.say("template Guard: effort 0, boxes 6\nadd 2 Guard")
    fight.say("add 3 Guards", "lone-wolf.mooks")
    fight.say("Nuke: attack Guard #5 47 head effort\nexpect Guard #5: health 13, head rank 4")
    assert owed(fight) == []


def test_auto_defends_with_the_least_that_holds(fight):
    fight.say("auto Crane", "lone-wolf.auto")
    assert "meets 10 with 11" in fight.say("Nuke: attack Crane 10")
    assert "meets 47 with 25" in fight.say("Nuke: attack Crane 47")
    assert owed(fight) == ["Nuke must name 1 wound on Crane."]
    fight.say("Crane: auto off\nNuke: attack Crane 23")
    assert "Crane must defend against 23 from Nuke." in owed(fight)


def test_auto_rolls_when_attacked_outside_a_fight(play):
    assert "Crane rolls" in play.say("auto Crane\nNuke: roll; attack Crane best")


def test_a_preview_does_not_move_for_auto(fight):
    fight.say("auto Crane")
    assert "meets" not in fight.say("preview Nuke: attack Crane 47")


def test_settle_answers_everything(fight):
    fight.refuses("settle", "lone-wolf.settle")
    fight.say("afflict Nuke eyes focus\nNuke: attack Crane 47\nharm Nuke 45")
    fight.say("settle", "lone-wolf.settle")
    fight.say("expect Crane: health 58, torso rank 1\nexpect Nuke: health 55, eyes rank 3")
    assert owed(fight) == []


def test_the_gm_can_go_on_without_a_late_player(fight):
    fight.say("Nuke: attack Crane 47\nharm Nuke 30\nCrane: defend 25; absorb")
    fight.say("harm Crane 10\nCrane: absorb\nsettle Nuke")
    assert owed(fight) == ["The GM must name 1 wound on Crane."]
    fight.say("expect Crane: torso rank 1\nexpect Nuke: torso rank 1\nsettle; skip Nuke")
    assert [prompt.character for prompt in fight.table.prompts()] == ["Crane"]


def test_a_player_needs_no_name_for_a_verb_that_the_gm_has_too(fight):
    fight.say("assign Nuke to Guest\nNuke: attack Crane 23\nCrane: defend; absorb")
    assert "Nuke wounds Crane" in fight.say("wound Crane head focus", seat=PLAYER)


@pytest.mark.parametrize("verb", ["remove", "bench"])
@pytest.mark.parametrize("answer", ["", "defend", "defend; absorb"])
class TestLeaving:
    @pytest.fixture(autouse=True)
    def _blow(self, fight, answer):
        fight.say("Nuke: attack Crane 23" + (f"\nCrane: {answer}" if answer else ""))

    def test_the_gm_takes_over_from_the_dealer(self, fight, verb):
        fight.say(f"{verb} Nuke", "lone-wolf.leaving")
        assert fight.table.prompts()[0].character in ("Crane", None)
        assert "Nuke" not in owed(fight)[0]
        fight.say("settle; scene montage")

    def test_nothing_stays_owed_on_the_target(self, fight, verb, answer):
        fight.say(f"{verb} Crane")
        assert owed(fight) == []
        if verb == "bench":
            fight.say(f"expect Crane: imbalances {1 if answer else 0}")


def test_a_whole_exchange_can_be_tapped(play):
    def tap(who):
        option = play.table.options(who)[0]
        play.say(option.line)
        return option.verb

    play.say("afflict Crane head effort\nscene action")
    assert [tap(who) for who in (None, "Crane", None)] == ["round", "choose", "initiative"]
    play.say("Nuke: roll 9 9 9 9 9 9 9")
    assert [tap(who) for who in ("Nuke", "Crane", "Crane", "Crane", "Nuke")] == [
        "attack", "roll", "defend", "absorb", "wound",
    ]  # fmt: skip


def seen_by(seat, boss):
    """All that a seat is shown of one fight, against a foe whose figures are hidden."""
    play = Play("lone-wolf")
    play.say("Nuke: join effort 7, boxes 9, chakra 1, pool 40; learn Knitting Breath", seat=PLAYER)
    shown = []

    def look():
        table = play.table
        shown.extend([table.log(seat), table.panels(seat), table.prompts(seat)])
        lines = [
            "show Boss",
            "Nuke: odds Boss",
            "Nuke: odds",
            "preview Nuke: use Knitting Breath Boss",
        ]
        for move in (
            "attack Boss 17 eyes",
            "attack Boss 17",
            "sway Boss 17 fear",
            "sway Boss 17 eyes",
        ):
            lines += [f"preview Nuke: {move}", f"preview Nuke: {move} effort"]
        for line in lines:
            try:
                shown.append(table.play(line, seat))
            except Refusal as refusal:
                shown.append(str(refusal))
        if seat == PLAYER:
            shown.append([option.to_json() for option in table.options("Nuke", seat)])

    for line in boss:
        play.say(line)
        look()
    return shown


@pytest.mark.parametrize("seat", [PLAYER, SPECTATOR])
def test_hidden_figures_make_no_difference_to_another_seat(seat):
    """Two unlike foes do the same deeds, so anything that differs is a leak."""

    def fight(sheet, wound, dice):
        return [
            f"Boss: join {sheet}; hide figures",
            f"afflict Boss {wound}",
            "scene action; round",
            "Boss: choose all mechanical",
            "initiative Nuke 5, Boss 4",
            f"Boss: roll {dice}; hold 1",
            "Nuke: roll 7 7 7 7 7 7 2; attack Boss 37 torso effort; sway Boss 27 anger focus",
            "Boss: defend 15; absorb health 22; defend 13; attack Nuke 26",
            "Nuke: defend 12; absorb",
            "Boss: wound Nuke head effort",
            "round",
            "scene montage",
            "Boss: path anger discordant; heal anger kharma 1",
            "rest all 2",
        ]

    one = fight("effort 7, focus 1, boxes 5, aura 9", "eyes effort rank 2", "1 3 5 6 6")
    other = fight(
        "degree 3, effort 8, focus 4, chakra 2, pool 7, recovery 3, boxes 9, mastery power",
        "fear chakra rank 3 deadly",
        "1 1 3 3 5 6 6 9",
    )
    assert seen_by(seat, one) == seen_by(seat, other)
    bared = [[line.replace("; hide figures", "") for line in script] for script in (one, other)]
    assert seen_by(seat, bared[0][:2]) != seen_by(seat, bared[1][:2])


def test_a_hidden_character_leaves_no_trace_in_the_gms_lines():
    def log(lurker):
        play = Play("lone-wolf", f"Nuke: join\n{lurker}\nafflict Nuke head effort")
        play.say("scene action; round; initiative Nuke 5\nscene montage")
        play.say("rule rest-die 1\nrest all 1")
        return [[p.text for p in r.paragraphs] for r in play.table.log(SPECTATOR)][2:]

    assert log("add 2 Champion hidden\nafflict Champion #1 eyes effort deadly") == log("")
