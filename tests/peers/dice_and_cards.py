#!/usr/bin/env python3
"""Random games of backgammon and hearts, beside OpenSpiel. It stops at the first difference.

    pip install open-spiel
    dice_and_cards.py PATH/TO/houserules [GAMES [NAME…]]

OpenSpiel is given the dice and the deals that we make. In hearts the legal cards are compared at every move. In
backgammon OpenSpiel plays two steps as one move, so what is compared is every position in which a turn can end.
"""

import random
import re
import sys

import pyspiel
from drive import compare_games


def insist(what, ours, theirs, state):
    if ours != theirs:
        sys.exit(f"{what} differ in\n{state}\nours: {ours}\ntheirs: {theirs}")


def apply_chance(state, is_wanted):
    (action,) = (action for action, _ in state.chance_outcomes() if is_wanted(state.action_to_string(action)))
    state.apply_action(action)


# Backgammon. A position is the sorted (seat, point) of each checker that is not borne off.

CHECKER_SEATS = ["black", "white"]  # OpenSpiel's x and o


def our_position(shown):
    return tuple(sorted((piece["owner"], piece["at"]) for piece in shown["pieces"]))


def their_position(state):
    bar = re.search("Bar:(.*)", str(state))[1]
    checkers = []
    for player, seat in enumerate(CHECKER_SEATS):
        checkers += [(seat, "bar")] * bar.count("xo"[player])
        for index in range(24):
            checkers += [(seat, str(index + 1))] * state.board(player, index)
    return tuple(sorted(checkers))


def their_turns(state):
    """Each position in which the turn can end, with the state that has it."""
    if state.is_chance_node() or state.is_terminal():
        return {their_position(state): state}
    ends = {}
    for action in state.legal_actions():
        ends.update(their_turns(state.child(action)))
    return ends


def has_ended_turn(answer, shown):
    return shown["result"] is not None or bool(rolls_in(answer["events"]))


def our_turns(repl, steps, visited):
    """Each position in which the turn can end, with some steps that lead there."""
    ends = {}
    for step in repl.do("moves")["moves"]:
        answer = repl.do(step)
        shown = repl.do("show")["state"]
        stage = (our_position(shown), str(shown["vars"]["dice"]))
        if has_ended_turn(answer, shown):
            ends[our_position(shown)] = steps + [step]
        elif stage not in visited:
            visited.add(stage)
            ends.update(our_turns(repl, steps + [step], visited))
        repl.do("undo")
    return ends


def rolls_in(events):
    found = (re.fullmatch(r"\w+ rolls (\d) and (\d)", event) for event in events)
    return ["".join(sorted(roll.groups())) for roll in found if roll]


def begin_backgammon(repl, seed):
    repl.do(f"play backgammon --seed {seed}")
    shown = repl.do("show")["state"]
    state = pyspiel.load_game("backgammon", {"max_player_turns": 100000}).new_initial_state()
    low, high = sorted(shown["vars"]["dice"])
    start = f"X starts, (roll: {low}{high})" if shown["to_move"] == "black" else f"O starts, (roll: {high}{low})"
    apply_chance(state, lambda name: name.endswith(start))
    return state


def follow_rolls(state, rolls, tally):
    """We pass at once for a seat that cannot move, so every roll but the last must have been such a one."""
    for number, roll in enumerate(rolls, 1):
        apply_chance(state, lambda name: name.endswith(f"(roll: {roll})"))
        if number < len(rolls):
            ends = their_turns(state)
            insist("passes", [their_position(state)], list(ends), state)
            (state,) = ends.values()
            tally["passes"] += 1
    return state


def play_backgammon(repl, seed, tally):
    dice = random.Random(seed)
    state = begin_backgammon(repl, seed)
    while not state.is_terminal():
        insist("movers", repl.do("show")["state"]["to_move"], CHECKER_SEATS[state.current_player()], state)
        ours, theirs = our_turns(repl, [], set()), their_turns(state)
        insist("positions", ours.keys() - theirs.keys(), theirs.keys() - ours.keys(), state)
        tally.update(turns=1, positions=len(ours))
        chosen = dice.choice(sorted(ours))
        answers = [repl.do(step) for step in ours[chosen]]
        state = follow_rolls(theirs[chosen], rolls_in(answers[-1]["events"]), tally)
    winners = [seat for seat, reward in zip(CHECKER_SEATS, state.returns()) if reward > 0]
    insist("results", repl.do("show")["state"]["result"]["winners"], winners, state)


# Hearts.

HAND_SEATS = ["north", "east", "south", "west"]


def their_card(card):
    return card.upper().replace("10", "T")


def begin_hearts(repl, seed):
    way = ["left", "across", "right"][seed % 3]
    repl.do(f"play hearts --seed {seed} --set passing={way}")
    repl.do("as referee")
    piles = repl.do("show")["state"]["piles"]
    state = pyspiel.load_game("hearts").new_initial_state()
    apply_chance(state, lambda name: name.lower() == way)
    for cards in zip(*(piles[f"{seat}.hand"] for seat in HAND_SEATS)):
        for card in cards:
            apply_chance(state, lambda name: name == their_card(card))
    return state


def choose_card(moves, state, dice, is_greedy):
    """Random play seldom shoots the moon, so in some games north plays high and the others play low."""
    if not is_greedy:
        return dice.choice(sorted(moves))
    is_passing = any(move.startswith("pass") for move in moves.values())
    plays_high = (state.current_player() == 0) != is_passing
    return (max if plays_high else min)(moves, key=lambda card: "23456789TJQKA".index(card[0]))


def play_hearts(repl, seed, tally):
    dice = random.Random(seed)
    state = begin_hearts(repl, seed)
    while not state.is_terminal():
        insist("movers", repl.do("show")["state"]["to_move"], HAND_SEATS[state.current_player()], state)
        ours = {their_card(move.split()[1]): move for move in repl.do("moves")["moves"]}
        theirs = {state.action_to_string(action): action for action in state.legal_actions()}
        insist("legal cards", set(ours), set(theirs), state)
        card = choose_card(ours, state, dice, is_greedy=seed % 4 == 0)
        repl.do(ours[card])
        state.apply_action(theirs[card])
        tally["moves"] += 1
    shown = repl.do("show")["state"]
    points = [26 - round(reward) for reward in state.returns()]
    insist("points", [shown["vars"][f"{seat}.points"] for seat in HAND_SEATS], points, state)
    winners = [seat for seat, own in zip(HAND_SEATS, points) if own == min(points)]
    insist("results", shown["result"]["winners"], winners, state)
    tally["moons"] += sum(points) > 26


GAMES = {"backgammon": play_backgammon, "hearts": play_hearts}


def play(repl, name, seed, tally):
    GAMES[name](repl, seed, tally)


if __name__ == "__main__":
    compare_games(__doc__, GAMES, play)
