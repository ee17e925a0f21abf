from tests.machine import run_machine

CAST = """Nuke: join degree 2, effort 9, focus 2, chakra 2, pool 9, recovery 6, boxes 8, aura 5
Nuke: learn Ember Fist, Willow Bends, Honeyed Barb, Warm Spring Palm; wield Hooked Spear
Sage: join effort 30, focus 3, chakra 3, pool 9, boxes 9, mastery spirit, curse Leaden Shadow
Sage: learn Still Lake Mind, Knitting Breath; advance training mouth, training deadly
"""
WOUNDS = """afflict Nuke left leg focus rank 2; afflict Nuke right leg chakra rank 3
afflict Nuke fear effort about fire; afflict Nuke fear focus about the dark
afflict Nuke torso effort deadly; afflict Sage fear effort; afflict Nuke hiccups focus
"""
FIGHT = "scene action; round; initiative\nall: roll\n"
SETUPS = [
    f"{CAST}{WOUNDS}all: roll; gain 3 kharma",
    f"{CAST}{FIGHT}Sage: attack Nuke best penalty 2",
    f"{CAST}{WOUNDS}{FIGHT}add 2 Soldier\nharm Sage 25",
    f"{CAST}{WOUNDS}Farmer: join degree 0, effort 1\nscene action; round",
]
LINES = [
    *("{a}: attack {b} best", "{a}: attack {b} best left arm focus deadly", "{a}: defend; absorb"),
    *("{a}: sway {b} best guilt chakra", "{a}: curse {b} best hiccups", "{a}: roll; hold {n}"),
    *("{a}: absorb health {n}", "{a}: wound {b} eyes effort", "{a}: choose all mechanical; roll"),
    *("{a}: transfer {b} torso to head focus with best", "{a}: heal torso kharma {n}"),
    *("harm {a} {n}", "afflict {a} right arm chakra rank {n} deadly", "cure {a} torso", "settle"),
    *("round", "initiative", "scene action", "scene montage", "rest all {n}", "auto {a}"),
    *("set {a}: focus {n}", "set {a}: health {n}", "set {a}: state dead", "set {a}: degree {n}"),
    *("set {a}: torso rank {n}", "{a}: advance boxes {n}, chakra {n}", "{a}: spend {n} prana"),
    *("rule focus-ranks {n}", "rule box {n}", "rule heal-cost {n}", "rule aggravate any"),
    *("{a}: sway {b} best fear effort about fire", "all: defend; absorb", "remove vanquished"),
    *("copy {a} as Echo", "Foes: roll", "settle Foes", "{a}: choose fear about fire mechanical"),
    *("rule lone-unarmed {n}", "Yuki: join effort {n}, auto", "add Bandit hidden", "{a}: odds"),
]


def test_random_play_keeps_every_promise():
    run_machine("lone-wolf", SETUPS, LINES)
