"""A reader of Popcade replays, written from format.md with the standard library alone.

    python3 read_pop.py FILE

prints the lines of `popcade dump --json --boards FILE`, less the `text` of each move. It stops at
the first damage, has no engine to supply the events of inputs-only games, and trusts the file's
sizes: it is an example to read, not a service to expose.
"""

import json
import struct
import sys
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Json = dict[str, Any]
Piece = tuple[int, int]  # kind and number
Place = tuple[int, int]  # grid and index

MAGIC = b"\x89POP\r\n\x1a\n"
HEAD = struct.Struct("<4sBBIQQIIIII")
EFFECTS = ["enter", "leave", "change", "shift", "carry", "count", "mark"]
OUTCOMES = [None, "won", "lost", "finished", "stuck", "stalemate", "loser"]


class UnreadableError(Exception):
    """The file is damaged, too new or not a replay."""


def require(holds: bool, reason: str) -> None:
    if not holds:
        raise UnreadableError(reason)


def present(**fields: object) -> Json:
    return {key: value for key, value in fields.items() if value is not None}


class Stream:
    """Values, from the front of some bytes."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def is_spent(self) -> bool:
        return self.at == len(self.data)

    def take(self, count: int) -> bytes:
        self.at += count
        require(self.at <= len(self.data), "a stream is cut short")
        return self.data[self.at - count : self.at]

    def fixed(self, width: int) -> int:
        return int.from_bytes(self.take(width), "little")

    def u8(self) -> int:
        return self.fixed(1)

    def flag(self) -> bool:
        return self.u8() == 1

    def uint(self) -> int:
        first = self.u8()
        return first if first < 251 else self.fixed(2 << (first - 251))

    def signed(self) -> int:
        half, is_negative = divmod(self.uint(), 2)
        return -half - 1 if is_negative else half

    def blob(self) -> bytes:
        return self.take(self.uint())

    def text(self) -> str:
        return self.blob().decode()

    def maybe(self, read: Callable[[], T]) -> T | None:
        return read() if self.flag() else None

    def each(self, read: Callable[[], T]) -> list[T]:
        return [read() for _ in range(self.uint())]

    def choice(self, names: list[T]) -> T:
        code = self.u8()
        require(code < len(names), "the file is too new")
        return names[code]


class Grid:
    def __init__(self, body: Stream) -> None:
        self.name, self.lanes, self.depth = body.text(), body.uint(), body.uint()
        self.area = self.lanes * self.depth
        self.layout = body.choice(["columns", "rows"])
        self.panel, self.hidden = body.u8(), body.uint()
        self.visibility = body.choice(["everyone", "owner", "nobody"])
        self.holes = body.each(lambda: body.uint() * self.depth + body.uint())
        self.fixtures = body.each(lambda: (body.text(), body.uint() * self.depth + body.uint()))

    def cell(self, index: int) -> list[int]:
        """The row and column of a slot, from the top left."""
        lane, position = divmod(index, self.depth)
        return [self.depth - 1 - position, lane] if self.layout == "columns" else [lane, position]

    def rows(self) -> list[list[int]]:
        lanes = [range(lane * self.depth, (lane + 1) * self.depth) for lane in range(self.lanes)]
        if self.layout == "rows":
            return [list(lane) for lane in lanes]
        return [list(row) for row in zip(*lanes, strict=True)][::-1]

    def json(self) -> Json:
        return {
            "name": self.name,
            "rows": len(self.rows()),
            "columns": len(self.rows()[0]),
            "layout": self.layout,
            "panel": self.panel,
            "hidden": self.hidden,
            "visibility": self.visibility,
            "holes": [self.cell(index) for index in self.holes],
            "fixtures": [{"name": name, "cell": self.cell(at)} for name, at in self.fixtures],
        }


class Definition:
    def __init__(self, body: Stream) -> None:
        self.source = body.data
        self.game, self.rules_version = body.text(), body.uint()
        self.setup, self.laws = body.maybe(body.text), body.each(body.text)
        self.grids = body.each(lambda: Grid(body))
        self.pieces = body.each(lambda: self.read_piece(body))
        self.counters = body.each(
            lambda: present(name=body.text(), target=body.maybe(body.signed), quiet=body.flag())
        )
        self.verbs = body.each(lambda: self.read_verb(body))

    @staticmethod
    def read_piece(body: Stream) -> Json:
        part = ("lane", "position", "lanes", "depth")
        return present(
            name=body.text(),
            glyph=body.text(),
            color="#" + body.take(3).hex(),
            shape=body.text(),
            badge=body.maybe(body.text),
            part=body.maybe(lambda: {key: body.uint() for key in part}),
            unique=body.flag() or None,
        )

    def read_verb(self, body: Stream) -> tuple[int, Json]:
        name, effect, target = body.text(), body.choice(EFFECTS), body.u8()
        return target, present(
            name=name,
            effect=effect,
            grid=None if effect == "count" else self.grids[target].name,
            counter=self.counters[target]["name"] if effect == "count" else None,
            keeps_order=body.flag(),
            opens_wave=body.flag(),
        )

    def legend(self) -> Json:
        grids, verbs = [grid.json() for grid in self.grids], [verb for _, verb in self.verbs]
        return {"grids": grids, "pieces": self.pieces, "counters": self.counters, "verbs": verbs}

    def name(self, piece: Piece | None) -> str | None:
        if piece is None:
            return None
        kind, number = piece
        if kind > len(self.pieces):
            return f"#{kind}:{number}"
        return str(self.pieces[kind - 1]["name"]) + (f":{number}" if number else "")


class Table:
    """The pieces and counters, which only lawful events change."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.pieces: dict[Place, Piece] = {}
        self.counters = [0] * len(definition.counters)

    def restore(self, table: Stream) -> None:
        grids = enumerate(self.definition.grids)
        slots = {(g, at): (table.u8(), table.u8()) for g, grid in grids for at in range(grid.area)}
        self.pieces = {place: piece for place, piece in slots.items() if piece[0]}
        self.counters = [struct.unpack("<q", table.take(8))[0] for _ in self.counters]

    def replace(self, taken: list[Place], put: list[tuple[Place, Piece]]) -> None:
        """Takes some pieces and puts others, if all of that is lawful."""
        after, kinds = dict(self.pieces), self.definition.pieces
        if any(after.pop(place, None) is None for place in taken):
            return
        for place, piece in put:
            if place in after or place[1] in self.definition.grids[place[0]].holes:
                return
            after[place] = piece
        on_table = [kind for kind, _ in after.values()]
        for _, (kind, _) in put:
            if kind > len(kinds) or (kinds[kind - 1].get("unique") and on_table.count(kind) > 1):
                return
        self.pieces = after

    def carry(self, trips: list[tuple[Place, Place]], keeps_order: bool) -> None:
        if any(start not in self.pieces for start, _ in trips):
            return
        if keeps_order:
            starts, goes = sorted(self.pieces), dict(trips)
            ends = [goes.get(start, start) for start in starts]
            if ends != sorted(ends) or list(map(self.lane, starts)) != list(map(self.lane, ends)):
                return
        self.replace([start for start, _ in trips], [(to, self.pieces[at]) for at, to in trips])

    def lane(self, place: Place) -> tuple[int, int]:
        return place[0], place[1] // self.definition.grids[place[0]].depth

    def json(self) -> Json:
        legend = self.definition
        grids = {
            grid.name: [
                [legend.name(self.pieces.get((g, at))) for at in row] for row in grid.rows()
            ]
            for g, grid in enumerate(legend.grids)
        }
        names = (counter["name"] for counter in legend.counters)
        return {"grids": grids, "counters": dict(zip(names, self.counters, strict=True))}


