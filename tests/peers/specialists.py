#!/usr/bin/env python3
"""The bot against programs that were written for one game, and whose strength people know. Needs Linux.

    apt-get install stockfish fairy-stockfish gnugo
    pip install chess bitbully
    specialists.py PATH/TO/houserules chess --elo 1500
    specialists.py PATH/TO/houserules chess --elo 1500 --rule three-check
    specialists.py PATH/TO/houserules go
    specialists.py PATH/TO/houserules connect-four --target 0.96

In Connect Four the rival is perfect, so the figure is the share of critical moves in which the bot keeps its result.
"""

import random
import shutil
import subprocess
import sys

from drive import Repl
from matches import command_line, play_match, points

LONGEST = 300
PROMOTIONS = {"queen": "q", "rook": "r", "bishop": "b", "knight": "n"}
# Our house rules, and what Fairy-Stockfish calls them.
RULES = {"three-check": "3check", "king-of-the-hill": "kingofthehill", "atomic": "atomic"}
GNU_GO = "--mode gtp --boardsize 9 --komi 7.5 --chinese-rules --positional-superko --capture-all-dead --level 1"
COLUMNS = "abcdefg"
RANDOM_OPENING = 4


def program(name):
    return shutil.which(name) or shutil.which(name, path="/usr/games") or sys.exit(f"{name} is not installed")


def play_chess(repl, seed, options):
    import chess.engine
    import chess.variant

    seat = ("white", "black")[seed % 2]
    board = chess.variant.find_variant(RULES.get(options.rule, "chess"))()
    repl.do(f"play chess --seed {seed}" + (f" --with {options.rule}" if options.rule else ""))
    with chess.engine.SimpleEngine.popen_uci(program("fairy-stockfish" if options.rule else "stockfish")) as rival:
        rival.configure({"UCI_LimitStrength": True, "UCI_Elo": options.elo})
        while not (state := repl.state())["result"] and board.ply() < LONGEST and not board.is_variant_end():
            if state["to_move"] == seat:
                source, target, *kinds = repl.hint(options.level).split()[1:]
                move = source + target + "".join(PROMOTIONS[kind] for kind in kinds)
            else:
                # A limit of nodes, so that the machine's load does not matter.
                move = rival.play(board, chess.engine.Limit(nodes=100_000)).move.uci()
            board.push_uci(move)
            repl.do(move)
    return points(state, seat)


def play_go(repl, seed, options):
    seat = ("black", "white")[seed % 2]
    repl.do(f"play go --set longest={LONGEST} --seed {seed}")
    command = [program("gnugo"), *GNU_GO.split(), "--seed", str(seed + 1)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rival:

        def tell(line):
            print(line, file=rival.stdin, flush=True)
            answer = rival.stdout.readline()
            rival.stdout.readline()
            return answer[1:].strip().lower() if answer.startswith("=") else sys.exit(f"{line}: {answer}")

        while not (state := repl.state())["result"]:
            if state["to_move"] == seat:
                move = repl.hint(options.level).split()[-1]
                tell(f"play {seat} {move}")
            elif (move := tell(f"genmove {state['to_move']}")) == "resign":
                return 1.0
            repl.do(move)
    return points(state, seat)


def keep_results(repl, options):
    """The bot plays both seats after a random opening. A move is critical if another would throw the result away."""
    import bitbully

    solver, kept, critical = bitbully.BitBully(), 0, 0
    for seed in range(options.seed, options.seed + options.games):
        dice, board, ply = random.Random(seed), bitbully.Board(), 0
        repl.do(f"play connect-four --seed {seed}")
        while not repl.state()["result"]:
            if ply < RANDOM_OPENING:
                column = dice.randrange(len(COLUMNS))
            else:
                column = COLUMNS.index(repl.hint(options.level).split()[1][0])
                results = {move: (value > 0) - (value < 0) for move, value in solver.score_all_moves(board).items()}
                if len(set(results.values())) > 1:
                    critical += 1
                    kept += results[column] == max(results.values())
            board.play(column)
            repl.do(f"drop {COLUMNS[column]}")
            ply += 1
    return kept / critical, f"keeps the result in {kept / critical:.1%} of {critical} critical moves"


def main():
    parser = command_line(__doc__, target=0.5)
    parser.add_argument("game", choices=["chess", "go", "connect-four"])
    parser.add_argument("--level", default="normal", help="what `hint` is given")
    parser.add_argument("--elo", type=int, default=1500, help="what Stockfish is held to")
    parser.add_argument("--rule", choices=RULES, help="a house rule for chess")
    options = parser.parse_args()
    with Repl(options.binary) as repl:
        if options.game == "connect-four":
            share, summary = keep_results(repl, options)
        else:
            play = play_chess if options.game == "chess" else play_go
            share, summary = play_match(lambda seed: play(repl, seed, options), options)
        print(f"{options.rule or options.game}: {summary}, at {repl.thought / repl.hints:.2f} CPU s a move")
    return int(share < options.target)


if __name__ == "__main__":
    sys.exit(main())
