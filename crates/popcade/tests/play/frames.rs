use std::collections::BTreeMap;

use popcade::frame::{
    Action, Area, BeatKind, BlastKind, Cell, Color, CounterKind, PieceKind, PlacedPiece, Trigger,
};
use popcade::{Engine, Playthrough, Rules};

use crate::{play_on, setups, start};

fn at(cell: Cell) -> (u16, u16) {
    (cell.row, cell.column)
}

fn cells(pieces: &[PlacedPiece]) -> Vec<(u16, u16)> {
    let mut cells: Vec<_> = pieces.iter().map(|placed| at(placed.cell)).collect();
    cells.sort_unstable();
    cells
}

#[test]
fn a_match_has_its_pieces_its_points_and_the_special_that_it_makes() {
    let mut game =
        start("game = 'match3'\nboard = '12113/31434'\npoints = { tile = 10, striped = 120 }");
    let dragged = game.pieces().into_iter().find(|placed| at(placed.cell) == (1, 1)).unwrap();
    let frame = game.play_text("1,1 up").unwrap();

    let [swap] = &frame.waves[0].beats[..] else { panic!("{:?}", frame.waves[0]) };
    assert_eq!((swap.kind, swap.counts[0].kind), (BeatKind::Carry, CounterKind::MovesLeft));
    let path = swap.paths.iter().find(|path| path.piece == dragged.piece).unwrap();
    assert_eq!((path.action, at(path.start()), at(path.end())), (Action::Move, (1, 1), (0, 1)));

    let [four] = &frame.waves[1].matches[..] else { panic!("{:?}", frame.waves[1]) };
    assert_eq!(cells(&four.pieces), [(0, 0), (0, 1), (0, 2), (0, 3)]);
    assert!(four.pieces.iter().all(|placed| placed.piece.color == Some(Color::Red)));
    assert_eq!((four.points, frame.waves[1].points), (4 * 10 + 120, 4 * 10 + 120));
    let made = four.made.unwrap();
    assert_eq!((at(made.cell), made.cell.area), ((0, 1), Area::Board));
    assert_eq!((made.piece.color, made.piece.kind), (Some(Color::Red), PieceKind::Column));
}

#[test]
fn each_blast_names_what_set_it_off() {
    let level = "game = 'match3'\nboard = '23452/H4V34/34523'\nboosters.hammer = 1";
    let frame = start(level).play_text("hammer 1,0").unwrap();
    let blasts = &frame.waves[1].blasts;
    let told: Vec<_> = blasts.iter().map(|b| (b.kind, at(b.source), b.cells.len())).collect();
    assert_eq!(
        told,
        [(BlastKind::Cell, (1, 0), 1), (BlastKind::Row, (1, 0), 5), (BlastKind::Column, (1, 2), 3)]
    );
    let triggers: Vec<_> = blasts.iter().map(|blast| blast.trigger).collect();
    assert_eq!(triggers, [Trigger::Booster, Trigger::Blast(0), Trigger::Blast(1)]);
    assert_eq!(blasts[2].piece.unwrap().kind, PieceKind::Column);
}

#[test]
fn a_chain_goes_wave_by_wave_and_a_fall_is_one_path() {
    let mut game = start("game = 'puyo'\nboard = 'B...../R...../R...../RBBB..'\npairs = 'RG'");
    let frame = game.play_text("23").unwrap();
    let groups: Vec<_> = frame.waves.iter().flat_map(|wave| &wave.matches).collect();
    let told: Vec<_> = groups.iter().map(|g| (g.pieces[0].piece.color, g.points)).collect();
    assert_eq!(told, [(Some(Color::Red), 40), (Some(Color::Blue), 320)]);
    assert_eq!((frame.waves.len(), frame.points()), (3, 360));

    let fall = frame.waves[1].beats.iter().find(|beat| beat.kind == BeatKind::Fall).unwrap();
    let stops: Vec<_> = fall.paths[0].stops.iter().map(|stop| (stop.tick, at(stop.cell))).collect();
    assert_eq!(stops, [(0, (9, 0)), (1, (10, 0)), (2, (11, 0)), (3, (12, 0))]);
    assert_eq!((fall.ticks, fall.paths.len()), (3, 1));
}

#[test]
fn a_move_of_a_match_shows_both_fields_on_the_clock() {
    let mut game = start("game = 'puyo-versus'\npairs = 'RR'\nseat_1.board = 'RR....'");
    assert!(game.play_text("3N").unwrap().beats().all(|beat| beat.paths.is_empty()));
    let frame = game.play_text("1N").unwrap();
    let mut clock = 0;
    let mut shown = Vec::new();
    for beat in frame.beats() {
        let tick = beat.counts.iter().find(|count| count.kind == CounterKind::Clock);
        clock = tick.map_or(clock, |count| count.value);
        let end = beat.paths.first().map(|path| path.end()).filter(|end| end.area == Area::Board);
        shown.extend(end.map(|end| (clock, beat.kind, end.grid.0 / 2)));
    }
    assert_eq!(
        shown,
        [(44, BeatKind::Carry, 0), (48, BeatKind::Carry, 1), (48, BeatKind::Clear, 1)]
    );
    assert_eq!(clock, 56);
    assert_eq!(frame.waves[1].matches[0].pieces.len(), 4);
    assert_eq!([0, 1].map(|seat| game.status(seat).score), [0, 40]);
}

#[test]
fn a_discarded_pair_is_a_match_of_cards_and_a_hand_is_for_its_owner() {
    let mut game = start("game = 'maid'\nfirst = 0\nhands = ['9S', '9D JK']");
    let frame = game.play_text("0").unwrap();
    let pair = &frame.waves[0].matches[0].pieces;
    let kinds: Vec<_> = pair.iter().map(|placed| placed.piece.kind).collect();
    assert_eq!(kinds, ["9S", "9D"].map(|name| PieceKind::Card(name.parse().unwrap())));
    let legend = game.setup().legend();
    assert_eq!([0, 1].map(|seat| pair[0].cell.is_visible_to(seat, legend)), [true, false]);
}

#[test]
fn sprites_that_only_follow_paths_end_where_the_pieces_are() {
    for setup in setups() {
        let mut game = Playthrough::new(&setup, 3);
        let mut sprites = BTreeMap::new();
        let mut points = 0;
        for frame in [game.opening()].into_iter().chain(play_on(&mut game, 40)) {
            points += frame.points();
            let shown: Vec<_> = frame.beats().flat_map(|beat| beat.events.clone()).collect();
            assert!(shown.into_iter().eq(0..frame.events.len()));
            for path in frame.beats().flat_map(|beat| &beat.paths) {
                let before = sprites.remove(&path.piece.id).map(|was: PlacedPiece| was.cell);
                assert_eq!(before, (path.action != Action::Appear).then(|| path.start()));
                if path.action != Action::Leave {
                    sprites
                        .insert(path.piece.id, PlacedPiece { piece: path.piece, cell: path.end() });
                }
            }
        }
        let pieces = game.pieces().into_iter().map(|placed| (placed.piece.id, placed));
        assert_eq!(sprites, pieces.collect());
        assert_eq!(points.max(0) as u64, game.game().score());
    }
}
