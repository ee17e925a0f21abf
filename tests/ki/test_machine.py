from tests.machine import run_machine

ALL = (
    "Sun Spear, Rust Palm, Swallow Step, Leaden Air, Spring Rain, Shared Breath, Hungry Tide, "
    "Furnace Heart, Cold Ember, Quiet Pond, Iron Skin, Wither"
)
TECHNIQUES = """technique Iron Skin: kind raise, figure durability, power 40%, posts 2
technique Wither: kind lower, figure pl, power 90%, posts 2
"""
PARTS = (
    "Thunder Ring, Cinder Kiss, Autumn Touch, Last Sunrise, Temple Bell, Heron's Eye, Noon Flash, "
    "Paper Tiger, Even Breath, Iron Wind"
)
SETUPS = [
    f"preset contest\nrule post-limit 4\nRen: join pl 900; learn {PARTS}\n"
    f"Mara: join pl 777.7; learn {PARTS}\nKai: join pl 60\nfight",
    "Ren: join pl 1500\nMara: join pl 2k\nfight",
    f"{TECHNIQUES}Ren: join pl 90; learn {ALL}\nMara: join pl 777.7; learn {ALL}\nfight",
    f"{TECHNIQUES}Ren: join pl 900, team Red; learn {ALL}\nMara: join pl 800, team Red\n"
    "Kai: join pl 3k\nOtto: join pl 100\nfight",
    "Ren: join pl 9\nMara: join pl 20\nKai: join pl 30\nOtto: join pl 5\nfight Ren, Mara\nfight "
    "Kai, Otto",
]
LINES = [
    *("{a}: release {b}; take", "{a}: use Paper Tiger", "{a}: end Paper Tiger", "preset contest"),
    *("{a}: challenge {b}", "{a}: accept", "{a}: decline"),
    *("rule paused-release free", "rule durability {n}%", "rule post-limit 1"),
    *(
        "{a}: blast {b} {n}",
        "{a}: take; punch {b} {n}%; kick {b}",
        "{a}: block {n}",
        "{a}: graze {n}",
    ),
    *("{a}: take; charge; release {b}", "{a}: drop; dodge; pass", "{a}: aura {b}; take"),
    *("{a}: lower to {n}%; recharge", "{a}: recharge {n}%; punch {b}", "{a}: collide {n}"),
    *("{a}: use Wither {b}", "{a}: spend {n} stamina", "gain all {n} stamina", "all: pass"),
    *(
        "set {a}: durability {n}",
        "set {a}: stamina {n}",
        "set {a}: pl {n}",
        "set {a}: normal pl {n}",
    ),
    *(
        "order {a}, {b}",
        "skip {a}",
        "add {a} with {b}",
        "fight {a}, {b}",
        "{a}: team Red",
        "standings",
    ),
    *(
        "rule dodging rolled",
        "preset tournament",
        "rule turn-order free",
        "rule wounds-carry-over on",
    ),
    *(
        "rule empty-stamina winded",
        "rule second-charge never",
        "Yuki: join pl {n}",
        "{a}: advance pl {n}",
    ),
]


def test_random_play_keeps_every_promise():
    run_machine("ki", SETUPS, LINES)
