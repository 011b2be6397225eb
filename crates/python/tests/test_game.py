import copy
import pickle

import pytest

import popcade
from conftest import PUZZLE, SMALL

GAMES = ["match3", "puyo", "maid"]


def play(game, moves, bot="first"):
    for _ in range(moves):
        if game.outcome is None:
            game.play(game.suggest(bot))
    return game


def test_a_game_worked_out_by_hand():
    game = popcade.Game(SMALL)
    assert game.legal_moves() == ["1,0 1,1", "0,0 0,1"]
    game.play("0,0 right")
    board = [["green", None, None, None], ["blue", "yellow", "blue", "blue"]]
    assert game.table().grids == {"board": board}
    assert (game.score, game.moves_left, game.goals) == (3, 4, {"red": 0, "blue": 3})
    game.play("1,1 left")
    assert (game.outcome, game.moves, game.legal_moves()) == ("won", ["0,0 0,1", "1,1 1,0"], [])
    with pytest.raises(popcade.IllegalMoveError, match="the game is over: won"):
        game.suggest()


def test_a_refused_move_changes_nothing_and_says_why(cli, tmp_path):
    game = popcade.Game(SMALL)
    (tmp_path / "level.toml").write_text(SMALL)
    for move in ["0,2 0,3", "9,9 up", "hammer 0,0", "hamer 0,0"]:
        with pytest.raises(popcade.IllegalMoveError) as caught:
            game.play(move)
        (tmp_path / "moves").write_text(move)
        first_line = cli.run("record", "level.toml", "--script", "moves").stderr.splitlines()[0]
        assert str(caught.value).startswith(first_line.removeprefix("error: "))
    assert game.replay() == popcade.Game(SMALL).replay()


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("bot", ["random", "search:20"])
def test_following_a_bot_makes_the_replay_of_the_command_line(cli, tmp_path, name, bot):
    (line,) = cli.json("record", name, "--bot", bot, "--seed", 5, "-o", "theirs.pop")
    game = play(popcade.Game(name, seed=5), 1000, bot)
    assert (game.score, game.moves_played, game.outcome, game.loser) == (
        line["score"],
        line["moves"],
        line["outcome"],
        line.get("loser"),
    )
    game.replay().save(tmp_path / "ours.pop")
    assert cli.run("diff", "ours.pop", "theirs.pop").returncode == 0


@pytest.mark.parametrize("name", GAMES)
def test_copies_keep_the_past_and_the_future(name):
    game = play(popcade.Game(name, seed=3), 2)
    game.reseed(9)
    play(game, 2)
    copies = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    ending = play(game, 20, "random").replay()
    assert [each.moves_played for each in copies] == [4] * 4
    assert [play(each, 20, "random").replay() for each in copies] == [ending] * 4


@pytest.mark.parametrize("name", ["match3", "puyo"])
def test_a_reseeded_copy_looks_the_same_and_goes_another_way(name):
    game = play(popcade.Game(name, seed=3), 2)
    other = game.copy()
    other.reseed(1)
    other.reseed(2)
    assert other.table() == game.table()
    assert play(other, 3).table() != play(game, 3).table()
    replay = other.replay()
    assert replay.moves()["text"] == other.moves
    assert (replay.games()["moves"].tolist(), replay.table(1)) == ([2, 3], other.table())
    checked = popcade.verify(replay)
    assert (checked.verdict, checked.rerun) == ("sound", 2)
    assert not popcade.verify(replay, seed=3), "its seed does not lead to this game"
    assert play(replay.resume(1, 4), 1).table() == other.table()


def test_a_view_hides_other_hands():
    game = popcade.Game("maid")
    name = next(name for name, rows in game.table().grids.items() if len(rows) == 4)
    hands, seen = game.table().grids[name], game.view().table().grids[name]
    assert all(any(hand) for hand in hands)
    assert [any(hand) for hand in seen] == [seat == game.seat for seat in range(4)]


def test_an_imagined_move_does_not_show_the_real_spawns():
    game = popcade.Game("match3")
    view, move = game.view(), game.legal_moves()[0]
    futures = [str(view.imagine(move)) for _ in range(5)]
    game.play(move)
    assert len({*futures, str(game.view())}) > 4
    assert popcade.Game(SMALL).view().imagine("0,0 right").goals == {"red": 0, "blue": 3}
    with pytest.raises(popcade.PopcadeError, match="match-3 or Puyo"):
        popcade.Game("maid").view().imagine("0")


@pytest.mark.parametrize(
    ("seed", "error"), [(-1, ValueError), (2**64, ValueError), (0.5, TypeError)]
)
def test_a_bad_seed_is_named(seed, error):
    with pytest.raises(error, match="seed must be"):
        popcade.Game("puyo", seed)


def test_the_solution_of_a_puzzle_wins_it():
    solutions = popcade.solve(PUZZLE)
    assert solutions == popcade.Solutions([["23", "43"], ["34", "32"]], complete=True)
    game = popcade.Game(PUZZLE)
    for move in solutions.found[0]:
        game.play(move)
    assert game.outcome == "won"
    assert not popcade.solve(PUZZLE.replace("RY YR", "RR RG"))
    for name in ["puyo", "match3"]:
        with pytest.raises(popcade.PopcadeError, match="not a puzzle"):
            popcade.solve(name)


def test_the_solver_stops_at_its_limits():
    wide = f'game = "puyo"\npairs = "{"RG BY " * 20}"\n[goals]\nchain = '
    first = popcade.solve(wide + "1", limit=3)
    assert (len(first.found), first.complete) == (3, False)
    assert not popcade.solve(wide + "14", time_limit=0.05).complete
