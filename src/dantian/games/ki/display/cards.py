"""How fighters and bouts look."""

from collections.abc import Iterator

from dantian.games.ki.rules import answers, contests, figures, hiding, hits, technique_use
from dantian.games.ki.state import Effect, Fighter, KiView
from dantian.kit import Bar, Fact, Note, Panel, Part, counted, shown


def card(view: KiView, sheet: Fighter) -> Iterator[Part]:
    rules, level = view.state.rules, figures.pl(sheet)
    for pool in figures.POOLS:
        yield Bar(pool.title(), getattr(sheet, pool), figures.full(rules, sheet, pool), pool)
    yield Bar("Power", level, sheet.normal_pl, "pl")
    if charge := sheet.charge:
        cap = figures.charge_cap(rules, charge.technique, level)
        label = f"{'Paused' if charge.paused else 'Charging'} {charge.attack}"
        yield Bar(label, charge.amount, max(cap, charge.amount), "charge")
    if sheet.sensed is not None:
        yield Fact("Sensed PL", sheet.sensed, "sensed")
    yield Fact("Budget left" if sheet.post.used else "Budget", figures.left(rules, sheet), "budget")
    yield Fact("Speed", figures.speed(rules, sheet), "speed")
    if sheet.standing:
        yield Fact("Looks", hits.injury(rules, sheet), "durability")
    else:
        yield Fact("State", sheet.state, "state")
    if sheet.team:
        yield Fact("Team", sheet.team, "team")
    for effect in sheet.effects:
        yield Fact(effect.name, _in_force(effect), "effects")
    for attacker, attack, notation in _incoming(view, sheet):
        yield Note(f"Incoming: {attack} from {attacker}, {notation}", "incoming")


def _in_force(effect: Effect) -> str:
    amount = shown(effect.amount)
    does = {"barrier": f"barrier of {amount}", "burn": f"burns {amount} a post", "blind": "blinded"}
    notes = (
        does.get(effect.figure),
        effect.posts and f"{counted(effect.posts, 'post')} left",
        effect.upkeep and f"upkeep {shown(effect.upkeep)}",
    )
    return ", ".join(str(note) for note in notes if note) or "in force"


def _incoming(view: KiView, fighter: Fighter) -> list[tuple[str, str, str]]:
    return [
        (view.name(a.attacker), a.attack, view.text(hiding.notation(view.state, a, fighter)))
        for a in fighter.incoming
    ]


def details(view: KiView, sheet: Fighter) -> Iterator[Part]:
    rules = view.state.rules
    force = f"ready, force {shown(figures.aura_force(rules, sheet))}"
    yield Fact("Aura", force if sheet.auras < rules.aura_uses else "spent", "aura")
    yield Fact("A significant hit", figures.significant(rules, sheet), "pl")
    if (dodges := answers.dodges_left(rules, sheet)) is not None:
        yield Fact("Dodges left", dodges, "dodges")
    if sheet.techniques:
        yield Fact("Techniques", ", ".join(sheet.techniques), "techniques")
    for technique in technique_use.known_by(view.state, sheet):
        if (uses := technique_use.uses_left(sheet, technique)) is not None:
            yield Fact(technique.name, f"{counted(uses, 'use')} left", "used")
    yield Fact("Record", f"{sheet.wins} won, {sheet.losses} lost, {sheet.draws} drawn", "wins")


def scene(view: KiView) -> Iterator[Panel]:
    cast, rules = view.state.cast, view.state.rules
    for bout in view.state.board.bouts:
        turn = bout.waiting[0] if rules.turn_order == "fixed" else None
        stage = f"round {bout.round}" + (f" of {rules.post_limit}" if rules.post_limit else "")
        if contests.posts_left(rules, bout) == 0:
            turn, stage = None, "last answers"
        if names := [cast[i].name + " (to post)" * (i == turn) for i in bout.order if i in cast]:
            yield Panel(f"Bout {bout.number}", (Fact("Order", " → ".join(names)),), stage)


def picture(view: KiView, sheet: Fighter) -> dict[str, object]:
    """The head of the web's post composer."""
    left, whole = (read(view.state.rules, sheet) for read in (figures.left, figures.budget))
    return {"budget": Bar("Left in this post", left, whole), "incoming": _incoming(view, sheet)}
