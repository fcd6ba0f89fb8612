#!/usr/bin/env python3
"""Random games of chess and its house rules, beside python-chess. It stops at the first difference.

    pip install chess
    chess_variants.py PATH/TO/houserules [GAMES [NAME…]]

At every move it compares the legal moves and the result, and types the move in algebraic notation. At the end it
compares the exported PGN. Chess here is drawn as soon as python-chess would let the seat to move claim a draw.
"""

import random
import sys
from itertools import zip_longest
from pathlib import Path

import chess
import chess.pgn
import chess.variant
from drive import compare_games

BOARDS = {
    "chess": chess.Board,
    "three-check": chess.variant.ThreeCheckBoard,
    "atomic": chess.variant.AtomicBoard,
    "king-of-the-hill": chess.variant.KingOfTheHillBoard,
    "crazyhouse": chess.variant.CrazyhouseBoard,
    "chess960": None,
}
MOST_MOVES = 600
WINNERS = {"1-0": ["white"], "0-1": ["black"], "1/2-1/2": []}


def start(repl, name, dice):
    if name == "chess960":
        number = dice.randrange(960)
        repl.do(f"play chess --with chess960 --set arrangement={number}")
        return chess.Board.from_chess960_pos(number)
    repl.do("play chess" if name == "chess" else f"play chess --with {name}")
    return BOARDS[name]()


def canonical(move):
    to = chess.square_name(move.to_square)
    if move.drop:
        return f"drop {chess.piece_name(move.drop)} {to}"
    promotion = f" {chess.piece_name(move.promotion)}" if move.promotion else ""
    return f"move {chess.square_name(move.from_square)} {to}{promotion}"


def ending(board):
    """The result and its sort, or None while the game goes on."""
    outcome = board.outcome()
    if outcome:
        return outcome.result(), outcome.termination.name.lower()
    if board.is_repetition(3):
        return "1/2-1/2", "repetition"
    if board.is_fifty_moves() and not isinstance(board, chess.variant.CrazyhouseBoard):
        return "1/2-1/2", "fifty_moves"
    return None


def choose(board, dice, taste):
    """Plain random play seldom castles, takes en passant or repeats itself, so each game has a taste for one."""
    moves = list(board.legal_moves)
    if taste == "repeat" and len(board.move_stack) > 1:
        earlier = board.move_stack[-2]
        liked = [move for move in moves if move == chess.Move(earlier.to_square, earlier.from_square)]
    elif taste == "castle":
        keeps_rights = [move for move in moves if board.piece_type_at(move.from_square) not in (chess.KING, chess.ROOK)]
        liked = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)] or keeps_rights
    elif taste == "spare kings":
        liked = [move for move in moves if not leads_to_win(board, move)]
    else:
        liked = []
    chance = {"repeat": 0.4, "castle": 0.9, "spare kings": 1}.get(taste, 0)
    return dice.choice(liked if liked and dice.random() < chance else moves)


def leads_to_win(board, move):
    board.push(move)
    is_over = board.is_variant_end()
    board.pop()
    return is_over


def insist(what, ours, theirs, board):
    if ours != theirs:
        line = board.root().variation_san(board.move_stack)
        sys.exit(f"{what} differ at {board.fen()}\nours: {ours}\ntheirs: {theirs}\nfrom {board.root().fen()}\n{line}")


def compare_pgn(repl, board, spellings):
    path = Path(repl.folder.name) / "game.pgn"
    path.unlink(missing_ok=True)
    repl.do("export game.pgn")
    words = path.read_text().split("\n\n")[1].split()
    for ours, theirs in zip_longest((word for word in words[:-1] if not word.endswith(".")), spellings):
        insist("spellings", ours, theirs, board)
    with path.open() as file:
        insist("exported games", chess.pgn.read_game(file).end().board().fen(), board.fen(), board)


def play(repl, name, seed, tally):
    dice = random.Random(seed)
    board = start(repl, name, dice)
    taste = dice.choice(["none", "repeat", "castle", "spare kings"])
    spellings = []
    while not ending(board) and len(spellings) < MOST_MOVES:
        ours = set(repl.do("moves")["moves"])
        theirs = {canonical(move) for move in board.legal_moves}
        insist("legal moves", ours - theirs, theirs - ours, board)
        move = choose(board, dice, taste)
        tally.update(moves=1, castlings=board.is_castling(move), en_passant=board.is_en_passant(move))
        spelling = board.san(move)
        insist("readings", repl.do(spelling)["move"], canonical(move), board)
        # The PGN standard leaves drops out. Lichess writes a pawn's with its letter, and so do we.
        spellings.append("P" + spelling if spelling.startswith("@") else spelling)
        board.push(move)
    result, sort = ending(board) or (None, "unfinished")
    our_result = repl.do("show")["state"]["result"]
    insist("results", our_result and our_result["winners"], WINNERS.get(result), board)
    compare_pgn(repl, board, spellings)
    tally[sort] += 1


if __name__ == "__main__":
    compare_games(__doc__, BOARDS, play)
