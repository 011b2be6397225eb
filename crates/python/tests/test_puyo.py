"""Fields, chains, links, keys and imagined moves, on positions that are worked out by hand."""

import copy
import pickle

import numpy as np
import pytest

import popcade
from conftest import PUZZLE
from popcade import Field, Link

# RY at 1N pops four red, then four yellow, then four blue: 40 + 320 + 640 points.
STAIRS = Field(".B..../RYB.../RYB.../RYB...")
PUZZLE_URL = "https://ishikawapuyo.net/simu/pn.html?80w80w_A161__270"


def test_a_pair_sets_off_a_chain_and_leaves_the_field_as_it_was():
    chain = STAIRS.play("RY", "1N")
    assert (chain.length, chain.score, chain.garbage, chain.all_clear) == (3, 1000, 14, True)
    assert [(step.groups, step.score) for step in chain.steps()] == [
        ([("R", 4)], 40),
        ([("Y", 4)], 320),
        ([("B", 4)], 640),
    ]
    assert chain.steps()[0].cleared == Field("R...../R...../R...../R.....")
    assert STAIRS.heights == [3, 4, 3, 0, 0, 0]
    assert not STAIRS.play("RY", "6N")


def test_a_field_is_read_and_written_in_many_forms():
    assert Field([".B....", "RYB...", "RYB...", "RYB..."]) == STAIRS
    assert Field(str(STAIRS)) == Field(STAIRS.rows) == eval(repr(STAIRS)) == STAIRS
    assert STAIRS.to_array()[-1].tolist() == [1, 4, 3, 0, 0, 0]
    floating = Field().with_cell(0, 5, "H")
    assert not floating.is_settled
    assert floating.settled() == Field(".....H")
    assert Field(["..O..."] * 12).is_dead
    assert Field([".O.O.."] * 13).placements() == ["3N", "3S"]


def test_what_is_wrong_with_a_field_or_a_move_is_named():
    with pytest.raises(popcade.LevelError, match="`X` is not a puyo"):
        Field("RRXG..")
    with pytest.raises(popcade.IllegalMoveError, match="cannot reach") as caught:
        Field([".O.O.."] * 13).place("RG", "1N")
    assert caught.value.kind == "cannot_move"
    with pytest.raises(popcade.IllegalMoveError):
        STAIRS.place("RG", "7N")
    for row, column in [(13, 0), (-1, 0), (0, 6), (0, -1)]:
        with pytest.raises(IndexError, match="outside the field"):
            STAIRS.with_cell(row, column, "R")
    with pytest.raises(popcade.PopcadeError, match="has no field"):
        _ = popcade.Game("maid").field


def test_hard_garbage_softens_and_has_a_plane_only_where_it_occurs():
    chain = Field("R...../R...../R...../RH....").resolve()
    assert chain.field == Field(".O....")
    assert chain.steps()[0].softened == Field(".H....")
    env = popcade.PuyoEnv("game = 'puyo'\nboard = '.H...O'", render_mode="rgb_array")
    observation, _ = env.reset(seed=0)
    assert env.planes[-2:] == ["garbage", "hard_garbage"]
    assert np.argwhere(observation["board"]).tolist() == [[5, 12, 5], [6, 12, 1]]
    assert env.render().any()
    assert "hard_garbage" not in popcade.PuyoEnv().planes


def test_fields_that_are_reached_in_two_ways_are_one_key():
    first = Field().place("RG", "1N").place("BY", "6N")
    second = Field().place("YB", "6S").place("GR", "1S")
    assert len({first, second, pickle.loads(pickle.dumps(first)), copy.deepcopy(first)}) == 1
    assert first.key == second.key != first.with_cell(0, 0, "R").key
    assert (Field().key, Field(".....R").key, Field("....G.").key) == (0, 1, 2 * 256)


def test_games_that_are_reached_in_two_ways_have_one_key():
    def after(*moves):
        game = popcade.Game("game = 'puyo'\npairs = 'RG RG BY BY BY'")
        for move in moves:
            game.play(move)
        return game

    assert after("1N", "6N").key == after("6N", "1N").key != after("6N", "2N").key
    assert len({after("1N", "6N").view(), after("6N", "1N").view(), after("1N").view()}) == 2


