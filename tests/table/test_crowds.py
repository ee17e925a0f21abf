"""Teams and states stand for their members, and `copy` makes a character from a sheet."""

import pytest

from dantian import Seat, Unreadable
from dantian.posts.audit import audit
from dantian.posts.blocks import transcript
from tests.support import Play

GUEST = Seat("player", "Guest")


@pytest.fixture
def gang():
    return Play(
        "lone-wolf",
        """Nuke: join effort 7, boxes 8, team Heroes
        Thug #1: join effort 3, boxes 2, team Foes
        Thug #2: join effort 3, boxes 2, team foes
        Boss: join effort 6, boxes 5, team Foes
        scene action; round; initiative""",
    )


@pytest.fixture
def teams():
    return Play(
        "ki",
        """Ren: join pl 1000, team Red
        Mara: join pl 1000, team Blue
        Kai: join pl 1000, team Red
        Yun: join pl 1000, team Green Dragons""",
    )


def who(play, field):
    return [sheet.name for sheet in play.table.state.cast.values() if getattr(sheet, field)]


def test_a_team_speaks_and_passes_over_those_who_have_done_it(gang):
    gang.say("Thug #1: roll 1 2 3\nBoss: yield")
    assert "Thug #1" not in gang.say("FOES: roll")
    assert who(gang, "rolled") == ["Thug #1", "Thug #2"]
    assert gang.table.state.on_stage()[1].dice == (3, 2, 1)
    assert "has rolled" in gang.refuses("Foes: roll", "lone-wolf.roll")
    gang.say("all: roll")
    assert who(gang, "rolled") == ["Nuke", "Thug #1", "Thug #2"]


@pytest.mark.parametrize("line", ["**Foes**: rolls.", "@foes: roll // at last", "settle the Foes"])
def test_a_crowd_is_read_as_people_type_it(gang, line):
    gang.say(line)
    assert who(gang, "rolled") == ["Thug #1", "Thug #2", "Boss"]
    assert 'Did you mean "Foes"' in gang.refuses("Fose: roll", kind=Unreadable)


def test_each_command_is_passed_over_by_itself(gang):
    gang.say("Nuke: roll 1 1 1 1 1 1 1; attack Thug #1 11\nharm Boss 4\nFoes: defend; absorb")
    gang.say("expect Thug #1: health 9\nexpect Thug #2: health 20\nexpect Boss: health 46")


def test_any_other_refusal_stops_the_whole_line(gang):
    assert "Boss rolls 6 dice" in gang.refuses("Foes: roll 1 2 3")
    gang.say("gain Thug #1 2 kharma")
    gang.refuses("Foes: spend 1 kharma", "table.spending")


def test_a_list_takes_crowds_beside_names(gang):
    gang.say("bench Boss\nbench Foes, Nuke")
    assert len(who(gang, "benched")) == 4
    gang.say("enter Thug #1\nenter Foes")
    assert who(gang, "benched") == ["Nuke"]
    gang.refuses("enter Foes", "table.crowds")
    gang.say("enter all\nauto Foes\nauto Boss off")
    assert who(gang, "auto") == ["Thug #1", "Thug #2"]


def test_a_state_stands_for_those_in_it(gang):
    gang.refuses("remove vanquished", "table.crowds")
    gang.refuses("dead: roll", "table.crowds")
    gang.say("Thug #1: yield\nBoss: yield\nremove vanquished")
    assert who(gang, "name") == ["Nuke", "Thug #2"]


def test_a_crowd_stands_wherever_all_could(gang):
    gang.say("Thug #1: roll\nharm Boss 4")
    assert gang.say("settle Foes").count("settles") == 2
    assert who(gang, "rolled") == ["Thug #1", "Thug #2", "Boss"]
    gang.refuses("settle Foes", "lone-wolf.settle")
    gang.say("gain Foes 2 kharma\nset Foes: health 1\nset Boss: state dead\nrest Foes 100")
    assert who(gang, "kharma") == ["Thug #1", "Thug #2", "Boss"]
    assert [sheet.health for sheet in gang.table.state.on_stage()] == [80, 20, 20, 1]


def test_one_character_is_never_a_crowd(gang):
    gang.say("all: roll")
    for line in ("Nuke: attack Foes best", "rename Foes to Gang", "copy Foes"):
        gang.refuses(line, kind=Unreadable)


def test_a_characters_name_wins_and_all_still_reaches_the_team(teams):
    teams.say("Red Widow: join pl 900\nGreen: join pl 900\nbench Red, Green Dragons")
    assert who(teams, "benched") == ["Yun", "Red Widow"]
    teams.say("bench all Red\nenter all\nall red: spend 5 stamina")
    assert [teams.table.value(n, "stamina") for n in ("Ren", "Kai", "Mara")] == [3995, 3995, 4000]


def test_a_team_settles_a_part_that_fits_several(gang):
    gang.say("Thug #1: team Thug\nThug #2: team Thug\nThug: roll")
    assert who(gang, "rolled") == ["Thug #1", "Thug #2"]


