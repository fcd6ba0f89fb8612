"""What the matches share: their command line, and a sequential test that ends one as soon as its outcome is clear."""

import argparse
import math
import sys

LEAST_GAMES = 40
# The test tells a score this far above the target from one this far below it, and errs once in 20 times.
INDIFFERENCE = 0.1
EVIDENCE = math.log(19)


def command_line(description, target):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", help="the path of houserules")
    parser.add_argument("--games", type=int, default=LEAST_GAMES, help="the most games to play")
    parser.add_argument("--target", type=float, default=target, help="the score to reach, from 0 to 1")
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    return parser


def is_settled(scores, target):
    """Wald's test, in which a draw is half a win."""
    high, low = min(target + INDIFFERENCE, 0.99), max(target - INDIFFERENCE, 0.01)
    points = sum(scores)
    evidence = points * math.log(high / low) + (len(scores) - points) * math.log((1 - high) / (1 - low))
    return len(scores) >= LEAST_GAMES and abs(evidence) > EVIDENCE


def play_match(play, options):
    """`play(seed)` gives our points in one game. This gives our share of them, and a summary."""
    scores = []
    while len(scores) < options.games and not is_settled(scores, options.target):
        scores.append(play(options.seed + len(scores)))
        print(f"{scores[-1]:g}", end=" ", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    share = sum(scores) / len(scores)
    won, lost = scores.count(1), scores.count(0)
    return share, f"{share:.0%} of {len(scores)} games ({won} won, {len(scores) - won - lost} drawn, {lost} lost)"


def points(state, seat):
    """A game that is drawn, or not finished, is half a point."""
    winners = (state["result"] or {}).get("winners")
    return float(seat in winners) if winners else 0.5
