"""One move of a tiny match-3 engine that logs for Popcade. Its gravity has a bug."""

import json

board = [list(row) for row in ("GBG", "RGB", "RBG", "BRB")]
CELLS = [(row, column) for row in range(4) for column in range(3)]


def log(**line: object) -> None:
    print(json.dumps(line))


def log_board() -> None:
    log(record="board", grids={"board": ["".join(row) for row in board]})


def exchange(a: tuple[int, int], b: tuple[int, int]) -> None:
    board[a[0]][a[1]], board[b[0]][b[1]] = board[b[0]][b[1]], board[a[0]][a[1]]


def swap(a: tuple[int, int], b: tuple[int, int]) -> None:
    exchange(a, b)
    log(event="swap", trips=[{"from": a, "to": b}, {"from": b, "to": a}])


def pop() -> None:
    matched = set()
    for row, column in CELLS:
        for down, right in ((0, 1), (1, 0)):
            line = [(row + step * down, column + step * right) for step in range(3)]
            if line[2] in CELLS and len({board[r][c] for r, c in line}) == 1:
                matched.update(line)
    for row, column in matched:
        board[row][column] = "."
    log(event="pop", cells=sorted(matched))


def fall() -> None:
    # The bug: one pass from the bottom lets each gem fall one row, however deep the gap.
    for row, column in reversed(CELLS[:-3]):
        if board[row][column] != "." and board[row + 1][column] == ".":
            exchange((row, column), (row + 1, column))
            log(event="fall", cells=[(row, column)], by=(1, 0))


legend = {"grids": [{"name": "board", "rows": 4, "columns": 3}], "pieces": ["red", "green", "blue"]}
log(record="game", name="gems", laws=["order", "compaction", "lines"], legend=legend)
log_board()
log(record="move")
swap((3, 1), (3, 0))
pop()
fall()
log_board()
log(record="end")
