#!/usr/bin/env python3
"""The `search` bot against OpenSpiel's MCTS at equal thinking time, with seats alternated. Needs Linux.

    pip install open-spiel==2.0.2
    strength.py PATH/TO/houserules [GAMES [NAME…]]

OpenSpiel gets 1000 simulations a move. Ours is resized after every game so that the two have used the same CPU time.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

import pyspiel
from drive import Repl

SIMULATIONS = 1000
TARGET = 0.75
SIZING_GAMES = 4
PROMOTIONS = {"": "", "q": " queen", "r": " rook", "b": " bishop", "n": " knight"}


def spell_connect_four(state, action):
    return f"drop {'abcdefg'[action]}"


def spell_breakthrough(state, action):
    word = state.action_to_string(action)
    return f"move {word[:2]} {word[2:4]}"


def spell_placement(state, action):
    word = state.action_to_string(action)
    return word if word == "pass" else f"place {word}"


def spell_chess(state, action):
    board = state.board()
    word = pyspiel.chess.action_to_move(action, board).to_lan(False, board)
    return f"move {word[:2]} {word[2:4]}{PROMOTIONS[word[4:]]}"


def spell_draughts(state, action):
    word = state.action_to_string(action)
    is_jump = abs(int(word[1]) - int(word[3])) == 2
    return f"{'jump' if is_jump else 'move'} {word[:2]} {word[2:]}"


def spell_go(state, action):
    row, column = divmod(action, 9)
    return "pass" if row == 9 else f"place {'abcdefghj'[column]}{row + 1}"


@dataclass
class Game:
    theirs: str
    spell: Callable
    flags: str = ""  # they make our rules the same as OpenSpiel's


GAMES = {
    "connect-four": Game("connect_four", spell_connect_four),
    "breakthrough": Game("breakthrough", spell_breakthrough),
    "othello": Game("othello", spell_placement),
    "chess": Game("chess", spell_chess),
    "draughts": Game("checkers", spell_draughts, "--set quiet=40"),
    "go": Game("go(board_size=9)", spell_go, "--set longest=162"),
    "hex": Game("hex", spell_placement, "--set swap=false"),
}


def legal_moves(state, spell):
    """Each move as we spell it, with OpenSpiel's actions for it. OpenSpiel takes a chain of jumps one at a time."""
    found = {}
    for action in state.legal_actions():
        move = spell(state, action)
        if move.startswith("jump") and (after := state.child(action)).current_player() == state.current_player():
            for rest, actions in legal_moves(after, spell).items():
                found[f"{move} {rest.split(maxsplit=2)[2]}"] = (action, *actions)
        else:
            found[move] = (action,)
    return found


def is_drawn_by(state, actions):
    """OpenSpiel's Go lets a board be repeated, and calls that a draw. Ours refuses the move."""
    after = state.child(actions[0])
    return after.is_terminal() and after.returns() == [0, 0]


def rivals_move(rival, state, legal):
    state, actions = state.clone(), ()
    moves = {actions: move for move, actions in legal.items()}
    while actions not in moves:
        actions += (rival.step(state),)
        state.apply_action(actions[-1])
    return moves[actions]


def play(repl, name, seed, budget):
    """Our score in one game, and each side's thinking time. Both engines must agree on every legal move."""
    game = pyspiel.load_game(GAMES[name].theirs)
    rival = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, SIMULATIONS, 500, True, seed, False)
    state, repl.thought, theirs = game.new_initial_state(), 0.0, 0.0
    seat = seed % 2
    repl.do(f"play {name} {GAMES[name].flags} --seed {seed}")
    while not state.is_terminal():
        legal, ours = legal_moves(state, GAMES[name].spell), set(repl.do("moves")["moves"])
        repeats = {move for move in legal.keys() - ours if name == "go" and is_drawn_by(state, legal[move])}
        if ours | repeats != legal.keys():
            sys.exit(f"{name}: the legal moves differ by {ours ^ legal.keys()} in\n{state}")
        if state.current_player() == seat:
            move = repl.hint(budget)
        else:
            start = time.process_time()
            move = rivals_move(rival, state, legal)
            theirs += time.process_time() - start
        if move not in repeats:
            repl.do(move)
        for action in legal[move]:
            state.apply_action(action)
        if not state.is_terminal() and repl.do("show")["state"]["result"]:
            return 0.5, repl.thought, theirs  # a third repetition in draughts, which OpenSpiel plays on from
    return (state.returns()[seat] + 1) / 2, repl.thought, theirs


def match(repl, name, games):
    """Our share of the points, and our time over theirs. The first games only size the budget."""
    budget, counted = float(SIMULATIONS), []
    for seed in range(SIZING_GAMES + games):
        score, ours, theirs = play(repl, name, seed, budget)
        if seed < SIZING_GAMES:
            budget *= theirs / ours
        else:
            budget *= (theirs / ours) ** 0.3
            counted.append((score, ours, theirs))
    score, ours, theirs = map(sum, zip(*counted))
    share, ratio = score / games, ours / theirs
    print(f"{name:13} {share:4.0%} with about {budget:.0f} simulations, in {ratio:.2f} of OpenSpiel's time", flush=True)
    return share, ratio


def main():
    games = int(sys.argv[2]) if len(sys.argv) > 2 else 100
    with Repl(sys.argv[1]) as repl:
        results = {name: match(repl, name, games) for name in sys.argv[3:] or GAMES}
    print(", ".join(f"{name} {share:.0%}" for name, (share, _) in results.items()), f"of {games} games each")
    return int(any(share < TARGET or ratio > 1.15 for share, ratio in results.values()))


if __name__ == "__main__":
    sys.exit(main())