@dataclass
class Streams:
    script: Stream
    records: Stream
    inputs: Stream
    places: Stream
    pieces: Stream


class Game:
    def __init__(self, number: int, legend: Definition, first_move: int, is_bare: bool) -> None:
        self.number, self.legend = number, legend
        self.next_move, self.inputs_only = first_move, is_bare
        self.table = Table(legend)
        self.full: set[Place] = set()

    def line(self, **fields: object) -> Json:
        move = self.next_move - 1 if self.next_move else None
        return present(game=self.number, move=move, **fields)

    def read_move(self, streams: Streams, has_input: bool) -> Iterator[Json]:
        self.next_move += 1
        seat, code = (streams.script.u8(), streams.inputs.uint()) if has_input else (None, None)
        yield self.line(record="move", seat=seat, code=code)
        if self.inputs_only:
            return
        while (code := streams.script.u8()) != 255:
            target, verb = self.legend.verbs[code]
            where = self.line(
                event=verb["name"], grid=verb.get("grid"), counter=verb.get("counter")
            )
            yield where | self.read_event(streams, target, verb)
        yield self.line(record="board", derived=True, **self.table.json())

    def read_event(self, streams: Streams, target: int, verb: Json) -> Json:
        effect, name = verb["effect"], self.legend.name
        if effect == "count":
            by = streams.script.signed()
            total = self.table.counters[target] + by
            self.table.counters[target] = max(-(2**63), min(2**63 - 1, total))
            return {"by": by}
        if effect == "carry":
            return self.read_carry(streams, target, verb["keeps_order"])
        form = streams.script.uint()
        places = [(target, index) for index in self.read_set(streams, form, target, effect)]
        line: Json = {"cells": [self.legend.grids[target].cell(index) for _, index in places]}
        if effect in ("enter", "change"):
            pieces = [self.read_piece(streams.pieces) for _ in places]
            line["pieces"] = [name(piece) for piece in pieces]
            put = list(zip(places, pieces, strict=True))
            self.table.replace(places if effect == "change" else [], put)
            self.full.update(places if effect == "enter" else [])
        elif effect == "leave":
            line["pieces"] = [name(self.table.pieces.get(place)) for place in places]
            self.table.replace(places, [])
            self.full.difference_update(places)
        elif effect == "shift":
            lanes, along = (streams.script.signed(), streams.script.signed()) if form else (0, -1)
            grid = self.legend.grids[target]
            line["by"] = [-along, lanes] if grid.layout == "columns" else [lanes, along]
            ends = [(target, index + lanes * grid.depth + along) for _, index in places]
            self.full = self.full.difference(places) | {e for e in ends if 0 <= e[1] < grid.area}
            stays_in_lane = all(0 <= index % grid.depth + along < grid.depth for _, index in places)
            if stays_in_lane and all(0 <= index < grid.area for _, index in ends):
                self.table.carry(list(zip(places, ends, strict=True)), verb["keeps_order"])
        return line

    @staticmethod
    def read_piece(pieces: Stream) -> Piece:
        kind = pieces.u8()
        return (kind, 0) if kind else (pieces.u8(), pieces.u8())

    def read_set(self, streams: Streams, form: int, grid: int, effect: str) -> list[int]:
        slots = self.guess(grid, effect) if form == 0 or (form > 1 and form % 2) else set()
        if form > 1:
            first = streams.places.uint()
            bits = streams.script.fixed((form - 2) // 2) << 1 | 1
            slots ^= {first + bit for bit in range(bits.bit_length()) if bits >> bit & 1}
        return sorted(slots)

    def guess(self, number: int, effect: str) -> set[int]:
        grid, guess = self.legend.grids[number], set()
        for start in range(0, grid.area, grid.depth):
            lane = range(start, start + grid.depth)
            if effect == "enter":
                top = [index for index in lane if index not in grid.holes][-1:]
                guess |= {index for index in top if (number, index) not in self.full}
            elif effect == "shift":
                is_over_gap = False
                for index in lane:
                    if (number, index) not in self.full:
                        is_over_gap = index not in grid.holes
                    elif is_over_gap:
                        guess.add(index)
        return guess

    def read_carry(self, streams: Streams, home: int, keeps_order: bool) -> Json:
        count, names_grids = divmod(streams.script.uint(), 2)
        places: list[Place] = []
        for _ in range(2 * count):
            grid = streams.script.u8() if names_grids else home
            index = places[-1][1] + streams.script.signed() if places else streams.places.uint()
            places.append((grid, index))
        trips = list(zip(places[::2], places[1::2], strict=True))
        self.table.carry(trips, keeps_order)
        self.full = self.full.difference(places[::2]).union(places[1::2])

        def end(key: str, place: Place) -> Json:
            grid = self.legend.grids[place[0]]
            away = {} if place[0] == home else {f"{key}_grid": grid.name}
            return {key: grid.cell(place[1]), **away}

        return {"trips": [end("from", start) | end("to", to) for start, to in trips]}

    def read_keyframe(self, body: Stream) -> Json:
        self.table.restore(Stream(body.blob()))
        self.full = set(self.table.pieces)
        state = body.maybe(lambda: body.blob().hex())
        return self.line(record="board", state=state, **self.table.json())

    def read_end(self, body: Stream) -> Json:
        outcome, seat = body.choice(OUTCOMES), body.u8()
        return self.line(
            record="end",
            outcome=outcome,
            loser=seat if outcome == "loser" else None,
            score=body.uint(),
            table_check=body.maybe(lambda: body.fixed(4)),
            state_check=body.maybe(lambda: body.fixed(4)),
        )


def chunks(data: bytes) -> Iterator[tuple[int, Streams]]:
    """Each whole chunk of games, with the number of its first."""
    require(data[:8] == MAGIC, "this is not a replay")
    version, flags, check = struct.unpack_from("<HHI", data, 8)
    require(check == zlib.crc32(data[:12]), "the header is damaged")
    require((version, flags) == (1, 0), "the file is too new")
    at, count = 16, 0
    while len(head := data[at : at + HEAD.size]) == HEAD.size:
        sync, kind, codec, sequence, first, _, _, stored, _, check, own_check = HEAD.unpack(head)
        is_sound = (sync, sequence, own_check) == (b"\xffPop", count, zlib.crc32(head[:-4]))
        require(is_sound, f"no sound chunk starts at byte {at}")
        body = data[at + HEAD.size :][:stored]
        if len(body) < stored or kind == 1:
            return
        require(zlib.crc32(body) == check, f"the chunk at byte {at} is damaged")
        require(kind >= 128 or (kind == 0 and codec <= 1), "the file is too new")
        if kind == 0:
            raw = Stream(zlib.decompress(body, wbits=-15) if codec else body)
            lengths = [raw.uint() for _ in range(5)]
            yield first, Streams(*(Stream(raw.take(length)) for length in lengths))
        at, count = at + HEAD.size + stored, count + 1


def read_header(body: Stream, number: int, known: list[Definition], last: Game | None) -> Game:
    legend, seed = known[body.u8()], body.maybe(body.uint)
    game = Game(number, legend, body.uint(), body.flag())
    is_new = last is None or last.legend.source != legend.source
    line = present(
        record="game",
        game=number,
        name=legend.game,
        rules_version=legend.rules_version,
        seed=str(seed) if seed and seed > 2**53 else seed,
        first_move=game.next_move or None,
        notes=dict(body.each(lambda: (body.text(), body.text()))) or None,
        setup=legend.setup if is_new else None,
        laws=(legend.laws or None) if is_new else None,
        legend=legend.legend() if is_new else None,
    )
    print(json.dumps(line))
    return game


def dump(data: bytes) -> None:
    game: Game | None = None
    for number, streams in chunks(data):
        definitions: list[Definition] = []
        while not streams.script.is_spent():
            kind = streams.script.u8()
            require(not 8 <= kind < 128, "the file is too new")
            body = Stream(streams.records.blob() if kind > 1 else b"")
            lines: list[Json] = []
            if kind == 2:
                definitions.append(Definition(body))
            elif kind in (3, 4):
                if kind == 3:
                    game = read_header(body, number, definitions, game)
                number += 1
            elif kind >= 128:
                continue
            elif game is None:
                raise UnreadableError("a record belongs to no game")
            elif kind <= 1:
                lines = list(game.read_move(streams, has_input=kind == 0))
            elif kind == 5:
                lines = [game.read_keyframe(body)]
            elif kind == 6:
                lines = [game.line(record="note", key=body.text(), value=body.text())]
            else:
                lines = [game.read_end(body)]
            for line in lines:
                print(json.dumps(line))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        dump(Path(sys.argv[1]).read_bytes())
    except (UnreadableError, OSError) as error:
        sys.exit(f"{sys.argv[1]}: {error}")
