#!/usr/bin/env python3
"""One build's bot against another's at equal processor time, with the seats rotated. Needs Linux.

    duel.py PATH/TO/houserules PATH/TO/ANOTHER/houserules 50 "strategio-quick --set players=2"

The other build gets so many simulations a move, and every seat but one. Ours is resized after each game, so that a
move of either costs the same. Both builds follow the same game, and each seat's bot knows only that seat's view.
"""

import sys
from pathlib import Path

from drive import Repl
from matches import command_line, play_match, points

LONGEST = 3000
SIZING_GAMES = 2
# With fewer simulations a bot would do without what it has learned.
LEAST_SIMULATIONS = 10


class Duel:
    def __init__(self, ours, theirs, variant, simulations):
        self.ours, self.theirs, self.variant = ours, theirs, variant
        self.their_budget = simulations
        self.our_budget = float(simulations)
        self.ratios = []

    def play(self, seed, resizing=0.3):
        for repl in self.ours, self.theirs:
            repl.do(f"play {self.variant} --seed {seed}")
            repl.do("as referee")
            repl.thought, repl.hints = 0.0, 0
        seats = self.ours.state()["seats"]
        seat = seats[seed % len(seats)]
        while not (state := self.ours.state())["result"] and self.ours.hints + self.theirs.hints < LONGEST:
            if state["to_move"] == seat:
                move = self.ours.hint(max(self.our_budget, LEAST_SIMULATIONS))
            else:
                move = self.theirs.hint(self.their_budget)
            self.ours.do(move)
            self.theirs.do(move)
        self.ratios.append((self.ours.thought / self.ours.hints) / (self.theirs.thought / self.theirs.hints))
        self.our_budget /= self.ratios[-1] ** resizing
        return points(state, seat)


def main():
    parser = command_line(__doc__, target=0.7)
    parser.add_argument("other", help="the path of the other build")
    parser.add_argument("simulations", type=int, help="the other build's budget")
    parser.add_argument("variant", help="with its flags")
    options = parser.parse_args()
    words = options.variant.split()
    variant = " ".join(str(Path(word).resolve()) if word.endswith((".lua", ".toml")) else word for word in words)
    with Repl(options.binary) as ours, Repl(options.other) as theirs:
        duel = Duel(ours, theirs, variant, options.simulations)
        # Both bots learn the game in the first of these, so its times say nothing.
        duel.play(seed=0, resizing=0)
        for seed in range(SIZING_GAMES):
            duel.play(seed, resizing=1)
        duel.ratios.clear()
        share, summary = play_match(duel.play, options)
    ratio = sum(duel.ratios) / len(duel.ratios)
    print(f"{options.variant}: {summary}, with about {duel.our_budget:.0f} simulations, in {ratio:.2f} of the time")
    return int(share < options.target)


if __name__ == "__main__":
    sys.exit(main())
