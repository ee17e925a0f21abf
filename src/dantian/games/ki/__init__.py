"""Ki combat, from the ALTDBZ chat role-play."""