@pytest.mark.parametrize("level", ["match3", "puyo", "puyo-versus", "maid"])
def test_a_key_follows_the_moves_and_not_what_is_hidden(level):
    game = popcade.Game(level, seed=1)
    twin = game.copy()
    twin.reseed(2)
    assert twin.key == game.key
    twin.play(twin.legal_moves()[0])
    assert twin.key != game.key


@pytest.mark.parametrize("level", ["puyo", f"game = 'puyo'\npairs = '{'RG BY GG ' * 9}'"])
def test_an_imagined_move_keeps_the_pairs_in_sight_and_makes_up_the_next(level):
    view = popcade.Game(level, seed=3).view()
    futures = [view.imagine("1N") for _ in range(20)]
    assert {future.field for future in futures} == {Field().place(view.pairs[0], "1N")}
    assert {tuple(future.pairs[:2]) for future in futures} == {tuple(view.pairs[1:])}
    assert len({future.pairs[2] for future in futures}) > 3


def test_a_link_gives_its_parts_its_game_and_other_addresses():
    link = Link(PUZZLE_URL)
    assert (link.field, link.pairs, link.moves) == (Field("R...Y./R...Y."), ["RY", "YR"], [])
    assert (link.site, link.url()) == ("ishikawa", PUZZLE_URL)
    assert link == Link(link.level()) == Link(link.url("pon2"))
    solved = Link(link, moves=popcade.solve(link).found[0])
    assert solved.game().outcome == "won"
    assert solved.chain().all_clear
    assert len({solved, Link(solved.game()), pickle.loads(pickle.dumps(solved))}) == 1
    with pytest.warns(UserWarning, match="cannot hold the goal"):
        link.url("puyop")
    with pytest.raises(popcade.PopcadeError, match="more moves than pairs"):
        Link(STAIRS, "RY", "1N 2N")


def test_a_game_has_the_link_that_the_command_line_gives(cli):
    game = popcade.Game("puyo", seed=7)
    for move in ["1N", "23", "6S"]:
        game.play(move)
    game.replay().save(cli.folder / "game.pop")
    assert Link(game).url() == cli.json("puyo", "url", "game.pop")[0]["url"]
    game.reseed(1)
    game.play("4N")
    game.play("5N")
    with pytest.raises(popcade.PopcadeError, match="no link"):
        Link(game)


def test_suggest_gives_what_the_command_line_does(cli):
    ours = popcade.suggest(STAIRS, ["GG", "RY"], top=4, budget=2000)
    arguments = "--pairs", "GG RY", "--top", 4, "--bot", "search:2000"
    theirs = cli.json("puyo", "suggest", "/".join(STAIRS.rows), *arguments)[0]["candidates"]
    assert [(each.move, each.building_chains, each.expected_score) for each in ours] == [
        (each["move"], each["building"]["chains"], each["expected_score"]) for each in theirs
    ]
    ways = [each.solution for each in popcade.suggest(popcade.Game(PUZZLE).view())]
    assert ways == [["23", "43"], ["34", "32"]]
    with pytest.warns(UserWarning, match="no way to the goal"):
        popcade.suggest(Link(PUZZLE_URL, moves="1N"))


def test_review_takes_a_game_a_replay_a_path_or_a_link(tmp_path):
    game = Link(STAIRS, "RY", "6N").game()
    game.replay().save(tmp_path / "game.pop")
    for source in [game, game.replay(), tmp_path / "game.pop"]:
        (found,) = popcade.review(source, budget=2000).findings
        assert (found.move, found.kind, found.better, found.cost) == (1, "missed_fire", "1N", 1000)
        assert found.field == STAIRS
    lost = popcade.review(Link(PUZZLE_URL, moves="1N").url())
    assert [found.kind for found in lost.findings] == ["lost_puzzle"]
    assert "1 lost puzzle" in str(lost)
    assert lost.html().startswith("<!doctype html>")


def test_a_generated_puzzle_has_just_its_one_solution():
    puzzles = popcade.generate("chain=3", pairs=2, count=3, seed=1)
    assert len({puzzle.level for puzzle in puzzles}) == 3
    for puzzle in puzzles:
        assert popcade.solve(puzzle.level) == popcade.Solutions([puzzle.solution], complete=True)
    with pytest.raises(popcade.PopcadeError):
        popcade.generate("chain=3", pairs=99)