def test_ki_fights_orders_and_pushes_teams(teams):
    teams.refuses("fight unconscious", "table.crowds")
    teams.say("fight Red vs Blue\norder Blue")
    (bout,) = teams.table.state.board.bouts
    assert [teams.table.state.cast[id_].name for id_ in bout.order] == ["Mara", "Ren", "Kai"]
    teams.say("Mara: aura all")
    assert who(teams, "incoming") == ["Ren", "Kai"]
    teams.say("all: dodge; pass")
    assert teams.table.prompts()[0].character == "Mara"


def test_i_chih_passes_over_those_who_work_no_spell():
    play = Play("ichih", "Yan: join metal 4, per 4, yin 7, yugen 30\nLi: join")
    play.refuses("all: abandon")
    play.say("Yan: plan yin metal 6; ritual\nall: abandon\nbench all")
    assert (who(play, "casting"), who(play, "benched")) == ([], ["Yan", "Li"])


def test_a_player_speaks_for_their_own_and_learns_of_no_hidden_team(gang):
    unknown = gang.refuses("Lurkers: roll", kind=Unreadable, seat=GUEST)
    gang.say("Spy: join team Lurkers; hide\nFoes: join; hide\nassign Boss to Guest")
    assert gang.refuses("Lurkers: roll", kind=Unreadable, seat=GUEST) == unknown
    gang.refuses("Heroes: roll", "table.crowds", seat=GUEST)
    gang.say("Foes: roll", seat=GUEST)
    assert who(gang, "rolled") == ["Boss"]


def test_a_form_composes_a_crowd(teams):
    line = teams.table.compose(None, "bench", {"characters": ["Green Dragons", "Mara"]})
    teams.say(line)
    assert who(teams, "benched") == ["Mara", "Yun"]
    assert (6, "Red") in teams.table.complete("bench R")


def test_an_amended_past_changes_who_is_meant(gang):
    number = gang.table.play("Thug #1: yield").number
    gang.say(f"remove vanquished\namend line {number} to Thug #2: yield")
    assert who(gang, "name") == ["Nuke", "Thug #1", "Boss"]


def test_a_thread_with_crowds_and_copies_passes_its_audit(gang):
    gang.say("copy Boss as Twin\nThug #1: roll\nFoes: roll\nTwin: yield\nremove vanquished")
    thread = transcript(gang.table, Seat("spectator"), "bbcode")
    assert "Foes: roll" in thread
    assert {finding.kind for finding in audit(thread).findings} == {"note"}


def test_a_secret_line_excuses_the_team_that_it_touched_and_no_other(gang):
    thread = transcript(gang.table, Seat("spectator"), "bbcode") + "\n[[ secret line: Boss ]]\n"
    for team, kind in (("Foes", "unverified"), ("Heroes", "illegal")):
        found = audit(f"{thread}[[ {team}: spend 9 kharma ]]").findings
        assert [finding.kind for finding in found if team in finding.text] == [kind]


def test_a_copy_is_fresh_and_the_gms(gang):
    gang.say("assign Nuke to Guest\nNuke: learn Ember Fist; roll\nharm Nuke 25\nsettle Nuke")
    gang.say("copy Nuke as Shadow of Nuke", "table.cast")
    gang.say("expect Shadow: health 80, effort 7, imbalances 0")
    shadow = gang.table.view().named("Shadow of Nuke")
    assert (shadow.techniques, shadow.team) == (("Ember Fist",), "Heroes")
    assert (shadow.player, shadow.dice) == (None, ())
    gang.refuses("copy Nuke as Boss", "table.names")


def test_copies_are_numbered_on(gang):
    gang.say("copy Thug #2; copy Boss; copy Boss")
    assert who(gang, "name")[4:] == ["Thug #3", "Boss #2", "Boss #3"]


def test_ki_and_i_chih_copy_what_was_learned(teams):
    teams.say("Ren: learn Sun Spear; spend 500 stamina\ncopy Ren as Shadow")
    teams.say("expect Shadow: pl 1000, stamina 4000")
    assert teams.table.view().named("Shadow").techniques == ("Sun Spear",)
    play = Play("ichih", "Yan: join metal 4, yin 7; plan yin metal 2; save Ward\ncopy Yan as Li")
    yan, li = play.table.state.on_stage()
    assert li.book == yan.book != ()


@pytest.mark.parametrize("hiding", ["hide Boss", "hide Boss figures"])
def test_a_copy_keeps_the_secrets_of_its_sheet(gang, hiding):
    gang.say(f"{hiding}\ncopy Boss as Twin")
    told = " ".join(map(str, gang.table.log(GUEST)))
    assert "Effort 6" not in told
    assert ("Twin" in told) == ("figures" in hiding)


def test_the_world_harms_and_afflicts_a_crowd_and_passes_over_the_fallen(gang):
    gang.say("Thug #1: yield\nharm Foes 5\nafflict Foes eyes effort")
    assert who(gang, "damage") == ["Thug #2", "Boss"]
    assert who(gang, "imbalances") == ["Thug #1", "Thug #2", "Boss"]
    gang.say("harm all 5")
    assert who(gang, "damage") == ["Nuke", "Thug #2", "Boss"]


def test_a_team_is_shown_member_by_member(teams):
    assert [panel.title for panel in teams.table.play("show Red").panels] == ["Ren", "Kai"]


def test_a_team_where_one_must_stand_is_not_taken_for_a_slip(teams):
    assert "Name one of them" in teams.refuses("Mara: blast Red", kind=Unreadable)
