from tests.machine import run_machine

ZHAO = "Zhao: join tanuki, metal 4, earth 3, fire 1, per 4, dex 4, yin 7, yang 4, yugen 40, wp 3"
MEI = "Mei: join wood 2, fire 2, earth 2, metal 2, water 2, yin 9, yang 9, yugen 9"
SETUPS = [
    f"{ZHAO}\n{MEI}\nZhao: plan yang raise dex 1, continuance 1; save Quick; cast on Mei",
    f"{ZHAO}\n{MEI}\nZhao: plan yin fire 3, metal 3, earth 3; ritual\nMei: plan yin wood 1, fire 1",
    f"rule tens reroll\n{MEI}\nOtto: join\nMei: plan yin lower per 2; save Dull; ritual on Otto",
]
LINES = [
    "{a}: plan yin fire {n}, earth 1, using fire",
    "{a}: plan yang raise int {n}, raise dex 1, continuance {n}",
    "{a}: plan yin fire and metal {n}, lower wits 1, harm 2",
    "{a}: plan yang metal 1; cast on {b} bonus {n}; roll",
    "{a}: ritual on {b} penalty {n}; roll until done",
    "{a}: cast Quick willpower easier {n}",
    "{a}: roll 10 1 7",
    "{a}: save Ward {n}",
    "{a}: fortune metal offering; fortune wani",
    "{a}: advise",
    "{a}: odds",
    "{a}: dismiss {n}",
    "dismiss {a} Quick by {b}",
    "{a}: plan yang raise honesty {n}, wisdom 1; rewrite Quick",
    "{a}: rename spell Quick to Dull",
    "{a}: ritual Measure of a Man on {b}",
    "{a}: test dex, ability {n}",
    "spell Ward: yin lower faith {n}",
    "answer {a} So it is.",
    "whisper {a} So it seems.",
    "all: roll",
    "all: wear red, white",
    "gain all {n} yugen",
    "set {a}: gathered {n}",
    "set {a}: di tan {n}",
    "set {a}: intelligence {n}",
    "set {a}: yang {n}",
    "modifier continuance: {n} a while",
    "preset anniversary",
    "rule ritual-rolls {n}",
    "rule fortune-cap {n}",
    "rule least-wu-tan {n}",
    "rule raising-is-yang off",
    "rule difficulty opposite-chi",
    "Yuki: join fire {n}, yugen {n}",
]


def test_random_play_keeps_every_promise():
    run_machine("ichih", SETUPS, LINES)
