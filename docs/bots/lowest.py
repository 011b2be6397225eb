"""A bot for every game. In Puyo it keeps its field low; elsewhere it takes the first move."""

import json
import sys


def height(field: list[str], move: str) -> int:
    """The puyos in the column of a placement's axis."""
    return sum(row[int(move[0]) - 1] != "." for row in field)


for line in sys.stdin.buffer:
    question = json.loads(line)
    view, moves = question["view"], question["legal_moves"]
    field = view.get("own", view).get("field")
    move = min(moves, key=lambda move: height(field, move)) if field else moves[0]
    print(json.dumps({"turn": question["turn"], "move": move}), flush=True)
