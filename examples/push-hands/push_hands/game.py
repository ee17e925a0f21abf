"""Push hands, as the engine sees it."""

from collections.abc import Iterator

from dantian.kit import Bar, Board, Fact, Game, Offer, Part, View, stored
from push_hands import pushing
from push_hands.pushing import Player, Rules


class PushHands(Game[Player, Board, Rules]):
    name = "push-hands"
    title = "Push hands"
    summary = "Keep your footing, and take theirs."
    sheet, board, house_rules = Player, Board, Rules
    topics = (pushing,)
    fields = (stored("footing", spendable=True), stored("root"))
    first_steps = (
        ("Bring in a player.", "Ren: join root 2"),
        ("Now a rival.", "Mara: join root 3"),
        ("Push.", "Ren: push Mara"),
    )

    def offers(self, view: View[Player, Board, Rules], sheet: Player | None) -> Iterator[Offer]:
        for other in view.state.on_stage():
            if sheet and other.id != sheet.id:
                yield Offer(pushing.Push(target=other.name), label=f"push {other.name}")

    def card(self, view: View[Player, Board, Rules], sheet: Player) -> Iterator[Part]:
        yield Bar("Footing", sheet.footing, view.state.rules.footing, "footing")
        yield Fact("Root", sheet.root, "root")


GAME = PushHands()
